"""Each effect by itself."""

import numpy as np
import pytest
from PIL import Image

from game.engine.saves.storage import Store
from game.engine.settings import Settings
from game.sandbox.client.render.quality import PRESETS, SWITCHES, chosen_quality
from tests.sandbox.test_play import NEAR, typed

FLYING = (*typed("mode creative"), "key space", "key space")
# What each effect needs in order to show.
SCENES = {
    "shadows": (),
    "antialiasing": (),
    "ambient_occlusion": (),
    "fog": (*FLYING, *typed("tp ~ ~ ~12")),
    "clouds": ("look 0 -400",),
    "precipitation": (*typed("weather rain"), "wait 20"),
    "held_light": typed("time midnight", "give torch"),
    "bloom": typed("time midnight", "fill ~-1 ~3 ~ ~1 ~3 ~2 lantern"),
    "sun_shafts": (*typed("time day"), "look 750 -200"),
    "reflections": (
        *FLYING,
        *typed("fill ~-20 ~1 47 ~20 ~24 60 air", "fill ~-20 ~1 46 ~20 ~24 47 water"),
    ),
    "particles": ("look 0 500", "down mouse1", "wait 0.4"),
}


def test_every_effect_has_a_scene():
    assert SCENES.keys() == set(SWITCHES)


@pytest.mark.parametrize("effect", SCENES)
def test_each_effect_draws_by_itself(launch, tmp_path, effect):
    pictures = []
    for choice in ("off", "on"):
        chosen = {f"sandbox.{name}=" + (choice if name == effect else "off") for name in SWITCHES}
        options = [word for setting in chosen for word in ("--set", setting)]
        folder = tmp_path / choice
        player = launch("--play", "sandbox", *NEAR, *options, size="426x240", data_dir=folder)
        player.do("tap 新建世界", "tap 创建", *SCENES[effect], "wait 0.2", f"shot {folder}.png")
        player.quit()
        pictures.append(np.asarray(Image.open(f"{folder}.png"), int))
    change = np.abs(pictures[0] - pictures[1]).max(axis=2)
    assert (change > 2).mean() > 0.001
    assert change.mean() < 60


def picture(player, path, *lines):
    player.do(*lines, "wait 0.2", f"shot {path}")
    return np.asarray(Image.open(path), int)


def test_a_torch_shows_the_room_and_brightness_changes_how_well(launch, tmp_path):
    player = launch("--play", "sandbox", *NEAR, size="426x240")
    room = "fill ~-7 ~-2 17 ~7 ~12 24 stone", "fill ~-6 ~-1 18 ~6 ~11 23 air"
    torch = "tp ~ ~ 18", "fill ~ ~5 18 ~ ~5 18 torch"
    player.do("tap 新建世界", "tap 创造", "tap 创建", *typed(*room, *torch), "wait 6")
    walls = [
        picture(player, tmp_path / "a.png", *change)[50:110, 100:320].mean()
        for change in ((), ["set sandbox.brightness=0"], ["set sandbox.brightness=1"])
    ]
    default, darkest, brightest = walls
    assert brightest > default > 1.6 * darkest
    assert default > 25


def test_the_ground_shows_from_far_above_and_brightness_lifts_the_night(launch, tmp_path):
    player = launch("--play", "sandbox", *NEAR, size="426x240")
    player.do("tap 新建世界", "tap 创造", "tap 创建", "key space", "key space", "look 0 2000")
    below = picture(player, tmp_path / "a.png", *typed("tp ~ ~ 180"))[105:135, 195:230]
    assert below[..., 1].mean() > below[..., 2].mean() + 20  # green, not the sky's blue
    player.do(*typed("tp ~ ~ 70", "time midnight"))
    dark, light = (
        picture(player, tmp_path / "a.png", f"set sandbox.brightness={n}")[40:150, :300].mean()
        for n in (0, 1)
    )
    assert light > 1.2 * dark


def test_no_sky_shows_through_a_cave_that_runs_into_distant_land(launch, tmp_path):
    options = ("--set", "sandbox.view_distance=256", "--set", "sandbox.quality=high")
    clear = ("--set", "sandbox.fog=off")  # haze turns rock towards the sky's colour
    player = launch("--play", "sandbox", *options, *clear, size="640x360")
    player.do(
        "tap 新建世界",
        "tap 创造",
        "tap 240 格",
        "tap 小巧田园",
        "tap 创建",
        "key space",
        "key space",
    )
    seen = picture(player, tmp_path / "a.png", *typed("tp 96.5 -31.5 121"), "look -500 116.67")
    assert seen[180:215, 90:140, 2].max() < 195 < seen[100, 250, 2]  # rock; then sky


def test_distances_follow_the_quality_unless_they_are_set():
    settings = Settings(Store(None))
    assert chosen_quality(settings) == PRESETS["medium"]
    settings.override("sandbox.quality=ultra")
    assert chosen_quality(settings) == PRESETS["ultra"]
    settings.override("sandbox.detail_distance=192")
    settings.override("sandbox.view_distance=208")
    assert (chosen_quality(settings).detail, chosen_quality(settings).view) == (192, 208)


@pytest.mark.parametrize("finger", [False, True])
def test_the_detail_distance_is_set_in_play(launch, finger):
    player = launch("--play", "sandbox", *NEAR)
    player.do(*["touch 1 down 2 2", "touch 1 up 2 2"] * finger, "tap 新建世界", "tap 创建")
    state = player.do("wait 0.2", "tap 暂停", "tap 设置")
    assert {"细节距离", "跟随画质"} <= set(state["texts"])
    texts = player.do("tap sandbox.detail_distance")["texts"]
    chosen = int(texts[texts.index("细节距离") + 1].removesuffix(" 格"))
    texts = player.do("tap 返回", "key escape", "key f3", "wait 0.3")["texts"]
    assert chosen > 100 and any(f"细节 {chosen}　视距 48" in text for text in texts)
