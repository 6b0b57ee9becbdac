"""The parts of the game screen, drawn as pictures of cells."""
