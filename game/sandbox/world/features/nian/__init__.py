"""The 年兽, which comes for the home every few nights, and the red packets that it leaves."""

from game.sandbox.protocol.events import Burst, Sound
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.nian.beast import CONFETTI
from game.sandbox.world.features.nian.raids import Raids
from game.sandbox.world.realm import Feature, Realm, Use


class Unwrap(Use):
    """It holds the loot of its own name."""

    seconds = 0.6

    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        held = actor.character.held.stack
        if not held or held.item not in realm.content.loot:
            return False
        actor.use_up()
        actor.give(*realm.roll(realm.content.loot[held.item].holds))
        actor.emit(Sound("chime"), Burst(actor.motion.eye, CONFETTI, 16, 2, True))
        return True


FEATURE = Feature([Raids], uses={"unwrap": Unwrap()})
