"""The view of vehicles, ridden mounts and ropes."""

from game.sandbox.client.render.context import Part
from game.sandbox.client.render.vehicles.ropes import RopesView
from game.sandbox.client.render.vehicles.vehicles import VehiclesView

PARTS: tuple[type[Part], ...] = (VehiclesView, RopesView)
