"""Draws the replica in 3D."""
