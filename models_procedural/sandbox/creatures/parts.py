"""Limbs that many models have. `more` is any other field of `Limb`."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from models_procedural.sandbox.creatures.rig import Joint, Limb, Point


def mirrored(picture: str) -> str:
    return " ".join(row[::-1] for row in picture.split())


def _size(picture: str, pixel: float) -> tuple[float, float]:
    rows = picture.split()
    return pixel * len(rows[0]), pixel * len(rows)


def upright(picture: str, at: Point, color: str, joint: Joint, px: float = 1, **more: Any) -> Limb:
    """A cut-out that runs fore and aft, such as a fish's tail. `px` is the size of its pixels."""
    return Limb((0, *_size(picture, px)), at, color, joint, side=picture, **more)


def level(picture: str, at: Point, color: str, joint: Joint, px: float = 1, **more: Any) -> Limb:
    """A cut-out that lies flat, such as a wing, as it is seen from above."""
    under = mirrored(picture)
    return Limb((*_size(picture, px), 0), at, color, joint, top=picture, bottom=under, **more)


def across(picture: str, at: Point, color: str, joint: Joint, px: float = 1, **more: Any) -> Limb:
    """A cut-out that faces forwards."""
    (wide, tall), back = _size(picture, px), mirrored(picture)
    return Limb((wide, 0, tall), at, color, joint, front=picture, back=back, **more)


def legs(size: Point, x: float, fore: float, hind: float, color: str, around: str) -> list[Limb]:
    return [
        Limb(size, (x, fore, 0), color, "leg", True, around=around),
        Limb(size, (x, hind, 0), color, "hind", True, around=around),
    ]


def lowered(limbs: Iterable[Limb], by: float) -> list[Limb]:
    def down(point: Point) -> Point:
        return point[0], point[1], point[2] - by

    return [replace(one, at=down(one.at), pivot=one.pivot and down(one.pivot)) for one in limbs]
