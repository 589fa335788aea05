"""The float, the line, and the catch on its way to the angler."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from panda3d.core import NodePath

from game.sandbox.client.render.context import Part, SceneContext
from game.sandbox.client.render.models import prop_node, voxel_prop
from game.sandbox.protocol.events import Event, Reeled
from game.sandbox.protocol.views import FloatView
from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.body import Vector, direction, lerp

HAND_LENS = 1.5  # as in `prop.vert`
SUNK = {"nibbling": 0.1, "biting": 0.4, "running": 0.3, "resting": 0.1}  # blocks
SAG = {"flying": -0.04, "biting": 0.01, "running": 0.0, "resting": 0.03}  # for each block of line
PIECES, LEAP_SECONDS = 20, 0.7


def _float_voxels() -> Array:
    """A quill with red bands, on a cork."""
    voxels = np.zeros((3, 3, 10, 4), np.uint8)
    voxels[:, :, 1:3], voxels[:, :, 3:5] = (244, 240, 228, 255), (224, 56, 40, 254)
    voxels[1, 1, 5:], voxels[1, 1, 6:9:2] = (255, 80, 40, 254), (255, 232, 120, 254)
    return voxels


class FishingView(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._root = context.props.attach_new_node("fishing")
        self._root.set_two_sided(True)
        self._float: NodePath[Any] | None = None
        self._sunk: dict[int, float] = {}
        self._leaps: list[tuple[Reeled, float]] = []  # with when each began

    def on_event(self, event: Event) -> None:
        if isinstance(event, Reeled):
            self._leaps.append((event, self.context.seconds))

    def update(self, dt: float) -> None:
        context, floats = self.context, self.client.entities(FloatView)
        self.asleep = not (floats or self._leaps or self._root.get_num_children())
        if self.asleep:
            return
        self._root.node().remove_all_children()
        context.light(self._root, context.eye)
        sunk, self._sunk = self._sunk, {}
        for each in floats:
            depth = sunk.get(each.id, 0.0)
            depth += (SUNK.get(each.phase, 0) - depth) * (1 - math.exp(-18 * dt))
            self._sunk[each.id] = depth
            self._show_float(each, depth)
        self._leaps = [each for each in self._leaps if context.seconds - each[1] < LEAP_SECONDS]
        for leap, began in self._leaps:
            share = (context.seconds - began) / LEAP_SECONDS
            x, y, z = lerp(leap.at, leap.to, share)
            node = self._root.attach_new_node("catch")
            node.set_pos_hpr(
                context.local((x, y, z + 6 * share * (1 - share) - 0.6 * share)),
                (self.client.motion.heading, 0, 50 * math.sin(22 * share)),
            )
            node.set_scale(0.7)
            context.models[leap.item].instance_to(node)

    def _show_float(self, view: FloatView, depth: float) -> None:
        context = self.context
        x, y, z = lerp(view.previous, view.position, self.client.tick_share)
        afloat = view.phase not in ("flying", "aground")
        z += afloat * (0.02 * math.sin(2.6 * context.seconds) - 0.08 - depth)
        size = max(1.0, math.dist((x, y, z), context.eye) / 9)  # so that a far one can be read
        self._float = self._float or voxel_prop(_float_voxels(), 1 / 18, (1.5, 1.5, 1))
        node = self._root.attach_new_node("float")
        node.set_pos_hpr_scale(context.local((x, y, z)), (0, 0, 90 * depth), (size, size, size))
        self._float.instance_to(node)
        line = self._line(
            np.array(self._tip(view)),
            np.array(context.local((x, y, z + 0.2))),
            SAG.get(view.phase, 0.07),
        )
        line.reparent_to(self._root)

    def _tip(self, view: FloatView) -> Vector:
        context = self.context
        own = view.angler == self.client.effects.actor and not context.third_person
        if own and (tip := context.camera.find("**/rod_tip")):
            right, ahead, up = tip.get_pos(context.camera)
            zoom = HAND_LENS * context.lens.get_film_size().y / 2 / max(0.1, ahead)
            x, y, z = context.root.get_relative_point(context.camera, (right * zoom, 1, up * zoom))
            return x, y, z
        (x, y, z), (fx, fy, _) = view.eye, view.position
        dx, dy, _ = direction(math.degrees(math.atan2(x - fx, fy - y)) - 20)
        return context.local((x + dx, y + dy, z))

    def _line(self, start: Array, end: Array, sag: float) -> NodePath[Any]:
        """A ribbon that faces the camera, as thin on the screen at one end as at the other."""
        along = np.linspace(0, 1, PIECES + 1)[:, None] ** 2
        points = start + (end - start) * along
        points[:, 2:] -= 4 * sag * np.linalg.norm(end - start) * along * (1 - along)
        sight = points - self.context.local(self.context.eye)
        across = np.cross(np.gradient(points, axis=0), sight)
        across *= (
            0.0016
            * np.linalg.norm(sight, axis=1, keepdims=True)
            / (np.linalg.norm(across, axis=1, keepdims=True) + 1e-9)
        )
        left, right = points - across, points + across
        vertices = np.zeros((PIECES, 4, 13))
        vertices[..., :3] = np.stack((left[:-1], right[:-1], right[1:], left[1:]), axis=1)
        vertices[..., 5], vertices[..., 9:] = 1, (0.92, 0.92, 0.88, 0.35)
        return prop_node(vertices)
