"""One edit on its way into the land: prepared on any thread, then committed all at once."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.sandbox.storage.archive import pack
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.voxels.chunks import Chunk, Key
from game.sandbox.voxels.clips import KEEP, Region, read_region, shifted
from game.sandbox.voxels.joins import joining
from game.sandbox.world.features.building import Pair
from game.sandbox.world.features.circuits import parts as circuits
from game.sandbox.world.features.machines import parts as machines
from game.sandbox.world.features.tools import cell_data
from game.sandbox.world.features.tools.edits import (
    Change,
    Draft,
    Edit,
    Patch,
    compare,
    painted,
)
from game.sandbox.world.features.tools.history import Step
from game.sandbox.world.realm import Behaviour, Realm

# Systems keep lists of these, so each one is reported to them, which is slow.
TRACKED = {*circuits.KINDS, *machines.KINDS, "fire", "gate_sill", "gate_stone"}
MOST_TRACKED, REPORTED_AT_ONCE, REPORTED_A_FRAME = 32_768, 4096, 500


class Tables:
    """By state number."""

    def __init__(self, realm: Realm) -> None:
        self.joining = joining(realm.blocks)
        self.tracked, self.reacts, self.liquid, self.open = np.zeros((4, 1 << 16), bool)
        for number, state in tuple(realm.blocks.states.items()):
            kind = type(realm.behaviour(state))
            looks = kind.disturbed is not Behaviour.disturbed or issubclass(kind, Pair)
            self.tracked[number] = state.block.behaviour in TRACKED or state.id in TRACKED
            self.reacts[number] = looks or bool(state.block.support) or self.joining[number]
            self.liquid[number] = state.liquid
            self.open[number] = not (state.liquid or state.opaque)


class Prepared(NamedTuple):
    change: Change
    patch: Patch
    saved: bytes | None
    tracked: list[Cell]
    changed: int  # cells


def cells_of(mask: Array, region: Region) -> list[Cell]:
    return [(x, y, z) for x, y, z in (np.argwhere(mask)[:, ::-1] + region.low).tolist()]


def _beside(mask: Array) -> Array:
    """Whether any neighbour is true, for all cells but the outermost."""
    inner = slice(1, -1)
    across: Array = mask[inner, inner, 2:] | mask[inner, inner, :-2]
    across |= mask[inner, 2:, inner] | mask[inner, :-2, inner]
    across |= mask[2:, inner, inner] | mask[:-2, inner, inner]
    return across


class Job:
    def __init__(self, realm: Realm, edit: Edit, tables: Tables) -> None:
        self._realm, self.edit, self._tables = realm, edit, tables
        self._keys = edit.chunks
        self._draft = Draft(realm, self._keys)
        self._prepared: dict[Key, Prepared] = {}
        self._unreported: list[Cell] = []
        self.stale: set[Key] = set()  # chunks that have changed since it began
        self.progress, self.cancelled = 0.0, False

    @property
    def count(self) -> int:
        return sum(each.changed for each in self._prepared.values())

    @property
    def too_intricate(self) -> bool:
        return sum(len(each.tracked) for each in self._prepared.values()) > MOST_TRACKED

    def prepare(self, *, for_saving: bool) -> None:
        """`for_saving` packs the chunks too, so that the next save need not."""
        draft, keys = self._draft, sorted(self._keys)
        for done, key in enumerate(keys):
            if self.cancelled:
                return
            draft.chunk(key)
            self.progress = 0.6 * done / len(keys)
        for stroke in self.edit.strokes:
            draft.apply(stroke)
        for done, key in enumerate(keys):
            if change := draft.change(key):
                self._prepared[key] = self._examine(change, for_saving)
            self.progress = 0.7 + 0.3 * done / len(keys)

    def _examine(self, change: Change, for_saving: bool) -> Prepared:
        tracked = self._tables.tracked.take(change.old) | self._tables.tracked.take(change.new)
        return Prepared(
            change,
            Patch.of(change.region, change.old),
            pack(change.chunk.dense(), self._realm.blocks) if for_saving else None,
            cells_of(tracked, change.region)[: MOST_TRACKED + 1] if tracked.any() else [],
            int(np.count_nonzero(change.old != KEEP)),
        )

    def _catch_up(self) -> None:
        """Paint again where the world has gone on meanwhile."""
        realm = self._realm
        for key, (change, *_) in tuple(self._prepared.items()):
            now = realm.land.chunks.get(key) or (key in self.stale and realm.archive.load(key))
            if now and now.sections() != change.base.sections():
                base = Chunk(now.sections())
                del self._prepared[key]
                if again := compare(key, base, painted(base, key, change.region, change.new)):
                    self._prepared[key] = self._examine(again, for_saving=False)

    def _before(self, cell: Cell) -> int:
        """`KEEP` if the edit leaves it alone."""
        each = self._prepared.get((cell[0] >> 4, cell[1] >> 4))
        if not (each and each.change.region.holds(cell)):
            return KEEP
        return int(each.change.old[shifted(cell, each.change.region.low, -1)[::-1]])

    def changed(self, cell: Cell) -> bool:
        return self._before(cell) != KEEP

    def commit(self) -> Step:
        """Nothing can be saved in the middle of this, so a kill leaves it whole or absent."""
        self._catch_up()
        realm, land, states, edit = (
            self._realm,
            self._realm.land,
            self._realm.blocks.states,
            self.edit,
        )
        step = Step([each.patch for each in self._prepared.values()])
        for key, each in self._prepared.items():
            land.replace(key, each.change.chunk)
            if each.saved:
                land.unsaved.discard(key)
                realm.archive.keep(key, each.saved, built=True)
            else:
                land.unsaved.add(key)

        def replaced(cell: Cell) -> bool:
            return (old := self._before(cell)) != KEEP and states[old].id != land.get(*cell).id

        touched = cell_data.cells_with_data(realm, replaced) | edit.data.keys()
        touched |= {*edit.carried, *edit.carried.values()}
        step.data = {cell: cell_data.read(realm, cell) for cell in touched}
        for cell in touched:
            cell_data.clear(realm, cell)
        data = dict(edit.data)
        for cell, source in edit.carried.items():
            old = self._before(source)
            if (land.get(*source) if old == KEEP else states[old]).id == land.get(*cell).id:
                data[cell], step.data[source], step.carried[source] = step.data[source], {}, cell
        for cell in realm.timers.cells_in(self._prepared.keys()):
            if replaced(cell):
                realm.timers.cancel(cell)
        tracked = [cell for each in self._prepared.values() for cell in each.tracked]
        many = len(tracked) > REPORTED_AT_ONCE
        for cell in tracked:
            if many and cell not in data and self._is_new_circuit_part(cell):
                self._unreported.append(cell)
            else:
                self._report(cell)
        for cell, each_data in data.items():
            if 0 <= cell[2] < land.height:
                cell_data.write(realm, cell, each_data)
        return step

    def _is_new_circuit_part(self, cell: Cell) -> bool:
        """Such a one may wait: circuits also find parts by themselves, as they do a ruin's."""
        kind = self._realm.land.get(*cell).block.behaviour
        return kind in circuits.KINDS and not self._tables.tracked[self._before(cell)]

    def _report(self, cell: Cell) -> None:
        realm = self._realm
        before, new = realm.blocks.states[self._before(cell)], realm.land.get(*cell)
        for system in realm.block_watchers:
            system.block_changed(cell, before, new, None)

    def report_the_rest(self) -> Iterator[None]:
        """After `commit`, a frame's share at each step."""
        for number, cell in enumerate(self._unreported):
            if not number % REPORTED_A_FRAME:
                yield
            if self._is_new_circuit_part(cell):  # unless it has gone again
                self._report(cell)

    def unsettled(self) -> Iterator[list[tuple[Cell, bool]]]:
        """For each chunk, the blocks that may react, and whether the edit made each."""
        land, tables = self._realm.land, self._tables
        for each in self._prepared.values():
            region = each.change.region.grown(1)
            around = read_region(region.grown(1), land.chunks.get, land.height)
            states = around[1:-1, 1:-1, 1:-1]
            reacts = tables.reacts.take(states)
            if not reacts.any():
                yield []
                continue
            changed = np.pad(each.change.old != KEEP, 2)
            reacts &= changed[1:-1, 1:-1, 1:-1] | _beside(changed)
            if (liquid := tables.liquid.take(states)).any():  # still water among water stays
                edge = (
                    _beside(tables.open.take(around))
                    | _beside(changed) & ~changed[1:-1, 1:-1, 1:-1]
                )
                reacts &= ~liquid | edge
            yield [(cell, self.changed(cell)) for cell in cells_of(reacts, region)]
