"""One terminal's side of a game, with no screen: what is shown, selected and sent."""
