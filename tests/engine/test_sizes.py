"""The interface's scale, and text that stays legible in a small layer."""

from dataclasses import replace

import pytest

from game.engine.geometry import Rect
from game.engine.ui.theme import GLOSSY
from tests.targets import faults


def heights(state):
    return {each["name"]: each["rect"][3] for each in state["controls"]}


def widths_by_scale(player, name):
    """A control's width at 75, 100, 125 and 150%, where nothing may be cut off or overlap."""
    widths = []
    for share in (75, 100, 125, 150):
        state = player.do(f"set display.ui_scale={share}", "wait 0.02")
        assert faults(state) == []
        widths += [each["rect"][2] for each in state["controls"] if each["name"] == name]
    return widths


def test_the_pixel_interface_shrinks_at_once_but_never_below_one_pixel_to_the_unit(launch):
    player = launch()
    full = heights(player.do("tap settings", "tap tab.显示"))["close"]
    for choice, share in (("中", 0.75), ("小", 0.5), ("大", 1)):
        state = player.do("tap display.ui_scale", f"tap {choice}")
        assert heights(state)["close"] == share * full
    state = player.do("tap display.ui_scale", "tap 小", "resize 800 480")
    assert heights(state)["close"] == full / 2


@pytest.mark.parametrize(
    ("size", "scale", "expected"), [(16, 1, 16), (16, 0.6, 20), (16, 0.3, 22), (30, 0.3, 30)]
)
def test_small_text_grows_towards_twelve_pixels(size, scale, expected):
    assert replace(GLOSSY, legible_up_to=22).legible(size, scale) == pytest.approx(expected)
    assert GLOSSY.legible(size, scale) == size


def test_the_interface_enlarges_and_a_finger_brings_shrunk_targets_back(launch):
    player = launch()
    full = heights(player.do("tap settings"))["close"]
    assert heights(player.do("set display.ui_scale=125"))["close"] == 1.25 * full
    assert heights(player.do("set display.ui_scale=150"))["close"] == 1.5 * full
    assert heights(player.do("set display.ui_scale=50"))["close"] == 24
    assert heights(player.touch("tab.显示"))["close"] == 44


def test_a_swipe_along_a_wide_button_is_no_tap(launch):
    player = launch("--play", "sandbox")
    x, y = player.center("new_world")
    assert player.drag((x - 150, y), (x + 150, y))["screen"] == "sandbox.menu"
    assert player.drag((x, y), (x + 15, y))["screen"] == "sandbox.new_world"


def test_rogues_menus_follow_the_scale_both_ways(launch):
    player = launch("--play", "rogue")
    for lines, name, expected in (
        ([], "sprint", [606, 808, 1010, 1212]),
        (["tap rogue"], "daily", [149, 199, 218, 238]),
        (["tap 出发", "tap 暂停"], "resume", [225, 300, 375, 450]),
    ):
        player.do(*lines)
        assert widths_by_scale(player, name) == pytest.approx(expected, abs=1)


def test_the_word_search_follows_the_scale_both_ways(launch):
    player = launch("--play", "words")
    assert widths_by_scale(player, "back") == pytest.approx([45, 58, 72, 86], abs=1)


@pytest.mark.parametrize(("game", "name"), [("rogue", "sprint"), ("words", "back")])
def test_portrait_screens_enlarge_too(launch, game, name):
    player = launch("--play", game, size="480x854")
    plain = player.do("wait 1")
    smaller, usual, *_ = widths_by_scale(player, name)
    assert smaller < usual
    assert heights(player.do())[name] > 1.2 * heights(plain)[name]


def test_a_toast_keeps_off_the_controls_and_one_about_a_screen_goes_with_it(launch, tmp_path):
    player = launch("--play", "rogue", size="844x390")
    note = "用不上拖进来的文件"
    assert note in "".join(player.do(f"drop {tmp_path}")["texts"])
    assert note not in "".join(player.do("tap settings")["texts"])
    for size in ("844 390", "480 854"):
        state = player.do(f"resize {size}", f"drop {tmp_path}", "wait 0.1")
        toast = Rect(*state["toast"])
        buttons = [each for each in state["controls"] if each["name"].startswith(("tab.", "close"))]
        assert buttons
        assert [each["name"] for each in buttons if toast.overlap(Rect(*each["rect"]))] == []


@pytest.mark.parametrize("game", ["handheld", "pod"])
def test_a_game_that_fills_the_window_enlarges_its_targets(launch, game):
    player = launch("--play", game)
    for share, least in ((100, 44), (150, 66)):
        state = player.do(f"set display.ui_scale={share}", "wait 1")
        assert min(min(each["rect"][2:]) for each in state["controls"]) >= least
