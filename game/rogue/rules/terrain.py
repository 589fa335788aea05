"""Ways to read and reshape the stack."""

from collections.abc import Iterable

from game.tetromino.board import COLUMNS, EMPTY, GARBAGE, ROWS, Board, is_free
from game.tetromino.ruleset import Cell

SIDES = ((0, 1), (-1, 0), (1, 0), (0, -1))


def surface(board: Board, column: int) -> int:
    """The row of a column's highest cell, or the floor's."""
    return next((y for y, row in enumerate(board) if row[column] != EMPTY), ROWS)


def holes_beside(board: Board, cells: Iterable[Cell]) -> list[Cell]:
    """Empty cells that touch these and have something above them."""
    near = sorted({(x + dx, y + dy) for x, y in cells for dx, dy in SIDES})
    return [(x, y) for x, y in near if y > 0 and is_free(board, [(x, y)]) and y > surface(board, x)]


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


def is_stuck(board: Board, cells: tuple[Cell, ...]) -> bool:
    """Whether the piece just locked on these cells could not have moved left, right or up."""
    return not any(
        is_free(board, {(x + dx, y + dy) for x, y in cells} - set(cells)) for dx, dy in SIDES[1:]
    )


def split_rows(marks: str) -> list[str]:
    return [marks[at : at + COLUMNS] for at in range(0, len(marks), COLUMNS)]


def rock_rows(rows: Iterable[str]) -> int:
    """Rows that rose from below, as against those that a stone fell into."""
    return sum(row.count(GARBAGE) >= COLUMNS // 2 for row in rows)


def own_holes(board: Board) -> int:
    """Covered cells, not counting the gaps of risen rock."""
    rows = [row for row in board if not rock_rows([row])]
    return sum("".join(column).lstrip(EMPTY).count(EMPTY) for column in zip(*rows, strict=True))


def deepest_shaft(board: Board) -> tuple[int, int, int]:
    """The depth, column and mouth row of the column that lies lowest between its neighbours."""
    tops = [0, *(surface(board, x) for x in range(COLUMNS)), 0]
    mouths = [max(tops[x], tops[x + 2]) for x in range(COLUMNS)]
    return max((tops[x + 1] - mouth, x, mouth) for x, mouth in enumerate(mouths))
