"""Sponge schematics: versions 1 to 3 are read, and 3 is written.

Their y is up and their z runs south. Ours carry a title and a thumbnail in `Metadata`.
"""

import gzip
from typing import Any, NamedTuple, TypeVar

import numpy as np

from game.engine.errors import PlayerError
from game.sandbox.blueprints import nbt
from game.sandbox.blueprints.schematic import (
    LONGEST_ID,
    NAMESPACE,
    DamagedError,
    Schematic,
    check_names,
    check_size,
    inflate,
    renumbered,
    tidy_title,
)
from game.sandbox.voxels.arrays import Array, Cell

T = TypeVar("T")

GZIP = b"\x1f\x8b"
DATA_VERSION = 0  # required, and only Minecraft gives it a meaning
EXTRA = f"{NAMESPACE}extra"
LONGEST_VARINT = 3  # bytes
SIDES = ("Width", "Length", "Height")


class Summary(NamedTuple):
    title: str
    size: Cell
    blocks: int
    thumbnail: bytes  # PNG


def _field(parent: Any, name: str, kind: type[T], default: T | None = None) -> T:
    value = parent.get(name, default) if isinstance(parent, dict) else None
    if not isinstance(value, kind):
        raise DamagedError(f"缺少 {name}")
    return value


def _root(data: bytes, last: tuple[str, ...] = ()) -> dict[str, Any]:
    root = nbt.decode(inflate(data) if data.startswith(GZIP) else data, last)
    return _field(root, "Schematic", dict, root)


def _size(root: dict[str, Any]) -> Cell:
    width, length, height = (_field(root, side, int) & 0xFFFF for side in SIDES)
    check_size((width, length, height))
    return width, length, height


def _from_varints(data: Array, count: int) -> Array:
    if data.dtype != np.uint8 or not count <= len(data) <= LONGEST_VARINT * count:
        raise DamagedError("方块的数目不对")
    last = data < 0x80
    if np.count_nonzero(last) != count or not last[-1]:
        raise DamagedError("方块的数目不对")
    if len(data) == count:
        return data
    values, longer = data[last].astype(np.uint32), np.ones(count, bool)
    for back in range(1, LONGEST_VARINT + 1):  # from each number's highest byte to its lowest
        earlier = np.append(np.zeros(back, np.uint8), data[:-back])[last]
        longer &= earlier >= 0x80
        values[longer] = values[longer] << 7 | earlier[longer] & 0x7F
    if longer.any():
        raise DamagedError("方块的编号不对")
    return values


def _to_varints(values: Array, most: int) -> bytes:
    if most < 0x80:
        return values.astype(np.uint8).tobytes()
    groups = np.stack([(values >> shift & 0x7F).astype(np.uint8) for shift in (0, 7, 14)], axis=1)
    kept = np.stack([values >= least for least in (0, 1 << 7, 1 << 14)], axis=1)
    groups[:, :2] |= kept[:, 1:].view(np.uint8) << 7
    return bytes(groups[kept].tobytes())


def _extras(entities: list[Any], size: Cell) -> dict[Cell, bytes]:
    extras = {}
    for entity in entities:
        if isinstance(entity, dict) and str(entity.get("Id")) == EXTRA:
            place = _field(entity, "Pos", np.ndarray)
            if place.shape != (3,) or place.dtype.kind != "i":
                raise DamagedError("箱子或字牌的位置不对")
            x, up, south = place.tolist()
            cell = x, size[1] - 1 - south, up
            if not all(0 <= at < side for at, side in zip(cell, size, strict=True)):
                raise DamagedError("箱子或字牌的位置不对")
            extras[cell] = _field(entity.get("Data"), "Json", np.ndarray).tobytes()
    return extras


def read(data: bytes) -> Schematic:
    root = _root(data)
    if "Materials" in root:
        raise PlayerError("这是老式的 .schematic 文件，请先转换成 .schem。")
    if (version := _field(root, "Version", int)) not in (1, 2, 3):
        raise PlayerError(f"读不了第 {version} 版的 .schem，目前支持到第 3 版。")
    width, length, height = size = _size(root)
    if version == 3 and "Blocks" not in root:
        raise PlayerError("这个文件里没有方块。")
    blocks = _field(root, "Blocks", dict) if version == 3 else root
    palette = _field(blocks, "Palette", dict)
    check_names(len(palette))
    names = {_field(palette, name, int): name[:LONGEST_ID] for name in palette}
    packed = _field(blocks, "Data" if version == 3 else "BlockData", np.ndarray)
    used, cells = renumbered(_from_varints(packed, width * length * height))
    if not names.keys() >= set(used):
        raise DamagedError("用到了没有登记的方块")
    entities, metadata = blocks.get("BlockEntities"), root.get("Metadata")
    title = metadata.get("Name") if isinstance(metadata, dict) else None
    return Schematic(
        [names[number] for number in used],
        np.ascontiguousarray(cells.reshape(height, length, width)[:, ::-1]),
        tidy_title(title) if isinstance(title, str) else "",
        _extras(entities if isinstance(entities, list) else [], size),
    )


def summary(data: bytes) -> Summary | None:
    """Of one that we wrote, without decoding its blocks."""
    root = _root(data, last=("Metadata",))
    metadata = root.get("Metadata")
    if not (isinstance(metadata, dict) and (ours := metadata.get("Fangcun")) is not None):
        return None
    return Summary(
        tidy_title(_field(metadata, "Name", str)),
        _size(root if root.keys() >= set(SIDES) else _root(data)),
        _field(ours, "Count", int),
        _field(ours, "Thumbnail", np.ndarray).tobytes(),
    )


def write(schematic: Schematic, blocks: int, thumbnail: bytes) -> bytes:
    height, length, width = schematic.cells.shape
    root = {
        "Version": 3,
        "DataVersion": DATA_VERSION,
        **dict(zip(SIDES, map(nbt.Short, (width, length, height)), strict=True)),
        "Metadata": {"Name": schematic.title, "Fangcun": {"Count": blocks, "Thumbnail": thumbnail}},
        "Blocks": {
            "Palette": {name: number for number, name in enumerate(schematic.names)},
            "Data": _to_varints(schematic.cells[:, ::-1].ravel(), len(schematic.names) - 1),
            "BlockEntities": [
                {"Pos": (x, z, length - 1 - y), "Id": EXTRA, "Data": {"Json": extra}}
                for (x, y, z), extra in schematic.extras.items()
            ],
        },
    }
    return gzip.compress(nbt.encode({"Schematic": root}), 6, mtime=0)
