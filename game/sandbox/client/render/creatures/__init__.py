"""The view of creatures."""

from game.sandbox.client.render.creatures.creatures import CreaturesView
from game.sandbox.client.render.creatures.figure import FigureView
from game.sandbox.client.render.stage import Part

PARTS: tuple[type[Part], ...] = (CreaturesView, FigureView)
