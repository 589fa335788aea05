"""A teacher's work in the real program: lists, worksheets and the projector."""

import pytest

from game.words.rules.library import packs
from tests.targets import VIEWS, View, check_views
from tests.words.hands import ends, missing, solve, swipe
from tests.words.solver import locate


@pytest.fixture
def words(launch):
    return lambda **options: launch("--play", "words", "--set", "words.music=off", **options)


def imported(state):
    return {each["word"]: (each["emoji"], each["meaning"]) for each in state["game"]["imported"]}


def steps(state):
    places = (locate(state["game"]["grid"], word) for word in missing(state))
    return {(cells[1][0] - cells[0][0], cells[1][1] - cells[0][1]) for cells in places}


def drop(player, name, text):
    (file := player.data_dir.parent / name).write_bytes(text.encode("gb18030"))
    return player.do(f"drop {file}", "wait 0.3")


def test_by_touch_alone(words):
    player = words()
    states = player.run("words_teacher_touch.txt")
    taken, again, lists, playing, printed, scored, revealed, standings, back = states
    assert imported(taken)["MOTHER"] == ("👩", "妈妈") and "FAMILY" not in imported(taken)
    assert list(imported(again)) == list(imported(taken))
    assert lists["game"]["lists"] == ["家庭", "家庭 2"] and playing["game"]["lists"] == ["家庭 2"]
    assert playing["game"]["lower"] and steps(playing) == {(1, 0), (0, 1)}
    assert any("共 49 页" in text for text in printed["texts"])
    assert (player.data_dir / "方寸-家庭_2.pdf").read_bytes().startswith(b"%PDF")
    assert (scored["game"]["scores"], len(missing(scored))) == ([1, 0, 2], 7)
    assert scored["game"]["words"][5]["found"]
    assert (revealed["game"]["scores"], missing(revealed)) == ([1, 0, 2], [])
    assert "黄队获胜！" in standings["texts"]
    assert back["game"]["grid"] == playing["game"]["grid"] and not back["game"]["achievements"]


def test_by_keyboard_alone(words):
    read, mended, playing, printed, scored, standings, back = words().run("words_teacher_keys.txt")
    assert imported(read) == {
        "ICECREAM": ("🍦", "冰激凌"), "TV": ("📺", "电视"), "UNCLE": ("👨", "叔叔"),
        "BIKE": ("🚲", "自行车"),
    }  # fmt: skip
    assert read["game"]["dropped"] == [1, 6] and "图片是建议的" in read["texts"]
    assert mended["game"]["dropped"] == [1] and imported(mended)["IT"] == ("", "我")
    assert set(missing(playing)) == set(imported(mended)) and "我" in playing["texts"]
    assert playing["game"]["lists"] == ["第二单元"] and "imported" not in playing["game"]
    assert any("共 2 页" in text for text in printed["texts"])
    assert (scored["game"]["scores"], scored["game"]["turn"], len(missing(scored))) == (
        [2, 0],
        2,
        3,
    )
    assert "红队获胜！" in standings["texts"] and back["screen"] == "words.play"


def test_lists_and_a_match_outlast_the_program(words):
    player = words()
    drop(player, "颜色.csv", "red,红色\nblue,蓝色\ngreen,绿色")
    player.do("tap new_list")
    drop(player, "文具.txt", "pen 钢笔 pencil 铅笔 ruler 尺子")
    player.do("tap new_list", "tap remove.RULER", "tap lists", "tap list.1")
    assert player.do("tap discard", "tap apply")["game"]["lists"] == ["颜色", "文具"]
    start = player.do("tap classroom", "tap start")
    player.do(*swipe(*ends(start, "RED")))
    player.quit()
    player = words()
    easy = player.do("tap modes", "tap list.2", "tap level.easy", "tap start")
    assert set(missing(easy)) == {"PEN", "PENCIL", "RULER"}
    assert solve(player)["game"]["won"]
    resumed = player.do("tap close", "tap classroom", "tap resume")
    assert (resumed["game"]["scores"], set(missing(resumed))) == ([1, 0], {"BLUE", "GREEN"})


def test_a_suggested_picture_can_be_refused(words):
    player = words()
    drop(player, "a.txt", "uncle 叔叔")
    state = player.do("tap word.UNCLE", "tap no_picture", "tap confirm")
    assert imported(state) == {"UNCLE": ("", "叔叔")} and "用释义当线索" in state["texts"]


def test_a_team_can_be_named_and_a_new_list_reads_forwards(words):
    player = words()
    drop(player, "a.txt", "red blue green pink black white")
    state = player.do("tap new_list", "tap apply", "tap classroom", "tap start")
    assert steps(state) <= {(1, 0), (0, 1), (1, 1)}
    player.do("tap team.1", "type 火箭队", "key enter", "key =")
    assert "火箭队获胜！" in player.do("key f")["texts"]


def test_twenty_words_can_be_played_in_every_view(words):
    player = words()
    entries = packs()["classroom"].entries[-20:]
    drop(player, "a.txt", "\n".join(f"{entry.text()} {entry.meaning}" for entry in entries))
    assert len(missing(player.do("tap replace", "tap apply", "wait 4"))) == 20
    found = check_views(player)
    player.do("tap classroom", "tap tab.4", "tap start")
    found += check_views(player, (*VIEWS, View(1024, 768)))
    player.do("tap back")
    assert solve(player)["screen"] == "words.victory"
    assert found + check_views(player) == []
