"""Creatures."""

from game.sandbox.sim.hooks import Feature

FEATURE = Feature()
