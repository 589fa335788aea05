"""Structures under the ground and under the sea."""
