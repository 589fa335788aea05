"""Timed effects run down, and add up with talismans to the traits that other rules read."""

from typing import Any

from game.sandbox.common.clock import TICK
from game.sandbox.common.player import Cause
from game.sandbox.content.effects import LONGEST_EFFECT, NO_TRAITS, Traits, combined
from game.sandbox.content.goals import Trigger
from game.sandbox.protocol.events import Burst, EffectsChanged
from game.sandbox.protocol.messages import Message, message
from game.sandbox.world.actor import Actor, Died, Target
from game.sandbox.world.effects import apply_effect
from game.sandbox.world.features.console import RefusedError, UsageError, choose
from game.sandbox.world.features.creatures.creature import Creature
from game.sandbox.world.realm import Feature, Realm, System

PULSE = 20  # ticks between points healed or lost
DRIFT = 2.2  # blocks a second, in a slow fall


class Effects(System):
    def __init__(self, realm: Realm, saved: Any) -> None:
        super().__init__(realm, saved)
        self._ticks = 0

    def _run_down(self, who: Actor | Target) -> Traits:
        """An effect whose pack is missing waits for it."""
        kinds, effects = self.realm.content.effects, who.effects
        for key in [key for key in effects if key in kinds]:
            effects[key] -= TICK
            if effects[key] <= 0:
                del effects[key]
        return combined(kinds[key].traits for key in effects if key in kinds)

    def tick(self) -> None:
        self._ticks += 1
        realm = self.realm
        for target in tuple(realm.affected.values()):
            target.traits = traits = self._run_down(target)
            if not (target.effects and target.targetable and target in realm.entities):
                target.traits = NO_TRAITS
                del realm.affected[target.id]
            elif (self._ticks + target.id) % PULSE == 0 and isinstance(target, Creature):
                target.health = min(target.kind.health, target.health + traits.heal)
                target.hurt(traits.burn + min(traits.poison, max(0, target.health - 1)))
                for key in target.effects.keys() & realm.content.effects.keys():
                    colour = realm.content.effects[key].colour
                    realm.emit(Burst(target.eye, f"grain {colour}", 4, 0.8, True))

    def tick_actor(self, actor: Actor) -> None:
        if not actor.effects and actor.traits is NO_TRAITS:
            return
        traits = self._run_down(actor) if actor.effects else NO_TRAITS
        actor.traits = actor.motion.traits = traits
        if traits.slow_fall and actor.body.vz < -DRIFT and not actor.motion.flying:
            actor.body.vz, actor.motion.fallen = -DRIFT, 0.0
        if self._ticks % PULSE == 0 and not actor.character.death:
            actor.feed(0, traits.heal)
            actor.hurt(traits.burn, Cause("burned"), armoured=False)
            harm = min(traits.poison, actor.character.health - 1)
            actor.hurt(harm, Cause("unknown"), armoured=False)

    def on_trigger(self, actor: Actor, trigger: Trigger) -> None:
        if isinstance(trigger, Died):
            actor.effects.clear()

    def show(self, actor: Actor) -> EffectsChanged:
        known = self.realm.content.effects
        seconds = ((key, int(left + 0.999)) for key, left in actor.effects.items() if key in known)
        return EffectsChanged(tuple(seconds), actor.traits)

    def describe(self, actor: Actor) -> dict[str, object]:
        return {"effects": {key: round(left, 2) for key, left in actor.effects.items()}}


def _command(realm: Realm, actor: Actor, words: list[str]) -> Message:
    if words in (["clear"], ["清除"]):
        actor.effects.clear()
        return message("effects_cleared")
    if not 1 <= len(words) <= 2 or not all(word.isdecimal() for word in words[1:]):
        raise UsageError
    names = {key: effect.name for key, effect in realm.content.effects.items()}
    effect, seconds = choose(words[0], names, "effect"), int(words[1]) if words[1:] else 60
    if seconds > LONGEST_EFFECT:
        raise RefusedError(message("effect_too_long", LONGEST_EFFECT))
    actor.effects.pop(effect, None)
    if seconds and not apply_effect(realm, actor, effect, seconds):
        raise RefusedError(message("effect_resisted", effect))
    return message("effect_given" if seconds else "effect_ended", effect, seconds)


FEATURE = Feature([Effects], console={"effect": _command})
