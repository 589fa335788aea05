"""The view of realms."""

from game.sandbox.render.stage import Part

PARTS: tuple[type[Part], ...] = ()
