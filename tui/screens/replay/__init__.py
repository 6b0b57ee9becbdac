"""Stepping through a saved game."""

from tui.screens.replay.screen import ReplayScreen

__all__ = ["ReplayScreen"]
