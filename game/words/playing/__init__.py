"""A puzzle on screen: the grid, its clues, and playing it alone."""
