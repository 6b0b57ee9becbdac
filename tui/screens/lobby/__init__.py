"""The lobby, its tables, and the game as it is played at one."""
