"""Realm."""

SPRITES: dict[str, str] = {}
