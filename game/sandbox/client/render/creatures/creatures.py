"""Draws creatures and missiles, and animates them from what the world says they are doing."""

from __future__ import annotations

import math
from collections import defaultdict
from functools import cache, cached_property, partial
from operator import itemgetter

import numpy as np

from game.sandbox.client.render.context import Part, SceneContext, Shared
from game.sandbox.client.render.creatures.animation import (
    APPEAR_SECONDS,
    ROWS,
    Animation,
    Build,
    build_of,
)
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
from game.sandbox.voxels.body import Vector, direction, lerp
from models_procedural.sandbox.creatures.rig import build, has_holes

SEEN = 44  # blocks, for a creature one block tall; larger ones are drawn from further
SHADOWED = 20  # within this, one that is out of view may still cast its shadow into it
BLOB_SEEN = 28
RELIGHT_TICKS = 3
INSECT = 0.3  # blocks tall; too slight for a shadow
# Degrees and blocks that the camera may turn and move before those in view are chosen again. A
# software renderer pays for each one that is out of view, so it has no such slack.
SLACK = 12.0, 1.0


class CreaturesView(Part):
    """All the creatures of one model are one draw. Between ticks, only their shader has work."""

    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._root, self._blobs = puppet_branch(context), Blobs(context)
        self._mesh = cache(lambda name: model_node(self.client.content.models[name]))
        self._branch = cache(partial(puppet_branch, context, "INSTANCED"))
        self._build = cache(self._build_of)
        self._missiles: dict[int, Puppet] = {}
        self._herds: dict[str, Instances] = {}
        self._sent: dict[str, bytes] = {}  # the rows of each herd that is shown
        self._told: list[CreatureView] = []  # as the replica has them
        self._born: dict[int, float] = {}
        self._animations: dict[int, Animation] = {}  # of those that are shown
        self._marked: list[CreatureView] = []
        self._reads, self._origin = 0, context.origin
        self._lit_for = -1  # the land's version
        self._slack = (0.0, 0.0) if context.software else SLACK
        self._chosen_for: tuple[Vector, float, float, float] = (context.eye, 0, 0, 0)
        self._third_person = False

    @cached_property
    def _own_blob(self) -> Blobs:
        return Blobs(self.context)

    @cached_property
    def _threats(self) -> Threats:
        return Threats(self.context)

    def _build_of(self, model: str, kind: str) -> Build:
        content = self.client.content
        return build_of(content.models[model], hostile=content.creatures[kind].hostile)

    def update(self, dt: float) -> None:
        client, context, marked = self.client, self.context, bool(self._marked)
        since = context.seconds - dt
        if news := (told := list(client.entities(CreatureView))) != self._told:
            # A mount that has just been left is no newcomer.
            self._read(told, since - APPEAR_SECONDS * (not dt or client.seconds_aboard > 0))
        relit, self._lit_for = client.land.version != self._lit_for, client.land.version
        if news or (told and (relit or not dt or self._camera_has_strayed())):
            self._show(self._choose(), since, relit=relit)
        if self._sent:
            context.share(Shared.TICK, client.tick_share, 0, 0, 0)
        if marked or self._marked:
            self._threats.show(self._marked)
        if context.third_person:
            feet = client.body.between(client.step_share)
            self._own_blob.add(feet, feet, 0.36, grounded=client.body.grounded)
        if context.third_person or self._third_person:
            self._third_person = context.third_person
            self._own_blob.show()
        if self._missiles or client.entities(MissileView):
            self._show_missiles()

    def _read(self, told: list[CreatureView], born: float) -> None:
        """Newcomers swell into view, from the time that they are `born`."""
        kinds, known = self.client.content.creatures, self._born
        self._told, self._reads = told, self._reads + 1
        self._born = {me.id: known.get(me.id, born) for me in told}
        self._marked = [
            me
            for me in told
            if me.threat or ((me.rank or me.health < 1) and not me.dying and kinds[me.kind].hostile)
        ]

    def _camera_has_strayed(self) -> bool:
        context, (eye, heading, pitch, width) = self.context, self._chosen_for
        (now_heading, now_pitch), (degrees, blocks) = context.look, self._slack
        return (
            abs(now_heading - heading) + abs(now_pitch - pitch) > degrees
            or math.dist(eye, context.eye) > blocks
            or context.film[0] > width
            or context.origin != self._origin
        )

    def _choose(self) -> list[tuple[float, CreatureView, bool]]:
        """Those to draw: how far off, and whether in the cone around the camera's corners.

        The nearest come first, so that what is hidden costs no shading.
        """
        context, quality, (degrees, blocks) = self.context, self.context.quality, self._slack
        self._chosen_for = context.eye, *context.look, context.film[0]
        half = math.atan(math.hypot(*context.film) / 2) + math.radians(degrees)
        cos, sin, eye = math.cos(half), math.sin(half), context.eye
        (east, north, up), (dx, dy, dz) = eye, direction(*context.look)
        casts_from = SHADOWED + blocks if quality.shadows or quality.reflections else 0
        chosen = []
        for me in self._told:
            x, y, z = at = me.position
            if (away := math.dist(at, eye)) < SEEN + 6 * me.height:
                ahead = (x - east) * dx + (y - north) * dy + (z - up) * dz
                outside = math.sqrt(abs(away * away - ahead * ahead)) * cos - ahead * sin - blocks
                in_view = outside < 0 or outside < 1.5 * (
                    me.height + self._build(me.model, me.kind).length
                )
                if in_view or away < casts_from:
                    chosen.append((away, me, in_view))
        chosen.sort(key=itemgetter(0))
        return chosen

    def _show(
        self, chosen: list[tuple[float, CreatureView, bool]], now: float, *, relit: bool
    ) -> None:
        """They take turns to look up their light, unless the land is `relit`."""
        context, old, room = self.context, self._animations, MOST_BLOBS
        moved, self._origin, self._animations = context.origin != self._origin, context.origin, {}
        herds: defaultdict[str, list[bytes]] = defaultdict(list)
        for away, me, in_view in chosen:
            animation = old.get(me.id)
            if not animation or animation.view.model != me.model:
                animation = Animation(me, self._build(me.model, me.kind), self._born[me.id])
                self._herd(me)
            light = animation.light
            if relit or not (animation.row and (me.id + self._reads) % RELIGHT_TICKS):
                x, y, z = me.position
                light = context.light_at((x, y, z + 0.85 * me.height))
            if me is not animation.view or light != animation.light or moved or not animation.row:
                animation.follow(me, light, now, context.origin)
            self._animations[me.id] = animation
            herds[me.model].append(animation.row)
            slight = me.swimming or (me.flying and me.height <= INSECT)
            if room and in_view and away < BLOB_SEEN and not slight:
                room -= 1
                self._blobs.add(me.previous, me.position, me.radius, grounded=me.grounded)
        self._blobs.show()
        sent, self._sent = self._sent, {name: b"".join(rows) for name, rows in herds.items()}
        for name in sent | self._sent:
            if (rows := self._sent.get(name, b"")) != sent.get(name):
                self._herds[name].show(np.frombuffer(rows, np.float32).reshape(-1, 4 * len(ROWS)))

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
