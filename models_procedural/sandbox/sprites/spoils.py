"""Spoils."""

SPRITES: dict[str, str] = {}
