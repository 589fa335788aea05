"""The well: a list of strings, top row first, with one character for each cell."""

from collections.abc import Collection, Iterable, Sequence

from game.tetromino.ruleset import Cell

Board = list[str]

COLUMNS, ROWS = 10, 20
EMPTY, GARBAGE = ".", "G"
EMPTY_ROW = EMPTY * COLUMNS


def empty_board() -> Board:
    return [EMPTY_ROW] * ROWS


def is_free(board: Board, cells: Iterable[Cell], above: Sequence[str] = ()) -> bool:
    """Over the top row lie the rows `above`, and over those all is free."""
    for x, y in cells:
        if not 0 <= x < COLUMNS or y >= ROWS:
            return False
        if y >= -len(above) and (board if y >= 0 else above)[y][x] != EMPTY:
            return False
    return True


def put(board: Board, cells: Iterable[Cell], mark: str) -> None:
    for x, y in cells:
        if y >= 0:
            board[y] = board[y][:x] + mark + board[y][x + 1 :]


def put_above(above: Board, cells: Iterable[Cell], mark: str) -> None:
    """Keep those of the cells that lie over the top row."""
    for x, y in cells:
        if y < 0:
            above[:0] = [EMPTY_ROW] * (-y - len(above))
            above[y] = above[y][:x] + mark + above[y][x + 1 :]


def lower_above(board: Board, above: Board) -> None:
    """Hidden rows come down onto the stack as soon as there is room."""
    while above and (room := ROWS - stack_height(board)):
        board[room - 1] = above.pop()


def full_rows(board: Board) -> list[int]:
    return [y for y, row in enumerate(board) if EMPTY not in row]


def remove_rows(board: Board, rows: Collection[int]) -> None:
    kept = [row for y, row in enumerate(board) if y not in rows]
    board[:] = [EMPTY_ROW] * (ROWS - len(kept)) + kept


def push_up(board: Board, gaps: Collection[int]) -> bool:
    """Add a garbage row at the bottom. False if that pushed cells out of the top."""
    board.append("".join(EMPTY if x in gaps else GARBAGE for x in range(COLUMNS)))
    return board.pop(0) == EMPTY_ROW


def stack_height(board: Board) -> int:
    return ROWS - next((y for y, row in enumerate(board) if row != EMPTY_ROW), ROWS)
