import datetime
from contextlib import closing

import pytest

from game.engine.saves.storage import Store
from game.rogue.rules import codes
from game.rogue.rules.state import Setup
from game.tetromino.board import EMPTY_ROW
from game.tetromino.play import Piece
from tests.rogue.bench import CONTENT, HOLED, OPEN_LEFT, Bench
from tests.targets import check_views, faults

RESUME = ("tap rogue", "tap continue")
FULL = ("hold", "near_four", "sheath", "aligned", "interest", "dam", "all_spin")
SHOP_SEED = 3  # its first road leads to the shop, and a reroll shows a new card first


@pytest.fixture
def saved(tmp_path):
    """Saves a run whose next drop clears four rows."""

    def save(*upgrades, health=None, **options):
        bench = Bench(*upgrades, **{"level": 1} | options)
        bench.lay(*[OPEN_LEFT] * 4, HOLED)
        bench.play.piece, bench.run.coins, bench.run.exp = Piece("I", -2, 2, 1), 30, 20
        bench.fight.health = health or bench.fight.health
        with closing(Store(tmp_path / "data" / "profile.db")) as store:
            store.save({"rogue/rogue": bench.run})

    return save


def left(state):
    return min(x for x, _ in state["game"]["piece"])


def test_by_keyboard(launch, saved):
    saved(*FULL, health=1, seed=SHOP_SEED)
    states = launch("--play", "rogue").run("rogue_keys.txt")
    classic, moved, paused, still, over, *states, hub = states
    assert classic["game"]["mode"] == "classic"
    assert "upgrades" not in classic["game"]
    assert {"重开", "长按 R"} <= set(classic["texts"])
    assert moved["game"]["kind"] == classic["game"]["kind"]
    assert moved["game"]["piece"] != classic["game"]["piece"]
    assert (paused["screen"], still["game"]) == ("rogue.paused", paused["game"])
    assert (over["screen"], over["game"]["phase"]) == ("rogue.over", "over")
    assert len({tuple(c["rect"][2:]) for c in states[0]["controls"] if "card" in c["name"]}) == 1
    assert "换掉哪一张？" in states[3]["texts"]
    offer, rerolled, banished, _, second, road, shop, playing = (s["game"] for s in states)
    assert (offer["phase"], tuple(offer["upgrades"])) == ("levelup", FULL)
    assert set(rerolled["offer"]).isdisjoint(offer["offer"])
    assert [a == b for a, b in zip(rerolled["offer"], banished["offer"], strict=True)] == [1, 1, 0]
    assert list(second["upgrades"]) == [FULL[0], *FULL[2:], rerolled["offer"][0]]
    assert (road["phase"], road["foe"], road["coins"] - second["coins"]) == ("road", None, 10)
    assert (shop["stop"], shop["shields"], road["coins"] - shop["coins"]) == ("shop", 4, 20)
    assert (playing["phase"], playing["stage"], playing["boss"]) == ("playing", 2, None)
    assert playing["foe"]["id"] == road["roads"][0]["foe"]
    assert hub["screen"].startswith("hub")


def test_by_touch(launch, saved):
    saved(*FULL, health=1, seed=SHOP_SEED)
    states = launch("--play", "rogue").run("rogue_touch.txt")
    offer, road, playing, key, dragged, turned, held, dropped, hub = states
    assert (offer["game"]["phase"], road["game"]["phase"]) == ("levelup", "road")
    assert road["game"]["banishes"] == offer["game"]["banishes"] - 1
    assert ("sheath" in playing["game"]["upgrades"], playing["game"]["shields"]) == (False, 4)
    assert [left(state) - left(playing) for state in (key, dragged)] == [-1, 2]
    assert turned["game"]["piece"] != dragged["game"]["piece"]
    assert held["game"]["held"] == turned["game"]["kind"]
    assert held["game"]["board"][-2] == EMPTY_ROW != dropped["game"]["board"][-2]
    assert hub["screen"].startswith("hub")


def test_characters_codes_history_and_the_daily_run(launch):
    refused, begun, over, history, again, daily = launch("--play", "rogue").run("rogue_screens.txt")
    assert "种子码应有 12 位，现在是 3 位。" in refused["texts"]
    assert (begun["game"]["character"], begun["game"]["upgrades"]) == ("firework", {"blast": 1})
    assert any(begun["game"]["code"] in text for text in over["texts"])
    assert any(text.startswith("止步荒村") for text in history["texts"])
    assert again["game"] == begun["game"]
    today = codes.daily(CONTENT, datetime.date(2030, 1, 31))
    assert daily["game"]["code"] == codes.encode(CONTENT, today)


def test_enter_alone_takes_every_default_and_every_screen_takes_a_finger(launch, saved):
    saved(*FULL, health=1, seed=SHOP_SEED, stage=2)
    player = launch("--play", "rogue")
    state, screens = player.do(*RESUME, "key enter", "wait 0.6", "key space", "wait 2.5"), []
    while state["screen"] != "rogue.playing":
        if state["screen"] not in screens:
            assert not check_views(player)
            screens.append(state["screen"])
        state = player.do("key enter", "wait 0.8")
    assert screens == ["rogue.levelup", "rogue.road", "rogue.stop"]
    boss = state["game"]["boss"]
    resumed = player.do("key p", "key p")
    assert ("首领" in state["texts"], "首领" in resumed["texts"]) == (True, False)
    assert (CONTENT.foes[boss["id"]].rank, boss["health"] > 0) == ("boss", True)


def test_enlarged_choices_scroll_and_keep_the_board_a_tap_away(launch, saved):
    saved(*FULL, health=1, seed=SHOP_SEED)
    player = launch("--play", "rogue", size="480x854")
    plain = player.do(*RESUME, "tap resume", "key space", "wait 2.5")
    large = player.do("set display.ui_scale=150", "wait 0.1")
    cards = [next(c for c in s["controls"] if c["name"] == "card1") for s in (plain, large)]
    assert cards[1]["rect"][3] > 1.3 * cards[0]["rect"][3]
    assert (faults(large), "下一个" in large["texts"]) == ([], False)
    assert "下一个" in player.touch("peek")["texts"]
    shop = player.do("key escape", "tap skip", "tap skip", "tap road1")
    assert faults(shop) == []
    player.drag((240, 700), (240, 150))
    assert player.do("tap 护身符")["game"]["coins"] == shop["game"]["coins"] - 20


def test_a_typed_code_starts_its_run(launch):
    code = codes.encode(CONTENT, Setup(77, "drummer", 9))
    player = launch("--play", "rogue")
    game = player.do("tap rogue", "tap code", f"type {code.lower()}", "key enter")["game"]
    assert (game["code"], game["character"], game["difficulty"]) == (code, "drummer", 9)


def test_a_strike_is_counted_beside_the_well_and_a_pick_survives_quitting(launch, saved):
    saved("four_line_bonus")
    player = launch("--play", "rogue", size="1080x1920")
    factor = CONTENT.upgrades["four_line_bonus"].first
    counting = player.do(*RESUME, "tap resume", "key space", "wait 0.27")
    assert ("1000" in counting["texts"], f"×{factor}" in counting["texts"]) == (True, False)
    counted = player.do("wait 0.15")
    assert {f"×{factor}", f"{1000 * factor:,.0f}", "+80 经验"} <= set(counted["texts"])
    early = player.do("touch 1 down 540 1200", "wait 1", "touch 1 up 540 1200", "wait 0.5")
    assert (early["game"]["picks"], "强化 1 / 6" in early["texts"]) == (2, True)
    player.quit()

    player = launch("--play", "rogue")
    seen = len({"four_line_bonus", *early["game"]["offer"]})
    codex = player.do("tap 图鉴")["texts"]
    assert {f"图鉴　{seen} / {len(CONTENT.upgrades)}", "爆破流", "连击流"} <= set(codex)
    assert player.do("tap 返回", *RESUME)["game"] == early["game"]
    assert player.do("key p", "key p", "focus off")["game"] == early["game"]


def test_notices_take_turns_in_their_one_line_in_portrait(launch, saved):
    saved("thunder", "haste", "blind", level=1000)
    player = launch("--play", "rogue", size="480x854")
    states = [player.do(*RESUME, "tap resume", "key space", "wait 0.5")]
    states += [player.do("wait 3.5") for _ in range(2)]
    told = [[text for text in state["texts"] if text.startswith("成就")] for state in states]
    assert [len(texts) for texts in told] == [1, 1, 1]
    assert len({texts[0] for texts in told}) == 3


def test_by_gamepad(launch, saved):
    saved()

    def pad(*buttons):
        return [line for b in buttons for line in (f"pad {b} 1", f"pad {b} 0", "wait 1.3")]

    player = launch("--play", "rogue")
    offer = player.do(*pad("dpad_right", "face_a", "face_a", "start", "dpad_up"))["game"]["offer"]
    assert list(player.do(*pad("dpad_left", "face_a"))["game"]["upgrades"]) == offer[:1]


def test_a_win_is_recorded_when_it_happens_and_endless_follows(launch, saved):
    saved("four_line_bonus", stage=11, level=50, foe="taotie", form=2, health=1)
    player = launch("--play", "rogue")
    ending = player.do(*RESUME, "tap resume", "key space", "wait 2.5")
    assert "小道士降伏了" in ending["texts"]
    won = player.do("wait 3")
    assert (won["screen"], "通关！" in won["texts"]) == ("rogue.won", True)
    assert {"难度 2 已解锁", "小道士降伏了饕餮", "变回鼎上的一道花纹。", "四消奖励"} <= set(
        won["texts"]
    )
    assert not check_views(player)
    player.process.kill()
    player.process.wait()

    player = launch("--play", "rogue")
    assert "共 1 局，通关（★）1 局" in player.do("tap 记录")["texts"]
    onward = ("tap 挑战无尽模式", "tap skip", "tap road3")
    assert "无尽 1" in player.do("tap 返回", *RESUME, *onward)["texts"]
    assert "游戏结束" in player.do("down arrow_down", "wait 30", "up arrow_down")["texts"]
    assert "共 1 局，通关（★）1 局" in player.do("tap 返回菜单", "tap 记录")["texts"]
    fresh = player.do("tap 返回", "tap rogue", "tap difficulty.more", "key enter")["game"]
    assert (fresh["difficulty"], fresh["upgrades"], fresh["score"]) == (2, {}, 0)
