"""A dialog that picks one opaque colour: from swatches, by three sliders, or by its hex code."""

import colorsys
import re
import unicodedata
from collections.abc import Callable
from functools import partial

from PIL import Image

from game.engine.geometry import Rect
from game.engine.rendering.graphics import make_texture
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.display import Drawing, Label
from game.engine.ui.controls.field import TextField
from game.engine.ui.controls.values import Slider
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.layout import Column, Flow, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Size
from models_procedural.color import BLACK, WHITE, Color, hex_code, rgb, to_bytes

SWATCHES = (
    "#ef4b4b", "#ff9435", "#ffd23f", "#3ecf72", "#2bb8d9", "#3d6ff2", "#a45cf0",
    "#ffd9e3", "#fff3d1", "#d9f7e1", "#d8ecff", "#ffffff", "#8a93a3", "#1f2a4d",
)  # fmt: skip
CHANNELS = (("hue", "色相", 360), ("saturation", "饱和度", 100), ("value", "明度", 100))
RAMP_STEPS = 37


def parse_hex(text: str) -> Color | None:
    """`#rrggbb` or `#rgb`, with or without the sign, as an input method may type it."""
    code = unicodedata.normalize("NFKC", text).strip().removeprefix("#")
    if not re.fullmatch("([0-9a-fA-F]{3}){1,2}", code):
        return None
    return rgb(code if len(code) == 6 else "".join(2 * digit for digit in code))


def _ink_on(color: Color) -> Color:
    return BLACK if colorsys.rgb_to_yiq(*color[:3])[0] > 0.55 else WHITE


def _from_hsv(hsv: list[float]) -> Color:
    return (*colorsys.hsv_to_rgb(*hsv), 1.0)


class _Swatch(Control):
    def __init__(self, code: str, choose: Callable[[Color], object]) -> None:
        self.color, self.chosen = rgb(code), False
        super().__init__("", partial(choose, self.color), name=f"swatch.{code[1:]}")

    def measure(self, room: float) -> Size:
        return self.theme.control_height, self.theme.control_height

    def paint(self, pen: Canvas) -> None:
        theme, area = self.theme, self.bounds
        theme.draw_well(pen, area, self.color)
        if self.ringed:
            theme.draw_focus(pen, area)
        if self.chosen:
            (x, y), size, ink = area.center, area.h / 6, _ink_on(self.color)
            corner = (x - size / 3, y + 0.7 * size)
            pen.line((x - size, y), corner, size / 2.5, ink)
            pen.line(corner, (x + size, y - 0.7 * size), size / 2.5, ink)


class _Channel(Slider):
    """One of hue, saturation and value, on a track that shows where it would lead."""

    def __init__(self, hsv: list[float], index: int, change: Callable[[], object]) -> None:
        name, _, self._top = CHANNELS[index]
        self._hsv, self._index = hsv, index

        def moved(value: float) -> None:
            hsv[index] = value / self._top
            change()

        super().__init__(0, (0, self._top), self._top / 100, moved, name=name)
        self._describe = lambda value: f"{value:.0f}{'%' if index else '°'}"

    def follow_color(self) -> None:
        self.value = self._hsv[self._index] * self._top
        self.repaint()

    def _color_at(self, share: float) -> Color:
        hsv = list(self._hsv) if self._index else [0, 0.85, 1]
        hsv[self._index] = share
        return _from_hsv(hsv)

    def paint(self, pen: Canvas) -> None:
        theme, area, track = self.theme, self.bounds, self._track()
        ramp = Image.new("RGBA", (RAMP_STEPS, 1))
        ramp.putdata([to_bytes(self._color_at(i / (RAMP_STEPS - 1))) for i in range(RAMP_STEPS)])
        well = track.inset(-0.1 * area.h)
        theme.draw_well(pen, well)
        pen.image(make_texture(ramp), well.inset(theme.line), radius=theme.radius)
        share, size = self.value / self._top, 0.66 * theme.control_height
        knob = Rect.around(track.x + share * track.w, area.h / 2, size, size)
        radius = theme.radius and size / 2
        pen.box(knob, WHITE, radius=radius, border=theme.line, border_color=theme.muted)
        pen.box(knob.inset(size / 6), self._color_at(share), radius=radius)
        if self.ringed:
            theme.draw_focus(pen, knob)
        pen.text(self._describe(self.value), area.w, area.h / 2, theme.ink, align=RIGHT)


class ColorPicker(Dialog):
    """Calls `then` with the new colour, unless the player cancels."""

    def __init__(self, title: str, color: Color, then: Callable[[Color], object]) -> None:
        self.color = self._original = color
        self._then, self._hsv = then, list(colorsys.rgb_to_hsv(*color[:3]))
        self._preview = Drawing(self._paint_preview)
        self._field = TextField(
            name="hex",
            hint="#RRGGBB",
            limit=12,
            change=self._typed,
            submit=self._accept,
            latin=True,
        )
        self._problem = Label("色值应写成 #RRGGBB，例如 #FFD23F")
        self._swatches = [_Swatch(code, self._choose) for code in SWATCHES]
        self._channels = [_Channel(self._hsv, index, self._slid) for index in range(3)]
        self._labels = [Label(label, muted=True, wraps=False) for _, label, _ in CHANNELS]
        self._confirm = Button("确定", self._accept, name="confirm", tone=Tone.PRIMARY)
        body = Column(
            Row(self._preview.growing(), self._field.growing()),
            self._problem,
            Flow(*(swatch.growing() for swatch in self._swatches)),
            Column(
                *(Row(a, b.growing()) for a, b in zip(self._labels, self._channels, strict=True)),
                gap=0,
            ),
        )
        super().__init__(title, body, self._confirm, cancel="取消", name="color", span=27)
        self._choose(color)

    def on_resize(self) -> None:
        super().on_resize()
        self._problem.recolor(self.theme.danger)
        for label in self._labels:
            label.sized(3.1 * self.theme.text_size)

    def _choose(self, color: Color) -> None:
        self._field.value = hex_code(color).upper()
        self._typed(self._field.value)

    def _typed(self, text: str) -> None:
        color = parse_hex(text)
        self._confirm.enabled = color is not None
        if color:
            hue, saturation, value = colorsys.rgb_to_hsv(*color[:3])
            self._hsv[:] = hue if saturation else self._hsv[0], saturation, value  # grey has no hue
            self._show(color)
        elif not re.fullmatch("#?[0-9a-fA-F]{0,6}", text):  # not merely unfinished
            self._problem.visible = True

    def _slid(self) -> None:
        self._field.value = hex_code(_from_hsv(self._hsv)).upper()
        self._confirm.enabled = True
        self._show(rgb(self._field.value))

    def _show(self, color: Color) -> None:
        self.color, self._problem.visible = color, False
        self._preview.repaint()
        for channel in self._channels:
            channel.follow_color()
        for swatch in self._swatches:
            if swatch.chosen != (swatch.color == color):
                swatch.chosen = not swatch.chosen
                swatch.repaint()

    def _accept(self) -> None:
        if self._confirm.enabled:
            self.close_then(partial(self._then, self.color))
        else:
            self._problem.visible = True

    def _paint_preview(self, pen: Canvas, area: Rect) -> None:
        half = area._replace(w=(area.w - self.theme.gap / 2) / 2)
        for text, color, rect in (
            ("原色", self._original, half),
            ("新色", self.color, half.moved(area.w - half.w, 0)),
        ):
            self.theme.draw_well(pen, rect, color)
            pen.text(text, *rect.center, _ink_on(color), align=CENTER)
