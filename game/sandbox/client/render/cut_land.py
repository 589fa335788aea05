"""The land for a software renderer, which pays for every triangle and nothing for an upload.

A tile draws only the quads that can be seen from about where the eye is. As that moves, the tiles
in the picture are looked at again; the others wait until the camera turns to them.
"""

import itertools
import math

import numpy as np

from game.sandbox.client.meshing.builder import Built
from game.sandbox.client.meshing.streamer import Streamer
from game.sandbox.client.render.atmosphere import GLOOM_REACH
from game.sandbox.client.render.context import SceneContext, Shared
from game.sandbox.client.render.cuts import Cut, Style
from game.sandbox.client.render.land import PLANT_SHARE, SHADOW_RANGE, LandView
from game.sandbox.client.render.sight import Sight
from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.chunks import TILE
from game.sandbox.voxels.tiles import Tile

LEEWAY, RISE = 1.2, 1.05  # blocks that the eye may move, across and up, before a new sight
LASTING, MOST_LEEWAY = 8, 8.0  # a quick eye gets the leeway of this many frames, up to this
LEAD = 0.8  # the share of that by which a sight's middle lies ahead
WARNING, FEWEST = 3, 6  # frames before its end that a sight is renewed; tiles renewed in each
PATIENCE = 12  # frames between new sights while land is arriving
REACH_STEP = 8  # blocks


def _box(built: Built) -> tuple[float, ...]:
    """Its middle, and half its size."""
    (left, near), half = built.tile.corner, built.tile.span / 2
    low = min((mesh.base + mesh.low for mesh in built.meshes), default=0)
    high = built.top
    return left + half, near + half, (low + high) / 2, half + 1, half + 1, (high - low) / 2


class CutLand(LandView):
    def __init__(self, context: SceneContext, streamer: Streamer) -> None:
        super().__init__(context, streamer)
        self._sight: Sight | None = None
        self._age, self._outdated = 0, False
        self._eye, self._made_for = context.eye, (self.culls, False)
        self._cuts: dict[Tile, dict[int, Cut]] = {}  # by the id of their mesh
        self._due: set[Tile] = set()
        self._last_sight: Sight | None = None
        self._lasting: set[Tile] = set()  # those that were cut for it
        self._boxes: dict[Tile, tuple[float, ...]] = {}

    @property
    def _dusky(self) -> bool:
        context = self._context
        return context.close_light and not (context.submerged or context.quality.shadows)

    def apply_quality(self) -> None:
        super().apply_quality()
        self._sight = None

    def _forget(self, tile: Tile) -> None:
        if tile not in self._shown or not self._shown[tile].columns:  # those outlast an edit
            self._cuts.pop(tile, None)
        self._boxes.pop(tile, None)
        self._due.discard(tile)
        self._outdated |= tile not in self._shown
        if self._sight and tile in self._shown and not self._sight.allows(self._shown[tile]):
            self._sight = None  # an edit has opened a view

    def _compose_due(self, changed: list[Tile]) -> None:
        if changed:
            self._due.update(changed)
            self._lasting.difference_update(changed)
            self._boxes.update((tile, _box(self._shown[tile])) for tile in changed)
            if sight := self._sight:  # flowing water remakes tiles, and hides nothing
                self._outdated |= not all(sight.knows(self._shown[tile]) for tile in changed)
        sight = self._follow_eye()
        styles = {tile: self._style(tile, sight) for tile in self._take_due()} if self._due else {}
        plain = [tile for tile, style in styles.items() if style.whole or style.mirrored]
        hidden = [tile for tile, style in styles.items() if not (style.whole or style.mirrored)]
        for some in filter(None, (plain, hidden)):
            for tile, bounds in zip(some, sight.bounds(some, occluded=some is hidden), strict=True):
                self._cut(tile, sight, styles[tile], bounds)

    def _follow_eye(self) -> Sight:
        context, sight, (x, y, z) = self._context, self._sight, self._context.eye
        dx, dy = x - self._eye[0], y - self._eye[1]
        if (speed := max(abs(dx), abs(dy))) > MOST_LEEWAY:  # a jump says nothing of the next frame
            dx = dy = speed = 0
        self._eye, self._age = context.eye, self._age + 1
        start, density, _, _ = context.shared[Shared.FOG]
        reach = REACH_STEP * math.ceil((start + 1 / density - 0.01) / REACH_STEP)
        if sight and (sight.reach, *self._made_for) != (reach, self.culls, self._dusky):
            sight = None
        if sight and sight.loose and sight.covers(context.eye) and not sight.holds_at(context.eye):
            sight = self._sight = sight.from_room_of(context.eye)
            self._due |= self._shown.keys() & sight.hollow
            self._lasting -= sight.hollow.keys()
        frames = min(LASTING, MOST_LEEWAY / (speed or 1))
        warning = min(WARNING, frames)
        if (
            sight
            and sight.holds_at(context.eye)
            and sight.covers((x + warning * dx, y + warning * dy, z))
            and not (self._outdated and self._age > PATIENCE)
        ):
            return sight
        across, lead = max(LEEWAY, frames * speed), LEAD * frames
        middle = x + lead * dx, y + lead * dy, z
        self._sight = Sight(self._shown, context.eye, middle, (across, across, RISE), reach)
        self._age, self._outdated, self._made_for = 0, False, (self.culls, self._dusky)
        self._last_sight, self._lasting = sight, self._shown.keys() - self._due
        self._due = set(self._shown)
        return self._sight

    def _take_due(self) -> list[Tile]:
        """Those in the picture. While the last sight holds, its cuts are renewed in turns."""
        last, eye = self._last_sight, self._context.eye
        if not (last and last.holds_at(eye)):
            if last and last.loose and last.covers(eye):
                self._lasting -= last.hollow.keys()
            else:
                self._last_sight, self._lasting = None, set()
        tiles = sorted(self._in_picture(list(self._due)), key=self._lasting.__contains__)
        waiting = len(self._lasting.intersection(tiles))
        turns = max(1, WARNING + 1 - self._age)
        del tiles[len(tiles) - waiting + max(FEWEST, waiting // turns) :]
        self._due.difference_update(tiles)
        return tiles

    def _in_picture(self, tiles: list[Tile]) -> list[Tile]:
        context = self._context
        if context.quality.shadows or context.quality.reflections:  # other cameras draw them too
            return tiles
        boxes = np.array([self._boxes[tile] for tile in tiles])
        across, up = context.lens.get_film_size() / 2
        axes = np.array(context.camera.get_mat().get_upper_3())
        inwards = (((1, across, 0), (-1, across, 0), (0, up, 1), (0, up, -1)) @ axes).T
        depths = (boxes[:, :3] - context.eye) @ inwards + boxes[:, 3:] @ np.abs(inwards)
        return list(itertools.compress(tiles, (depths.min(axis=1) > 0).tolist()))

    def _style(self, tile: Tile, sight: Sight) -> Style:
        quality, away = (
            self._context.quality,
            tile.distance(*sight.middle[:2]) - 2 * sight.leeway[0],
        )
        return Style(
            tuple(self._lids(self._shown[tile])),
            plants=away < PLANT_SHARE * quality.detail,
            lacy=away < self.lace_range,
            whole=not self.culls or (quality.shadows and away < SHADOW_RANGE + TILE),
            mirrored=quality.reflections,
            close=self._dusky and away < GLOOM_REACH and not tile.level,
        )

    def _cut(self, tile: Tile, sight: Sight, style: Style, bounds: Array) -> None:
        view, old = self._views[tile], self._cuts.get(tile, {})
        meshes = (mesh for mesh in view.built.meshes if len(mesh.vertices))
        self._cuts[tile] = cuts = {
            id(mesh): old.get(id(mesh)) or Cut(tile, mesh) for mesh in meshes
        }
        changed = [key for key, cut in cuts.items() if cut.follow(sight, style, bounds)]
        for key in view.geoms.keys() & changed:
            view.geoms[key] = {}
        if changed or cuts.keys() != old.keys() or not view.nodes:
            view.clear()
            for cut in cuts.values():
                if not self._add_again(view, cut.mesh):
                    for kind, quads in cut.passes():
                        self._add(view, kind, cut.mesh, quads)
