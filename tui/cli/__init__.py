"""The commands, and the plain mode."""
