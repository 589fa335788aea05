"""The altars' bosses as they are seen, and the ground that any boss is about to strike."""

from __future__ import annotations

import math
from functools import cache, cached_property
from typing import Any

import numpy as np
from panda3d.core import NodePath, TransparencyAttrib

from game.sandbox.client.render.context import Part, SceneContext, set_shown, shader
from game.sandbox.client.render.creatures.puppet import Puppet, model_node, puppet_branch
from game.sandbox.client.render.realms.markers import cards
from game.sandbox.common.clock import TICK
from game.sandbox.protocol.views import BossView, ZoneView
from game.sandbox.voxels.body import direction, lerp
from models_procedural.sandbox.bosses import MODELS, POSES, Pose
from models_procedural.sandbox.heavens import SQUARE

SUDDEN = ("swing_left", "swing_right", "thrust", "slam", "rush")  # poses that it snaps into
GLOW = (0.8, 0.74, 0.68)  # the least light on it: its own


def _pose_of(view: BossView) -> Pose:
    poses = POSES[view.kind]
    return poses.get(view.pose, poses["idle"])


class _Figure:
    def __init__(self, puppet: Puppet, view: BossView) -> None:
        self.puppet, self.phase, self._heading = puppet, view.phase, view.heading
        self._pose, self._stride = _pose_of(view), 0.0

    def update(self, context: SceneContext, view: BossView, dt: float) -> None:
        rate = 24 if view.pose in SUDDEN else 3.5 if view.pose in ("sunk", "fall") else 7
        ease, clock = 1 - math.exp(-rate * dt), context.seconds
        pairs = zip(self._pose, _pose_of(view), strict=True)
        self._pose = pose = Pose(*(now + (to - now) * ease for now, to in pairs))
        turn = (view.heading - self._heading + 180) % 360 - 180
        self._heading += turn * (1 - math.exp(-20 * dt))
        self._stride += ((view.pose in ("walk", "rush")) - self._stride) * ease
        step = self._stride * math.sin(clock * (13 if view.pose == "rush" else 6))
        shudder = math.sin(38 * clock) * (view.pose in ("roar", "fall", "inhale"))
        feet = lerp(view.previous, view.position, context.client.tick_share)
        (x, y, z), (dx, dy, _) = context.local(feet), direction(self._heading)
        z += pose.lift + 0.04 * math.sin(2 * clock) + 0.1 * abs(step)
        roll = 3 * step + shudder + 5 * math.sin(4 * clock) * (view.pose == "reel")
        puppet = self.puppet
        set_shown(puppet.node, pose.lift > -5.5)
        place = x + dx * pose.lunge, y + dy * pose.lunge, z
        puppet.node.set_pos_hpr(place, (self._heading + pose.twist, pose.lean, roll))
        sky, *lamps = (level / 15 for level in context.light_at((*feet[:2], feet[2] + 2.5)))
        red, green, blue = map(max, lamps, GLOW)
        puppet.pose[0] = (sky, red, green, blue)
        puppet.pose[1] = (0.5 * step, -0.5 * math.radians(pose.twist), pose.nod, 0.5 * view.sting)
        puppet.pose[2] = (pose.left - 0.3 * step, pose.right + 0.3 * step, 0, math.sin(clock) / 2)


class BossesView(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._mesh = cache(lambda kind, phase: model_node(MODELS[kind](phase)))
        self._figures: dict[int, _Figure] = {}

    @cached_property
    def _root(self) -> NodePath[Any]:
        return puppet_branch(self.context, "LOOMING")

    def _puppet(self, view: BossView) -> Puppet:
        return Puppet(self.context, self._root, self._mesh(view.kind, view.phase))

    def update(self, dt: float) -> None:
        old, self._figures = self._figures, {}
        for view in self.client.entities(BossView):
            figure = old.pop(view.id, None) or _Figure(self._puppet(view), view)
            if figure.phase != view.phase:
                figure.puppet.node.remove_node()
                figure.puppet, figure.phase = self._puppet(view), view.phase
            figure.update(self.context, view, dt)
            self._figures[view.id] = figure
        for figure in old.values():
            figure.puppet.node.remove_node()
        self.asleep = not self._figures


class Zones(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._marks: dict[int, NodePath[Any]] = {}

    def update(self, dt: float) -> None:
        old, self._marks = self._marks, {}
        for zone in self.client.entities(ZoneView):
            mark = self._marks[zone.id] = old.pop(zone.id) if zone.id in old else self._make(zone)
            x, y, z = self.context.local(zone.position)
            mark.set_pos_hpr((x, y, z + 0.04), (zone.heading, 0, 0))
            progress = (zone.age + TICK * self.client.tick_share) / zone.warning
            mark.set_shader_input("mark", (zone.reach, zone.width, progress, float(zone.blockable)))
        for mark in old.values():
            mark.remove_node()
        self.asleep = not self._marks

    def _make(self, zone: ZoneView) -> NodePath[Any]:
        mark = self.context.branch("overlay", shader("sigil", "zone", zone.shape.upper()))
        mark.set_transparency(TransparencyAttrib.M_alpha)
        mark.set_depth_write(False)
        floor = SQUARE * zone.reach
        if zone.shape == "strip":
            floor = (SQUARE + np.array((0, 1))) * (zone.width, zone.reach / 2)
        cards(mark, np.insert(floor, 2, 0, axis=1))
        return mark
