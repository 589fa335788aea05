"""How fire, gunpowder, fishing and effects look."""

from game.sandbox.client.render.growth.fishing import FishingView
from game.sandbox.client.render.growth.ores import OreSight
from game.sandbox.client.render.growth.powder import PowderView

PARTS = (PowderView, FishingView, OreSight)
