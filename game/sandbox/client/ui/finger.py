"""Aiming by touch: a press acts on what is under the finger, and a ring shows how it is going."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from game.engine.geometry import Point, Rect
from game.engine.input.events import Button, Gesture
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Live
from game.sandbox.client.bodies import boxes_near
from game.sandbox.client.client import Client
from game.sandbox.client.render.context import SceneContext
from game.sandbox.protocol.commands import PointAt
from game.sandbox.voxels.body import Vector, lerp
from game.sandbox.voxels.rays import cast, enter_box
from models_procedural.color import BLACK, CLEAR, WHITE, fade, rgb

SIGHT = 24  # blocks from the camera; the world decides what is within reach
RING, DOTS = 0.8, 40  # its radius in fingers, so that it shows around one; and its steps
RIPPLE_SECONDS = 0.2
FOE = rgb("#ffb09a")


class FingerAim(Live):
    def __init__(self, client: Client, context: Callable[[], SceneContext]) -> None:
        super().__init__()
        self._client, self._context = client, context
        self._gesture: Gesture | None = None
        self._sent: tuple[float, float] | None = None
        self._ripple: tuple[Point, float] = ((0, 0), 0.0)  # of a tap, with its seconds left

    @property
    def chosen(self) -> bool:
        return self.desktop.services.settings.choice("sandbox.touch_aim") == "finger"

    @property
    def in_use(self) -> bool:
        return self.desktop.input.finger and self.chosen

    @property
    def down(self) -> bool:
        return self._gesture is not None

    def steers(self, gesture: Gesture) -> bool:
        """After a hold, moving the finger moves the aim instead of the view."""
        return gesture is self._gesture and gesture.held

    def land(self, gesture: Gesture) -> None:
        if gesture.button is Button.FINGER and self.chosen:
            self._gesture = gesture
            self.follow()

    def lift(self, gesture: Gesture) -> None:
        """The aim stays until the hands are done, so that an arrow flies where it was pointed."""
        if gesture is self._gesture:
            self._gesture = None

    @contextmanager
    def tapping(self, gesture: Gesture) -> Iterator[None]:
        if self.chosen:
            self._point(self._toward(gesture.position))
            self._ripple = gesture.position, RIPPLE_SECONDS
        yield
        self.follow()

    def follow(self) -> None:
        """Once a frame, since the land moves under a finger that stays still."""
        if (gesture := self._gesture) and gesture.dragging and not gesture.held:
            self._gesture = None  # it is turning the view
        if self._gesture:
            self._point(self._toward(self._gesture.position))
        elif not self._client.aim.drawing:
            self._point(None)

    def _point(self, toward: tuple[float, float] | None) -> None:
        if toward != self._sent:
            self._sent = toward
            self._client.send(PointAt(toward))

    def _toward(self, point: Point) -> tuple[float, float]:
        """The heading and pitch, from the eye, of what shows at that point of the screen."""
        context, area = self._context(), self.bounds
        ray = context.ray_through(point[0] / area.w, point[1] / area.h)
        x, y, z = self._spot(context.eye, ray, from_afar=context.third_person)
        eye = self._client.motion.eye if context.third_person else context.eye
        dx, dy, dz = x - eye[0], y - eye[1], z - eye[2]
        return math.degrees(math.atan2(-dx, dy)), math.degrees(math.atan2(dz, math.hypot(dx, dy)))

    def _spot(self, camera: Vector, ray: Vector, *, from_afar: bool) -> Vector:
        """A finger is blunt, so one that all but touches a creature means the creature."""
        client, (x, y, z) = self._client, camera
        hit = cast(client.land, camera, ray, SIGHT, solid_only=not from_afar)
        nearest = hit.distance + 0.01 if hit else SIGHT
        spot = lerp(camera, (x + ray[0], y + ray[1], z + ray[2]), nearest)
        for box in boxes_near(client, camera, SIGHT):
            if (entry := enter_box(camera, ray, box)) and 0 < entry[0] < nearest:
                nearest, middle = entry[0], lerp(box[:3], box[3:], 0.5)
                level = z + ray[2] * math.dist(camera, middle)  # so a bow can aim high or low
                low, high = (box[2] + middle[2]) / 2, (box[5] + middle[2]) / 2
                spot = middle[0], middle[1], max(low, min(high, level))
        return spot

    def step(self, dt: float) -> None:
        self._ripple = self._ripple[0], max(0.0, self._ripple[1] - dt)
        super().step(dt)

    def showing(self) -> object:
        gesture = self._gesture
        return self._ripple, gesture and (gesture.position, gesture.held, self._client.aim)

    def paint(self, pen: Canvas) -> None:
        (at, left), radius = self._ripple, RING * self.finger
        if share := left / RIPPLE_SECONDS:
            ink = fade(WHITE, 0.7 * share)
            pen.circle(at, radius * (1.1 - 0.4 * share), CLEAR, border=1.5, border_color=ink)
        if self._gesture:
            self._paint_ring(pen, self._gesture, radius)

    def _paint_ring(self, pen: Canvas, gesture: Gesture, radius: float) -> None:
        aim, (x, y) = self._client.aim, gesture.position
        acts = bool(aim.cell or aim.target or aim.use_seconds)
        ink = FOE if aim.target else fade(WHITE, 0.9 if acts else 0.35)
        pen.circle((x, y), radius + 1, CLEAR, border=4, border_color=fade(BLACK, 0.25))
        pen.circle((x, y), radius, CLEAR, border=2, border_color=ink)
        share = min(1, aim.used / aim.use_seconds) if aim.use_seconds else aim.dug
        for dot in range(round(DOTS * share)):
            turn = math.tau * (dot + 0.5) / DOTS
            middle = x + (radius - 1) * math.sin(turn), y - (radius - 1) * math.cos(turn)
            piece = Rect.around(*middle, math.tau * (radius + 3) / DOTS, 5)
            pen.box(piece, self.theme.accent, angle=math.degrees(turn))
        words = (
            self._client.words(aim.target) if aim.target else "够不着" * (gesture.held and not acts)
        )
        pen.text(words, x, y - radius - 10, WHITE, align=CENTER, shadow=BLACK)
