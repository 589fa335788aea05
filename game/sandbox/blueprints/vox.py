"""MagicaVoxel's models and scenes. Their axes are ours."""

import itertools
import re
import struct
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from game.engine.errors import PlayerError
from game.sandbox.blueprints.schematic import (
    MOST_READ,
    Cursor,
    DamagedError,
    Schematic,
    check_size,
    renumbered,
)
from game.sandbox.voxels.arrays import Array

SIGNATURE, VERSION = b"VOX ", 150
MODEL_SIDE, COLORS = 256, 255
MOST_CHUNKS, MOST_PLACED, DEEPEST = 100_000, 20_000, 64
FINISHES = {"_glass": "glass", "_emit": "lamp"}  # a material's type, and the word to match by
UNTURNED = np.eye(3, dtype=np.int64)


class _Model(NamedTuple):
    size: Array
    voxels: Array  # rows of x, y, z and colour


class _Node(NamedTuple):
    children: Sequence[int] = ()
    model: int | None = None
    rotation: Array = UNTURNED
    shift: Sequence[int] = (0, 0, 0)
    layer: int | None = None
    hidden: bool = False


class _Placed(NamedTuple):
    model: _Model
    rotation: Array
    middle: Array

    def moved(self, cells: Array) -> Array:
        """A model turns about the corner at half its size, so cells turn by their centres."""
        centres = 2 * (cells.astype(np.int32) - (self.model.size // 2).astype(np.int32)) + 1
        axes = np.abs(self.rotation).argmax(axis=1)
        turned = centres[:, axes] * self.rotation.sum(axis=1).astype(np.int32)
        moved: Array = (turned >> 1) + self.middle
        return moved


def _default_palette() -> Array:
    """A cube of six levels without its black, then ramps of red, green, blue and grey."""
    cube = list(itertools.product(range(0xFF, -1, -0x33), repeat=3))[:-1]
    ramp = [level for level in range(0xEE, 0, -0x11) if level % 0x33]
    hues = ((1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1))
    return np.array(cube + [tuple(level * on for on in hue) for hue in hues for level in ramp])


def _attributes(cursor: Cursor) -> dict[str, str]:
    if (count := cursor.integer("<i")) > 256:
        raise DamagedError("场景的数据不对")
    return {cursor.text("<i"): cursor.text("<i") for _ in range(count)}


def _numbers(text: str, count: int) -> list[int]:
    words = text[:100].split()
    if len(words) != count or not all(re.fullmatch("-?[0-9]{1,9}", word) for word in words):
        raise DamagedError("模型的位置不对")
    return [int(word) for word in words]


def _rotation(bits: int) -> Array:
    first, second = bits & 3, bits >> 2 & 3
    if first == second or 3 in (first, second):
        raise DamagedError("模型的朝向不对")
    signs = np.array([[1 - 2 * (bits >> bit & 1)] for bit in (4, 5, 6)])
    rotation: Array = UNTURNED[[first, second, 3 - first - second]] * signs
    return rotation


def _node(kind: bytes, cursor: Cursor) -> _Node:
    """Of an animation, only the first frame counts."""
    hidden = _attributes(cursor).get("_hidden") == "1"
    if kind == b"nTRN":
        child, _, layer, frames = cursor.unpack("<4i")
        frame = _attributes(cursor) if frames > 0 else {}
        rotation = _rotation(*_numbers(frame["_r"], 1)) if "_r" in frame else UNTURNED
        return _Node([child], None, rotation, _numbers(frame.get("_t", "0 0 0"), 3), layer, hidden)
    count = cursor.integer("<i")
    if kind == b"nGRP":
        children = np.frombuffer(cursor.take(4 * count), "<i4")[: 4 * MOST_PLACED + 1]
        return _Node(children.tolist(), hidden=hidden)
    return _Node(model=cursor.integer("<i") if count else None, hidden=hidden)


class _File:
    def __init__(self, data: bytes) -> None:
        self.models: list[_Model] = []
        self.nodes: dict[int, _Node] = {}
        self.palette = _default_palette()
        self.finishes: dict[int, str] = {}
        self._hidden_layers: set[int] = set()
        self._size: Array | None = None
        self._visits = 0
        cursor = Cursor(data)
        _, _, kind, own, children = cursor.unpack("<4si4sii")
        if kind != b"MAIN":
            raise DamagedError("缺少 MAIN")
        cursor.take(own)
        cursor = Cursor(cursor.take(children))
        for _ in range(MOST_CHUNKS):
            if not cursor.left:
                return
            kind, own, children = cursor.unpack("<4sii")
            self._take(kind, Cursor(cursor.take(own)))
            cursor.take(children)
        raise PlayerError(f"这个文件的数据块太多了，最多 {MOST_CHUNKS} 个。")

    def _take(self, kind: bytes, cursor: Cursor) -> None:
        if kind == b"SIZE":
            check_size(size := cursor.unpack("<3i"))
            self._size = np.array(size)
        elif kind == b"XYZI":
            voxels = np.frombuffer(cursor.take(4 * cursor.integer("<i")), np.uint8).reshape(-1, 4)
            if self._size is None or (voxels[:, :3] >= self._size).any():
                raise DamagedError("体素超出了模型")
            self.models.append(_Model(self._size, voxels))
        elif kind == b"RGBA":
            self.palette = np.frombuffer(cursor.take(4 * COLORS), np.uint8).reshape(-1, 4)[:, :3]
        elif kind in (b"nTRN", b"nGRP", b"nSHP"):
            number = cursor.integer("<i")
            self.nodes[number] = _node(kind, cursor)
        elif kind in (b"LAYR", b"MATL"):
            number, attributes = cursor.integer("<i"), _attributes(cursor)
            if kind == b"MATL":
                self.finishes[number] = FINISHES.get(attributes.get("_type", ""), "")
            elif attributes.get("_hidden") == "1":
                self._hidden_layers.add(number)

    def placed(self) -> Iterator[_Placed]:
        """With no scene, the models stand in a row."""
        if self.nodes:
            yield from self._walk(min(self.nodes), UNTURNED, np.zeros(3, np.int64), 0)
            return
        left = 0
        for model in self.models:
            yield _Placed(model, UNTURNED, model.size // 2 + (left, 0, 0))
            left += int(model.size[0]) + 1

    def _walk(self, number: int, rotation: Array, middle: Array, depth: int) -> Iterator[_Placed]:
        self._visits += 1
        if self._visits > 4 * MOST_PLACED:
            raise PlayerError(f"这个场景里的模型太多了，最多 {MOST_PLACED} 个。")
        node = self.nodes.get(number)
        if not node or depth > DEEPEST:
            raise DamagedError("场景的数据不对")
        if node.hidden or node.layer in self._hidden_layers:
            return
        rotation, middle = rotation @ node.rotation, middle + rotation @ node.shift
        if node.model is not None:
            if not 0 <= node.model < len(self.models):
                raise DamagedError("缺少一个模型")
            yield _Placed(self.models[node.model], rotation, middle)
        for child in node.children:
            yield from self._walk(child, rotation, middle, depth + 1)


def _bounds(placed: list[_Placed]) -> tuple[Array, list[int]]:
    """The lowest corner and the size: of the models' boxes, or of their voxels if that must do."""
    for tight in (False, True):
        corners = []
        for each in placed:
            voxels = each.model.voxels[:, :3]
            box = (voxels.min(0), voxels.max(0)) if tight else ((0, 0, 0), each.model.size - 1)
            corners.append(each.moved(np.array(box)))
        low, high = np.min(corners, axis=(0, 1)), np.max(corners, axis=(0, 1))
        size: list[int] = (high - low + 1).tolist()
        if size[0] * size[1] * size[2] <= MOST_READ:
            break
    check_size(size)
    return low, size


def read(data: bytes) -> Schematic:
    file = _File(data)
    placed = [each for each in file.placed() if len(each.model.voxels)]
    if not placed:
        raise PlayerError("这个文件里没有方块。")
    if sum(len(each.model.voxels) for each in placed) > MOST_READ:
        raise PlayerError(f"这个场景里的体素太多了，最多 {MOST_READ // 10_000} 万个。")
    low, size = _bounds(placed)
    colors = np.zeros(size[::-1], np.uint8)
    for each in placed:
        for voxels in np.array_split(each.model.voxels, 1 + (len(each.model.voxels) >> 20)):
            x, y, z = (each.moved(voxels[:, :3]) - low).T
            colors[z, y, x] = voxels[:, 3]
    used, cells = renumbered(colors)
    names = [
        file.finishes.get(number, "") + "#{:02x}{:02x}{:02x}".format(*file.palette[number - 1])
        if number
        else "air"
        for number in used
    ]
    return Schematic(names, cells)


def _chunk(kind: bytes, own: bytes, children: bytes = b"") -> bytes:
    return struct.pack("<4sii", kind, len(own), len(children)) + own + children


def _packed(**attributes: str) -> bytes:
    words = (word.encode() for pair in attributes.items() for word in pair)
    return _ints(len(attributes)) + b"".join(_ints(len(word)) + word for word in words)


def _ints(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}i", *numbers)


def _transform(number: int, **frame: str) -> bytes:
    own = _ints(number) + _packed() + _ints(number + 1, -1, 0 if number else -1, 1)
    return _chunk(b"nTRN", own + _packed(**frame))


def write(colors: Array, palette: Array) -> bytes:
    """`colors` is [z, y, x], counting the rows of `palette` from 1. A large one becomes a scene."""
    models, nodes = [], []
    starts = itertools.product(*(range(0, side, MODEL_SIDE) for side in colors.shape))
    _, length, width = colors.shape
    for number, (z, y, x) in enumerate(starts):
        part = colors[z : z + MODEL_SIDE, y : y + MODEL_SIDE, x : x + MODEL_SIDE]
        filled, size = np.nonzero(part), part.shape[::-1]
        voxels = np.stack([*(at.astype(np.uint8) for at in filled[::-1]), part[filled]], axis=1)
        models.append(_chunk(b"SIZE", _ints(*size)))
        models.append(_chunk(b"XYZI", _ints(len(voxels)) + voxels.astype(np.uint8).tobytes()))
        middle = np.array((x - width // 2, y - length // 2, z)) + np.array(size) // 2
        shape = _ints(3 + 2 * number) + _packed() + _ints(1, number) + _packed()
        moved = _transform(2 + 2 * number, _t=" ".join(map(str, middle)))
        nodes.append(moved + _chunk(b"nSHP", shape))
    group = _ints(1) + _packed() + _ints(len(nodes), *range(2, 2 + 2 * len(nodes), 2))
    rgba = np.full((COLORS + 1, 4), 255, np.uint8)
    rgba[: len(palette), :3] = palette
    scene = (*models, _transform(0), _chunk(b"nGRP", group), *nodes, _chunk(b"RGBA", bytes(rgba)))
    return SIGNATURE + _ints(VERSION) + _chunk(b"MAIN", b"", b"".join(scene))
