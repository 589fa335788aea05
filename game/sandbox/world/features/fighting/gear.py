"""What worn things do beyond their points, what a parry does, and changing the off-hand."""

import math

from game.sandbox.common.clock import TICK
from game.sandbox.common.inventory import swap
from game.sandbox.common.player import FULL_BREATH
from game.sandbox.content.goals import Trigger
from game.sandbox.protocol.commands import SwapHands
from game.sandbox.protocol.events import Sound, notice
from game.sandbox.world.actor import Actor, Parried, Struck
from game.sandbox.world.blows import Blow
from game.sandbox.world.effects import apply_effect
from game.sandbox.world.realm import Realm, System

PARRY_STAGGER = 1.5  # seconds
QUALITY = 0.25  # of its whole effect, for each piece that has one
FIRES = ("lava", "fire", "burned", "magma")
EDGES = {"searing": ("burning", 3), "chilling": ("slow", 3)}  # by group: an effect, and seconds
TIDE_HEALING = 0.5  # health a second, in water, with all four pieces


def quality(actor: Actor, group: str) -> float:
    """From 0 to 1, by how many worn pieces are of that group."""
    return QUALITY * sum(group in actor.items[s.item].groups for s in actor.character.armour if s)


class Gear(System):
    def blow_taken(self, actor: Actor, blow: Blow) -> None:
        steadfast = quality(actor, "steadfast")
        blow.knock *= 1 - steadfast
        if blow.cause and (blow.cause.id in FIRES or blow.cause.subject in FIRES):
            blow.damage *= 1 - 0.8 * steadfast

    def tick_actor(self, actor: Actor) -> None:
        me = actor.character
        wet = actor.motion.swimming and self.realm.land.get(*actor.body.cell).fluid == "water"
        if wet and not me.death and (tidal := quality(actor, "tidal")):
            me.breath = min(FULL_BREATH, me.breath + tidal * TICK)
            actor.feed(0, TIDE_HEALING * tidal * TICK)

    def describe(self, actor: Actor) -> dict[str, object]:
        held = actor.character.off_hand.stack
        return {"off_hand": held and held.item, "guarding": actor.guard.raised}

    def on_trigger(self, actor: Actor, trigger: Trigger) -> None:
        """An edge leaves its effect; whoever stands where a parried blow came from reels."""
        if isinstance(trigger, Struck) and trigger.blow.knock:
            for group in EDGES.keys() & actor.item.groups:
                apply_effect(self.realm, trigger.target, *EDGES[group])
        if not isinstance(trigger, Parried):
            return
        for each in self.realm.targets_near(trigger.source, 1):
            if math.dist(each.body.position, trigger.source) < 0.5:
                each.parried(PARRY_STAGGER)


def swap_hands(realm: Realm, actor: Actor, _: SwapHands) -> None:
    """With a weapon or a tool in hand, it is a shield for a light, or a light for a shield."""
    me, items = actor.character, realm.items
    off_hand = me.worn_slots(items)[-1]
    other = me.held
    if (other.stack and not off_hand.accepts(other.stack.item)) or not (
        other.stack or off_hand.stack
    ):
        shielded = bool(actor.off_item.guard)
        spare = [(slot, items[slot.stack.item]) for slot in me.bag_slots if slot.stack]
        shields = [slot for slot, item in spare if item.guard and not shielded]
        lights = [slot for slot, item in spare if any(item.light) and item.off_hand]
        lights.sort(key=lambda slot: not slot.stack or slot.stack.item != "torch")
        if not (shields or lights):
            actor.emit(notice("nothing_for_off_hand"))
            return
        other = (shields or lights)[0]
    swap(other, off_hand)
    actor.emit(Sound("place", "cloth"))
