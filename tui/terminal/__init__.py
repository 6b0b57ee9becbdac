"""Between Textual and a terminal: its input, the cells that change, and the local driver."""
