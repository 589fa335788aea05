"""A realm with nobody in it is closed. When it opens, it makes up for the time that has passed."""

import msgspec

from game.sandbox.common.bounds import Seconds
from game.sandbox.common.clock import TICK
from game.sandbox.common.sky import DAY_SECONDS
from game.sandbox.world.features.containers import Containers
from game.sandbox.world.features.machines.parts import ROUND
from game.sandbox.world.features.machines.system import Machines
from game.sandbox.world.realm import Realm, System
from game.sandbox.world.timers import LATEST

ROUNDS_A_TICK = 12  # so a day is made up in ten seconds
ROUND_SECONDS = ROUND * TICK


class Left(msgspec.Struct):
    day: Seconds  # by the sky, when it was saved
    owed: Seconds = 0.0  # to furnaces and machines


class Absence(System):
    key, record = "absence", Left

    def __init__(self, realm: Realm, saved: Left | None) -> None:
        super().__init__(realm, saved)
        saved = saved or Left(realm.sky.days)
        gone = max(0.0, realm.sky.days - saved.day) * DAY_SECONDS
        realm.timers.skip(round(gone / TICK))
        self._owed = min(saved.owed + gone, LATEST * TICK)

    def tick(self) -> None:
        for _ in range(min(ROUNDS_A_TICK, int(self._owed / ROUND_SECONDS))):
            machines = self.realm.system(Machines)
            machines.work()
            burning = self.realm.system(Containers).cook(ROUND_SECONDS)
            self._owed -= ROUND_SECONDS
            if not (burning or machines.awake):
                self._owed = 0.0
                break

    def snapshot(self) -> Left:
        return Left(self.realm.sky.days, self._owed)
