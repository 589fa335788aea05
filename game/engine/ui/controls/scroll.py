"""Scrolling by drag, wheel and focus, with momentum and a rubber band at the ends."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from game.engine.geometry import Rect, clamp
from game.engine.input.events import Action, Button, Gesture
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.controls.display import Drawing
from game.engine.ui.theme import Look
from game.engine.ui.widget import Size, Widget
from models_procedural.color import fade

FRICTION = 2.6  # speed falls to 1/e in this part of a second
SPRING = 14.0
STRETCH = 0.4  # how closely the content follows a finger past an end
KEY_SCROLLS = {"ui.up": -0.25, "ui.down": 0.25, "ui.page_up": -0.9, "ui.page_down": 0.9}


class ScrollView(Widget):
    """Scrolls its content up and down. Give it a height, or let it grow."""

    solid = clips = scrolls = True

    def __init__(self, content: Widget) -> None:
        self._bar = Drawing(self._paint_bar)
        super().__init__(content, self._bar)
        self.content = content
        self.offset = self._speed = 0.0
        self._dragged = False

    @property
    def limit(self) -> float:
        return max(0.0, self.content.rect.h - self.bounds.h)

    @property
    def moving(self) -> bool:
        return not self._dragged and bool(self._speed or not 0 <= self.offset <= self.limit)

    def measure(self, room: float) -> Size:
        return self.content_size(room)

    def content_size(self, room: float) -> Size:
        return self.content.wanted(room)

    def arrange(self) -> None:
        area = self.bounds
        margin = self.theme.gap * (self.content_size(area.w)[1] > area.h + 0.5)  # for the bar
        old_limit, height = self.limit, self.content_size(area.w - margin)[1]
        self.content.place(Rect(0, 0, area.w - margin, max(height, area.h)))
        thumb = max(2 * margin, area.h * area.h / max(height, area.h, 1))
        self._bar.place(Rect(area.w - 0.6 * margin, 0, 0.5 * margin, thumb if self.limit else 0))
        # With nothing in it to focus, the view itself takes the arrow keys.
        self.focusable = self.limit > 0 and not any(w.focusable for w in self.content.walk())
        self._show(min(self.offset, self.limit) if self.limit != old_limit else self.offset)

    def scroll_to(self, offset: float) -> None:
        self._speed = 0.0
        self._show(clamp(offset, 0, self.limit))

    def _show(self, offset: float) -> None:
        self.offset = offset
        self.content.pose(dy=-round(offset * self.scale) / self.scale)
        share = clamp(offset / self.limit, 0, 1) if self.limit else 0
        self._bar.pose(dy=share * (self.bounds.h - self._bar.rect.h))
        self.on_scroll()

    def on_scroll(self) -> None: ...

    def _paint_bar(self, pen: Canvas, area: Rect) -> None:
        pen.box(area, fade(self.theme.muted, 0.7), radius=self.theme.radius)

    def reveal(self, descendant: Widget) -> None:
        if descendant is not self:
            rect, margin = descendant.window_rect(), self.theme.gap
            top = self.from_window((rect.x, rect.y))[1] - margin
            bottom = self.from_window((rect.x, rect.bottom))[1] + margin
            self.scroll_to(self.offset + min(top, max(0, bottom - self.bounds.h)))

    def wants_drag(self, gesture: Gesture) -> bool:
        return abs(gesture.offset[1]) > abs(gesture.offset[0])

    def on_press(self, gesture: Gesture) -> None:
        self._dragged, self._speed = True, 0.0

    def on_move(self, gesture: Gesture) -> None:
        if self._on_bar(gesture):
            thumb = self._bar.rect.h
            self.scroll_to(self.limit * (gesture.position[1] - thumb / 2) / (self.bounds.h - thumb))
        elif gesture.dragging:
            inside = 0 <= self.offset <= self.limit
            self._show(self.offset - gesture.delta[1] * (1 if inside else STRETCH))

    def on_release(self, gesture: Gesture) -> None:
        self._dragged = False
        self._speed = (
            -gesture.velocity[1] if gesture.dragging and not self._on_bar(gesture) else 0.0
        )

    def _on_bar(self, gesture: Gesture) -> bool:
        """The bar is too thin for a finger, which would only hit it by mistake."""
        beside = gesture.start[0] >= self.content.rect.w and self._bar.rect.h < self.bounds.h
        return beside and gesture.button is Button.LEFT

    def on_wheel(self, notches: int) -> bool:
        return self.on_fine_wheel(notches)

    def on_fine_wheel(self, notches: float) -> bool:
        self.scroll_to(self.offset + notches * 1.5 * self.theme.control_height)
        return self.limit > 0

    def on_action(self, action: Action) -> bool:
        paging = action.id.startswith("ui.page")
        if action.id not in KEY_SCROLLS or not (paging or self.screen.focus is self):
            return False
        before = self.offset
        if not action.released:
            self.scroll_to(self.offset + KEY_SCROLLS[action.id] * self.bounds.h)
        return self.offset != before

    def step(self, dt: float) -> None:
        if not self.moving:
            return
        offset = self.offset + self._speed * dt
        end = clamp(offset, 0, self.limit)
        self._speed *= math.exp(-dt * (FRICTION if offset == end else 3 * SPRING))
        offset = end + (offset - end) * math.exp(-dt * SPRING)
        if abs(self._speed) * self.scale < 12:
            self._speed = 0.0
        self._show(end if abs(offset - end) * self.scale < 0.5 else offset)


class ListView(ScrollView):
    """Any number of rows of one height. Only those in view, and one to each side, exist.

    With `refill`, a row that scrolls away is given the index that comes into view, which is cheaper
    than making another.
    """

    def __init__(
        self,
        count: int,
        row_height: float,
        make_row: Callable[[int], Widget],
        refill: Callable[[Any, int], object] | None = None,
    ) -> None:
        super().__init__(Widget())
        self._row_height, self._make_row, self._refill = row_height, make_row, refill
        self._rows: dict[int, Widget] = {}
        self.reload(count)

    def reload(self, count: int) -> None:
        """Make the rows afresh, after the data has changed."""
        self._count = count
        self._rows.clear()
        self.content.replace()
        self.relayout()

    @property
    def in_view(self) -> Mapping[int, Widget]:
        """The rows that exist, by index."""
        return self._rows

    def cell_size(self, room: float) -> Size:
        """A row is never lower than a finger. Override with a narrower cell to make a grid."""
        return room, max(self._row_height, self.finger)

    def _cells(self, room: float) -> tuple[int, float, float]:
        width, height = self.cell_size(max(room, 1))
        return max(1, round(room / width)), width, height

    def content_size(self, room: float) -> Size:
        columns, _, height = self._cells(room)
        return 0, max(1, math.ceil(self._count / columns) * height)

    def go_to(self, index: int) -> Widget:
        """Scroll to a row, and return it."""
        columns, _, height = self._cells(self.content.rect.w)
        self.scroll_to(index // columns * height)
        return self._rows[index]

    def _in_use(self, row: Widget) -> bool:
        """A press or the focus must not pass from one item to another."""
        controls = (each for each in row.walk() if isinstance(each, Control))
        return any(each.look is not Look.READY or each is self.screen.focus for each in controls)

    def on_scroll(self) -> None:
        columns, width, height = self._cells(self.content.rect.w)
        first = max(0, int(self.offset / height) - 1)
        last = int((self.offset + self.bounds.h) / height) + 2
        wanted = range(first * columns, min(self._count, last * columns))
        settled = not any(widget._stale for widget in self.content.lineage())
        left = [self._rows.pop(index) for index in tuple(self._rows) if index not in wanted]
        for index in [index for index in wanted if index not in self._rows]:
            if self._refill and left and not self._in_use(left[-1]):
                self._rows[index] = left.pop()
                self._refill(self._rows[index], index)
            else:
                self._rows[index] = self.content.add(self._make_row(index))
        for unused in left:
            unused.destroy()
        for index in wanted:
            row, column = divmod(index, columns)
            self._rows[index].at(Rect(column * width, row * height, width, height))
        self.content.children[:] = [self._rows[index] for index in wanted]  # Tab's order
        # New rows move nothing else, so spare the screen a layout.
        if settled and self.content._stale:
            self.content.place(self.content.rect)
            for widget in self.lineage():
                widget._stale = self.content._stale
