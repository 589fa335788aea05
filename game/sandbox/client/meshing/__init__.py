"""Turns the replica's land into quads, coarser with distance."""
