"""Old maps. Each kind shows the way to a kind of structure."""

from itertools import islice

from game.sandbox.protocol.events import Sound, notice
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.villages.leads import is_marked, mark, way
from game.sandbox.world.features.villages.places import Places
from game.sandbox.world.realm import Realm, Use
from game.sandbox.worldgen.overworld import Overworld
from game.sandbox.worldgen.structures.plot import Structure

REACH = 4096
MOST_TRIED = 12


def _shown(realm: Realm, actor: Actor, item: str) -> Structure | None:
    """The nearest that has been neither found nor marked."""
    (x, y, _), places = actor.body.cell, realm.system(Places)
    for key, kind in realm.content.structures.items():
        if kind.map == item and isinstance(realm.terrain, Overworld):
            for place in islice(realm.terrain.atlas.around(key, x, y, REACH), MOST_TRIED):
                if not (places.is_found(place) or is_marked(actor, place)):
                    return place
    return None


class ReadMap(Use):
    """It is spent only once its place is on the actor's own map."""

    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        held = actor.character.held.stack
        if not (place := held and _shown(realm, actor, held.item)):
            actor.emit(notice("map_shows_nothing"))
        elif mark(realm, actor, place, follow=True):
            actor.use_up()
            route = way(actor.body.cell, place.arrival)
            actor.emit(notice("map_shows", place.name, route), Sound("chime"))
        return True
