"""The minds of the hunters of the open land: the tiger, the wolf pack and the fox spirit."""

import math

from game.sandbox.common.areas import faces
from game.sandbox.common.sky import DAY_SECONDS
from game.sandbox.protocol.events import Burst, Sound
from game.sandbox.voxels.body import Body, Vector, direction
from game.sandbox.voxels.rays import in_sight
from game.sandbox.world.features.creatures.mind import Plan, ticks
from game.sandbox.world.features.creatures.monsters import Hunter

PACK_RANGE, WOLF_RING, FIRE_RING = 30, 5, 7  # blocks
PHANTOMS, PHANTOM_SECONDS = 2, 12
FOXFIRE = "grain #7fd8ff"


class Tiger(Hunter):
    """It creeps up from behind. It has three moves, a pounce, a cuff and a lash, and then tires."""

    pace = 1.9

    def pastime(self) -> Plan:
        yield from self.wait(self.rng.uniform(3, 8))
        yield from self.wander(9)

    def engage(self) -> Plan:
        me, actor = self.me, self.actor
        if self.distance > 6 or not self.sees_actor():
            watched = faces(actor.body.position, actor.motion.heading, me.body.position, 106)
            if watched and me.health == me.max_health and self.sees_actor():
                yield from self.circle(max(8, self.distance), 30, 0.7)
                yield from self.attend(0.5)
            else:
                yield from self.close_in(5)
            return
        yield from self.pounce(0.9, 11, 1.2)
        yield from self.attend(0.3)
        yield from self.swipe(rest=0.2, might=0.8)
        yield from self.slam(2.8, 0.8, 0.8)
        yield from self.recover(2.6)


class Wolf(Hunter):
    """A howl brings the pack, which circles and bites by turns. It keeps away from a flame."""

    pace, biting = 2.0, False

    def notices(self) -> bool:
        hungry = self.realm.sky.night or self.me.health < self.me.max_health
        called = self.awaits("called") and self.distance < PACK_RANGE
        return called or (hungry and self.sees_actor())

    def do(self, plan: Plan, *, busy: bool = True) -> None:
        super().do(plan, busy=busy)
        self.biting = False

    def pack(self) -> list["Wolf"]:
        return [one.mind for one in self.kin(PACK_RANGE) if isinstance(one.mind, Wolf)]

    def engage(self) -> Plan:
        me, way = self.me, 50 if self.me.id % 2 else -50
        if not self.awaits("called") and self.sees_actor():
            yield from self.howl()
        elif self.distance > FIRE_RING + 3 or not self.sees_actor():
            yield from self.close_in(FIRE_RING)
        elif self.actor_carries_light and me.health == me.max_health:
            yield from self.circle(FIRE_RING, way, 1.2)
            yield from self.attend(1)
        elif self.awaits("turn") or any(wolf.biting for wolf in self.pack()):
            yield from self.circle(WOLF_RING, way, 1.6)
            yield from self.attend(0.2)
        else:
            self.biting = True
            yield from self.close_in(3)
            yield from self.pounce()
            yield from self.recover(0.8)
            self.biting = False
            self.remind("turn", 2)

    def howl(self) -> Plan:
        me = self.me
        for wolf in (self, *self.pack()):
            wolf.remind("called", 40)
        self.realm.emit(Sound("howl", "call", me.eye))
        me.gaze, me.lean = (*self.ahead(1)[:2], me.body.z + 9), 18
        for _ in ticks(1.6):
            yield
        me.lean = 0


class Fox(Hunter):
    """It casts numbing foxfire. Struck, it slips away and leaves likenesses of itself."""

    def engage(self) -> Plan:
        if self.distance > 10 or not self.sees_actor():
            yield from self.close_in(8)
            return
        yield from self.circle(6, self.rng.choice((-40, 40)), 1.6)
        yield from self.wind_up(1.0, "shot")
        self.cast()
        yield from self.recover(1.2)

    def cast(self) -> None:
        self.throw("foxfire", 8, burst=FOXFIRE)
        self.realm.emit(Sound("flare", at=self.me.middle, rate=1.4))

    def struck(self, source: Vector) -> None:
        me = self.me
        if self.awaits("trick") or not (spots := self.spots()):
            super().struck(source)
            return
        self.remind("trick", PHANTOM_SECONDS)
        self.realm.emit(Burst(me.middle, FOXFIRE, 24, 2, True), Sound("gust", at=me.middle))
        me.body.put(spots.pop())
        for spot in spots[:PHANTOMS]:
            phantom = self.wildlife.spawn("fox_phantom", spot, rank=me.rank)
            phantom.health *= me.health / me.max_health
        self.do(self.hunt())

    def spots(self) -> list[Vector]:
        """Places to stand, round its actor and in their sight."""
        me, land, (x, y, z) = self.me, self.realm.land, self.actor.body.position
        found: list[Vector] = []
        for turn in self.rng.sample(range(0, 360, 45), 8):
            dx, dy, _ = direction(turn)
            for up in (0, 1, -1):
                spot = (x + 5 * dx, y + 5 * dy, math.floor(z) + up)
                body = Body(spot, me.body.radius, me.body.height)
                seen = in_sight(land, self.actor.motion.eye, (*spot[:2], spot[2] + 0.5))
                if seen and body.fits(land) and not body.fits(land, dz=-0.2):
                    found.append(spot)
                    break
        return found


class Phantom(Fox):
    """It does all that the fox does, but its fire is nothing and one touch undoes it."""

    def tick(self) -> None:
        now = self.realm.sky.days * DAY_SECONDS
        if now - self.recall("made", now) > PHANTOM_SECONDS:
            self.me.vanish()
        else:
            super().tick()

    def cast(self) -> None:
        self.realm.emit(Burst(self.me.eye, FOXFIRE, 10, 1.5, True))

    def suffers(self, damage: float, source: Vector | None) -> float:
        self.me.vanish()
        return 0


MINDS = {"tiger": Tiger, "wolf": Wolf, "fox": Fox, "phantom": Phantom}
