"""Draws the simulation in 3D and plays its sounds. Nothing here decides an outcome."""
