"""How one place leads to the next: residents' rumours and the backs of steles."""

import math
from itertools import islice

from game.sandbox.common.markers import MOST_MARKERS
from game.sandbox.protocol.events import notice
from game.sandbox.protocol.messages import Message, message
from game.sandbox.voxels.arrays import Cell
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.markers import add_marker
from game.sandbox.world.realm import Realm
from game.sandbox.worldgen.overworld import Overworld
from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.plot import Structure

HEARSAY = 1536  # blocks
CLOSE = 16
KEPT_FREE = 8  # markers, which hearsay leaves to the actor


def structures_at(realm: Realm, point: tuple[float, ...]) -> list[Structure]:
    if not isinstance(realm.terrain, Overworld):
        return []
    return list(realm.terrain.atlas.within(math.floor(point[0]), math.floor(point[1]), 1))


def bearing(start: Cell, goal: Cell) -> Message:
    angle = math.atan2(goal[1] - start[1], goal[0] - start[0])
    return message(f"bearing_{round(angle / math.tau * 8) % 8}")


def way(start: Cell, goal: Cell) -> Message:
    away = round(math.dist(start[:2], goal[:2]))
    return message("walk", bearing(start, goal), away) if away > CLOSE else message("close_by")


def is_marked(actor: Actor, place: Structure) -> bool:
    return any((each.x, each.y) == place.arrival[:2] for each in actor.character.markers)


def mark(realm: Realm, actor: Actor, place: Structure, *, follow: bool = False) -> bool:
    x, y, _ = place.arrival
    return bool(add_marker(realm, actor, x, y, "place_name", place.name, follow=follow))


def note(realm: Realm, actor: Actor, place: Structure) -> bool:
    """Mark it, unless their map is crowded."""
    return len(actor.character.markers) < MOST_MARKERS - KEPT_FREE and mark(realm, actor, place)


def leads(realm: Realm, origin: Structure, teller: object) -> list[Structure]:
    """What one teller there knows of. It is always the same, and tellers differ."""
    if not isinstance(realm.terrain, Overworld):
        return []
    kind, (x, y, _) = realm.content.structures[origin.site.kind], origin.arrival
    kinds = Chooser(realm.terrain.seed, teller).shuffled(kind.leads)
    nearest = (realm.terrain.atlas.nearest(each, x, y, HEARSAY) for each in kinds)
    return list(islice(filter(None, nearest), kind.tells))


def rumour(realm: Realm, actor: Actor, teller: str, at: Cell) -> Message | None:
    """News of a place, unless it is on the actor's map already. It is put there."""
    for origin in structures_at(realm, at)[:1]:
        for place in leads(realm, origin, teller):
            if not is_marked(actor, place) and note(realm, actor, place):
                actor.emit(notice("marked_on_map", place.name))
                word = message(f"rumour_of_{place.site.kind}")
                return message("rumour", word, place.name, way(at, place.arrival))
    return None
