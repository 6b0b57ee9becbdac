"""Running games, simulations and the lobby. Nothing here needs a screen."""
