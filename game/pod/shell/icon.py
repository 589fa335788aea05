"""An app's icon on the home screen."""

import math
import zlib
from typing import Protocol

from game.engine.geometry import Point, Rect
from game.engine.input.events import Action, Gesture
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Drawing
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.pod.rules.layout import DOCK
from game.pod.shell.wallpaper import draw_plate, ink_on
from game.pod.system import System
from game.pod.ui.art import draw_symbol
from game.pod.ui.cells import DeviceControl
from game.pod.ui.deck import dim
from game.pod.ui.preferences import ask_removal
from game.pod.ui.theme import CAPTION, LONG_PRESS, RED, TARGET
from models_procedural.color import BLACK, WHITE, Color, fade, rgb

PLACE = (130, 140)  # an icon with its share of the gaps
FACE = Rect(15, 0, 100, 100)
LABEL = Rect(20, 104, 90, 30)
WIGGLE_DEGREES, WIGGLE_SECONDS = 2, 0.3
SETTLING = 16  # how quickly a moved icon closes on its place
LIFTED_ZOOM = 1.16


class IconHost(Protocol):
    """What an icon asks of the home screen."""

    editing: bool

    @property
    def active(self) -> bool: ...

    def from_window(self, point: Point) -> Point: ...

    def set_editing(self, editing: bool) -> None: ...

    def raise_icon(self, icon: "Icon | None") -> None: ...

    def hover(self, icon: "Icon", middle: Point) -> None: ...

    def drop(self, icon: "Icon") -> None: ...

    def carry(self, icon: "Icon", across: int, down: int) -> None: ...


class _Cross(DeviceControl):
    """The corner of an icon that can be removed. The rest of the icon answers a tap alike."""

    focusable = False  # the keyboard has the Delete key

    def covers(self, point: Point) -> bool:
        return super().covers(point) and point[0] < PLACE[0] / 2 - 4


def _paint_cross(pen: Canvas, area: Rect) -> None:
    x, y = FACE.x + 6, 10
    pen.circle((x, y + 2), 19, fade(BLACK, 0.4), blur=3)
    pen.circle((x, y), 19, rgb("#e9e9ee"))
    draw_symbol(pen, "cross", (x, y), 18, rgb("#1c1c1e"))


class Icon(DeviceControl):
    hold_seconds = LONG_PRESS
    clicks = False

    def __init__(self, home: IconHost, system: System, app: str) -> None:
        self.app, self._home, self._system = app, home, system
        self._face = Drawing(self._paint_face)
        super().__init__(system.apps[app].title, None, self._face, name=app)
        self._cross: list[Widget] = []  # its badge and its control
        self.page, self.lifted, self._badge = 0, False, 0
        self._corner: Point = (0, 0)
        self._away: Point = (0, 0)  # how far it is drawn from its place
        self._grip: Point | None = None  # where in it the finger is
        self._zoom = 1.0
        self._phase = zlib.crc32(app.encode()) % 628 / 100

    def move_to(self, corner: Point, page: int) -> None:
        if self.anchor:
            x, y = self.anchor[2:]
            self._away = self._away[0] + x - corner[0], self._away[1] + y - corner[1]
        self.at(Rect(*corner, PLACE[0], 110 if page == DOCK else PLACE[1]))
        if (page, corner) != (self.page, self._corner):
            self.page, self._corner = page, corner
            self._face.repaint()

    def _ink(self) -> tuple[Color, Color | None]:
        """A photo may be pale behind one name and dark behind the next."""
        label = FACE if self.page == DOCK else LABEL
        return ink_on(self._system, "home_wallpaper", label.moved(*self._corner))

    def show_editing(self, editing: bool) -> None:
        while self._cross:
            self._cross.pop().destroy()
        if editing and not self._system.apps[self.app].core:
            badge = self._face.add(Drawing(_paint_cross))
            badge.clock.tween(0.2, badge.fade)
            cross = _Cross("×", self.ask_removal, name=f"remove.{self.app}")
            self._cross = [badge, self.add(cross.at(Rect(0, 0, TARGET, TARGET)))]
        self.lifted = False
        self._face.pose()

    def ask_removal(self) -> None:
        ask_removal(self._system, self, self.app)

    def set_pressed(self, pressed: bool) -> None:
        super().set_pressed(pressed)
        dim(self._face, 0.68 if pressed else 1)

    def activated(self) -> None:
        if not self._home.editing:
            self._system.open_app(self.app)
        elif self._cross:
            self.ask_removal()

    def on_hold(self, gesture: Gesture) -> None:
        self._home.set_editing(True)
        self._lift(True)

    def _lift(self, lifted: bool) -> None:
        if lifted != self.lifted:
            self.lifted = lifted
            self._system.chime("lift", 1 if lifted else 0.75)
            self._home.raise_icon(self if lifted else None)

    def wants_drag(self, gesture: Gesture) -> bool:
        return self._home.editing

    def on_move(self, gesture: Gesture) -> None:
        if not (self._home.editing and gesture.dragging and self.anchor):
            super().on_move(gesture)
            return
        self._lift(True)
        self._grip = self._grip or gesture.start
        finger = self._home.from_window(self.to_window(gesture.position))
        x, y = finger[0] - self._grip[0], finger[1] - self._grip[1]
        self._away = x - self.anchor[2], y - self.anchor[3]
        self._home.hover(self, (x + FACE.center[0], y + FACE.center[1]))

    def on_release(self, gesture: Gesture) -> None:
        if self._grip and not gesture.cancelled:
            self._home.drop(self)
        self._grip = None
        self._lift(False)
        super().on_release(gesture)

    def on_action(self, action: Action) -> bool:
        """While editing, Enter picks it up, the arrows carry it, and Enter puts it down."""
        carries = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
        if not self._home.editing:
            return super().on_action(action)
        if action.id == "ui.accept" or (self.lifted and action.id in ("ui.back", "ui.next")):
            if action.pressed:
                self._lift(not self.lifted)
        elif action.id == "remove":
            if action.pressed:
                self.ask_removal()
        elif self.lifted and action.id in carries:
            if not action.released:
                self._home.carry(self, *carries[action.id])
        else:
            return False
        return True

    def step(self, dt: float) -> None:
        if self._badge != (badge := self._system.badge(self.app)):
            self._badge = badge
            self._face.repaint()
        editing = self._home.editing and self._home.active
        if not (editing or any(self._away) or self._zoom != 1):
            return
        share = math.exp(-SETTLING * dt)
        if not self._grip:
            x, y = self._away
            self._away = (x * share, y * share) if math.hypot(x, y) > 0.5 else (0, 0)
        goal = LIFTED_ZOOM if self.lifted else 1
        self._zoom = goal + (self._zoom - goal) * share * (abs(self._zoom - goal) > 0.004)
        swing = self._phase + 2 * math.pi * self.clock.time / WIGGLE_SECONDS
        wiggle = editing and not self.lifted and not self._system.calm
        zoom = self._zoom + 0.012 * math.sin(swing / 2) * wiggle
        self._face.pose(*self._away, zoom, WIGGLE_DEGREES * math.sin(swing) * wiggle)

    def paint(self, pen: Canvas) -> None:
        ink, _ = self._ink()
        if self.look is Look.HOVERED and not self._home.editing:
            pen.box(FACE.inset(-6), fade(ink, 0.3), radius=28)
        if self.ringed:
            pen.box(FACE.inset(-8), fade(ink, 0.25), radius=30, border=4, border_color=ink)

    def _paint_face(self, pen: Canvas, area: Rect) -> None:
        self._system.art.draw_icon(pen, self.app, self._system.choice("icons") == "glossy", FACE)
        if self.page != DOCK:
            ink, shadow = self._ink()
            plate = Rect.around(area.w / 2, 119, pen.text_width(self.text, CAPTION) + 20, 30)
            draw_plate(pen, self._system, "home_wallpaper", LABEL.moved(*self._corner), plate)
            pen.text(self.text, area.w / 2, 119, ink, size=CAPTION, align=CENTER, shadow=shadow)
        if self._badge:
            count = str(self._badge)
            badge = Rect.around(FACE.right - 8, 8, 22 + 13 * len(count), 35)
            pen.box(badge.moved(0, 2), fade(BLACK, 0.4), radius=18, blur=3)
            pen.box(badge, RED, radius=18, border=2.5, border_color=WHITE)
            pen.text(count, *badge.center, WHITE, size=CAPTION, face=Face.BOLD, align=CENTER)
