"""Fishing: cast, wait out the nibbles, answer the bite, and reel in while the fish rests."""

import math
from itertools import product, takewhile
from typing import Any

from game.sandbox.common.clock import TICK
from game.sandbox.common.crafting import spend, stock
from game.sandbox.common.inventory import Stack
from game.sandbox.content.catches import BAIT, Hour, Spot, Water
from game.sandbox.content.goals import Caught
from game.sandbox.protocol.events import Burst, Reeled, Sound, notice
from game.sandbox.protocol.views import Angling, FloatView
from game.sandbox.voxels.body import Body, Vector
from game.sandbox.world.actor import Actor
from game.sandbox.world.entities import Entity
from game.sandbox.world.features.powder.fire import Fires
from game.sandbox.world.realm import Feature, Realm, System, Use

CAST, LOB, LINE = 15.0, 4.0, 32  # blocks a second; and blocks
WAIT, BITE, NIBBLE = (6.0, 16.0), 1.3, 0.3  # seconds
RUN, REST, SLACK = (1.2, 2.2), (1.6, 2.2), 10.0
FORGIVEN = 0.45  # seconds into a run in which a pull does no harm, since nobody stops at once
PULLS_A_REST, MOST_STRAIN = 2, 3
SURFACE = 0.82
LEAST_POOL, DEEPEST = 9, 8  # cells of water in five by five; blocks
TWILIGHT = 0.28  # of the sun's height
SEAS = ("ocean", "beach", "island", "mangrove", "kelp_sea", "coral_sea", "deep_sea", "frozen_sea")
SPRAY = "ripples #bfe4f8"


class Float(Entity):
    """Nothing of it is saved: the bait is spent only as the fish is hooked."""

    def __init__(self, realm: Realm, actor: Actor) -> None:
        self.realm, self.actor, self.slot = realm, actor, actor.character.selected
        self.body = body = Body(actor.motion.eye, 0.1, 0.2)
        body.vx, body.vy, body.vz = (CAST * part for part in actor.motion.ray)
        body.vz += LOB
        self.phase: Angling = "flying"
        self.seconds = self.wait = self.slack = 0.0  # in this phase; its length; since a pull
        self.catch = ""
        self.pulled = self.strain = self._pulled_at_rest = 0
        self._until_bite = self._swim = 0.0

    def view(self) -> FloatView:
        body, catches = self.body, self.realm.content.catches
        landed = self.pulled / catches[self.catch].pulls if self.catch else 0.0
        state = self.phase, landed, self.strain / MOST_STRAIN
        return FloatView(
            self.id, body.previous, body.position, self.actor.id, self.actor.motion.eye, *state
        )

    def _enter(self, phase: Angling, seconds: float = math.inf) -> None:
        self.phase, self.seconds, self.wait = phase, 0.0, seconds

    def _wet(self, x: float, y: float, z: float) -> bool:
        return self.realm.land.get(math.floor(x), math.floor(y), math.floor(z)).fluid == "water"

    def _splash(self, weight: str, pieces: int) -> None:
        """The angler hears it however far they have cast."""
        self.actor.emit(Sound("plop", weight, volume=1 if weight else 0.5))
        self.realm.emit(Burst(self.body.position, SPRAY, pieces, 1.5 + pieces / 8))

    def spot(self) -> Spot:
        realm, (x, y, z) = self.realm, self.body.cell
        biome, sun = realm.terrain.biome_at(x, y), realm.sky.sun[2]
        water: Water = "sea" if biome in SEAS else "fresh"
        if z < realm.terrain.sea and not realm.land.light(x, y, z + 1)[0]:
            water = "cave"
        hour: Hour = "twilight" if abs(sun) < TWILIGHT else "day" if sun > 0 else "night"
        depth = len(list(takewhile(lambda down: self._wet(x, y, z - down), range(DEEPEST))))
        weather = realm.sky.weather if realm.system(Fires).rains_on((x, y, z + 1)) else "clear"
        baited = stock(self.actor.character.bag, BAIT, realm.items) > 0
        return Spot(water, biome, depth, hour, weather, baited)

    def tick(self) -> None:
        body, rng = self.body, self.realm.rng
        self.seconds += TICK
        if self.phase in ("flying", "aground"):
            self._fly()
            return
        body.previous = body.position
        if not self._wet(*body.position):
            self.catch = ""
            self._enter("flying")
        elif self.catch:
            self._struggle()
        elif self.seconds < self.wait:
            return
        elif self.phase == "biting":
            self.actor.emit(notice("bite_missed"))
            self._begin_wait()
        elif self.phase == "nibbling":
            self._await()
        elif self._until_bite > 0:
            self._enter("nibbling", NIBBLE)
            self._splash("", rng.randint(1, 3))
        else:
            self._enter("biting", BITE)
            self._splash("bite", 14)

    def _fly(self) -> None:
        body = self.body
        body.fall(TICK)
        body.move(self.realm.land, TICK)
        x, y, z = body.cell
        if not self._wet(x, y, z):
            if body.grounded:
                body.vx, body.vy, self.phase = 0.0, 0.0, "aground"
            return
        while self._wet(x, y, z + 1):
            z += 1
        body.glide((body.x, body.y, z + SURFACE))
        body.vx = body.vy = body.vz = 0.0
        self._splash("", 6)
        around = product(range(x - 2, x + 3), range(y - 2, y + 3), [z])
        if sum(self._wet(*cell) for cell in around) < LEAST_POOL:
            self.actor.emit(notice("pool_too_small"))
            self._enter("waiting")
        else:
            self._begin_wait()

    def _begin_wait(self) -> None:
        spot = self.spot()
        keen = 1 + self.actor.traits.luck + 0.8 * spot.baited
        keen += 0.3 * (spot.hour == "twilight") + 0.3 * (spot.weather != "clear")
        self._until_bite = self.realm.rng.uniform(*WAIT) / keen
        self._await()

    def _await(self) -> None:
        """Until the next nibble, or the bite."""
        seconds = min(self._until_bite, self.realm.rng.uniform(1.5, 6))
        self._until_bite -= seconds
        self._enter("waiting", seconds + 0.4)

    def _struggle(self) -> None:
        body, rng = self.body, self.realm.rng
        self.slack += TICK
        if self.slack > SLACK:
            self.end("got_away")
        elif self.seconds >= self.wait and self.phase == "running":
            self._pulled_at_rest = 0
            self._enter("resting", rng.uniform(*REST))
        elif self.seconds >= self.wait:
            self._run()
        elif self.phase == "running":
            self._swim += rng.uniform(-0.2, 0.6)
            self._drift(
                (body.x + 0.13 * math.cos(self._swim), body.y + 0.13 * math.sin(self._swim), body.z)
            )
            if rng.random() < 0.4:
                self.realm.emit(Burst(body.position, SPRAY, 4, 3))

    def _run(self) -> None:
        self._enter("running", self.realm.rng.uniform(*RUN))
        self._splash("bite", 10)

    def _drift(self, point: Vector) -> None:
        if self._wet(*point):
            self.body.glide(point)

    def pull(self) -> None:
        actor, body = self.actor, self.body
        if self.phase == "biting":
            self._hook()
        elif not self.catch:
            self.end("struck_too_soon" if self.phase == "nibbling" else "")
        elif self.phase == "resting":
            self.pulled, self._pulled_at_rest, self.slack = (
                self.pulled + 1,
                self._pulled_at_rest + 1,
                0,
            )
            actor.emit(Sound("reel"))
            self._drift(
                (0.85 * body.x + 0.15 * actor.body.x, 0.85 * body.y + 0.15 * actor.body.y, body.z)
            )
            if self.pulled >= self.realm.content.catches[self.catch].pulls:
                self._land()
            elif self._pulled_at_rest >= PULLS_A_REST:
                self._run()
        elif self.seconds > FORGIVEN:
            self.strain += 1
            actor.emit(Sound("twang", rate=1 + 0.25 * self.strain))
            if self.strain >= MOST_STRAIN:
                actor.wear_out()
                self.end("line_snapped")

    def _hook(self) -> None:
        realm, spot, luck = self.realm, self.spot(), self.actor.traits.luck
        odds = {
            key: catch.weight * (1 + 3 * max(0.0, luck) * catch.rare)
            for key, catch in realm.content.catches.items()
            if catch.suits(spot)
        }
        (self.catch,) = realm.rng.choices(list(odds), list(odds.values()))
        self.pulled = self.strain = 0
        self.slack = 0.0
        if not self.actor.character.creative:
            spend({BAIT: 1}, self.actor.character.bag, realm.items)
        if realm.content.catches[self.catch].pulls:
            self._run()
        else:
            self._land()

    def _land(self) -> None:
        actor, key, records = self.actor, self.catch, self.actor.character.catches
        least, most = self.realm.content.catches[key].length
        length = round(self.realm.rng.triangular(least, most, least))
        news = "first" if key not in records else "record" if length > records[key] else "fish"
        records[key] = max(length, records.get(key, 0))
        self._splash("bite", 18)
        self.end()
        actor.wear_out()
        actor.give(Stack(key))
        actor.emit(notice(f"caught_{news}", key, length) if length else notice("caught", key))
        actor.emit(
            Reeled(self.body.position, key, actor.motion.eye),
            Sound("pickup" if news == "fish" else "chime"),
        )
        actor.report(Caught(key))

    def end(self, why: str = "") -> None:
        self.realm.entities.remove(self)
        self.actor.emit(Sound("reel", volume=0.5), *([notice(why)] if why else []))


class Anglers(System):
    def __init__(self, realm: Realm, saved: Any) -> None:
        super().__init__(realm, saved)
        self._floats: dict[int, Float] = {}  # by actor

    def float_of(self, actor: Actor) -> Float | None:
        found = self._floats.get(actor.id)
        return found if found and found in self.realm.entities else None

    def cast(self, actor: Actor) -> None:
        self._floats[actor.id] = self.realm.entities.add(Float(self.realm, actor))
        actor.emit(Sound("toss"), Sound("reel", volume=0.4, rate=1.3))

    def tick(self) -> None:
        for key, each in tuple(self._floats.items()):
            actor = each.actor
            holds = actor.character.selected == each.slot and actor.item.use == "angle"
            if each not in self.realm.entities:
                del self._floats[key]
            elif not holds or actor.character.death or actor not in self.realm.actors:
                each.end()
            elif math.dist(each.body.position, actor.body.position) > LINE:
                each.end("line_ran_out")
            else:
                each.tick()

    def describe(self, actor: Actor) -> dict[str, object]:
        cast = self.float_of(actor)
        return {"fishing": cast and cast.phase}


class Angle(Use):
    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        anglers = realm.system(Anglers)
        if cast := anglers.float_of(actor):
            cast.pull()
        else:
            anglers.cast(actor)
        return True


FEATURE = Feature([Anglers], uses={"angle": Angle()})
