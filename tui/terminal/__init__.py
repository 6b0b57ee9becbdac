"""Between Textual and a terminal: sending only the cells that change, and the local driver."""
