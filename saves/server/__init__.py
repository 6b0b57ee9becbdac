"""What the SSH server keeps: its key, its players, its tables and their chat."""
