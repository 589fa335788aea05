"""Moving and enlarging a picture to make a wallpaper of it."""

from functools import partial

from panda3d.core import Texture
from PIL import Image

from game.engine.geometry import Point, Rect
from game.engine.input.events import Action
from game.engine.rendering.graphics import make_texture
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Drawing
from game.engine.ui.dialogs.dialog import toast
from game.engine.ui.layout import Row
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.pod.album import WALLPAPERS, PhotoWallpaper
from game.pod.system import System
from game.pod.ui.cells import DeviceControl
from game.pod.ui.page import App, AppPage, NavBar
from game.pod.ui.pinch import KEY_STEP, PinchSurface
from game.pod.ui.theme import CAPTION, SCREEN, STATUS_BAR, TARGET
from models_procedural.color import BLACK, WHITE, fade

PLACES = {
    "lock": ("用于锁屏", WALLPAPERS[:1]),
    "home": ("用于主屏幕", WALLPAPERS[1:]),
    "both": ("两处都用", WALLPAPERS),
}


class _Pill(DeviceControl):
    """Dark glass, which shows on any picture."""

    def paint(self, pen: Canvas) -> None:
        face = self.bounds.inset(6, 16)
        shade = {Look.HOVERED: 0.75, Look.PRESSED: 0.9}.get(self.look, 0.62)
        rim = fade(WHITE, 0.45)
        pen.box(face, fade(BLACK, shade), radius=face.h / 2, border=1.5, border_color=rim)
        pen.text(self.text, *face.center, WHITE, align=CENTER)
        if self.ringed:
            self.theme.draw_focus(pen, face.inset(-4), face.h / 2 + 4)


class _Preview(PinchSurface):
    """The picture just as the screen will show it."""

    def __init__(self, system: System, name: str) -> None:
        self._picture, self._name = Drawing(self._paint_picture), name
        super().__init__(self._picture)
        current = system.album.wallpapers_of(name).values()
        self.framing = system.album.framing(next(iter(current), PhotoWallpaper(name)))
        self._texture: Texture | None = None
        system.services.jobs.run(partial(system.album.whole, name), self._show)
        self.pan(0, 0)

    @property
    def wallpaper(self) -> PhotoWallpaper:
        return PhotoWallpaper(self._name, self.framing.shown.center, self.framing.zoom)

    def _show(self, image: Image.Image) -> None:
        if self.alive:
            self._texture = make_texture(image, mipmap=True)
            self._picture.repaint()

    def _paint_picture(self, pen: Canvas, area: Rect) -> None:
        if self._texture:
            pen.image(self._texture, self.framing.fitted)

    def magnify(self, factor: float, about: Point) -> None:
        self.framing.magnify(factor, about)
        self.pan(0, 0)

    def pan(self, dx: float, dy: float) -> None:
        self.framing.pan(dx, dy)
        self._picture.pose(*self.framing.shift, self.framing.zoom)

    def step(self, dt: float) -> None:
        self.pan_by_keys(dt)


class WallpaperPage(AppPage):
    dark = True
    legend = (
        ("{pan_up}{pan_left}{pan_down}{pan_right} / 拖动", "移动"),
        ("{zoom_in} / {zoom_out}", "放大、缩小"),
    )

    def __init__(self, app: App, name: str) -> None:
        preview = self._preview = _Preview(app.system, name)
        larger, smaller = (
            partial(preview.magnify, factor, SCREEN.center) for factor in (KEY_STEP, 1 / KEY_STEP)
        )
        top = Row(
            _Pill("取消", app.back, name="close").sized(130),
            Widget().growing(),
            _Pill("－", smaller, name="zoom_out"),
            _Pill("＋", larger, name="zoom_in"),
            gap=0,
        )
        places = [
            _Pill(text, partial(self._use, keys), name=f"use.{place}").growing()
            for place, (text, keys) in PLACES.items()
        ]
        body = Widget(
            preview,
            Drawing(self._paint_hint),
            top.at(Rect(8, STATUS_BAR, SCREEN.w - 16, TARGET)),
            Row(*places, gap=0).at(Rect(8, SCREEN.h - TARGET - 16, SCREEN.w - 16, TARGET)),
        )
        super().__init__(app, "photos.wallpaper", NavBar(""), body)
        self.bar.visible = False
        self.set_focus(places[0])

    def describe(self) -> dict[str, object]:
        return {"wallpaper": self._preview.wallpaper.choice}

    def _use(self, keys: tuple[str, ...]) -> None:
        for key in keys:
            self.system.settings.set(key, self._preview.wallpaper.choice)
        self.app.back()
        toast(self.app.page, "壁纸已换好")

    def on_action(self, action: Action) -> bool:
        return self._preview.zoom_by_key(action) or super().on_action(action)

    def paint(self, pen: Canvas) -> None:
        pen.box(SCREEN, BLACK)

    def _paint_hint(self, pen: Canvas, area: Rect) -> None:
        pen.box(area._replace(h=2 * STATUS_BAR), fade(BLACK, 0.4), to=fade(BLACK, 0))
        hint = "拖动调整位置，双指缩放"
        tag = Rect.around(area.w / 2, area.h - TARGET - 42, pen.text_width(hint, CAPTION) + 36, 42)
        pen.box(tag, fade(BLACK, 0.5), radius=21)
        pen.text(hint, *tag.center, WHITE, size=CAPTION, align=CENTER)
