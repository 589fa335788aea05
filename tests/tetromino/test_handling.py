import pytest
from msgspec.structs import replace

from game.tetromino import controls, moves
from game.tetromino.board import EMPTY_ROW
from game.tetromino.controls import Handling
from game.tetromino.play import Phase, Piece, Spin, What
from game.tetromino.ruleset import KINDS
from tests.tetromino.test_rules import MODERN, OLD, Table

HOLDING = replace(MODERN, hold=True)
DOUBLE_SLOT = ["GGGG......", "GGG...GGGG", "GGGG.GGGGG"]


def cleared(table):
    return [event for event in table.events if event.what == What.CLEARED][-1]


def spin(table, piece, rows, *keys):
    table.play.board, table.play.piece = [EMPTY_ROW] * (20 - len(rows)) + rows, piece
    before, table.play.lines = table.play.score, 0
    for key in (*keys, "drop"):
        table.tap(key)
    table.wait(0.3)
    return table.play.score - before


def four(table):
    return spin(table, Piece("I", -2, 16, 1), ["........GG"] + [".GGGGGGGGG"] * 4)


@pytest.mark.parametrize("rules", [OLD, MODERN])
@pytest.mark.parametrize("rows", [[], [".GGGGGGGGG"]])
def test_keys_between_pieces_apply_to_the_next_in_order(rules, rows):
    early, late = (Table(rules, Piece("I", -2, 16, 1), rows) for _ in range(2))
    for table in (early, late):
        table.tap("drop")
    late.wait(0.4)
    for table in (early, late):
        for key in ("turn", "left", "left", "drop", "right"):
            table.tap(key)
        table.wait(0.4)
    assert early.count(What.LOCKED) == 2
    assert (early.play.board, early.play.piece) == (late.play.board, late.play.piece)


def test_hold_is_buffered_and_works_once_a_piece():
    table = Table(HOLDING)
    second, third = table.play.queue[:2]
    for key in ("drop", "hold", "hold", "turn"):
        table.tap(key)
    table.wait(0.02)
    assert (table.play.held, table.play.piece.kind, table.play.piece.turn) == (second, third, 1)
    locked = Table(MODERN)
    locked.tap("hold")
    assert locked.play.held is None


def test_repeat_of_0_ms_reaches_the_wall_in_one_move():
    table = Table(MODERN, Piece("O", 7, 2))
    table.keys = controls.new_controls(Handling(0.1, 0, 0.03))
    table.down("left")
    table.wait(0.095)
    assert table.play.piece.x == 6
    table.wait(0.01)
    assert table.play.piece.x == -1


def test_instant_soft_drop_lands_without_locking_and_a_step_stays_a_step():
    table = Table(MODERN, Piece("O", 3, 0))
    table.keys = controls.new_controls(Handling(0.1, 0, 0))
    table.tap("step_down")
    assert table.play.piece.y == 1
    table.tap("down")
    assert (table.play.piece.y, table.count(What.LOCKED)) == (17, 0)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("start", range(4))
@pytest.mark.parametrize("wall", [-1, 1])
def test_a_half_turn_works_in_a_corner(kind, start, wall):
    table = Table(MODERN, Piece(kind, 3, 5, start))
    moves.shift(table.play, MODERN, wall, 9)
    table.play.piece = moves.landing(table.play, MODERN)
    table.tap("turn_half")
    assert table.play.piece.turn == (start + 2) % 4


def test_the_game_goes_on_while_the_top_row_is_free():
    for seed in range(30):
        table = Table(MODERN, seed=seed)
        while table.play.phase is not Phase.OVER:
            table.tap("drop")
            table.wait(0.01)
        assert table.play.board[0] != EMPTY_ROW


def test_cells_locked_above_the_well_block_and_come_down_with_a_clear():
    table = Table(MODERN, Piece("I", -2, -2, 1), ["G........."] * 17 + ["GGGGGGGG.."])
    table.tap("drop")
    assert table.play.above == ["I........."] * 2
    assert not moves.fits(table.play, MODERN, Piece("O", -1, -3))
    table.wait(0.01)
    table.play.piece = Piece("O", 7, 0)
    table.tap("drop")
    table.wait(0.3)
    assert (table.play.above, table.play.board[:3]) == (["I........."], ["I........."] * 3)


def test_locking_wholly_above_the_well_ends_the_game():
    table = Table(MODERN, Piece("O", -1, -3), ["GG........"] * 20)
    table.tap("drop")
    assert table.play.phase is Phase.OVER


@pytest.mark.parametrize(
    ("piece", "rows", "keys", "kind", "points"),
    [
        (Piece("T", 3, 17, 1), DOUBLE_SLOT, ["turn"], Spin.FULL, 1400),
        (Piece("T", 3, 17, 2), DOUBLE_SLOT, [], Spin.NONE, 300),
        (Piece("T", 0, 17), ["...G......", ".GGGGGGGGG"], ["turn"], Spin.MINI, 200),
        (
            Piece("T", 1, 15),
            ["GG........", "G.........", "G.GGGGGGGG", "G..GGGGGGG", "G.GGGGGGGG"],
            ["turn"],
            Spin.FULL,
            2000,
        ),
    ],
)
def test_t_spins(piece, rows, keys, kind, points):
    table = Table(MODERN)
    assert spin(table, piece, list(rows), *keys) == points
    assert cleared(table).spin is kind


def test_a_t_spin_without_rows_pays_and_keeps_the_streak():
    table = Table(MODERN)
    assert four(table) == 1000
    assert spin(table, Piece("T", 3, 17, 1), [row[:9] + "." for row in DOUBLE_SLOT], "turn") == 200
    assert spin(table, Piece("T", 3, 17, 1), list(DOUBLE_SLOT), "turn") == 2100
    assert cleared(table).back_to_back == 1
    spin(table, Piece("I", -2, 16, 1), [".GGGGGGGGG"])
    assert (four(table), cleared(table).back_to_back) == (1000, 0)


def test_a_perfect_clear():
    table = Table(MODERN)
    assert spin(table, Piece("O", -1, 10), ["..GGGGGGGG"] * 2) == 300 + 1500
    assert cleared(table).perfect


def test_rules_without_a_skill_table_pay_plain_points():
    table = Table(replace(MODERN, skill=None))
    assert [four(table), four(table)] == [1000, 1000]
    assert spin(table, Piece("T", 3, 17, 1), list(DOUBLE_SLOT), "turn") == 300


@pytest.mark.parametrize(("late", "locks"), [(0.05, 1), (0.2, 2)])
def test_a_drop_just_after_a_piece_locked_by_itself_is_ignored(late, locks):
    table = Table(MODERN, Piece("O", 3, 17))
    table.wait(0.5 + late)
    table.tap("drop")
    assert table.count(What.LOCKED) == locks


def test_a_held_instant_soft_drop_spares_a_new_piece_for_a_moment():
    table = Table(MODERN)
    table.keys = controls.new_controls(Handling(0.1, 0, 0))
    table.down("down")
    table.tap("drop")
    table.wait(0.15)
    assert table.play.piece.y < 0
    table.wait(0.1)
    assert table.play.piece == moves.landing(table.play, MODERN)


def test_a_direction_stays_charged_under_the_other():
    table = Table(MODERN, Piece("O", 3, 2))
    table.keys = controls.new_controls(Handling(0.1, 0, 0.03))
    for action in ("left", "right"):
        table.down(action)
        table.wait(0.2)
    table.up("right")
    table.wait(0.005)
    assert table.play.piece.x == -1
