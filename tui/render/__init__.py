"""Rich drawings, shared by the screens and the commands."""
