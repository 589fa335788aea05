"""Commands for an actor's body and hands, and what each step then costs them."""

import math
from typing import Any

from game.sandbox.common.clock import STEP, STEPS_A_TICK
from game.sandbox.common.movement import Controls, Stride
from game.sandbox.common.player import HOTBAR, Cause, can_sprint
from game.sandbox.protocol.commands import (
    Attack,
    CancelUse,
    Look,
    Move,
    PickBlock,
    PointAt,
    Select,
    ToggleFlight,
    UseHeld,
)
from game.sandbox.protocol.events import Sound
from game.sandbox.world.actor import Actor, Driven
from game.sandbox.world.arrivals import complete_arrival
from game.sandbox.world.hands import Hands
from game.sandbox.world.realm import Feature, Realm, System

SAFE_FALL = 3
PATIENCE = 10  # ticks without a `Move`, after which a body goes on by itself
GUEST_PATIENCE = 40  # their steps may be held up on the way, and then all arrive


class Controller:
    def __init__(self, realm: Realm, actor: Actor) -> None:
        self._realm, self._actor, self.hands = realm, actor, Hands(realm, actor)
        self.idle_ticks = 0
        self._sneaked = False

    def step(self, controls: Controls) -> None:
        realm, actor = self._realm, self._actor
        character = actor.character
        if not complete_arrival(realm, actor) or character.death:
            return
        if character.riding and not actor.motion.ride:  # the next tick seats them again
            return
        rested = can_sprint(character.mode, character.hunger)
        slowed = self.hands.slows
        stride = actor.motion.step(realm.land, controls, rested=rested, slowed=slowed)
        if stride.jolt is None:
            self._pay_for(stride)
        else:
            actor.report(Driven(stride.jolt, controls.sneak and not self._sneaked))
        self._sneaked = controls.sneak
        self.hands.step(controls, STEP)

    def _pay_for(self, stride: Stride) -> None:
        actor, motion, land = self._actor, self._actor.motion, self._realm.land
        actor.tire(0.04 * stride.jumped + stride.walked * (0.016 if motion.sprinting else 0.004))
        if stride.splashed:
            actor.emit(Sound("splash"))
        if actor.body.grounded:
            actor.safe_spot = actor.body.position
        if stride.fell > 1:
            ground = motion.underfoot(land)
            actor.emit(Sound("step", ground.block.sound))
            cushion = 0.4 if ground.is_a("cushions") else 1
            cushion *= max(0.0, 1 - actor.traits.cushion)
            harm = math.floor(stride.fell * cushion - SAFE_FALL + 0.01)
            if harm > 0 and not land.get(*actor.body.cell).fluid:
                actor.hurt(harm, Cause("fell"), armoured=False)
        if stride.footfall:
            material = "water" if motion.swimming else motion.underfoot(land).block.sound
            actor.emit(Sound("step", material, volume=0.25 if motion.sneaking else 1.0))


class Controllers(System):
    def __init__(self, realm: Realm, saved: Any) -> None:
        super().__init__(realm, saved)
        self._all: dict[Actor, Controller] = {}

    def of(self, actor: Actor) -> Controller:
        if actor not in self._all:
            self._all = {each: self._all[each] for each in self.realm.actors if each in self._all}
            self._all[actor] = Controller(self.realm, actor)
        return self._all[actor]

    def tick_actor(self, actor: Actor) -> None:
        controller = self.of(actor)
        controller.idle_ticks += 1
        patience = PATIENCE if actor.role == "host" else GUEST_PATIENCE
        for _ in range(STEPS_A_TICK * (controller.idle_ticks > patience)):
            controller.step(Controls())


def hands_of(realm: Realm, actor: Actor) -> Hands:
    return realm.system(Controllers).of(actor).hands


def _move(realm: Realm, actor: Actor, command: Move) -> None:
    actor.motion.heading, actor.motion.pitch = command.heading, command.pitch
    controller = realm.system(Controllers).of(actor)
    controller.idle_ticks = 0
    controller.step(command.controls)


def _look(realm: Realm, actor: Actor, command: Look) -> None:
    actor.motion.heading, actor.motion.pitch = command.heading, command.pitch
    hands_of(realm, actor).aim()


def _point(realm: Realm, actor: Actor, command: PointAt) -> None:
    actor.motion.pointing = command.toward
    hands_of(realm, actor).aim()


def _use(realm: Realm, actor: Actor, command: UseHeld) -> None:
    hands = hands_of(realm, actor)
    if not hands.use() and command.or_strike and actor.target:
        hands.press_attack()


def _toggle_flight(realm: Realm, actor: Actor, _: ToggleFlight) -> None:
    motion = actor.motion
    motion.flying = actor.character.creative and not (motion.flying or motion.ride)


def _select(realm: Realm, actor: Actor, command: Select) -> None:
    actor.character.selected = command.slot % HOTBAR


FEATURE = Feature(
    [Controllers],
    handlers={
        Move: _move,
        Look: _look,
        PointAt: _point,
        UseHeld: _use,
        Attack: lambda realm, actor, _: hands_of(realm, actor).press_attack(),
        CancelUse: lambda realm, actor, _: hands_of(realm, actor).cancel_use(),
        PickBlock: lambda realm, actor, _: hands_of(realm, actor).pick_block(),
        ToggleFlight: _toggle_flight,
        Select: _select,
    },
)
