from contextlib import closing

from PIL import Image

from game.engine.content import load_config
from game.engine.saves.storage import Store
from game.handheld.rules.records import Records
from game.tetromino import plain
from game.tetromino.board import EMPTY_ROW
from game.tetromino.play import Piece
from game.tetromino.ruleset import RuleSet


def left(state):
    return min(x for x, _ in state["game"]["piece"])


def top(state):
    return min(y for _, y in state["game"]["piece"])


def ready_for_four_lines(folder, records):
    play = plain.new_game(load_config("handheld/rules.toml", RuleSet), 1)
    play.board[16:], play.piece = [".GGGGGGGGG"] * 4, Piece("I", -2, 16, 1)
    with closing(Store(folder / "profile.db")) as store:
        store.save({"handheld/run": play, "handheld/records": records})


def test_by_keyboard(launch):
    player = launch("--play", "handheld")
    begun, moved, paused, still, asked, over, board, hub = player.run("handheld_keys.txt")
    assert begun["game"]["clock"] == "08:05"
    assert [row != EMPTY_ROW for row in begun["game"]["board"][-3:]] == [False, True, True]
    assert (left(moved), moved["game"]["boost"]) == (left(begun) - 1, 1)
    assert paused["screen"] == "handheld.paused"
    assert still["game"] == paused["game"]
    assert (asked["screen"], asked["game"]["muted"]) == ("handheld.confirm", True)
    assert over["game"]["phase"] == "over"
    assert "游戏结束" in over["texts"]
    assert "2030-01-31" in board["texts"]
    assert hub["screen"].startswith("hub")


def test_by_touch(launch):
    states = launch("--play", "handheld").run("handheld_touch.txt")
    begun, key, edge, third, bottom, swiped, turned, dropped, hub = states
    assert [left(state) - left(begun) for state in (key, edge, third, swiped)] == [-1, 0, 1, -2]
    assert top(bottom) - top(third) >= 5
    assert turned["game"]["boost"] == 1
    assert turned["game"]["piece"] != swiped["game"]["piece"]
    assert top(dropped) - top(turned) == 3
    assert hub["screen"].startswith("hub")
    assert all(min(control["rect"][2:]) >= 44 for control in begun["controls"])


def test_by_gamepad(launch):
    player = launch("--play", "handheld", size="800x480")
    begun = player.do("pad start 1", "pad start 0")
    assert left(player.do("pad left_x 1", "wait 0.36", "pad left_x 0")) == left(begun) + 3
    assert player.do("pad face_b 1", "pad face_b 0")["game"]["phase"] == "paused"


def test_quitting_during_the_flash_resumes_paused_and_scores_once(launch, tmp_path):
    ready_for_four_lines(tmp_path / "data", Records(total=49_000))
    player = launch("--play", "handheld")
    flashing = player.do("tap 继续上局", "key p", "key arrow_down", "wait 0.1", "key p", "wait 1")
    assert (flashing["game"]["flashing"], flashing["game"]["score"]) == (True, 0)
    player.do("key p", "wait 0.1")
    player.quit()

    player = launch("--play", "handheld")
    assert player.do("tap 继续上局")["game"] | {"clock": ""} == flashing["game"] | {"clock": ""}
    done = player.do("key p", "wait 0.5")
    assert (done["game"]["score"], done["game"]["lines"]) == (1500, 4)
    assert done["game"]["board"] == [EMPTY_ROW] * 20
    assert "解锁成就「四连消大师」、皮肤「复古红」、皮肤「液晶蓝」" in done["texts"]

    shot = tmp_path / "red.png"
    player.do("key o", "tap 皮肤", "tap shell.black", "tap shell.red", "tap 返回", f"shot {shot}")
    red, green, _ = Image.open(shot).getpixel((660, 620))
    assert red > 2.5 * green

    restarted = player.do(
        "key p", "down arrow_down", "wait 2", "up arrow_down", "key r", "tap confirm"
    )
    assert (restarted["game"]["board"], restarted["game"]["score"]) == ([EMPTY_ROW] * 20, 0)
    assert player.do("focus off")["game"]["phase"] == "paused"
    assert player.do("key o", "tap 数据", "tap 重置最高分", "tap 取消")["game"]["best"] == 1500
    erased = player.do("tap 清除缓存", "tap confirm", "tap 返回")
    assert (erased["screen"], erased["game"]["best"]) == ("handheld.menu", 0)
    assert "继续上局" not in erased["texts"]


def test_the_thirds_are_the_wells(launch):
    player = launch("--play", "handheld", size="480x854")
    before = player.do("tap 开始游戏", "wait 1")
    for x, columns in ((130, -1), (222, 1), (400, 1)):
        after = player.touch((x, 200))
        assert left(after) - left(before) == columns
        before = after
    turned = player.touch((150, 200))
    assert {x for x, _ in turned["game"]["piece"]} != {x for x, _ in before["game"]["piece"]}


def test_easing_back_stops_the_fall_and_adds_no_speed(launch):
    player = launch("--play", "handheld", "--set", "handheld.gestures=swipe")
    begun = player.do("tap 开始游戏", "wait 1")
    slipped = player.do("touch 1 down 600 200", "touch 1 move 620 200", "touch 1 up 620 200")
    assert slipped["game"]["piece"] != begun["game"]["piece"]
    assert abs(left(slipped) - left(begun)) <= 1
    drag = [f"touch 1 move 600 {y}" for y in (240, 300, 280, 200, 120)]
    eased = player.do("touch 1 down 600 200", *drag)
    rested = player.do("wait 0.5", "touch 1 up 600 120")
    assert (rested["game"]["boost"], top(rested)) == (0, top(eased))


def test_a_key_held_through_a_pause_works(launch):
    player = launch("--play", "handheld")
    state = player.do("key p", "down arrow_left", "key p", "wait 0.5", "key p", "wait 0.7")
    assert left(state) == 0


def test_the_manual_leaves_the_device_in_view(launch):
    player = launch("--play", "handheld")
    device = (438, 842)
    for page in ("records", "options"):
        controls = player.do(f"tap {page}")["controls"]
        assert all(
            x + w < device[0] or x > device[1] for x, _, w, _ in (c["rect"] for c in controls)
        )
        assert player.touch((640, 300))["screen"] == "handheld.menu"
