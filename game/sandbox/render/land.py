"""Draws the streamer's tiles: one Geom for each pass of each, holding only what can be seen."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from panda3d.core import (
    BoundingBox,
    BoundingVolume,
    CullFaceAttrib,
    Geom,
    GeomNode,
    GeomVertexArrayFormat,
    GeomVertexFormat,
    NodePath,
    RenderState,
    ShaderAttrib,
    TransparencyAttrib,
)

from game.engine.graphics import quad_geom
from game.sandbox.render.stage import MIRROR_VIEW, SHADOW_VIEW, Shared, Stage, shader
from game.sandbox.world.arrays import DOWN, UP, Array
from game.sandbox.world.builder import Built
from game.sandbox.world.chunks import TILE
from game.sandbox.world.looks import ANY_SIDE, MAX_TEXTURES, Pass
from game.sandbox.world.mesher import FIRST_LID, SIDES
from game.sandbox.world.streamer import SIDES as NEIGHBOURS
from game.sandbox.world.streamer import Streamer
from game.sandbox.world.tiles import Tile
from models_procedural.sandbox.textures import average_color

LAND_FORMAT = GeomVertexFormat.register_format(
    GeomVertexArrayFormat("cell", 3, Geom.NT_int32, Geom.C_other)
)
SHADOW_RANGE = 64
PLANT_SHARE = 0.8  # of the distance that is drawn in full detail
FOG_LEEWAY = 14  # blocks of land kept beyond the end of the fog
SIGHT_STEP = 2  # blocks the eye moves before sides are chosen again


class _Cut(NamedTuple):
    """Which of a tile's quads are in its Geoms."""

    sides: tuple[int, ...]
    level: float  # the eye's height, give or take `leeway`
    leeway: float
    around: tuple[float, float] | None  # where the eye is, if the fog's end runs through the tile
    plants: bool
    lacy: bool  # near enough for the holes in leaves to show


class _TileView:
    def __init__(self, built: Built, vertices: Array) -> None:
        self.built, self.vertices = built, vertices
        self.cut: _Cut | None = None
        self.nodes: list[NodePath[Any]] = []

    def clear(self) -> None:
        for node in self.nodes:
            node.remove_node()
        self.nodes = []


class LandView:
    def __init__(self, stage: Stage, streamer: Streamer) -> None:
        self._stage, self._streamer = stage, streamer
        self.culls_sides = True
        self.lace_range = math.inf  # beyond it, mipmaps have closed the holes in leaves
        self.changes = 0  # counts changes to what casts shadows
        self._views: dict[Tile, _TileView] = {}
        self._seen: tuple[object, ...] = ()
        self._shown: dict[Tile, Built] = {}
        self._origin, self._close = stage.origin, False
        self._far = stage.branch("far", shader("land", "land", "FAR"))
        bins = ("near", "near", "plants", "water")
        self._passes = [stage.branch(name, shader("land", "land")) for name in bins]
        for branch in (self._far, *self._passes[: Pass.PLANT]):
            branch.show(MIRROR_VIEW)
        for kind in (Pass.SOLID, Pass.CUTOUT):
            self._passes[kind].show(SHADOW_VIEW)
            self._passes[kind].set_tag("caster", kind.name)
        for kind in (Pass.PLANT, Pass.WATER):
            self._passes[kind].set_two_sided(True)
        self._passes[Pass.WATER].set_transparency(TransparencyAttrib.M_alpha)
        self._far_colors = np.zeros(MAX_TEXTURES, np.uint32)
        for recipe, layer in stage.sim.content.looks.layers.items():
            red, green, blue = (round(255 * part) for part in average_color(recipe))
            self._far_colors[layer] = red << 8 | green << 16 | blue << 24

    @staticmethod
    def caster_states() -> dict[str, RenderState]:
        """How the shadow camera draws each tagged pass."""
        return {
            kind.name: RenderState.make(
                ShaderAttrib.make(shader("land", "caster", "CASTER", kind.name), 1),
                CullFaceAttrib.make(CullFaceAttrib.M_cull_none),
            )
            for kind in (Pass.SOLID, Pass.CUTOUT)
        }

    def apply_quality(self) -> None:
        self._choose_shaders()
        self._seen = ()
        for view in self._views.values():
            view.cut = None

    def _choose_shaders(self) -> None:
        quality, self._close = self._stage.quality, self._stage.close_light
        self._stage.share(Shared.PLANTS, PLANT_SHARE * quality.detail, 0, 0, 0)
        extras = ["SHADOWS"] * quality.shadows + ["CLOSE"] * self._close
        for kind in (Pass.SOLID, Pass.CUTOUT, Pass.PLANT):
            self._passes[kind].set_shader(shader("land", "land", kind.name, *extras))
        reflections = ["REFLECTIONS"] * quality.reflections
        self._passes[Pass.WATER].set_shader(shader("land", "water", "WATER", "CLOSE", *reflections))

    def update(self) -> None:
        stage, shown = self._stage, self._streamer.shown
        if stage.close_light != self._close:
            self._choose_shaders()
        seen = (*(part // SIGHT_STEP for part in stage.eye), self.culls_sides)
        if seen == self._seen and shown is self._shown:
            return
        self._seen, self._shown = seen, shown
        moved, self._origin = self._origin != stage.origin, stage.origin
        for tile in [
            t for t, view in self._views.items() if moved or shown.get(t) is not view.built
        ]:
            self._views.pop(tile).clear()
        for tile, built in shown.items():
            if tile not in self._views:
                self._views[tile] = _TileView(built, self._colored(built))
            view = self._views[tile]
            if (cut := self._cut(view)) != view.cut:
                view.cut = cut
                self._compose(view, cut)
                self.changes += tile.level == 0

    def _colored(self, built: Built) -> Array:
        """Distant land is not textured: its block light gives way to the texture's mean colour."""
        vertices = built.mesh.vertices
        if built.tile.level:
            start, end = (built.mesh.starts[kind * SIDES] for kind in (Pass.WATER, Pass.WATER + 1))
            for dry in (vertices[:start], vertices[end:]):
                dry[:, :, 2] = (
                    dry[:, :, 2] & 255 | self._far_colors[dry[:, :1, 1] & MAX_TEXTURES - 1]
                )
        return vertices

    def _cut(self, view: _TileView) -> _Cut:
        """A face can be seen only from the side it faces, so about half can be left out."""
        tile, quality, old = view.built.tile, self._stage.quality, view.cut
        (x, y, z), (left, near), span = self._stage.eye, tile.corner, tile.span
        distance = tile.distance(x, y)
        casts = quality.shadows and distance < SHADOW_RANGE + TILE
        slack = SIGHT_STEP if self.culls_sides and not casts else math.inf
        faced = (
            x > left - slack,
            x < left + span + slack,
            y > near - slack,
            y < near + span + slack,
        )
        sides = [side for side in range(4) if faced[side]] + [UP, DOWN, ANY_SIDE]
        sides += [] if view.built.sealed else self._lids(tile)
        # Tiles differ in leeway, so that moving does not redo them all in one frame.
        stagger = (tile.column + 2 * tile.row) % 5
        leeway = math.inf if quality.reflections else slack + 2 + stagger
        if old and old.leeway == leeway and abs(old.level - z) <= leeway - SIGHT_STEP:
            z = old.level
        around = None
        if self.culls_sides and distance + 1.5 * span > quality.view:
            kept = (
                old
                and old.around
                and math.dist(old.around, (x, y)) < FOG_LEEWAY - SIGHT_STEP - stagger
            )
            around = old.around if old and kept else (x, y)
        near_enough = distance - 2 * SIGHT_STEP
        plants = near_enough < PLANT_SHARE * quality.detail
        return _Cut(
            tuple(sides),
            z if leeway < math.inf else 0,
            leeway,
            around,
            plants,
            near_enough < self.lace_range,
        )

    def _lids(self, tile: Tile) -> list[int]:
        others = (
            self._shown.get(Tile(0, tile.column + dx, tile.row + dy)) for dx, dy in NEIGHBOURS
        )
        return [FIRST_LID + side for side, other in enumerate(others) if not other or other.sealed]

    def _within_fog(self, quads: Array, tile: Tile, eye: tuple[float, float]) -> Array:
        """The quads whose nearest point is not lost in the fog."""
        unit, gaps = (1 << tile.level) / 16, []
        for shift, start, middle in zip((0, 10), tile.corner, eye, strict=True):
            one, other = (
                (quads[:, corner, 0] >> shift & 1023).astype(np.float32) for corner in (0, 2)
            )
            local = (middle - start) / unit
            gaps.append(
                np.maximum(
                    np.maximum(np.minimum(one, other) - local, local - np.maximum(one, other)), 0
                )
            )
        reach = (self._stage.quality.view + FOG_LEEWAY) / unit
        return quads.compress(gaps[0] ** 2 + gaps[1] ** 2 < reach**2, axis=0)

    def _compose(self, view: _TileView, cut: _Cut) -> None:
        view.clear()
        tile, mesh = view.built.tile, view.built.mesh
        parts: dict[NodePath[Any], list[Array]] = {}
        for kind in (Pass.LEAVES, Pass.SOLID, Pass.CUTOUT, Pass.PLANT, Pass.WATER):
            if kind is Pass.PLANT and not cut.plants:
                continue
            drawn_as = {Pass.LEAVES: Pass.CUTOUT if cut.lacy else Pass.SOLID}.get(kind, kind)
            branch = self._far if tile.level and kind is not Pass.WATER else self._passes[drawn_as]
            for side in cut.sides:
                start, end = mesh.starts[kind * SIDES + side : kind * SIDES + side + 2]
                if end == start:
                    continue
                quads = view.vertices[start:end]
                if side in (UP, DOWN):
                    above = (quads[:, 0, 0] >> 20) / 16 - cut.level
                    quads = quads.compress((above if side == UP else -above) < cut.leeway, axis=0)
                if len(quads):
                    parts.setdefault(branch, []).append(quads)
        bounds = BoundingBox((-1, -1, mesh.low), (TILE + 1, TILE + 1, mesh.high))
        for branch, pieces in parts.items():
            node, quads = GeomNode("tile"), np.concatenate(pieces)
            if cut.around and not len(quads := self._within_fog(quads, tile, cut.around)):
                continue
            node.set_bounds_type(BoundingVolume.BT_box)
            geom = quad_geom(LAND_FORMAT, quads)
            geom.set_bounds(bounds)
            node.add_geom(geom)
            path = branch.attach_new_node(node)
            step = 1 << tile.level
            path.set_pos_hpr_scale(self._stage.local((*tile.corner, 0)), (0, 0, 0), (step, step, 1))
            view.nodes.append(path)
