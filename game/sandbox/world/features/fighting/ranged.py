"""Bows, crossbows and darts."""

from game.sandbox.common.inventory import Slot
from game.sandbox.common.player import ARROW
from game.sandbox.protocol.events import Sound
from game.sandbox.world.actor import Actor
from game.sandbox.world.controls import hands_of
from game.sandbox.world.features.creatures.missiles import Flight, Missile
from game.sandbox.world.realm import Realm, Use

LEAST_DRAW = 0.2
THROW_SECONDS = 0.35


def _loose(realm: Realm, actor: Actor, flight: str, speed: float, charge: float) -> Flight:
    (x, y, z), (dx, dy, dz) = actor.motion.eye, (part * speed * charge for part in actor.motion.ray)
    shot = Flight(flight, (x, y, z - 0.08), (dx, dy, dz), actor.item.shot * charge**2)
    shot.level = actor.item.level
    realm.entities.add(Missile(shot, actor))
    return shot


def _quiver(actor: Actor) -> Slot | None:
    return next((s for s in actor.character.bag_slots if s.stack and s.stack.item == ARROW), None)


class Shoot(Use):
    """A bow: held to draw, and let go."""

    seconds, waits_for_release = 0.9, True
    speed, gravity, pitch = 42.0, 14.0, 0.8

    def ready(self, realm: Realm, actor: Actor) -> bool:
        return actor.character.creative or _quiver(actor) is not None

    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        if charge < LEAST_DRAW or not self.ready(realm, actor):
            return False
        quiver = None if actor.character.creative else _quiver(actor)
        arrow = _loose(realm, actor, ARROW, self.speed, charge)
        arrow.gravity, arrow.item = self.gravity, ARROW if quiver and quiver.take(1) else ""
        actor.wear_out()
        actor.emit(Sound("twang", rate=self.pitch + 0.3 * charge))
        return True


class Crank(Shoot):
    """A repeating crossbow: it shoots, fast and flat, for as long as it is held."""

    seconds, waits_for_release, repeats = 0.55, False, True
    speed, gravity, pitch = 60.0, 5.0, 1.3


class Throw(Use):
    """A dart leaves the hand at once, and at a run."""

    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        melee, stack = hands_of(realm, actor).melee, actor.character.held.stack
        if not stack or melee.readiness < 1:
            return False
        melee.rest(THROW_SECONDS)
        dart = _loose(realm, actor, "dart", 28, 1)
        dart.gravity, dart.item = 16, "" if actor.character.creative else stack.item
        actor.use_up()
        actor.emit(Sound("whoosh", "slash", rate=1.3))
        return True


USES = {"shoot": Shoot(), "crank": Crank(), "dart": Throw()}
