"""Horses and the buffalo: winning their trust, saddling them and getting on.

While it is ridden, a creature is a vehicle. Its memory holds `coat`, `vigour`, `trust`, `saddle`.
"""

from collections.abc import Mapping
from typing import ClassVar

from game.sandbox.common.clock import TICK
from game.sandbox.common.inventory import Stack
from game.sandbox.common.riding.ride import Steed
from game.sandbox.protocol.events import Burst, Sound, notice
from game.sandbox.protocol.messages import Message, message
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.creatures import animals
from game.sandbox.world.features.creatures.creature import Creature
from game.sandbox.world.features.creatures.mind import Plan
from game.sandbox.world.features.creatures.wildlife import Fauna
from game.sandbox.world.features.travel.leads import LEAD, ROPE
from game.sandbox.world.features.travel.vehicle import SavedVehicle, Vehicle, summon

SADDLE = "saddle"
TAME = 100.0
BREAKING_IN = 11.0  # trust for each second that a rider stays on
PATIENCE, THROWS = 2.5, 0.06  # seconds before it may throw them, and then the odds in a tick
VIGOUR = (0.9, 1.15)


def _number(memory: Mapping[str, float | str], key: str, default: float = 0.0) -> float:
    return default if isinstance(value := memory.get(key, default), str) else value


class Mount(animals.Grazer):
    treat = 20.0  # trust for each thing that it is fed
    can_be_broken_in = True

    def __init__(self, me: Creature) -> None:
        super().__init__(me)
        vehicles, memory = self.realm.content.vehicles, me.memory
        coats = {key: kind.odds for key, kind in vehicles.items() if kind.creature == me.kind_id}
        if memory.get("coat") not in coats:
            parents = [one.memory for one in self.kin(4) if not one.youth][:2] if me.youth else []
            vigour = [_number(each, "vigour", 1) for each in parents] or [1.0]
            memory["vigour"] = sum(vigour) / len(vigour) + self.rng.uniform(-0.05, 0.06)
            memory["coat"] = self.rng.choices([*coats], [*coats.values()])[0]
            if parents and self.rng.random() < 0.85:
                memory["coat"] = self.rng.choice(parents).get("coat", memory["coat"])
            if parents and all(_number(each, "trust") >= TAME for each in parents):
                memory["trust"] = TAME

    @property
    def coat(self) -> str:
        return str(self.me.memory["coat"])

    @property
    def tame(self) -> bool:
        return _number(self.me.memory, "trust") >= TAME

    @property
    def model(self) -> str:
        return self.coat + "_saddled" * (SADDLE in self.me.memory)

    @property
    def title(self) -> Message:
        if self.me.youth or not (self.tame or self.can_be_broken_in):
            return super().title
        kind, vigour = self.realm.content.vehicles[self.coat], _vigour(self.me.memory)
        figures = kind.speed * vigour, kind.leap * vigour
        return message("mount_tame" if self.tame else "mount_wild", self.coat, *figures)

    def pastime(self) -> Plan:
        """Under a saddle it waits where it was left."""
        if SADDLE in self.me.memory:
            yield from self.wait(self.rng.uniform(3, 8))
            yield from self.graze()
        else:
            yield from super().pastime()

    def use(self) -> bool:
        me, actor, held = self.me, self.actor, self.actor.character.held.stack
        item = held.item if held else ""
        if self.tempted and not (self.tame or me.youth):
            self._feed()
        elif self.tempted or me.youth or item == LEAD or actor.motion.ride:
            return super().use()
        elif not self.tame and (item == SADDLE or not self.can_be_broken_in):
            actor.emit(notice("mount_wary", me.kind.eats[0]))
        elif item == SADDLE and SADDLE not in me.memory:
            me.memory[SADDLE], me.kept = 1, True
            actor.use_up()
            actor.emit(Sound("ride", "tack", me.middle))
        elif actor.motion.sneaking and SADDLE in me.memory:
            del me.memory[SADDLE]
            actor.give(Stack(SADDLE))
            actor.emit(Sound("ride", "tack", me.middle))
        else:
            self._carry(actor)
        return True

    def _feed(self) -> None:
        me = self.me
        me.memory["trust"], me.kept = _number(me.memory, "trust") + self.treat, True
        self.actor.use_up()
        self.realm.emit(Sound("chew", at=me.eye), Burst(me.eye, animals.AFFECTION, 3, 1, True))
        self.do(self.graze(0.6))
        if self.tame:
            me.say()
            self.actor.emit(notice("mount_tamed", self.coat))
            self.realm.emit(Burst(me.eye, animals.AFFECTION, 20, 1.6, True))

    def _carry(self, actor: Actor) -> None:
        me, steed = self.me, Steed(self.me.health, self.me.memory)
        record = SavedVehicle(self.coat, me.body.position, me.heading)
        if vehicle := summon(self.realm, actor, record, steed):
            if me.memory.pop(ROPE, None) is not None:
                actor.give(Stack(LEAD))
            me.say()
            self.realm.entities.remove(me)
            vehicle.board(actor, 0)
            tick(vehicle, steed, actor)

    def died(self) -> None:
        if self.me.memory.pop(SADDLE, None):
            self.realm.drop(Stack(SADDLE), self.me.middle)


class Ox(Mount, animals.Buffalo):
    """It is won with food alone."""

    treat, can_be_broken_in = 34.0, False

    def struck(self, source: tuple[float, float, float]) -> None:
        (animals.Grazer if self.tame else animals.Buffalo).struck(self, source)


def _vigour(memory: Mapping[str, float | str]) -> float:
    return max(VIGOUR[0], min(VIGOUR[1], _number(memory, "vigour", 1)))


def tick(vehicle: Vehicle, steed: Steed, rider: Actor) -> None:
    realm, state, memory = vehicle.realm, vehicle.ride.state, steed.memory
    trust, at = _number(memory, "trust"), rider.motion.eye
    state.vigour = _vigour(memory)
    state.tack = "wild" if trust < TAME else "saddled" if SADDLE in memory else "bare"
    steed.health -= realm.land.get(*vehicle.body.cell).block.harm * TICK
    if steed.health <= 0:
        vehicle.alight(rider)
    elif trust < TAME:
        trust = memory["trust"] = trust + BREAKING_IN * TICK
        state.energy = max(0.0, min(1.0, trust / TAME))
        if trust >= TAME:
            rider.emit(notice("mount_tamed", vehicle.kind_id), Sound("chime"))
            realm.emit(Burst(at, animals.AFFECTION, 20, 1.6, True))
        elif state.seconds > PATIENCE and realm.rng.random() < THROWS:
            vehicle.alight(rider)
            rider.emit(notice("mount_threw"), Sound("neigh", "hurt", at))


class Stable(Fauna):
    minds: ClassVar = {"horse": Mount, "ox": Ox}
