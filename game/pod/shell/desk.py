"""The device as it lies before the player: its body, its keys, and the room around it."""

import math
from collections.abc import Callable
from functools import lru_cache, partial

from panda3d.core import Texture, TransparencyAttrib

from game.engine.clock import Timer
from game.engine.geometry import Point, Rect, clamp, lerp
from game.engine.input.events import Gesture
from game.engine.rendering.graphics import make_texture
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.display import Drawing
from game.engine.ui.dialogs.dialog import toast
from game.engine.ui.layer import Screen
from game.engine.ui.theme import Look
from game.engine.ui.widget import Size, Widget
from game.pod.shell.display import Display
from game.pod.shell.glass import Glass
from game.pod.shell.volume import VolumeKey
from game.pod.ui.cells import DeviceControl
from game.pod.ui.choices import watching
from game.pod.ui.legend import name_keys
from game.pod.ui.theme import BODY, CAPTION, SCREEN, SWIPE, TARGET
from models_procedural.color import BLACK, CLEAR, WHITE, fade, mix, rgb
from models_procedural.pod.body import (
    BEZEL,
    FINISHES,
    HEIGHT,
    RADIUS,
    RIM,
    SCREEN_RADIUS,
    WIDTH,
    body,
)

# The logical size of each view, by whether it is close and whether the window is wide.
SIZES = {
    (False, False): (720, 1280), (False, True): (1180, 1170),
    (True, False): (530, 1030), (True, True): (1120, 920),
}  # fmt: skip
SMALLEST_TEXT = 11.5  # logical pixels; below this the automatic view comes close
GUEST_MARGIN = 2  # a hosted game's text may be this much smaller than the device's own
LEGEND_WIDTH = 340
BESIDE = 200  # the room that the Home key needs at the side of the device
NARROWEST_GUEST = 8.5  # fingers across; below that a hosted game gets the device on its side
SIDE_BEZEL = 116
GLIDE_SECONDS = 0.16
COMMON_KEYS = (
    ("方向键 / Tab", "移动焦点"),
    ("退格", "上一页"),
    ("Esc", "主屏幕 / 离开"),
    ("{controls}", "控制中心"),
    ("{volume_down} {volume_up}", "音量"),
    ("{lock}", "锁屏"),
    ("{view}", "切换视角"),
)
GUEST_KEYS = (("Home", "主屏幕"), ("{view}", "切换视角"))
TOP, BOTTOM = rgb("#59627c"), rgb("#232738")
INK, MUTED = rgb("#f2f4fa"), rgb("#bcc3d8")


def _bake_body(finish: str, width: int, height: int) -> Texture:
    return make_texture(body(finish, width, height), smooth=False)


class _HomeKey(DeviceControl):
    focusable = False

    def __init__(self, display: Display) -> None:
        super().__init__("Home 键", display.press_home, name="home")
        self._system = display.system

    def paint(self, pen: Canvas) -> None:
        face, metal, mark = map(rgb, FINISHES[self._system.choice("body")])
        (x, y), size = self.bounds.center, self.bounds.h / 100
        y = BEZEL / 2 + 5 if self.bounds.h == TARGET else y  # the bezel's middle
        size *= 0.92 if self.look is Look.PRESSED else 1
        face = mix(face, WHITE, 0.12) if self.look is Look.HOVERED else face
        pen.circle((x, y + 1.5), 34 * size, fade(BLACK, 0.3), blur=2.5)
        pen.circle((x, y), 34 * size, mix(metal, WHITE, 0.45), to=mix(metal, BLACK, 0.35))
        pen.circle((x, y), 31 * size, mix(face, BLACK, 0.2), to=mix(face, WHITE, 0.14))
        pen.circle((x, y), 12 * size, CLEAR, border=2.4 * size, border_color=mark)
        pen.circle((x, y), 3.5 * size, mark)


class _SideButton(DeviceControl):
    focusable = False  # each has its key

    def paint(self, pen: Canvas) -> None:
        face = self.bounds.inset(4, 18)
        shade = {Look.HOVERED: 0.85, Look.PRESSED: 1}.get(self.look, 0.7)
        pen.box(
            face, fade(BOTTOM, shade), radius=face.h / 2, border=1.5, border_color=fade(WHITE, 0.3)
        )
        pen.text(self.text, *face.center, INK, size=24, align=CENTER)


class Desk(Screen):
    clips = True

    def __init__(self, display: Display, leave: Callable[[], object], leave_label: str) -> None:
        self._display, self._system = display, display.system
        self._close = self._wide = self._needs_close_view = False
        self._typing = False  # it has come closer than the view asks, for the keyboard
        self._cramped = False  # the whole device would be too small for a finger
        self._gliding = self._sideways = False
        self._glider: Timer | None = None
        self._glass = Glass(display, self._refit)
        self._device = Rect(0, 0, WIDTH, HEIGHT)
        self._legend: tuple[tuple[str, str], ...] = ()
        self._backdrop, self._notes = Drawing(self._paint_backdrop), Drawing(self._paint_notes)
        self._body_texture = lru_cache(2)(_bake_body)  # the keyboard goes between two sizes
        self._shown_body: Texture | None = None
        self._rebake: Timer | None = None  # until then the old picture is stretched
        self._body = Drawing(self._paint_body)
        self._home = _HomeKey(display)
        self._leave = _SideButton(leave_label, leave, name="leave")
        self._view = _SideButton("近看屏幕", self.toggle_view, name="view")
        self._lock = _SideButton("锁屏", display.lock, name="lock")
        self._controls = _SideButton("控制中心", display.toggle_controls, name="controls")
        self._volume = [VolumeKey(self._system, step, display.volume.nudge) for step in (1, -1)]
        self._edges = Drawing(self._paint_edges)
        self._behind = Widget(self._backdrop, self._edges, self._notes)
        buttons = (*self._volume, self._leave, self._view, self._lock, self._controls)
        self._in_front = Widget(self._body, *buttons)
        self._bezel = Drawing(self._paint_bezel)
        parts = (self._behind, self._glass, self._in_front, self._bezel, self._home)
        super().__init__("desk", *parts)
        self._backdrop.node.set_transparency(TransparencyAttrib.M_none)
        self._backdrop.visible = self._notes.visible = not self._system.surroundings
        self.themed(self._system.theme())
        watching(self, self._system.settings, "pod.view", self.relayout)
        watching(self, self._system.settings, "pod.body", self._refinish)

    def _refinish(self) -> None:
        for part in (self._body, self._home, self._edges, *self._volume):
            part.repaint()

    def toggle_view(self) -> None:
        if self._cramped:
            toast(self._display, "窗口太小，放不下整台机器")
        else:
            self._system.settings.set("pod.view", "device" if self._close else "close")

    def logical_size(self, offered: Rect) -> Size:
        view, self._wide = self._system.choice("view"), offered.w > 1.1 * offered.h
        outer = self.parent.scale if self.parent else 1

        def scale(size: Size) -> float:
            return outer * min(offered.w / size[0], offered.h / size[1])

        whole = scale(SIZES[False, self._wide])
        text = CAPTION * whole / self.desktop.density
        small = text < SMALLEST_TEXT * (GUEST_MARGIN if self._needs_close_view else 1)
        self._cramped = TARGET * whole < self.desktop.finger
        self._close = self._cramped or view == "close" or (view == "auto" and small)
        narrow = SCREEN.w * scale(SIZES[True, True]) < NARROWEST_GUEST * self.desktop.finger
        self._sideways = self._needs_close_view and self._close and self._wide and narrow
        needed = min(self._glass.least_scale, outer * offered.w / SCREEN.w)
        self._typing = scale(SIZES[self._close, self._wide]) < needed
        self._close |= self._typing
        if scale(size := SIZES[self._close, self._wide]) >= needed:
            return size
        width, height = (side * outer / needed for side in offered[2:])  # the screen is cropped
        self._wide = width >= WIDTH + 2 * BESIDE
        return width, height

    def _refit(self, glide: bool) -> None:
        """Glide to where the keyboard wants the device. It is laid out there at once."""
        before = self._body.window_rect()
        self.relayout()
        if glide and self.alive and not self._rebake:  # the keyboard's first frame is slow enough
            self._rebake = self.clock.after(GLIDE_SECONDS, self._sharpen_body)
        if self._system.calm or not (glide and self.alive):
            return
        if self._glider:
            self._glider.finish()
        self.desktop.refresh()
        after = self._body.window_rect()
        if abs(after.w - before.w) > 1:
            was = self.from_window(before.center)
            move = partial(self._glide, was, before.w / after.w)
            self._glider = self.clock.tween(GLIDE_SECONDS, move)

    def _sharpen_body(self) -> None:
        self._rebake = None
        self._body.repaint()

    def _glide(self, was: Point, zoom: float, share: float) -> None:
        zoom, middle = lerp(zoom, 1, share), self._device.center
        for part in (self._edges, self._glass, self._body):
            dx, dy = (
                (1 - share) * (was[axis] - middle[axis])
                + (zoom - 1) * (part.rect.center[axis] - middle[axis])
                for axis in (0, 1)
            )
            part.pose(dx, dy, zoom)
        if self._gliding != (share < 1):
            self._gliding = share < 1
            self._backdrop.repaint()

    def arrange(self) -> None:
        upright = not self._sideways
        self._behind.visible = self._in_front.visible = self._glass.hosting = upright
        self._bezel.visible = not upright
        (self._arrange_upright if upright else self._arrange_sideways)()
        super().arrange()

    def _arrange_sideways(self) -> None:
        """The Home key is high up, where the window's keyboard leaves it in view."""
        area = self.bounds
        bezel = Rect(area.w - SIDE_BEZEL, 0, SIDE_BEZEL, area.h)
        self._glass.at(area._replace(w=bezel.x))
        self._bezel.at(bezel)
        self._home.at(bezel._replace(y=area.h / 4, h=SIDE_BEZEL))

    def _arrange_upright(self) -> None:
        """Cropped, the screen keeps its top in view; or its foot, if the Home key is there."""
        area, close, wide = self.bounds, self._close, self._wide
        foot = clamp(area.h - SCREEN.h, BEZEL + 4, TARGET) * (close and not wide)
        spare = area.h - foot - SCREEN.h
        top = spare / 2 if spare >= 0 else 0 if wide else spare
        screen = Rect((area.w - SCREEN.w) / 2, top, SCREEN.w, SCREEN.h)
        if self._device != (device := Rect.around(*screen.center, WIDTH, HEIGHT)):
            self._device = device
            for drawing in (self._backdrop, self._edges, self._notes):
                drawing.repaint()
        self._body.at(device)
        self._glass.at(screen)
        key = Rect(area.w / 2 - 70, screen.bottom, 140, TARGET)
        right = device.right + (area.w - device.right) / 2
        self._home.at(Rect.around(right, area.h / 2, 170, 170) if close and wide else key)
        self._view.text = "看整机" if close else "近看屏幕"
        self._view.visible = not (self._typing or self._cramped)
        self._lock.visible = (wide or not close) and not self._typing
        self._controls.visible = wide and not self._typing
        for button in self._volume:
            button.place_beside(device, shown=not self._typing)
        if wide:
            row = 8 + TARGET * self._view.visible
            self._controls.at(Rect(area.w - 210, row + TARGET, 190, TARGET))
            self._leave.at(Rect(min(20, device.x - 196), 8, 190, TARGET))
            self._view.at(Rect(area.w - 210, 8, 190, TARGET))
            self._lock.at(Rect(area.w - 210, row, 190, TARGET))
        else:
            y = key.y - 7 if close else device.y - TARGET + 8
            self._leave.at(Rect(device.x + 44 * close, y, 160, TARGET))
            self._view.at(Rect(device.right - 160 - 44 * close, y, 160, TARGET))
            self._lock.at(Rect(area.w / 2 - 70, y, 140, TARGET))

    def wants_drag(self, gesture: Gesture) -> bool:
        return self._device.contains(*gesture.start)

    def on_release(self, gesture: Gesture) -> None:
        """A swipe onto the screen from the bezel above or below opens the control centre."""
        inwards = gesture.offset[1] * (1 if gesture.start[1] < self._device.center[1] else -1)
        if self.wants_drag(gesture) and inwards >= 2 * SWIPE and not gesture.cancelled:
            self._display.toggle_controls()

    def step(self, dt: float) -> None:
        front = self._display.front
        if front.needs_close_view != self._needs_close_view:
            self._needs_close_view = front.needs_close_view
            self.relayout()
        legend = front.legend
        if legend != self._legend:
            self._legend = legend
            self._notes.repaint()

    def _paint_backdrop(self, pen: Canvas, area: Rect) -> None:
        """In strips, leaving out what the device hides."""
        hole = self._device.inset(RADIUS / 3).overlap(area) or area
        hole = Rect(0, 0, 0, 0) if self._gliding else hole
        for strip in area.without(hole):
            top, end = (mix(TOP, BOTTOM, down / area.h) for down in (strip.y, strip.bottom))
            pen.box(strip, top, to=end)

    def _paint_body(self, pen: Canvas, area: Rect) -> None:
        """Baked at its size on screen, and drawn in pieces that leave out the clear glass."""
        width, height = (max(1, round(side * pen.scale)) for side in area[2:])
        if not self._rebake or self._shown_body is None:
            self._shown_body = self._body_texture(self._system.choice("body"), width, height)
        side, foot = (
            math.ceil(units * pen.scale) for units in (RIM + 4, RIM + BEZEL + SCREEN_RADIUS)
        )
        clear = Rect(side, height // 2, width - 2 * side, height - foot - height // 2)
        for piece in Rect(0, 0, width, height).without(clear):
            part = Rect(piece.x / width, piece.y / height, piece.w / width, piece.h / height)
            pen.image(self._shown_body, Rect(*(pixels / pen.scale for pixels in piece)), part=part)

    def _paint_bezel(self, pen: Canvas, area: Rect) -> None:
        face, metal, _ = map(rgb, FINISHES[self._system.choice("body")])
        pen.box(area, mix(face, WHITE, 0.1), to=face)
        pen.box(area._replace(w=4), BLACK)
        pen.box(Rect(area.w - 6, 0, 6, area.h), metal)

    def _paint_edges(self, pen: Canvas, area: Rect) -> None:
        device, metal = self._device, rgb(FINISHES[self._system.choice("body")].metal)
        pen.box(device.moved(0, 12), fade(BLACK, 0.5), radius=RADIUS, blur=20, hollow=True)
        power = Rect(device.right - 180, device.y - 5, 84, 12)
        pen.box(power, mix(metal, WHITE, 0.2), to=mix(metal, BLACK, 0.3), radius=4)

    def _paint_notes(self, pen: Canvas, area: Rect) -> None:
        if self._wide and self._close:
            x, y = (self._device.right + area.w) / 2, area.h / 2
            pen.text(self._home.text, x, y + 92, MUTED, size=CAPTION, align=CENTER)
        if not self._wide or self._device.x < LEGEND_WIDTH + 50 or area.h < 0.85 * SCREEN.h:
            return
        x = (self._device.x - LEGEND_WIDTH) / 2
        rows = (*self._legend, *(GUEST_KEYS if self._needs_close_view else COMMON_KEYS))
        y = min(area.h / 2 - 100, area.h - 52 * len(rows) - 20)
        pen.text("复古触屏", x, y - 140, INK, size=56, face=Face.BOLD)
        pen.text("口袋里的小天地", x, y - 78, MUTED, size=BODY)
        lines = [
            (name_keys(self.keymap, key), meaning, y + 52 * n + 22 * (n >= len(self._legend)))
            for n, (key, meaning) in enumerate(rows)
        ]
        for key, _, y in lines:
            cap = Rect(x, y - 18, pen.text_width(key, CAPTION) + 24, 38)
            pen.box(cap, fade(WHITE, 0.1), radius=9, border=1.5, border_color=fade(WHITE, 0.25))
        with pen.merged_text():
            for key, meaning, y in lines:
                pen.text(key, x + 12, y, INK, size=CAPTION)
                pen.text(meaning, x + LEGEND_WIDTH, y, MUTED, size=CAPTION, align=RIGHT)
