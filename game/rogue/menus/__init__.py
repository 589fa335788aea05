"""The screens before a game: the title, the start of a run, and the things to read."""
