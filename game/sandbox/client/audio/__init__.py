"""The world's sounds and music."""
