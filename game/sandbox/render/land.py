"""Draws the streamer's tiles: one Geom for each pass of each, holding only what can be seen."""

from __future__ import annotations

from typing import Any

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

from game.engine.graphics import MAX_QUADS, quad_geom
from game.sandbox.render.stage import MIRROR_VIEW, SHADOW_VIEW, Stage, shader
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
    GeomVertexArrayFormat("cell", 3, Geom.NT_uint32, Geom.C_other)
)
SHADOW_RANGE = 64
# Sides first, for they hide more ground than the ground hides of them.
DRAW_ORDER = (0, 1, 2, 3, UP, DOWN, ANY_SIDE)
SIGHT_STEP = 4  # blocks the eye moves before sides are chosen again


class _TileView:
    def __init__(self, built: Built, vertices: Array) -> None:
        self.built, self.vertices = built, vertices
        self.sides: tuple[int, ...] = ()
        self.nodes: list[NodePath[Any]] = []

    def clear(self) -> None:
        for node in self.nodes:
            node.remove_node()
        self.nodes = []


class LandView:
    def __init__(self, stage: Stage, streamer: Streamer) -> None:
        self._stage, self._streamer = stage, streamer
        self.culls_sides = True
        self.changes = 0  # counts changes to what casts shadows
        self._views: dict[Tile, _TileView] = {}
        self._seen: tuple[object, ...] = ()
        self._shown: dict[Tile, Built] = {}
        self._origin = stage.origin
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
        quality = self._stage.quality
        shadows = ["SHADOWS"] * quality.shadows
        for kind in (Pass.SOLID, Pass.CUTOUT, Pass.PLANT):
            self._passes[kind].set_shader(shader("land", "land", kind.name, *shadows))
        reflections = ["REFLECTIONS"] * quality.reflections
        self._passes[Pass.WATER].set_shader(shader("land", "water", "WATER", *reflections))
        self._seen = ()

    def update(self) -> None:
        stage, shown = self._stage, self._streamer.shown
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
            if (sides := self._sides(built)) != view.sides:
                view.sides = sides
                self._compose(view)
                self.changes += tile.level == 0

    def _colored(self, built: Built) -> Array:
        """Distant land is not textured: its block light gives way to the texture's mean colour."""
        vertices = built.mesh.vertices
        if built.tile.level:
            dry = vertices[: built.mesh.starts[Pass.WATER * SIDES]]
            dry[:, :, 2] = dry[:, :, 2] & 255 | self._far_colors[dry[:, :1, 1] & MAX_TEXTURES - 1]
        return vertices

    def _sides(self, built: Built) -> tuple[int, ...]:
        """A face can be seen only from the side it faces, so whole directions can be left out."""
        tile, mesh, quality = built.tile, built.mesh, self._stage.quality
        (x, y, z), (left, near), span = self._stage.eye, tile.corner, tile.span
        casts = quality.shadows and tile.distance(x, y) < SHADOW_RANGE + TILE
        leeway = SIGHT_STEP if self.culls_sides and not casts else np.inf
        depth = np.inf if quality.reflections else leeway
        faced = (
            x > left - leeway,
            x < left + span + leeway,
            y > near - leeway,
            y < near + span + leeway,
            z > mesh.low - depth,
            z < mesh.high + depth,
            True,
        )
        lids = () if built.sealed else self._lids(tile)
        return (*(side for side in DRAW_ORDER if faced[side]), *lids)

    def _lids(self, tile: Tile) -> list[int]:
        others = (
            self._shown.get(Tile(0, tile.column + dx, tile.row + dy)) for dx, dy in NEIGHBOURS
        )
        return [FIRST_LID + side for side, other in enumerate(others) if not other or other.sealed]

    def _compose(self, view: _TileView) -> None:
        view.clear()
        tile, mesh = view.built.tile, view.built.mesh
        parts: dict[NodePath[Any], list[Array]] = {}
        for kind in Pass:
            branch = self._far if tile.level and kind is not Pass.WATER else self._passes[kind]
            for side in view.sides:
                start, end = mesh.starts[kind * SIDES + side : kind * SIDES + side + 2]
                if end > start:
                    parts.setdefault(branch, []).append(view.vertices[start:end])
        bounds = BoundingBox((-1, -1, mesh.low), (TILE + 1, TILE + 1, mesh.high))
        for branch, pieces in parts.items():
            node, quads = GeomNode("tile"), np.concatenate(pieces)
            node.set_bounds_type(BoundingVolume.BT_box)
            for start in range(0, len(quads), MAX_QUADS):
                geom = quad_geom(LAND_FORMAT, quads[start : start + MAX_QUADS])
                geom.set_bounds(bounds)
                node.add_geom(geom)
            path = branch.attach_new_node(node)
            step = 1 << tile.level
            path.set_pos_hpr_scale(self._stage.local((*tile.corner, 0)), (0, 0, 0), (step, step, 1))
            view.nodes.append(path)
