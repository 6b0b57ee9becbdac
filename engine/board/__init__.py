"""Squares, terrain, distance, lines and paths."""
