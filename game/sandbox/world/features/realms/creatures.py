"""The minds of the Star Sea's creatures."""

import math
from typing import ClassVar

from game.sandbox.common.inventory import Stack
from game.sandbox.content.realms import STAR_SEA
from game.sandbox.protocol.events import Burst, Sound, notice
from game.sandbox.voxels.body import Vector, direction
from game.sandbox.world.features.creatures.mind import Hopping, Mind, Plan, ticks
from game.sandbox.world.features.creatures.monsters import Hunter
from game.sandbox.world.features.creatures.wildlife import Fauna, Wildlife
from game.sandbox.world.features.realms.guardian import Guardian
from game.sandbox.world.realm import Realm
from game.sandbox.worldgen.moonway import OLD_GATE

POUNDED = 3  # osmanthus for one elixir
SHED_DAYS = 0.25  # between a koi's gifts
SPARKS = "grain #ffe8a0"
HINTS = ("rabbit_quest", "rabbit_fight", "rabbit_elixir", "rabbit_fall", "rabbit_cloud")
GLAD = ("rabbit_thanks", "rabbit_scales", "rabbit_elixir")


class MoonRabbit(Hopping):
    """It gives advice, and pounds osmanthus into medicine."""

    _said = 0

    def use(self) -> bool:
        realm, held = self.realm, self.actor.character.held
        if held.stack and held.stack.item == "osmanthus" and held.stack.count >= POUNDED:
            for _ in range(POUNDED):
                self.actor.use_up()
            realm.drop(Stack("moon_elixir"), self.me.eye)
            self.do(self._pound())
            return True
        sayings = GLAD if realm.system(Guardian).beaten else HINTS
        self.actor.emit(notice(sayings[self._said % len(sayings)], POUNDED))
        self._said += 1
        self.me.say()
        self.do(self.attend(4))
        return True

    def _pound(self) -> Plan:
        for _ in range(3):
            self.me.act = 1.0
            yield from self.attend(0.2)
            self.me.act = 0.0
            self.realm.emit(
                Sound("place", "wood", self.me.middle), Burst(self.me.middle, SPARKS, 5)
            )
            yield from self.attend(0.2)


class Swimmer(Mind):
    """It swims through the air, in wide curves that keep about the height where it appeared."""

    altitude: ClassVar[tuple[float, float]] = (1, 4)

    def pastime(self) -> Plan:
        me, rng = self.me, self.rng
        level = me.memory.setdefault("level", me.body.z)
        height = (level if isinstance(level, float) else me.body.z) + rng.uniform(*self.altitude)
        bend = rng.uniform(-4, 4) / me.kind.size[0] ** 2
        for _ in ticks(rng.uniform(3, 6)):
            dx, dy, _z = direction(me.heading + bend + 6 * me.body.blocked)
            me.steer((me.body.x + 8 * dx, me.body.y + 8 * dy, height))
            yield

    def struck(self, source: Vector) -> None:
        x, y, z = self.me.body.position
        self.do(self.go_to((5 * x - 4 * source[0], 5 * y - 4 * source[1], z + 4), 2.5, seconds=3))


class StarKoi(Swimmer):
    """It comes to osmanthus, and sheds star dust when it is stroked."""

    def urge(self) -> Plan | None:
        held = self.actor.character.held.stack
        lured = held and held.item in self.me.kind.eats and 2.5 < self.distance < self.me.kind.sight
        return self.go_to(self.actor.motion.eye, 1.5, near=2, seconds=2) if lured else None

    def use(self) -> bool:
        me, today, last = self.me, self.realm.sky.days, self.me.memory.get("shed")
        if not isinstance(last, float) or today - last >= SHED_DAYS:
            me.memory["shed"] = today
            self.realm.drop(Stack("star_dust", 2), me.middle)
        self.realm.emit(
            Burst(me.middle, SPARKS, 8, 1, True), Sound("pickup", at=me.middle, rate=0.7)
        )
        return True


class SkyWhale(Swimmer):
    altitude = (13, 20)


class EclipseMoth(Hunter):
    """It dives in a straight line. It keeps out of the dragon's fight, and the moon calms it."""

    def urge(self) -> Plan | None:
        return None if self.realm.system(Guardian).beaten else super().urge()

    @property
    def actor_is_prey(self) -> bool:
        return super().actor_is_prey and not self.realm.system(Guardian).fighting

    def pastime(self) -> Plan:
        yield from self.wander(4)
        yield from self.wait(self.rng.uniform(0.5, 2))

    def engage(self) -> Plan:
        me, (x, y, z) = self.me, self.actor.body.position
        away = math.atan2(me.body.y - y, me.body.x - x)
        perch = (x + 3.4 * math.cos(away), y + 3.4 * math.sin(away), z + 2.2)
        if not (yield from self.go_to(perch, self.pace, seconds=2)):
            return
        yield from self.wind_up(0.8, "shot")
        x, y, z = self.actor.body.position
        for _ in self.go_to((x, y, z + 0.9), 3.5, seconds=0.9):
            if self.strike(0.3):
                break
            yield
        yield from self.attend(1.2)


class StarFauna(Fauna):
    key, record = "welcomed", bool
    minds: ClassVar = {
        "moon_rabbit": MoonRabbit,
        "star_koi": StarKoi,
        "sky_whale": SkyWhale,
        "eclipse_moth": EclipseMoth,
    }

    def __init__(self, realm: Realm, saved: bool | None) -> None:
        super().__init__(realm, saved)
        self._welcomed = bool(saved)

    def snapshot(self) -> bool:
        return self._welcomed

    def tick(self) -> None:
        """A rabbit and two koi meet the first visitor."""
        realm = self.realm
        if realm.id != STAR_SEA or self._welcomed:
            return
        self._welcomed = True
        for kind, place in (
            ("moon_rabbit", (1, 0, 7)),
            ("star_koi", (-2, 3, 12)),
            ("star_koi", (3, 4, 14)),
        ):
            x, y, z = OLD_GATE.cell(*place)
            realm.system(Wildlife).spawn(kind, (x + 0.5, y + 0.5, z))
