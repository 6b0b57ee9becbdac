"""Bounds on a game, set well above real use, so that no file can hang or exhaust the program."""

MOST_SEATS = 8
MOST_UNITS_A_SEAT = 26  # one letter each on the board
MOST_CARDS_A_SEAT = 52
MOST_COLUMNS = 99
MOST_ROWS = 99
MOST_TURNS = 99
MOST_OBJECTIVES = 64
MOST_ABILITIES = 24
MOST_EFFECTS = 16
MOST_REPEATS = 8  # extra attacks or dice from one effect
BIGGEST_NUMBER = 999
LONGEST_NAME = 60
LONGEST_TEXT = 4000
LONGEST_COMMAND = 200
MOST_TRIGGERS = 100  # abilities set off by one action
MOST_ACTIONS = 40  # in one activation
MOST_LASTING = 500
DEEPEST_NESTING = 32  # of the tables and lists in a file
MOST_DECISIONS = 50_000
