"""Moved."""

from tui.terminal.patch import patch as patch
