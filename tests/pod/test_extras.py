"""Pages, the store, hosted games, notices, the camera and sharing, through the real input path."""

import numpy as np
from PIL import Image

from tests.pod.test_play import taps


def fetch(*apps):
    return taps("store", *(f"get.{app}" for app in apps), "home")


def test_new_apps_by_keyboard(launch):
    fetched, shot, zoomed, moved, read = launch("--play", "pod").run("pod_extras_keys.txt")
    assert fetched["screen"] == "pod.camera"
    assert (shot["game"]["filter"], shot["game"]["photos"]) == ("film", ["shot-1"])
    assert zoomed["game"]["zoom"] == 2.25
    assert zoomed["game"]["shift"][0] < 0
    assert (moved["game"]["page"], moved["game"]["pages"][1]) == (1, ["photos"])
    assert (read["screen"], read["game"]["badges"]) == ("pod.messages.thread", {"messages": 3})


def test_new_apps_by_touch(launch):
    town, pinched, carried, swiped, hosted = launch("--play", "pod").run("pod_extras_touch.txt")
    assert "虚构的小镇 · 不是真实天气" in town["texts"]
    assert (pinched["game"]["photo"], pinched["game"]["zoom"]) == ("shot-1", 3)
    assert (carried["game"]["pages"][0][-1], carried["game"]["pages"][1]) == ("words", ["clock"])
    assert swiped["game"]["page"] == 0
    assert hosted["screen"].startswith("words")
    assert "words" not in hosted["game"].get("badges", {})


def test_a_hosted_game_has_one_save_and_is_closed_behind_the_home_screen(pod):
    player = pod()
    player.do(*taps("store", "cover.handheld", "get.handheld", "get.handheld"), "wait 1.2")
    board = player.do("tap start", "down arrow_down", "wait 3", "up arrow_down", "key p")["game"][
        "board"
    ]
    assert set("".join(board)) != {"."}
    assert player.do("tap home", "tap handheld")["game"]["board"] == board
    assert player.do("tap lock", "key enter", "wait 0.5")["game"]["board"] == board
    assert player.do("key escape", "key escape", "wait 0.5")["screen"] == "pod.home"
    player.do("key escape", "wait 0.3")
    state = player.do("tap handheld", "wait 1.2")
    state = state if "board" in state["game"] else player.do("tap continue")
    assert state["game"]["board"] == board


def test_messages_achievements_and_a_missed_alarm_are_announced(pod, launch):
    player = pod()
    player.do(*fetch("camera"), *taps("messages", "chat.mother", "reply.1", "home"))
    assert player.do("wait 5")["game"]["badges"]["messages"] == 4
    assert player.do("tap banner", "wait 0.1")["game"]["badges"]["messages"] == 3
    state = player.do("wait 3", *taps("home", "camera", *["shutter"] * 5), "wait 1.5")
    assert "成就“快门不停”" in state["texts"]
    player.do(*taps("home", "clock", "tab.alarms", "add", "save"))
    player.quit()
    player = launch("--play", "pod")
    state = player.do("date 2030-01-09T12:00:00", "wait 1.1")
    assert any(text.endswith("的闹钟错过了") for text in state["texts"])
    assert state["game"]["notices"].count("成就“快门不停”") == 1
    assert "已达成" in player.do("tap notice.challenge")["texts"]
    assert player.do("tap lock", "tap notice.words")["screen"] == "pod.store.item"
    assert player.do("tap lock", "tap clear")["game"]["notices"] == []


def test_an_imported_photo_is_hung_exported_and_deleted(pod):
    player, exif = pod(), Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (1200, 800), "#00c800").save(player.data_dir / "海边.JPG", exif=exif)
    Image.new("RGB", (40, 40)).save(player.data_dir / "tiny.png")
    (player.data_dir / "notes.png").write_text("not a picture")

    def green_home():
        player.do("tap home", f"shot {player.data_dir / 'home.png'}")
        red, green, _ = Image.open(player.data_dir / "home.png").getpixel((640, 450))
        return green > 100 + red

    refused = "".join(player.do(*taps("photos", "import", "notes.png"))["texts"])
    assert "不是 PNG 或 JPEG" in refused
    assert "50 MB" in refused
    player.do(*taps("close", "import", "tiny.png", "photo.shot-1"))
    assert "只有 40×40" in "".join(player.do("tap wallpaper")["texts"])
    state = player.do(*taps("close", "back", "import", "海边.JPG", "photo.shot-2"))
    assert state["game"]["size"] == [800, 1200]
    player.do(*taps("export", "save", "export", "save", "wallpaper", "用于主屏幕"))
    assert [Image.open(f).size for f in player.data_dir.glob("方寸-海边*")] == [(800, 1200)] * 2
    player.do("tap puzzle", "tap start", "key w", "key s")
    player.quit()
    player = pod()
    assert green_home()
    assert player.do(*taps("photos", "continue"))["game"]["moves"]
    state = player.do(*taps("back", "photo.shot-2", "delete", "confirm", "back"))
    assert state["game"]["photos"] == ["shot-1"]
    assert "continue" not in [control["name"] for control in state["controls"]]
    assert not green_home()


def test_a_friend_gets_the_same_game_from_a_code(pod, tmp_path):
    player = pod("--set", "pod.snake_speed=fast")
    food = player.do(*taps("games", "snake"))["game"]["food"]
    code = player.do("key w", "wait 2", "tap share", "tap export", "tap save")["game"]["code"]
    assert np.asarray(Image.open(player.data_dir / "方寸-贪吃蛇成绩.png")).std() > 30
    friend = pod(data_dir=tmp_path / "friend", seed=2)
    assert friend.do("tap challenge", "tap accept")["screen"] == "pod.alert"
    state = friend.do("tap close", "tap code", f"type 来比一比 {code.lower()}", "key enter")
    assert (state["screen"], state["game"]["food"]) == ("pod.games.snake", food)
    assert "打平" in friend.do("wait 0.5", "key w", "wait 2")["texts"]
    assert friend.do("tap restart")["game"]["food"] == food


def test_held_up_in_the_sandbox_it_sees_the_world_and_opens_where_it_was(launch):
    player = launch("--play", "sandbox", "--set", "sandbox.view_distance=64", size="800x480")
    player.do(*taps("新建世界", "创建"), "key /", "type give pod 1", "key enter", "key mouse3")
    state = player.do(
        "wait 0.5", "key enter", "wait 0.5", *fetch("camera", "weather"), "tap weather"
    )
    assert state["game"]["place"] == "新的世界"
    assert "复古触屏" not in state["texts"]
    state = player.do(*taps("home", "camera", "shutter", "收起"), "key mouse3", "wait 0.5")
    assert (state["screen"], state["game"]["photos"]) == ("pod.camera", ["shot-1"])
