"""The attacks of bosses. Each is marked on the ground before it can hurt."""

import math
from typing import ClassVar, Literal

from game.sandbox.common.clock import TICK
from game.sandbox.common.player import Cause
from game.sandbox.protocol.events import Burst, Sound, notice
from game.sandbox.protocol.views import AttackView
from game.sandbox.voxels.body import Body, Vector, direction
from game.sandbox.world.actor import Actor
from game.sandbox.world.blows import OUTCLASSED, Blow
from game.sandbox.world.entities import Entity
from game.sandbox.world.realm import Realm

SEVERITY = {"peaceful": 0.3, "easy": 0.6, "normal": 1.0, "hard": 1.4}
DRAGON_LEVEL = 6
SHOT_SHARE = 0.7  # of an arrow, so that keeping away is not the best plan


def against_boss(blow: Blow, level: int, actor: Actor) -> float:
    """The damage that a boss of that level takes."""
    if outclassed := blow.level < level:
        actor.emit(notice("weapon_outclassed"))
    return blow.damage * (OUTCLASSED if outclassed else 1) * (SHOT_SHARE if blow.ranged else 1)


class BossAttack(Entity):
    kind: ClassVar[str]
    seconds: ClassVar[float]
    damage = 0.0
    level = DRAGON_LEVEL
    blockable = False

    def __init__(self, at: Vector, heading: float = 0.0) -> None:
        self.at, self.heading, self.age, self.body = at, heading, 0.0, Body(at, 0, 0)
        self.cause = Cause(self.kind)

    @property
    def over(self) -> bool:
        return self.age >= self.seconds

    def tick(self, realm: Realm) -> None:
        self.age += TICK
        for actor in realm.actors:
            if source := self.strike(actor):
                damage = self.damage * SEVERITY[realm.options.difficulty]
                actor.hurt(
                    damage, self.cause, source=source, blockable=self.blockable, level=self.level
                )
        if self.over:
            self.end(realm)

    def end(self, realm: Realm) -> None:
        realm.entities.remove(self)

    def strike(self, actor: Actor) -> Vector | None:
        """Where the blow comes from, if it lands on them in this tick."""
        raise NotImplementedError

    def _view(
        self, kind: Literal["meteor", "lane", "wave"], seconds: float, width: float, length: float
    ) -> AttackView:
        about = kind, self.heading, self.age, seconds, width, length
        return AttackView(self.id, self.at, self.at, *about)

    def describe(self) -> dict[str, object]:
        return {"kind": self.kind, "at": self.at, "heading": self.heading, "age": self.age}


class Meteor(BossAttack):
    """Step out of its circle."""

    kind, seconds, damage, radius = "meteor", 1.5, 13, 2.2

    def strike(self, actor: Actor) -> Vector | None:
        under = math.dist(self.at, actor.body.position) < self.radius
        return self.at if under and self.age >= self.seconds else None

    def end(self, realm: Realm) -> None:
        super().end(realm)
        realm.emit(
            Sound("meteor", at=self.at), Burst(self.at, "molten #ff9a50 #fff0b0", 40, 7, True)
        )

    def view(self) -> AttackView:
        return self._view("meteor", self.seconds, self.radius, 0)


class Lane(BossAttack):
    """The dragon charges along it. Step aside."""

    warning, length, speed, half_width = 1.4, 36.0, 26.0, 1.9
    kind, seconds, damage = "lane", warning + length / speed, 18

    def point(self, along: float) -> Vector:
        (x, y, z), (dx, dy, _) = self.at, direction(self.heading)
        return x + dx * along, y + dy * along, z

    @property
    def run(self) -> float:
        return max(0.0, self.age - self.warning) * self.speed

    def strike(self, actor: Actor) -> Vector | None:
        dx, dy, _ = direction(self.heading)
        x, y, z = (a - b for a, b in zip(actor.body.position, self.at, strict=True))
        along, aside = x * dx + y * dy, x * dy - y * dx
        met = self.run and abs(along - self.run) < self.speed * TICK
        return self.point(along) if met and abs(aside) < self.half_width and -2 < z < 3 else None

    def view(self) -> AttackView:
        return self._view("lane", self.warning, self.half_width, self.length)


class Wave(BossAttack):
    """A ring that spreads over the floor. Jump it."""

    speed, height = 6.0, 0.45
    kind, seconds, damage = "wave", 2.7, 11

    def __init__(self, at: Vector) -> None:
        super().__init__(at)
        self._passed: set[int] = set()

    def strike(self, actor: Actor) -> Vector | None:
        away = math.dist(self.at[:2], actor.body.position[:2])
        if actor.id in self._passed or away > self.age * self.speed:
            return None
        self._passed.add(actor.id)
        return self.at if -1 < actor.body.z - self.at[2] < self.height else None

    def view(self) -> AttackView:
        return self._view("wave", self.seconds, self.height, self.seconds * self.speed)
