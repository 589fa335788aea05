"""Ending."""

from collections.abc import Callable
from typing import Any

from game.engine.ui.layer import Screen
from game.sandbox.sim.simulation import Simulation

SCREENS: dict[str, Callable[[Simulation, Any], Screen]] = {}
