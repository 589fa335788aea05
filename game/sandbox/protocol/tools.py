"""What builders ask of their tools, and are told of them. Selections exist only in a client."""

from typing import Annotated, Literal

import msgspec

from game.sandbox.common.bounds import WORLD_EDGE, Text, Whole
from game.sandbox.common.roofing import RoofKind, RoofPlan
from game.sandbox.protocol.base import Command, Event
from game.sandbox.voxels.clips import LONGEST_SIDE, PackedClip

LARGEST_BRUSH, WIDEST_EAVES = 16, 4
_Across = Annotated[int, msgspec.Meta(ge=-2 * WORLD_EDGE, le=2 * WORLD_EDGE)]
Spot = tuple[_Across, _Across, Annotated[int, msgspec.Meta(ge=-1024, le=1024)]]
Filling = Literal["fill", "replace", "hollow", "walls"]
Figure = Literal["line", "cylinder", "sphere"]
Brush = Literal["raise", "lower", "smooth", "level"]
# For x and for y: the sum of any cell's coordinate and its image's.
Planes = tuple[Whole | None, Whole | None]


class Fill(Command, frozen=True):
    corners: tuple[Spot, Spot]
    block: Text
    filling: Filling = "fill"
    replaced: Text = ""  # a block's id; with none, all but air


class Draw(Command, frozen=True):
    figure: Figure
    start: Spot  # of a line; otherwise the middle, and a point on the rim
    end: Spot
    block: Text
    height: Annotated[int, msgspec.Meta(ge=1, le=LONGEST_SIDE)] = 1
    hollow: bool = False


class LayRoof(Command, frozen=True):
    corners: tuple[Spot, Spot]
    kind: RoofKind
    tiles: Text
    gable: Text
    eaves: Annotated[int, msgspec.Meta(ge=1, le=WIDEST_EAVES)] = 2
    crosswise: bool = False

    @property
    def plan(self) -> RoofPlan:
        return RoofPlan(*msgspec.structs.astuple(self))


class Sculpt(Command, frozen=True):
    spot: Spot
    brush: Brush
    radius: Annotated[int, msgspec.Meta(ge=1, le=LARGEST_BRUSH)]
    continues: bool = False  # the sweep of the dab before, so that they are undone together


class Copy(Command, frozen=True):
    corners: tuple[Spot, Spot]
    to_move: bool = False  # the next paste takes them away from here


class Paste(Command, frozen=True):
    low: Spot
    turns: Annotated[int, msgspec.Meta(ge=0, le=3)] = 0  # after the flip
    flip: bool = False
    air: bool = False  # its empty cells clear the land


class SetMirror(Command, frozen=True):
    planes: Planes = (None, None)


class Undo(Command, frozen=True):
    redo: bool = False


AnyToolCommand = Fill | Draw | LayRoof | Sculpt | Copy | Paste | SetMirror | Undo


class ToolsChanged(Event, frozen=True):
    undos: int = 0
    redos: int = 0
    mirror: Planes = (None, None)
    percent: int | None = None  # of an edit that is under way


class ClipHeld(Event, frozen=True):
    clip: PackedClip  # without its cells' data
    to_move: bool = False
