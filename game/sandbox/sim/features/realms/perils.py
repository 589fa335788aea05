"""The guardian's attacks. Each is marked on the ground before it can hurt."""

import math
from dataclasses import asdict, dataclass
from typing import ClassVar

from game.sandbox.sim.body import Vector, direction
from game.sandbox.sim.events import Burst, Sound
from game.sandbox.sim.hooks import TICK
from game.sandbox.sim.simulation import Simulation

SEVERITY = {"peaceful": 0.3, "easy": 0.6, "normal": 1.0, "hard": 1.4}


@dataclass(eq=False)
class Peril:
    at: Vector
    heading: float = 0.0
    age: float = 0.0

    seconds: ClassVar[float]
    damage: ClassVar[float]
    cause: ClassVar[str]

    def tick(self, sim: Simulation) -> bool:
        """False once it is over."""
        self.age += TICK
        if source := self.strike(sim):
            sim.vitals.hurt(
                self.damage * SEVERITY[sim.options.difficulty], self.cause, source=source
            )
        return self.age < self.seconds

    def strike(self, sim: Simulation) -> Vector | None:
        """Where the blow comes from, if it lands on the player in this tick."""
        raise NotImplementedError

    def describe(self) -> dict[str, object]:
        return {"kind": type(self).__name__.lower(), **asdict(self)}


class Meteor(Peril):
    """Step out of its circle."""

    seconds, damage, cause = 1.5, 10, "被流星砸中了"
    radius = 2.2

    def strike(self, sim: Simulation) -> Vector | None:
        if self.age < self.seconds:
            return None
        sim.emit(Sound("meteor", at=self.at), Burst(self.at, "molten #ff9a50 #fff0b0", 40, 7, True))
        return self.at if math.dist(self.at, sim.body.position) < self.radius else None


class Lane(Peril):
    """The dragon charges along it. Step aside."""

    warning, length, speed, half_width = 1.4, 36.0, 26.0, 1.9
    seconds, damage, cause = warning + length / speed, 14, "被蚀月龙撞倒了"

    def point(self, along: float) -> Vector:
        (x, y, z), (dx, dy, _) = self.at, direction(self.heading)
        return x + dx * along, y + dy * along, z

    @property
    def run(self) -> float:
        return max(0.0, self.age - self.warning) * self.speed

    def strike(self, sim: Simulation) -> Vector | None:
        dx, dy, _ = direction(self.heading)
        x, y, z = (a - b for a, b in zip(sim.body.position, self.at, strict=True))
        along, aside = x * dx + y * dy, x * dy - y * dx
        met = self.run and abs(along - self.run) < self.speed * TICK
        return self.point(along) if met and abs(aside) < self.half_width and -2 < z < 3 else None


class Wave(Peril):
    """A ring that spreads over the floor. Jump it."""

    speed, height = 6.0, 0.45
    seconds, damage, cause = 2.7, 9, "被月潮掀翻了"
    _passed = False

    def strike(self, sim: Simulation) -> Vector | None:
        if self._passed or math.dist(self.at[:2], sim.body.position[:2]) > self.age * self.speed:
            return None
        self._passed = True
        return self.at if -1 < sim.body.z - self.at[2] < self.height else None
