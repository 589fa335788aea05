"""The guardian's long body: a head that steers, and coils that follow it."""

import math
from collections.abc import Callable

from game.sandbox.common.clock import TICK
from game.sandbox.protocol.messages import Message, message
from game.sandbox.protocol.views import CoilView
from game.sandbox.voxels.body import Body, Vector
from game.sandbox.world.actor import Actor, Target
from game.sandbox.world.blows import Blow
from game.sandbox.world.features.realms.attacks import DRAGON_LEVEL, against_boss

COILS, SPACING, GIRTH = 24, 1.0, 1.7
AGILITY = 0.2  # of the gap to the wanted velocity, closed each tick


Struck = Callable[[float, Vector], None]


class Coil(Target):
    """One length of the dragon."""

    seen_within = 1000  # all of it or none: the guardian goes when nobody is near

    def __init__(self, number: int, position: Vector, struck: Struck, head: "Coil | None") -> None:
        girth = GIRTH * (1.4 if number == 0 else 1)
        self.number, self.body, self._struck = number, Body(position, girth / 2, girth), struck
        self.fighting, self._head = False, head or self

    @property
    def targetable(self) -> bool:
        return self.fighting

    @property
    def name(self) -> Message:
        return message("dragon")

    @property
    def hostile(self) -> bool:
        return True

    @property
    def whole(self) -> Target:
        return self._head

    def take(self, blow: Blow, actor: Actor) -> None:
        self.hit(against_boss(blow, DRAGON_LEVEL, actor), actor.body.position, actor)

    def hit(self, damage: float, source: Vector, actor: Actor | None) -> None:
        x, y, z = self.body.position
        self._struck(damage, (x, y, z + self.body.height / 2))

    def wither(self, burn: float, poison: float) -> None:
        self.hit(burn + poison, self.body.position, None)

    def view(self) -> CoilView:
        return CoilView(self.id, self.body.previous, self.body.position, self.number, GIRTH)


class Dragon:
    """A spirit: it passes through blocks, and breaks none."""

    def __init__(self, start: Vector, struck: Struck) -> None:
        x, y, z = start
        self.coils = [head := Coil(0, start, struck, None)]
        self.coils += [Coil(n, (x + n * SPACING, y, z), struck, head) for n in range(1, COILS)]
        self._velocity: Vector = (0, 0, 0)

    @property
    def head(self) -> Vector:
        return self.coils[0].body.position

    def steer(self, goal: Vector, speed: float) -> None:
        """One tick's flight. It slows down as it arrives."""
        head = self.head
        pace = min(speed / max(math.dist(goal, head), 1e-6), 3.0)
        vx, vy, vz = (
            now + ((to - at) * pace - now) * AGILITY
            for now, to, at in zip(self._velocity, goal, head, strict=True)
        )
        self.move((head[0] + vx * TICK, head[1] + vy * TICK, head[2] + vz * TICK))

    def move(self, head: Vector, sinks_to: float | None = None) -> None:
        """Put the head there, and pull the rest along."""
        vx, vy, vz = ((to - at) / TICK for to, at in zip(head, self.head, strict=True))
        self._velocity, ahead = (vx, vy, vz), head
        self.coils[0].body.glide(head)
        for coil in self.coils[1:]:
            x, y, z = coil.body.position
            if sinks_to is not None:
                z += (sinks_to - z) * AGILITY
            share = SPACING / max(math.dist((x, y, z), ahead), 1e-6)
            ax, ay, az = ahead
            ahead = ax + (x - ax) * share, ay + (y - ay) * share, az + (z - az) * share
            coil.body.glide(ahead)
