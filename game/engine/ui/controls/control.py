"""Buttons, on DirectButton.

DirectGUI knows one mouse, so our pointers drive it instead: they choose the button's state, and
call its command. Each state's art is painted when first needed, and then only switched.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from direct.gui.DirectButton import DirectButton

from game.engine.geometry import Point
from game.engine.input.events import Action, Gesture
from game.engine.input.repeat import KeyRepeat
from game.engine.text.wrap import wrap
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.direct import TextWidget
from game.engine.ui.theme import Look, Tone
from game.engine.ui.widget import Size, Widget
from models_procedural.synth import click


class Control(TextWidget):
    """Anything that can be tapped. Subclasses paint it according to `look` and `ringed`."""

    solid = is_control = focusable = True
    clicks = True
    gui: DirectButton

    def __init__(
        self,
        text: str,
        command: Callable[[], object] | None = None,
        *children: Widget,
        name: str = "",
    ) -> None:
        self._command = command
        super().__init__(*children, name=name or text)
        self._text = text
        self._enabled, self._pressed, self._hovered = True, False, False
        self._swiped = False

    def make_gui(self, **options: Any) -> DirectButton:
        return DirectButton(
            pressEffect=0, rolloverSound=None, clickSound=None, command=self.activated, **options
        )

    def destroy(self) -> None:
        super().destroy()
        # Its options hold bound methods. Left as cycles, a scrolling list's rows would be freed by
        # the collector, dozens in one frame.
        self.gui._optionInfo.clear()  # type: ignore[attr-defined]

    @property
    def enabled(self) -> bool:
        return self._enabled

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        if enabled != self._enabled:
            self._enabled = enabled
            self.repaint()

    @property
    def look(self) -> Look:
        if not self._enabled:
            return Look.DISABLED
        return Look.PRESSED if self._pressed else Look.HOVERED if self._hovered else Look.READY

    @property
    def ringed(self) -> bool:
        """Whether to show that the keyboard is on it."""
        return self.desktop.shows_focus and self.screen.focus is self

    def set_pressed(self, pressed: bool) -> None:
        self._pressed = pressed
        self.show_state()

    def activate(self) -> None:
        if self._enabled and self.alive:
            if self.clicks:
                self.desktop.services.audio.play(click)
            self.gui.commandFunc(None)

    def activated(self) -> None:
        if self._command:
            self._command()

    def state_number(self) -> int:
        return self.look.value

    def on_press(self, gesture: Gesture) -> None:
        self.set_pressed(True)

    def on_move(self, gesture: Gesture) -> None:
        """A swipe is never a tap, even one that stays on the control or comes back to it."""
        far = math.hypot(*gesture.offset) > 0.6 * self.theme.control_height
        self._swiped = self._swiped or (gesture.dragging and far)
        self.set_pressed(self.covers(gesture.position) and not self._swiped)

    def on_release(self, gesture: Gesture) -> None:
        meant = self._pressed and not (gesture.cancelled or gesture.held)
        self._swiped = False
        self.set_pressed(False)
        if meant:
            self.activate()

    def on_hover(self, point: Point | None) -> None:
        self._hovered = point is not None
        self.show_state()

    def on_action(self, action: Action) -> bool:
        if action.id != "ui.accept" or not self.screen.navigable:
            return False
        if action.pressed:
            self.activate()
        return True


class Button(Control):
    def __init__(
        self,
        text: str,
        command: Callable[[], object] | None = None,
        *,
        name: str = "",
        tone: Tone = Tone.PLAIN,
    ) -> None:
        super().__init__(text, command, name=name)
        self.tone = tone

    def measure(self, room: float) -> Size:
        height = self.theme.control_height
        margins = 0.8 * min(height, 3 * self.theme.text_size)
        return max(height, self.text_width(self.text) + margins), height

    def least(self) -> Size:
        return max(self.finger, self.text_width(self.text) + 6 * self.theme.line), self.finger

    def paint(self, pen: Canvas) -> None:
        theme, area, look = self.theme, self.bounds, self.look
        theme.draw_button(pen, area, self.tone, look)
        if self.ringed:
            theme.draw_focus(pen, area)
        lift = 0 if theme.radius or look is Look.PRESSED else theme.line
        x, y = area.center
        ink = theme.button_ink(self.tone, look)
        room, step = area.w - 2 * theme.line, 1.15 * theme.legible(None, self.scale)
        lines = [self.text]
        if pen.text_width(self.text) > room:  # a caption is cut short only if it cannot wrap
            wrapped = wrap(self.text, room, pen.text_width)
            lines = wrapped if len(wrapped) * step <= area.h - 4 * theme.line else lines
        for number, line in enumerate(lines):
            down = y - lift + (number - (len(lines) - 1) / 2) * step
            pen.text(line.strip(), x, down, ink, align=CENTER, width=room)
        pen.texts = [self.text] if self.text else []


class Repeating(Control):
    """Acts on a tap, and again and again while a pointer or a key holds it down."""

    _repeat: KeyRepeat | None = None
    _repeated = False

    def _begin(self) -> None:
        self._repeat, self._repeated = KeyRepeat(delay=0.4, interval=0.08), False
        self._repeat.press(self.name)

    def on_press(self, gesture: Gesture) -> None:
        super().on_press(gesture)
        self._begin()

    def on_release(self, gesture: Gesture) -> None:
        self._repeat = None
        if self._repeated:
            self.set_pressed(False)
        super().on_release(gesture)

    def on_action(self, action: Action) -> bool:
        if action.id == "ui.accept" and action.pressed:
            self._begin()
        elif action.id == "ui.accept" and action.released:
            self._repeat = None
        return super().on_action(action)

    def step(self, dt: float) -> None:
        super().step(dt)
        if self._repeat and not (self._pressed or (self.ringed and self.desktop.input.keys.down)):
            self._repeat = None
        if self._repeat and self._repeat.advance(dt):
            self._repeated = True
            self.activate()


class RepeatButton(Repeating, Button):
    """Such as a stepper's."""


class HeldKey(Control):
    """An on-screen key: `change(True)` as a finger lands, and `change(False)` when it leaves."""

    focusable = clicks = False

    def __init__(self, text: str, change: Callable[[bool], object], *, name: str = "") -> None:
        super().__init__(text, name=name)
        self._change = change
        self._fingers = 0
        self.cleanup.callback(lambda: self._fingers and change(False))

    def wants_drag(self, gesture: Gesture) -> bool:
        return True

    def on_press(self, gesture: Gesture) -> None:
        self._fingers += 1
        if self._fingers == 1:
            self.set_pressed(True)
            self._change(True)

    def on_move(self, gesture: Gesture) -> None:
        """A thumb that drifts off the key still holds it."""

    def on_release(self, gesture: Gesture) -> None:
        self._fingers -= 1
        if not self._fingers:
            self.set_pressed(False)
            self._change(False)
