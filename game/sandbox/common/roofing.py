"""The roof tool's roofs. They are rings of tiles, which then find their own hips and ridges."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import Blocks, State
from game.sandbox.voxels.clips import Region, shifted, turned_cell
from game.sandbox.voxels.joins import rejoin
from game.sandbox.voxels.turning import turned
from game.sandbox.worldgen.structures.roofs import Walls

LONGEST_ROOF = 64  # of the walls under it
RoofKind = Literal["gable", "hip_gable", "pyramid", "hip", "skirt"]
_Tiles = Iterator[tuple[Cell, int | None]]  # a tile's facing, or None for the gable's block


class RoofPlan(NamedTuple):
    corners: tuple[Cell, Cell]  # of the walls; it rests on the higher
    kind: RoofKind
    tiles: str
    gable: str
    eaves: int = 2
    crosswise: bool = False  # the ridge runs along the shorter side


def roof_tiles(blocks: Blocks) -> list[str]:
    return [key for key in blocks.declared if blocks[key].shape.fits == "roof"]


class _Roof:
    """Over walls that begin at the origin. Its ridge runs from west to east."""

    def __init__(self, width: int, depth: int, plan: RoofPlan) -> None:
        self.kind, self.eaves, spare = plan.kind, plan.eaves, plan.eaves - 1
        self.outline = Walls(-spare, -spare, width - 1 + spare, depth - 1 + spare, 0)
        run = self.run = (
            self.eaves + ((depth if self.kind == "gable" else min(width, depth)) - 1) // 2
        )
        # As on a real roof, it is gentle below and steep towards the ridge.
        self.gentle = 2 * min(run // 2, max(1, (run + 1) // 3))
        if self.kind == "skirt":
            self.gentle = 2 * ((self.eaves + 1) // 2)
        waist = max(1, min(run - 1, max(run // 2, self.eaves)))
        self.waist = waist + waist % 2 * (waist < self.gentle)  # where hips give way to a gable
        self.excess = (width - depth + 1) // 2  # at each end, over a square

    def rise(self, inset: int) -> int:
        return max(inset // 2, inset - self.gentle // 2)

    def tiles(self) -> _Tiles:
        for x, y in self.outline.columns(1):
            (along, across), (end, side) = self.outline.insets(x, y), self.outline.outwards(x, y)
            layers = dict(self._column(along, across, end, side))
            if layers and min(along, across) == self.eaves:  # the walls rise to meet it
                layers |= dict.fromkeys(range(min(layers)))
            yield from (((x, y, z), facing) for z, facing in layers.items())

    def _column(
        self, along: int, across: int, end: int, side: int
    ) -> Iterator[tuple[int, int | None]]:
        rise, waist, inset = self.rise, self.waist, min(along, across)
        hipped = rise(inset), end if along < across else side
        if self.kind == "gable":
            yield rise(across), side
        elif self.kind == "hip_gable" and across >= waist:
            if along < waist:
                yield hipped
            if along == waist:
                yield from ((z, None) for z in range(rise(waist - 1), rise(across)))
            if along >= max(1, waist - 1):
                yield rise(across), side
        elif self.kind == "pyramid" and self.excess and inset >= (skirt := waist):
            # Over an oblong, the point rises from a square in the middle of a level deck.
            if (along := along - self.excess) < skirt:
                yield rise(skirt) - 1, None
            else:
                yield rise(min(along, across)), end if along < across else side
        elif self.kind != "skirt" or inset <= self.eaves:
            yield hipped


def roof(blocks: Blocks, plan: RoofPlan) -> dict[Cell, State]:
    walls = Region.between(*plan.corners)
    width, depth, _ = walls.size
    crosswise = plan.crosswise and plan.kind in ("gable", "hip_gable")
    turns = int((depth > width) != crosswise)
    size = (depth, width, 1) if turns else (width, depth, 1)
    origin, laid = (*walls.low[:2], walls.high[2]), {}
    for cell, facing in _Roof(size[0], size[1], plan).tiles():
        state = blocks[plan.gable] if facing is None else blocks.get(plan.tiles, facing=facing)
        laid[shifted(turned_cell(cell, size, turns), origin)] = turned(blocks, state, turns)
    return laid | rejoin(blocks, lambda x, y, z: laid.get((x, y, z), blocks.air), laid)


def roof_region(plan: RoofPlan) -> Region:
    """Room enough for it."""
    walls, eaves = Region.between(*plan.corners), plan.eaves
    (x0, y0, _), (x1, y1, top) = walls.grown(eaves).low, walls.grown(eaves).high
    height = eaves + (max(walls.size[:2]) + 1) // 2
    return Region((x0, y0, top - eaves), (x1, y1, top - eaves + height))
