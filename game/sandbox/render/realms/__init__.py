"""The view of the Star Sea, its gates and its guardian."""

from game.sandbox.render.realms.firmament import Firmament
from game.sandbox.render.realms.guardian import GuardianView
from game.sandbox.render.realms.sigils import Marks, Veils
from game.sandbox.render.stage import Part

PARTS: tuple[type[Part], ...] = (Firmament, Veils, Marks, GuardianView)
