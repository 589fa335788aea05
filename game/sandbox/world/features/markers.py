"""Each actor's markers on the map. Rules give them one with `add_marker`."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from game.sandbox.common.markers import DEATH, HOME, MOST_MARKERS, NOTHING, Marker
from game.sandbox.protocol.commands import AddMarker, EditMarker, FollowMarker, RemoveMarker
from game.sandbox.protocol.events import MarkersChanged, Sound, notice
from game.sandbox.world.actor import Actor
from game.sandbox.world.realm import Feature, Realm, System

ARRIVED, LEFT = 4, 12  # blocks from a followed marker


def add_marker(
    realm: Realm,
    actor: Actor,
    x: float,
    y: float,
    title: str,
    subject: str = "",
    *,
    color: int = 1,
    follow: bool = True,
) -> Marker | None:
    """`title` is the id of a message that names it. Telling of a place twice marks it once.

    None if their map is full.
    """
    me, wanted = actor.character, (realm.id, x, y, title)
    known = (each for each in me.markers if (each.realm, each.x, each.y, each.title) == wanted)
    marker = next(known, None) or keep_marker(
        actor, Marker(0, realm.id, x, y, color, "", title, subject)
    )
    if marker and follow:
        me.followed = marker.id
    return marker


def keep_marker(actor: Actor, marker: Marker) -> Marker | None:
    markers = actor.character.markers
    if len(markers) >= MOST_MARKERS:
        actor.emit(notice("markers_full", MOST_MARKERS))
        return None
    free = set(range(1, MOST_MARKERS + 1)) - {each.id for each in markers}
    markers.append(replace(marker, id=min(free)))
    return markers[-1]


def remove_markers(actor: Actor, unwanted: Callable[[Marker], bool]) -> None:
    me = actor.character
    if any(each.id == me.followed and unwanted(each) for each in me.markers):
        me.followed = NOTHING
    me.markers = [each for each in me.markers if not unwanted(each)]


def printable(name: str) -> str:
    return "".join(filter(str.isprintable, name)).strip()


def _add(realm: Realm, actor: Actor, command: AddMarker) -> None:
    marker = Marker(0, realm.id, command.x, command.y, command.color, printable(command.name))
    if (kept := keep_marker(actor, marker)) and command.follow:
        actor.character.followed = kept.id


def _edit(realm: Realm, actor: Actor, command: EditMarker) -> None:
    name, me = printable(command.name), actor.character
    me.markers = [
        replace(each, name=name, color=command.color) if each.id == command.id else each
        for each in me.markers
    ]


def _remove(realm: Realm, actor: Actor, command: RemoveMarker) -> None:
    remove_markers(actor, lambda each: each.id == command.id)


def _follow(realm: Realm, actor: Actor, command: FollowMarker) -> None:
    if command.id in (NOTHING, HOME, DEATH, *(each.id for each in actor.character.markers)):
        actor.character.followed = command.id


class Markers(System):
    """Following ends on arrival, but not for someone who has yet to leave the place."""

    def __init__(self, realm: Realm, saved: None) -> None:
        super().__init__(realm, saved)
        self._on_the_way: dict[int, Marker] = {}  # by actor

    def tick_actor(self, actor: Actor) -> None:
        me = actor.character
        marker = me.followed > 0 and next((m for m in me.markers if m.id == me.followed), None)
        if not marker or marker.realm != self.realm.id:
            return
        away = math.hypot(marker.x - actor.body.x, marker.y - actor.body.y)
        if away > LEFT:
            self._on_the_way[actor.id] = marker
        elif away < ARRIVED and self._on_the_way.pop(actor.id, None) is marker:
            me.followed = NOTHING
            actor.emit(notice("marker_reached"), Sound("chime"))

    def show(self, actor: Actor) -> MarkersChanged:
        return MarkersChanged(tuple(actor.character.markers), actor.character.followed)

    def describe(self, actor: Actor) -> dict[str, object]:
        me = actor.character
        return {
            "markers": [
                {
                    "name": each.name or each.title,
                    "position": [each.x, each.y],
                    "color": each.color,
                    "followed": each.id == me.followed,
                }
                for each in me.markers
                if each.realm == self.realm.id
            ]
        }


FEATURE = Feature(
    [Markers],
    handlers={AddMarker: _add, EditMarker: _edit, RemoveMarker: _remove, FollowMarker: _follow},
)
