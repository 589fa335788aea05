import datetime
import random
from contextlib import closing

import msgspec
import pytest

from game.engine.saves.storage import Store
from game.rogue.sprint import rules, wording
from game.rogue.sprint.rules import GoalRecords, Input, Stroke
from game.tetromino.controls import TICK, Handling
from tests.rogue.stacker import plan

RULES, GOALS = rules.load_rules()
TODAY = datetime.date(2030, 1, 31)
KEYS = {"left": "a", "right": "d", "turn": "x", "turn_back": "z", "turn_half": "v", "drop": "space"}


def raced(goal, seed=1, wait=0.05):
    race, rng = rules.new_race(RULES, GOALS[goal], seed), random.Random(seed)
    rules.apply(race, Input(0, handling=Handling(0.1, 0, 0)))
    while rules.is_running(race):
        rules.advance(race, 0.02)
        for action in plan(RULES, race.play.board, race.play.piece.kind) if race.play.piece else ():
            rules.advance(race, wait * rng.uniform(0.5, 1.5))
            for stroke in (Stroke.PRESS, Stroke.RELEASE):
                rules.apply(race, Input(race.ticks, stroke, action))
    return race


@pytest.fixture(scope="module")
def forty():
    return raced("lines")


def test_forty_lines_end_on_the_fortieth(forty):
    assert rules.is_finished(forty)
    assert 40 <= forty.play.lines < 44
    assert forty.splits == sorted(set(forty.splits))
    assert forty.splits[-1] == forty.ticks


def test_two_minutes_end_on_the_tick():
    race = raced("time", wait=0.4)
    assert (race.ticks * TICK, race.splits[-1]) == (120, race.play.score)
    assert race.play.score > 0


@pytest.mark.parametrize("rate", [7, 144])
def test_a_saved_replay_gives_the_same_race_at_any_frame_rate(forty, rate):
    replay = msgspec.msgpack.decode(
        msgspec.msgpack.encode(rules.replay_of(forty)), type=rules.Replay
    )
    again = rules.new_race(RULES, forty.goal, replay.seed)
    for _ in range(round(forty.ticks * TICK * rate) + 2):
        rules.advance(again, 1 / rate, replay.inputs)
    assert (again.play, again.splits, again.pieces) == (forty.play, forty.splits, forty.pieces)


def test_only_a_better_race_replaces_the_replay(forty):
    records, faster = GoalRecords(), raced("lines", 2, wait=0.02)
    assert [rules.record(records, race, TODAY) for race in (forty, faster, forty, faster)] == [
        True, True, False, False
    ]  # fmt: skip
    assert (records.replay.seed, records.finished) == (2, 4)


def test_times_are_cut_not_rounded():
    assert (wording.time_text(11_999), wording.time_text(11_999, 1)) == ("0:59.995", "0:59.9")


def test_a_whole_race_is_recorded_and_replayed_after_a_restart(launch):
    player = launch("--play", "rogue")
    state = player.do("tap sprint", "tap lines", "wait 0.05")
    while (game := state["game"])["phase"] == "playing":
        keys = [f"key {KEYS[action]}" for action in plan(RULES, game["board"], game["kind"])]
        pause = ["key p", "tap resume"] * (game["pieces"] == 30)
        state = player.do(*keys, *pause, "wait 0.04")
    assert (game["lines"] >= 40, "新纪录！" in state["texts"]) == (True, True)
    assert player.do(*["key space", "wait 0.5"] * 6)["screen"] == "rogue.over"
    player.quit()
    player = launch("--play", "rogue")
    ended = player.do("tap sprint", "tap replay_lines", f"wait {game['seconds'] + 1}")["game"]
    assert ended == game | {"phase": "replay"}


@pytest.mark.parametrize("script", ["sprint_keys.txt", "sprint_touch.txt"])
def test_play_through(launch, tmp_path, forty, script):
    records = GoalRecords()
    rules.record(records, forty, TODAY)
    with closing(Store(tmp_path / "data" / "profile.db")) as store:
        store.save({"rogue/sprint": {"lines": records}})
    states = launch("--play", "rogue").run(script)
    lobby, start, held, again, over, later, earlier, menu = states
    assert wording.time_text(forty.ticks) in lobby["texts"]
    assert len(start["game"]["next"]) == 5
    assert (held["game"]["held"], held["game"]["pieces"]) == (start["game"]["kind"], 1)
    assert (again["game"]["held"], again["game"]["pieces"]) == (None, 0)
    assert "到顶了" in over["texts"]
    assert later["game"]["seconds"] - earlier["game"]["seconds"] == pytest.approx(5)
    assert later["game"]["pieces"] > earlier["game"]["pieces"]
    assert menu["screen"] == "rogue.menu"
