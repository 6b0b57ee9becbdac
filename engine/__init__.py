"""The game itself: no screen, files, clock or global random numbers. Internal."""
