"""A server's lobby and games as lines of text: all that `ssh HOST plain` offers."""
