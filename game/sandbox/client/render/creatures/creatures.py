"""Draws creatures and missiles, and animates them from what the world says they are doing."""

from __future__ import annotations

import math
from functools import cache, cached_property, partial
from operator import attrgetter

import numpy as np

from game.sandbox.client.render.context import Part, SceneContext
from game.sandbox.client.render.creatures.animation import ROWS, Animation, Array, build_of
from game.sandbox.client.render.creatures.puppet import (
    FORMAT,
    MOST_BLOBS,
    Blobs,
    Puppet,
    model_node,
    puppet_branch,
    skin_texture,
)
from game.sandbox.client.render.creatures.threats import Threats
from game.sandbox.client.render.instances import Instances, instanced_format
from game.sandbox.protocol.views import CreatureView, MissileView
from game.sandbox.voxels.body import direction, lerp
from models_procedural.sandbox.creatures.rig import build, has_holes

SEEN = 44  # blocks, for a creature one block tall; larger ones are drawn from further
SHADOWED = 20  # within this, one that is out of view may still cast its shadow into it
BLOB_SEEN = 28
RELIGHT_TICKS = 3
LEEWAY = 8  # blocks beyond sight within which one is followed, so that it comes into sight whole
NONE = np.empty(0, np.float32)


class CreaturesView(Part):
    """All the creatures of one model are one draw."""

    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._root, self._blobs = puppet_branch(context), Blobs(context)
        self._mesh = cache(lambda name: model_node(self.client.content.models[name]))
        self._branch = cache(partial(puppet_branch, context, "INSTANCED"))
        self._build = cache(self._build_of)
        self._missiles: dict[int, Puppet] = {}
        self._animation = Animation()
        self._herds: dict[str, Instances] = {}
        self._told: list[CreatureView] = []  # as the replica has them
        self._creatures: list[CreatureView] = []  # by model
        self._ends: dict[str, int] = {}  # where each model's run ends in those
        self._runs: Array = NONE  # that end, for each creature
        self._marked: list[CreatureView] = []
        self._lights: dict[int, tuple[int, int, int, int]] = {}
        self._light, self._reads = NONE, 0
        self._unposed = 0.0  # seconds for which none has been in sight

    @cached_property
    def _threats(self) -> Threats:
        return Threats(self.context)

    def _build_of(self, model: str, kind: str) -> tuple[float, ...]:
        content = self.client.content
        return build_of(content.models[model], hostile=content.creatures[kind].hostile)

    def update(self, dt: float) -> None:
        marked = bool(self._marked)
        if (told := list(self.client.entities(CreatureView))) != self._told:
            # A mount that has just been left is no newcomer.
            self._read(told, grown=not dt or self.client.seconds_aboard > 0)
        if self._creatures:
            self._show_creatures(dt)
        if marked or self._marked:
            self._threats.show(self._marked)
        if self.context.third_person:
            body = self.client.body
            self._blobs.add(body.between(self.client.step_share), 0.36, grounded=body.grounded)
        self._blobs.show()
        self._show_missiles()

    def _read(self, told: list[CreatureView], *, grown: bool) -> None:
        eye, reach = self.client.motion.eye, SEEN + LEEWAY
        near = (me for me in told if math.dist(me.position, eye) < reach + 6 * me.height)
        self._told, self._creatures = told, sorted(near, key=attrgetter("model"))
        creatures, kinds = self._creatures, self.client.content.creatures
        self._ends = {me.model: end for end, me in enumerate(creatures, 1)}
        for name in self._herds.keys() - self._ends.keys():
            self._herds[name].show(NONE)
        self._marked = [
            me
            for me in told
            if me.threat or ((me.rank or me.health < 1) and not me.dying and kinds[me.kind].hostile)
        ]
        if creatures:
            self._runs = np.array([self._ends[me.model] for me in creatures])
            builds = np.array([self._build(me.model, me.kind) for me in creatures]).T
            self._animation.read(creatures, builds, grown=grown)
            self._relight()

    def _relight(self) -> None:
        old, light_at, self._lights = self._lights, self.context.light_at, {}
        self._reads += 1
        for me in self._creatures:
            known = (me.id + self._reads) % RELIGHT_TICKS and old.get(me.id)
            x, y, z = me.position
            self._lights[me.id] = known or light_at((x, y, z + 0.85 * me.height))
        self._light = np.array(list(self._lights.values())).T / 15

    def _show_creatures(self, dt: float) -> None:
        context, animation = self.context, self._animation
        feet = animation.feet(self.client.tick_share)
        offsets = feet - np.array(context.eye)[:, None]
        away = np.sqrt((offsets * offsets).sum(axis=0))
        in_view = self._in_view(offsets, away)
        shown = (away < SEEN + 6 * animation.height) & (in_view | (away < self._cast_from))
        self._unposed += dt
        if not shown.any():
            for instances in self._herds.values():
                instances.show(NONE)
            return
        rows = animation.pose(self._unposed, feet, (*context.origin, 0), self._light)
        order = np.lexsort((away, self._runs))  # nearest first, so what is hidden costs no shading
        rows, shown, start, self._unposed = rows[order], shown[order], 0, 0.0
        for name, end in self._ends.items():
            herd = rows[start:end][shown[start:end]]
            if len(herd) or name in self._herds:
                self._herd(self._creatures[start]).show(herd)
            start = end
        near = np.flatnonzero(in_view & (away < BLOB_SEEN) & animation.shadowed)
        self._add_blobs(near[np.argsort(away[near])[: MOST_BLOBS - 1]], feet.T)

    def _add_blobs(self, places: Array, feet: Array) -> None:
        grounded, radius = self._animation.grounded[places], self._animation.radius
        self._blobs.add_standing(feet[places[grounded]], radius[places[grounded]])
        for place in places[~grounded].tolist():
            self._blobs.add(tuple(feet[place].tolist()), radius.item(place), grounded=False)

    @property
    def _cast_from(self) -> float:
        quality = self.context.quality
        return SHADOWED if quality.shadows or quality.reflections else 0

    def _in_view(self, offsets: Array, away: Array) -> Array:
        """Those that reach into the cone around the camera's corners."""
        context, animation = self.context, self._animation
        half = math.atan(context.lens.get_film_size().length() / 2)
        ahead = direction(context.camera.get_h(), context.camera.get_p()) @ offsets
        aside = np.sqrt(np.maximum(0, away * away - ahead * ahead))
        girth = 1.5 * (animation.height + animation.length)
        within: Array = aside * math.cos(half) - ahead * math.sin(half) < girth
        return within

    def _herd(self, me: CreatureView) -> Instances:
        if me.model not in self._herds:
            content = self.client.content
            model = content.models[me.model]
            mesh, skin = build(model)
            plain, solid = (
                not content.creatures[me.kind].hostile,
                not any(map(has_holes, model.limbs)),
            )
            branch = self._branch(*["PLAIN"] * plain, *["SOLID"] * solid)
            herd = self._herds[me.model] = Instances(branch, instanced_format(FORMAT, *ROWS), mesh)
            herd.node.set_texture(skin_texture(skin))
        return self._herds[me.model]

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
