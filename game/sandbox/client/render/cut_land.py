"""The land for a software renderer, which pays for every triangle and nothing for an upload.

A tile draws only the quads that can be seen from about where the eye is, and is cut again as that
moves.
"""

import math

from game.sandbox.client.meshing.streamer import Streamer
from game.sandbox.client.render.context import SceneContext
from game.sandbox.client.render.cuts import SIGHT_STEP, Cut, Sight, cut_for, kept_quads
from game.sandbox.client.render.land import PLANT_SHARE, SHADOW_RANGE, LandView
from game.sandbox.client.render.tile_view import TileView
from game.sandbox.voxels.chunks import TILE
from game.sandbox.voxels.tiles import Tile

# Beyond this, a face that has just turned towards the eye is too thin to see, and can wait.
PATIENT_BEYOND = 56
JUMP = 4  # steps of sight in one frame, after which nothing waits


class CutLand(LandView):
    def __init__(self, context: SceneContext, streamer: Streamer) -> None:
        super().__init__(context, streamer)
        self._seen: tuple[float, ...] | None = None
        self._culled = self.culls
        self._cuts: dict[Tile, Cut] = {}
        self._waiting: dict[Tile, Cut] = {}  # the oldest first

    def apply_quality(self) -> None:
        super().apply_quality()
        self._seen = None
        self._cuts.clear()

    def _forget(self, tile: Tile) -> None:
        self._cuts.pop(tile, None)
        self._waiting.pop(tile, None)

    def _compose_due(self, changed: list[Tile]) -> None:
        before, self._seen = self._seen, tuple(part // SIGHT_STEP for part in self._context.eye)
        jumped = not before or math.dist(before, self._seen) > JUMP or self.culls != self._culled
        self._culled = self.culls
        if due := list(self._shown) if jumped or before != self._seen else changed:
            self._cut(due)
        # Crossing a tile's border turns a whole row of them: share that out among a few frames.
        for tile in list(self._waiting)[: None if jumped else 1 + len(self._waiting) // 6]:
            self._compose(self._views[tile], self._waiting.pop(tile))

    def _cut(self, tiles: list[Tile]) -> None:
        quality = self._context.quality
        whole = (SHADOW_RANGE + TILE) * quality.shadows if self.culls else math.inf
        plants = PLANT_SHARE * quality.detail
        sight = Sight(
            self._context.eye, quality.view, whole, quality.reflections, plants, self.lace_range
        )
        for tile in tiles:
            view, old = self._views[tile], self._cuts.get(tile)
            cut = cut_for(tile, sight, self._lids(view.built), old)
            distant = view.built.sealed and tile.distance(*sight.eye[:2]) > PATIENT_BEYOND
            if old and distant and cut != old:
                self._waiting[tile] = cut
                continue
            self._waiting.pop(tile, None)
            if cut != old:
                self._compose(view, cut)

    def _compose(self, view: TileView, cut: Cut) -> None:
        view.clear()
        tile = view.built.tile
        self._cuts[tile] = cut
        for mesh in view.built.meshes:
            for kind, quads in kept_quads(tile, mesh, cut, self._context.quality.view).items():
                self._add(view, kind, mesh, quads)
