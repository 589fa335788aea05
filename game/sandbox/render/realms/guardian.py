"""The dragon as it is seen, and the drums of the fight."""

import math

from game.engine.audio import Track
from game.sandbox.render.models import voxel_prop
from game.sandbox.render.stage import Part, Stage, set_shown
from game.sandbox.sim.features.realms.dance import REST
from game.sandbox.sim.features.realms.dragon import COILS, GIRTH, Dragon
from game.sandbox.sim.features.realms.guardian import Guardian
from models_procedural.sandbox import dragon as parts
from models_procedural.sandbox.wonders import drums

VOXEL = 0.125
LEGS = (4, 14)  # the coils that have them
GAPES = {"roar": 32, "charge": 26, "waves": 18, "freed": 22, REST: 0}  # degrees
FLASH_SECONDS = 0.18


class _Figure:
    def __init__(self, stage: Stage, hide: parts.Hide) -> None:
        self.stage, self.hide = stage, hide
        self.root = stage.props.attach_new_node("dragon")
        self.root.set_shader_input("levels", (1, 0.8, 0.8, 0.75))  # it carries its own moonlight
        self._coils = [self.root.attach_new_node("coil") for _ in range(COILS)]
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
            (tail if number == COILS - 1 else legged if number in LEGS else plain).instance_to(node)
            girth = min(0.85 + 0.06 * number, 1.05, 0.4 + 0.07 * (COILS - number))
            node.set_scale(1 if number == COILS - 1 else (girth, 1, girth))

    def pose(self, dragon: Dragon, move: str, dt: float) -> None:
        stage, share = self.stage, self.stage.sim.tick_share
        points = [stage.local(coil.body.between(share)) for coil in dragon.coils]
        breath = 0.04 if move == REST else 0.14
        for number, (node, (x, y, z)) in enumerate(zip(self._coils, points, strict=True)):
            (ax, ay, az), (bx, by, bz) = (
                points[max(0, number - 1)],
                points[min(COILS - 1, number + 1)],
            )
            dx, dy = ax - bx, ay - by
            heading, pitch = math.atan2(-dx, dy), math.atan2(az - bz, math.hypot(dx, dy))
            z += GIRTH / 2 + breath * math.sin(4 * stage.seconds - 0.6 * number)
            node.set_pos_hpr((x, y, z), (math.degrees(heading), math.degrees(pitch), 0))
        set_shown(self._awake, move != REST)
        set_shown(self._asleep, move == REST)
        gape = self._jaw.get_p()
        self._jaw.set_p(gape + (-GAPES.get(move, 8) - gape) * min(1.0, 6 * dt))


class GuardianView(Part):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._guardian = self.sim.system(Guardian)
        self._figure: _Figure | None = None
        self._blows, self._flash = 0, 0.0
        self._drums: Track | None = None
        self._drummed: int | None = None

    def update(self, dt: float) -> None:
        guardian = self._guardian
        self._drum(guardian.phase if guardian.fighting else None)
        hide = parts.FREED if guardian.beaten and not guardian.health else parts.ECLIPSED
        if self._figure and not (guardian.dragon and self._figure.hide == hide):
            self._figure.root.remove_node()
            self._figure = None
        if not guardian.dragon:
            return
        self._figure = self._figure or _Figure(self.stage, hide)
        self._figure.pose(guardian.dragon, guardian.move, dt)
        self._flash = (
            1.0 if guardian.blows != self._blows else max(0, self._flash - dt / FLASH_SECONDS)
        )
        self._blows, glare = guardian.blows, 1 + self._flash
        self._figure.root.set_color_scale(glare, glare, glare, 1)

    def _drum(self, phase: int | None) -> None:
        if phase == self._drummed:
            return
        self.close()
        self._drummed = phase
        if phase is not None:
            self._drums = self.stage.services.audio.track(drums, phase)
            self._drums.play()

    def close(self) -> None:
        if self._drums:
            self._drums.close()
            self._drums = None
