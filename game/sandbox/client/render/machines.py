"""The parts of machines that turn, and blocks on their way from a piston."""

from __future__ import annotations

import math
from functools import cache
from typing import Any

import msgspec
import numpy as np
from panda3d.core import NodePath

from game.sandbox.client.meshing.streamer import Streamer
from game.sandbox.client.render.context import Part, SceneContext
from game.sandbox.client.render.models import block_model, prop_node, voxel_vertices
from game.sandbox.common.clock import TICK
from game.sandbox.protocol.events import SLIDE_TICKS, Burst, Event, Slid, Sound
from game.sandbox.voxels.arrays import NORMALS, UP, Cell, beside
from game.sandbox.voxels.body import lerp, middle
from game.sandbox.voxels.chunks import TILE
from game.sandbox.voxels.tiles import Tile
from models_procedural.sandbox.gears import GEARS

DEGREES = {"wheel": 30, "mill": 80, "reaper": 150}  # a second, for each step of speed
INERTIA = 0.7  # seconds
HEARD, SPLASH_DEGREES = 14, 30  # blocks; a wheel's turn from one paddle to the next
SLIDE_SECONDS = SLIDE_TICKS * TICK
MESH_WAIT, LINGER = 0.12, 0.4  # seconds, before and after a slide, for the land's mesh to follow


def _gear_model(kind: str) -> NodePath[Any]:
    gear = GEARS[kind]
    sector = voxel_vertices(gear.build(), 1 / 16, gear.pivot)
    copies = np.repeat(sector[None], gear.sectors, axis=0)
    turns = np.exp(2j * np.pi * np.arange(gear.sectors) / gear.sectors)[:, None, None]
    for x, z in ((0, 2), (3, 5)):  # positions, and normals
        turned = (sector[..., x] + 1j * sector[..., z]) * turns
        copies[..., x], copies[..., z] = turned.real, turned.imag
    # Each is a hair wider than the last, so that faces which overlap do not flicker.
    copies[..., 1] *= 1 + 0.002 * np.arange(gear.sectors)[:, None, None]
    return prop_node(np.concatenate(copies))


class _Gear(msgspec.Struct):
    node: NodePath[Any]
    speed: float
    angle: float = 0.0


class GearsView(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._model = cache(_gear_model)
        self._gears: dict[tuple[Cell, str], _Gear] = {}

    def update(self, dt: float) -> None:
        context, old, self._gears = self.context, self._gears, {}
        for cell, kind, facing, speed in self.client.gears.all:
            if not self.client.land.ready(*cell[:2]):
                continue
            if not (gear := old.pop((cell, kind), None)):
                gear = _Gear(context.props.attach_new_node(kind), speed)
                self._model(kind).instance_to(gear.node)
            self._gears[cell, kind], before = gear, gear.angle
            gear.speed += (speed - gear.speed) * (1 - math.exp(-dt / INERTIA))
            gear.angle += dt * gear.speed * DEGREES[kind]
            turn = gear.angle % 360
            hpr = (90 * facing, 0, turn) if kind == "wheel" else (turn, 0, 0)
            gear.node.set_pos_hpr(context.local(middle(cell)), hpr)
            context.light(gear.node, middle(beside(cell, UP) if kind == "wheel" else cell))
            if kind == "wheel" and before // SPLASH_DEGREES != gear.angle // SPLASH_DEGREES:
                self._splash(cell, int(gear.angle // SPLASH_DEGREES))
        for gear in old.values():
            gear.node.remove_node()
        self.asleep = not self.client.gears.all

    def _splash(self, cell: Cell, paddle: int) -> None:
        x, y, z = middle(cell)
        if math.dist((x, y, z), self.context.eye) < HEARD:
            news = self.client.news
            news.append(Burst((x, y, z + 1.25), "grain #bfe4f4", 4, 0.9))
            news.append(Sound("step", "water", (x, y, z - 1), 0.35))
            if paddle % 6 == 0:
                news.append(Sound("door", "open", (x, y, z), 0.25, 0.8))


class _Slide(msgspec.Struct):
    node: NodePath[Any]
    face: int
    mesh: object  # of its tile, from before it began
    waited: float = 0.0
    age: float = 0.0


class SlidesView(Part):
    """Each sets off once the land is drawn without it, and stays until it is drawn with it."""

    def __init__(self, context: SceneContext, streamer: Streamer) -> None:
        super().__init__(context)
        self._streamer, content = streamer, self.client.content
        self._model = cache(lambda name: block_model(content, content.blocks.from_save(name)))
        self._slides: dict[Cell, _Slide] = {}

    def _mesh(self, cell: Cell) -> object:
        return self._streamer.shown.get(Tile(0, cell[0] // TILE, cell[1] // TILE))

    def on_event(self, event: Event) -> None:
        if not isinstance(event, Slid):
            return
        for cell, _, face in event.blocks:
            for earlier in self._slides.keys() & {cell, beside(cell, face ^ 1)}:
                self._slides.pop(earlier).node.remove_node()
        for cell, name, face in event.blocks:
            node = self.context.props.attach_new_node("sliding")
            node.set_scale(1.004)
            self._model(name).instance_to(node)
            # Where it ends may be dark by now, so it takes the best light around.
            around = [middle(beside(cell, side)) for side in range(len(NORMALS))]
            self.context.light(node, max(around, key=lambda at: max(self.context.light_at(at))))
            self._slides[cell] = _Slide(node, face, self._mesh(cell))

    def update(self, dt: float) -> None:
        for cell, slide in tuple(self._slides.items()):
            slide.waited += dt
            if slide.waited > MESH_WAIT or self._mesh(cell) is not slide.mesh:
                slide.age += dt
            start, share = middle(beside(cell, slide.face ^ 1)), min(1, slide.age / SLIDE_SECONDS)
            slide.node.set_pos(self.context.local(lerp(start, middle(cell), share)))
            if slide.age > SLIDE_SECONDS + LINGER:
                self._slides.pop(cell).node.remove_node()
        self.asleep = not self._slides
