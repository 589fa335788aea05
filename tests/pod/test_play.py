"""The whole device, played through the real input path."""

import heapq

import pytest

from game.engine.content import load_config
from game.pod.rules.puzzle import Puzzle
from game.pod.rules.web import WebPage

APPS = [
    "calculator",
    "clock",
    "notes",
    "settings",
    "games",
    "challenge",
    "store",
    "music",
    "browser",
    "messages",
    "photos",
]


def taps(*names):
    return [f"tap {name}" for name in names]


def test_by_keyboard(launch):
    locked, summed, written, moved, relocked, left = launch("--play", "pod").run("pod_keys.txt")
    assert (locked["game"]["locked"], locked["game"]["app"]) == (True, None)
    assert (summed["game"]["app"], summed["game"]["display"]) == ("calculator", "14")
    assert written["game"]["note"] == "买牛奶\n还有面包 🍞"
    assert "notes" in moved["game"]["dock"]
    assert relocked["game"]["locked"]
    assert left["screen"].startswith("hub")


def test_by_touch(launch):
    sprung, summed, written, edited, left = launch("--play", "pod").run("pod_touch.txt")
    assert sprung["game"]["locked"]
    assert summed["game"]["display"] == "90"
    assert "你好" in written["texts"]
    assert edited["game"]["grid"] == [
        "calculator",
        "browser",
        "notes",
        "settings",
        "challenge",
        "store",
    ]
    assert edited["game"]["dock"] == ["music", "clock", "messages", "photos"]
    assert left["screen"].startswith("hub")


def test_no_tap_is_dropped_while_an_app_zooms(pod):
    player = pod()
    calculator, clock, home = map(player.center, ("calculator", "clock", "home"))
    player.do("tap calculator")
    seven = player.center("7")
    player.do("tap home")

    def hit(x, y):
        return f"touch 1 down {x} {y}", f"touch 1 up {x} {y}", "wait 0.03"

    assert player.do(*hit(*calculator), *hit(*seven))["game"]["display"] == "7"
    assert player.do(*hit(*home), *hit(*clock))["game"]["app"] == "clock"
    player.do("tap home")
    assert player.touch("calculator", 0.45)["game"]["display"] == "7"


@pytest.mark.parametrize("size", ["1280x720", "800x480", "1080x1920"])
def test_every_app_opens_with_room_for_a_finger(pod, size):
    player = pod("--set", "pod.contrast=on", size=size)
    for app in APPS:
        state = player.do(f"tap {app}", "frames 1")
        assert state["screen"] == f"pod.{app}"
        assert {"home", "leave"} <= {control["name"] for control in state["controls"]}
        if size == "1280x720":
            assert min(control["rect"][2] for control in state["controls"]) >= 44
        player.do("key escape")


def test_an_alarm_rings_over_a_game_and_again_over_the_lock_screen(pod):
    player = pod()
    player.do(*taps("clock", "tab.alarms", "add"))
    x, y = player.center("minute")
    player.touch((x, y + 35))
    assert "12:30" in player.do("tap save")["texts"]
    player.do(*taps("home", "games", "snake"), "date 2030-01-07T00:29:59")
    assert player.do("wait 2")["screen"] == "pod.alarm"
    assert player.do("tap snooze")["game"]["phase"] == "paused"
    assert player.do("tap lock", "date 2030-01-07T00:38:58", "wait 1")["screen"] == "pod.lock"
    assert player.do("wait 3")["screen"] == "pod.alarm"
    assert player.do("tap stop", "date 2030-01-08T00:29:59", "wait 2")["screen"] == "pod.lock"


def test_edits_and_notes_outlast_the_program_and_a_removal(pod):
    player = pod()
    player.do(
        *taps("notes", "new"), "type 留住我", *taps("home", "edit", "remove.notes", "confirm")
    )
    for app in ("games", "challenge"):
        player.do("wait 0.5", f"tap remove.{app}", "tap confirm")
    assert "至少要保留 4 个应用" in "".join(player.do("tap remove.music")["texts"])
    player.do(*taps("close", "panel", "wallpaper.neon", "close", "done", "settings", "display"))
    player.do(*taps("pod.body.red", "pod.icons.flat", "pod.hours.24h"))
    player.quit()
    player = pod()
    state = player.do()
    assert "notes" not in state["game"]["grid"]
    assert "00:29" in state["texts"]
    assert (
        "留住我" in player.do(*taps("edit", "add", "add.notes", "close", "done", "notes"))["texts"]
    )


def test_a_deleted_or_wiped_note_comes_back(pod):
    player = pod()
    player.do(*taps("notes", "new"), "type 第二条", "tap delete")
    wipe = ["tap note.1", "tap select", "key backspace", "tap back"]
    assert player.do(*wipe)["game"]["notes"] == 0
    assert player.do(*taps("bin", "note.1", "note.2", "back"))["game"]["notes"] == 2
    assert player.do("tap search", "type 第二")["game"]["notes"] == 1


def test_a_song_runs_without_sound_and_stays_in_step_after_home(pod):
    player = pod("--set", "pod.music_difficulty=easy")
    game = player.do(*taps("music", "song.comet"))["game"]
    for number in range(6):
        if number == 3:
            assert player.do("key escape", "wait 3", "tap music")["game"]["phase"] == "paused"
            game = player.do("tap resume")["game"]
        time, lane = game["notes"][0]
        press = f"key {'dfjk'[lane]}" if number % 2 else f"tap lane_{lane + 1}"
        game = player.do(f"wait {max(0, time - game['time'])}", press)["game"]
    assert (game["counts"]["perfect"], game["combo"]) == (6, 6)
    state = player.do("wait 100")
    assert state["screen"] == "pod.music.play.result"
    assert any(text.startswith("D · ") for text in player.do("tap quit", "tap tab.rhythm")["texts"])


def test_the_puzzle_and_the_arcade_resume_after_quitting(pod):
    player = pod("--set", "pod.puzzle=3x3")
    player.do(*taps("photos", "photo.city", "puzzle", "start"), "key w", "key a", "key s", "key d")
    tiles = player.do()["game"]["tiles"]
    player.do(*taps("home", "games", "snake"), "key arrow_up", "key arrow_left", "wait 0.4")
    assert player.do()["game"]["heading"] == [-1, 0]
    before = player.do(*taps("back", "bricks", "level.1"), "key space", "wait 1.5")["game"]
    player.quit()
    player = pod()
    assert player.do(*taps("photos", "continue"))["game"]["tiles"] == tiles
    after = player.do(*taps("home", "games", "bricks", "continue"))["game"]
    assert (after["phase"], after["balls"]) == ("paused", before["balls"])
    assert after["score"] == before["score"] > 0


def test_the_web_and_a_conversation(pod):
    player = pod()
    player.do("tap browser")
    for address, page in load_config("pod/web.toml", dict[str, WebPage]).items():
        assert page.title in player.do("tap address", f"type {address}", "key enter")["texts"]
    lit = player.do(*taps(*(f"lamp.{number}" for number in (1, 2, 3, 4, 6, 7, 8, 9))))
    assert "全亮了" in "".join(lit["texts"])
    player.do("tap address", "type 水母", "tap go", "tap link.wiki.fc/jellyfish", "tap bookmark")
    assert "水母" in player.do("tap library")["texts"]
    player.do(*taps("home", "messages", "chat.rover", "reply.2"), "wait 4", "tap reply.2")
    assert player.do("wait 4")["game"]["endings"] == ["漫长的晚安"]


def test_arrows_and_a_gamepad_go_from_a_bar_into_the_list(pod):
    player = pod()

    def press(*buttons):
        return player.do(
            *(line for b in buttons for line in (f"pad {b} 1", f"pad {b} 0", "wait 0.4"))
        )

    player.do("tap music", "key tab", *["key arrow_down"] * 2, "key enter")
    assert player.do()["screen"] == "pod.music.play"
    assert press("start")["game"]["phase"] == "paused"
    assert press("face_b", "face_b")["game"]["app"] is None
    assert press("dpad_right", "face_a")["game"]["app"] == "calculator"
    assert press("lshoulder")["game"]["locked"]


def test_a_long_press_opens_a_menu_and_an_edge_swipe_goes_back(pod):
    player = pod()
    player.do("tap photos")
    assert player.touch("photo.lake", 0.6)["screen"] == "pod.menu"
    assert len(player.do("tap 拼 5×5")["game"]["tiles"]) == 25
    player.do(*taps("home", "settings", "about"))
    assert player.drag((485, 400), (700, 400))["screen"] == "pod.settings"


def solution(tiles):
    """The tiles to tap, found by always trying the tidiest arrangement next."""
    waiting, seen = [(0, tuple(tiles), ())], set()
    while True:
        _, tiles, tapped = heapq.heappop(waiting)
        for place in range(9):
            puzzle = Puzzle("", 3, list(tiles))
            if puzzle.slide(place) and (after := tuple(puzzle.tiles)) not in seen:
                if puzzle.solved:
                    return (*tapped, tiles[place])
                seen.add(after)
                heapq.heappush(waiting, (puzzle.misplaced, after, (*tapped, tiles[place])))


def test_a_solved_puzzle_sets_a_record(pod):
    player = pod("--set", "pod.puzzle=3x3")
    tiles = player.do(*taps("photos", "photo.lake", "puzzle", "start"))["game"]["tiles"]
    state = player.do(*(f"tap tile.{tile + 1}" for tile in solution(tiles)), "wait 1")
    assert "★ 新纪录 ★" in state["texts"]
    assert f"最少 {state['game']['moves']} 步" in "".join(
        player.do("tap quit", "tap puzzle")["texts"]
    )
