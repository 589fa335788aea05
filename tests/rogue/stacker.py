"""Just enough of a player to finish a race."""

from game.tetromino import moves
from game.tetromino.board import EMPTY, full_rows, put, remove_rows
from game.tetromino.chance import Chance
from game.tetromino.play import Piece, Play

TURN_KEYS = ([], ["turn"], ["turn_half"], ["turn_back"])


def untidiness(board):
    columns = ["".join(column).lstrip(EMPTY) for column in zip(*board, strict=True)]
    heights = [len(column) for column in columns]
    steps = sum(abs(a - b) for a, b in zip(heights, heights[1:], strict=False))  # noqa: RUF007
    return sum(heights) + 4 * sum(column.count(EMPTY) for column in columns) + 0.5 * steps


def plan(rules, board, kind):
    """The keys that put a piece, fresh from its spawn, in the tidiest place."""
    options = []
    for turn in range(4):
        for x in range(-2, 9):
            play = Play(Chance(0), list(board))
            play.piece = Piece(kind, x, -2, turn)
            if moves.fits(play, rules, play.piece):
                put(play.board, moves.cells(rules, moves.landing(play, rules)), kind)
                remove_rows(play.board, full_rows(play.board))
                options.append((untidiness(play.board), turn, x - rules.spawn[0]))
    _, turn, dx = min(options)
    return [*TURN_KEYS[turn], *["right" if dx > 0 else "left"] * abs(dx), "drop"]
