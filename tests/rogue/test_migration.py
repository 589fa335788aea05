"""Runs and records exactly as version 0.1.0 wrote them."""

import json
from contextlib import closing

import msgspec
import pytest

from game.engine.saves.storage import Store
from game.rogue.rules import migration, offers
from game.rogue.rules.state import Run
from tests.rogue.bench import CONTENT, Bench
from tests.targets import check_views

BOARD = [".........."] * 18 + ["..GGG.GGGG", "GGGGG.GGGG"]
PLAY = {
    "chance": {"state": 12036054880848365863}, "board": BOARD, "phase": "falling",
    "piece": {"kind": "I", "x": 3, "y": 0, "turn": 0}, "queue": list("OJLTOSJILZT"), "score": 4200,
    "lines": 2, "first_level": 1, "boost": 0, "combo": 1, "soft_dropped": False, "spun": False,
    "fallen": 0.0, "rested": 0.0, "resets": 0, "lowest": 0, "flashed": 0.22,
}  # fmt: skip
RUN = {
    "play": PLAY, "luck": {"state": 11400714819323222785}, "rerolls": 2, "level": 7, "exp": 0,
    "owned": {"hold": 1, "blast": 1, "gambler": 1, "bounty": 1},
    "counters": {"blast": 1.0, "gambler": 1.0, "bounty": 5400.0}, "picks": 0, "offer": [],
    "doubled": False, "held": "Z", "has_swapped": False, "armed": False, "bomb": None, "shields": 0,
    "seconds": 0.33, "stage": 4, "stage_seconds": 0.33, "rising": 0.02, "gap": 0, "won": False,
    "celebrating": False, "tally": {"pieces": 1, "fours": 0, "combo": 1, "blasted": 4},
}  # fmt: skip
OLD_CARDS = (
    "score_multiplier", "brink", "bounty", "spin", "exp_multiplier", "miner", "double_growth",
    "slow_fall", "preview_plus_one", "hold", "composure", "last_chance", "sweeper", "relief",
    "stable", "shield", "dam", "aligned", "blast", "big_blast", "salvage", "fuse", "combo_bonus",
    "afterglow", "freeze", "wave", "four_line_bonus", "quake", "streak", "summon", "gambler",
    "kind_bag", "dice", "drill", "perpetual", "thunder", "cheat",
)  # fmt: skip
RUNAWAY = RUN | {
    "play": PLAY | {"phase": "ready", "piece": None, "score": 98_765_432_109_876},
    "owned": dict.fromkeys(OLD_CARDS, 1) | {"score_multiplier": 2900, "exp_multiplier": 3100},
    "level": 10776, "exp": 99_000, "picks": 467, "offer": ["shield", "dice", "score_multiplier"],
    "shields": 4000, "stage": 8, "won": True, "celebrating": True,
}  # fmt: skip
RESULT = {"score": 52000, "lines": 310, "level": 22, "seconds": 900.0, "date": "2026-12-01"}
RECORDS = {
    "results": {"rogue": [RESULT | {"won": True}]}, "games": {"rogue": 1, "wins": 1},
    "seen": ["hold", "blast", "gambler", "bounty", "cheat"], "progress": {"won": 1, "level": 22},
}  # fmt: skip


def adopted(old):
    data = json.dumps(old)
    run = msgspec.json.decode(data, type=Run)
    migration.adopt(run, msgspec.json.decode(data, type=migration.OldRun), CONTENT)
    return run


@pytest.fixture
def opened(launch, tmp_path):
    def open_with(run):
        with closing(Store(tmp_path / "data" / "profile.db")) as store:
            store.save({"rogue/rogue": run, "rogue/records": RECORDS})
        return launch("--play", "rogue")

    return open_with


@pytest.mark.parametrize("stage", range(12))
def test_each_stage_gets_a_foe_and_nothing_else_changes(stage):
    run = adopted(RUN | {"stage": stage})
    assert (run.play.board, run.play.queue, run.owned) == (BOARD, PLAY["queue"], RUN["owned"])
    assert (CONTENT.foes[run.fight.foe].rank in ("boss", "finale")) == (stage in (2, 4, 7, 11))


def test_time_served_in_a_stage_counts_as_damage():
    fight = adopted(RUN | {"stage": 7, "stage_seconds": 100.0}).fight
    assert (fight.health / fight.full_health, fight.form) == (pytest.approx(0.1), 2)
    assert fight.full_health < CONTENT.tuning.stages[-1].health / 2


def test_content_that_has_gone_is_dropped_from_a_run():
    saved = msgspec.to_builtins(Bench("hold").run)
    saved["owned"]["gone"], saved["fight"]["foe"], saved["picks"] = 1, "gone", 1
    run = adopted(saved | {"offer": ["gone", "dice", "shield"], "stage": 5})
    assert (run.owned, run.stage, run.fight.foe in CONTENT.foes) == ({"hold": 1}, 5, True)
    assert all(offers.can_work(run, CONTENT, key) for key in run.offer)


def test_a_run_and_the_records_open(opened):
    player = opened(RUN)
    assert "图鉴　5 / 69" in player.do("tap 图鉴")["texts"]
    assert {"52,000", "共 1 局，通关（★）1 局"} <= set(player.do("tap 返回", "tap 记录")["texts"])
    game = player.do("tap 返回", "tap rogue", "tap continue")["game"]
    assert (game["board"], game["score"], game["upgrades"]) == (BOARD, 4200, RUN["owned"])
    assert (game["held"], game["level"], game["boss"]["health"] > 0) == ("Z", 7, True)


def test_a_run_that_ran_away_opens_and_fits(opened):
    player = opened(RUNAWAY)
    won = player.do("tap rogue", "tap continue", "wait 0.5")
    assert (won["game"]["upgrades"], won["game"]["picks"]) == (RUNAWAY["owned"], 2)
    assert "98.7万亿" in won["texts"]
    playing = player.do("tap endless", "tap skip", "tap skip", "tap road3", "wait 2")
    assert (playing["game"]["phase"], playing["game"]["score"]) == ("playing", 98_765_432_109_876)
    assert not check_views(player)
    assert "共 2 局，通关（★）2 局" in player.do("key p", "tap menu", "tap 记录")["texts"]
