"""Boats, mounts, carts and flight. See docs/games/sandbox-travel.md."""

from game.sandbox.world.features.travel import rails
from game.sandbox.world.realm import Feature

FEATURE = Feature([rails.Tracklaying], {"rail": rails.Rail()})
