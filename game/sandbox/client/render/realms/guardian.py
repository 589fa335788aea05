"""The dragon as it is seen."""

import math
from collections.abc import Sequence

from game.sandbox.client.render.context import Part, SceneContext, set_shown
from game.sandbox.client.render.models import voxel_prop
from game.sandbox.protocol.views import CoilView
from game.sandbox.voxels.body import lerp
from models_procedural.sandbox import dragon as parts

VOXEL = 0.125
LEGS = (4, 14)  # the coils that have them
GAPES = {"roar": 32, "charge": 26, "waves": 18, "freed": 22, "rest": 0}  # degrees
FLASH_SECONDS = 0.18


class _Figure:
    def __init__(self, context: SceneContext, hide: parts.Hide, length: int) -> None:
        self.context, self.hide = context, hide
        self.root = context.props.attach_new_node("dragon")
        self.root.set_shader_input("levels", (1, 0.8, 0.8, 0.75))  # it carries its own moonlight
        self._coils = [self.root.attach_new_node("coil") for _ in range(length)]
        self._awake, self._asleep = (
            voxel_prop(parts.head(hide, awake=awake), VOXEL, parts.HEAD_PIVOT)
            for awake in (True, False)
        )
        self._jaw = voxel_prop(parts.jaw(hide), VOXEL, parts.JAW_PIVOT)
        for part in (self._awake, self._asleep, self._jaw):
            part.reparent_to(self._coils[0])
            part.set_z(-3 * VOXEL)
        self._jaw.set_pos(0, 3 * VOXEL, -4 * VOXEL)
        plain, legged, tail = (
            voxel_prop(parts.coil(hide, **kind), VOXEL, parts.COIL_PIVOT)
            for kind in ({}, {"legs": True}, {"tail": True})
        )
        for number, node in enumerate(self._coils[1:], 1):
            (tail if number == length - 1 else legged if number in LEGS else plain).instance_to(
                node
            )
            girth = min(0.85 + 0.06 * number, 1.05, 0.4 + 0.07 * (length - number))
            node.set_scale(1 if number == length - 1 else (girth, 1, girth))

    def pose(self, coils: Sequence[CoilView], move: str, dt: float) -> None:
        context, share = self.context, self.context.client.tick_share
        points = [context.local(lerp(coil.previous, coil.position, share)) for coil in coils]
        breath = 0.04 if move == "rest" else 0.14
        for number, (node, (x, y, z)) in enumerate(zip(self._coils, points, strict=True)):
            (ax, ay, az), (bx, by, bz) = (
                points[max(0, number - 1)],
                points[min(len(coils) - 1, number + 1)],
            )
            dx, dy = ax - bx, ay - by
            heading, pitch = math.atan2(-dx, dy), math.atan2(az - bz, math.hypot(dx, dy))
            z += coils[0].girth / 2 + breath * math.sin(4 * context.seconds - 0.6 * number)
            node.set_pos_hpr((x, y, z), (math.degrees(heading), math.degrees(pitch), 0))
        set_shown(self._awake, move != "rest")
        set_shown(self._asleep, move == "rest")
        gape = self._jaw.get_p()
        self._jaw.set_p(gape + (-GAPES.get(move, 8) - gape) * min(1.0, 6 * dt))


class GuardianView(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._figure: _Figure | None = None
        self._blows, self._flash = 0, 0.0

    def update(self, dt: float) -> None:
        guardian = self.client.guardian
        coils = sorted(self.client.entities(CoilView), key=lambda coil: coil.number)
        hide = parts.FREED if guardian.beaten and not any(guardian.bars) else parts.ECLIPSED
        if self._figure and not (coils and self._figure.hide == hide):
            self._figure.root.remove_node()
            self._figure = None
        self.asleep = not coils
        if self.asleep:
            return
        self._figure = self._figure or _Figure(self.context, hide, len(coils))
        self._figure.pose(coils, guardian.move, dt)
        self._flash = (
            1.0 if guardian.blows != self._blows else max(0, self._flash - dt / FLASH_SECONDS)
        )
        self._blows, glare = guardian.blows, 1 + self._flash
        self._figure.root.set_color_scale(glare, glare, glare, 1)
