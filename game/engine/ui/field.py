"""A one-line text field. DirectEntry ignores scripted keys, so this is built on the button."""

from collections.abc import Callable

import pyperclip

from game.engine.geometry import Rect
from game.engine.input.events import Action, Gesture, Phase
from game.engine.text.emoji import clusters
from game.engine.ui.canvas import Canvas
from game.engine.ui.control import Button, Control
from game.engine.ui.dialog import Dialog, toast
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Size, Widget
from models_procedural.color import fade

BLINK_SECONDS = 0.53


class TextField(Control):
    """Holds up to `limit` characters. It is `desktop.editor` while it is being typed into."""

    clicks = False

    def __init__(
        self,
        value: str = "",
        *,
        name: str,
        hint: str = "",
        limit: int = 64,
        change: Callable[[str], object] | None = None,
        submit: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(value, name=name)
        self._hint, self._limit, self._change, self._submit = hint, limit, change, submit
        self._chars = clusters(value)
        self._caret = self._mark = len(self._chars)  # the selection lies between the two
        self._first = 0  # the first character in view
        self._blink = 0.0
        self.cleanup.callback(self._stop_editing)

    @property
    def value(self) -> str:
        return self.text

    @value.setter
    def value(self, value: str) -> None:
        self._chars, self.text = clusters(value), value
        self._move(len(self._chars))

    @property
    def editing(self) -> bool:
        return self.desktop.editor is self

    def select_all(self) -> None:
        self._mark, self._caret = 0, len(self._chars)
        self.repaint()

    def measure(self, room: float) -> Size:
        return 6 * self.theme.control_height, self.theme.control_height

    def step(self, dt: float) -> None:
        if self.screen.focus is self and self.screen.active:
            self.desktop.editor = self
            before, self._blink = self._blink, self._blink + dt
            if before // BLINK_SECONDS != self._blink // BLINK_SECONDS or not before:
                self.repaint()
        elif self.editing:
            self._stop_editing()
            self.repaint()

    def _stop_editing(self) -> None:
        if self.parent and self.editing:
            self.desktop.editor = None

    def on_press(self, gesture: Gesture) -> None:
        self.screen.set_focus(self)
        self._move(self._index_at(gesture.position[0]))

    def wants_drag(self, gesture: Gesture) -> bool:
        return abs(gesture.offset[0]) > abs(gesture.offset[1])

    def on_move(self, gesture: Gesture) -> None:
        if gesture.dragging:
            self._move(self._index_at(gesture.position[0]), extend=True)

    def on_text(self, text: str) -> bool:
        self._replace_selection("".join(char for char in text if char >= " "))
        return True

    def on_action(self, action: Action) -> bool:
        if action.id == "ui.accept" and action.pressed and self._submit:
            self._submit()
        return action.id == "ui.accept"

    def on_key(self, key: str, phase: Phase) -> bool:
        down = self.desktop.input.keys.down
        end = len(self._chars)
        moves = {
            "arrow_left": self._caret - 1,
            "arrow_right": self._caret + 1,
            "home": 0,
            "end": end,
        }
        if key in moves:
            self._move(moves[key], extend="shift" in down)
        elif key in ("backspace", "delete"):
            if self._mark == self._caret:
                self._move(self._caret + (1 if key == "delete" else -1), extend=True)
            self._replace_selection("")
        elif down & {"control", "meta"} and key in ("a", "c", "x", "v"):
            self._shortcut(key)
        else:
            return len(key) == 1 or key == "space"  # these arrive again, as text
        return True

    def _shortcut(self, key: str) -> None:
        start, end = sorted((self._mark, self._caret))
        try:
            if key == "a":
                self.select_all()
            elif key == "v":
                self.on_text(pyperclip.paste())
            else:
                pyperclip.copy("".join(self._chars[start:end]))
                if key == "x":
                    self._replace_selection("")
        except pyperclip.PyperclipException:
            toast(self, "无法使用剪贴板")

    def _replace_selection(self, text: str) -> None:
        start, end = sorted((self._mark, self._caret))
        room = self._limit - len(self._chars) + end - start
        added = clusters(text[: 16 * self._limit])
        if len(added) > room:
            toast(self, f"最多 {self._limit} 个字")
        before = "".join(self._chars[:start] + added[: max(0, room)])
        self.value = before + "".join(self._chars[end:])
        self._move(len(clusters(before)))
        if self._change:
            self._change(self.text)

    def _move(self, index: int, *, extend: bool = False) -> None:
        self._caret = max(0, min(len(self._chars), index))
        self._mark = self._mark if extend else self._caret
        self._blink = 0.0
        self.repaint()

    def _x(self, index: int) -> float:
        return self.theme.gap + self.text_width("".join(self._chars[self._first : index]))

    def _index_at(self, x: float) -> int:
        indices = range(self._first, len(self._chars) + 1)
        return min(indices, key=lambda index: abs(self._x(index) - x))

    def paint(self, pen: Canvas) -> None:
        theme, area = self.theme, self.bounds
        right = area.w - theme.gap
        self._first = min(self._first, max(0, self._caret - 1))
        while self._x(self._caret) > right and self._first < self._caret:
            self._first += 1
        theme.draw_well(pen, area)
        height = 1.2 * theme.text_size
        if self.screen.focus is self:
            theme.draw_focus(pen, area.inset(2 * theme.line))
            start, end = (min(right, self._x(i)) for i in sorted((self._mark, self._caret)))
            top = (area.h - height) / 2
            pen.box(Rect(start, top, end - start, height), fade(theme.accent, 0.4))
            if self._blink // BLINK_SECONDS % 2 == 0:
                pen.box(Rect(self._x(self._caret), top, theme.line, height), theme.ink)
        shown, ink = "".join(self._chars[self._first :]), theme.ink
        if not shown:
            shown, ink = self._hint, fade(theme.muted, 0.7)
        pen.text(shown, theme.gap, area.h / 2, ink, width=right - theme.gap + 1)


def ask_text(
    host: Widget, title: str, value: str, then: Callable[[str], object], *, limit: int = 64
) -> Dialog:
    """A dialog that asks for one line, which may not be blank."""

    def accept() -> None:
        if text := field.value.strip():
            dialog.destroy()
            then(text)

    field = TextField(value, name="text", limit=limit, submit=accept)
    field.select_all()
    button = Button("确定", accept, name="confirm", tone=Tone.PRIMARY)
    dialog = host.push(Dialog(title, field, button, cancel="取消", name="prompt"))
    dialog.set_focus(field)
    return dialog
