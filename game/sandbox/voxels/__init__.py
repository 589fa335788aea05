"""Blocks in space: sections, shapes, light, rays and moving boxes."""
