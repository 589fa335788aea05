"""Roofs, worked out from the rectangle of walls that they cover. Ridges run from west to east."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from game.sandbox.content.structures import RoofForm
from game.sandbox.voxels.arrays import Cell

NORTH, WEST, SOUTH, EAST = range(4)
CORNER_FACINGS = {(1, 1): 0, (0, 1): 1, (0, 0): 2, (1, 0): 3}  # by whether it is east, and north

Cells = Iterator[tuple[Cell, str]]  # of two for one cell, the first holds


class Walls(NamedTuple):
    west: int
    south: int
    east: int
    north: int
    top: int  # the first layer above them

    def columns(self, margin: int = 0) -> Iterator[tuple[int, int]]:
        across = range(self.west - margin, self.east + margin + 1)
        return product(across, range(self.south - margin, self.north + margin + 1))

    def insets(self, x: int, y: int) -> tuple[int, int]:
        """From the eaves, along each axis: 0 overhangs, and 1 lies on the wall."""
        return 1 + min(x - self.west, self.east - x), 1 + min(y - self.south, self.north - y)

    def outwards(self, x: int, y: int) -> tuple[int, int]:
        """The facing towards the nearer end of each axis."""
        return (
            EAST if 2 * x > self.west + self.east else WEST,
            NORTH if 2 * y > self.south + self.north else SOUTH,
        )

    def eave_tip(self, x: int, y: int) -> str:
        return f"{{tip}}[facing={CORNER_FACINGS[x > self.west, y > self.south]}]"

    @property
    def ridge(self) -> int:
        """Its inset."""
        return 1 + (self.north - self.south) // 2


def _curve(inset: int, facing: int) -> tuple[int, str]:
    """Nearly level at the eaves, and steeper above."""
    if inset < 2:
        return 0, ("{roof}_slab", "{roof}")[inset]
    return inset - 1, f"{{roof}}_stairs[facing={facing}]"


def _slope(inset: int, facing: int) -> tuple[int, str]:
    return inset, f"{{roof}}_stairs[facing={facing}]"


def _gabled(walls: Walls, profile: Callable[[int, int], tuple[int, str]]) -> Cells:
    for x, y in walls.columns(1):
        (along, inset), (end, side) = walls.insets(x, y), walls.outwards(x, y)
        rise, block = profile(inset, side)
        if inset == walls.ridge:
            block = f"{{{'ridge' if along else 'horn'}}}[facing={end}]"
            yield (x, y, walls.top + rise - 1), "{roof}"
        yield (x, y, walls.top + rise), block
        if along == 1 or (along and inset == 1):
            yield from (((x, y, walls.top + z), "{gable}") for z in range(rise))
        elif not along and "stairs" in block and rise:
            yield (x, y, walls.top + rise - 1), "{roof}_slab[upper=1]"


def swept(walls: Walls) -> Cells:
    for x, y in product((walls.west - 1, walls.east + 1), (walls.south - 1, walls.north + 1)):
        yield (x, y, walls.top), walls.eave_tip(x, y)
    yield from _gabled(walls, _curve)


def steep(walls: Walls) -> Cells:
    return _gabled(walls, _slope)


def horsehead(walls: Walls) -> Cells:
    """Gable walls that rise above the tiles in capped steps."""
    for x, y in product((walls.west, walls.east), range(walls.south - 1, walls.north + 2)):
        inset, side = walls.insets(x, y)[1], walls.outwards(x, y)[1]
        tier = min(inset, walls.ridge - 1) // 2
        cap = walls.top + 1 + tier + (tier > 1)
        yield (x, y, cap), f"{{{'horn' if inset == 2 * tier else 'ridge'}}}[facing={side}]"
        yield from (((x, y, z), "{wall}") for z in range(walls.top, cap))
    yield from (each for each in _gabled(walls, _curve) if walls.west < each[0][0] < walls.east)


def hip(walls: Walls, rings: int = 99) -> Cells:
    peak = min(walls.ridge, 1 + (walls.east - walls.west) // 2)
    for x, y in walls.columns(1):
        (along, across), (end, side) = walls.insets(x, y), walls.outwards(x, y)
        inset = min(along, across)
        rise, block = _curve(inset, end if along < across else side)
        if inset >= rings:
            continue
        if inset == peak:
            yield (x, y, walls.top + rise - 1), "{roof}"
            block = f"{{{'ridge' if along > peak else 'horn'}}}[facing={end}]"
            if walls.east - walls.west == walls.north - walls.south:
                block = "{roof}"
                yield (x, y, walls.top + rise + 1), "{finial}"
        elif along == across:
            block = walls.eave_tip(x, y) if not inset else "{roof}_slab" if rise else block
        yield (x, y, walls.top + rise), block


def skirt(walls: Walls) -> Cells:
    """Eaves alone, under a further storey."""
    return hip(walls, rings=2)


def terrace(walls: Walls) -> Cells:
    """A flat roof on beams whose ends show, inside a parapet."""
    for x, y in walls.columns(1):
        along, across = walls.insets(x, y)
        if along and across:
            rim = 1 in (along, across)
            yield (x, y, walls.top), "{gable}" if rim else "{floor}"
            if rim:
                yield (x, y, walls.top + 1), "{wall}" if along == across else "{wall}_slab"
        elif along and (x - walls.west) % 2:
            yield (x, y, walls.top), f"{{ridge}}[facing={walls.outwards(x, y)[1]}]"


def dome(walls: Walls) -> Cells:
    yield from terrace(walls)
    radius = max(1, walls.ridge - 2) + 0.5
    middle = (walls.west + walls.east) // 2, (walls.south + walls.north) // 2
    for x, y in walls.columns(-1):
        spread = (x - middle[0]) ** 2 + (y - middle[1]) ** 2
        halves = sum(spread + half * half / 5 < radius * radius for half in range(12))
        halves += 2 * (halves > 0)  # on a drum, clear of the parapet
        for half in range(0, halves, 2):
            yield (x, y, walls.top + 1 + half // 2), "{roof}" + "_slab" * (half + 1 == halves)
        if not spread:
            yield (x, y, walls.top + 1 + (halves - 1) // 2 + 1), "{finial}"


FORMS: dict[RoofForm, Callable[[Walls], Cells]] = {
    "swept": swept,
    "horsehead": horsehead,
    "steep": steep,
    "hip": hip,
    "spire": hip,  # for roofs on posts, which stay light in styles that replace the hip
    "skirt": skirt,
    "terrace": terrace,
    "dome": dome,
}
