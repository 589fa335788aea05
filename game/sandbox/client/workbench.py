"""The builder's tool in hand, its settings and selection, and the command that a click gives."""

import math
from collections import Counter
from collections.abc import Callable
from typing import Literal

import numpy as np

from game.sandbox.client.replica import Replica
from game.sandbox.common.figures import round_region
from game.sandbox.common.roofing import RoofKind
from game.sandbox.protocol import tools as t
from game.sandbox.protocol.commands import Command
from game.sandbox.protocol.rights import may
from game.sandbox.voxels.arrays import NORMALS, UP, Cell, beside
from game.sandbox.voxels.body import Vector
from game.sandbox.voxels.clips import LONGEST_SIDE, Clip, Region, read_region, shifted
from game.sandbox.voxels.rays import cast, enter_box

Tool = Literal["hand", "select", "line", "cylinder", "sphere", "roof", "paste", "brush", "mirror"]
MirrorKind = Literal["across", "along", "both"]  # as the builder faces
TWO_POINTS = ("select", "line", "cylinder", "sphere", "roof")
ADDING = ("line", "cylinder", "sphere", "paste")  # they aim beside a block, not at it
REACH, IN_THE_AIR = 128, 12  # blocks; with nothing in reach, the cursor floats so far off


class Workbench:
    def __init__(self, replica: Replica, send: Callable[[Command], None]) -> None:
        self._replica, self._send = replica, send
        self.tool: Tool = "hand"
        self.cursor: Cell | None = None
        self.anchor: Cell | None = None  # the first of two points
        self.region: Region | None = None  # the selection
        self.corner: Cell | None = None  # the first of a box that is being marked with no tool
        self.face = UP  # of the selection, which `grow` moves
        self.stand_in = ""  # a material that the hotbar cannot hold, such as water
        self.height, self.hollow = 4, False
        self.roof: RoofKind = "hip_gable"
        self.tiles, self.gable, self.eaves, self.crosswise = (
            "roof_tiles_roof",
            "lacquer_planks",
            2,
            False,
        )
        self.brush: t.Brush = "raise"
        self.radius = 4
        self.mirror: MirrorKind = "across"
        self.between = False  # the mirror stands between two cells, for an even width
        self.clip: Clip | None = None
        self.moving, self.turns, self.flipped, self.air = False, 0, False, False
        self.offset: Cell = (0, 0, 0)  # of the clip, from the cursor
        self.covering = False  # the roof's page is open, and shows it on the selection
        self._sight: object = None

    @property
    def allowed(self) -> bool:
        return self._replica.status.creative and may(self._replica.company.me.role, t.Fill)

    @property
    def material(self) -> str:
        return self.stand_in or self._replica.item.block

    def choose(self, tool: Tool) -> None:
        self.tool, self.anchor = tool, None
        self.corner = self.corner if tool == "hand" else None

    def hold(self, event: t.ClipHeld) -> None:
        self.clip, self.moving = event.clip.unpack(), event.to_move
        self.turns, self.flipped, self.offset = 0, False, (0, 0, 0)
        self.choose("paste")

    # Aiming

    def aim(self, eye: Vector, ray: Vector) -> None:
        """A roof's or a cylinder's second point is on the level of its first."""
        distance, level = IN_THE_AIR + 0.0, None
        hit = cast(self._replica.land, eye, ray, REACH, solid_only=True)
        if self.anchor and self.tool in ("roof", "cylinder") and ray[2] < 0:
            away = (self.anchor[2] + (self.tool == "roof") - eye[2]) / ray[2]
            if 0 < away < REACH:
                distance, level, hit = away, self.anchor[2], None
        if hit:
            self.cursor = beside(hit.cell, hit.face) if self.tool in ADDING else hit.cell
        else:
            x, y, z = (math.floor(at + distance * step) for at, step in zip(eye, ray, strict=True))
            z = max(0, min(self._replica.land.height - 1, z))
            self.cursor = x, y, z if level is None else level
        entry = self.region and enter_box(eye, ray, (*self.region.low, *self.region.high))
        sight = tuple(round(part, 3) for part in (*eye, *ray)), self.anchor
        if sight != self._sight:  # a face stays lit while it is pushed past the line of sight
            self._sight, self.face = sight, entry[1] if entry and entry[0] else UP

    @property
    def pasted(self) -> Region | None:
        """The clip stands on the cursor, by the middle of its floor."""
        if not (self.clip and self.cursor):
            return None
        width, depth, height = self.clip.size
        size = (depth, width, height) if self.turns % 2 else (width, depth, height)
        low = shifted(self.cursor, (size[0] // 2, size[1] // 2, 0), -1)
        return Region.at(shifted(low, self.offset), size)

    @property
    def pointed(self) -> Cell:
        """With no tool: the block in reach that is aimed at, or else where one stands."""
        return self._replica.aim.cell or self._replica.body.cell

    @property
    def marked(self) -> Region | None:
        return self.corner and Region.between(self.corner, self.pointed)

    def roofing(self, corners: tuple[Cell, Cell]) -> t.LayRoof:
        return t.LayRoof(corners, self.roof, self.tiles, self.gable, self.eaves, self.crosswise)

    @property
    def order(self) -> t.AnyToolCommand | None:
        """What a click would ask of the world."""
        tool, anchor, cursor = self.tool, self.anchor, self.cursor
        if tool == "roof" and self.covering and self.region and not anchor:
            return self.roofing((self.region.low, self.region.last))
        if not cursor:
            return None
        if anchor and (tool == "line" or tool == "cylinder" or tool == "sphere"):
            return t.Draw(tool, anchor, cursor, self.material, self.height, self.hollow)
        if anchor and tool == "roof":
            return self.roofing((anchor, (*cursor[:2], anchor[2])))
        if tool == "paste" and (region := self.pasted):
            return t.Paste(region.low, self.turns, self.flipped, self.air)
        if tool == "brush":
            return t.Sculpt(cursor, self.brush, self.radius)
        if tool == "mirror":
            x, y = (2 * at + self.between for at in cursor[:2])
            by_x = (self._replica.motion.facing % 2 == 0) == (self.mirror == "across")
            return t.SetMirror(
                (x, y) if self.mirror == "both" else (x, None) if by_x else (None, y)
            )
        return None

    @property
    def outline(self) -> Region | None:
        """Around what is being marked out."""
        match order := self.order:
            case t.Draw(figure="line"):
                return Region.between(order.start, order.end)
            case t.Draw():
                height = None if order.figure == "sphere" else order.height
                return round_region(order.start, order.end, height)
            case t.LayRoof():
                return Region.between(*order.corners)
            case t.Paste():
                return self.pasted
        if self.anchor and self.cursor:
            return Region.between(self.anchor, self.cursor)
        return self.region if self.tool == "select" else self.marked

    # Acting

    def click(self) -> None:
        if not self.cursor:
            return
        if self.tool in TWO_POINTS and not self.anchor:
            self.anchor = self.cursor
        elif self.tool == "select":
            self.region, self.anchor = self.outline, None
        elif order := self.order:
            self.anchor = None
            self._send(order)
            if self.tool == "mirror":
                self.choose("hand")
            elif self.tool == "paste" and self.moving:
                self.region, self.moving = self.pasted, False
                self.choose("select")

    def sweep(self) -> None:
        """A brush's next dab, while it is held down."""
        if self.cursor:
            self._send(t.Sculpt(self.cursor, self.brush, self.radius, continues=True))

    def grow(self, by: int) -> None:
        """Whatever size the tool has."""
        if self.tool == "select":
            self.push(self.face, by)
        elif self.tool == "cylinder":
            self.height = max(1, min(LONGEST_SIDE, self.height + by))
        elif self.tool == "roof":
            self.eaves = max(1, min(t.WIDEST_EAVES, self.eaves + by))
        elif self.tool == "brush":
            self.radius = max(1, min(t.LARGEST_BRUSH, self.radius + by))
        elif self.tool == "paste":
            self.nudge(UP, by)

    def turn(self) -> None:
        if self.tool == "paste":
            self.turns = (self.turns - 1) % 4
        elif self.tool == "roof":
            self.crosswise = not self.crosswise
        elif self.tool in ("cylinder", "sphere"):
            self.hollow = not self.hollow

    def flip(self) -> None:
        """Left for right, as the builder sees it."""
        sideways = 2 * (self._replica.motion.facing % 2)
        self.flipped, self.turns = not self.flipped, (sideways - self.turns) % 4

    def nudge(self, face: int, by: int) -> None:
        self.offset = shifted(self.offset, NORMALS[face], by)

    def push(self, face: int, by: int) -> None:
        """Move a face of the selection outwards. Pushed through the other, it takes that along."""
        if not self.region:
            return
        ends, axis = [list(self.region.last), list(self.region.low)], face // 2
        moved, other = ends[face % 2], ends[1 - face % 2]
        moved[axis] += by * (sign := NORMALS[face][axis])
        if sign * (moved[axis] - other[axis]) < 0:
            other[axis] = moved[axis]
        if 0 <= moved[2] < self._replica.land.height:
            self.region = Region.between(
                (moved[0], moved[1], moved[2]), (other[0], other[1], other[2])
            )

    def fill(self, filling: t.Filling, block: str | None = None, replaced: str = "") -> None:
        if region := self.region:
            self._send(t.Fill((region.low, region.last), block or self.material, filling, replaced))

    def copy(self, *, to_move: bool = False) -> None:
        if self.region:
            self._send(t.Copy((self.region.low, self.region.last), to_move))

    def cover(self) -> None:
        if self.region:
            self._send(self.roofing((self.region.low, self.region.last)))

    def selected_blocks(self) -> list[tuple[str, int]]:
        """Those in view, the commonest first."""
        land, tally = self._replica.land, Counter[str]()
        if self.region and not self.region.too_large:
            counts = np.bincount(read_region(self.region, land.chunks.get, land.height).ravel())
            for number in np.flatnonzero(counts).tolist():
                tally[land.blocks.states[number].id] += int(counts[number])
        return tally.most_common()

    def describe(self) -> dict[str, object]:
        """Its part of a script's `state`."""
        box = self.region or self.marked
        region = box and [box.low, box.last]
        return {"tool": self.tool, "cursor": self.cursor, "selection": region}
