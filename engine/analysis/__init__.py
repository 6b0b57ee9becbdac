"""What a seat could do, and what would come of it. Nothing here changes a game."""
