"""Pastimes."""

SPRITES: dict[str, str] = {}
