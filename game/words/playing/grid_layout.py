"""What the playing screen and the projector's share: clues, a grid, and a side for controls."""

from collections.abc import Callable, Sequence

from PIL import Image

from game.engine.geometry import Rect, clamp
from game.engine.ui.widget import Widget
from game.words.playing.board import LetterBoard
from game.words.playing.clues import GAP, ClueRack
from game.words.playing.readouts import Banner
from game.words.rules.lists import Looks
from game.words.rules.round import Round
from game.words.scenery import Scenery
from game.words.style import RADIUS, WIDE, is_wide
from models_procedural.color import WHITE, Color, rgb
from models_procedural.words.backdrop import paint_board

RIM = 16  # of the tray, around the cells
SIDES = (330, 420)  # the least and the most width of a column beside the grid
MANY_CLUES, WIDE_RACK = 10, 480
COLUMN_SHAPE = 0.5375  # the portrait layout's width, of its height


def is_low(area: Rect) -> bool:
    """Whether a portrait layout has been enlarged, and so has less room."""
    return area.h < 1200


def cut(area: Rect, weights: Sequence[float], *, down: bool, gap: float = GAP) -> list[Rect]:
    """Share an area out in these proportions, with a gap between the pieces."""
    start, room = (area.y, area.h) if down else (area.x, area.w)
    unit, pieces = (room - gap * (len(weights) - 1)) / sum(weights), []
    for weight in weights:
        size = weight * unit
        pieces.append(area._replace(y=start, h=size) if down else area._replace(x=start, w=size))
        start += size + gap
    return pieces


def cut_grid(area: Rect, across: int, down: int) -> list[Rect]:
    rows = cut(area, [1] * down, down=True)
    return [spot for row in rows for spot in cut(row, [1] * across, down=False)]


class GridLayout(Scenery):
    """A subclass places its controls in the room that `columns` or `rows` leave for them."""

    def __init__(self, header: Widget, *controls: Widget) -> None:
        self.header, self.clues, self.grid, self.banner = header, ClueRack(), Widget(), Banner()
        super().__init__(header, self.banner, self.clues, self.grid, *controls)
        self._cells: tuple[int, Color] = (8, WHITE)

    def deal(
        self, playing: Round, looks: Looks, board: LetterBoard, tap: Callable[[int], object]
    ) -> None:
        self.grid.replace(board)
        self.clues.deal(playing, looks, tap)
        self._cells = (playing.puzzle.size, rgb(looks.palette.grid))
        self.relayout()
        self.screen.set_focus(board)
        self.desktop.refresh()  # the letters must exist before they can spring up
        board.letters.arrive()
        self.clues.arrive()

    def arrange_children(self) -> None:
        area = self.bounds
        tray = self.arrange_wide(area) if is_wide(area) else self.arrange_portrait(area)
        self.grid.place(tray.inset(RIM))

    def arrange_wide(self, area: Rect) -> Rect:
        """Returns the grid's tray."""
        raise NotImplementedError

    def arrange_portrait(self, area: Rect) -> Rect:
        raise NotImplementedError

    def extra(self) -> tuple[object, Callable[[Image.Image], object]]:
        scale, (x, y, side, _), (count, color) = self.scale, self.grid.rect, self._cells
        board = ((x * scale, y * scale, side * scale), count, RIM * scale, RADIUS * scale, color)
        return board, lambda image: paint_board(image, *board)

    def columns(self, area: Rect, margin: float, least_right: float) -> tuple[Rect, Rect]:
        """Place the header and the clues on the left. Returns the tray, and the right column."""
        margin = margin if area.h > 900 else 14
        height, room = min(area.h - 2 * margin, 1.2 * WIDE[1]), area.w - 4 * margin
        many = len(self.clues.cards) > MANY_CLUES
        least_left = min(WIDE_RACK, 0.3 * room) if many else SIDES[0]
        side = min(height, room - least_left - least_right)
        spare = (room - side - least_left - least_right) / 2
        right = least_right and clamp(least_right + spare * (not many), least_right, SIDES[1])
        left = min(room - side - right, 1.3 * WIDE_RACK if many or not right else SIDES[1])
        x, y = (area.w - left - side - right) / 2 - margin, (area.h - height) / 2
        top = max(80, self.finger)
        self.header.place(Rect(x, y, left, top))
        self.clues.place(Rect(x, y + top + GAP + 4, left, height - top - GAP - 4))
        tray = Rect(x + left + margin, (area.h - side) / 2, side, side)
        return tray, Rect(tray.right + margin, y, right, height)

    def rows(self, area: Rect, below: Sequence[float]) -> tuple[Rect, list[Rect]]:
        """Place the header and the clues on top. Returns the tray, and rows of these heights."""
        width = min(area.w - 32, COLUMN_SHAPE * area.h)
        column = Rect.around(*area.center, width, min(area.h - 28, 2.035 * width))
        count = len(self.clues.cards)
        card = 84 if is_low(area) else 128 if count <= 10 else 96
        lines = -(-count // int((column.w + 8) // max(self.finger + 8, card)))
        top, clues = max(80, self.finger), 180 if lines == 1 else 112.0 * lines + 12
        if is_low(area):  # the clues give way to the grid, as far as they can
            spare = column.h - width - top - sum(below) - GAP * (len(below) + 2)
            clues = clamp(spare, 68 * lines, clues)
        others = [top, max(clues, lines * (self.finger + GAP)), *below]
        gaps = GAP * len(others)
        side = min(column.w, column.h - sum(others) - gaps)
        stretch = (column.h - side - gaps) / sum(others)
        heights = [stretch * height for height in others]
        header, rack, tray, *rest = cut(column, [*heights[:2], side, *heights[2:]], down=True)
        self.header.place(header)
        self.clues.place(rack)
        return Rect.around(*tray.center, side, side), rest
