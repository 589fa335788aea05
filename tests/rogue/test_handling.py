"""Held keys, stray drops, quick restart and gestures, through the real program."""

from contextlib import closing

import pytest

from game.engine.saves.storage import Store
from game.tetromino.board import EMPTY_ROW
from game.tetromino.play import Piece
from tests.rogue.bench import OPEN_LEFT, Bench


def left(state):
    return min(x for x, _ in state["game"]["piece"])


def swipe(start, end, frames):
    (x, y), (to_x, to_y) = start, end
    lines = [f"touch 1 down {x} {y}"]
    for frame in range(1, frames + 1):
        share = frame / frames
        lines += ["wait 0.0167", f"touch 1 move {x + (to_x - x) * share} {y + (to_y - y) * share}"]
    return [*lines, f"touch 1 up {to_x} {to_y}", "wait 0.03"]


@pytest.fixture
def before_a_pick(launch, tmp_path):
    """A player whose next drop earns a pick."""
    bench = Bench(level=1)
    bench.lay(*[OPEN_LEFT] * 4)
    bench.play.piece = Piece("I", -2, 2, 1)
    with closing(Store(tmp_path / "data" / "profile.db")) as store:
        store.save({"rogue/rogue": bench.run})
    player = launch("--play", "rogue")
    player.do("tap rogue", "tap continue", "tap resume")
    return player


def test_keys_through_a_pause_and_the_quick_restart(launch):
    player = launch("--play", "rogue")
    start = player.do("tap classic", "wait 0.1")
    counting = player.do("key p", "down arrow_left", "wait 0.5", "key p", "key space", "wait 0.2")
    assert counting["game"] == start["game"]
    assert "2" in counting["texts"]
    assert left(player.do("wait 0.5")) == 0
    let_go = player.do("up arrow_left", "key space", "wait 0.5")
    assert left(let_go) >= 3
    assert player.do("key r", "wait 1")["game"]["board"] == let_go["game"]["board"]
    assert player.do("down r", "wait 0.8", "up r")["game"]["board"] == [EMPTY_ROW] * 20


def test_steady_drops_never_dismiss_the_summary(launch):
    player = launch("--play", "rogue")
    over = player.do("tap classic", *["key space", "wait 1.6"] * 20)
    assert over["game"]["phase"] == "over"
    assert player.do("wait 1.2", "key space")["game"]["phase"] == "playing"


@pytest.mark.parametrize(
    "press",
    [
        ["key space"],
        ["pad face_a 1", "pad face_a 0"],
        ["touch 1 down 700 300", "touch 1 up 700 300"],
    ],
)
def test_steady_presses_never_take_a_card(before_a_pick, press):
    player = before_a_pick
    waiting = player.do("key space", *["wait 0.4", *press] * 8)["game"]
    assert (waiting["phase"], waiting["upgrades"]) == ("levelup", {})
    assert player.do("wait 1.3", *press, "wait 0.1")["game"]["upgrades"]


def test_a_key_held_through_a_pick_works(before_a_pick):
    player = before_a_pick
    state = player.do("key space", "wait 0.5", "down a")
    while state["game"]["phase"] != "playing":
        state = player.do("wait 1", "key enter", "wait 0.4")
    assert left(player.do("wait 0.7")) == 0


@pytest.mark.parametrize(("size", "unit"), [("1280x720", 1), ("844x390", 390 / 720)])
def test_gestures(launch, size, unit):
    player = launch("--play", "rogue", size=size)
    x, y = int(size.split("x")[0]) / 2, 150 * unit
    state = player.do("tap classic", "wait 0.1")
    while state["game"]["kind"] != "T":
        state = player.do("key space", "wait 0.1")
    shapes = set()
    for dx, dy in ((20, 0), (0, 20), (-14, -14), (-20, 0)):
        cells = player.do(*swipe((x, y), (x + dx, y + dy), 4))["game"]["piece"]
        top = min(row for _, row in cells)
        shapes.add(frozenset((column, row - top) for column, row in cells))
    assert (len(shapes), min(column for column, _ in cells)) == (4, 3)
    gentle = player.do(*swipe((x, y), (x, y + 180 * unit), 16))["game"]
    assert gentle["board"] == state["game"]["board"]
    assert min(row for _, row in gentle["piece"]) >= top + 5
    assert player.do(*swipe((x, y), (x, y + 150 * unit), 5))["game"]["board"] != gentle["board"]


def test_a_drag_keeps_up_a_modest_flick_drops_and_a_resting_finger_does_nothing(launch):
    player = launch("--play", "rogue")
    start = player.do("tap classic", "wait 0.1")
    assert left(player.do(*swipe((600, 200), (600 - 3 * 32, 200), 6))) == left(start) - 3
    rested = player.do("touch 1 down 640 300", "wait 0.6", "touch 1 up 640 300")
    assert len({row for _, row in rested["game"]["piece"]}) <= 2
    assert player.do(*swipe((640, 200), (640, 350), 10))["game"]["board"][-1] != EMPTY_ROW


def test_a_pause_buys_no_moves(launch):
    player = launch("--play", "rogue")
    start = player.do("tap classic", "wait 0.1")["game"]["piece"]
    assert player.do("key p", "key p", "key x", "key d", "wait 0.55")["game"]["piece"] == start


def test_a_races_first_piece_can_be_prepared_and_a_stray_tap_restarts_nothing(launch):
    player = launch("--play", "rogue")
    first = player.do("tap sprint", "tap lines", "key r", "wait 0.6")["game"]["kind"]
    assert player.do("key c", "wait 0.7", "key space", "tap again")["game"]["held"] == first
    assert player.do("key p", "key r")["game"]["pieces"] == 0


def test_the_guard_outlasts_a_foes_fall(launch, tmp_path):
    bench = Bench()
    bench.lay(*[OPEN_LEFT] * 4)
    bench.play.piece, bench.fight.health = Piece("I", -2, 2, 1), 1
    with closing(Store(tmp_path / "data" / "profile.db")) as store:
        store.save({"rogue/rogue": bench.run})
    player = launch("--play", "rogue")
    player.do("tap rogue", "tap continue", "tap resume", "key space", "wait 1.7")
    assert player.do(*["key space", "wait 0.8"] * 5)["game"]["phase"] == "road"
