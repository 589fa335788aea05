"""Pictures drawn before the frame: the shadow map, the water's mirror, bloom and sun shafts.

Each buffer is one-shot, so it costs nothing in a frame that does not ask for it.
"""

from __future__ import annotations

from contextlib import ExitStack
from typing import Any

import numpy as np
from panda3d.core import (
    AntialiasAttrib,
    Camera,
    CullFaceAttrib,
    FrameBufferProperties,
    GeomNode,
    GraphicsOutput,
    GraphicsPipe,
    LMatrix4f,
    LVecBase4f,
    NodePath,
    OrthographicLens,
    Point2,
    PTA_LVecBase4f,
    SamplerState,
    Texture,
    TransformState,
    WindowProperties,
)

from game.engine.rendering.graphics import quad_geom, vertex_format
from game.sandbox.client.meshing.streamer import Streamer
from game.sandbox.client.meshing.waters import water_levels
from game.sandbox.client.render.context import (
    FAR,
    MIRROR_VIEW,
    MOVERS_VIEW,
    NEAR,
    SHADOW_VIEW,
    SceneContext,
    Shared,
    camera_state,
    shader,
)
from game.sandbox.client.render.land import SHADOW_RANGE, LandView
from game.sandbox.voxels.body import Vector

Size = tuple[int, int]

SHADOW_PIXELS = 2048  # land.frag knows this
SHADOW_DEPTH = 128  # blocks above and below the eye; world.glsl knows this
SHADOW_STEP = 8  # blocks that the eye moves before the map follows
SHEAR_STEP = 0.002
LOWEST_SUN = 0.22
MOVERS_PIXELS = 1536
SAMPLES = 4  # to a pixel, with anti-aliasing
MIRROR_SECONDS = 0.2  # between looks for the water that fills most of the view


def _buffer(
    scope: ExitStack,
    context: SceneContext,
    camera: NodePath[Any],
    size: Size,
    sort: int,
    color: Texture | None,
    depth: Texture | None = None,
    samples: int = 0,
) -> GraphicsOutput:
    host, wanted = context.services.window.output, FrameBufferProperties()
    if color:
        wanted.set_rgba_bits(8, 8, 8, 8)
    wanted.set_depth_bits(24)
    wanted.set_multisamples(samples)
    window = WindowProperties(size=(max(1, size[0]), max(1, size[1])))
    engine, flags = host.get_engine(), GraphicsPipe.BF_refuse_window
    buffer = engine.make_output(
        host.get_pipe(), "pass", sort, wanted, window, flags, host.get_gsg(), host
    )
    scope.callback(engine.remove_window, buffer)
    for texture, plane in ((color, GraphicsOutput.RTP_color), (depth, GraphicsOutput.RTP_depth)):
        if texture:
            texture.set_wrap_u(SamplerState.WM_clamp)
            texture.set_wrap_v(SamplerState.WM_clamp)
            buffer.add_render_texture(texture, GraphicsOutput.RTM_bind_or_copy, plane)  # type: ignore[arg-type]
    buffer.set_clear_color_active(False)
    buffer.set_clear_depth_active(True)
    buffer.make_mono_display_region().set_camera(camera)
    buffer.set_active(False)
    return buffer


def _draw_once(buffer: GraphicsOutput) -> None:
    buffer.set_active(True)
    buffer.set_one_shot(True)


def _camera(scope: ExitStack, context: SceneContext, node: Camera) -> NodePath[Any]:
    camera = context.root.attach_new_node(node)
    scope.callback(camera.remove_node)
    return camera


def _shadow_map(
    scope: ExitStack, context: SceneContext, camera: NodePath[Any], name: str, pixels: int
) -> GraphicsOutput:
    depth = Texture(name)
    buffer = _buffer(scope, context, camera, (pixels, pixels), -50, None, depth)
    depth.set_minfilter(SamplerState.FT_shadow)
    depth.set_magfilter(SamplerState.FT_shadow)
    context.root.set_shader_input(name, depth)
    return buffer


class Shadows:
    """The land's are redrawn only when the sun, the player or the land has moved on.

    Those of creatures, players and items have a map of their own, redrawn in every frame. Its
    camera is sheared as `shadow_place` shears, so their ordinary shaders draw it.
    """

    def __init__(self, scope: ExitStack, context: SceneContext, land: LandView) -> None:
        self._context, self._land = context, land
        lens = OrthographicLens()  # only to choose tiles: the shader does the projecting
        lens.set_film_size(2.6 * SHADOW_RANGE, 2.6 * SHADOW_RANGE)
        lens.set_near_far(-1000, 1000)
        node = Camera("sun", lens)
        node.set_camera_mask(SHADOW_VIEW)
        node.set_tag_state_key("caster")
        for tag, state in land.caster_states().items():
            node.set_tag_state(tag, state)
        self._camera = _camera(scope, context, node)
        self._buffer = _shadow_map(scope, context, self._camera, "shadow_map", SHADOW_PIXELS)
        lens = OrthographicLens()
        lens.set_film_size(SHADOW_RANGE, SHADOW_RANGE)
        lens.set_near_far(-SHADOW_DEPTH, SHADOW_DEPTH)
        self._movers_camera = camera = _camera(scope, context, Camera("movers", lens))
        camera.node().set_camera_mask(MOVERS_VIEW)
        self._movers = _shadow_map(scope, context, camera, "movers_map", MOVERS_PIXELS)
        self._drawn: tuple[object, ...] = ()

    def update(self, light: Vector) -> None:
        context, rise = self._context, max(light[2], LOWEST_SUN)
        x, y, z = context.local(context.eye)
        middle = tuple(round(part / SHADOW_STEP) * SHADOW_STEP for part in (x, y, z))
        lean_x, lean_y = (round(part / rise / SHEAR_STEP) * SHEAR_STEP for part in light[:2])
        # A low sun would need too long a map, so its shadows stop growing, and fade.
        context.share(
            Shared.SHEAR, lean_x, lean_y, max(0.0, min(1.0, light[2] / LOWEST_SUN * 2)), 0
        )
        context.share(Shared.SHADOW, middle[0], middle[1], middle[2], 1 / SHADOW_RANGE)
        axes = (1, 0, 0, 0, -lean_x, -lean_y, -1, 0, 0, 1, 0, 0)
        self._movers_camera.set_mat(LMatrix4f(*axes, middle[0], middle[1], middle[2], 1))
        _draw_once(self._movers)
        if (drawn := (middle, lean_x, lean_y, self._land.changes)) != self._drawn:
            self._drawn = drawn
            self._camera.set_pos_hpr((middle[0], middle[1], middle[2]), (0, -90, 0))
            _draw_once(self._buffer)


class Mirror:
    """The land and sky as the water that fills most of the view reflects them, at half size.

    While water shows at other heights too, the scenery is also drawn as the eye sees it, with its
    depths, and that water finds its reflections there.
    """

    def __init__(
        self, scope: ExitStack, context: SceneContext, size: Size, streamer: Streamer
    ) -> None:
        self._context, self._streamer = context, streamer
        self._levels: list[float] = []
        self._chosen_at = -1
        node = Camera("mirror", context.lens)
        node.set_camera_mask(MIRROR_VIEW)
        self._camera = _camera(scope, context, node)
        picture, half = Texture("mirror"), (size[0] // 2, size[1] // 2)
        self._buffer = _buffer(scope, context, self._camera, half, -40, picture)
        node = Camera("scenery", context.lens)
        node.set_camera_mask(MIRROR_VIEW)
        node.set_initial_state(context.camera.node().get_initial_state())
        self._eye, scenery, depths = _camera(scope, context, node), Texture(), Texture()
        self._scenery = _buffer(scope, context, self._eye, half, -39, scenery, depths)
        depths.set_minfilter(SamplerState.FT_nearest)
        depths.set_magfilter(SamplerState.FT_nearest)
        self._lens = PTA_LVecBase4f.empty_array(1)
        context.root.set_shader_inputs(
            mirror=picture, scenery=scenery, scenery_depths=depths, scenery_lens=self._lens
        )

    def update(self, *, outdoors: bool) -> None:
        context = self._context
        if (beat := int(context.seconds / MIRROR_SECONDS)) != self._chosen_at:
            x, y, z = context.camera.get_quat().get_forward()
            pools, self._chosen_at = self._streamer.waters.pools, beat
            before = self._levels[0] if self._levels else None
            self._levels = water_levels(pools, context.eye, (x, y, z), before, outdoors=outdoors)
        levels = [] if context.submerged else self._levels
        height, others = next(iter(levels), None), levels[1:]
        self._lens[0] = LVecBase4f(NEAR, FAR, bool(others), 0)
        if others:
            self._eye.set_mat(context.camera.get_mat())
            _draw_once(self._scenery)
        x, y, aspect, _ = context.shared[Shared.SCREEN]
        context.share(Shared.SCREEN, x, y, aspect, -1000 if height is None else height)
        if height is None:
            return
        state = camera_state(height).add_attrib(CullFaceAttrib.make_reverse())
        self._camera.node().set_initial_state(state)
        flip = TransformState.make_pos_hpr_scale((0, 0, 2 * height), (0, 0, 0), (1, 1, -1))
        self._camera.set_mat(context.camera.get_mat() * flip.get_mat())
        _draw_once(self._buffer)


class Finish:
    """Draws the scene into a texture, adds what shines, and shows it through `camera`."""

    def __init__(self, scope: ExitStack, context: SceneContext, size: Size) -> None:
        self._context = context
        picture, depths, gathered, spread = (Texture("finish") for _ in range(4))
        samples = SAMPLES * context.quality.antialiasing
        self.output = _buffer(scope, context, context.camera, size, -30, picture, depths, samples)
        self._buffers = [self.output]
        if samples:
            context.root.set_antialias(AntialiasAttrib.M_multisample)
            scope.callback(context.root.clear_antialias)
        shines = context.quality.bloom or context.quality.sun_shafts
        self._spreading = self._card("SPREAD", shine=gathered)
        if shines:
            small = (size[0] // 4, size[1] // 4)
            gathering = self._card("GATHER", picture=picture, depths=depths)
            self._buffers.append(_buffer(scope, context, gathering, small, -20, gathered))
            self._buffers.append(_buffer(scope, context, self._spreading, small, -10, spread))
        for texture in (picture, depths):
            texture.set_minfilter(SamplerState.FT_nearest)
            texture.set_magfilter(SamplerState.FT_nearest)
        self.camera = self._card("SHINE" if shines else "PLAIN", picture=picture, shine=spread)

    def _card(self, step: str, **inputs: Texture) -> NodePath[Any]:
        """A camera that sees one card over its whole view. The camera is the root of that scene."""
        card, camera = GeomNode("card"), NodePath(Camera("card", OrthographicLens()))
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
        card.add_geom(quad_geom(vertex_format(vertex=2), corners))
        camera.attach_new_node(card)
        camera.set_shader(shader("post", "post", step))
        camera.set_shader_inputs(world=self._context.shared, **inputs)
        camera.set_depth_test(False)
        camera.set_depth_write(False)
        return camera

    def update(self, light: Vector) -> None:
        context, spot = self._context, Point2()
        towards = context.camera.get_relative_vector(context.root, light)
        context.lens.project(towards * 100, spot)
        shafts = 0.9 * max(0.0, towards.y) ** 2 * context.quality.sun_shafts
        flare = (spot.x / 2 + 0.5, spot.y / 2 + 0.5, shafts, 0.9 * context.quality.bloom)
        self._spreading.set_shader_input("flare", flare)
        for buffer in self._buffers:
            _draw_once(buffer)
