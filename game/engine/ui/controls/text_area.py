"""A scrolling editor for many lines."""

from collections.abc import Callable

from game.engine.geometry import Point, Rect, clamp
from game.engine.input.events import Phase
from game.engine.text.draft import LONGEST_EMOJI, Draft
from game.engine.text.emoji import is_emoji
from game.engine.text.flow import Flow
from game.engine.text.fonts import EMOJI_ADVANCE
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.display import Drawing
from game.engine.ui.controls.editable import Editable
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.widget import Size, Widget
from models_procedural.color import Color, fade

LINE_HEIGHT, EMOJI_SIZE = 1.5, 1.15  # of the text size
LINES_NEEDED = 4  # in view above the on-screen keyboard


class TextArea(Editable, ScrollView):
    """Holds up to `limit` characters, and calls `change` with the whole text after each edit.

    Its colours and text size are its theme's. `rule` draws a line under each row, as on a notepad.
    Override `paint` for another background than the theme's well.
    """

    def __init__(
        self,
        value: str = "",
        *,
        name: str,
        hint: str = "",
        limit: int = 50_000,
        change: Callable[[str], object] | None = None,
        rule: Color | None = None,
    ) -> None:
        self._sheet = Drawing(self._paint_sheet)
        self._caret = Drawing(self._paint_caret)
        super().__init__(Widget(self._sheet, self._caret))
        self.name, self._hint, self._rule = name, hint, rule
        self._flowed: tuple[tuple[object, ...], Flow] | None = None
        self._lines_painted = range(0)
        self._covered = 0.0  # how much of its foot is under the keyboard
        self._follow = False  # scroll to the caret at the next layout
        self._column: tuple[int, float] | None = None  # the x that going up and down holds to
        self.start_draft(Draft(value, limit, multiline=True), change)

    @property
    def text(self) -> str:
        return self.value

    @property
    def line_height(self) -> float:
        return max(1, round(LINE_HEIGHT * self.theme.text_size * self.scale)) / self.scale

    @property
    def _flow(self) -> Flow:
        theme = self.theme
        width = max(2 * theme.text_size, self.bounds.w - 2.5 * theme.gap)
        key = (self.value, width, self.scale, theme.face, theme.text_size)
        if self._flowed is None or self._flowed[0] != key:
            self._flowed = key, Flow(self.value, width, self.text_width)
        return self._flowed[1]

    def measure(self, room: float) -> Size:
        return 8 * self.theme.control_height, 5 * self.line_height + 2 * self.theme.gap

    def on_resize(self) -> None:
        self._follow = self.editing
        self._sheet.repaint()
        self._caret.repaint()

    def arrange(self) -> None:
        gap = self.theme.gap
        self.content.sized(
            None, len(self._flow.starts) * self.line_height + 2 * gap + self._covered
        )
        super().arrange()
        self.focusable = True
        if self._follow and self.editing:
            caret = self.caret_rect(self.draft.caret)
            hidden = caret.bottom + gap - (self.bounds.h - self._covered)
            self.scroll_to(self.offset + min(caret.y - gap, max(0, hidden)))
        self._follow = False

    def on_scroll(self) -> None:
        if self._lines_in_view() != self._lines_painted:
            self._sheet.repaint()

    def show_draft(self) -> None:
        self._follow = True
        self._sheet.repaint()
        self._caret.repaint()

    def show_blink(self) -> None:
        self._caret.repaint()

    def on_focus(self, focused: bool) -> None:
        self._sheet.repaint()

    def needed_rect(self) -> Rect:
        rect = self.window_rect()
        return rect._replace(h=min(rect.h, LINES_NEEDED * self.line_height * self.scale))

    def keep_above(self, edge: float | None) -> None:
        covered = 0 if edge is None else max(0, self.bounds.h - self.from_window((0, edge))[1])
        if abs(covered - self._covered) > 0.5:
            self._covered = covered
            self.show_draft()

    def _place_in(self, line: int, x: float) -> int:
        """The end of a wrapped line is the start of the next, so the caret stops short of it."""
        flow = self._flow
        line = int(clamp(line, 0, len(flow.starts) - 1))
        place = flow.place_at(line, x)
        return place if flow.line_of(place) == line else self.draft.beside(place, -1)

    def place_at(self, point: Point) -> int:
        gap = self.theme.gap
        line = int((point[1] + self.offset - gap) // self.line_height)
        if line >= len(self._flow.starts):
            return len(self.value)
        return self._place_in(line, point[0] - gap)

    def caret_rect(self, place: int) -> Rect:
        theme, line, height = self.theme, self._flow.line_of(place), self.line_height
        x, y = theme.gap + self._flow.x_of(place, line), theme.gap + line * height - self.offset
        return Rect(x, y + 0.1 * height, max(theme.line, 1 / self.scale), 0.8 * height)

    def place_for(self, key: str, command: bool) -> int | None:
        flow, caret = self._flow, self.draft.caret
        line, page = flow.line_of(caret), max(1, int(self.bounds.h / self.line_height) - 1)
        if key in ("home", "end") and not command:
            return self._place_in(line, 0 if key == "home" else 2 * self.bounds.w)
        lines = {"arrow_up": -1, "arrow_down": 1, "page_up": -page, "page_down": page}.get(key)
        if lines is None:
            return super().place_for(key, command)
        if not 0 <= line + lines < len(flow.starts):
            return 0 if lines < 0 else len(self.value)
        x = self._column[1] if self._column and self._column[0] == caret else flow.x_of(caret, line)
        self._column = self._place_in(line + lines, x), x
        return self._column[0]

    def enter(self) -> None:
        self.insert("\n")

    def on_key(self, key: str, phase: Phase) -> bool:
        if super().on_key(key, phase):
            return True
        if key == "enter":
            self.enter()
        return key == "enter"

    def paint(self, pen: Canvas) -> None:
        self.theme.draw_well(pen, self.bounds)

    def _lines_in_view(self) -> range:
        top, height = self.offset - self.theme.gap, self.line_height
        return range(max(0, int(top // height)), int((top + self.bounds.h) // height) + 1)

    def _paint_sheet(self, pen: Canvas, area: Rect) -> None:
        theme, flow, height = self.theme, self._flow, self.line_height
        gap, self._lines_painted = theme.gap, self._lines_in_view()
        for line in self._lines_painted if self._rule else ():
            rule = Rect(0, gap + (line + 1) * height, self.bounds.w, 1 / self.scale)
            pen.box(rule, self._rule or theme.muted)
        lines = [
            (line, *flow.span(line)) for line in self._lines_painted if line < len(flow.starts)
        ]
        low, high = self.draft.span if self.screen.focus is self else (0, 0)
        for line, start, end in lines:
            if low < high and low <= end and high > start:
                left, right = flow.x_of(max(low, start), line), flow.x_of(min(high, end), line)
                band = Rect(gap + left, gap + line * height, max(right - left, gap / 2), height)
                pen.box(band, fade(theme.accent, 0.35))
        self._paint_lines(pen, lines)
        if not flow.text:
            pen.text(self._hint, gap, gap + height / 2, fade(theme.muted, 0.7), width=area.w - gap)
        elif lines:
            pen.texts = [flow.text[lines[0][1] : lines[-1][2]]]

    def _paint_lines(self, pen: Canvas, lines: list[tuple[int, int, int]]) -> None:
        theme, flow, height = self.theme, self._flow, self.line_height
        size, pictures = theme.text_size, []
        for line, start, end in lines:
            y = theme.gap + (line + 0.5) * height
            for x, piece in flow.pieces(line, start, end):
                if len(piece) <= LONGEST_EMOJI and is_emoji(piece):
                    pictures.append((piece, theme.gap + x + EMOJI_ADVANCE * size / 2, y))
                else:
                    pen.text(piece, theme.gap + x, y, theme.ink)
        for emoji, x, y in sorted(pictures):  # those alike share a Geom
            pen.emoji(emoji, Rect.around(x, y, EMOJI_SIZE * size, EMOJI_SIZE * size))

    def _paint_caret(self, pen: Canvas, area: Rect) -> None:
        if self.editing:
            self.paint_handles(pen, self.offset)
        if self.caret_lit and not self.draft.selection:
            pen.box(self.caret_rect(self.draft.caret).moved(0, self.offset), self.theme.ink)
