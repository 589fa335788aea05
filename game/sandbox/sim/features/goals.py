"""A chain of goals that leads a newcomer on."""

from typing import Any

import msgspec

from game.engine.content import load_config
from game.sandbox.sim.content import FOLDER
from game.sandbox.sim.crafting import stock
from game.sandbox.sim.events import Notice, Sound
from game.sandbox.sim.hooks import Feature, System
from game.sandbox.sim.simulation import Simulation

CHECK_TICKS = 10


class Goal(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Reached by having an item, or by a deed that some rule notes in `Player.deeds`."""

    title: str
    hint: str
    icon: str  # an item
    have: str = ""
    deed: str = ""


class Goals(System):
    def __init__(self, sim: Simulation, saved: Any) -> None:
        super().__init__(sim, saved)
        self.all: dict[str, Goal] = {}
        for file in sorted((FOLDER / "goals").glob("*.toml")):
            self.all |= load_config(file, dict[str, Goal])
        self._ticks = 0

    def reached(self, goal_id: str) -> bool:
        return f"goal:{goal_id}" in self.sim.player.deeds

    @property
    def next(self) -> Goal | None:
        return next((goal for key, goal in self.all.items() if not self.reached(key)), None)

    def tick(self) -> None:
        self._ticks += 1
        sim, player = self.sim, self.sim.player
        if self._ticks % CHECK_TICKS or player.creative:
            return
        owned = [stack for stack in (*player.bag, *player.worn) if stack]
        for key, goal in self.all.items():
            if self.reached(key):
                continue
            if goal.deed in player.deeds or (goal.have and stock([*owned], goal.have, sim.items)):
                player.deeds.add(f"goal:{key}")
                sim.emit(Notice(f"目标达成：{goal.title}"), Sound("chime"))


FEATURE = Feature([Goals])
