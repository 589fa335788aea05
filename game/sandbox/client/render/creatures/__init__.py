"""The view of creatures."""

from game.sandbox.client.render.context import Part
from game.sandbox.client.render.creatures.creatures import CreaturesView
from game.sandbox.client.render.creatures.figure import FigureView

PARTS: tuple[type[Part], ...] = (CreaturesView, FigureView)
