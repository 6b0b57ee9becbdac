"""Starting a game, and keeping its log, notation and standing orders."""
