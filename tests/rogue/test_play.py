from contextlib import closing

import pytest

from game.engine.storage import Store
from game.tetromino.board import EMPTY_ROW
from game.tetromino.play import Piece
from tests.rogue.bench import OPEN_LEFT, Bench

RESUME = ("tap rogue", "tap continue")


@pytest.fixture
def saved(tmp_path):
    """Saves a run whose next drop clears four rows."""

    def save(*upgrades, seconds=0, **options):
        bench = Bench(*upgrades, **{"level": 1} | options)
        bench.lay(*[OPEN_LEFT] * 4)
        bench.play.piece, bench.run.stage_seconds = Piece("I", -2, 2, 1), seconds
        with closing(Store(tmp_path / "data" / "profile.db")) as store:
            store.save({"rogue/rogue": bench.run})

    return save


def left(state):
    return min(x for x, _ in state["game"]["piece"])


def test_by_keyboard(launch, saved):
    saved()
    states = launch("--play", "rogue").run("rogue_keys.txt")
    classic, moved, paused, still, over, offer, rerolled, second, playing, hub = states
    assert classic["game"]["mode"] == "classic"
    assert "upgrades" not in classic["game"]
    assert moved["game"]["kind"] == classic["game"]["kind"]
    assert moved["game"]["piece"] != classic["game"]["piece"]
    assert (paused["screen"], still["game"]) == ("rogue.paused", paused["game"])
    assert (over["screen"], over["game"]["phase"]) == ("rogue.over", "over")
    assert (offer["screen"], offer["game"]["upgrades"]) == ("rogue.levelup", {})
    assert len({tuple(c["rect"][2:]) for c in offer["controls"] if "card" in c["name"]}) == 1
    assert set(rerolled["game"]["offer"]).isdisjoint(offer["game"]["offer"])
    assert list(second["game"]["upgrades"]) == rerolled["game"]["offer"][2:]
    assert second["game"]["offer"][0] in playing["game"]["upgrades"]
    assert (playing["game"]["phase"], playing["game"]["score"]) == ("playing", 1000)
    assert hub["screen"].startswith("hub")


def test_by_touch(launch, saved):
    saved("hold")
    states = launch("--play", "rogue").run("rogue_touch.txt")
    offer, playing, key, dragged, turned, held, dropped, hub = states
    assert offer["game"]["phase"] == "levelup"
    assert sum(playing["game"]["upgrades"].values()) >= 3
    assert [left(state) - left(playing) for state in (key, dragged)] == [-1, 2]
    assert turned["game"]["piece"] != dragged["game"]["piece"]
    assert held["game"]["held"] == turned["game"]["kind"]
    assert held["game"]["board"][-1] == EMPTY_ROW != dropped["game"]["board"][-1]
    assert hub["screen"].startswith("hub")
    assert all(min(c["rect"][2:]) >= 44 for state in (offer, playing) for c in state["controls"])


def test_a_pick_survives_quitting_and_fills_the_codex(launch, saved):
    saved()
    player = launch("--play", "rogue", size="1080x1920")
    cleared = player.do(*RESUME, "tap resume", "key space", "wait 0.3")
    assert {"+1000", "+80 经验", "升级！Lv.3"} <= set(cleared["texts"])
    x, y = player.center("card2")
    early = player.do(f"touch 1 down {x} {y}", "wait 1", f"touch 1 up {x} {y}", "wait 0.5")
    assert early["game"]["upgrades"] == {}
    player.quit()

    player = launch("--play", "rogue")
    assert "图鉴　3 / 37" in player.do("tap 图鉴")["texts"]
    assert player.do("tap 返回", *RESUME)["game"] == early["game"]
    assert player.do("key p", "key p", "focus off")["game"] == early["game"]


def test_by_gamepad(launch, saved):
    saved()

    def pad(*buttons):
        return [line for b in buttons for line in (f"pad {b} 1", f"pad {b} 0", "wait 1.2")]

    player = launch("--play", "rogue")
    offer = player.do(*pad("dpad_right", "face_a", "face_a", "start", "dpad_up"))["game"]["offer"]
    assert list(player.do(*pad("dpad_left", "face_a"))["game"]["upgrades"]) == offer[:1]


def test_victory_endless_and_the_records(launch, saved):
    saved("last_chance", stage=7, seconds=100, level=50)
    player = launch("--play", "rogue", size="800x480")
    won = player.do(*RESUME, "tap resume", "key space", "wait 1.5")
    assert (won["screen"], "通关！" in won["texts"]) == ("rogue.won", True)
    assert "无尽 1" in player.do("tap 挑战无尽模式")["texts"]
    over = player.do("down arrow_down", "wait 30", "up arrow_down")
    assert {"游戏结束", "新纪录！", "已用"} <= set(over["texts"])
    fresh = player.do("tap 再来一局")["game"]
    assert (fresh["board"], fresh["upgrades"], fresh["score"]) == ([EMPTY_ROW] * 20, {}, 0)
    assert "1 ★" in player.do("key p", "tap 帮助", "tap 返回", "tap 返回菜单", "tap 记录")["texts"]
    assert "已达成" in player.do("tap 成就")["texts"]
