import subprocess
import time
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image

from game.engine.saves.storage import Store
from game.sandbox.storage.character import SavedActor
from tests.player import COMMAND

NEAR = ("--set", "sandbox.view_distance=48", "--set", "sandbox.difficulty=peaceful")


@pytest.fixture
def world(launch):
    def start(*arguments, **options):
        player = launch("--play", "sandbox", *NEAR, *arguments, **options)
        player.do("tap 新建世界", "tap 创建", "wait 0.2")
        return player

    return start


def typed(*commands):
    return [line for command in commands for line in ("key /", f"type {command}", "key enter")]


def slots(state):
    return {
        c["name"]: c["text"]
        for c in state["controls"]
        if c["name"][:5] in ("slot.", "worn.") and c["text"]
    }


@pytest.mark.parametrize("script", ["sandbox_keys.txt", "sandbox_touch.txt"])
def test_the_ten_verification_steps(launch, script):
    player = launch("--play", "sandbox", *NEAR)
    menu, new, wood, bag, bench, pick, fallen, stone, saved, left, back, creative = player.run(
        script
    )
    assert {"新建世界", "继续游戏", "世界列表", "设置", "操作说明"} <= set(menu["texts"])
    assert (new["screen"], new["game"]["health"], new["game"]["inventory"]) == (
        "sandbox.play",
        20,
        {},
    )
    assert ("joystick" in [control["name"] for control in new["controls"]]) == ("touch" in script)
    assert wood["game"]["inventory"]["log"] == 4
    assert bag["screen"] == "sandbox.inventory"
    assert {"planks": 10, "stick": 4, "workbench": 1}.items() <= bag["game"]["inventory"].items()
    assert bench["game"]["target"]["block"] == "workbench"
    assert pick["game"]["inventory"]["wooden_pick"] == 1
    assert fallen["game"]["health"] < 20
    assert fallen["game"]["hunger"] < 20
    assert stone["game"]["inventory"]["cobblestone"] >= 1
    assert "已保存" in saved["texts"]
    assert left["screen"] == "sandbox.menu"
    for key in ("inventory", "health", "held", "target", "time", "heading"):
        assert back["game"][key] == saved["game"][key]
    assert back["game"]["position"] == pytest.approx(saved["game"]["position"], abs=0.02)
    assert (creative["game"]["mode"], creative["game"]["flying"]) == ("creative", True)
    player.quit()


def test_a_world_outlives_the_program_and_lost_focus_lets_go_of_keys(world, launch):
    player = world()
    player.do(
        *typed("give 火把 7", "give stone"),
        "key 2",
        "look 0 350",
        "key mouse3",
        "down s",
        "wait 0.1",
    )
    assert player.do("focus off")["screen"] == "sandbox.pause"
    before = player.do("focus on", "tap 继续游戏", "wait 0.5")["game"]
    assert player.do("wait 1")["game"]["position"] == pytest.approx(before["position"], abs=0.01)
    player.quit()
    after = launch("--play", "sandbox", *NEAR).do("tap 继续游戏", "wait 0.1")["game"]
    assert after["inventory"] == {"torch": 7}
    assert after["target"] == before["target"]


def test_slots_by_mouse_and_by_finger(world):
    player = world()
    player.do(*typed("give dirt 9", "give iron_helmet"), "key e")

    def click(name, button="mouse1"):
        return player.do("mouse {} {}".format(*player.center(name)), f"key {button}")

    assert "泥土" in player.do("mouse {} {}".format(*player.center("slot.1")), "wait 0.1")["texts"]
    click("slot.1", "mouse3")
    assert {"5", "4"} <= set(click("slot.10")["texts"])
    player.do("key 9", "down shift")
    assert slots(click("slot.2")) == {"slot.1": "泥土", "slot.9": "泥土", "worn.helmet": "铁盔"}
    player.do("up shift")
    assert slots(player.drag("slot.9", "slot.1")) == {"slot.1": "泥土", "worn.helmet": "铁盔"}
    player.touch("slot.1", seconds=0.6)
    player.touch("slot.20")
    player.touch("快移")
    state = player.touch("worn.helmet")
    assert slots(state) == {"slot.1": "泥土", "slot.2": "铁盔", "slot.20": "泥土"}
    assert state["game"]["inventory"] == {"dirt": 9, "iron_helmet": 1}


def test_walking_looking_and_jumping_at_once(world):
    player = world()
    start = player.do()["game"]
    fingers = (
        "touch 1 down 160 570",
        "touch 1 move 160 440",
        "touch 2 down 800 300",
        "touch 2 move 700 300",
    )
    now = player.do(*fingers, "touch 3 down 1176 564", "wait 0.3")["game"]
    assert now["heading"] == pytest.approx(21)
    assert now["position"][1] > start["position"][1] + 0.5
    assert now["position"][2] > start["position"][2] + 1


def test_dying_with_a_stack_in_hand_loses_nothing(world):
    player = world()
    player.do(*typed("give jade 5", "give planks 70", "tp ~ ~ ~40"), "key e", "tap slot.1")
    dead = player.do("wait 3")
    assert (dead["screen"], dead["game"]["inventory"]) == ("sandbox.death", {})
    assert player.do("tap 重生", "look 0 700", "wait 0.2")["game"]["target"]["block"] == "bundle"
    assert player.do("key mouse3")["game"]["inventory"] == {"jade": 5, "planks": 70}


def test_an_edit_and_its_light_show_in_the_next_frame(world, tmp_path):
    player = world("--set", "sandbox.held_light=off", size="640x360")
    room = (
        "mode creative",
        "fill ~-3 ~-3 ~-22 ~3 ~3 ~-16 stone",
        "fill ~-2 ~-2 ~-21 ~2 ~2 ~-17 air",
        "tp ~ ~ ~-21",
    )
    player.do(*typed(*room, "give torch"), "look 0 300", "wait 4", f"shot {tmp_path}/dark.png")
    player.do("down mouse3", f"shot {tmp_path}/lit.png")
    dark, lit = (
        np.asarray(Image.open(tmp_path / f"{name}.png")).mean() for name in ("dark", "lit")
    )
    assert lit > 2 * dark


@pytest.mark.parametrize(
    "moves",
    [
        ["time noon", "tp ~ ~ ~0"],
        ["time dusk", "tp ~30 ~-20 ~25"],
        ["fill ~-3 ~-3 22 ~3 ~40 26 air", "fill ~ ~9 22 ~ ~9 22 lantern", "tp ~ ~ 22"],
    ],
    ids=["surface", "above", "cave"],
)
def test_culling_changes_no_picture(world, tmp_path, moves):
    pictures = []
    for culling in ("on", "off"):
        options = ("--set", f"sandbox.culling={culling}", "--set", "sandbox.view_distance=160")
        options += ("--set", "sandbox.clouds=off")  # land that is lost in fog would still hide them
        player = world(*options, size="640x360", data_dir=tmp_path / culling)
        player.do(*typed("mode creative"), "key space", "key space", *typed(*moves), "wait 0.3")
        for turn in range(3):
            player.do(f"shot {tmp_path}/{turn}.png", "look 1000 40")
        pictures.append(np.array([Image.open(tmp_path / f"{turn}.png") for turn in range(3)], int))
    assert pictures[0].std() > 15
    assert (np.abs(pictures[0] - pictures[1]).max(axis=3) > 12).mean() < 0.0002


def test_a_card_is_given_the_same_picture_as_a_software_renderer(world, tmp_path):
    pictures = []
    for renderer in ("card", "software"):
        # A card's occlusion reaches further.
        chosen = f"renderer={renderer}", "view_distance=160", "ambient_occlusion=off", "clouds=off"
        options = [word for each in chosen for word in ("--set", f"sandbox.{each}")]
        player = world(*options, size="640x360", data_dir=tmp_path / renderer)
        player.do(*typed("mode creative"), "key space", "key space")
        player.do(*typed("tp -370 -20 90", "tp -500 -20 90"))  # the origin moves; two districts
        player.do("look 0 100", "wait 0.7", f"shot {tmp_path}/{renderer}.png")
        pictures.append(np.asarray(Image.open(tmp_path / f"{renderer}.png"), int))
    assert pictures[0].std() > 15
    assert (np.abs(pictures[0] - pictures[1]).max(axis=2) > 30).mean() < 0.005


def test_a_software_renderer_lights_a_dark_hall_as_a_card_does(world, tmp_path):
    pictures = []
    for renderer in ("card", "software"):
        options = "--set", f"sandbox.renderer={renderer}", "--set", "sandbox.particles=off"
        player = world(*options, size="640x360", data_dir=tmp_path / renderer)
        hall = "fill ~-14 ~-14 20 ~14 ~14 28 stone", "fill ~-12 ~-12 22 ~12 ~12 26 air"
        player.do(*typed("mode creative", *hall, "fill ~2 ~3 22 ~2 ~3 23 planks_fence"))
        player.do(*typed("tp ~ ~ 22"), "wait 3", f"shot {tmp_path}/{renderer}.png")
        pictures.append(np.asarray(Image.open(tmp_path / f"{renderer}.png"), int))
    assert pictures[0][200:260, 240:400].mean() > 15  # the floor, lit by nothing but the eye
    assert (np.abs(pictures[0] - pictures[1]).max(axis=2) > 6).mean() < 0.005


@pytest.mark.parametrize("key", ["e", "escape"])
def test_opening_a_screen_does_not_loose_a_drawn_bow(world, key):
    player = world()
    player.do(*typed("give bow", "give arrow 3"), "down mouse3", "wait 1", f"key {key}")
    state = player.do("up mouse3", "wait 0.1", "key escape", "wait 0.3")
    assert state["game"]["inventory"]["arrow"] == 3


def test_every_effect_draws(world, tmp_path):
    plain, fancy = (
        np.asarray(Image.open(tmp_path / f"{quality}.png"), int)
        for quality in ("medium", "high")
        if world(
            "--set", f"sandbox.quality={quality}", size="640x360", data_dir=tmp_path / quality
        ).do("look 300 50", f"shot {tmp_path}/{quality}.png")
    )
    assert 1 < np.abs(plain - fancy).mean() < 25


def test_the_picture_holds_still_far_from_the_origin(world, tmp_path):
    player = world("--set", "display.reduce_motion=on", size="640x360")
    player.do(
        *typed("mode creative"),
        "key space",
        "key space",
        *typed("tp 1000000.5 -1000000.5 124"),
        "wait 0.1",
    )
    player.do(*typed("fill ~-2 ~2 123 ~2 ~2 127 bricks"), "wait 6")
    edges = []
    for step in range(4):
        player.do(*typed("tp ~0.01 ~ ~"), f"shot {tmp_path}/{step}.png")
        edges.append(np.asarray(Image.open(tmp_path / f"{step}.png"), int)[60:150, 200:440])
    changes = [np.abs(after - before).mean() for before, after in pairwise(edges)]
    assert min(changes) > 0.5 * max(changes) > 0


def test_menus_fit_every_window_and_ask_for_landscape(world):
    player = world(size="640x360")
    for width, height in ((640, 360), (800, 480), (1366, 768), (3840, 2160)):
        for opening, count in (("key e", 45), ("key escape", 11)):
            controls = player.do(f"resize {width} {height}", opening, "wait 0.2")["controls"]
            assert len(controls) >= count
            for x, y, w, h in (control["rect"] for control in controls):
                assert 0 < x < x + w < width
                assert 0 < y < y + h < height
            player.do("key escape")
    assert "请旋转屏幕" in player.do("resize 720 1280", "wait 0.1")["texts"]
    assert player.do("resize 1280 720", "wait 0.1")["screen"] == "sandbox.pause"


def test_new_world_dig_quit_and_reload_in_a_real_window(x_display, launch, tmp_path):
    def xdotool(*words):
        return subprocess.run(["xdotool", *map(str, words)], env=x_display, check=True, timeout=60)

    def eventually(found):
        deadline = time.monotonic() + 60
        while not found():
            assert time.monotonic() < deadline
            time.sleep(0.2)

    def written(text):
        return any(text in file.read_bytes() for file in (tmp_path / "real").glob("worlds/*.db*"))

    command = [*COMMAND, "--data-dir", tmp_path / "real", "--size", "640x360", "--seed", "1", *NEAR]
    for visit in ("new", "again"):
        with subprocess.Popen([*command, "--play", "sandbox"], env=x_display) as game:
            try:
                xdotool(
                    "search",
                    "--sync",
                    "--all",
                    "--onlyvisible",
                    "--pid",
                    game.pid,
                    "--name",
                    "",
                    "windowfocus",
                    "--sync",
                )
                xdotool("mousemove", 640, 360, "sleep", 2, "key", "Return", "sleep", 1)
                if visit == "new":
                    xdotool("key", "Return")
                    eventually(lambda: written(b'"bag"'))
                    for _ in range(8):
                        xdotool("mousemove_relative", 0, 120, "sleep", 0.15)
                xdotool("mousedown", 1)
                eventually(lambda: written(b'["dirt",' if visit == "new" else b'["dirt",4'))  # noqa: B023
                xdotool("mouseup", 1)
            finally:
                game.terminate()
        assert game.returncode == 0
        store = Store(next((tmp_path / "real").glob("worlds/*.db")))
        saved = store.load("actor/host", SavedActor)
        store.close()
        assert saved.position[2] < saved.character.home[2]
    state = launch("--play", "sandbox", *NEAR, data_dir=tmp_path / "real").do("tap 继续游戏")
    assert state["game"]["inventory"]["dirt"] == 4
