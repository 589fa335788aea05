import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.content import load_config
from game.engine.input.repeat import KeyRepeat
from game.tetromino import controls, moves, plain
from game.tetromino.board import EMPTY_ROW, empty_board, full_rows
from game.tetromino.play import Phase, Piece, Play, What
from game.tetromino.ruleset import KINDS, RuleSet, fall_interval, kicks, turns

OLD = load_config("handheld/rules.toml", RuleSet)
MODERN = load_config("rogue/rules.toml", RuleSet)
ACTIONS = ("left", "right", "down", "turn", "turn_back", "turn_half", "drop")


class Table:
    def __init__(self, rules, piece=None, rows=(), seed=1):
        self.rules, self.play = rules, plain.new_game(rules, seed)
        self.keys = controls.Controls(KeyRepeat(0.25, 0.1))
        self.play.board = [EMPTY_ROW] * (20 - len(rows)) + list(rows)
        self.play.piece = piece or self.play.piece
        self.events = []

    def down(self, action):
        self.events += plain.press(self.play, self.rules, self.keys, action)

    def up(self, action):
        controls.release(self.keys, action)

    def tap(self, action):
        self.down(action)
        self.up(action)

    def wait(self, seconds, rate=200):
        for _ in range(round(seconds * rate)):
            self.events += plain.advance(self.play, self.rules, self.keys, 1 / rate)

    def count(self, what):
        return sum(event.what == what for event in self.events)

    def clear(self, rows, soft=False):
        """Lock an upright I into that many rows, and return the points."""
        before = self.play.score
        self.play.board = [EMPTY_ROW] * (20 - rows) + [".GGGGGGGGG"] * rows
        self.play.piece = Piece("I", -2, 16, 1)
        self.tap("down" if soft else "drop")
        self.wait(0.35)
        return self.play.score - before


@pytest.mark.parametrize("kind", KINDS)
def test_every_shape_has_four_states_by_the_formula(kind):
    states = turns(OLD.shapes[kind].rows)
    for state, following in zip(states, (*states[1:], states[0]), strict=True):
        assert len(set(state)) == 4
        assert {(3 - y, x) for x, y in state} == set(following)


@pytest.mark.parametrize("rules", [OLD, MODERN])
def test_o_stays_still(rules):
    assert len({frozenset(state) for state in turns(rules.shapes["O"].rows)}) == 1


@pytest.mark.parametrize("kind", KINDS)
def test_pieces_appear_at_the_top_or_above_it(kind):
    assert min(y for _, y in moves.cells(OLD, moves.entering(OLD, kind))) == 0
    assert max(y for _, y in moves.cells(MODERN, moves.entering(MODERN, kind))) == -1


def test_a_turn_kicks_off_the_wall():
    table = Table(OLD, Piece("I", -2, 5, 1))
    table.tap("turn")
    assert table.play.piece == Piece("I", 0, 5, 2)


@pytest.mark.parametrize(("rows", "points"), [(1, 100), (2, 300), (3, 600), (4, 1000)])
def test_points(rows, points):
    assert Table(OLD).clear(rows) == points
    assert Table(OLD).clear(rows, soft=True) == points * 1.5


def test_combo_grows_to_its_cap_and_soft_drop_comes_after():
    table = Table(OLD)
    assert [table.clear(1) for _ in range(8)] == [100, 120, 144, 173, 207, 249, 299, 300]
    assert table.clear(1, soft=True) == 450
    assert table.clear(0) == 0
    assert table.clear(1) == 100
    assert (plain.level(table.play, OLD), table.count(What.LEVELLED)) == (2, 1)


def test_speed_curve_and_boost():
    assert fall_interval(OLD.speed, 1) == 0.85
    assert fall_interval(OLD.speed, 10) == pytest.approx(0.85**10)
    assert fall_interval(OLD.speed, 20) == pytest.approx(0.85**10 * 0.93**10)
    assert fall_interval(OLD.speed, 40) == 0.06
    play = plain.new_game(OLD, 1)
    play.lines, play.boost = 500, 2
    assert plain.level(play, OLD) == 20
    assert plain.interval(play, OLD) == fall_interval(OLD.speed, 22)


def test_soft_drop_takes_45_ms_a_row():
    table = Table(OLD)
    table.down("down")
    table.wait(0.45)
    assert table.play.piece.y == -1 + 1 + 10


def test_holding_right_and_tapping_left_repeats_right_again():
    table = Table(OLD, Piece("O", 0, 2))
    table.down("right")
    table.wait(0.245)
    assert table.play.piece.x == 1
    table.wait(0.105)
    assert table.play.piece.x == 3
    table.tap("left")
    assert table.play.piece.x == 2
    table.wait(0.35)
    assert table.play.piece.x == 4


@pytest.mark.parametrize("rules", [OLD, MODERN])
@pytest.mark.parametrize("kind", KINDS)
def test_spinning_at_a_wall_never_holds_a_piece_up(rules, kind):
    table = Table(rules, Piece(kind, 3, 14))
    table.down("left")
    for _ in range(150):
        table.tap("turn")
        table.wait(0.1)
    assert table.count(What.LOCKED) >= 1


def test_a_save_during_the_flash_finishes_once():
    table = Table(OLD, Piece("I", -2, 16, 1), [".GGGGGGGGG"])
    table.tap("down")
    table.wait(0.315)
    assert table.play.phase is Phase.CLEARING
    table.play = msgspec.json.decode(msgspec.json.encode(table.play), type=Play)
    table.wait(1)
    assert (table.play.score, table.play.lines) == (150, 1)
    assert "".join(table.play.board).count("I") == 3


def test_a_cell_outside_or_a_blocked_spawn_ends_the_game():
    outside = Table(OLD, Piece("I", -2, -1, 1), ["G........."] * 17)
    outside.tap("down")
    blocked = Table(OLD, Piece("O", -1, 17), ["....G....."] * 20)
    blocked.tap("down")
    blocked.wait(0.01)
    assert outside.play.phase is blocked.play.phase is Phase.OVER


def test_starting_garbage_has_no_full_row():
    board = plain.new_game(OLD, 5, garbage=12).board
    assert board[:8] == empty_board()[:8]
    assert all(6 <= row.count("G") <= 8 for row in board[8:])


def test_a_bag_holds_each_shape_once():
    play = plain.new_game(MODERN, 3)
    assert sorted([play.piece.kind, *play.queue[:6]]) == sorted(KINDS)


@pytest.mark.parametrize("kind", "TI")
def test_turning_back_mirrors_each_kick(kind):
    for start in range(4):
        there, back = (
            kicks(MODERN, kind, *t) for t in ((start, (start + 1) % 4), ((start + 1) % 4, start))
        )
        assert there == tuple((-x, -y) for x, y in back)


def test_the_t_spin_triple_kick():
    rows = ["GG........", "G.........", "G.GGGGGGGG", "G..GGGGGGG", "G.GGGGGGGG"]
    table = Table(MODERN, Piece("T", 1, 15), rows)
    table.tap("turn")
    table.tap("drop")
    assert len(full_rows(table.play.board)) == 3
    assert table.play.spun


def test_lock_delay_is_half_a_second_with_fifteen_resets():
    table = Table(MODERN, Piece("O", 3, 17))
    for move in range(15):
        table.wait(0.49)
        table.tap(("left", "right")[move % 2])
    table.wait(0.49)
    table.tap("right")
    assert table.count(What.LOCKED) == 0
    table.wait(0.01)
    assert table.count(What.LOCKED) == 1


@given(
    st.sampled_from([OLD, MODERN]),
    st.lists(st.tuples(st.sampled_from(ACTIONS), st.booleans(), st.integers(1, 12)), max_size=25),
)
def test_the_same_inputs_give_the_same_game_at_any_frame_rate(rules, inputs):
    slow, fast = (Table(rules, rows=["GGG....GGG"] * 3) for _ in range(2))
    for table, rate in ((slow, 30), (fast, 240)):
        for action, down, frames in inputs:
            (table.down if down else table.up)(action)
            table.wait(frames / 30, rate)
            assert table.play.piece is None or moves.fits(table.play, rules, table.play.piece)
    assert slow.play == fast.play


def test_an_impossible_save_is_refused():
    saved = msgspec.to_builtins(plain.new_game(OLD, 1))
    for damage in ({"board": ["."]}, {"piece": None}, {"queue": ["X"]}):
        with pytest.raises(msgspec.ValidationError):
            msgspec.convert(saved | damage, Play)
