"""The ghost of the piece in hand, and what signs, frames and shelves show."""

from game.sandbox.client.render.pieces.displays import DisplaysView
from game.sandbox.client.render.pieces.ghost import GhostView

PARTS = (GhostView, DisplaysView)
