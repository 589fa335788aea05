"""Draws creatures and missiles, and animates them from what the world says they are doing."""

from __future__ import annotations

import math
from functools import cache
from typing import Any

from panda3d.core import NodePath

from game.sandbox.client.render.context import Part, SceneContext
from game.sandbox.client.render.creatures.puppet import Blobs, Puppet, model_node, puppet_branch
from game.sandbox.protocol.views import CreatureView, MissileView
from game.sandbox.voxels.body import lerp

SEEN = 44  # blocks, for a creature one block tall; larger ones are drawn from further
ANIMATED = 28  # further off, limbs keep still
NECK = 1.1  # radians that a head can turn
APPEAR_SECONDS, TOPPLE_SECONDS, RELIGHT_SECONDS = 0.35, 0.25, 0.15


class _Figure(Puppet):
    def __init__(
        self,
        context: SceneContext,
        parent: NodePath[Any],
        mesh: NodePath[Any],
        creature: CreatureView,
    ) -> None:
        super().__init__(context, parent, mesh)
        self.creature, content = creature, context.client.content
        self._model, self._hostile = (
            content.models[creature.model],
            content.creatures[creature.kind].hostile,
        )
        self.grown = 0.0  # it swells into view
        self._heading, self._clock = creature.heading, 0.37 * creature.id
        self._phase = self._stride = self._act = self._lean = self._yaw = self._nod = 0.0
        self._squash = 0.0
        self._lit_at = -1

    def update(
        self, dt: float, ease: float, feet: tuple[float, float, float], *, near: bool
    ) -> None:
        me, model = self.creature, self._model
        x, y, z = self._context.local(feet)
        self._clock += dt
        self._heading += ((me.heading - self._heading + 180) % 360 - 180) * ease
        self._lean += ((me.lean - self._lean + 180) % 360 - 180) * ease
        self._act += (me.act - self._act) * ease
        self.grown = min(1.0, self.grown + dt / APPEAR_SECONDS)
        if self._lit_at != (beat := int(self._clock / RELIGHT_SECONDS)):
            self._lit_at = beat
            self.light((*feet[:2], feet[2] + 0.85 * me.height))
        size = me.scale * max(0.01, self.grown * (2 - self.grown))
        if model.act == "swell":
            size *= 1 + 0.25 * self._act
        if model.gait == "hop":
            self._squash += (min(0.14, 0.03 * abs(me.velocity[2])) - self._squash) * ease
        elif model.gait == "float":
            z += 0.08 * math.sin(2.2 * self._clock)
        roll = 90 * min(1.0, me.dying / TOPPLE_SECONDS)
        z += me.radius * 0.7 * roll / 90
        if abs(self._lean) > 0.5:  # about its middle, not its feet
            lean, half = math.radians(self._lean), me.height / 2
            heading, back = math.radians(self._heading), half * math.sin(lean)
            x, y = x - back * math.sin(heading), y + back * math.cos(heading)
            z += half * (1 - math.cos(lean))
        wide = size * (1 - self._squash / 2)
        self.node.set_pos_hpr_scale(
            (x, y, z), (self._heading, self._lean, roll), (wide, wide, size * (1 + self._squash))
        )
        if near:
            self._move_limbs(dt, ease)

    def _move_limbs(self, dt: float, ease: float) -> None:
        me, model, clock = self.creature, self._model, self._clock
        x, y, z = me.position
        speed = math.hypot(*me.velocity[:2])
        self._phase += dt * min(16.0, 2 + 5 * speed / math.sqrt(me.height))
        self._stride += (min(0.8, 0.42 * speed) - self._stride) * ease
        swing = self._stride * math.sin(self._phase)
        if model.gait != "walk" or me.flying:
            swing = 0.2 * math.sin(2.2 * clock) if model.gait == "float" else 0.0
        yaw = nod = 0.0
        if me.gaze:
            dx, dy = me.gaze[0] - x, me.gaze[1] - y
            yaw = (math.atan2(-dx, dy) - math.radians(self._heading) + math.pi) % math.tau - math.pi
            yaw = max(-NECK, min(NECK, yaw)) if abs(yaw) < 2 * NECK else 0.0
            nod = 0.6 * math.atan2(me.gaze[2] - z - me.height, math.hypot(dx, dy) + 0.5)
        self._yaw += (yaw - self._yaw) * ease
        self._nod += (nod - self._nod) * ease
        feeding = self._act * (0.95 + 0.12 * math.sin(13 * clock)) if model.act == "feed" else 0.0
        raised = self._act * (1.1 if model.gait == "hop" else 2.2) * (model.act == "arms")
        aloft = me.flying or (not me.grounded and not me.swimming)
        spread = 1.0 if aloft else self._act * (model.act == "wings")
        flap = spread * (1.35 + 0.6 * math.sin(clock * 11 / math.sqrt(me.height)))
        wag = 0.16 * math.sin(2.7 * clock) * (not self._hostile) + 0.4 * swing
        self.pose[1] = (swing, self._yaw, self._nod - feeding, me.sting)
        self.pose[2] = (raised + 0.7 * swing, raised - 0.7 * swing, flap, wag)


class CreaturesView(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._root, self._blobs = puppet_branch(context), Blobs(context)
        self._mesh = cache(lambda name: model_node(self.client.content.models[name]))
        self._figures: dict[int, _Figure] = {}
        self._missiles: dict[int, Puppet] = {}

    def update(self, dt: float) -> None:
        self._show_creatures(dt)
        self._show_missiles()

    def _show_creatures(self, dt: float) -> None:
        context, old, share = self.context, self._figures, self.client.tick_share
        ease, eye = 1 - math.exp(-13 * dt), context.eye
        self._figures = {}
        for creature in self.client.entities(CreatureView):
            feet = lerp(creature.previous, creature.position, share)
            away = math.dist(feet, eye)
            if away > SEEN + 6 * creature.height:
                continue
            figure = old.get(creature.id)
            if figure and figure.creature.model == creature.model:
                del old[creature.id]
            else:
                grown = figure.grown if figure else float(not dt)
                figure = _Figure(context, self._root, self._mesh(creature.model), creature)
                figure.grown = grown
            self._figures[creature.id], figure.creature = figure, creature
            near = away < ANIMATED * max(1, creature.height / 2)
            figure.update(dt, ease, feet, near=near)
            if near:
                self._blobs.add(feet, creature.radius, grounded=creature.grounded)
        for figure in old.values():
            figure.node.remove_node()
        if context.third_person:
            body = self.client.body
            self._blobs.add(body.between(self.client.step_share), 0.36, grounded=body.grounded)
        self._blobs.show()

    def _show_missiles(self) -> None:
        old, self._missiles = self._missiles, {}
        for missile in self.client.entities(MissileView):
            if missile.model not in self.client.content.models:
                continue
            puppet = old.pop(missile.id, None) or Puppet(
                self.context, self._root, self._mesh(missile.model)
            )
            self._missiles[missile.id] = puppet
            vx, vy, vz = missile.velocity
            heading, pitch = math.atan2(-vx, vy), math.atan2(vz, math.hypot(vx, vy))
            puppet.node.set_pos_hpr(
                self.context.local(
                    lerp(missile.previous, missile.position, self.client.tick_share)
                ),
                (math.degrees(heading), math.degrees(pitch), 0),
            )
            puppet.light(missile.position)
        for puppet in old.values():
            puppet.node.remove_node()
