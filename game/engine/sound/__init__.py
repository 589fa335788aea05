"""Sound effects and tunes, and the device that they play on."""
