"""A position and the records that it is made of."""
