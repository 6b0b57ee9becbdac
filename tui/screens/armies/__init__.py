"""Browsing cards, and building, keeping and choosing armies."""
