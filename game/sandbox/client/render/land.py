"""Draws the streamer's tiles. `CutLand` and `WholeLand` are the two ways to choose their quads."""

from __future__ import annotations

import math
from collections.abc import Container
from typing import Any

import numpy as np
from panda3d.core import (
    CullFaceAttrib,
    NodePath,
    RenderState,
    ShaderAttrib,
    ShaderInput,
    TransparencyAttrib,
)

from game.sandbox.client.meshing.builder import Built
from game.sandbox.client.meshing.looks import Pass
from game.sandbox.client.meshing.mesher import FIRST_LID, Mesh
from game.sandbox.client.meshing.streamer import Streamer
from game.sandbox.client.render.block_textures import block_sampler, far_colors
from game.sandbox.client.render.context import (
    MIRROR_VIEW,
    SHADOW_VIEW,
    SceneContext,
    Shared,
    shader,
    works,
)
from game.sandbox.client.render.tile_view import BROAD, Batch, TileView
from game.sandbox.voxels.arrays import SIDEWAYS, Array
from game.sandbox.voxels.blocks import MAX_TEXTURES
from game.sandbox.voxels.tiles import Tile

SHADOW_RANGE = 64
CASTERS_WITHIN = 2 * SHADOW_RANGE  # the corners of what the shadow camera sees
PLANT_SHARE = 0.8  # of the distance that is drawn in full detail
DISSOLVE_SECONDS = 0.5
DISSOLVES_BEYOND = 40  # blocks


def dissolves(tile: Tile, others: Container[Tile], x: float, y: float) -> bool:
    """Whether it trades places by degrees with its parent or children among `others`.

    The parent's distance decides for them all, or a child would fade in over nothing.
    """
    parent = Tile(tile.level + 1, tile.column >> 1, tile.row >> 1)
    if tile in others:
        return False
    if parent in others:
        return parent.distance(x, y) > DISSOLVES_BEYOND
    split = tile.level > 0 and any(child in others for child in tile.children())
    return split and tile.distance(x, y) > DISSOLVES_BEYOND


class LandView:
    def __init__(self, context: SceneContext, streamer: Streamer) -> None:
        self._context, self._streamer = context, streamer
        self.culls = True
        self.lace_range = math.inf
        self.changes = 0  # counts changes to what casts shadows
        self._views: dict[Tile, TileView] = {}
        self._dissolving: list[tuple[TileView, float, bool]] = []  # since when; whether it arrives
        self._shown: dict[Tile, Built] = {}
        self._origin, self._close = context.origin, (False, False, True)
        bins = ("near", "near", "plants", "water")
        solid = context.textured_shader("land", "land", "SOLID")  # until `apply_quality`
        self._passes: dict[Batch, NodePath[Any]] = {
            Pass(kind): context.branch(name, solid) for kind, name in enumerate(bins)
        }
        self._passes[BROAD] = context.branch("near", solid)
        self._passes[Pass.LEAVES] = self._passes[Pass.SOLID]
        self._far: dict[Batch, NodePath[Any]] = {Pass.SOLID: context.branch("far", solid)}
        self._far[Pass.WATER] = context.branch("water", solid)
        mirrored = self._passes[Pass.SOLID], self._passes[Pass.CUTOUT], self._passes[BROAD]
        for branch in (self._far[Pass.SOLID], *mirrored):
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
        context = self._context
        for kind, branch in self._passes.items():
            sampler = block_sampler(
                packed=context.packed,
                filtered=context.quality.antialiasing,
                repeats=kind is not Pass.PLANT,
            )
            branch.set_shader_input(ShaderInput("textures", context.textures, sampler))
        self._choose_shaders()

    @property
    def _dusky(self) -> bool:
        """Whether light from beside the eye is worked out at corners, but for `BROAD` quads."""
        return False

    def _choose_shaders(self) -> None:
        context, quality = self._context, self._context.quality
        self._close = context.close_light, context.submerged, context.near_river
        close, submerged, near_river = self._close
        smooth = self._streamer.smooth_share * quality.detail
        self._context.share(Shared.RANGES, PLANT_SHARE * quality.detail, smooth, 0, 0)
        textured = self._context.textured_shader
        shadows, reflections = ["SHADOWS"] * quality.shadows, ["REFLECTIONS"] * quality.reflections
        extras = ["CLOSE", "SUBMERGED"] if submerged else shadows + ["CLOSE"] * close
        for kind in (Pass.SOLID, Pass.CUTOUT, Pass.PLANT):
            own = ["DUSKY"] if self._dusky and kind is not Pass.CUTOUT else extras
            self._passes[kind].set_shader(textured("land", "land", kind.name, *own))
        self._passes[BROAD].set_shader(textured("land", "land", "SOLID", *extras))
        plain = not (close or near_river)
        extras = ["SUBMERGED"] if submerged else reflections or ["PLAIN"] * plain
        self._passes[Pass.WATER].set_shader(textured("land", "water", "WATER", *extras))
        self._far[Pass.SOLID].set_shader(shader("land", "far", "FAR", *shadows))
        self._far[Pass.WATER].set_shader(shader("land", "water", "WATER", "FAR", *reflections))

    @property
    def outdated(self) -> bool:
        return self._streamer.shown is not self._shown

    def update(self) -> None:
        context, shown = self._context, self._streamer.shown
        if (context.close_light, context.submerged, context.near_river) != self._close:
            self._choose_shaders()
        if context.origin != self._origin:
            self._origin = context.origin
            self._follow_origin()
        self._compose_due([] if shown is self._shown else self._exchange(shown))
        self._dissolve()

    def _follow_origin(self) -> None:
        for view in (*self._views.values(), *(each[0] for each in self._dissolving)):
            view.follow_origin()

    def _view_of(self, built: Built, before: TileView | None) -> TileView:
        return TileView(self._context, built, before)

    def _compose_due(self, changed: list[Tile]) -> None:
        """Once a frame, with the tiles that are new and those whose lids may change."""
        raise NotImplementedError

    def _forget(self, tile: Tile) -> None:
        """Its view is no longer shown."""
        raise NotImplementedError

    def _exchange(self, shown: dict[Tile, Built]) -> list[Tile]:
        """Follow the streamer. Returns the tiles that are new, and those whose lids may change."""
        before, self._shown, context = self._shown, shown, self._context

        def replaces(tile: Tile, others: dict[Tile, Built]) -> bool:
            return dissolves(tile, others, *context.eye[:2]) and works("dissolving")

        old: dict[Tile, TileView] = {}
        for tile in [tile for tile, built in before.items() if shown.get(tile) is not built]:
            view = old[tile] = self._views.pop(tile)
            self._forget(tile)
            view.clear(*(Pass.SOLID, Pass.LEAVES) * replaces(tile, shown))
            if view.nodes:
                self._dissolving.append((view, context.seconds, False))
        fresh = [tile for tile in shown if tile not in self._views]
        for tile in fresh:
            self._views[tile] = self._view_of(shown[tile], old.get(tile))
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

    def _add_again(self, view: TileView, mesh: Mesh) -> bool:
        """Draw a column as it was last drawn, with no upload. False if it never was."""
        geoms = view.geoms.get(id(mesh), {})
        for kind, geom in geoms.items():
            view.attach(kind, self._passes[kind], mesh, geom)
            self.changes += 1
        return bool(geoms)

    def _add(self, view: TileView, kind: Batch, mesh: Mesh, quads: Array) -> NodePath[Any]:
        """A distant tile's quads are changed in place."""
        tile = view.built.tile
        if tile.level:  # it is not textured: its block light gives way to the texture's mean colour
            colors = self._far_colors[quads[:, :1, 1] & MAX_TEXTURES - 1]
            quads[:, :, 2] = quads[:, :, 2] & 255 | colors
        elif tile.distance(*self._context.eye[:2]) < CASTERS_WITHIN:
            self.changes += 1
        return view.add(kind, (self._far if tile.level else self._passes)[kind], mesh, quads)
