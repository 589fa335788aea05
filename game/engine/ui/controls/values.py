"""Controls that hold a value. Each calls `change` with the new one."""

from collections.abc import Callable, Mapping
from functools import partial

from game.engine.geometry import Rect, clamp, lerp
from game.engine.input.events import Action, Gesture
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.control import Button, Control, RepeatButton
from game.engine.ui.controls.display import Label
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.layout import Column, Flow, Grid, Row
from game.engine.ui.theme import Look, Tone
from game.engine.ui.widget import Size

SLIDE_SECONDS = 0.1
NUDGES = {"ui.left": -1, "ui.right": 1}


class Toggle(Control):
    """A whole row: its text on the left, a switch on the right. The theme draws it."""

    def __init__(
        self, text: str, value: bool, change: Callable[[bool], object], *, name: str = ""
    ) -> None:
        super().__init__(text, name=name)
        self.value, self._change = value, change
        self._share = float(value)  # how far the knob has slid

    def measure(self, room: float) -> Size:
        theme = self.theme
        return self.text_width(self.text) + 3.2 * theme.switch_height, theme.control_height

    def show(self, value: bool) -> None:
        """Set it without calling `change`."""
        if value != self.value:
            self.value, start = value, self._share
            self.clock.cancel_all()
            self.clock.tween(SLIDE_SECONDS, lambda share: self._slide(lerp(start, value, share)))

    def _slide(self, share: float) -> None:
        self._share = share
        self.repaint()

    def activated(self) -> None:
        self.show(not self.value)
        self._change(self.value)

    def paint(self, pen: Canvas) -> None:
        self.theme.draw_toggle(pen, self.bounds, self.text, self._share, self.look, self.ringed)


class Slider(Control):
    clicks = False

    def __init__(
        self,
        value: float,
        span: tuple[float, float],
        step: float,
        change: Callable[[float], object],
        *,
        name: str,
        describe: Callable[[float], str] = "{:g}".format,
    ) -> None:
        super().__init__("", name=name)
        self.value, self._span, self._step = value, span, step
        self._change, self._describe = change, describe

    def measure(self, room: float) -> Size:
        return 6 * self.theme.control_height, self.theme.control_height

    def choose(self, value: float) -> None:
        low, high = self._span
        value = clamp(round(low + round((value - low) / self._step) * self._step, 6), low, high)
        if value != self.value:
            self.value = value
            self.repaint()
            self._change(value)

    def _track(self) -> Rect:
        readout = max(self.text_width(self._describe(end)) for end in self._span)
        area, size = self.bounds, self.theme.switch_height
        knob, height = 0.8 * size, 0.373 * size
        return Rect(
            knob / 2, (area.h - height) / 2, area.w - knob - readout - self.theme.gap, height
        )

    def _follow(self, gesture: Gesture) -> None:
        track, (low, high) = self._track(), self._span
        self.choose(low + (high - low) * (gesture.position[0] - track.x) / track.w)

    def wants_drag(self, gesture: Gesture) -> bool:
        return abs(gesture.offset[0]) >= abs(gesture.offset[1])  # upwards scrolls the list

    def on_move(self, gesture: Gesture) -> None:
        if gesture.dragging:
            self._follow(gesture)

    def on_tap(self, gesture: Gesture) -> None:
        self._follow(gesture)

    def on_action(self, action: Action) -> bool:
        if action.id in NUDGES and not action.released:
            self.choose(self.value + NUDGES[action.id] * self._step)
        return action.id in NUDGES

    def paint(self, pen: Canvas) -> None:
        theme, area, track, (low, high) = self.theme, self.bounds, self._track(), self._span
        filled = track._replace(w=track.w * (self.value - low) / (high - low))
        theme.draw_well(pen, track)
        if filled.w > 2 * theme.line:
            theme.draw_well(pen, filled, theme.accent)
        size = theme.switch_height
        knob = Rect.around(filled.right, area.h / 2, 0.8 * size, size)
        theme.draw_button(pen, knob, Tone.PLAIN, self.look)
        if self.ringed:
            theme.draw_focus(pen, knob)
        pen.text(self._describe(self.value), area.w, area.h / 2, theme.ink, align=RIGHT)


class Stepper(Row):
    """A whole number between two buttons, named `<name>.less` and `<name>.more`."""

    def __init__(
        self,
        value: int,
        span: tuple[int, int],
        change: Callable[[int], object],
        *,
        name: str,
        describe: Callable[[int], str] = str,
    ) -> None:
        self._less = RepeatButton("－", lambda: self._nudge(-1), name=f"{name}.less")
        self._more = RepeatButton("＋", lambda: self._nudge(1), name=f"{name}.more")
        self._readout = Label(align=CENTER, wraps=False)
        super().__init__(self._less, self._readout.growing(), self._more)
        self._span, self._change, self._describe = span, change, describe
        self.show(value)

    def measure(self, room: float) -> Size:
        width, height = super().measure(room)
        return max(width, 4 * height), height

    def show(self, value: int) -> None:
        self.value = value
        self._readout.text = self._describe(value)
        self._less.enabled, self._more.enabled = value > self._span[0], value < self._span[1]

    def _nudge(self, by: int) -> None:
        self.show(self.value + by)
        self._change(self.value)


class Dropdown(Button):
    """Shows the chosen one of `options` (id to label), and opens the list of them."""

    def __init__(
        self,
        title: str,
        options: Mapping[str, str],
        value: str,
        change: Callable[[str], object],
        *,
        name: str = "",
        columns: int = 1,
    ) -> None:
        super().__init__(options[value], self._open, name=name or title)
        self._columns = columns
        self.value, self._title, self._options, self._change = value, title, options, change

    def measure(self, room: float) -> Size:
        height = self.theme.control_height
        return max(map(self.text_width, self._options.values())) + 2 * height, height

    def least(self) -> Size:
        width, height = super().least()
        return width + 9 * self._arrow_size(), height

    def _arrow_size(self) -> float:
        return self.theme.text_size / 3.5

    def paint(self, pen: Canvas) -> None:
        super().paint(pen)
        size = self._arrow_size()
        x, y = self.bounds.w - 3.5 * size, self.bounds.h / 2 + size / 3
        for side in (-size, size):
            ink = self.theme.button_ink(self.tone, Look.READY)
            pen.line((x + side, y - size), (x, y), size / 2, ink)

    def _open(self) -> None:
        def choose(option: str) -> None:
            dialog.destroy()
            self.value, self.text = option, self._options[option]
            self._change(option)

        buttons = {
            option: Button(label, partial(choose, option), name=f"{self.name}.{option}")
            for option, label in self._options.items()
        }
        buttons[self.value].tone = Tone.PRIMARY
        columns = self._columns
        listing = Grid(columns, *buttons.values()) if columns > 1 else Column(*buttons.values())
        dialog = self.push(Dialog(self._title, listing, cancel="取消", span=max(18, 5 * columns)))
        dialog.set_focus(buttons[self.value])


class Tabs(Flow):
    """Buttons of which one is chosen; `options` maps ids to labels."""

    def __init__(
        self, options: Mapping[str, str], value: str, change: Callable[[str], object]
    ) -> None:
        self._buttons = {
            option: Button(label, partial(self.choose, option), name=f"tab.{option}").growing()
            for option, label in options.items()
        }
        super().__init__(*self._buttons.values())
        self.value, self._change = value, change
        self._buttons[value].tone = Tone.PRIMARY

    def choose(self, value: str) -> None:
        self.value = value
        for option, button in self._buttons.items():
            button.tone = Tone.PRIMARY if option == value else Tone.PLAIN
            button.repaint()
        self._change(value)
