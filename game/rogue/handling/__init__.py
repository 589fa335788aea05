"""Between the player's hands and a game: held keys, the count, quick restart, stray drops."""
