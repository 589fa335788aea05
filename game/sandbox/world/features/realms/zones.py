"""Ground that a boss is about to strike. Gold can be blocked or parried; red must be left."""

from game.sandbox.common.areas import Shape, covers
from game.sandbox.common.clock import TICK
from game.sandbox.protocol.events import Burst, Sound
from game.sandbox.protocol.views import ZoneView
from game.sandbox.voxels.body import Vector
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.realms.attacks import BossAttack
from game.sandbox.world.realm import Realm

AFTERGLOW = 0.2  # seconds


class Zone(BossAttack):
    kind = "zone"

    def __init__(
        self, shape: Shape, at: Vector, heading: float, reach: float, width: float, warning: float
    ) -> None:
        super().__init__(at, heading)
        self.shape, self.reach, self.width, self.warning = shape, reach, width, warning
        self.lasts = 0.0  # seconds for which it goes on hurting
        self.sparks, self.element = "grain #ffd870", "fire"

    @property
    def over(self) -> bool:
        return self.age >= self.warning + self.lasts + AFTERGLOW

    def covers(self, point: Vector) -> bool:
        return covers(self.shape, self.at, self.heading, self.reach, self.width, point)

    def strike(self, actor: Actor) -> Vector | None:
        live = 0 <= self.age - self.warning < self.lasts + TICK
        return self.at if live and self.covers(actor.body.position) else None

    def tick(self, realm: Realm) -> None:
        super().tick(realm)
        since, roll = self.age - self.warning, realm.rng.uniform
        if not 0 <= since < self.lasts + TICK:
            return
        if first := since < TICK:
            realm.emit(Sound("surge", self.element, self.at, 0.8))
        for _ in range(round(5 * self.reach) if first else 1):
            x, y, z = self.at
            spot = x + roll(-1, 1) * self.reach, y + roll(-1, 1) * self.reach, z + 0.2
            if self.covers(spot):
                realm.emit(Burst(spot, self.sparks, 7 if first else 3, 5 if first else 2, True))

    def view(self) -> ZoneView:
        size = self.shape, self.heading, self.reach, self.width
        return ZoneView(self.id, self.at, self.at, *size, self.age, self.warning, self.blockable)

    def describe(self) -> dict[str, object]:
        about = {"shape": self.shape, "reach": self.reach, "blockable": self.blockable}
        return super().describe() | about | {"warning": self.warning}
