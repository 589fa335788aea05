"""Circuits."""

SPRITES: dict[str, str] = {}
