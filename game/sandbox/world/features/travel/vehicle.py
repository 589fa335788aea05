"""A vehicle in the world, who sits where on it, and how they get on and off."""

import math
from typing import Annotated

import msgspec

from game.sandbox.common.bounds import Number, Place, Text
from game.sandbox.common.inventory import Contents, Stack, slots
from game.sandbox.common.movement import EYE
from game.sandbox.common.riding.ride import Ride, RideState, Riding, Steed
from game.sandbox.content.goals import Rode
from game.sandbox.protocol.events import Sound, notice
from game.sandbox.protocol.messages import Message, message
from game.sandbox.protocol.views import ChestView, VehicleView
from game.sandbox.voxels.body import Vector, direction
from game.sandbox.voxels.rays import in_sight
from game.sandbox.world.actor import Actor, Target, Window
from game.sandbox.world.features.creatures.wildlife import Wildlife
from game.sandbox.world.features.travel import parking
from game.sandbox.world.footing import footing_in_room
from game.sandbox.world.realm import Realm

BLOWS = 3  # to pack one up
HOLD_REACH, STEP_OFF = 8, 3.5  # blocks


class SavedVehicle(msgspec.Struct, omit_defaults=True):
    kind: Text
    position: Place
    heading: Number = 0
    speed: Annotated[float, msgspec.Meta(ge=-40, le=40)] = 0
    cargo: Annotated[Contents, msgspec.Meta(max_length=256)] = []
    effort: Annotated[float, msgspec.Meta(ge=-1, le=1)] = 0  # the sail set, or a cart's last way


class Vehicle(Target):
    def __init__(self, realm: Realm, record: SavedVehicle, steed: Steed | None = None) -> None:
        self.realm, self.kind_id, self.steed = realm, record.kind, steed
        self.kind = kind = realm.content.vehicles[record.kind]
        state = RideState(0, record.kind, record.heading % 360, speed=record.speed)
        state.effort = record.effort
        self.ride = Ride(kind, state, record.position)
        self.body, self.berth = self.ride.body, record.position  # where it last had footing
        self.cargo: Contents = [*record.cargo, *[None] * (kind.hold - len(record.cargo))]
        self.riders: dict[int, Actor] = {}  # by seat
        self.trail = record.position, record.position  # at the last two ticks, for others to see
        self.shaken = 0.0  # blows that it has taken; they fade
        self.heard = 0.0  # how far it had gone at its last sound

    @property
    def name(self) -> Message:
        usage = "vehicle_aboard_or_hold" if self.cargo and self.kind.seats else "vehicle"
        return message(usage, self.kind_id)

    @property
    def targetable(self) -> bool:
        return self.kind.parks or len(self.riders) < len(self.kind.seats)

    @property
    def free_seats(self) -> list[int]:
        return [seat for seat in range(len(self.kind.seats)) if seat not in self.riders]

    def record(self) -> SavedVehicle:
        state, cargo = self.ride.state, list(self.cargo)
        return SavedVehicle(
            self.kind_id, self.body.position, state.heading, state.speed, cargo, state.effort
        )

    def view(self) -> VehicleView:
        return VehicleView(self.id, *self.trail, self.ride.pose(), self.shaken)

    def use(self, actor: Actor) -> bool:
        free = self.free_seats
        if self.cargo and (actor.motion.sneaking or not free):
            self.open_hold(actor)
        elif free and not actor.motion.ride:
            self.board(actor, free[0])
        else:
            return False
        return True

    def hit(self, damage: float, source: Vector, actor: Actor | None) -> None:
        """A few blows put it in the bag, with its cargo. Nothing else harms it."""
        if not actor or self.riders or self not in self.realm.entities:
            return
        if math.dist(actor.body.position, self.body.position) > HOLD_REACH:
            return
        self.shaken += BLOWS if actor.character.creative else 1.4
        self.realm.emit(Sound("dig", "wood", self.body.position))
        if self.shaken >= BLOWS:
            self.realm.entities.remove(self)
            parking.reclaim(actor, self.kind_id, self.body.position)
            cargo, self.cargo[:] = [*filter(None, self.cargo)], [None] * len(self.cargo)
            actor.give(*[Stack(self.kind_id)] * (not actor.character.creative), *cargo)
            actor.emit(Sound("break", "wood", self.body.position), Sound("pickup"))

    def open_hold(self, actor: Actor) -> None:
        actor.open(HoldWindow(self, actor))
        actor.emit(Sound("door", "open", self.body.position))

    def board(self, actor: Actor, seat: int, *, resuming: bool = False) -> None:
        self.riders[seat], self.ride.state.vehicle = actor, self.id
        actor.character.riding = Riding(self.kind_id, seat, None if seat else self.steed)
        actor.motion.ride, actor.motion.seat, actor.motion.flying = self.ride, seat, False
        actor.motion.sit()
        parking.reclaim(actor, self.kind_id, self.body.position)
        actor.body.previous = actor.body.position
        if not resuming:
            if self.kind.travel in ("pole", "sail", "hoof", "still"):
                actor.turn_to(self.ride.heading, max(-15.0, actor.motion.pitch))
            actor.emit(Sound("place", "cloth"))
            actor.report(Rode(self.kind.creature or self.kind_id))

    def hand_over(self) -> None:
        """With the driver's seat empty, the first passenger moves into it."""
        if self.riders and 0 not in self.riders:
            self.board(self.riders.pop(min(self.riders)), 0, resuming=True)

    def alight(self, actor: Actor) -> None:
        """Onto the nearest footing. With none, they are left where they sat, and a flier floats."""
        body, motion, place = actor.body, actor.motion, self._beside(actor)
        del self.riders[motion.seat]
        drove, fallen = not motion.seat, self.ride.state.fallen
        actor.teleport(place or body.position)
        actor.character.riding, motion.eye_height = None, EYE
        motion.fallen = 0.0 if place else fallen
        actor.character.borne |= self.kind.flies and not place
        tame = self.steed and self.steed.health > 0 and self.ride.state.tack != "wild"
        if drove and (self.kind.parks or tame):
            parking.park(actor, self.realm.id, self.kind_id, self.body.position)
        if drove and not self.kind.parks:
            self.dissolve()
            if self.steed:
                release(self.realm, self.kind_id, self.steed, self.body.position, self.ride.heading)

    def dissolve(self) -> None:
        for rider in tuple(self.riders.values()):
            self.alight(rider)
        self.realm.entities.remove(self)

    def _beside(self, actor: Actor) -> Vector | None:
        land, body, kind = self.realm.land, self.body, self.kind
        if kind.flies:
            return body.position if body.grounded else None
        turn = 0 if kind.travel == "still" else 90
        here = body.x, body.y, body.z + 0.6
        sides = (direction(self.ride.heading + way) for way in (turn, turn + 180))
        spots = ((here[0] + 1.1 * dx, here[1] + 1.1 * dy, here[2]) for dx, dy, _ in sides)
        x, y, z = next((spot for spot in spots if in_sight(land, here, spot)), here)
        z = body.z if kind.travel == "still" else z  # or the chair itself is the nearest footing
        spot = footing_in_room(land, (math.floor(x), math.floor(y), math.floor(z)))
        near = spot and math.dist(spot, body.position) < STEP_OFF + body.radius
        return spot if near else None


def release(realm: Realm, kind_id: str, steed: Steed, position: Vector, heading: float) -> None:
    """A mount is a creature again."""
    kind = realm.content.vehicles[kind_id].creature
    creature = realm.system(Wildlife).spawn(kind, position, steed.memory)
    creature.heading, creature.kept = heading, True
    creature.health = max(0.5, min(creature.health, steed.health))
    if steed.health <= 0:
        creature.hurt(creature.health + 1)


def summon(realm: Realm, actor: Actor, record: SavedVehicle, steed: Steed | None) -> Vehicle | None:
    """One that exists only under its rider, if there is room for both."""
    vehicle = Vehicle(realm, record, steed)
    if vehicle.kind.travel != "still" and not vehicle.body.fits(realm.land):
        actor.emit(notice("no_room_to_ride"))
        return None
    return realm.entities.add(vehicle)


class HoldWindow(Window):
    def __init__(self, vehicle: Vehicle, actor: Actor) -> None:
        self._vehicle, self._actor, self.slots = vehicle, actor, slots(vehicle.cargo)

    def usable(self) -> bool:
        vehicle = self._vehicle
        away = math.dist(vehicle.body.position, self._actor.body.position)
        return vehicle in vehicle.realm.entities and away < HOLD_REACH

    def view(self) -> ChestView:
        return ChestView(self._vehicle.kind_id, tuple(self._vehicle.cargo))
