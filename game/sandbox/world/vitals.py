"""Hunger, breath, harmful blocks, the void, and coming back to life."""

import math
from typing import Any

from game.sandbox.common.clock import TICK
from game.sandbox.common.player import FULL, FULL_BREATH, Cause
from game.sandbox.protocol.commands import Respawn
from game.sandbox.protocol.events import notice
from game.sandbox.world.actor import GRACE, Actor
from game.sandbox.world.arrivals import send, send_home
from game.sandbox.world.realm import Feature, Realm, System

IDLE_HUNGER = 1 / 75  # a second
WELL_FED = 15
HEAL_SECONDS, STARVE_SECONDS = 3.0, 4.0
REPRIEVE = 20.0  # seconds after coming back to life, so that one death does not lead to the next
ABYSS = -32
STARVES_DOWN_TO = {"peaceful": FULL, "easy": 10, "normal": 1, "hard": 0}


class Vitals(System):
    def __init__(self, realm: Realm, saved: Any) -> None:
        super().__init__(realm, saved)
        self._pulses: dict[int, float] = {}  # by actor, towards the next point healed or starved

    def tick_actor(self, actor: Actor) -> None:
        character, land = actor.character, self.realm.land
        if character.death:
            return
        actor.grace -= TICK
        actor.reprieve = max(0.0, actor.reprieve - TICK)
        if actor.body.z < ABYSS:
            if character.creative:
                send(self.realm, actor, actor.safe_spot, "footing")
            actor.hurt(4, Cause("void"), armoured=False)
        around = land.get(*map(math.floor, actor.motion.eye))
        stifled = (around.fluid or around.opaque) and not character.creative
        if stifled and around.opaque and character.breath in (0, FULL_BREATH):
            actor.emit(notice("buried"))
        breath = character.breath + (-TICK if stifled else 4 * TICK)
        character.breath = max(0.0, min(FULL_BREATH, breath))
        if not character.breath:
            actor.hurt(1, Cause("buried" if around.opaque else "drowned"), armoured=False)
        self._touch_harm(actor)
        self._digest(actor)

    def _touch_harm(self, actor: Actor) -> None:
        x0, y0, z0, x1, y1, z1 = actor.body.box
        for x in {math.floor(x0), math.floor(x1)}:
            for y in {math.floor(y0), math.floor(y1)}:
                for z in {math.floor(z0 + 0.1), math.floor(z1 - 0.3)}:
                    if (state := self.realm.land.get(x, y, z)).block.harm:
                        actor.hurt(state.block.harm * GRACE, Cause("block", state.id))

    def _digest(self, actor: Actor) -> None:
        character, difficulty = actor.character, self.realm.options.difficulty
        actor.tire(IDLE_HUNGER * TICK)
        fed = character.hunger >= WELL_FED or difficulty == "peaceful"
        healing = character.health < FULL and fed
        starving = not character.hunger and character.health > STARVES_DOWN_TO[difficulty]
        pulse = self._pulses.get(actor.id, 0.0) + TICK if healing or starving else 0.0
        if healing and pulse >= HEAL_SECONDS:
            pulse = 0.0
            actor.feed(0, 1)
            actor.tire(0.35)
        elif starving and pulse >= STARVE_SECONDS:
            pulse = 0.0
            harm = min(1, character.health - STARVES_DOWN_TO[difficulty])
            actor.hurt(harm, Cause("starved"), armoured=False)
        self._pulses[actor.id] = pulse


def _respawn(realm: Realm, actor: Actor, _: Respawn) -> None:
    character = actor.character
    if character.death:
        character.health, character.hunger, character.breath = FULL, FULL, FULL_BREATH
        character.death, actor.reprieve = None, REPRIEVE
        send_home(realm, actor)


FEATURE = Feature([Vitals], handlers={Respawn: _respawn})
