"""What lies under water."""

from game.sandbox.worldgen.seas.beds import Seas

__all__ = ["Seas"]
