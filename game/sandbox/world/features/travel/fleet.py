"""A realm's vehicles: it moves those with no driver, saves them, and keeps riders in their seats.

A boat or a cart is saved here. A mount, a sword or a cloud is saved with its rider, and so goes
wherever they are sent. Either way there is one record of it, in the one transaction.
"""

import math
from typing import Annotated

import msgspec

from game.sandbox.common.clock import TICK
from game.sandbox.common.riding.boats import wind
from game.sandbox.common.riding.drive import drive
from game.sandbox.common.riding.ride import HIPS, Riding
from game.sandbox.content.goals import Trigger
from game.sandbox.protocol.events import notice
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.currents import STILL
from game.sandbox.world.actor import Actor, Died, Driven
from game.sandbox.world.features.circuits.system import Circuits
from game.sandbox.world.features.travel import flying, parking, taming
from game.sandbox.world.features.travel.collisions import bump, shunt
from game.sandbox.world.features.travel.jolts import feel
from game.sandbox.world.features.travel.vehicle import SavedVehicle, Vehicle, release, summon
from game.sandbox.world.realm import Realm, System
from game.sandbox.world.vitals import ABYSS

RESTING_TICKS = 5  # one at rest looks about it only this often
FINDS_SEAT = 4  # blocks

Saved = Annotated[list[SavedVehicle], msgspec.Meta(max_length=100_000)]


def vehicle_of(realm: Realm, actor: Actor) -> Vehicle | None:
    ride = actor.motion.ride
    near = realm.entities.near(ride.body.position, 1, Vehicle) if ride else ()
    return next((each for each in near if each.ride is ride), None)


class Fleet(System):
    key, record = "vehicles", Saved

    def __init__(self, realm: Realm, saved: Saved | None) -> None:
        super().__init__(realm, saved)
        parked = {key for key, kind in realm.content.vehicles.items() if kind.parks}
        self._absent = [each for each in saved or () if each.kind not in parked]
        self._ticks = 0
        for record in saved or ():
            if record.kind in parked:
                self.launch(record)

    def launch(self, record: SavedVehicle) -> Vehicle:
        vehicle = self.realm.entities.add(Vehicle(self.realm, record))
        vehicle.ride.powered, vehicle.ride.state.vehicle = self._powered, vehicle.id
        return vehicle

    def _powered(self, cell: Cell, state: State) -> bool:
        """Far from everyone, a rail's look lags behind its circuit."""
        return self.realm.system(Circuits).level(cell) > 0

    def tick(self) -> None:
        self._ticks += 1
        for vehicle in self.realm.entities.of(Vehicle):
            if vehicle.riders:
                self._check_seats(vehicle)
                vehicle.hand_over()
            if vehicle.kind.parks and self.realm.land.ready(vehicle.body.x, vehicle.body.y):
                self._tick_parked(vehicle)
            vehicle.trail = vehicle.trail[1], vehicle.body.position
            for seat, rider in vehicle.riders.items():
                if seat:  # or one whose steps are late would be left behind
                    rider.motion.sit()

    def _check_seats(self, vehicle: Vehicle) -> None:
        """Someone may have been sent elsewhere, or have left the world."""
        for seat, rider in tuple(vehicle.riders.items()):
            if rider.motion.ride is not vehicle.ride or rider not in self.realm.actors:
                self._vacate(vehicle, seat)

    def _vacate(self, vehicle: Vehicle, seat: int) -> None:
        rider, body = vehicle.riders.pop(seat), vehicle.body
        if not (seat or vehicle.kind.parks):
            vehicle.dissolve()
        elif vehicle.kind.parks:
            parking.park(rider, self.realm.id, vehicle.kind_id, body.position)

    def _tick_parked(self, vehicle: Vehicle) -> None:
        body, state = vehicle.body, vehicle.ride.state
        vehicle.shaken = max(0.0, vehicle.shaken - TICK)
        resting = abs(body.vx) + abs(body.vy) + abs(body.vz) + abs(state.speed) < 0.02
        if resting and not vehicle.riders and (self._ticks + vehicle.id) % RESTING_TICKS:
            body.previous = body.position
            return
        if vehicle.kind.travel == "sail":
            state.wind = wind(self.realm.sky)
        if state.afloat:  # one that is left in a river lies moored
            state.stream = self.realm.terrain.stream_at(*body.position) if vehicle.riders else STILL
        if 0 not in vehicle.riders:
            feel(vehicle, drive(vehicle.ride, self.realm.land, None, TICK))
        if state.track:
            shunt(vehicle)
        elif vehicle.kind.travel != "rail":
            bump(vehicle)
        if body.grounded or state.afloat:
            vehicle.berth = body.position
        elif body.z < ABYSS and not vehicle.riders:  # its cargo is not lost to the void
            body.put(vehicle.berth)
            state.speed = 0.0

    def tick_actor(self, actor: Actor) -> None:
        parking.watch(actor)
        if not (riding := actor.character.riding):
            return
        if not actor.motion.ride:
            self._resume(actor, riding)
        if not (vehicle := vehicle_of(self.realm, actor)) or actor.motion.seat:
            return
        if vehicle.steed:
            taming.tick(vehicle, vehicle.steed, actor)
        elif vehicle.kind.flies:
            flying.tick(vehicle, actor)
        elif vehicle.kind.travel == "still" and not self._on_seat(actor):
            vehicle.alight(actor)

    def _on_seat(self, actor: Actor) -> bool:
        return self.realm.land.get(*actor.body.cell).block.behaviour == "seat"

    def _resume(self, actor: Actor, riding: Riding) -> None:
        """After opening the world, a gate or a teleport."""
        realm, (x, y, z) = self.realm, actor.body.position
        kind, actor.character.riding = realm.content.vehicles.get(riding.kind), None
        if not kind or riding.seat >= len(kind.seats):
            return
        if kind.parks or riding.seat:
            near = realm.entities.near((x, y, z), FINDS_SEAT, Vehicle)
            free = [v for v in near if v.kind is kind and v.free_seats]
            free.sort(key=lambda each: math.dist(each.ride.seat(riding.seat), (x, y, z)))
            if free and math.dist(free[0].ride.seat(riding.seat), (x, y, z)) < FINDS_SEAT / 2:
                seats = free[0].free_seats  # a passenger may have taken the helm meanwhile
                seat = riding.seat if riding.seat in seats else seats[0]
                free[0].board(actor, seat, resuming=True)
            return
        lift = max(0.0, kind.seats[0][2] - HIPS) if kind.creature else 0.0
        lower = lift if actor.body.fits(realm.land, dz=-lift) else 0.0
        record = SavedVehicle(riding.kind, (x, y, z - lower), actor.motion.heading)
        steed = riding.steed if kind.creature else None
        if vehicle := summon(realm, actor, record, steed):
            vehicle.board(actor, 0, resuming=True)
        elif steed:
            release(realm, riding.kind, steed, record.position, record.heading)
            parking.park(actor, realm.id, riding.kind, record.position)
        else:
            actor.character.borne = True

    def intercept_use(self, actor: Actor) -> bool:
        if actor.character.riding and not actor.motion.ride:
            return True  # on their way somewhere: another ride would displace the saved one
        refused = bool(actor.motion.ride and actor.hit and actor.hit.state.block.behaviour == "bed")
        if refused:
            actor.emit(notice("dismount_first"))
        return refused

    def on_trigger(self, actor: Actor, trigger: Trigger) -> None:
        if not (actor.motion.ride and (vehicle := vehicle_of(self.realm, actor))):
            return
        if isinstance(trigger, Died):
            vehicle.alight(actor)
        elif isinstance(trigger, Driven):
            if not actor.motion.seat:
                feel(vehicle, trigger.jolt)
            airborne = not (vehicle.body.grounded or vehicle.ride.state.afloat)
            descends = vehicle.kind.travel == "cloud" and airborne
            if trigger.leaves and actor.motion.ride and not descends:
                vehicle.alight(actor)

    def snapshot(self) -> Saved:
        """Seats are checked first, since a realm closes as soon as its last rider has gone."""
        for vehicle in self.realm.entities.of(Vehicle):
            self._check_seats(vehicle)
        parked = (each for each in self.realm.entities.of(Vehicle) if each.kind.parks)
        return [*(each.record() for each in parked), *self._absent]

    def describe(self, actor: Actor) -> dict[str, object]:
        ride, near = actor.motion.ride, self.realm.entities.near(actor.body.position, 32, Vehicle)
        return {
            "riding": (ride.kind.creature or ride.state.kind) if ride else None,
            "vehicles": [
                {
                    "kind": each.kind_id,
                    "position": [round(part, 2) for part in each.body.position],
                    "speed": round(each.ride.state.speed, 2),
                }
                for each in near
            ],
        }
