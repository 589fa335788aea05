"""A ride that is left behind goes on its rider's map, until they come back for it."""

import math

from game.sandbox.common.markers import Marker
from game.sandbox.voxels.body import Vector
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.markers import keep_marker, remove_markers

LEFT = "vehicle_left"  # the title of its marker
LEFT_BEHIND = 24  # blocks


def park(actor: Actor, realm_id: str, kind_id: str, position: Vector) -> None:
    _mark(actor)
    x, y = math.floor(position[0]), math.floor(position[1])
    actor.character.parked = Marker(0, realm_id, x, y, 1, "", LEFT, kind_id)


def watch(actor: Actor) -> None:
    """Stepping ashore for a moment marks nothing."""
    parked = actor.character.parked
    if parked and _away(parked, actor.realm, actor.body.position) > LEFT_BEHIND:
        _mark(actor)


def reclaim(actor: Actor, kind_id: str, position: Vector) -> None:
    """It may have drifted or strayed. A marker that they have named is theirs to keep."""
    me = actor.character
    left = (m for m in (*me.markers, me.parked) if m and m.title == LEFT and m.subject == kind_id)
    nearest = min(left, key=lambda each: _away(each, actor.realm, position), default=None)
    if not nearest or nearest.name or _away(nearest, actor.realm, position) > LEFT_BEHIND:
        return
    if nearest is me.parked:
        me.parked = None
    else:
        remove_markers(actor, lambda each: each is nearest)


def _away(marker: Marker, realm_id: str, position: Vector) -> float:
    return math.dist((marker.x, marker.y), position[:2]) if marker.realm == realm_id else math.inf


def _mark(actor: Actor) -> None:
    parked, actor.character.parked = actor.character.parked, None
    if parked:
        keep_marker(actor, parked)
