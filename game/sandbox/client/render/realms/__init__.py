"""The view of the Star Sea, its gates and its guardian."""

from game.sandbox.client.render.context import Part
from game.sandbox.client.render.realms.firmament import Firmament
from game.sandbox.client.render.realms.guardian import GuardianView
from game.sandbox.client.render.realms.markers import Marks, Veils

PARTS: tuple[type[Part], ...] = (Firmament, Veils, Marks, GuardianView)
