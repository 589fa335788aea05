"""What every part of the 3D view shares: the scene root, its origin, shaders and textures."""

from __future__ import annotations

import math
import struct
from dataclasses import replace
from enum import IntEnum, auto
from typing import Any, Literal

from panda3d.core import (
    BitMask32,
    Camera,
    CullBinManager,
    NodePath,
    PerspectiveLens,
    PTA_LVecBase4f,
    RenderState,
    Shader,
    ShaderAttrib,
    TransparencyAttrib,
    Vec3,
)

from game.engine.rendering.shaders import compile_one, effect_works, load_shader
from game.engine.services import Services
from game.sandbox.client.client import Client
from game.sandbox.client.meshing.looks import looks_of
from game.sandbox.client.render.block_textures import block_textures, turfs
from game.sandbox.client.render.models import ItemModels
from game.sandbox.client.render.quality import Quality
from game.sandbox.protocol.events import Event
from game.sandbox.voxels.body import Vector

SHADERS = "game/sandbox/client/render/shaders"
# Floats shake far from zero, so the scene's origin follows the player in steps of this many blocks.
ORIGIN_STEP = 384
NEAR, FAR = 0.1, 3000.0
# The land's shadows are kept from frame to frame; those of what moves are drawn apart.
MAIN_VIEW, SHADOW_VIEW, MIRROR_VIEW, MOVERS_VIEW = (BitMask32.bit(number) for number in range(4))
# Hidden pixels cost nothing once something nearer is drawn, so the sky comes after the land.
BINS = ("hand", "near", "plants", "far", "sky", "water", "clouds", "overlay")
IN_GIVEN_ORDER = ("sky", "clouds", "overlay")
_SLOT = struct.Struct("4f")


class Shared(IntEnum):
    """The slots of `world` in `shaders/world.glsl`, which explains them."""

    EYE = 0
    SUN = auto()
    DIRECT = auto()
    AMBIENT = auto()
    ZENITH = auto()
    HORIZON = auto()
    GLOW = auto()
    FOG = auto()
    LAMP = auto()
    GLOOM = auto()
    SHADOW = auto()
    SHEAR = auto()
    SCREEN = auto()
    DRIFT = auto()
    RANGES = auto()
    MIST = auto()
    BANK = auto()
    CAVE = auto()
    DEPTHS = auto()
    RELIEF = auto()
    TICK = auto()


def shader(vertex: str, fragment: str, *defines: str) -> Shader:
    return load_shader(f"{SHADERS}/{vertex}.vert", f"{SHADERS}/{fragment}.frag", *defines)


def works(effect: str) -> bool:
    return effect_works(SHADERS, effect)


def in_software(services: Services) -> bool:
    """Whether to draw as suits a software renderer, rather than a graphics card."""
    chosen = services.settings.choice("sandbox.renderer")
    return services.window.software if chosen == "auto" else chosen == "software"


def supported(quality: Quality) -> Quality:
    """Less the effects that this driver cannot draw. Only those asked for are tried."""
    return replace(
        quality,
        shadows=quality.shadows and works("shadows"),
        reflections=quality.reflections and works("reflections"),
        bloom=quality.bloom and works("glow"),
        sun_shafts=quality.sun_shafts and works("glow"),
        antialiasing=quality.antialiasing and works("scaling"),
        render_scale=1.0
        if quality.render_scale == 1 or not works("scaling")
        else quality.render_scale,
    )


def prepare(quality: Quality) -> bool:
    """Compile one more of the shaders that it needs. True once none is left."""
    effects = ["shadows"] * quality.shadows + ["reflections"] * quality.reflections
    effects += ["glow"] * (quality.bloom or quality.sun_shafts) + ["scaling"] * quality.antialiasing
    return compile_one(SHADERS, effects)


def set_shown(node: NodePath[Any], shown: bool) -> None:
    """Hide it from every camera, or give it back to those that it was shown to."""
    node.node().set_overall_hidden(not shown)


def camera_state(lowest: float) -> RenderState:
    inputs = ShaderAttrib.make()
    assert isinstance(inputs, ShaderAttrib)
    return RenderState.make(inputs.set_shader_input("lowest", (lowest, 0, 0, 0)))


def _add_bins() -> None:
    bins = CullBinManager.get_global_ptr()
    for sort, name in enumerate(BINS, 21):
        if bins.find_bin(name) >= 0:
            continue
        if name == "water":
            bins.add_bin(name, bins.BT_back_to_front, sort)
        else:
            bins.add_bin(
                name, bins.BT_fixed if name in IN_GIVEN_ORDER else bins.BT_front_to_back, sort
            )


class SceneContext:
    def __init__(self, client: Client, services: Services, quality: Quality) -> None:
        self.client, self.services, self.quality = client, services, supported(quality)
        self.software = in_software(services)
        self.origin = (0, 0)
        self.eye: Vector = client.motion.eye  # of the camera, in the world
        self.look = (0.0, 0.0)  # its heading and pitch
        self.film = (0.0, 0.0)  # the width and height of what it sees, a block away
        self.seconds = 0.0
        self.aspect = 16 / 9
        self.third_person = False
        self.close_light = False  # light or fog changes within a few blocks of the eye
        self.near_river = True  # one may run within the detail distance
        self.submerged = False  # the eye is in a liquid, or in a block
        self.shows_aids = True  # the hand and the target's outline; off for photos
        self.aimed_by: Literal["crosshair", "finger", "nothing"] = "crosshair"
        self.vehicles: dict[int, NodePath[Any]] = {}  # as drawn, by entity, for their riders
        self.models = ItemModels(client.content)
        self.daylight = (1.0, 1.0, 1.0)  # on level ground in the open
        _add_bins()
        self.root: NodePath[Any] = NodePath("world")
        self.lens = PerspectiveLens()
        self.lens.set_near_far(NEAR, FAR)
        self.camera = self.root.attach_new_node(Camera("eye", self.lens))
        self.camera.node().set_camera_mask(MAIN_VIEW)
        self.camera.node().set_initial_state(camera_state(-1e6))
        self.shared = PTA_LVecBase4f.empty_array(len(Shared))
        self._slots = memoryview(self.shared).cast("B")  # type: ignore[arg-type]
        recipes = list(looks_of(client.content.blocks).layers)
        self.packed = len(recipes) > services.window.texture_layers
        self.textures = block_textures(recipes, self.packed, turfs(client.content))
        self.root.set_shader_inputs(world=self.shared, textures=self.textures)
        self.props = self.branch("near", self.textured_shader("prop", "prop"))
        self.props.show(MIRROR_VIEW | MOVERS_VIEW)
        self.props.set_shader_input("levels", (1, 0, 0, 0))

    def textured_shader(self, vertex: str, fragment: str, *defines: str) -> Shader:
        """One that includes `tiles.glsl`, for the way the block textures are laid out."""
        return shader(vertex, fragment, *defines, *["PACKED"] * self.packed)

    def branch(self, bin_name: str, program: Shader, order: int = 0) -> NodePath[Any]:
        """A subtree with its own shader and place in the drawing order, for the main camera."""
        branch = self.root.attach_new_node(bin_name)
        branch.set_shader(program)
        branch.set_bin(bin_name, order)
        branch.hide(SHADOW_VIEW | MIRROR_VIEW | MOVERS_VIEW)
        return branch

    def translucent(self, bin_name: str, program: Shader, order: int = 0) -> NodePath[Any]:
        """A branch that is blended over what lies behind it, and seen from both sides."""
        branch = self.branch(bin_name, program, order)
        branch.set_transparency(TransparencyAttrib.M_alpha)
        branch.set_depth_write(False)
        branch.set_two_sided(True)
        return branch

    def share(self, slot: Shared, x: float, y: float, z: float, w: float) -> None:
        _SLOT.pack_into(self._slots, 16 * slot, x, y, z, w)

    def follow(self, eye: Vector) -> None:
        self.eye = x, y, _ = eye
        if max(abs(x - self.origin[0]), abs(y - self.origin[1])) > ORIGIN_STEP:
            self.origin = round(x / ORIGIN_STEP) * ORIGIN_STEP, round(y / ORIGIN_STEP) * ORIGIN_STEP
        self.share(Shared.EYE, *self.local(eye), self.seconds % 3600)

    def ray_through(self, across: float, down: float) -> Vector:
        """From the camera, through a point given as shares of the picture's width and height."""
        width, height = self.lens.get_film_size()
        ahead = Vec3((across - 0.5) * width, 1, (0.5 - down) * height)
        dx, dy, dz = self.camera.get_quat().xform(ahead.normalized())
        return dx, dy, dz

    def local(self, point: Vector) -> Vector:
        return point[0] - self.origin[0], point[1] - self.origin[1], point[2]

    def light_at(self, point: Vector) -> tuple[int, int, int, int]:
        return self.client.land.light(
            math.floor(point[0]), math.floor(point[1]), math.floor(point[2])
        )

    def light(self, prop: NodePath[Any], point: Vector) -> None:
        """Light a prop as the land is lit at that point."""
        sky, red, green, blue = levels = self.light_at(point)
        if prop.get_python_tag("levels") != levels:
            prop.set_python_tag("levels", levels)
            prop.set_shader_input("levels", (sky / 15, red / 15, green / 15, blue / 15))


class Part:
    """One part of the view. `Scene` lists them."""

    asleep = False  # it has nothing to show until the world sends news, so `update` is not called

    def __init__(self, context: SceneContext) -> None:
        self.context, self.client = context, context.client

    def update(self, dt: float) -> None:
        """Once a frame, after the camera has moved; `dt` is 0 while the game is paused."""

    def on_event(self, event: Event) -> None: ...

    def settle(self) -> None:
        """Wait for its threads, as a script does."""

    def close(self) -> None:
        """Free what is not under `context.root`."""
