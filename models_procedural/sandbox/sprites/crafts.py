"""The sprites of the crafting tree."""

from models_procedural.sandbox.sprites import ornaments, wares

SPRITES = ornaments.SPRITES | wares.SPRITES
