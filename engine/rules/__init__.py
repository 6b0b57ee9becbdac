"""The rules, a file for each. Planners check commands; handlers carry out steps."""
