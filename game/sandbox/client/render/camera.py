"""Where the camera is: in the player's head, or behind or before them."""

import itertools
import math

from game.engine.geometry import clamp
from game.sandbox.client.bodies import Overhangs, pillow
from game.sandbox.client.render.context import Part, SceneContext
from game.sandbox.common.movement import STRIDE
from game.sandbox.protocol.events import Event, Guarded, Hurt, Landed, Shake
from game.sandbox.voxels.body import Vector, direction, lerp
from game.sandbox.voxels.rays import cast

VIEWS = ("eyes", "behind", "before")
BOOM = 4.0  # blocks
CLEARANCE = 0.22  # more than the corner of the near plane, so no wall is ever seen through
SPRINT_WIDENING = 0.1
HURT_SECONDS, SHAKE_SECONDS, LYING_SECONDS = 0.35, 0.45, 0.7
FELT = 20  # blocks within which the ground's shaking is
DODGE_DIP, PILLOW_PITCH = 0.3, 24


class CameraRig(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self.view = VIEWS[0]
        self.zoom = 1.0
        self._overhangs = Overhangs(self.client)
        self._widening = self._bob = self._hurt = 0.0
        self._shake = self._dip = self._lying = 0.0
        self._optics = (0.0, 0.0)
        self._pillow: tuple[Vector, float] = ((0, 0, 0), 0)

    def next_view(self) -> None:
        self.view = VIEWS[(VIEWS.index(self.view) + 1) % len(VIEWS)]

    def on_event(self, event: Event) -> None:
        if isinstance(event, Hurt):
            self._hurt = 1.0
        elif isinstance(event, Shake):
            self._shake = max(self._shake, 1 - math.dist(event.at, self.context.eye) / FELT)
        elif isinstance(event, Landed | Guarded):
            force = event.force if isinstance(event, Landed) else 1.5
            self._shake = max(self._shake, min(0.7, 0.3 * force))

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
        x, y, z = client.shown_feet
        z += 0.3 if client.status.death else client.motion.eye_height
        step = math.pi * client.motion.walked / STRIDE
        heading, pitch = client.motion.heading, client.motion.pitch
        roll = 30 if client.status.death else 0.25 * self._bob * math.sin(step)
        roll += 7 * lively * math.sin(math.pi * self._hurt**2)
        self._shake = max(0.0, self._shake - dt / SHAKE_SECONDS)
        roll += 2.5 * lively * self._shake**2 * math.sin(55 * context.seconds)
        z += 0.07 * lively * self._shake**2 * math.sin(47 * context.seconds)
        self._dip += (client.motion.dodging * lively - self._dip) * min(1.0, 2 * ease)
        eye, heading, pitch = self._lie_down((x, y, z), heading, pitch, dt)
        context.third_person = self.view != "eyes"
        if self.view == "before":
            heading, pitch = heading + 180, -pitch
        if context.third_person:
            eye = self._boom(eye, direction(heading + 180, -pitch))
        else:
            sink = 0.045 * self._bob * abs(math.cos(step)) + DODGE_DIP * self._dip
            eye = (*eye[:2], eye[2] - sink)
        context.follow(self._overhangs.keep_out(eye, heading, pitch))
        context.look = heading, pitch
        context.camera.set_pos_hpr(context.local(context.eye), (heading, pitch, roll))
        angle = settings.number("sandbox.field_of_view") * (1 + SPRINT_WIDENING * self._widening)
        if (optics := (round(angle / self.zoom, 3), context.aspect)) != self._optics:
            self._optics, height = optics, 2 * math.tan(math.radians(optics[0]) / 2)
            context.film = film = height * context.aspect, height
            context.lens.set_film_size(*film)
            context.lens.set_focal_length(1)

    def _lie_down(
        self, eye: Vector, heading: float, pitch: float, dt: float
    ) -> tuple[Vector, float, float]:
        """On the way to a pillow, or back from it."""
        if bed := self.client.aim.bed:
            self._pillow = pillow(self.client.land, bed)
        elif not self._lying:
            return eye, heading, pitch
        self._lying = clamp(self._lying + (dt if bed else -2 * dt) / LYING_SECONDS, 0, 1)
        share, ((x, y, z), feet) = self._lying**2 * (3 - 2 * self._lying), self._pillow
        if self.view == "eyes":
            heading += ((feet - heading + 180) % 360 - 180) * share
            pitch += (PILLOW_PITCH - pitch) * share
        return lerp(eye, (x, y, z + 0.2), share), heading, pitch

    def _boom(self, head: Vector, back: Vector) -> Vector:
        """Push a small box back from the head until one of its corners meets something."""
        length = ride.kind.boom if (ride := self.client.motion.ride) else BOOM
        for dx, dy, dz in itertools.product(
            (-CLEARANCE, CLEARANCE), (-CLEARANCE, CLEARANCE), (-CLEARANCE, 0.17)
        ):
            corner = (head[0] + dx, head[1] + dy, head[2] + dz)
            if hit := cast(self.client.land, corner, back, length, solid_only=True):
                length = hit.distance
        return head[0] + back[0] * length, head[1] + back[1] * length, head[2] + back[2] * length
