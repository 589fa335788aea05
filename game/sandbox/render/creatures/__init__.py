"""The view of creatures."""

from game.sandbox.render.creatures.figure import FigureView
from game.sandbox.render.creatures.herd import HerdView
from game.sandbox.render.stage import Part

PARTS: tuple[type[Part], ...] = (HerdView, FigureView)
