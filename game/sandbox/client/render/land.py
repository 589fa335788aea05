"""Draws the streamer's tiles: one Geom for each pass of each."""

from __future__ import annotations

import math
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

from game.engine.rendering.graphics import quad_geom
from game.sandbox.client.meshing.builder import Built
from game.sandbox.client.meshing.looks import Pass
from game.sandbox.client.meshing.mesher import FIRST_LID, Mesh
from game.sandbox.client.meshing.streamer import SMOOTH_SHARE, Streamer
from game.sandbox.client.render.block_textures import far_colors
from game.sandbox.client.render.context import (
    MIRROR_VIEW,
    SHADOW_VIEW,
    SceneContext,
    Shared,
    shader,
    works,
)
from game.sandbox.client.render.cuts import SIGHT_STEP, Cut, Sight, cut_for, kept_quads
from game.sandbox.voxels.arrays import SIDEWAYS, Array
from game.sandbox.voxels.blocks import MAX_TEXTURES
from game.sandbox.voxels.chunks import TILE
from game.sandbox.voxels.tiles import Tile

LAND_FORMAT = GeomVertexFormat.register_format(
    GeomVertexArrayFormat("cell", 3, Geom.NT_int32, Geom.C_other)
)
SHADOW_RANGE = 64
PLANT_SHARE = 0.8  # of the distance that is drawn in full detail
DISSOLVE_SECONDS = 0.5
DISSOLVES_BEYOND = 40  # blocks
# Beyond this, a face that has just turned towards the eye is too thin to see, and can wait.
PATIENT_BEYOND = 56
JUMP = 4  # steps of sight in one frame, after which nothing waits


class _TileView:
    def __init__(self, context: SceneContext, built: Built) -> None:
        self._context, self.built = context, built
        self.cut: Cut | None = None
        self.nodes: dict[Pass, NodePath[Any]] = {}

    def clear(self, but: Pass | None = None) -> None:
        for kind in [kind for kind in self.nodes if kind is not but]:
            self.nodes.pop(kind).remove_node()

    def dissolve(self, kept: tuple[float, float] | None) -> None:
        """Draw only the pixels whose dither value lies in this range; None draws them all."""
        if node := self.nodes.get(Pass.SOLID):
            node.clear_attrib(ShaderAttrib)
            if kept:
                context = self._context
                node.set_shader(
                    shader(
                        "land", "far", "FAR", "DISSOLVING", *["SHADOWS"] * context.quality.shadows
                    )
                    if self.built.tile.level
                    else context.textured_shader("land", "land", "SOLID", "DISSOLVING")
                )
                node.set_shader_input("kept", kept)


def _relatives(tile: Tile) -> list[Tile]:
    parent = Tile(tile.level + 1, tile.column >> 1, tile.row >> 1)
    return [parent, *(tile.children() if tile.level else ())]


class LandView:
    def __init__(self, context: SceneContext, streamer: Streamer) -> None:
        self._context, self._streamer = context, streamer
        self.culls = True
        self.lace_range = math.inf
        self.changes = 0  # counts changes to what casts shadows
        self._views: dict[Tile, _TileView] = {}
        self._dissolving: list[tuple[_TileView, float, bool]] = []  # since when; whether it arrives
        self._seen: tuple[float, ...] | None = None
        self._culled = self.culls
        self._waiting: dict[Tile, Cut] = {}  # the oldest first
        self._shown: dict[Tile, Built] = {}
        self._origin, self._close = context.origin, (False, False)
        bins = ("near", "near", "plants", "water")
        solid = context.textured_shader("land", "land", "SOLID")  # until `apply_quality`
        self._passes = [context.branch(name, solid) for name in bins]
        self._far = {Pass.SOLID: context.branch("far", solid)}
        self._far[Pass.WATER] = context.branch("water", solid)
        for branch in (self._far[Pass.SOLID], *self._passes[: Pass.PLANT]):
            branch.show(MIRROR_VIEW)
        for kind in (Pass.SOLID, Pass.CUTOUT):
            self._passes[kind].show(SHADOW_VIEW)
            self._passes[kind].set_tag("caster", kind.name)
        self._passes[Pass.PLANT].set_two_sided(True)
        for branch in (self._passes[Pass.WATER], self._far[Pass.WATER]):
            branch.set_two_sided(True)
            branch.set_transparency(TransparencyAttrib.M_alpha)
        colors = far_colors(context.client.content).astype(np.uint32)
        self._far_colors = colors[:, 0] << 8 | colors[:, 1] << 16 | colors[:, 2] << 24

    def caster_states(self) -> dict[str, RenderState]:
        """How the shadow camera draws each tagged pass."""
        return {
            kind.name: RenderState.make(
                ShaderAttrib.make(
                    self._context.textured_shader("land", "caster", "CASTER", kind.name), 1
                ),
                CullFaceAttrib.make(CullFaceAttrib.M_cull_none),
            )
            for kind in (Pass.SOLID, Pass.CUTOUT)
        }

    def apply_quality(self) -> None:
        self._choose_shaders()
        self._seen = None
        for view in self._views.values():
            view.cut = None

    def _choose_shaders(self) -> None:
        quality = self._context.quality
        self._close = close, submerged = self._context.close_light, self._context.submerged
        self._context.share(
            Shared.RANGES, PLANT_SHARE * quality.detail, SMOOTH_SHARE * quality.detail, 0, 0
        )
        textured = self._context.textured_shader
        shadows, reflections = ["SHADOWS"] * quality.shadows, ["REFLECTIONS"] * quality.reflections
        extras = ["CLOSE", "SUBMERGED"] if submerged else shadows + ["CLOSE"] * close
        for kind in (Pass.SOLID, Pass.CUTOUT, Pass.PLANT):
            self._passes[kind].set_shader(textured("land", "land", kind.name, *extras))
        extras = ["SUBMERGED"] if submerged else reflections
        self._passes[Pass.WATER].set_shader(textured("land", "water", "WATER", *extras))
        self._far[Pass.SOLID].set_shader(shader("land", "far", "FAR", *shadows))
        self._far[Pass.WATER].set_shader(shader("land", "water", "WATER", "FAR", *reflections))

    def update(self) -> None:
        context, shown = self._context, self._streamer.shown
        if (context.close_light, context.submerged) != self._close:
            self._choose_shaders()
        if context.origin != self._origin:
            self._origin = context.origin
            for view in (*self._views.values(), *(each[0] for each in self._dissolving)):
                self._place(view)
        before, self._seen = self._seen, tuple(part // SIGHT_STEP for part in context.eye)
        jumped = not before or math.dist(before, self._seen) > JUMP or self.culls != self._culled
        self._culled = self.culls
        due = list(shown) if jumped or before != self._seen else []
        if shown is not self._shown:
            due += self._exchange(shown)
        if due:
            self._cut(due)
        # Crossing a tile's border turns a whole row of them: share that out among a few frames.
        for tile in list(self._waiting)[: None if jumped else 1 + len(self._waiting) // 6]:
            self._compose(self._views[tile], self._waiting.pop(tile))
        self._dissolve()

    def _exchange(self, shown: dict[Tile, Built]) -> list[Tile]:
        """Follow the streamer. Returns the tiles that are new, and those whose lids may change."""
        before, self._shown, context = self._shown, shown, self._context

        def replaces(tile: Tile, others: dict[Tile, Built]) -> bool:
            far = tile.distance(*context.eye[:2]) > DISSOLVES_BEYOND and works("dissolving")
            return far and tile not in others and any(each in others for each in _relatives(tile))

        for tile in [tile for tile, built in before.items() if shown.get(tile) is not built]:
            view = self._views.pop(tile)
            self._waiting.pop(tile, None)
            view.clear(but=Pass.SOLID if replaces(tile, shown) else None)
            if view.nodes:
                self._dissolving.append((view, context.seconds, False))
        fresh = [tile for tile in shown if tile not in self._views]
        for tile in fresh:
            self._views[tile] = _TileView(context, shown[tile])
            if replaces(tile, before):
                self._dissolving.append((self._views[tile], context.seconds, True))
        changed = (*fresh, *(before.keys() - shown.keys()))
        beside = {Tile(t.level, t.column + dx, t.row + dy) for t in changed for dx, dy in SIDEWAYS}
        return fresh + sorted(beside.intersection(shown).difference(fresh))

    def _dissolve(self) -> None:
        """A tile and its finer or coarser replacement share out the pixels for a moment."""
        going, self._dissolving = self._dissolving, []
        for view, since, arrives in going:
            share = (self._context.seconds - since) / DISSOLVE_SECONDS
            if share < 1:
                view.dissolve((0, share) if arrives else (share, 1))
                self._dissolving.append((view, since, arrives))
            elif arrives:
                view.dissolve(None)
            else:
                view.clear()

    def _cut(self, tiles: list[Tile]) -> None:
        quality = self._context.quality
        whole = (SHADOW_RANGE + TILE) * quality.shadows if self.culls else math.inf
        plants = PLANT_SHARE * quality.detail
        sight = Sight(
            self._context.eye, quality.view, whole, quality.reflections, plants, self.lace_range
        )
        for tile in tiles:
            view = self._views[tile]
            cut = cut_for(tile, sight, self._lids(view.built), view.cut)
            distant = view.built.sealed and tile.distance(*sight.eye[:2]) > PATIENT_BEYOND
            if view.cut and distant and cut != view.cut:
                self._waiting[tile] = cut
                continue
            self._waiting.pop(tile, None)
            if cut != view.cut:
                self._compose(view, cut)

    def _lids(self, built: Built) -> list[int]:
        """The sides on which a cave would otherwise end in nothing, or a crack show in far land."""
        tile, shown = built.tile, self._shown
        if built.sealed and not tile.level:
            return []
        level, column, row = tile
        others = (shown.get(Tile(level, column + dx, row + dy)) for dx, dy in SIDEWAYS)
        if level:  # built-on land may lie lower than the generator says
            open_sides = (not other or other.patched for other in others)
        else:
            open_sides = (not other or other.sealed for other in others)
        return [FIRST_LID + side for side, is_open in enumerate(open_sides) if is_open]

    def _compose(self, view: _TileView, cut: Cut) -> None:
        view.clear()
        view.cut, tile = cut, view.built.tile
        self.changes += tile.level == 0
        for mesh in view.built.meshes:
            self._add_mesh(view, mesh, kept_quads(tile, mesh, cut, self._context.quality.view))
        self._place(view)

    def _add_mesh(self, view: _TileView, mesh: Mesh, passes: dict[Pass, Array]) -> None:
        for kind, quads in passes.items():
            far = view.built.tile.level > 0
            if far:  # it is not textured: its block light gives way to the texture's mean colour
                colors = self._far_colors[quads[:, :1, 1] & MAX_TEXTURES - 1]
                quads[:, :, 2] = quads[:, :, 2] & 255 | colors
            geom, node = quad_geom(LAND_FORMAT, quads), GeomNode("tile")
            geom.set_bounds(BoundingBox((-1, -1, mesh.low), (TILE + 1, TILE + 1, mesh.high)))
            node.set_bounds_type(BoundingVolume.BT_box)
            node.add_geom(geom)
            if lowest := view.nodes.get(kind):  # a higher band hangs from the lowest
                lowest.attach_new_node(node).set_z(mesh.base - lowest.get_z())
            else:
                view.nodes[kind] = (self._far if far else self._passes)[kind].attach_new_node(node)
                view.nodes[kind].set_z(mesh.base)

    def _place(self, view: _TileView) -> None:
        tile = view.built.tile
        (x, y, _), step = self._context.local((*tile.corner, 0)), 1 << tile.level
        for node in view.nodes.values():
            node.set_pos_hpr_scale((x, y, node.get_z()), (0, 0, 0), (step, step, 1))
