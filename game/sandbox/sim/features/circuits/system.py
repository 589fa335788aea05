"""The realm's circuits: which parts there are, when they beat, and what they do to the world.

Parts are remembered wherever they are, so logic never depends on what is loaded. Only what touches
the land waits for it: looks, doors and pistons.
"""

import math
from typing import Annotated

import msgspec
import numpy as np

from game.sandbox.sim.body import middle
from game.sandbox.sim.bounds import WORLD_EDGE, Text
from game.sandbox.sim.events import Sound
from game.sandbox.sim.features.building import Door
from game.sandbox.sim.features.circuits import pistons, senses
from game.sandbox.sim.features.circuits.board import KEY_WEIGHTS, Board
from game.sandbox.sim.features.circuits.glow import Glow
from game.sandbox.sim.features.circuits.parts import FACES, KINDS, STRONGEST, Kind, at_rest, wiring
from game.sandbox.sim.hooks import System
from game.sandbox.sim.simulation import Simulation
from game.sandbox.world.arrays import Array, Cell, beside
from game.sandbox.world.blocks import State
from game.sandbox.world.chunks import CHUNK, TILE

BEAT = 2  # ticks
SLOW = 20  # ticks between looks at the sky, at distant parts and at what waits for its land
NEAR = 3  # chunks; further off, lights follow only every SLOW ticks, which spares the mesher
MOST_NOTES, NOTE_RANGE = 8, 28  # a beat; blocks
PLATE_SECONDS = 0.5
DOOR = Door()

Across = Annotated[int, msgspec.Meta(ge=-2 * WORLD_EDGE, le=2 * WORLD_EDGE)]
Byte = Annotated[int, msgspec.Meta(ge=0, le=255)]
Spot = tuple[Across, Across, Byte]


class Saved(msgspec.Struct):
    parts: dict[Text, list[tuple[Across, Across, Byte, Byte]]] = {}  # by state: cell and memory
    waiting: list[Spot] = []
    rest: Annotated[int, msgspec.Meta(ge=0, le=BEAT)] = 0


class Circuits(System):
    key, record = "circuits", Saved

    def __init__(self, sim: Simulation, saved: Saved | None) -> None:
        super().__init__(sim, saved)
        saved = saved or Saved()
        self.parts: dict[Cell, State] = {}
        self._memories: dict[Cell, int] = {}  # to go into the board before its next beat
        self._absent = {}  # parts from a pack that is missing
        self._plates: set[Cell] = set()
        self._sensors: set[Cell] = set()
        for name, places in saved.parts.items():
            if (state := sim.blocks.from_save(name)).block.behaviour not in KINDS:
                self._absent[name] = places
                continue
            most = max(STRONGEST, 2 ** wiring(state).beats - 1)  # a strength, or a bit a beat
            for x, y, z, memory in places:
                if z < sim.land.height:
                    self._enter((x, y, z), state, min(memory, most))
        self._board: Board | None = None
        self._glow: Glow | None = None
        self._rewired = self.busy = bool(self.parts)
        self._waiting = set(saved.waiting) & self.parts.keys()  # doors and pistons yet to move
        absent = {(x, y, z) for places in self._absent.values() for x, y, z, _ in places}
        self._absent_waiting = set(saved.waiting) & absent
        self._rest, self._ticks = saved.rest, 0
        self._seen: list[object] = []  # what the sensors last went by
        self._sensor_tiles = {(x // TILE, y // TILE) for x, y, _ in self._sensors}

    def level(self, cell: Cell) -> int:
        """The strength that the part here gave, or else took, in the last beat."""
        part = self._board.index(cell) if self._board else -1
        return int(self._board.levels[part]) if self._board and part >= 0 else 0

    def describe(self) -> dict[str, object]:
        powered = np.count_nonzero(self._board.levels) if self._board and self.parts else 0
        return {"circuits": {"parts": len(self.parts), "powered": int(powered)}}

    # Keeping track of the parts

    def _enter(self, cell: Cell, state: State, memory: int) -> None:
        self.parts[cell], self._memories[cell] = at_rest(self.sim.blocks, state), memory
        if state.block.behaviour == "plate":
            self._plates.add(cell)
        elif state.block.behaviour == "sensor":
            self._sensors.add(cell)

    def _forget(self, cell: Cell) -> None:
        del self.parts[cell]
        for cells in (self._plates, self._sensors, self._waiting):
            cells.discard(cell)
        self._rewired = self.busy = True

    def block_changed(self, cell: Cell, old: State, new: State) -> None:
        known = self.parts.get(cell)
        if known and known.id != new.id:
            self._forget(cell)
        elif known and known is not (state := at_rest(self.sim.blocks, new)):
            self.parts[cell], self._rewired, self.busy = state, True, True
        if new.block.behaviour in KINDS:
            if cell not in self.parts:
                self._discover(cell)
            elif "on" in new.props:
                self._memories[cell], self.busy = STRONGEST * new.props["on"], True

    def _discover(self, start: Cell) -> None:
        """Take in a part, and any around it that no rule placed, such as those of a ruin."""
        found, land = [start], self.sim.land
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

    def _current(self) -> Board:
        """The board, with all changes since the last beat."""
        board = self._board
        if board is None or self._rewired:
            old, board = board, Board(self.parts)
            if old:
                kept = old.find(board.keys)
                board.memory[:] = np.where(kept >= 0, old.memory[kept], 0)
            self._board, self._glow, self._rewired = board, Glow(board, self.sim.land), False
            self._sensor_tiles = {(x // TILE, y // TILE) for x, y, _ in self._sensors}
            self._seen = []
        if self._memories:
            parts = board.find(np.array(list(self._memories)) @ KEY_WEIGHTS)
            board.memory[parts[parts >= 0]] = np.array(list(self._memories.values()))[parts >= 0]
            self._memories = {}
        return board

    def snapshot(self) -> Saved:
        parts = dict(self._absent)
        if self.parts:
            board = self._current()
            rows = np.column_stack((board.places, board.memory))
            for model, state in enumerate(board.states):
                parts[state.name] = rows[board.models == model].tolist()
        return Saved(parts, sorted(self._waiting | self._absent_waiting), self._rest)

    # Time

    def tick(self) -> None:
        if not self.parts:
            return
        self._ticks += 1
        slow, self._rest = self._ticks % SLOW == 0, max(0, self._rest - 1)
        if self._plates:
            for cell in senses.trodden(self.sim, self._plates):
                self._press(cell)
        if self._sensors and (slow or not self._seen):
            self._read_sky()
        if self.busy and not self._rest:
            self._beat()
        elif slow and self._waiting and not self.busy:
            self._work()
        if self._glow and self._glow.stale and not self._rewired and (slow or self._rest == BEAT):
            self._show(self._glow, math.inf if slow else NEAR)

    def _beat(self) -> None:
        board, self._rest = self._current(), BEAT
        assert self._glow
        self.busy, acting = board.beat()
        self._glow.follow()
        if len(acting):
            notes = board.kinds[acting] == Kind.NOTE
            self._ring(board, acting[notes & (board.memory[acting] > 0)])
            self._waiting.update(board.cells(acting[~notes]))
        if self._waiting:
            self._work()

    def _show(self, glow: Glow, reach: float) -> None:
        x, y = self.sim.body.x // CHUNK, self.sim.body.y // CHUNK
        for key in glow.stale & self.sim.land.chunks.keys():
            if abs(key[0] - x) <= reach and abs(key[1] - y) <= reach:
                for cell in glow.show(key):
                    self._forget(cell)

    # The world

    def _press(self, cell: Cell) -> None:
        sim = self.sim
        if (plate := sim.land.get(*cell)).props.get("on") == 0:
            sim.set_block(cell, sim.blocks.changed(plate, on=1))
            sim.schedule(cell, PLATE_SECONDS)
            sim.emit(Sound("switch", "on", middle(cell), 0.6))

    def _read_sky(self) -> None:
        sim, board = self.sim, self._current()
        sun = senses.daylight(sim)
        seen: list[object] = [sun, *(sim.land.lights.get(tile) for tile in self._sensor_tiles)]
        if list(map(id, seen)) == list(map(id, self._seen)):
            return
        self._seen = seen
        for part in np.flatnonzero(board.kinds == Kind.SENSOR).tolist():
            x, y, z = board.places[part].tolist()
            if sim.land.ready(x, y):
                strength = senses.sensed(sim, (x, y, z), self.parts[x, y, z], sun)
                self.busy |= bool(strength != board.memory[part])
                board.memory[part] = strength

    def _ring(self, board: Board, notes: Array) -> None:
        away = np.abs(board.places[notes] - self.sim.body.position).max(axis=1)
        nearest = np.argsort(away, kind="stable")[:MOST_NOTES]
        for cell in board.cells(notes[nearest[away[nearest] < NOTE_RANGE]]):
            senses.ring(self.sim, cell, self.parts[cell])

    def _work(self) -> None:
        """Move the doors and pistons whose land is there."""
        sim, board = self.sim, self._current()
        due = sorted(cell for cell in self._waiting if sim.land.ready(cell[0], cell[1]))
        if not due:
            return
        self._waiting.difference_update(due)
        powers = board.memory[board.find(np.array(due) @ KEY_WEIGHTS)].astype(bool).tolist()
        rams = []
        for cell, on in zip(due, powers, strict=True):
            state = sim.land.get(*cell)
            if state.block.behaviour == "piston":
                rams.append((cell, on))
            elif state.block.behaviour == "door":
                other = DOOR.partner(cell, state)
                opens = on or bool(other and self.level(other))
                if opens != state.props["open"]:
                    DOOR.swing(sim, cell, opens)
        if rams:
            self._waiting |= pistons.move(sim, rams)
