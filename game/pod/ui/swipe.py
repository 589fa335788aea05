"""Deleting from a list: a row that a swipe opens, and the strip that takes the deletion back."""

from typing import TypeVar

from game.engine.geometry import Rect, clamp, lerp
from game.engine.input.events import Action, Gesture
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.dialogs.dialog import Command
from game.engine.ui.theme import Look
from game.engine.ui.widget import Size, Widget
from game.pod.ui.cells import DeviceControl
from game.pod.ui.page import EDGE, AppPage
from game.pod.ui.theme import GAP, MARGIN, SCREEN, SWIPE, TARGET
from models_procedural.color import BLACK, WHITE, fade, mix, rgb

T = TypeVar("T")

BUTTON_WIDTH = 140
SLIDE_SECONDS = 0.18
STRETCH = 0.25  # how closely a row follows a finger beyond its button
UNDO_SECONDS = 8
STRIP, STRIP_ACCENT = rgb("#2b2b31"), rgb("#6cb6ff")


class _DeleteButton(DeviceControl):
    focusable = False  # the keyboard has the Delete key

    def paint(self, pen: Canvas) -> None:
        theme, face = self.theme, self.bounds.inset(6, 8)
        color = theme.shaded(theme.danger, self.look)
        pen.box(face, mix(color, WHITE, 0.15), to=color, radius=16)
        pen.text(self.text, *face.center, WHITE, face=Face.BOLD, align=CENTER)


class _Cover(Widget):
    """Over an open row, so that a tap closes it instead of working it."""

    solid = True

    def __init__(self, close: Command) -> None:
        super().__init__()
        self._close = close

    def on_tap(self, gesture: Gesture) -> None:
        self._close()


class SwipeRow(Widget):
    """A swipe either way uncovers a button, named `<name>.delete`. The Delete key presses it."""

    either_way = True  # or a swipe to the right is left to the screen

    def __init__(self, row: Widget, delete: Command, label: str = "删除", name: str = "") -> None:
        self._row, self._cover = row, _Cover(self.close)
        self._button = _DeleteButton(label, delete, name=f"{name or row.name}.delete")
        super().__init__(row, self._cover, self._button)
        self._shift = self._grabbed_at = 0.0
        self._slide(0)

    def measure(self, room: float) -> Size:
        return self._row.wanted(room)

    def arrange(self) -> None:
        area = self.bounds
        self._row.place(area)
        self._cover.place(area)
        self._button.place(Rect(area.w, 0, BUTTON_WIDTH, area.h))

    def _slide(self, shift: float) -> None:
        self._shift = shift
        self._cover.visible = self._button.visible = shift > 0
        self._row.pose(dx=-shift)
        self._button.pose(dx=-min(shift, BUTTON_WIDTH))
        if shift:  # not `clips`, which would make each row a list of its own to the arrow keys
            self.node.set_scissor((0, 0, 0), (self.bounds.w, self.bounds.h, 0))
        else:
            self.node.clear_scissor()

    def _glide(self, goal: float) -> None:
        start = self._shift
        self.clock.cancel_all()
        if start != goal:
            self.clock.tween(SLIDE_SECONDS, lambda share: self._slide(lerp(start, goal, share)))

    def open(self) -> None:
        self._glide(BUTTON_WIDTH)

    def close(self) -> None:
        self._glide(0)

    def wants_drag(self, gesture: Gesture) -> bool:
        """A swipe in from the screen's edge is the page's way back."""
        across, down = gesture.offset
        own = self.either_way and self.screen.from_window(self.to_window(gesture.start))[0] >= EDGE
        return abs(across) >= abs(down) and (across < 0 or self._shift > 0 or own)

    def on_press(self, gesture: Gesture) -> None:
        self.clock.cancel_all()
        self._grabbed_at = self._shift
        for other in list(self.screen.walk()):
            if isinstance(other, SwipeRow) and other is not self:
                other.close()

    def on_move(self, gesture: Gesture) -> None:
        wanted = max(0, self._grabbed_at - gesture.offset[0])
        self._slide(lerp(clamp(wanted, 0, BUTTON_WIDTH), wanted, STRETCH))

    def on_release(self, gesture: Gesture) -> None:
        across, was_open = gesture.offset[0], self._grabbed_at > 0
        opens = across < SWIPE if was_open else abs(across) >= SWIPE
        self._glide(BUTTON_WIDTH * (opens and not gesture.cancelled))

    def on_action(self, action: Action) -> bool:
        if action.id == "remove" and action.pressed:
            self._button.activate()
        return action.id == "remove"


class _UndoButton(DeviceControl):
    def paint(self, pen: Canvas) -> None:
        face = self.bounds.inset(8, 16)
        if self.look is not Look.READY:
            pen.box(face, fade(WHITE, 0.2 if self.look is Look.PRESSED else 0.1), radius=16)
        pen.text(self.text, *face.center, STRIP_ACCENT, face=Face.BOLD, align=CENTER)
        if self.ringed:
            self.theme.draw_focus(pen, face)


class _UndoStrip(Widget):
    solid = True

    def __init__(self, page: AppPage, offers: list[tuple[str, Command]]) -> None:
        self._page, self.offers, self._text = page, offers, offers[-1][0]
        button = _UndoButton("撤销", self._take, name="undo")
        super().__init__(button.sized(BUTTON_WIDTH, TARGET).anchored(1, 0.5))
        self.sized(SCREEN.w - 2 * GAP, TARGET).anchored(0.5, 1, dy=-page.footer_height - 6)
        page.undo_button = button
        self.cleanup.callback(setattr, page, "undo_button", None)
        self.clock.tween(SLIDE_SECONDS, self.fade)
        self.clock.after(UNDO_SECONDS, self._retire)

    def _take(self) -> None:
        *earlier, (_, undo) = self.offers
        self.destroy()
        undo()
        if earlier and self._page.alive:
            self._page.add(_UndoStrip(self._page, earlier))

    def _retire(self) -> None:
        self.clock.tween(0.3, lambda share: self.fade(1 - share), then=self.destroy)

    def paint(self, pen: Canvas) -> None:
        face = self.bounds.inset(0, 8)
        pen.box(face.moved(0, 4), fade(BLACK, 0.35), radius=22, blur=10, hollow=True)
        pen.box(face, STRIP, radius=22, border=1.5, border_color=fade(WHITE, 0.2))
        pen.text(self._text, MARGIN + 4, face.center[1], WHITE, width=face.w - BUTTON_WIDTH - 24)


def delete_from(page: AppPage, items: list[T], item: T, title: str, changed: Command) -> None:
    """Take an item out of a list, and offer to put it back. `changed` is called after either."""
    place = items.index(item)

    def undo() -> None:
        if item not in items:
            items.insert(place, item)
        changed()

    del items[place]
    changed()
    offer_undo(page, f"已删除“{title}”", undo)


def offer_undo(page: AppPage, text: str, undo: Command) -> None:
    """Say what has been done, with a button named `undo`. Offers in a row are undone in turn."""
    strip = page.undo_button and page.undo_button.parent
    earlier = strip.offers if isinstance(strip, _UndoStrip) else []
    page.withdraw_undo()
    page.add(_UndoStrip(page, [*earlier, (text, undo)]))
