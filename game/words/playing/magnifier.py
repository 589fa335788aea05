"""The letters under a finger, enlarged beside it, for grids whose cells are smaller than it is."""

from game.engine.geometry import Point, Rect, clamp
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.widget import Widget
from game.words.playing.marks import GIRTH, draw_capsule
from game.words.rules.lists import Looks
from game.words.rules.puzzle import Cells, Puzzle
from game.words.style import ACCENT, INK, RADIUS
from models_procedural.color import CLEAR, fade, rgb

SPAN = 3  # cells across, each as large as a finger
CLEARANCE = 0.8  # fingers, from the middle of the fingertip
# From the finger, the best first.
PLACES = ((0, -1), (-1, 0), (1, 0), (-1, 1), (1, 1), (-2, 0), (2, 0))


def clear_spot(board: float, finger: float, tip: Point, heading: Point) -> Rect:
    """Above the finger, unless it would hide the fingertip or the letters ahead of it."""
    side = SPAN * finger
    away = side / 2 + CLEARANCE * finger

    def spot(place: Point) -> Rect:
        x, y = (clamp(tip[n] + away * place[n], side / 2, board - side / 2) for n in (0, 1))
        return Rect.around(x, y, side, side)

    def hidden(area: Rect) -> float:
        total = 0.0
        for step, weight in enumerate((10, 1, 1)):
            x, y = (tip[n] + step * finger * heading[n] for n in (0, 1))
            if part := area.overlap(Rect.around(x, y, finger, finger)):
                total += weight * part.w * part.h
        return total

    return min(map(spot, PLACES), key=hidden)


class Magnifier(Widget):
    """A child of the board. It shows the cells around the selection's moving end."""

    def __init__(self, puzzle: Puzzle, looks: Looks) -> None:
        super().__init__()
        self._puzzle, self._palette = puzzle, looks.palette
        self._letters = looks.cased(puzzle.letters)
        self._cells: Cells = ()
        self.visible = False

    def follow(self, cells: Cells, finger: Point) -> None:
        assert self.parent
        (x, y), (last_x, last_y) = map(self._puzzle.position, (cells[0], cells[-1]))
        heading = clamp(last_x - x, -1, 1), clamp(last_y - y, -1, 1)
        spot = clear_spot(self.parent.bounds.w, self.parent.finger, finger, heading)
        self.at(Rect(0, 0, spot.w, spot.h)).pose(spot.x, spot.y)
        self.visible = True
        if cells != self._cells:
            self._cells = cells
            self.repaint()

    def paint(self, pen: Canvas) -> None:
        area, puzzle, palette = self.bounds, self._puzzle, self._palette
        pitch, (column, row) = area.w / SPAN, puzzle.position(self._cells[-1])

        def middle(x: int, y: int) -> Point:
            return area.w / 2 + pitch * (x - column), area.h / 2 + pitch * (y - row)

        pen.box(area.moved(0, 6), fade(INK, 0.4), radius=2 * RADIUS, blur=14, hollow=True)
        pen.box(area, rgb(palette.grid), radius=2 * RADIUS)
        tail = middle(*puzzle.position(self._cells[-2:][0]))
        draw_capsule(pen, tail, area.center, GIRTH * pitch, rgb(palette.select))
        pen.box(area, CLEAR, radius=2 * RADIUS, border=4, border_color=ACCENT)
        for y in range(max(0, row - 1), min(puzzle.size, row + 2)):
            for x in range(max(0, column - 1), min(puzzle.size, column + 2)):
                size = pitch * (0.68 if (x, y) == (column, row) else 0.52)
                letter, ink = self._letters[y * puzzle.size + x], rgb(palette.letter)
                pen.text(letter, *middle(x, y), ink, size=size, face=Face.BOLD, align=CENTER)
        pen.texts = [f"🔍{self._letters[self._cells[-1]]}"]
