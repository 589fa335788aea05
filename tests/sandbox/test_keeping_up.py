"""What is drawn only when something changes must notice every such change."""

import numpy as np
import pytest

from tests.sandbox.test_play import NEAR, typed
from tests.sandbox.test_quality import picture

SHELL = np.s_[165:190, 305:335]


@pytest.fixture
def builder(launch, request):
    kind = getattr(request, "param", "flat")
    land = "--set", f"sandbox.land={kind}", "--set", "sandbox.mode=creative"
    quiet = "--set", "sandbox.quality=low", "--set", "sandbox.network=loopback"
    player = launch("--play", "sandbox", *NEAR, *land, *quiet, size="640x360")
    player.do("tap 新建世界", "tap 创建")
    return player


@pytest.mark.parametrize("builder", ["void"], indirect=True)  # where no other creature stirs
def test_a_still_creature_takes_the_light_of_a_new_torch(builder, tmp_path):
    room = "fill -4 -4 99 4 4 104 stone", "fill -3 -3 100 3 3 103 air", "tp 0.5 0.5 100"
    builder.do(*typed("tp 0 0 110"), "wait 0.1", *typed(*room), "wait 0.5")
    builder.do(*typed("summon clam 0.5 3.5 100"), "look 0 200", "wait 2.5")
    torch = typed("fill 2 2 100 2 2 100 torch")
    dark, lit = (
        picture(builder, tmp_path / "a.png", *change)[SHELL].mean() for change in ((), torch)
    )
    assert lit > 1.2 * dark


def test_land_arrives_behind_the_pause_menu(builder, tmp_path):
    builder.do(*typed("tp ~ ~ 100"), "wait 0.1", "key space", "wait 0.1", "key space")
    builder.do("look 0 300", "wait 0.3", "key escape")
    paused = picture(builder, tmp_path / "a.png", "set sandbox.view_distance=160", "wait 0.5")
    again = picture(builder, tmp_path / "b.png", "key escape", "wait 0.6", "key escape", "wait 0.5")
    assert np.abs(paused - again)[120:300, :30].mean() < 3


def test_the_sleeve_follows_a_new_look(builder, tmp_path):
    before = picture(builder, tmp_path / "a.png", "wait 0.5")
    builder.do("key escape", "tap 邀请朋友", "tap persona", "tap look.2", "key enter")
    builder.do("tap 结束邀请")
    while builder.do("wait 0.1")["screen"] != "sandbox.play":
        builder.do("key escape")
    after = picture(builder, tmp_path / "b.png")
    assert np.abs(after - before)[345:, 500:540].mean() > 15


def test_the_handhelds_keys_are_listed_only_where_they_cover_nothing(builder):
    builder.do(*typed("give handheld"), "look 0 -400", "key mouse3", "wait 0.5")
    assert "加速一级" in builder.do("resize 1280 720", "wait 0.1")["texts"]
    assert "加速一级" not in builder.do("resize 960 540", "wait 0.1")["texts"]


def test_effects_are_listed_under_a_tools_hints(builder, tmp_path):
    before = picture(builder, tmp_path / "a.png", "look 0 700", "key x", "tap 球体", "tap 好了")
    after = picture(builder, tmp_path / "b.png", *typed("effect night_vision 200"))
    rows = np.flatnonzero(np.abs(after - before)[:, 8:50].mean(axis=(1, 2)) > 15)
    assert len(rows) >= 16
    assert rows.min() > 110
