import re

import pytest
from PIL import Image

from tests.words.hands import ends, missing, solve, swipe


@pytest.fixture
def words(launch):
    return lambda **options: launch("--play", "words", "--set", "words.music=off", **options)


def shape(state):
    return len(state["game"]["grid"]), len(state["game"]["words"])


def test_by_keyboard_alone(launch):
    states = launch("--play", "words").run("words_keys.txt")
    hinted, asked, selecting, wrong, won, again, new, hard, added, applied, daily, review = states
    assert (
        asked["screen"] == "words.confirm" and selecting["game"]["grid"] == hinted["game"]["grid"]
    )
    assert shape(hinted) == (8, 5) and hinted["game"]["seconds"] >= 10
    assert hinted["game"]["words"][0]["meaning"] in hinted["texts"]
    assert selecting["game"]["selection"] == selecting["game"]["grid"][0][:2]
    assert (wrong["screen"], wrong["game"]["mistakes"]) == ("words.play", 1)
    assert won["game"]["won"] and {"你赢了！", "再玩一次"} <= set(won["texts"])
    assert len({str(state["game"]["grid"]) for state in (won, again, new)}) == 3
    assert shape(hard) == (10, 6)
    assert added["screen"] == "words.editor" and "KAYAK" in added["texts"]
    assert (applied["screen"], applied["game"]["pack"]) == ("words.play", "custom")
    assert daily["game"]["board"] == "daily" and daily["game"]["seconds"] < 1
    assert review["game"]["board"] == "review"
    assert hinted["game"]["words"][0]["word"] in missing(review)


def test_by_touch_alone(words):
    states = words().run("words_touch.txt")
    dragging, found, hinted, won, review, easy, edited, applied, hub = states
    assert review["game"]["review"] == [hinted["game"]["words"][4]["word"]]
    first = found["game"]["words"][0]
    assert dragging["game"]["selection"] == first["word"] and first["meaning"] in found["texts"]
    assert first["meaning"] not in dragging["texts"]
    assert f"{len(first['word'])} 个字母" in dragging["texts"]
    assert len(missing(hinted)) == 2 and hinted["game"]["words"][4]["hint"] == 1
    assert won["screen"] == "words.victory" and "first" in won["game"]["achievements"]
    assert (shape(easy), easy["game"]["pack"]) == ((6, 4), "animals")
    assert {"GRIN", "😁"} <= set(edited["texts"]) and "MOUSE" not in edited["texts"]
    assert shape(applied) == (9, 6)
    assert not any(re.fullmatch(r"\d\d:\d\d", text) for text in applied["texts"])
    assert hub["screen"].startswith("hub")


def test_by_mouse_and_gamepad(words, tmp_path):
    player = words()
    start = player.do()
    (x, y), (to_x, to_y) = ends(start, missing(start)[0])
    state = player.do(f"mouse {x} {y}", "down mouse1", f"mouse {to_x} {to_y}", "up mouse1")
    assert missing(state) == missing(start)[1:]
    player.do("wait 1", f"shot {tmp_path / 'found.png'}")
    red, green, blue = Image.open(tmp_path / "found.png").getpixel((x - 22, y))[:3]
    assert green > 200 and red < 120 and blue < 180

    def pad(*buttons):
        return player.do(*(f"pad {button} {value}" for button in buttons for value in (1, 0)))

    assert len(pad("face_a", "dpad_up" if y > 300 else "dpad_down")["game"]["selection"]) == 2
    assert pad("face_b")["game"]["selection"] == ""
    assert pad("rshoulder", "rshoulder", "face_x")["game"]["words"][2]["hint"] == 1
    assert pad("start")["screen"] == "words.paused"
    assert pad("face_a", "face_y")["screen"] == "words.confirm"
    assert pad("dpad_right", "face_a")["game"]["grid"] != start["game"]["grid"]


@pytest.mark.parametrize("calm", ["on", "off"])
def test_reduced_motion_leaves_out_the_confetti(launch, tmp_path, calm):
    player = launch("--play", "words", "--set", f"display.reduce_motion={calm}")
    solve(player)
    first, second = tmp_path / "first.png", tmp_path / "second.png"
    player.do("wait 1", f"shot {first}", "wait 0.2", f"shot {second}")
    assert (first.read_bytes() == second.read_bytes()) == (calm == "on")


def test_a_killed_game_resumes_its_puzzle_and_its_draft(words):
    with words() as player:
        start = player.do()
        player.do(*swipe(*ends(start, missing(start)[1])), "key h", "wait 33")
        before = player.do("key e", "tap remove.MOUSE", "tap size.more")["game"]
        player.do("frames 10")  # the store writes on a thread
    player = words(seed=2)
    after = player.do()["game"]
    assert (after["grid"], after["words"]) == (before["grid"], before["words"])
    assert before["seconds"] - 10 <= after["seconds"] <= before["seconds"]
    editor = player.do("key e")["texts"]
    assert "9×9" in editor and "MOUSE" not in editor
    assert "MOUSE" in player.do("tap back", "tap confirm", "key e")["texts"]


def test_looking_away_pauses_and_a_daily_challenge_waits(words):
    player = words()
    start = player.do("date 2030-01-31T08:00:00", "tap daily")
    player.do(*swipe(*ends(start, missing(start)[0])))
    paused = player.do("focus off", "wait 30", "focus on")
    assert paused["screen"] == "words.paused" and paused["game"]["seconds"] < 2
    back = player.do("tap 继续", "tap 新谜题", "tap daily")
    assert missing(back) == missing(start)[1:]
    assert "1 天" in solve(player)["texts"]
    assert "2030-01-31" in player.do("tap 看看盘面", "tap 成绩")["texts"]


def test_a_friend_gets_the_same_puzzle(words):
    player = words()
    mine = player.do("tap share")
    assert mine["game"]["code"] in mine["texts"]
    wrong = player.do("tap close", "key n", "tap share", "tap code", "type 12345", "key enter")
    assert any("12 位" in text for text in wrong["texts"])
    code = mine["game"]["code"].lower()
    theirs = player.do(*["key backspace"] * 5, f"type {code}", "key enter")
    assert (theirs["game"]["grid"], theirs["game"]["board"]) == (mine["game"]["grid"], "")


def test_the_editor_refuses_what_cannot_be_played_and_keeps_the_puzzle(words):
    player = words()
    grid = player.do()["game"]["grid"]
    refused = player.do("tap edit", "tap size.less", "tap size.less", "tap apply")
    assert any("6×6 的网格放不下。改成 7×7" in text for text in refused["texts"])
    assert refused["game"]["grid"] == grid
    assert shape(player.do("tap remedy")) == (7, 5)
    pale = player.do(
        "tap edit", "tap color.letter", "tap swatch.fff3d1", "tap confirm", "tap apply"
    )
    assert pale["screen"] == "words.alert" and any("对比度" in text for text in pale["texts"])
    reset = player.do("tap close", "tap 重置为默认", "tap apply")
    assert (shape(reset), reset["game"]["pack"]) == ((8, 5), "mixed")


@pytest.mark.parametrize(
    "route", ["key n", "tap modes; tap start", "tap daily", "tap review", "tap edit; tap apply"]
)
def test_whatever_would_end_a_begun_puzzle_asks_first(words, route):
    player = words()
    begun = player.do("key h")["game"]
    assert player.do(*route.split("; "))["screen"] == "words.confirm"
    assert player.do("tap 取消")["game"]["words"] == begun["words"]
    assert player.do(*route.split("; "), "tap confirm")["game"]["grid"] != begun["grid"]


def test_new_colours_keep_a_begun_puzzle_and_its_pack(words):
    player = words()
    begun = player.do("tap modes", "tap pack.jobs", "tap start", "key h")["game"]
    after = player.do("tap edit", "tap lower", "tap apply")
    assert (after["screen"], after["game"]["lower"]) == ("words.play", True)
    assert (after["game"]["words"], after["game"]["pack"]) == (begun["words"], "jobs")
    assert all(each["meaning"] in after["texts"] for each in begun["words"])


def test_everything_is_within_reach_in_any_window(words):
    player = words()
    player.do("tap modes", "tap level.master", "tap start")
    for width, height in ((844, 390), (1080, 1920), (900, 900), (1280, 720)):
        state = player.do(f"resize {width} {height}")
        x, y, side, _ = state["game"]["board_rect"]
        assert side > 0.45 * min(width, height) and len(state["controls"]) == (
            21 if width > height else 19
        )
        for left, top, w, h in (control["rect"] for control in state["controls"]):
            assert left >= 0 and top >= 0 and left + w <= width and top + h <= height
            assert left + w <= x or left >= x + side or top + h <= y or top >= y + side
            assert min(w, h) >= 44
        assert solve(player)["screen"] == "words.victory"
        editor = player.do("tap again", "tap edit")
        assert {"apply", "reset", "add"} <= {control["name"] for control in editor["controls"]}
        player.do("tap back")


def test_a_scrolled_row_acts_on_the_word_that_it_shows(launch):
    def listed(state):
        return [each["text"] for each in state["controls"] if each["name"].startswith("word.")]

    player = launch("--play", "words")
    first = listed(player.do("key e"))
    x, y = player.center(f"remove.{first[0]}")
    state = player.do(f"mouse {x} {y}", "down mouse1", *["key wheel_down"] * 12, "up mouse1")
    later = listed(state)
    assert len(later) > 4 and not {*later} & {*first}
    assert later[2] not in listed(player.do(f"tap remove.{later[2]}"))
    later = listed(player.do(*["key wheel_down"] * 4))
    assert "修改单词" in player.do(f"tap word.{later[-2]}")["texts"]
    assert listed(player.do("tap confirm")) == later
    assert listed(player.do(f"mouse {x} {y}", *["key wheel_up"] * 20)) == first
