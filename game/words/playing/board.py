"""The grid: it turns a drag, two taps or the arrow keys into a straight run of cells."""

from collections.abc import Callable

from game.engine.geometry import Point, Rect, clamp
from game.engine.input.events import Action, Button, Gesture
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.display import Drawing
from game.engine.ui.focus import DIRECTIONS
from game.engine.ui.widget import Widget
from game.words.playing.magnifier import Magnifier
from game.words.playing.marks import Capsule, Letters
from game.words.rules.lists import Looks
from game.words.rules.puzzle import Cells
from game.words.rules.round import Hint, Round, Verdict
from game.words.style import ACCENT, GOLD, RADIUS
from models_procedural.color import CLEAR, Color, fade, rgb

PULL = 0.4  # how far the capsule's head leaves its cell's centre for the finger
SMALL_CELL = 0.8  # of a finger; smaller ones are magnified under it
FURTHEST_SNAP = 0.9  # cells, so that the very middle of a cell always means that cell


class LetterBoard(Widget):
    """`selecting` is told of each change of the run, and `submit` of a finished one.

    `color_of` may give a found answer a colour other than the palette's.
    """

    solid = focusable = True

    def __init__(
        self,
        playing: Round,
        looks: Looks,
        selecting: Callable[[Cells], object],
        submit: Callable[[Cells], Verdict],
        color_of: Callable[[int], Color] | None = None,
    ) -> None:
        palette = looks.palette
        self._color_of = color_of or (lambda _: rgb(palette.found))
        self._round, self._puzzle, self._palette = playing, playing.puzzle, palette
        self._selecting, self._submit = selecting, submit
        self._capsules = Widget()
        self._rings = Drawing(self._paint_rings)
        self.letters = Letters(looks.cased(playing.puzzle.letters), rgb(palette.letter))
        self._magnifier = Magnifier(playing.puzzle, looks)
        super().__init__(self._capsules, self._rings, self.letters, self._magnifier, name="board")
        self._start: Point = (0, 0)  # in cells: exactly where the selection began
        self.selection: Cells = ()
        self.cursor = 0
        self._live: Capsule | None = None
        self._gesture: Gesture | None = None  # a second finger, or a resting palm, is ignored
        self._resumed = False  # this press continues a selection that a tap began
        self._stretched = False  # the selection has been longer than one cell
        self._hovered: int | None = None
        self._locked = {index: self._lock(index) for index in playing.found}

    def celebrate(self, index: int) -> None:
        """Mark a found answer, or draw the eye to it again."""
        if index not in self._locked:
            self._locked[index] = self._lock(index)
            self._rings.repaint()
        self._locked[index].pop()
        self.letters.ripple(self._round.cells_of(index))

    def show_hint(self, index: int) -> None:
        self._rings.repaint()
        self.letters.ripple(self._hinted_cells(index))

    def cancel(self) -> None:
        self._gesture, self._magnifier.visible = None, False
        if self._live:
            self._live.vanish()
        self._end()

    # Selecting

    def _begin(self, cell: int) -> None:
        at, color = self._puzzle.position(cell), rgb(self._palette.select)
        self._start = at
        self._live = self._capsules.add(Capsule(self._puzzle.size, at, at, color, glow=1))
        self._select((cell,))

    def _aim(self, column: float, row: float) -> None:
        assert self._live
        cells = self._puzzle.toward(self.selection[0], column, row)
        (x, y), (first_x, first_y) = map(self._puzzle.position, (cells[-1], cells[0]))
        dx, dy = (x > first_x) - (x < first_x), (y > first_y) - (y < first_y)
        along = ((column - x) * dx + (row - y) * dy) / max(1, dx * dx + dy * dy)
        stretch = PULL * clamp(along, -0.5, 0.5)
        self._live.target = (x + dx * stretch, y + dy * stretch)
        self._select(cells)

    def _select(self, cells: Cells) -> None:
        if cells != self.selection:
            self.selection = cells
            self._stretched = len(cells) > 1 or (bool(cells) and self._stretched)
            self.letters.lift(cells)
            self._selecting(cells)

    def _end(self) -> None:
        self._live = None
        self._select(())

    def _finish(self) -> None:
        cells, live = self.selection, self._live
        if not live or len(cells) == 1:
            self.cancel()
            return
        self._end()
        verdict, index = self._submit(cells), self._round.answer_on(cells)
        if index is None:
            live.vanish(shake=verdict is Verdict.WRONG)
            return
        live.destroy()
        self.celebrate(index)

    def _lock(self, index: int) -> Capsule:
        cells, color = self._round.cells_of(index), self._color_of(index)
        start, end = map(self._puzzle.position, (cells[0], cells[-1]))
        return self._capsules.add(Capsule(self._puzzle.size, start, end, color))

    # Pointers

    def _in_cells(self, point: Point) -> Point:
        pitch = self.bounds.w / self._puzzle.size
        return point[0] / pitch - 0.5, point[1] / pitch - 0.5

    def _cell_at(self, column: float, row: float) -> int:
        x, y = (round(clamp(part, 0, self._puzzle.size - 1)) for part in (column, row))
        return y * self._puzzle.size + x

    @property
    def _finger_cells(self) -> float:
        """How many cells wide the pointer is."""
        return self.desktop.input.finger * self.finger * self._puzzle.size / self.bounds.w

    def _magnify(self, gesture: Gesture) -> None:
        if self._finger_cells > 1 / SMALL_CELL:
            self._magnifier.follow(self.selection, gesture.position)

    def _snapped(self, end: Point) -> Cells:
        """A word's ends are targets as large as a finger, however small their cells are."""
        if self._finger_cells <= 1 or self._round.answer_on(self.selection) is not None:
            return ()
        return self._round.missing_near(
            self._start, end, min(FURTHEST_SNAP, self._finger_cells / 2)
        )

    def wants_drag(self, gesture: Gesture) -> bool:
        return True

    def on_press(self, gesture: Gesture) -> None:
        if gesture.button in (Button.RIGHT, Button.MIDDLE):
            self.cancel()
        elif not self._gesture and not self._round.won:
            self.screen.set_focus(self)
            self.cursor = cell = self._cell_at(*(point := self._in_cells(gesture.position)))
            at = self._puzzle.position(cell)
            self._resumed = bool(self._live) and (
                self._puzzle.toward(self.selection[0], *at)[-1] == cell
                or bool(self._snapped(point))
            )
            if self._resumed:
                self._aim(*at)
            else:
                self.cancel()
                self._begin(cell)
                self._start = point
            self._gesture = gesture
            self._magnify(gesture)

    def on_move(self, gesture: Gesture) -> None:
        if gesture is not self._gesture or not gesture.dragging:
            return
        point = self._in_cells(gesture.position)
        if self._resumed:
            if self._cell_at(*point) == self.cursor:
                return
            self.cancel()  # it was no second tap, but the start of a new drag
            self._begin(self.cursor)
            self._start = self._in_cells(gesture.start)
            self._gesture, self._resumed = gesture, False
        self._aim(*point)
        self._magnify(gesture)

    def on_release(self, gesture: Gesture) -> None:
        if gesture is not self._gesture:
            return
        self._gesture, self._magnifier.visible = None, False
        if gesture.cancelled:
            self.cancel()
        elif self._resumed or self._stretched:  # else it was a tap, which leaves one end marked
            self._select(self._snapped(self._in_cells(gesture.position)) or self.selection)
            self._finish()

    def on_hover(self, point: Point | None) -> None:
        cell = self._cell_at(*self._in_cells(point)) if point and not self._live else None
        if point and self._live and not self._gesture:
            self._aim(*self._in_cells(point))
        if cell != self._hovered:
            self._hovered = cell
            self._rings.repaint()

    # Keys

    def on_action(self, action: Action) -> bool:
        if action.id == "ui.back" and self._live:
            self.cancel()
            return True
        if self._round.won or not (action.id in DIRECTIONS or action.id == "ui.accept"):
            return False
        if action.released or self._gesture:
            return True
        self.desktop.shows_focus = True
        self._rings.repaint()
        if action.id in DIRECTIONS:
            (x, y), (dx, dy) = self._puzzle.position(self.cursor), DIRECTIONS[action.id]
            self.cursor = self._cell_at(x + dx, y + dy)
            if self._live:
                self._aim(*self._puzzle.position(self.cursor))
        elif action.pressed and self._live:
            self._finish()
        elif action.pressed:
            self._begin(self.cursor)
        return True

    def repaint(self) -> None:
        self._rings.repaint()

    def _hinted_cells(self, index: int) -> Cells:
        cells, hint = self._puzzle.answers[index].cells, self._round.hinted(index)
        return (cells[0], cells[-1]) if hint is Hint.END else cells[:1] if hint else ()

    def _paint_rings(self, pen: Canvas, area: Rect) -> None:
        pitch = area.w / self._puzzle.size
        corner = min(RADIUS, pitch / 5)

        def square(cell: int, share: float) -> Rect:
            x, y = self._puzzle.position(cell)
            return Rect.around((x + 0.5) * pitch, (y + 0.5) * pitch, share * pitch, share * pitch)

        if self._hovered is not None and not self._round.won:
            pen.box(square(self._hovered, 0.91), fade(ACCENT, 0.1), radius=corner)
        for index in self._round.missing:
            for cell in self._hinted_cells(index):
                ring = square(cell, 0.8)
                pen.box(ring, fade(GOLD, 0.16), radius=pitch, border=pitch / 18, border_color=GOLD)
                clue = Rect.around(ring.right, ring.y, 0.4 * pitch, 0.4 * pitch)
                for picture in self._puzzle.answers[index].entry.pictures[:1]:
                    pen.emoji(picture, clue.moved(-pitch / 12, pitch / 12))
        if self.desktop.shows_focus and self.screen.focus is self and not self._round.won:
            pen.box(square(self.cursor, 1), CLEAR, radius=corner + 4, border=6, border_color=ACCENT)
