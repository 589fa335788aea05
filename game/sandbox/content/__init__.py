"""One registry of everything that is declared as data. The game's own is the first pack."""
