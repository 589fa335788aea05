"""The player's hand, and what it holds."""

import math

from game.sandbox.client.render.context import Part, SceneContext, set_shown
from game.sandbox.client.render.models import voxel_prop
from game.sandbox.common.movement import STRIDE
from game.sandbox.protocol.events import Event, Swing
from models_procedural.sandbox.figure import forearm

SWING_SECONDS, RAISE_SECONDS = 0.25, 0.18
# Position, heading-pitch-roll and size, in front of the camera.
POSES = {
    "arm": ((0.12, 0.04, -0.1), (12, 36, -18), 0.72),
    "block": ((0.04, 0.06, 0.0), (38, 6, 0), 0.24),
    "tool": ((0.08, 0.14, 0.08), (112, -4, -18), 0.54),
    "thing": ((0.02, 0.06, 0.07), (-24, -12, 6), 0.36),
}


class HandView(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self.root = context.branch("hand", context.textured_shader("prop", "prop", "HAND"))
        self.root.reparent_to(context.camera)
        self._wrist = self.root.attach_new_node("wrist")
        self._arm = voxel_prop(forearm(), 1 / 32, (3, 12, 3))
        self._held: str | None = None
        self._swing = self._raised = 1.0
        self._lag = [self.client.motion.heading, self.client.motion.pitch]
        self._stride = 0.0

    def on_event(self, event: Event) -> None:
        if isinstance(event, Swing) and self._swing > 0.5:
            self._swing = 0.0

    def _hold(self, item_id: str) -> None:
        self._raised = 1.0 if self._held is None else 0.0
        self._held, item = item_id, self.client.item
        self._wrist.node().remove_all_children()
        flat = "tool" if item.durability and not item.worn else "thing"
        position, turn, size = POSES[(flat if item.icon else "block") if item_id else "arm"]
        grip = self._wrist.attach_new_node("grip")
        grip.set_pos_hpr_scale(position, turn, (size, size, size))
        (self.context.models[item_id] if item_id else self._arm).instance_to(grip)

    def update(self, dt: float) -> None:
        client, context = self.client, self.context
        set_shown(
            self.root, not (context.third_person or client.status.death) and context.shows_aids
        )
        stack = client.status.held
        if (item_id := stack.item if stack else "") != self._held:
            self._hold(item_id)
        self._swing = min(1.0, self._swing + dt / SWING_SECONDS)
        self._raised = min(1.0, self._raised + dt / RAISE_SECONDS)
        ease = 1 - math.exp(-14 * dt)
        turn = (client.motion.heading - self._lag[0] + 180) % 360 - 180
        lift = client.motion.pitch - self._lag[1]
        self._lag = [self._lag[0] + turn * ease, self._lag[1] + lift * ease]
        pace = min(1.0, math.hypot(client.body.vx, client.body.vy) / 4) * client.body.grounded
        self._stride += (pace - self._stride) * ease
        step = math.pi * client.motion.walked / STRIDE
        swing = math.sin(math.pi * math.sqrt(self._swing))
        x = 0.5 + 0.025 * self._stride * math.sin(step) + max(-0.06, min(0.06, 0.003 * turn))
        z = -0.42 - 0.025 * self._stride * abs(math.cos(step)) - max(-0.06, min(0.06, 0.003 * lift))
        z -= 0.4 * (1 - self._raised) ** 2
        y, heading, pitch = 0.78 + 0.14 * swing, 26 * swing, -52 * swing
        if (aim := client.aim).use_seconds:
            drawn = min(1.0, aim.used / min(0.2, aim.use_seconds))
            x, z, y = (
                x - 0.36 * drawn,
                z + 0.1 * drawn,
                y - 0.15 * min(1, aim.used / aim.use_seconds),
            )
            z += 0.0 if aim.drawing else 0.02 * math.sin(25 * aim.used)
        self._wrist.set_pos_hpr((x - 0.22 * swing, y, z + 0.1 * swing), (heading, pitch, 0))
        context.light(self.root, client.motion.eye)
