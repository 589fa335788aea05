"""Setting vehicles down, sitting on furniture, and the hold."""

import math

from game.sandbox.common.riding.boats import DRAFT
from game.sandbox.common.riding.drive import drive
from game.sandbox.common.riding.ride import water_surface
from game.sandbox.common.tracks import ends
from game.sandbox.content.vehicles import VehicleKind
from game.sandbox.protocol.commands import OpenHold
from game.sandbox.protocol.events import Sound, notice
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import Body, Vector, direction
from game.sandbox.voxels.rays import in_sight
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.travel.fleet import Fleet, vehicle_of
from game.sandbox.world.features.travel.flying import take_off
from game.sandbox.world.features.travel.vehicle import SavedVehicle, Vehicle, summon
from game.sandbox.world.realm import Behaviour, Realm, Use

MOST_NEARBY, NEARBY = 64, 48  # vehicles; blocks
LAUNCHED_AT = (2.5, 3.5, 1.5, 4.5, 5.5, 0)  # blocks ahead: the first with room


def _mooring(realm: Realm, actor: Actor, kind: VehicleKind) -> Vector | None:
    """Open water ahead of them, whether or not they look straight at it."""
    land, body, (dx, dy, _) = realm.land, actor.body, direction(actor.motion.heading)
    for away in LAUNCHED_AT:
        x, y = body.x + dx * away, body.y + dy * away
        levels = (water_surface(land, x, y, body.z + up) for up in (0.5, -1.5, -3.5))
        if (surface := next((each for each in levels if each is not None), None)) is not None:
            spot = x, y, surface - DRAFT
            seen = in_sight(land, actor.motion.eye, (x, y, surface + 0.5))
            if seen and Body(spot, kind.size[0] / 2, kind.size[1]).fits(land):
                return spot
    return None


def _siding(actor: Actor) -> Vector | None:
    hit = actor.hit
    if not (hit and ends(hit.state)):
        return None
    return hit.cell[0] + 0.5, hit.cell[1] + 0.5, hit.cell[2] + 0.2


class Launch(Use):
    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        held = actor.character.held.stack
        assert held
        kind, ridden = realm.content.vehicles[held.item], vehicle_of(realm, actor)
        if kind.flies:
            if ridden and ridden.kind is kind:
                ridden.alight(actor)
            elif not ridden:
                take_off(realm, actor, held.item)
            return True
        spot = _siding(actor) if kind.travel == "rail" else _mooring(realm, actor, kind)
        others = realm.entities.near(spot, NEARBY, Vehicle) if spot else []
        if not spot:
            actor.emit(notice("needs_rail" if kind.travel == "rail" else "needs_open_water"))
        elif len(others) >= MOST_NEARBY:
            actor.emit(notice("too_many_vehicles", MOST_NEARBY))
        elif any(math.dist(each.body.position, spot) < kind.size[0] for each in others):
            actor.emit(notice("berth_taken"))
        else:
            vehicle = realm.system(Fleet).launch(
                SavedVehicle(held.item, spot, actor.motion.heading)
            )
            drive(vehicle.ride, realm.land, None, 0.0)
            vehicle.body.previous = vehicle.body.position
            actor.use_up()
            actor.emit(Sound("place", "metal" if kind.travel == "rail" else "water", spot))
        return True


class Seat(Behaviour):
    def answers(self, actor: Actor, state: State) -> bool:
        return False

    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        under = (box[5] for box in state.boxes if box[0] < 0.5 < box[3] and box[1] < 0.5 < box[4])
        top = max(under, default=0.0)
        spot = cell[0] + 0.5, cell[1] + 0.5, cell[2] + top
        taken = any(v.body.position == spot for v in realm.entities.near(spot, 1, Vehicle))
        covered = realm.land.get(cell[0], cell[1], cell[2] + 1).boxes
        if actor.motion.ride or actor.item.block or taken or covered:
            return False
        heading = 90 * state.props.get("facing", (actor.motion.facing + 2) % 4)
        if seat := summon(realm, actor, SavedVehicle("seat", spot, heading), None):
            seat.board(actor, 0)
        return True


def open_hold(realm: Realm, actor: Actor, _: OpenHold) -> None:
    if (vehicle := vehicle_of(realm, actor)) and vehicle.cargo:
        vehicle.open_hold(actor)
