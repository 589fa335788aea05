"""Flames, lit charges, blasts, and a talisman's lightning."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from panda3d.core import NodePath

from game.sandbox.client.render.context import Part, SceneContext
from game.sandbox.client.render.growth.puffs import Puff, Puffs
from game.sandbox.protocol.events import Arced, Blasted, Event, Sound
from game.sandbox.protocol.views import ChargeView, CreatureView
from game.sandbox.voxels.body import Vector, direction, lerp, middle

TONGUES, WISPS, SPUTTER = 26, 1.6, 40  # a second, from each flame or fuse
MOST_TONGUES = 1700  # a second, in all
CRACKLE_SECONDS, SHAKE_SECONDS = 0.8, 0.55
SIZES = {"powder_keg": 1.0, "firecracker_string": 0.7}  # of their models; the rest are small
RED_PAPER = (0.85, 0.16, 0.12)


class PowderView(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._puffs = Puffs(context)
        self._nodes: dict[int, NodePath[Any]] = {}
        self._shake = self._crackle = 0.0

    def _daylight(self, at: Vector) -> float:
        """What smoke there is lit by."""
        sky, *glow = np.array(self.context.light_at(at)) / 15
        return float(np.clip(sky**2 * self.context.daylight[1] + 0.5 * max(glow), 0.3, 1.4))

    def on_event(self, event: Event) -> None:
        add = self._puffs.add
        if isinstance(event, Arced):
            path = np.linspace(event.at, event.to, 48)
            bends = self._puffs.rng.normal(0, 0.045, (8, 3)).repeat(6, axis=0).cumsum(axis=0)
            add(
                Puff.GLOW,
                path + bends - np.linspace(0, bends[-1], 48),
                0.16,
                0.3,
                tint=(0.8, 0.75, 1),
            )
        if not isinstance(event, Blasted):
            return
        at, power, light = event.at, event.power, self._daylight(event.at)
        if power < 0:
            add(Puff.SPARK, [at] * 14, 0.07, 0.5, 3)
            add(Puff.SMOKE, [at] * 2, 0.3, 1.0, 0.4, [1.5 * light] * 3)
        elif power == 0:
            add(Puff.GLOW, [at], 1.3, 0.12, tint=(1, 0.85, 0.5))
            add(Puff.SPARK, [at] * 14, 0.08, 0.35, 8)
            add(Puff.SCRAP, [at] * 10, 0.09, 1.0, 6, np.multiply(RED_PAPER, min(1, light)))
            add(Puff.SMOKE, [at] * 2, 0.7, 1.4, 1, [1.5 * light] * 3)
        else:
            count = round(9 * power)
            add(Puff.GLOW, [at], 2.2 * power, 0.16, tint=(1, 0.9, 0.6))
            add(Puff.FIREBALL, [at] * count, 0.48 * power, 0.7, 4.4 * power)
            add(Puff.SMOKE, [at] * count, 0.55 * power, 2.4, 1.7 * power, [light] * 3)
            add(Puff.SPARK, [at] * 2 * count, 0.15, 1.1, 5 * power)
            nearness = 1 - math.dist(at, self.context.eye) / (7 * power)
            self._shake = max(self._shake, nearness * min(1, power / 4))

    def update(self, dt: float) -> None:
        client = self.client
        if client.flames:
            self._burn(dt)
        if client.effects.alight or client.motion.traits.burn:
            self._scorch(dt)
        if self._nodes or client.entities(ChargeView):
            self._show_charges(dt)
        if self._shake > 0:
            self._jolt(dt)
        self._puffs.update(dt)

    def _burn(self, dt: float) -> None:
        puffs, cells, eye = self._puffs, np.array(self.client.flames), self.context.eye
        rng, share = puffs.rng, 1 if self.context.quality.particles else 0.4

        def among(rate: float, height: float) -> Any:
            chosen = cells[rng.integers(len(cells), size=rng.poisson(rate * share * dt))]
            return chosen + rng.uniform(
                (0.12, 0.12, height), (0.88, 0.88, height + 0.3), (len(chosen), 3)
            )

        nearest = min(self.client.flames, key=lambda cell: math.dist(cell, eye))
        puffs.add(Puff.FLAME, among(min(MOST_TONGUES, TONGUES * len(cells)), 0.1), 0.52, 0.85, 0.25)
        puffs.add(
            Puff.SMOKE,
            among(WISPS * len(cells), 1.0),
            1.0,
            2.6,
            0.5,
            [self._daylight(middle(nearest))] * 3,
        )
        puffs.add(Puff.SPARK, among(len(cells), 0.9), 0.06, 0.7, 3.5)
        self._crackle -= dt
        if self._crackle < 0:
            self._crackle = CRACKLE_SECONDS
            volume = min(0.8, 0.35 + 0.03 * len(cells))
            self.client.news.append(
                Sound("flames", "", middle(nearest), volume, rng.uniform(0.85, 1.15))
            )

    def _scorch(self, dt: float) -> None:
        """Flames on whoever is alight; on oneself, they lick at the bottom of the view."""
        client, puffs, context = self.client, self._puffs, self.context
        bodies = [
            (each.position, each.radius, each.height)
            for each in client.entities(CreatureView)
            if each.id in client.effects.alight
        ]
        if client.motion.traits.burn and context.third_person:
            bodies.append((client.body.position, client.body.radius, client.body.height))
        elif client.motion.traits.burn:
            heading, pitch = client.motion.heading, client.motion.pitch
            turns = puffs.rng.uniform(-55, 55, puffs.rng.poisson(70 * dt))
            ahead = np.reshape(
                [direction(heading + turn, max(-89, pitch - 33)) for turn in turns], (-1, 3)
            )
            puffs.add(Puff.FLAME, context.eye + 0.6 * ahead, 0.15, 0.36)
        for position, radius, height in bodies:
            size = puffs.rng.poisson(TONGUES * height * dt), 3
            spread = puffs.rng.uniform(
                (-radius, -radius, 0.1), (radius, radius, 0.8 * height), size
            )
            puffs.add(Puff.FLAME, position + 1.15 * spread, 0.36, 0.55, 0.2)

    def _show_charges(self, dt: float) -> None:
        context, old, self._nodes = self.context, self._nodes, {}
        for charge in self.client.entities(ChargeView):
            if (node := old.pop(charge.id, None)) is None:
                node = context.props.attach_new_node("charge")
                context.models[charge.item].instance_to(node)
            self._nodes[charge.id], size = node, SIZES.get(charge.item, 0.4)
            x, y, z = lerp(charge.previous, charge.position, self.client.tick_share)
            keg, flying = size == 1, charge.previous != charge.position
            throb = max(0.0, math.sin(26 / (charge.fuse + 0.6)))  # quicker towards the end
            spin = 500 * charge.fuse * (flying and not keg)
            node.set_pos_hpr(
                context.local((x, y, z + size / 2)), (0 if keg else 57 * charge.id, 0, spin)
            )
            node.set_scale(size * (1 + 0.07 * throb))
            node.set_color_scale(1 + 1.2 * throb, 1 + 0.5 * throb, 1 + 0.2 * throb, 1)
            context.light(node, (x, y, z + 0.2))
            sparks = [(x, y, z + size)] * self._puffs.rng.poisson(SPUTTER * dt)
            self._puffs.add(Puff.SPARK, sparks, 0.06, 0.4, 2.6)
        for node in old.values():
            node.remove_node()

    def _jolt(self, dt: float) -> None:
        self._shake -= dt / SHAKE_SECONDS
        if not self.context.services.settings.flag("display.reduce_motion"):
            camera, swing, now = self.context.camera, 2.2 * self._shake**2, self.context.seconds
            camera.set_hpr(camera, (swing * math.sin(61 * now), swing * math.sin(83 * now), 0))
