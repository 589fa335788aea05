"""What only creative mode may do: make and destroy items, fly faster, and set the time."""

from collections.abc import Callable
from typing import TypeVar

from game.sandbox.common.inventory import Stack, stow
from game.sandbox.common.player import HOTBAR
from game.sandbox.protocol.commands import (
    Command,
    HoldTime,
    SetFlightSpeed,
    SetSlots,
    SetTime,
    TakeItem,
)
from game.sandbox.protocol.events import NoRoom, Sound
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.bag import slot_of
from game.sandbox.world.realm import Feature, Realm, System

C = TypeVar("C", bound=Command)
Handler = Callable[[Realm, Actor, C], None]


def _if_creative(handle: Handler[C]) -> Handler[C]:
    def checked(realm: Realm, actor: Actor, command: C) -> None:
        if actor.character.creative:
            handle(realm, actor, command)

    return checked


def _take(realm: Realm, actor: Actor, command: TakeItem) -> None:
    if command.item in realm.items:
        stack = Stack(command.item, realm.items[command.item].limit if command.many else 1)
        left = stow(stack, actor.character.bag_slots, realm.items)
        actor.emit(NoRoom() if left else Sound("craft"))


def _possible(realm: Realm, stack: Stack) -> Stack | None:
    """A saved hotbar may come from a world with other packs."""
    if stack.item not in realm.items:
        return None
    known = {key: grade for key, grade in stack.talismans if key in realm.content.talismans}
    return Stack(stack.item, min(stack.count, realm.items[stack.item].limit), 0, (*known.items(),))


def _set_slots(realm: Realm, actor: Actor, command: SetSlots) -> None:
    for place, asked in command.stacks:
        slot, stack = slot_of(actor, place), asked and _possible(realm, asked)
        if place[0] == "window" or (stack and not slot.accepts(stack.item)):
            continue
        old = slot.stack
        slot.set(stack)
        if old and old.talismans and old != stack and not command.destroy:
            stow(old, actor.character.bag_slots[HOTBAR:], realm.items)  # no catalogue has it


def _set_flight_speed(realm: Realm, actor: Actor, command: SetFlightSpeed) -> None:
    actor.motion.flight_speed = command.speed


def _set_time(realm: Realm, actor: Actor, command: SetTime) -> None:
    realm.sky.wind_to(command.share)


def _hold_time(realm: Realm, actor: Actor, command: HoldTime) -> None:
    realm.sky.held = command.held


class Creative(System):
    def tick(self) -> None:
        if self.realm.options.rules.locked:  # or nobody could ever let it go again
            self.realm.sky.held = False

    def describe(self, actor: Actor) -> dict[str, object]:
        hotbar = [stack and stack.item for stack in actor.character.bag[:HOTBAR]]
        speed = actor.motion.flight_speed
        return {"hotbar": hotbar, "flight_speed": speed, "time_held": self.realm.sky.held}


FEATURE = Feature(
    [Creative],
    handlers={
        TakeItem: _if_creative(_take),
        SetSlots: _if_creative(_set_slots),
        SetFlightSpeed: _if_creative(_set_flight_speed),
        SetTime: _if_creative(_set_time),
        HoldTime: _if_creative(_hold_time),
    },
)
