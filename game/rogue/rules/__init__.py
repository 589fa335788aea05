"""Rogue's rules: records and functions on top of `game.tetromino`."""
