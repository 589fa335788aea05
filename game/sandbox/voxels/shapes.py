"""Block shapes: boxes in sixteenths of a block, chosen by a state's properties."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import msgspec

from game.sandbox.voxels.roofs import roof_boxes

Box = tuple[float, float, float, float, float, float]  # least x, y, z, then greatest


class Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """As it is when the block faces north (+y)."""

    box: Box
    when: dict[str, int | list[int]] = {}  # properties that must have these values
    slide: tuple[int, int, int] = (0, 0, 0)  # moves it, and its texture with it
    texture: str = ""  # `top`, `bottom` or `front`: use that texture of the block all round


class Shape(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    parts: list[Part] = []
    props: dict[str, int] = {}  # how many values each property takes
    crossed: bool = False  # drawn as two diagonal cards; the parts only say where it can be hit
    reach_up: int = 0  # blocks walkers up to this height, as a fence does
    bulky: bool = False  # bodies meet one box around all its parts, which is far quicker
    shades: bool = False  # keeps off direct sun and rain
    fits: Literal["", "corners", "joins", "boards", "roof"] = ""  # its neighbours; see `joins.py`
    trim: str = ""  # parts with this `texture` are too slight to stop a body


class Piece(NamedTuple):
    """A part of one state, turned to its facing."""

    box: Box
    unslid: Box
    texture: str


def _turned(box: Box, quarters: int) -> Box:
    for _ in range(quarters):
        x0, y0, z0, x1, y1, z1 = box
        box = (16 - y1, x0, z0, 16 - y0, x1, z1)
    return box


def _laid(box: Box, axis: int) -> Box:
    """What stood upright, along x (1) or y (2)."""
    x0, y0, z0, x1, y1, z1 = box
    return {1: (z0, y0, x0, z1, y1, x1), 2: (x0, z0, y0, x1, z1, y1)}.get(axis, box)


def _shows(part: Part, props: Mapping[str, int]) -> bool:
    return all(
        props.get(name, 0) in (wanted if isinstance(wanted, list) else (wanted,))
        for name, wanted in part.when.items()
    )


def unturned(shape: Shape, props: Mapping[str, int]) -> list[Piece]:
    """As if it faced north."""
    if shape.fits == "roof":
        return [Piece(box, box, texture) for box, texture in roof_boxes(props["cut"])]
    found, axis = [], props.get("axis", 0)
    for part in shape.parts:
        if _shows(part, props):
            (x0, y0, z0, x1, y1, z1), (dx, dy, dz) = part.box, part.slide
            slid = (x0 + dx, y0 + dy, z0 + dz, x1 + dx, y1 + dy, z1 + dz)
            found.append(Piece(_laid(slid, axis), _laid(part.box, axis), part.texture))
    return found


def pieces(shape: Shape, props: Mapping[str, int]) -> list[Piece]:
    quarters = props.get("facing", 0)
    return [
        Piece(_turned(box, quarters), _turned(unslid, quarters), texture)
        for box, unslid, texture in unturned(shape, props)
    ]


def in_blocks(box: Box) -> Box:
    x0, y0, z0, x1, y1, z1 = (side / 16 for side in box)
    return x0, y0, z0, x1, y1, z1


def enclosing(boxes: list[Box]) -> Box:
    x0, y0, z0 = (min(box[axis] for box in boxes) for axis in range(3))
    x1, y1, z1 = (max(box[axis] for box in boxes) for axis in range(3, 6))
    return x0, y0, z0, x1, y1, z1
