"""相机: a viewfinder on the world around the device, or on a small scene of its own."""

from collections.abc import Callable
from functools import partial

from panda3d.core import SamplerState, Texture, TransparencyAttrib
from PIL import Image

from game.engine.errors import PlayerError
from game.engine.geometry import Point, Rect, clamp
from game.engine.input.events import Action
from game.engine.rendering.graphics import make_texture, update_texture
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Drawing
from game.engine.ui.dialogs.dialog import alert
from game.engine.ui.layout import Column, Grid, Row
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.pod.apps.camera.studio import Studio
from game.pod.system import System
from game.pod.ui.cells import DeviceControl
from game.pod.ui.page import App, AppPage, NavBar
from game.pod.ui.pinch import PinchSurface
from game.pod.ui.theme import CAPTION, SCREEN, STATUS_BAR, TARGET
from models_procedural.color import BLACK, CLEAR, WHITE, fade, rgb
from models_procedural.pod.filters import FILTERS
from models_procedural.pod.sounds import shutter

PHOTO_SIDE, LARGEST_TAKE = 1200, 2400  # pixels; a take is cropped to zoom, and reduced to smooth it
LARGEST_FINDER = 480
MOST_ZOOM = 2.0
DEGREES_A_UNIT = 0.13
AIMING_SECONDS = 1 / 30  # between views while the camera moves
WORLD_AIMING_SECONDS, WORLD_SECONDS = 0.15, 0.4  # each view of a world costs a frame of it
SAMPLE_SECONDS = 0.8
SHUTTER_RED = rgb("#f0524a")


class _Finder(PinchSurface):
    def __init__(self, system: System) -> None:
        super().__init__()
        self._system, self.power = system, 1.0
        self.lens = system.surroundings or Studio(system.services.window, self.cleanup)
        self.view = Image.new("RGB", (1, 1))  # before the filter
        self._texture = make_texture(self.view)
        self._moved, self._waited = True, WORLD_SECONDS
        self.sized(height=SCREEN.w)

    @property
    def filter(self) -> str:
        return name if (name := self._system.choice("filter")) in FILTERS else "plain"

    def take(self, side: int, detail: float = 1) -> Image.Image:
        taken = min(LARGEST_TAKE, round(side * detail))
        edge = taken * (1 - 1 / self.power) / 2
        picture = self.lens.photograph((taken, taken))
        return picture.resize(
            (side, side), Image.Resampling.BILINEAR, (edge, edge, taken - edge, taken - edge)
        )

    def magnify(self, factor: float, about: Point) -> None:
        self.power, self._moved = clamp(self.power * factor, 1, MOST_ZOOM), True

    def pan(self, dx: float, dy: float) -> None:
        self.lens.turn(-dx * DEGREES_A_UNIT / self.power, -dy * DEGREES_A_UNIT / self.power)
        self._moved = True

    def on_resize(self) -> None:
        self._moved = True

    def develop(self) -> None:
        update_texture(self._texture, FILTERS[self.filter][1](self.view))
        self.desktop.redraw()

    def step(self, dt: float) -> None:
        self.pan_by_keys(dt)
        self._waited += dt
        live = self._system.surroundings is not None
        pace = (WORLD_AIMING_SECONDS if self._moved else WORLD_SECONDS) if live else AIMING_SECONDS
        if self._waited >= pace and (self._moved or live) and self.rect.w:
            self._moved, self._waited = False, 0.0
            self.view = self.take(min(LARGEST_FINDER, max(1, round(SCREEN.w * self.scale))))
            self.develop()

    def paint(self, pen: Canvas) -> None:
        area = self.bounds
        exact = area.w * pen.scale <= LARGEST_FINDER
        self._texture.magfilter = SamplerState.FT_nearest if exact else SamplerState.FT_linear
        self._texture.minfilter = self._texture.magfilter
        pen.image(self._texture, area)
        pen.flush()
        pen.root.get_child(0).set_transparency(TransparencyAttrib.M_none)
        for third in (area.w / 3, 2 * area.w / 3):
            pen.box(Rect(third, 0, 1 / self.scale, area.h), fade(WHITE, 0.3))
            pen.box(Rect(0, third, area.w, 1 / self.scale), fade(WHITE, 0.3))


class _Sample(DeviceControl):
    """A filter, shown on what the camera sees."""

    def __init__(self, finder: _Finder, name: str, choose: Callable[[], object]) -> None:
        super().__init__(FILTERS[name][0], choose, name=f"filter.{name}")
        self._finder, self._filter = finder, name
        self._texture: Texture = make_texture(finder.view)
        self.sized(height=108)

    def show(self, view: Image.Image) -> None:
        update_texture(self._texture, FILTERS[self._filter][1](view))

    def paint(self, pen: Canvas) -> None:
        theme, face = self.theme, self.bounds.inset(5)
        chosen = self._finder.filter == self._filter
        pen.image(self._texture, face, part=Rect(0, 0.09, 1, 0.82), radius=14)
        tag = Rect(face.x + 22, face.bottom - 36, face.w - 44, 31)
        pen.box(tag, theme.accent if chosen else fade(BLACK, 0.65), radius=15)
        if chosen or self.look is not Look.READY:
            rim = theme.accent if chosen else WHITE
            pen.box(face.inset(-3), CLEAR, radius=17, border=4, border_color=rim)
        ink, weight = (theme.on_accent, Face.BOLD) if chosen else (WHITE, None)
        pen.text(self.text, *tag.center, ink, size=CAPTION, face=weight, align=CENTER)
        if self.ringed:
            theme.draw_focus(pen, self.bounds)


class _Shutter(DeviceControl):
    clicks = False

    def paint(self, pen: Canvas) -> None:
        middle, size = self.bounds.center, 0.92 if self.look is Look.PRESSED else 1
        pen.circle(middle, 54, rgb("#e9ecf2"), to=rgb("#7c808c"))
        pen.circle(middle, 46, rgb("#17171b"))
        pen.circle(middle, 42 * size, self.theme.shaded(SHUTTER_RED, self.look), to=rgb("#b81f2a"))
        if self.ringed:
            self.theme.draw_focus(pen, Rect.around(*middle, 124, 124), 62)


class _Round(DeviceControl):
    """Its text in a ring, or the picture that it is given."""

    photo = ""

    def __init__(self, system: System, text: str, command: Callable[[], object], name: str) -> None:
        super().__init__(text, command, name=name)
        self._system = system
        self.growing()

    def paint(self, pen: Canvas) -> None:
        theme, face = self.theme, Rect.around(*self.bounds.center, 84, 84)
        pen.box(face, theme.shaded(theme.raised, self.look), radius=20)
        if self.photo:
            self._system.art.draw(
                pen, self, face.inset(3), 17, self._system.album.cropped, self.photo
            )
        else:
            pen.text(self.text, *face.center, theme.ink, align=CENTER)
        if self.ringed:
            theme.draw_focus(pen, face.inset(-6), 26)


class _Camera(AppPage):
    dark = True
    legend = (
        ("空格", "拍照"),
        ("{pan_up}{pan_left}{pan_down}{pan_right} / 拖动", "取景"),
        ("{zoom_in} / {zoom_out}", "变焦"),
        ("PgUp / PgDn", "换滤镜"),
    )

    def __init__(self, app: App) -> None:
        system = app.system
        self._finder = finder = _Finder(system)
        self._samples = [_Sample(finder, name, partial(self._choose, name)) for name in FILTERS]
        self._shutter = _Shutter("拍照", self._shoot, name="shutter").sized(140)
        self._last = _Round(
            system, "相册", lambda: system.open_app("photos", self._last.photo), "last"
        )
        self._zoom = _Round(system, "1×", self._toggle_zoom, "zoom")
        body = Column(
            Widget().sized(height=STATUS_BAR),
            finder,
            Grid(4, *self._samples, gap=0, padding=6),
            Row(self._last, self._shutter, self._zoom, gap=0).growing(),
            gap=0,
        )
        super().__init__(app, "camera", NavBar(""), body)
        self.bar.visible = False
        self._sampled: Image.Image | None = None
        self._sampled_at = -SAMPLE_SECONDS

    def describe(self) -> dict[str, object]:
        finder = self._finder
        return {"filter": finder.filter, "zoom": finder.power, "photos": self.system.album.own}

    def on_show(self) -> None:
        self._last.photo = next(iter(self.system.album.own), "")
        self._last.repaint()
        self.set_focus(self._shutter)

    def step(self, dt: float) -> None:
        view = self._finder.view
        self._zoom.text = f"{round(self._finder.power, 1):g}×"
        due = self.clock.time - self._sampled_at >= SAMPLE_SECONDS
        if due and view is not self._sampled and view.width > 1:
            self._sampled, self._sampled_at = view, self.clock.time
            small = view.resize((TARGET, TARGET), Image.Resampling.BOX)
            for sample in self._samples:
                sample.show(small)
            self.desktop.redraw()

    def _choose(self, name: str) -> None:
        self.system.settings.set("pod.filter", name)
        self._finder.develop()
        for sample in self._samples:
            sample.repaint()

    def _toggle_zoom(self) -> None:
        self._finder.magnify(1 / MOST_ZOOM if self._finder.power > 1 else MOST_ZOOM, (0, 0))

    def _shoot(self) -> None:
        system, finder = self.system, self._finder
        try:
            system.album.check_room()
        except PlayerError as refusal:
            alert(self, "相册满了", str(refusal))
            return
        system.services.audio.play(shutter)
        picture = finder.take(PHOTO_SIDE, finder.power if system.surroundings else 2)
        now = system.now()
        title = f"{now.month}月{now.day}日 {now:%H:%M}"
        system.album.add(title, FILTERS[finder.filter][1](picture))
        system.submit("camera/shots", (system.best("camera/shots") or 0) + 1)
        self.on_show()
        blink = finder.add(Drawing(lambda pen, area: pen.box(area, BLACK)))
        blink.clock.tween(0.35, lambda share: blink.fade(1 - share), then=blink.destroy)

    def on_action(self, action: Action) -> bool:
        if action.id not in ("ui.page_up", "ui.page_down"):
            return self._finder.zoom_by_key(action) or super().on_action(action)
        if not action.released:
            names, by = list(FILTERS), 1 if action.id == "ui.page_down" else -1
            self._choose(names[(names.index(self._finder.filter) + by) % len(names)])
        return True

    def paint(self, pen: Canvas) -> None:
        foot = STATUS_BAR + SCREEN.w - 2
        pen.root.set_transparency(TransparencyAttrib.M_none)
        pen.box(Rect(0, 0, SCREEN.w, STATUS_BAR + 2), BLACK)
        pen.box(Rect(0, foot, SCREEN.w, SCREEN.h - foot), BLACK)


class CameraApp(App):
    def start(self) -> None:
        self.open(_Camera(self))
