"""What systems keep for single cells, such as a chest's contents, in a form that can be copied."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import msgspec

from game.sandbox.common.bounds import UNREADABLE
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.clips import CellData
from game.sandbox.world.realm import Realm, System


def _keepers(realm: Realm) -> Iterator[System]:
    return (system for system in realm.systems.values() if system.cell_record)


def cells_with_data(realm: Realm, wanted: Callable[[Cell], object]) -> set[Cell]:
    return {cell for system in _keepers(realm) for cell in system.cell_data() if wanted(cell)}


def read(realm: Realm, cell: Cell) -> CellData:
    found = ((system.key, system.cell_data().get(cell)) for system in _keepers(realm))
    return {key: msgspec.json.encode(record) for key, record in found if record is not None}


def clear(realm: Realm, cell: Cell) -> None:
    for system in _keepers(realm):
        if cell in system.cell_data():
            system.put_cell_data(cell, None)


def write(realm: Realm, cell: Cell, data: CellData) -> None:
    """It may come from a file, so what cannot be read is left out."""
    for system in _keepers(realm):
        if system.key in data:
            with suppress(*UNREADABLE):
                record = msgspec.json.decode(data[system.key], type=system.cell_record)
                system.put_cell_data(cell, record)
