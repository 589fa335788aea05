"""Timed effects run down, and add up with talismans to the traits that other rules read."""

import math
from functools import lru_cache
from typing import Any

from game.sandbox.common.clock import TICK
from game.sandbox.common.player import FULL, FULL_BREATH, Cause
from game.sandbox.content.effects import LONGEST_EFFECT, NO_TRAITS, Traits, combined
from game.sandbox.content.goals import Trigger
from game.sandbox.protocol.events import Burst, EffectsChanged, Sound, notice
from game.sandbox.protocol.messages import Message, message
from game.sandbox.world.actor import Actor, Died, Target
from game.sandbox.world.blows import Blow, through_armour
from game.sandbox.world.effects import BURNING, apply_effect
from game.sandbox.world.features.console import RefusedError, UsageError, choose
from game.sandbox.world.features.creatures.creature import Creature
from game.sandbox.world.features.growth.talismans import in_use
from game.sandbox.world.features.powder.fire import Fires
from game.sandbox.world.realm import Feature, Realm, System

PULSE = 20  # ticks between points healed or lost
DRIFT = 2.2  # blocks a second, in a slow fall
HOT = {"fire": 4, "lava": 8}  # seconds for which a touch of these blocks burns on
THORNS_REACH, REPRIEVE = 4.5, 10  # blocks; seconds


class Effects(System):
    def __init__(self, realm: Realm, saved: Any) -> None:
        super().__init__(realm, saved)
        self._ticks = 0
        self._sum = lru_cache(64)(self._add_up)

    def _add_up(self, effects: tuple[str, ...], talismans: tuple[tuple[str, int], ...]) -> Traits:
        content = self.realm.content
        lent = [content.effects[key].traits for key in effects if key in content.effects]
        for key, grade in talismans:
            lent += [content.talismans[key].traits] * grade if key in content.talismans else []
        return combined(lent) if lent else NO_TRAITS

    def _run_down(self, who: Actor | Target) -> None:
        """An effect whose pack is missing waits for it."""
        effects = who.effects
        for key in effects.keys() & self.realm.content.effects.keys():
            effects[key] -= TICK
            if effects[key] <= 0:
                del effects[key]
        if BURNING in effects:
            feet = who.body.cell
            wet = self.realm.land.get(*feet).fluid == "water" or self.realm.system(Fires).rains_on(
                feet
            )
            if wet or who.traits.fire_proof >= 1:
                del effects[BURNING]
                self.realm.emit(Sound("hiss", at=who.body.position, volume=0.5))

    def tick(self) -> None:
        self._ticks += 1
        realm = self.realm
        for target in tuple(realm.affected.values()):
            self._run_down(target)
            target.traits = self._sum(tuple(target.effects), ())
            if not (target.effects and target in realm.entities):
                target.traits = NO_TRAITS
                del realm.affected[target.id]
            elif (self._ticks + target.id) % PULSE == 0 and target.targetable:
                self._pulse(target)

    def _pulse(self, target: Target) -> None:
        realm, traits, body = self.realm, target.traits, target.body
        if isinstance(target, Creature):
            target.health = min(target.max_health, target.health + traits.heal)
        if traits.burn or traits.poison:
            target.wither(traits.burn, traits.poison)
        head = body.x, body.y, body.z + 0.85 * body.height
        for key, effect in realm.content.effects.items():
            if key in target.effects and not (key == BURNING and isinstance(target, Creature)):
                realm.emit(Burst(head, f"grain {effect.colour}", 4, 0.8, True))

    def tick_actor(self, actor: Actor) -> None:
        if actor.effects:
            self._run_down(actor)
        written = tuple(
            each for slot in in_use(actor) if slot.stack for each in slot.stack.talismans
        )
        actor.traits = actor.motion.traits = traits = self._sum(tuple(actor.effects), written)
        if traits is NO_TRAITS or actor.character.death:
            return
        me, body = actor.character, actor.body
        if traits.slow_fall and body.vz < -DRIFT and not actor.motion.flying:
            body.vz, actor.motion.fallen = -DRIFT, 0.0
        if (
            traits.gills
            and self.realm.land.get(*map(math.floor, actor.motion.eye)).fluid == "water"
        ):
            gain = 4 if traits.gills >= 1 else traits.gills * (me.breath > 0)
            me.breath = min(FULL_BREATH, me.breath + gain * TICK)
        if self._ticks % PULSE == 0:
            actor.feed(0, traits.heal)
            actor.hurt(traits.burn, Cause("burned"), armoured=False)
            if self._ticks % (2 * PULSE) == 0:  # or it would jolt the view without a pause
                actor.hurt(min(2 * traits.poison, me.health - 1), Cause("unknown"), armoured=False)

    def blow_dealt(self, actor: Actor, target: Target, blow: Blow) -> None:
        blow.damage *= actor.traits.might * target.whole.traits.frailty

    def blow_taken(self, actor: Actor, blow: Blow) -> None:
        realm, traits, cause = self.realm, actor.traits, blow.cause or Cause("")
        if cause.id == "burned" or (cause.id == "block" and cause.subject in HOT):
            blow.damage *= max(0.0, 1 - traits.fire_proof)
            if cause.id == "block":
                apply_effect(realm, actor, BURNING, HOT[cause.subject])
        if blow.armoured:
            blow.damage *= traits.frailty
        blow.knock *= max(0.0, 1 - traits.steady)
        if traits.thorns and blow.source and blow.damage:
            at = blow.source
            near = (each for each in realm.targets_near(at, 1) if each.hostile)
            foe = min(near, key=lambda each: math.dist(each.body.position, at), default=None)
            if foe and math.dist(foe.body.position, actor.body.position) < THORNS_REACH:
                foe.graze(blow.damage * traits.thorns, actor.body.position, actor)
        taken = blow.damage * (
            through_armour(blow, actor.character.armour, realm.items) if blow.armoured else 1
        )
        if traits.rebirth and taken > actor.character.health - 0.01 and cause.id != "void":
            blow.damage = 0.0
            self._revive(actor)

    def _revive(self, actor: Actor) -> None:
        realm = self.realm
        for key, effect in realm.content.effects.items():
            if effect.harmful or effect.traits.rebirth:
                actor.effects.pop(key, None)
        actor.traits = self._sum(tuple(actor.effects), ())
        actor.character.health, actor.character.breath = FULL / 2, FULL_BREATH
        for effect_id in ("regen", "fire_proof", "adamant"):
            apply_effect(realm, actor, effect_id, REPRIEVE)
        actor.emit(
            notice("reborn"), Sound("pill"), Burst(actor.motion.eye, "grain #fff0b0", 40, 3, True)
        )

    def on_trigger(self, actor: Actor, trigger: Trigger) -> None:
        if isinstance(trigger, Died):
            actor.effects.clear()

    def show(self, actor: Actor) -> EffectsChanged:
        known = self.realm.content.effects
        seconds = ((key, math.ceil(left)) for key, left in actor.effects.items() if key in known)
        alight = (each.id for each in self.realm.affected.values() if BURNING in each.effects)
        return EffectsChanged(tuple(seconds), actor.traits, tuple(alight), actor.id)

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
