"""The tutorial: lessons played on the real board."""
