"""A one-line text field. DirectEntry ignores scripted keys, so this is built on the button."""

import math
from collections.abc import Callable

from game.engine.geometry import Point, Rect, clamp
from game.engine.input.events import Action
from game.engine.text.draft import Draft
from game.engine.text.flow import Flow
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.editable import Editable
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Size, Widget
from models_procedural.color import fade


class TextField(Editable, Control):
    """Holds up to `limit` characters. Enter calls `submit`."""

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
        latin: bool = False,
        filters: bool = False,
    ) -> None:
        super().__init__(value, name=name)
        self._hint, self._submit, self.latin, self.filters = hint, submit, latin, filters
        self._first = 0  # the first place in view
        self._flowed: Flow | None = None
        self.start_draft(Draft(value, limit, multiline=False), change)

    def measure(self, room: float) -> Size:
        return 6 * self.theme.control_height, self.theme.control_height

    def on_resize(self) -> None:
        self._flowed = None

    @property
    def _flow(self) -> Flow:
        if self._flowed is None or self._flowed.text != self.value:
            self._flowed = Flow(self.value, math.inf, self.text_width)
        return self._flowed

    def _x(self, place: int) -> float:
        first = min(self._first, len(self.value))
        return self.theme.gap + self._flow.x_of(place, 0) - self._flow.x_of(first, 0)

    def place_at(self, point: Point) -> int:
        return self._flow.place_at(0, point[0] - self._x(0))

    def caret_rect(self, place: int) -> Rect:
        theme, area = self.theme, self.bounds
        x, height = clamp(self._x(place), theme.gap, area.w - theme.gap), 1.2 * theme.text_size
        return Rect(x, (area.h - height) / 2, theme.line, height)

    def show_draft(self) -> None:
        self.text = self.value
        self.repaint()

    def show_blink(self) -> None:
        self.repaint()

    def enter(self) -> None:
        if self._submit:
            self._submit()
        else:
            self.screen.set_focus(None)

    def on_action(self, action: Action) -> bool:
        if action.id == "ui.accept" and action.pressed and self._submit:
            self._submit()
        return action.id == "ui.accept"

    def _scroll_to_caret(self) -> None:
        """Show the caret with a character before it, and leave no room unused."""
        draft, flow = self.draft, self._flow
        room = self.bounds.w - 2 * self.theme.gap

        def first_showing(place: int) -> int:
            x = flow.x_of(place, 0) - room
            first = flow.place_at(0, x)
            return draft.beside(first, 1) if flow.x_of(first, 0) < x else first

        latest = min(self._first, draft.beside(draft.caret, -1), first_showing(len(draft.text)))
        self._first = draft.beside(max(latest, first_showing(draft.caret)), 0)

    def paint(self, pen: Canvas) -> None:
        theme, area = self.theme, self.bounds
        self._scroll_to_caret()
        theme.draw_well(pen, area)
        if self.screen.focus is self:
            theme.draw_focus(pen, area.inset(2 * theme.line))
            start, end = map(self.caret_rect, self.draft.span)
            pen.box(start._replace(w=end.x - start.x), fade(theme.accent, 0.4))
            self.paint_handles(pen)
            if self.caret_lit and not self.draft.selection:
                pen.box(start, theme.ink)
        shown, ink = self.value[self._first :], theme.ink
        if not shown:
            shown, ink = self._hint, fade(theme.muted, 0.7)
        pen.text(shown, theme.gap, area.h / 2, ink, width=area.w - 2 * theme.gap + 1)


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
