"""Luanti's schematics, versions 1 to 4. Their y is up and their z runs north.

A node that is placed only by chance is always taken, and one that is never placed is air.
"""

import numpy as np

from game.engine.errors import PlayerError
from game.sandbox.blueprints.schematic import (
    LONGEST_ID,
    Cursor,
    DamagedError,
    Schematic,
    check_names,
    check_size,
    inflate,
    renumbered,
)

SIGNATURE = b"MTSM"
ROTATION_BITS = 5  # of `param2`; the others hold a colour


def read(data: bytes) -> Schematic:
    cursor = Cursor(data)
    _, version, width, height, length = cursor.unpack(">4sHhhh")
    if not 1 <= version <= 4:
        raise PlayerError(f"读不了第 {version} 版的 .mts，目前支持到第 4 版。")
    count = check_size((width, length, height))
    cursor.take(height if version >= 3 else 0)  # the chance of each layer
    check_names(listed := cursor.integer(">H"))
    names = [cursor.text(">H")[:LONGEST_ID] for _ in range(listed)]
    plain = inflate(cursor.take(cursor.left))
    if len(plain) != 4 * count:
        raise DamagedError("方块的数目不对")
    nodes = np.frombuffer(plain, ">u2", count).astype(np.uint32)
    chances, rotations = np.frombuffer(plain, np.uint8, offset=2 * count).reshape(2, count)
    if nodes.max() >= listed:
        raise DamagedError("用到了没有登记的方块")
    names = ["air" if name == "ignore" else name for name in names] + ["air"]
    if version >= 2:
        nodes[(chances & 0x7F if version == 4 else chances) == 0] = listed
    mask = (1 << ROTATION_BITS) - 1
    used, cells = renumbered(nodes << ROTATION_BITS | rotations & mask)
    return Schematic(
        [f"{names[code >> ROTATION_BITS]}[param2={code & mask}]" for code in used],
        np.ascontiguousarray(cells.reshape(length, height, width).transpose(1, 0, 2)),
    )
