"""Crafts."""

SPRITES: dict[str, str] = {}
