"""Every way of putting an actor somewhere. It waits for the land, and then looks at it.

`Character.arrival` is saved, so one that is cut short goes on when the world next opens.
"""

import math
from collections.abc import Callable

from game.sandbox.content.nature import HOME_REALM
from game.sandbox.protocol.events import notice
from game.sandbox.storage.character import Arrival
from game.sandbox.voxels.arrays import DOWN, UP, Cell, beside
from game.sandbox.voxels.body import Vector
from game.sandbox.world import footing
from game.sandbox.world.actor import Actor
from game.sandbox.world.realm import Realm

PLATFORM = "moon_marble"  # laid under someone who has nothing else to stand on


def on_top_of(cell: Cell) -> Vector:
    return cell[0] + 0.5, cell[1] + 0.5, cell[2] + 1.0


def send(
    realm: Realm, actor: Actor, position: Vector, arrival: Arrival = "spot", to: str = ""
) -> None:
    """`to` names the realm, if it may be another."""
    actor.character.arrival = arrival
    if to in ("", realm.id):
        actor.teleport(position)
        complete_arrival(realm, actor)
    else:
        actor.destination = to, position


def send_home(realm: Realm, actor: Actor) -> None:
    send(realm, actor, actor.character.home, "home", HOME_REALM)


def unbury(realm: Realm, changed: Callable[[Cell], bool]) -> None:
    """After an edit, move whoever it has walled in."""
    for actor in realm.actors:
        body = actor.body
        covered = changed(body.cell) or changed(beside(body.cell, UP))
        if covered and not (actor.character.arrival or body.fits(realm.land)):
            send(realm, actor, body.position)


def complete_arrival(realm: Realm, actor: Actor) -> bool:
    """False for as long as the land that it needs is not ready."""
    character, body = actor.character, actor.body
    if actor.destination or not body.on_ready_land(realm.land):
        return False
    arrival = character.arrival
    in_place = arrival in ("spot", "resume") and body.escape(realm.land)
    if not arrival or (in_place and not (arrival == "resume" and _in_harm(realm, actor))):
        character.arrival = None
    elif not footing.searchable(realm.land, body.position):
        return False
    elif arrival == "home":
        _come_home(realm, actor)
    elif in_place:
        _stand(actor, footing.footing_in_room(realm.land, body.cell) or body.position)
    else:
        _stand(actor, _footing(realm, body.cell))
        if arrival == "resume":
            actor.emit(notice("place_taken"))
    return not character.arrival


def _in_harm(realm: Realm, actor: Actor) -> bool:
    return not actor.character.creative and realm.land.get(*actor.body.cell).block.harm > 0


def _come_home(realm: Realm, actor: Actor) -> None:
    start = actor.body.cell
    there = realm.land.get(*(bed := beside(start, DOWN)))
    if there.block.behaviour == "bed" or there.unknown:
        if not (spot := footing.footing_in_room(realm.land, bed)):
            spot = _footing(realm, start)
            actor.emit(notice("bed_blocked", round(math.dist(spot, actor.body.position))))
        _stand(actor, spot)
    elif (spawn := realm.terrain.spawn()) == start:
        _stand(actor, _footing(realm, start))
    else:
        actor.emit(notice("bed_gone"))
        actor.character.home = on_top_of(beside(spawn, DOWN))
        send(realm, actor, actor.character.home, "footing")


def _footing(realm: Realm, start: Cell) -> Vector:
    land = realm.land
    in_unknown = any(land.get(*cell).id == "unknown" for cell in (start, beside(start, UP)))
    if in_unknown and (spot := footing.footing_beyond_unknown(land, start)):
        return spot
    if spot := footing.footing_near(land, start):
        return spot
    if not land.get(*start).fluid and (spot := footing.footing_in_column(land, start)):
        return spot
    under = beside(footing.room_above(land, start), DOWN)
    if land.get(*under).block.replaceable:
        realm.set_block(under, realm.blocks[PLATFORM])
    return on_top_of(under)


def _stand(actor: Actor, spot: Vector) -> None:
    actor.teleport(spot)
    actor.safe_spot, actor.character.arrival = spot, None
