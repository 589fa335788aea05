"""Ways to read and reshape the stack."""

from collections.abc import Iterable

from game.tetromino.board import COLUMNS, EMPTY, ROWS, Board, is_free
from game.tetromino.ruleset import Cell

SIDES = ((0, 1), (-1, 0), (1, 0), (0, -1))
CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))


def surface(board: Board, column: int) -> int:
    """The row of a column's highest cell, or the floor's."""
    return next((y for y, row in enumerate(board) if row[column] != EMPTY), ROWS)


def holes_beside(board: Board, cells: Iterable[Cell]) -> list[Cell]:
    """Empty cells that touch these and have something above them."""
    near = sorted({(x + dx, y + dy) for x, y in cells for dx, dy in SIDES})
    return [(x, y) for x, y in near if is_free(board, [(x, y)]) and y > surface(board, x)]


def square(centre: Cell, reach: int) -> list[Cell]:
    x, y = centre
    columns = range(max(0, x - reach), min(COLUMNS, x + reach + 1))
    return [(c, r) for r in range(max(0, y - reach), min(ROWS, y + reach + 1)) for c in columns]


def settle(board: Board, columns: Iterable[int], down_to: int) -> None:
    """Let all above that row fall as far as it can, in these columns."""
    grid = ["".join(column) for column in zip(*board, strict=True)]
    for x in columns:
        loose, rest = grid[x][: down_to + 1], grid[x][down_to + 1 :].lstrip(EMPTY)
        grid[x] = (loose.replace(EMPTY, "") + rest).rjust(ROWS, EMPTY)
    board[:] = ["".join(row) for row in zip(*grid, strict=True)]


def has_well(board: Board) -> bool:
    """Whether an upright I could clear four rows."""
    floor, column = max((surface(board, x), x) for x in range(COLUMNS))
    rows = board[max(0, floor - 4) : floor]
    return len(rows) == 4 and all(row.count(EMPTY) == 1 and row[column] == EMPTY for row in rows)


def is_wedged(board: Board, cells: tuple[Cell, ...]) -> bool:
    """Whether three of the corners round a T's middle are taken."""
    x, y = max(cells, key=lambda c: sum((c[0] + dx, c[1] + dy) in cells for dx, dy in SIDES))
    return sum(not is_free(board, [(x + dx, y + dy)]) for dx, dy in CORNERS) >= 3
