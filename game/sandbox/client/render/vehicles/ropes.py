"""Draws each lead as a chain of short links, which sags while it is slack."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from panda3d.core import NodePath

from game.sandbox.client.render.context import Part, SceneContext
from game.sandbox.client.render.creatures.puppet import Puppet, model_node, puppet_branch
from game.sandbox.common.riding.ride import bearing
from game.sandbox.protocol.views import ActorView, CreatureView
from game.sandbox.voxels.body import Vector, direction, lerp
from models_procedural.sandbox.vehicles import ROPE

LINKS, LENGTH = 8, 5.5  # of a rope; blocks


class RopesView(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._root = puppet_branch(context)
        self._links: list[Puppet] = []

    @cached_property
    def _mesh(self) -> NodePath[Any]:
        return model_node(ROPE)

    def _hand(self, holder: int) -> Vector:
        client = self.client
        other = next((each for each in client.entities(ActorView) if each.id == holder), None)
        x, y, z = other.position if other else client.body.between(client.step_share)
        dx, dy, _ = direction((other.heading if other else client.motion.heading) - 60)
        return x + 0.4 * dx, y + 0.4 * dy, z + 0.8

    def _spans(self) -> Iterator[tuple[Vector, Vector]]:
        client = self.client
        creatures = {each.id: each for each in client.entities(CreatureView)}
        for creature, holder, post in client.ropes.all:
            if not (view := creatures.get(creature)):
                continue
            x, y, z = lerp(view.previous, view.position, client.tick_share)
            dx, dy, _ = direction(view.heading)
            neck = x + 1.4 * view.radius * dx, y + 1.4 * view.radius * dy, z + 0.74 * view.height
            end = self._hand(holder) if holder else (x + 1.4 * dy, y - 1.4 * dx, z + 0.05)
            if post:
                end = post[0] + 0.5, post[1] + 0.5, post[2] + 0.8
            sag = min(0.6 * (min(neck[2], end[2]) - z), 0.25 * (LENGTH - math.dist(neck, end)))
            shares = [link / LINKS for link in range(LINKS + 1)]
            points = ((lerp(neck, end, s), 4 * max(0.04, sag) * s * (1 - s)) for s in shares)
            yield from itertools.pairwise((p[0], p[1], p[2] - drop) for p, drop in points)

    def update(self, dt: float) -> None:
        spans = list(self._spans()) if self.client.ropes.all else []
        while len(self._links) > len(spans):
            self._links.pop().node.remove_node()
        while len(self._links) < len(spans):
            self._links.append(Puppet(self.context, self._root, self._mesh))
        for link, (start, end) in zip(self._links, spans, strict=True):
            dx, dy, dz = (b - a for a, b in zip(start, end, strict=True))
            turn = bearing(dx, dy), math.degrees(math.atan2(dz, math.hypot(dx, dy))), 0
            length = max(0.01, math.dist(start, end))
            link.node.set_pos_hpr_scale(self.context.local(start), turn, (1, length, 1))
            link.light(start)
        self.asleep = not self.client.ropes.all
