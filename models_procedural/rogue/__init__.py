"""Rogue's glowing blocks, night sky, icons, sounds and music."""
