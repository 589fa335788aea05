"""What the handheld keeps between games. The game itself is `game.tetromino.plain`."""
