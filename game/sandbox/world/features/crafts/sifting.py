"""The sieve."""

from game.sandbox.common.inventory import Stack
from game.sandbox.content.loot import Loot
from game.sandbox.protocol.events import Edited, Sound, Swing, debris
from game.sandbox.world.actor import Actor
from game.sandbox.world.realm import Realm, Use


def _draw(realm: Realm, loot: Loot) -> str:
    return realm.rng.choices(list(loot.odds), list(loot.odds.values()))[0]


class Sift(Use):
    seconds = 0.8

    def _loot(self, realm: Realm, actor: Actor) -> Loot | None:
        found = (
            x for x in realm.content.loot.values() if actor.hit and actor.hit.state.is_a(x.sifted)
        )
        return next(found, None)

    def ready(self, realm: Realm, actor: Actor) -> bool:
        return self._loot(realm, actor) is not None

    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        if not ((hit := actor.hit) and (loot := self._loot(realm, actor))):
            return False
        realm.set_block(hit.cell, realm.blocks[loot.leaves], actor)
        if found := _draw(realm, loot):
            realm.drop(Stack(found), hit.point)
        actor.wear_out()
        actor.emit(
            Sound("break", "sand"), debris(hit.point, hit.state, 10), Swing(), Edited(hit.cell)
        )
        return True
