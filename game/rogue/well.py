"""The well: the stack, the piece and where it will land."""

from typing import NamedTuple

from game.engine.geometry import Rect
from game.engine.rendering.graphics import make_texture
from game.engine.settings import Settings
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.display import LiveDrawing
from game.engine.ui.widget import Widget
from game.rogue import look
from game.rogue.modes import Playfield, Rogue
from game.rogue.rules import state, terrain
from game.tetromino import moves
from game.tetromino.board import COLUMNS, EMPTY, ROWS, full_rows, stack_height
from game.tetromino.play import Phase, Piece
from game.tetromino.ruleset import Cell
from models_procedural.color import WHITE, fade, mix
from models_procedural.rogue import blocks

DANGER_HEIGHT = 15
BOMB = look.CATEGORIES["blast"][1]


class Falling(NamedTuple):
    piece: Piece | None
    board: tuple[str, ...]  # where it will land depends on this
    ghost: bool
    bomb_reach: int  # 0 without a bomb
    gilded: bool


def cell_rect(area: Rect, cell: Cell) -> Rect:
    side = area.w / COLUMNS
    return Rect(cell[0] * side, cell[1] * side, side, side)


class Well(Widget):
    def __init__(self, mode: Playfield, settings: Settings) -> None:
        self._mode, self._settings = mode, settings
        play = mode.play
        self.stack = LiveDrawing(lambda: tuple(play.board), _paint_stack)
        self.piece = LiveDrawing(
            self._falling, self._paint_piece
        )  # laid over the effects by its owner
        super().__init__(
            LiveDrawing(lambda: stack_height(play.board) >= DANGER_HEIGHT, _paint_danger),
            self.stack,
            LiveDrawing(self._flash, _paint_flash),
        )

    def _falling(self) -> Falling:
        mode, ghost, reach = self._mode, self._settings.flag("rogue.ghost"), 0
        gilded = False
        if isinstance(mode, Rogue):
            ghost &= not state.stat(mode.run, mode.content, "no_ghost")
            gilded = mode.run.gilded
            reach = mode.run.armed * state.blast_reach(mode.run, mode.content)
        return Falling(mode.play.piece, tuple(mode.play.board), ghost, reach, gilded)

    def _flash(self) -> tuple[list[int], float]:
        play = self._mode.play
        if play.phase is not Phase.CLEARING:
            return [], 0
        calm = self._settings.flag("display.reduce_motion")
        return full_rows(play.board), 0.2 if calm else play.flashed / self._mode.rules.clear_seconds

    def _paint_piece(self, pen: Canvas, area: Rect, falling: Falling) -> None:
        if not falling.piece:
            return
        rules, kind, side = self._mode.rules, falling.piece.kind, area.w / COLUMNS
        kind = state.GOLD if falling.gilded else kind
        color, cells = blocks.color_of(kind), moves.cells(rules, falling.piece)
        rests = moves.cells(rules, moves.landing(self._mode.play, rules)) if falling.ghost else ()
        for cell in rests:
            rect = cell_rect(area, cell).inset(0.06 * side)
            pen.box(
                rect,
                fade(color, 0.13),
                radius=0.12 * side,
                border=1.6,
                border_color=fade(color, 0.7),
            )
        if falling.bomb_reach and rests:
            x, y = rests[state.BOMB_CELL]
            _paint_reach(pen, area, terrain.square((x, max(0, y)), falling.bomb_reach))
        for cell in cells:
            rect = cell_rect(area, cell).inset(-0.1 * side)
            pen.box(rect, fade(color, 0.42), radius=0.4 * side, blur=0.36 * side)
        for cell in cells:
            look.draw_block(pen, kind, cell_rect(area, cell))
        if falling.bomb_reach:
            centre = cell_rect(area, cells[state.BOMB_CELL]).center
            pen.circle(centre, 0.56 * side, look.NIGHT, border=2, border_color=BOMB)
            look.draw_icon(pen, "blast", centre, 0.98 * side, mix(BOMB, WHITE, 0.4))


def _paint_reach(pen: Canvas, area: Rect, cells: list[Cell]) -> None:
    first, last = cell_rect(area, cells[0]), cell_rect(area, cells[-1])
    rect = Rect(first.x, first.y, last.right - first.x, last.bottom - first.y)
    pen.box(rect, fade(BOMB, 0.14), radius=8, border=2, border_color=fade(BOMB, 0.9))


def _paint_stack(pen: Canvas, area: Rect, board: tuple[str, ...]) -> None:
    side, top = area.w / COLUMNS, ROWS - stack_height(list(board))
    # Rock sheds no light, so the glow ends at the last row that has anything else.
    lit = [y for y, row in enumerate(board) if row.strip(EMPTY + blocks.ROCK)]
    if lit:
        rows = board[lit[0] : lit[-1] + 1]
        rect = Rect(0, lit[0] * side, area.w, len(rows) * side).inset(-blocks.GLOW_MARGIN * side)
        pen.image(make_texture(blocks.glow(rows)), rect, tint=fade(WHITE, 0.5))
    for y in range(top, ROWS):
        for x, mark in enumerate(board[y]):
            if mark != EMPTY:
                look.draw_block(pen, mark, Rect(x * side, y * side, side, side))


def _paint_flash(pen: Canvas, area: Rect, flash: tuple[list[int], float]) -> None:
    """Light spreads from the middle of each full row."""
    rows, share = flash
    for y in rows:
        row = cell_rect(area, (0, y))._replace(w=area.w)
        beam = row.inset(area.w / 2 * max(0, 1 - 0.15 - 2 * share), 0)
        pen.box(row, fade(WHITE, 0.35))
        pen.box(beam.inset(-8, -2), fade(WHITE, 0.95), radius=12, blur=7)


def _paint_danger(pen: Canvas, area: Rect, danger: bool) -> None:
    if danger:
        pen.box(area._replace(h=area.h / 5), fade(look.RED, 0.4), to=fade(look.RED, 0))
        pen.box(area._replace(y=-7, h=4), look.RED, radius=2)
