"""Steles and waymarks. What they say depends on the structure that they stand in."""

import math

from game.sandbox.protocol.messages import Message, message
from game.sandbox.protocol.views import ReadingView
from game.sandbox.voxels.arrays import DOWN, Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.world.actor import Actor, Window
from game.sandbox.world.features.villages.leads import leads, note, structures_at, way
from game.sandbox.world.realm import Behaviour, Realm
from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.plot import Structure

LEGIBLE = 10  # blocks


class Reading(Window):
    def __init__(self, actor: Actor, cell: Cell, title: Message, text: Message) -> None:
        self._actor, self._cell, self._view = actor, cell, ReadingView(title, text)

    def view(self) -> ReadingView:
        return self._view

    def usable(self) -> bool:
        return math.dist(self._cell, self._actor.body.position) < LEGIBLE


def _builder_of(realm: Realm, cell: Cell, state: State) -> Structure | None:
    """The structure that put this block here; none, if a player did."""
    return next((s for s in structures_at(realm, cell) if s.planned(cell) == state.number), None)


def _directions(realm: Realm, actor: Actor, cell: Cell, places: list[Structure]) -> Message:
    """A line for each, which is also put on the actor's map."""
    for place in places:
        note(realm, actor, place)
    return message("lines", *(message("direction", p.name, way(cell, p.arrival)) for p in places))


class Stele(Behaviour):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        if not (place := _builder_of(realm, cell, state)):
            return False
        while realm.land.get(*beside(cell, DOWN)) is state:
            cell = beside(cell, DOWN)
        texts = [
            key for key in realm.content.messages if key.startswith(f"lore_{place.site.kind}_")
        ]
        if cell in place.marked("warning"):
            text = message("tomb_warning")
        elif not texts:
            return False
        else:
            text = message(Chooser(realm.terrain.seed, *cell).pick(texts))
            if told := leads(realm, place, cell):
                text = message("stele_leads", text, _directions(realm, actor, cell, told))
        actor.open(Reading(actor, cell, message("place_name", place.name), text))
        return True


class Waymark(Behaviour):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        if not (road := _builder_of(realm, cell, state)):
            return False
        villages = [structures_at(realm, end)[0] for end in road.marked("end")]
        text = _directions(realm, actor, cell, villages)
        actor.open(Reading(actor, cell, message("structure", "road"), text))
        return True
