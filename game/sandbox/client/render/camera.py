"""Where the camera is: in the player's head, or behind or before them."""

import itertools
import math

from game.sandbox.client.render.context import Part, SceneContext
from game.sandbox.common.movement import STRIDE
from game.sandbox.protocol.events import Event, Hurt
from game.sandbox.voxels.body import Vector, direction
from game.sandbox.voxels.rays import cast

VIEWS = ("eyes", "behind", "before")
BOOM = 4.0  # blocks
CLEARANCE = 0.22  # more than the corner of the near plane, so no wall is ever seen through
SPRINT_WIDENING = 0.1
HURT_SECONDS = 0.35


class CameraRig(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self.view = VIEWS[0]
        self.zoom = 1.0
        self._widening = self._bob = self._hurt = 0.0

    def next_view(self) -> None:
        self.view = VIEWS[(VIEWS.index(self.view) + 1) % len(VIEWS)]

    def on_event(self, event: Event) -> None:
        if isinstance(event, Hurt):
            self._hurt = 1.0

    def update(self, dt: float) -> None:
        client, context, settings = self.client, self.context, self.context.services.settings
        lively = not settings.flag("display.reduce_motion")
        ease, speed = 1 - math.exp(-9 * dt), math.hypot(client.body.vx, client.body.vy)
        self._widening += (
            (client.motion.sprinting and speed > 2 and lively) - self._widening
        ) * ease
        bobs = lively and client.body.grounded and settings.flag("sandbox.bobbing")
        self._bob += (min(1.0, speed / 4.3) * bobs - self._bob) * ease
        self._hurt = max(0.0, self._hurt - dt / HURT_SECONDS)
        x, y, z = client.body.between(client.step_share)
        z += 0.3 if client.status.death else client.motion.eye_height
        step = math.pi * client.motion.walked / STRIDE
        heading, pitch = client.motion.heading, client.motion.pitch
        roll = 30 if client.status.death else 0.25 * self._bob * math.sin(step)
        roll += 7 * lively * math.sin(math.pi * self._hurt**2)
        context.third_person = self.view != "eyes"
        if self.view == "before":
            heading, pitch = heading + 180, -pitch
        if context.third_person:
            context.follow(self._boom((x, y, z), direction(heading + 180, -pitch)))
        else:
            context.follow((x, y, z - 0.045 * self._bob * abs(math.cos(step))))
        context.camera.set_hpr(heading, pitch, roll)
        angle = settings.number("sandbox.field_of_view") * (1 + SPRINT_WIDENING * self._widening)
        height = 2 * math.tan(math.radians(angle / self.zoom) / 2)
        context.lens.set_film_size(height * context.aspect, height)
        context.lens.set_focal_length(1)

    def _boom(self, head: Vector, back: Vector) -> Vector:
        """Push a small box back from the head until one of its corners meets something."""
        length = BOOM
        for dx, dy, dz in itertools.product(
            (-CLEARANCE, CLEARANCE), (-CLEARANCE, CLEARANCE), (-CLEARANCE, 0.17)
        ):
            corner = (head[0] + dx, head[1] + dy, head[2] + dz)
            if hit := cast(self.client.land, corner, back, length, solid_only=True):
                length = hit.distance
        return head[0] + back[0] * length, head[1] + back[1] * length, head[2] + back[2] * length
