"""The bot's body and hands. Everything that it does to the world is a command sent from here."""

import contextlib
import math
from collections.abc import Callable
from typing import Any

from game.sandbox.common.clock import STEP, STEPS_A_TICK, TICK
from game.sandbox.common.crafting import stock
from game.sandbox.common.movement import Controls
from game.sandbox.common.player import BARE_HAND, HOTBAR, WORN
from game.sandbox.content.items import Item
from game.sandbox.protocol.commands import Command, Look, Move, Select, SwapSlots, UseHeld
from game.sandbox.voxels.arrays import NORMALS, Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import Vector, middle
from game.sandbox.world.actor import Actor
from game.sandbox.world.controls import hands_of
from game.sandbox.world.features.realms.boss_ai import bearing
from game.sandbox.world.hands import Hands, can_harvest, dig_seconds
from game.sandbox.world.realm import Realm
from tests.sandbox.worlds import Seat

FILLERS = ("dirt", "group:stones")  # what it bridges and climbs with


class DiedError(Exception): ...


class StuckError(Exception):
    """What it set out to do cannot be done that way."""


class Avatar:
    def __init__(self, seat: Seat, limit: float = math.inf) -> None:
        """After `limit` seconds of play, a step raises `TimeoutError`."""
        self._world, self._limit, self._steps = seat.world, limit, 0
        self.actor: Actor = seat.actor
        self.me, self.body = self.actor.character, self.actor.body
        self.content, self.items = seat.realm.content, seat.realm.items
        self.heading, self.pitch = seat.actor.motion.heading, 0.0
        self.lost = 0.0  # health, in all

    @property
    def realm(self) -> Realm:
        realm: Realm = self._world.realm_of(self.actor)
        return realm

    @property
    def hands(self) -> Hands:
        return hands_of(self.realm, self.actor)

    @property
    def seconds(self) -> float:
        return self._steps * STEP

    @property
    def submerged(self) -> bool:
        return bool(self.realm.land.get(*map(math.floor, self.actor.motion.eye)).fluid)

    def block(self, cell: Cell) -> State:
        return self.realm.land.get(*cell)

    # Time and movement

    def send(self, *commands: Command) -> None:
        for command in commands:
            self._world.apply(self.actor, command)

    def step(self, **controls: Any) -> None:
        """A sixtieth of a second. Unless told otherwise, it treads water."""
        health = self.me.health
        controls.setdefault("jump", self.actor.motion.swimming)
        self._steps += 1
        self.send(Move(self._steps, Controls(**controls), self.heading, self.pitch))
        if self._steps % STEPS_A_TICK == 0:
            self._world.load(wait=True)  # so that no run depends on the loader's speed
            self._world.advance(TICK)
            self.actor.events.clear()
        self.lost += max(0.0, health - self.me.health)
        if self.me.death:
            raise DiedError
        if self.seconds > self._limit:
            raise TimeoutError

    def wait(self, seconds: float, until: Callable[[], object] = bool, **controls: Any) -> bool:
        """True if it ended early."""
        for _ in range(round(seconds / STEP)):
            if until():
                return True
            self.step(**controls)
        return False

    def lie_dead(self, seconds: float) -> None:
        for _ in range(round(seconds / STEP)):
            with contextlib.suppress(DiedError):
                self.step()

    def face(self, point: Vector) -> None:
        eye = self.actor.motion.eye
        self.heading = bearing(eye, point) % 360
        self.pitch = math.degrees(math.atan2(point[2] - eye[2], math.dist(point[:2], eye[:2])))

    def look_at(self, point: Vector) -> None:
        self.face(point)
        self.send(Look(self.heading, self.pitch))

    def push(self, east: float, north: float) -> dict[str, Any]:
        """The controls for going that way, wherever it is looking."""
        turn, length = math.radians(self.heading), max(1.0, math.hypot(east, north))
        cos, sin = math.cos(turn) / length, math.sin(turn) / length
        return {"forward": north * cos - east * sin, "right": east * cos + north * sin}

    # The bag

    def count(self, wanted: str) -> int:
        return stock((*self.me.bag, *self.me.worn), wanted, self.items)

    def slot_of(self, wanted: str) -> int:
        for slot, stack in enumerate(self.me.bag):
            if stack and self.items.matches(stack.item, wanted):
                return slot
        raise StuckError(f"no {wanted} in the bag")

    def carried(self) -> dict[int, Item]:
        return {slot: self.items[stack.item] for slot, stack in enumerate(self.me.bag) if stack}

    def hold(self, slot: int) -> None:
        if slot >= HOTBAR:
            spare = (self.me.selected + 1) % HOTBAR
            self.send(SwapSlots(("bag", slot), ("bag", spare)))
            slot = spare
        self.send(Select(slot))

    def hold_best(self, merit: Callable[[Item], Any]) -> None:
        if carried := self.carried():
            self.hold(max(carried, key=lambda slot: merit(carried[slot])))

    def dress(self) -> None:
        for slot, item in self.carried().items():
            if item.worn:
                place = WORN.index(item.worn)
                worn = self.items[stack.item] if (stack := self.me.worn[place]) else BARE_HAND
                if (item.level, item.armour, item.guard) > (worn.level, worn.armour, worn.guard):
                    self.send(SwapSlots(("bag", slot), ("worn", place)))

    def filler(self) -> str | None:
        return next(filter(self.count, FILLERS), None)

    # Blocks

    def dig_seconds(self, state: State) -> float:
        return min(dig_seconds(state, item) for item in (BARE_HAND, *self.carried().values()))

    def aim_at(self, cell: Cell) -> None:
        x0, y0, z0, x1, y1, z1 = self.block(cell).outline or (0, 0, 0, 1, 1, 1)
        self.look_at((cell[0] + (x0 + x1) / 2, cell[1] + (y0 + y1) / 2, cell[2] + (z0 + z1) / 2))

    def dig(self, cell: Cell) -> bool:
        """Also whatever is in the line of sight. False if a hurt or anything else stopped it."""
        lost, tool_for, patience = self.lost, None, self.seconds + 4
        while self.block(cell).outline:
            self.aim_at(cell)
            state = self.actor.hit.state if self.actor.hit else None
            if state and state is not tool_for:
                self._hold_tool(tool_for := state)
                patience += dig_seconds(state, self.actor.item)
            if self.lost > lost + 1 or self.seconds > patience:
                return False
            self.wait(TICK, lambda: not self.block(cell).outline, attack=True)
        return True

    def _hold_tool(self, state: State) -> None:
        self.hold_best(
            lambda item: (
                can_harvest(state, item),
                not item.weapon,
                -dig_seconds(state, item),
                not item.durability,
            )
        )

    def put(self, wanted: str, cell: Cell) -> bool:
        """Place a block there, against whichever neighbour shows it a face."""
        self.hold(self.slot_of(wanted))
        before, (x, y, z) = self.block(cell), middle(cell)
        for dx, dy, dz in reversed(NORMALS):
            self.look_at((x + dx / 2, y + dy / 2, z + dz / 2))
            if not (hit := self.actor.hit):
                continue
            if cell == (hit.cell if hit.state.block.replaceable else beside(hit.cell, hit.face)):
                self.send(UseHeld())
                if self.block(cell) is not before:
                    return True
        return False

    def use(self, cell: Cell) -> bool:
        """False if something is in the way."""
        self.step()
        self.aim_at(cell)
        if (hit := self.actor.hit) and hit.cell != cell and not hit.state.block.behaviour:
            self.dig(hit.cell)
            self.aim_at(cell)
        if reached := bool(self.actor.hit and self.actor.hit.cell == cell):
            self.send(UseHeld())
        return reached
