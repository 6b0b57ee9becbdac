"""What all of a server's connections share: its players, tables and games."""
