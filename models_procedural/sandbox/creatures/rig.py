"""Creatures are a few painted boxes on joints. A model becomes one mesh and one small picture.

Lengths are in pixels, sixteenths of a block. A model faces +y and stands on z = 0.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from models_procedural.color import rgb, to_bytes

Array = NDArray[Any]
Point = tuple[float, float, float]
Joint = Literal["body", "head", "leg", "arm", "wing", "tail", "crawl", "spin", "jaw", "fin", "hind"]

# As `rig.glsl` numbers them. A hind leg is a leg that is out of step. A wing hangs down until it is
# spread, and a fin lies level and beats. A jaw follows the head, and drops when the creature acts.
JOINTS = ("body", "head", "leg", "arm", "wing", "tail", "crawl", "spin", "jaw", "fin")
SHINING = 200  # as a pixel's alpha
SKIN_WIDTH = 128
INSET = 0.02  # pixels; keeps a face's edge from sampling its neighbour
# Each face's picture, and the directions of that picture's right and up.
FACES = (
    ("front", (-1, 0, 0), (0, 0, 1)),
    ("back", (1, 0, 0), (0, 0, 1)),
    ("side", (0, 1, 0), (0, 0, 1)),
    ("side", (0, -1, 0), (0, 0, 1)),
    ("top", (1, 0, 0), (0, 1, 0)),
    ("bottom", (-1, 0, 0), (0, 1, 0)),
)
PICTURES = ("front", "side", "back", "top", "bottom", "around")
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
AXES = np.array([face[1:] for face in FACES])
NORMALS = np.cross(AXES[:, 0], AXES[:, 1])[:, None]
PLACES = np.array([SQUARE * (-1 if r == (0, -1, 0) else 1, -1) + 1 for _, r, _ in FACES]) / 2
COMMON = {"k": "#221e2a", "w": "#faf6eb"}


class Limb(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A box. Pictures are rows of palette letters, top first, stretched over a face.

    In a picture `.` is the limb's own colour and `_` is a hole. `side` has the nose at its right,
    and `top` has it at the top. A colour is a letter or `#rrggbb`; it shines if it ends in `!`.
    """

    size: Point  # across, along and up
    at: Point  # the middle of its underside
    color: str
    joint: Joint = "body"
    pair: bool = False  # with a mirror image, on the other side and out of step
    pivot: Point | None = None  # by default that of the limb before, if on the same joint
    turn: Point = (0, 0, 0)  # heading, pitch and roll about its middle, in degrees
    front: str = ""
    side: str = ""
    back: str = ""
    top: str = ""
    bottom: str = ""
    around: str = ""  # for any of front, side and back that has no picture

    def repainted(self, color: str, **letters: str) -> "Limb":
        """With this colour if it has none, and with letters of its pictures exchanged."""
        table = {ord(old): new for old, new in letters.items()}
        pictures: dict[str, Any] = {face: getattr(self, face).translate(table) for face in PICTURES}
        return replace(self, color=self.color or color, **pictures)


class Model(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    limbs: Sequence[Limb]
    palette: Mapping[str, str] = {}
    scale: float = 1.0
    act: Literal["arms", "feed", "wings", "swell", "rear"] = "arms"  # how it shows that it acts
    gait: Literal["walk", "hop", "float", "swim", "slither"] = "walk"
    lift: Annotated[float, msgspec.Meta(ge=-4, le=4)] = 2.2  # radians, of arms that act


def _color(code: str, palette: Mapping[str, str]) -> tuple[int, int, int, int]:
    return _ink(palette.get(code) or COMMON.get(code, code))


@lru_cache(256)
def _ink(code: str) -> tuple[int, int, int, int]:
    red, green, blue, _ = to_bytes(rgb(code.removesuffix("!")))
    return red, green, blue, SHINING if code.endswith("!") else 255


def _paint(limb: Limb, face: str, span: tuple[float, float], palette: Mapping[str, str]) -> Array:
    upright = face not in ("top", "bottom")
    rows = (getattr(limb, face) or limb.around * upright or ".").split()
    inks = {".": _color(limb.color, palette), "_": (0, 0, 0, 0)}
    pixels = np.array([[inks.get(c) or _color(c, palette) for c in row] for row in rows], float)
    for axis, length in enumerate(span):
        pixels = pixels.repeat(max(1, round(length / pixels.shape[axis])), axis)
    rng = np.random.default_rng(zlib.crc32(f"{limb.size}{face}".encode()))
    grain = 1 + 0.028 * rng.integers(-1, 2, (*pixels.shape[:2], 1))
    pixels[..., :3] *= grain * _shade(len(pixels), 0.9 if upright else 1.02)
    return pixels.clip(0, 255).astype(np.uint8)


@lru_cache(64)
def _shade(rows: int, lowest: float) -> Array:
    return np.linspace(1.02, lowest, rows)[:, None, None]


@lru_cache(256)
def _rotation(turn: Point) -> Array:
    """For row vectors: roll about y, then pitch about x, then heading about z."""
    matrix = np.eye(3)
    for (u, v), angle in zip(((2, 0), (1, 2), (0, 1)), np.radians(turn[::-1]), strict=True):
        step, cos, sin = np.eye(3), np.cos(angle), np.sin(angle)
        step[u, u], step[u, v], step[v, u], step[v, v] = cos, sin, -sin, cos
        matrix = matrix @ step
    return matrix


def _natural_pivot(limb: Limb) -> Point:
    (wide, long, tall), (x, y, z) = limb.size, limb.at
    pivots: dict[str, Point] = {
        "head": (x, y - long / 4, z + tall / 4),
        "tail": (x, y + long / 2, z),
        "wing": (x - wide / 2, y, z + tall),
        "crawl": (x - wide / 2, y, z),
        "fin": (x - wide / 2, y, z),
        "arm": (x, y, z + tall - 1),
        "spin": (0, 0, z),
    }
    return pivots.get(limb.joint, (x, y, z + tall))


def _pivots(limbs: Sequence[Limb]) -> Iterator[Point]:
    joint, pivot = "", (0.0, 0.0, 0.0)
    for limb in limbs:
        follows = limb.joint == joint or {limb.joint, joint} == {"head", "jaw"}
        joint, pivot = limb.joint, limb.pivot or (pivot if follows else _natural_pivot(limb))
        yield pivot


def has_holes(limb: Limb) -> bool:
    return any("_" in getattr(limb, face) for face in PICTURES)


def _covered(corners: Array, limbs: Sequence[Limb]) -> list[bool]:
    """Whether each face, as [face, corner, axis], lies inside one of those boxes."""
    if not limbs:
        return [False] * len(corners)
    half, at = np.array([(each.size, each.at) for each in limbs]).swapaxes(0, 1)[:, :, None]
    half = half / 2
    turns = np.array([_rotation(each.turn).T for each in limbs])
    local = (corners[:, None] - at - half * (0, 0, 1)) @ turns
    covered: list[bool] = (abs(local) <= half + 1e-6).all(axis=(2, 3)).any(axis=1).tolist()
    return covered


def _faces(model: Model) -> Iterator[tuple[Array, Array]]:
    """The picture of each face that can show, and its quads with texture places from 0 to 1."""
    jointed = list(zip(model.limbs, _pivots(model.limbs), strict=True))
    for limb, pivot in jointed:
        joint, half, rotation = limb.joint, np.array(limb.size) / 2, _rotation(limb.turn)
        middle = np.add(limb.at, (0, 0, half[2]))
        number = JOINTS.index("leg" if joint == "hind" else joint)
        side = (-1 if joint == "hind" else 1) * (-1 if pivot[0] < 0 else 1)
        fellows = [
            other
            for other, place in jointed
            if other is not limb
            and other.joint == joint
            and not has_holes(other)
            and (joint == "body" or place == pivot)
            and (other.pair or not limb.pair or not other.at[0])
        ]
        box = np.empty((len(FACES), 4, 13))
        box[..., :3] = ((NORMALS + SQUARE @ AXES) * half) @ rotation + middle
        box[..., 3:6], box[..., 6:8] = NORMALS @ rotation, PLACES
        box[..., 8:] = (*pivot, number, side)
        twin = box[:, ::-1] * (-1, 1, 1, -1, 1, 1, 1, 1, -1, 1, 1, 1, -1)
        quads = np.stack([box, twin][: 1 + limb.pair], axis=1)
        covered = _covered(box[..., :3] + 0.01 * box[..., 3:6], fellows)
        for face, (across, tall) in enumerate((abs(AXES) @ limb.size).tolist()):
            name = FACES[face][0]
            # Not an edge, nor all hole.
            if across and tall and getattr(limb, name) != "_" and not covered[face]:
                yield _paint(limb, name, (tall, across), model.palette), quads[face]


def build(model: Model) -> tuple[Array, Array]:
    """The mesh as [quad, corner, 13], and its skin as [row, column, RGBA].

    A vertex is its position, normal, texture place, pivot, joint and side, in blocks.
    """
    faces = sorted(_faces(model), key=lambda face: -len(face[0]))
    width = max(SKIN_WIDTH, *(picture.shape[1] for picture, _ in faces))
    skin = np.zeros((sum(len(picture) for picture, _ in faces), width, 4), np.uint8)
    left = top = bottom = 0
    for picture, quads in faces:  # onto shelves, tallest first
        tall, wide, _ = picture.shape
        if left + wide > width:
            left, top = 0, bottom
        skin[top : top + tall, left : left + wide] = picture
        quads[..., 6:8] *= (wide - 2 * INSET, tall - 2 * INSET)
        quads[..., 6:8] += (left + INSET, top + INSET)
        left, bottom = left + wide, max(bottom, top + tall)
    mesh = np.concatenate([quads for _, quads in faces])
    mesh[..., [0, 1, 2, 8, 9, 10]] *= model.scale / 16
    return mesh.astype(np.float32), skin[:bottom]
