"""The game as lines of text, with nothing drawn. It reads and prints nothing itself."""
