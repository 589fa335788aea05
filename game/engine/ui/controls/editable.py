"""What the text field and the text area share: keys, pointers and the clipboard, on a draft."""

import math
from collections.abc import Callable
from typing import Protocol

from game.engine.geometry import Point, Rect
from game.engine.input.events import Button, Gesture, Phase
from game.engine.system import clipboard
from game.engine.text.draft import Draft
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import toast
from game.engine.ui.widget import Widget

BLINK_SECONDS = 0.53
DOUBLE_TAP_SECONDS = 0.35
STEPS = {"arrow_left": -1, "arrow_right": 1, "backspace": -1, "delete": 1}


class Assistant(Protocol):
    """The on-screen keyboard, which gets the first look at keys and text."""

    def take_key(self, key: str, phase: Phase) -> bool: ...

    def take_text(self, text: str) -> bool: ...

    def summon(self) -> None: ...

    def keep_letters(self, editor: "Editable") -> None: ...


class Editable(Widget):
    """It is `desktop.editor` while it is being typed into.

    A subclass calls `start_draft`, says where characters are, and draws them.
    """

    solid = is_control = focusable = True
    hold_seconds = 0.45
    latin = False  # the on-screen keyboard opens in English: for addresses, numbers, commands
    filters = False  # it narrows a list, which must not change under a finger
    assistant: Assistant | None = None

    def start_draft(self, draft: Draft, change: Callable[[str], object] | None) -> None:
        self.draft, self._change, self._reported = draft, change, draft.text
        self._blink = 0.0
        self._selecting = False  # the pointer that is down moves the caret
        self._last_tap = (-math.inf, 0)
        self.cleanup.callback(self._stop_editing)

    def place_at(self, point: Point) -> int:
        raise NotImplementedError

    def caret_rect(self, place: int) -> Rect:
        """Where a caret at that place would stand, in the widget's coordinates."""
        raise NotImplementedError

    def show_draft(self) -> None:
        """The text, the caret or the selection has changed."""
        raise NotImplementedError

    def show_blink(self) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        raise NotImplementedError

    def place_for(self, key: str, command: bool) -> int | None:
        """Where a key takes the caret, if it is one that does."""
        draft = self.draft
        if key in ("arrow_left", "arrow_right"):
            if draft.selection and "shift" not in self.desktop.input.keys.down:
                return draft.span[key == "arrow_right"]
            return (draft.word_beside if command else draft.beside)(draft.caret, STEPS[key])
        return {"home": 0, "end": len(draft.text)}.get(key)

    def needed_rect(self) -> Rect:
        """The part that the on-screen keyboard must leave in view, in window pixels."""
        return self.window_rect()

    def keep_above(self, edge: float | None) -> None:
        """The keyboard covers the window from this height down; or, with None, it has gone."""

    @property
    def value(self) -> str:
        return self.draft.text

    @value.setter
    def value(self, value: str) -> None:
        if value != self.draft.text:
            self.draft.reset(value)
            self._reported = value
            self.show_draft()

    @property
    def editing(self) -> bool:
        return self.desktop.editor is self

    @property
    def caret_lit(self) -> bool:
        return self.editing and self._blink // BLINK_SECONDS % 2 == 0

    def insert(self, text: str) -> None:
        if not self.draft.insert(text):
            toast(self, f"最多 {self.draft.limit} 个字")
        self._edited()

    def erase(self, step: int = -1, *, word: bool = False) -> None:
        self.draft.erase(step, word=word)
        self._edited()

    def move(self, place: int, *, extend: bool = False) -> None:
        self.draft.move(place, extend=extend)
        self._edited()

    def select(self, start: int, end: int) -> None:
        self.draft.select(start, end)
        self._edited()

    def select_all(self) -> None:
        self.select(0, len(self.draft.text))

    def copy(self) -> None:
        if self.draft.selection:
            clipboard.copy(self, self.draft.selection)

    def cut(self) -> None:
        self.copy()
        self.erase(0)

    def paste(self) -> None:
        self.insert(clipboard.paste(self))

    def undo(self) -> None:
        self.draft.undo()
        self._edited()

    def redo(self) -> None:
        self.draft.redo()
        self._edited()

    def _edited(self) -> None:
        self._blink = 0.0
        self.show_draft()
        before, self._reported = self._reported, self.draft.text
        if self._change and before != self._reported:
            self._change(self._reported)

    def step(self, dt: float) -> None:
        super().step(dt)
        if self.screen.focus is self and self.screen.active:
            if not self.editing:
                self.desktop.editor, self._blink = self, 0.0
                self.show_draft()
            lit, self._blink = self.caret_lit, self._blink + dt
            if lit != self.caret_lit:
                self.show_blink()
        elif self.editing:
            self._stop_editing()
            self.show_blink()

    def on_focus(self, focused: bool) -> None:
        """Unfinished pinyin is entered before the button that took the focus reads the text."""
        super().on_focus(focused)
        if self.assistant and not (focused or self.filters):
            self.assistant.keep_letters(self)

    def _stop_editing(self) -> None:
        # The desktop is cached here only if the widget was ever on it.
        if "desktop" in self.__dict__ and self.editing:
            self.desktop.editor = None

    def on_text(self, text: str) -> bool:
        opener = not self.editing and len(text) == 1 and self.desktop.input.keys.down
        # The key that has only just opened this field is not also typed into it.
        if not (opener or (self.assistant and self.assistant.take_text(text))):
            self.insert(text)
        return True

    def on_key(self, key: str, phase: Phase) -> bool:
        if self.assistant and self.assistant.take_key(key, phase):
            return True
        keys = self.desktop.input.keys
        shift, command = "shift" in keys.down, keys.command
        letter = self.desktop.services.keymaps.layout.get(key, key)  # shortcuts go by the print
        shortcuts = {
            "a": self.select_all, "c": self.copy, "x": self.cut, "v": self.paste,
            "y": self.redo, "z": self.redo if shift else self.undo,
        }  # fmt: skip
        if (place := self.place_for(key, command)) is not None:
            self.move(place, extend=shift)
        elif key in ("backspace", "delete"):
            self.erase(STEPS[key], word=command)
        elif command and letter in shortcuts:
            shortcuts[letter]()
        else:
            return len(key) == 1 or key == "space"  # these arrive again, as text
        return True

    def paint_handles(self, pen: Canvas, dy: float = 0) -> None:
        """The knobs by which a finger drags the ends of the selection."""
        if self.draft.selection and self.desktop.input.finger:
            for place in self.draft.span:
                stem = self.caret_rect(place).moved(0, dy)
                pen.box(stem, self.theme.accent)
                pen.circle((stem.center[0], stem.bottom), stem.h / 5, self.theme.accent)

    def _begin_editing(self) -> None:
        self.screen.set_focus(self)
        if self.assistant and self.desktop.input.finger:
            self.assistant.summon()

    def _grab_handle(self, point: Point) -> bool:
        if not (self.draft.selection and self.editing):
            return False
        start, end = self.draft.span
        away, held, other = min(
            (math.dist(point, self.caret_rect(held).center), held, other)
            for held, other in ((start, end), (end, start))
        )
        if grabbed := away < 1.2 * self.caret_rect(held).h:
            self.draft.select(other, held)
        return grabbed

    def on_press(self, gesture: Gesture) -> None:
        """A mouse selects at once. A finger may mean to scroll, so it waits."""
        if gesture.button is Button.FINGER:
            self._selecting = self._grab_handle(gesture.position)
        else:
            self._selecting = True
            self._begin_editing()
            extend = "shift" in self.desktop.input.keys.down
            self.move(self.place_at(gesture.position), extend=extend)
        if not self._selecting:
            super().on_press(gesture)

    def wants_drag(self, gesture: Gesture) -> bool:
        sideways = abs(gesture.offset[0]) > abs(gesture.offset[1])
        if sideways and self.editing and not self._selecting:
            self._selecting = True
            self.move(self.place_at(gesture.start))
        return self._selecting or super().wants_drag(gesture)

    def on_hold(self, gesture: Gesture) -> None:
        if gesture.button is Button.FINGER and not self._selecting:
            self._selecting = True
            self._begin_editing()
            self.select(*self.draft.word_at(self.place_at(gesture.position)))

    def on_move(self, gesture: Gesture) -> None:
        if not self._selecting:
            super().on_move(gesture)
        elif gesture.dragging:
            self.move(self.place_at(gesture.position), extend=True)

    def on_release(self, gesture: Gesture) -> None:
        if self._selecting:
            gesture.velocity = (0, 0)  # or a text area would coast on
        self._selecting = False
        super().on_release(gesture)

    def on_tap(self, gesture: Gesture) -> None:
        place, now = self.place_at(gesture.position), self.clock.time
        (then, there), self._last_tap = self._last_tap, (now, place)
        self._begin_editing()
        if place == there and now - then < DOUBLE_TAP_SECONDS:
            self.select(*self.draft.word_at(place))
        elif gesture.button is Button.FINGER:
            self.move(place)
