"""The realm's circuits: which parts there are, when they beat, and what they do to the world.

Parts are remembered wherever they are, so logic never depends on what is loaded. Only what touches
the land waits for it: looks, doors and pistons.
"""

import math
from collections.abc import Callable
from itertools import chain
from typing import Annotated

import msgspec
import numpy as np

from game.sandbox.common.bounds import WORLD_EDGE, Text
from game.sandbox.protocol.events import Sound
from game.sandbox.voxels.arrays import Array, Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import middle
from game.sandbox.voxels.chunks import CHUNK, HIGHEST_WORLD, TILE
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.building import Door
from game.sandbox.world.features.circuits import pistons, sensors
from game.sandbox.world.features.circuits.lights import Lights
from game.sandbox.world.features.circuits.network import KEY_WEIGHTS, Network
from game.sandbox.world.features.circuits.parts import (
    FACES,
    KINDS,
    STRONGEST,
    Kind,
    at_rest,
    wiring,
)
from game.sandbox.world.features.circuits.slides import Slides
from game.sandbox.world.realm import Realm, System

BEAT = 2  # ticks
SLOW = 20  # ticks between looks at the sky, at distant parts and at what waits for its land
NEAR = 3  # chunks; further off, lights follow only every SLOW ticks, which spares the mesher
MOST_NOTES, NOTE_RANGE = 8, 28  # a beat; blocks
PLATE_SECONDS = 0.5
DOOR = Door()

Across = Annotated[int, msgspec.Meta(ge=-2 * WORLD_EDGE, le=2 * WORLD_EDGE)]
Byte = Annotated[int, msgspec.Meta(ge=0, le=255)]
Up = Annotated[int, msgspec.Meta(ge=0, le=HIGHEST_WORLD)]
Spot = tuple[Across, Across, Up]


class Saved(msgspec.Struct):
    parts: dict[Text, list[tuple[Across, Across, Up, Byte]]] = {}  # by state: cell and memory
    waiting: list[Spot] = []
    rest: Annotated[int, msgspec.Meta(ge=0, le=BEAT)] = 0


class Circuits(System):
    key, record = "circuits", Saved

    def __init__(self, realm: Realm, saved: Saved | None) -> None:
        super().__init__(realm, saved)
        saved = saved or Saved()
        self.parts: dict[Cell, State] = {}
        self._memories: dict[Cell, int] = {}  # to go into the network before its next beat
        self._loads: dict[Cell, int] = {}  # of scales
        self._reloaded = False
        self.on_power: Callable[[Cell, bool], object] = lambda cell, on: None  # of a machine
        self._absent = {}  # parts from a pack that is missing
        self._plates: set[Cell] = set()
        self._sensors: set[Cell] = set()
        for name, places in saved.parts.items():
            if (state := realm.blocks.from_save(name)).block.behaviour not in KINDS:
                self._absent[name] = places
                continue
            most = max(STRONGEST, 2 ** wiring(state).beats - 1)  # a strength, or a bit a beat
            for x, y, z, memory in places:
                if z < realm.land.height:
                    self._enter((x, y, z), state, min(memory, most))
        self._network: Network | None = None
        self._lights: Lights | None = None
        self._rewired = self.busy = bool(self.parts)
        self._waiting = set(saved.waiting) & self.parts.keys()  # doors and pistons yet to move
        absent = {(x, y, z) for places in self._absent.values() for x, y, z, _ in places}
        self._absent_waiting = set(saved.waiting) & absent
        self._rest, self._ticks = saved.rest, 0
        self._seen: list[object] = []  # what the sensors last went by
        self._sensor_tiles = {(x // TILE, y // TILE) for x, y, _ in self._sensors}

    def level(self, cell: Cell) -> int:
        """The strength that the part here gave, or else took, in the last beat."""
        part = self._network.index(cell) if self._network else -1
        return int(self._network.levels[part]) if self._network and part >= 0 else 0

    def load(self, scale: Cell, strength: int) -> None:
        if self._loads.get(scale, 0) != strength:
            self._loads[scale], self._reloaded, self.busy = strength, True, True

    def describe(self, actor: Actor) -> dict[str, object]:
        powered = np.count_nonzero(self._network.levels) if self._network and self.parts else 0
        return {"circuits": {"parts": len(self.parts), "powered": int(powered)}}

    # Keeping track of the parts

    def _enter(self, cell: Cell, state: State, memory: int) -> None:
        self.parts[cell], self._memories[cell] = at_rest(self.realm.blocks, state), memory
        if state.block.behaviour == "plate":
            self._plates.add(cell)
        elif state.block.behaviour == "sensor":
            self._sensors.add(cell)

    def _forget(self, cell: Cell) -> None:
        del self.parts[cell]
        self._loads.pop(cell, None)
        for cells in (self._plates, self._sensors, self._waiting):
            cells.discard(cell)
        self._rewired = self.busy = True

    def block_changed(self, cell: Cell, old: State, new: State, actor: Actor | None) -> None:
        known = self.parts.get(cell)
        if known and known.id != new.id:
            self._forget(cell)
        elif known and known is not (state := at_rest(self.realm.blocks, new)):
            self.parts[cell], self._rewired, self.busy = state, True, True
        if new.block.behaviour in KINDS:
            if cell not in self.parts:
                self._discover(cell)
            elif "on" in new.props:
                self._memories[cell], self.busy = STRONGEST * new.props["on"], True

    def _discover(self, start: Cell) -> None:
        """Take in a part, and any around it that no rule placed, such as those of a ruin."""
        found, land = [start], self.realm.land
        while found:
            if (cell := found.pop()) in self.parts:
                continue
            state = land.get(*cell)
            part = wiring(state)
            self._enter(cell, state, STRONGEST * state.props.get("on", 0))
            for centre in (cell, beside(cell, part.mount)) if part.mount >= 0 else (cell,):
                around = (beside(centre, face) for face in FACES)
                found += [spot for spot in around if land.get(*spot).block.behaviour in KINDS]
            if state.props.get("out"):
                self._waiting.add(cell)
        self._rewired = self.busy = True

    def _current(self) -> Network:
        """The network, with all changes since the last beat."""
        network = self._network
        if network is None or self._rewired:
            old, network = network, Network(self.parts)
            if old:
                kept = old.find(network.keys)
                network.memory[:] = np.where(kept >= 0, old.memory[kept], 0)
            self._network, self._lights, self._rewired = (
                network,
                Lights(network, self.realm.land),
                False,
            )
            self._sensor_tiles = {(x // TILE, y // TILE) for x, y, _ in self._sensors}
            self._seen, self._reloaded = [], True
        if self._reloaded and self._loads:
            parts = network.find(np.array(list(self._loads)) @ KEY_WEIGHTS)
            network.loads[parts[parts >= 0]] = np.array(list(self._loads.values()))[parts >= 0]
        self._reloaded = False
        if self._memories:
            parts = network.find(np.array(list(self._memories)) @ KEY_WEIGHTS)
            network.memory[parts[parts >= 0]] = np.array(list(self._memories.values()))[parts >= 0]
            self._memories = {}
        return network

    def snapshot(self) -> Saved:
        parts = dict(self._absent)
        if self.parts:
            network = self._current()
            rows = np.column_stack((network.places, network.memory))
            for model, state in enumerate(network.states):
                parts[state.name] = rows[network.models == model].tolist()
        return Saved(parts, sorted(self._waiting | self._absent_waiting), self._rest)

    # Time

    def tick(self) -> None:
        self.realm.system(Slides).step()
        if not self.parts:
            return
        self._ticks += 1
        slow, self._rest = self._ticks % SLOW == 0, max(0, self._rest - 1)
        if self._plates:
            for cell in sensors.trodden(self.realm, self._plates):
                self._press(cell)
        if self._sensors and (slow or not self._seen):
            self._read_sky()
        if self.busy and not self._rest:
            self._beat()
        elif slow and self._waiting and not self.busy:
            self._work()
        if (
            self._lights
            and self._lights.stale
            and not self._rewired
            and (slow or self._rest == BEAT)
        ):
            self._show(self._lights, math.inf if slow else NEAR)

    def _beat(self) -> None:
        network, self._rest = self._current(), BEAT
        assert self._lights
        self.busy, acting = network.beat()
        self._lights.follow()
        if len(acting):
            notes = network.kinds[acting] == Kind.NOTE
            self._ring(network, acting[notes & (network.memory[acting] > 0)])
            machines = network.kinds[acting] == Kind.MACHINE
            self._waiting.update(network.cells(acting[~notes & ~machines]))
            powers = network.memory[acting[machines]].astype(bool).tolist()
            for cell, on in zip(network.cells(acting[machines]), powers, strict=True):
                self.on_power(cell, on)
        if self._waiting:
            self._work()

    def _show(self, lights: Lights, reach: float) -> None:
        centres = [(a.body.x // CHUNK, a.body.y // CHUNK) for a in self.realm.actors]
        for key in lights.stale & self.realm.land.chunks.keys():
            if any(abs(key[0] - x) <= reach and abs(key[1] - y) <= reach for x, y in centres):
                for cell in lights.show(key):
                    self._forget(cell)

    # The world

    def _press(self, cell: Cell) -> None:
        realm = self.realm
        if (plate := realm.land.get(*cell)).props.get("on") == 0:
            realm.set_block(cell, realm.blocks.changed(plate, on=1))
            realm.schedule(cell, PLATE_SECONDS)
            realm.emit(Sound("switch", "on", middle(cell), 0.6))

    def _read_sky(self) -> None:
        realm, network = self.realm, self._current()
        sun = sensors.daylight(realm)
        seen: list[object] = [sun, *(realm.land.lights.get(tile) for tile in self._sensor_tiles)]
        if list(map(id, seen)) == list(map(id, self._seen)):
            return
        self._seen = seen
        for part in np.flatnonzero(network.kinds == Kind.SENSOR).tolist():
            x, y, z = network.places[part].tolist()
            if realm.land.ready(x, y):
                strength = sensors.sensed(realm, (x, y, z), self.parts[x, y, z], sun)
                self.busy |= bool(strength != network.memory[part])
                network.memory[part] = strength

    def _ring(self, network: Network, notes: Array) -> None:
        listeners = np.array([actor.body.position for actor in self.realm.actors])
        away = np.abs(network.places[notes, None] - listeners).max(axis=2).min(axis=1)
        nearest = np.argsort(away, kind="stable")[:MOST_NOTES]
        for cell in network.cells(notes[nearest[away[nearest] < NOTE_RANGE]]):
            sensors.ring(self.realm, cell, self.parts[cell])

    def _work(self) -> None:
        """Move the doors and pistons whose land is there."""
        realm, network = self.realm, self._current()
        lit = realm.land.lights
        due = sorted([cell for cell in self._waiting if (cell[0] // TILE, cell[1] // TILE) in lit])
        if not due:
            return
        self._waiting.difference_update(due)
        places = np.fromiter(chain.from_iterable(due), np.int64).reshape(-1, 3)
        powers = network.memory[network.find(places @ KEY_WEIGHTS)].astype(bool).tolist()
        rams = []
        for cell, on in zip(due, powers, strict=True):
            state = realm.land.get(*cell)
            if state.block.behaviour == "piston":
                rams.append((cell, on))
            elif state.block.behaviour == "door":
                opens = on or any(self.level(e) for e in DOOR.leaves(realm, cell) if e != cell)
                if opens != state.props["open"]:
                    DOOR.swing(realm, cell, opens)
            elif on:
                realm.behaviour(state).powered(realm, cell, state)
        if rams:
            self._waiting |= pistons.move(realm, rams)
