"""Making puzzles: choosing words, laying them out and filling the rest."""
