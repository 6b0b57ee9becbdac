"""All that people see. Internal."""

__version__ = "0.1.0"
