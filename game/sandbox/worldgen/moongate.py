"""Where the stones of a moon gate stand."""

from typing import Annotated

import msgspec

from game.sandbox.voxels.arrays import FACING_FACES, NORMALS, Cell
from game.sandbox.voxels.body import Vector

# Across and up from the sill, for each piece of the shape `moon_ring`.
HALF_RING = ((0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (2, 3), (2, 4), (1, 4), (0, 4))

_Whole = Annotated[int, msgspec.Meta(ge=-(2**26), le=2**26)]


class Gate(msgspec.Struct, frozen=True, array_like=True):
    sill: tuple[_Whole, _Whole, _Whole]
    facing: Annotated[int, msgspec.Meta(ge=0, le=3)]

    @property
    def front(self) -> Vector:
        """Where one stands on coming out of it."""
        x, y, z = self.cell(0, 0, 2)
        return x + 0.5, y + 0.5, z

    def cell(self, across: int, up: int, out: int = 0) -> Cell:
        (x, y, z), (dx, dy, _) = self.sill, NORMALS[FACING_FACES[self.facing]]
        return x + across * dy + out * dx, y - across * dx + out * dy, z + up

    def ring(self) -> dict[Cell, dict[str, int]]:
        """The properties of the stone in each cell."""
        return {
            self.cell(side * across, up): {"facing": (self.facing + 1 - side) % 4, "piece": piece}
            for side in (-1, 1)
            for piece, (across, up) in enumerate(HALF_RING)
        }

    def opening(self) -> list[Cell]:
        return [self.cell(across, up) for across in (-1, 0, 1) for up in (1, 2, 3)]
