"""掌机方块: a 1990s LCD brick game, drawn as the whole device."""
