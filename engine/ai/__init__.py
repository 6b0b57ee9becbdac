"""Computer players. They get a seat's view and nothing else."""
