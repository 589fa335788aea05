"""The land for a software renderer, which pays for every triangle and nothing for an upload.

A tile draws only the quads that can be seen from about where the eye is. As that moves, the tiles
in the picture are looked at again; the others wait until the camera turns to them.
"""

import itertools
import math

import numpy as np

from game.engine.geometry import clamp
from game.sandbox.client.meshing.builder import Built
from game.sandbox.client.meshing.streamer import Streamer
from game.sandbox.client.render.context import SceneContext, Shared
from game.sandbox.client.render.cuts import Cut, Style
from game.sandbox.client.render.land import PLANT_SHARE, SHADOW_RANGE, LandView
from game.sandbox.client.render.sight import Sight
from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.chunks import TILE
from game.sandbox.voxels.tiles import Tile

LEEWAY, RISE = 1.5, 1.05  # blocks that the eye may move, across and up, before a new sight
LASTING, MOST_LEEWAY = 8, 8.0  # a quick eye gets the leeway of this many frames, up to this
PATIENCE = 12  # frames between new sights while land is arriving
REACH_STEP = 8  # blocks


def _box(built: Built) -> tuple[float, ...]:
    """Its middle, and half its size."""
    (left, near), half = built.tile.corner, built.tile.span / 2
    low = min((mesh.base + mesh.low for mesh in built.meshes), default=0)
    high = max((mesh.base + mesh.high for mesh in built.meshes), default=0)
    return left + half, near + half, (low + high) / 2, half + 1, half + 1, (high - low) / 2


class CutLand(LandView):
    def __init__(self, context: SceneContext, streamer: Streamer) -> None:
        super().__init__(context, streamer)
        self._sight: Sight | None = None
        self._age, self._outdated = 0, False
        self._eye, self._culled = context.eye, self.culls
        self._cuts: dict[Tile, dict[int, Cut]] = {}  # by the id of their mesh
        self._due: set[Tile] = set()
        self._boxes: dict[Tile, tuple[float, ...]] = {}

    def apply_quality(self) -> None:
        super().apply_quality()
        self._sight = None

    def _forget(self, tile: Tile) -> None:
        if tile not in self._shown or not self._shown[tile].columns:  # those outlast an edit
            self._cuts.pop(tile, None)
        self._boxes.pop(tile, None)
        self._due.discard(tile)
        self._outdated = True
        if self._sight and tile in self._shown and not self._sight.allows(self._shown[tile]):
            self._sight = None  # an edit has opened a view

    def _compose_due(self, changed: list[Tile]) -> None:
        if changed:
            self._due.update(changed)
            self._boxes.update((tile, _box(self._shown[tile])) for tile in changed)
            self._outdated = True
        sight = self._follow_eye()
        tiles = self._in_picture(list(self._due)) if self._due else ()
        self._due.difference_update(tiles)
        styles = {tile: self._style(tile, sight) for tile in tiles}
        plain = [tile for tile, style in styles.items() if style.whole or style.mirrored]
        hidden = [tile for tile, style in styles.items() if not (style.whole or style.mirrored)]
        for some in filter(None, (plain, hidden)):
            for tile, bounds in zip(some, sight.bounds(some, occluded=some is hidden), strict=True):
                self._cut(tile, sight, styles[tile], bounds)

    def _follow_eye(self) -> Sight:
        context, sight = self._context, self._sight
        before, self._eye, self._age = self._eye, context.eye, self._age + 1
        start, density, _, _ = context.shared[Shared.FOG]
        reach = REACH_STEP * math.ceil((start + 1 / density - 0.01) / REACH_STEP)
        stale = self.culls != self._culled or (self._outdated and self._age > PATIENCE)
        if sight and not stale and sight.reach == reach and sight.holds_at(context.eye):
            return sight
        moved = max(abs(context.eye[axis] - before[axis]) for axis in (0, 1))
        across = clamp(LASTING * moved, LEEWAY, MOST_LEEWAY) if moved < MOST_LEEWAY else LEEWAY
        self._sight = Sight(self._shown, context.eye, (across, across, RISE), reach)
        self._age, self._outdated, self._culled = 0, False, self.culls
        self._due = set(self._shown)
        return self._sight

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
        quality, away = self._context.quality, tile.distance(*sight.eye[:2]) - 2 * sight.leeway[0]
        return Style(
            tuple(self._lids(self._shown[tile])),
            plants=away < PLANT_SHARE * quality.detail,
            lacy=away < self.lace_range,
            whole=not self.culls or (quality.shadows and away < SHADOW_RANGE + TILE),
            mirrored=quality.reflections,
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
