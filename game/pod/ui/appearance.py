"""The choosers of wallpaper and body colour."""

from collections.abc import Callable
from functools import partial

from game.engine.geometry import Rect
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.dialogs.color_picker import ColorPicker
from game.engine.ui.layout import Column, Grid
from game.engine.ui.widget import Widget
from game.pod.album import GALLERY
from game.pod.system import System
from game.pod.ui.art import draw_symbol
from game.pod.ui.cells import Cell, DeviceControl, Group, Painter, padded
from game.pod.ui.choices import Segments, watching
from game.pod.ui.theme import BLUE, CAPTION, STATUS_BAR
from models_procedural.color import WHITE, Color, hex_code, rgb
from models_procedural.pod.body import FINISHES
from models_procedural.pod.wallpapers import COLORS, PRESETS

PLAIN = {
    "#101014": "墨黑", "#1f4e8c": "靛蓝", "#1f6f54": "松绿",
    "#ff8a5c-#b4307a": "晚霞", "#27b6e6-#2a3bb8": "深海", "#8e5cf0-#1c1450": "夜幕",
}  # fmt: skip
TARGETS = {"lock_wallpaper": "锁屏", "home_wallpaper": "主屏幕"}


class _Swatch(DeviceControl):
    def __init__(
        self, text: str, command: Callable[[], object], name: str, sample: Painter, height: float
    ) -> None:
        super().__init__(text, command, name=name)
        self.chosen, self._sample = False, sample
        self.sized(height=height)

    def mark(self, chosen: bool) -> None:
        if chosen != self.chosen:
            self.chosen = chosen
            self.repaint()

    def paint(self, pen: Canvas) -> None:
        theme, area = self.theme, self.bounds
        theme.draw_touch(pen, area, self.look, self.ringed)
        sample = Rect(8, 8, area.w - 16, area.h - 48)
        self._sample(pen, sample, self)
        if self.chosen:
            spot = (sample.right - 17, sample.bottom - 17)
            pen.circle(spot, 18, BLUE, border=2.5, border_color=WHITE)
            draw_symbol(pen, "check", spot, 17, WHITE)
        ink = theme.ink if self.chosen else theme.muted
        pen.text(self.text, area.w / 2, area.h - 22, ink, size=CAPTION, align=CENTER)


class WallpaperChooser(Group):
    def __init__(self, system: System) -> None:
        self._system, self._target = system, "home_wallpaper"
        titles = {name: title for name, (title, _) in PRESETS.items()} | PLAIN
        self._swatches = {
            name: _Swatch(
                title,
                partial(self._choose, name),
                f"wallpaper.{name}",
                partial(self._sample, name),
                206,
            )
            for name, title in titles.items()
        }
        super().__init__(
            Column(
                padded(Segments(TARGETS, self._target, self._aim, "wallpaper")),
                Grid(4, *self._swatches.values(), gap=0, padding=8),
                gap=0,
            ),
            Cell("从照片里选", partial(system.open_app, "photos", GALLERY), name="wallpaper.photo"),
            Cell("自选纯色", self._pick_plain, name="wallpaper.plain"),
            Cell("自选渐变", self._pick_gradient, name="wallpaper.gradient"),
        )
        watching(self, system.settings, "pod.", self._mark)
        self._mark()

    def _sample(self, name: str, pen: Canvas, rect: Rect, widget: Widget) -> None:
        self._system.art.draw(pen, widget, rect, 12, self._system.album.wallpaper, name)

    def _aim(self, target: str) -> None:
        self._target = target
        self._mark()

    def _choose(self, name: str) -> None:
        self._system.settings.set(f"pod.{self._target}", name)

    def _mark(self) -> None:
        for name, swatch in self._swatches.items():
            swatch.mark(name == self._system.choice(self._target))

    def _pick(self, title: str, end: int, then: Callable[[Color], object]) -> None:
        current = self._system.choice(self._target)
        codes = (current if COLORS.fullmatch(current) else "#27b6e6-#2a3bb8").split("-")
        self.push(ColorPicker(title, rgb(codes[end]), then)).padding = STATUS_BAR

    def _pick_plain(self) -> None:
        self._pick("壁纸颜色", 0, lambda color: self._choose(hex_code(color)))

    def _pick_gradient(self) -> None:
        def pick_bottom(top: Color) -> None:
            self._pick(
                "下端的颜色", -1, lambda end: self._choose(f"{hex_code(top)}-{hex_code(end)}")
            )

        self._pick("上端的颜色", 0, pick_bottom)


def body_chooser(system: System) -> Widget:
    def sample(finish: str, pen: Canvas, rect: Rect, _: Widget) -> None:
        face, metal, _mark = map(rgb, FINISHES[finish])
        pen.circle(rect.center, rect.h / 2, face, border=4, border_color=metal)

    def mark() -> None:
        for finish, swatch in swatches.items():
            swatch.mark(finish == system.choice("body"))

    swatches = {
        finish: _Swatch(
            system.label("body", finish),
            partial(system.settings.set, "pod.body", finish),
            f"pod.body.{finish}",
            partial(sample, finish),
            120,
        )
        for finish in FINISHES
    }
    mark()
    return watching(
        Group(Grid(3, *swatches.values(), gap=0, padding=4)), system.settings, "pod.body", mark
    )
