"""Sliders and segments, and rows that tie a control to a setting."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from game.engine.geometry import Rect
from game.engine.settings import Settings
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.values import Dropdown, Slider, Toggle
from game.engine.ui.layout import Column, Row
from game.engine.ui.widget import Size, Widget
from game.pod.ui.cells import DeviceControl, device_theme_of, padded
from game.pod.ui.theme import MARGIN, TARGET, draw_knob
from models_procedural.color import WHITE, mix

W = TypeVar("W", bound=Widget)


class SliderRow(Slider):
    """Its label and value over a thin track."""

    label = ""

    def measure(self, room: float) -> Size:
        return room, TARGET

    def _track(self) -> Rect:
        return Rect(2 * MARGIN, 69, self.bounds.w - 4 * MARGIN, 7)

    def paint(self, pen: Canvas) -> None:
        theme, area, track = device_theme_of(self), self.bounds, self._track()
        theme.draw_touch(pen, area, self.look, self.ringed)
        low, high = self._span
        filled = track._replace(w=track.w * (self.value - low) / (high - low))
        pen.box(track, theme.outline, radius=4)
        pen.box(filled, theme.accent, radius=4)
        draw_knob(pen, filled.right, track.center[1], 21)
        pen.text(self.label, MARGIN, 28, theme.ink)
        pen.text(self._describe(self.value), area.w - MARGIN, 28, theme.muted, align=RIGHT)


class _Segment(DeviceControl):
    chosen = False

    def paint(self, pen: Canvas) -> None:
        theme, face = self.theme, self.bounds.inset(4, 18)
        if self.chosen:
            pen.box(face, mix(theme.accent, WHITE, theme.gloss), to=theme.accent, radius=14)
        theme.draw_touch(pen, face, self.look, self.ringed)
        ink, weight = (theme.on_accent, Face.BOLD) if self.chosen else (theme.ink, None)
        pen.text(self.text, *face.center, ink, face=weight, align=CENTER)


class Segments(Row):
    """One of a few `options` (id to label). Each is named `<name>.<id>`."""

    def __init__(
        self, options: Mapping[str, str], value: str, change: Callable[[str], object], name: str
    ) -> None:
        self._change = change
        self._segments = {
            option: _Segment(label, partial(self._choose, option), name=f"{name}.{option}")
            for option, label in options.items()
        }
        super().__init__(*(segment.growing() for segment in self._segments.values()), gap=0)
        self.show(value)

    def _choose(self, value: str) -> None:
        self.show(value)
        self._change(value)

    def show(self, value: str) -> None:
        for option, segment in self._segments.items():
            segment.chosen = option == value
            segment.repaint()

    def paint(self, pen: Canvas) -> None:
        self.theme.draw_well(pen, self.bounds.inset(0, 14))


def watching(widget: W, settings: Settings, prefix: str, react: Callable[[], object]) -> W:
    """Call `react` at each change of a setting, for as long as the widget lives."""
    widget.cleanup.callback(settings.watch(prefix, react))
    return widget


def setting_segments(settings: Settings, key: str) -> Segments:
    options = settings.declared[key].options
    segments = Segments(options, settings.choice(key), partial(settings.set, key), key)
    return watching(segments, settings, key, lambda: segments.show(settings.choice(key)))


def setting_menu(settings: Settings, key: str) -> Widget:
    setting = settings.declared[key]
    change = partial(settings.set, key)
    menu = Dropdown(setting.label, setting.options, settings.choice(key), change, name=key)

    def follow() -> None:
        menu.value, menu.text = settings.choice(key), setting.options[settings.choice(key)]

    row = Row(Label(setting.label).growing(), menu.sized(250, TARGET), padding=4)
    return watching(padded(row, MARGIN - 4), settings, key, follow)


def setting_row(settings: Settings, key: str) -> Widget:
    """A row for one setting, which also follows changes made elsewhere."""
    setting, change = settings.declared[key], partial(settings.set, key)
    if isinstance(setting.default, bool):
        switch = Toggle(setting.label, settings.flag(key), change, name=key)
        return watching(switch, settings, key, lambda: switch.show(settings.flag(key)))
    if isinstance(setting.default, str):
        label = Label(setting.label).anchored(0, 1)
        return padded(
            Column(Widget(label).sized(height=52), setting_segments(settings, key), gap=0)
        )
    form = "{:.0%}" if setting.unit == "%" else "{:g}" + setting.unit
    value = settings.number(key)
    slider = SliderRow(value, setting.range, setting.step, change, name=key, describe=form.format)
    slider.label = setting.label
    return watching(slider, settings, key, lambda: slider.choose(settings.number(key)))
