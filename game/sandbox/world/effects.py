"""Putting timed effects on actors and creatures. `features/growth/effects.py` runs them."""

from game.sandbox.content.effects import LONGEST_EFFECT
from game.sandbox.world.actor import Actor, Target
from game.sandbox.world.realm import Realm

BURNING = "burning"


def apply_effect(realm: Realm, who: Actor | Target, effect: str, seconds: float) -> bool:
    """Of two spells of one effect, the longer holds. False if they are proof against it."""
    who = who.whole if isinstance(who, Target) else who
    if effect == BURNING:
        proof = who.traits.fire_proof >= 1 or (isinstance(who, Target) and who.fireproof)
    else:
        proof = who.traits.purity > 0 and realm.content.effects[effect].harmful
    if proof or seconds <= 0:
        return False
    who.effects[effect] = min(LONGEST_EFFECT, max(seconds, who.effects.get(effect, 0)))
    if isinstance(who, Target):
        realm.affected[who.id] = who
    return True
