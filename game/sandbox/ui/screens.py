"""The screens that rules can ask for with an `Opened` event, by name."""

from collections.abc import Callable
from typing import Any

from game.engine.ui.layer import Screen
from game.sandbox.sim.simulation import Simulation
from game.sandbox.ui import ending, pastimes, trading
from game.sandbox.ui.bag import BagScreen, ChestScreen, FurnaceScreen

SCREENS: dict[str, Callable[[Simulation, Any], Screen]] = {
    "crafting": BagScreen,
    "chest": ChestScreen,
    "furnace": FurnaceScreen,
    **trading.SCREENS,
    **ending.SCREENS,
    **pastimes.SCREENS,
}
