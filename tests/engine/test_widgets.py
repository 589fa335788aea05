"""The widget kit and the input path, through the hub's settings."""

import gc
import weakref

import pytest

from game.engine.system import memory
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Panel


def control(state, name):
    return next(each for each in state["controls"] if each["name"] == name)


def test_a_setting_by_keys_mouse_and_finger_is_remembered(launch):
    player = launch()
    player.do("tap settings", "key arrow_down", "key arrow_down")
    assert "70%" in player.do("key arrow_left", "key arrow_left")["texts"]
    assert "0%" in player.do("down arrow_left", "wait 1.5", "up arrow_left")["texts"]
    x, y, width, height = control(player.do(), "audio.music")["rect"]
    assert player.drag((x + 30, y + height / 2), (x + 2 * width, y))["texts"].count("100%") == 2
    assert player.do("key escape")["screen"] == "hub"
    player.quit()
    assert launch().do("tap settings")["texts"].count("100%") == 2


def test_a_press_that_slides_off_or_is_cancelled_does_nothing(launch):
    player = launch()
    x, y = player.center("settings")
    assert player.drag((x, y), (x, y + 200))["screen"] == "hub"
    assert player.do(f"touch 1 down {x} {y}", "focus off", f"touch 1 up {x} {y}")["screen"] == "hub"
    assert player.touch("settings")["screen"] == "hub.settings"


def test_a_dialog_covers_controls_and_a_list_scrolls_from_its_buttons(launch):
    player = launch("--play", "sandbox")
    state = player.do("tap settings")
    names = [each["name"] for each in state["controls"]]
    assert "new_world" not in names
    assert "sandbox.sun_shafts" not in names
    x, y = player.center("sandbox.contrast")
    scrolled = player.drag((x, y), (x, y - 600))
    assert scrolled["screen"] == "sandbox.settings"
    assert "sandbox.sun_shafts" in [each["name"] for each in scrolled["controls"]]


@pytest.mark.parametrize("size", ["640x360", "1280x720", "1080x1920"])
def test_the_hub_fits_and_every_game_leads_back(launch, size):
    player = launch(size=size)
    width, height = player.do()["size"]
    for x, y, w, h in (each["rect"] for each in player.do()["controls"]):
        assert 0 < x < x + w < width
        assert 0 < y < y + h < height
    assert player.do("tap sandbox")["screen"].startswith("sandbox")
    assert player.do("tap 返回大厅")["screen"] == "hub"


def test_a_widget_that_was_never_shown_is_freed():
    panel = Panel(Button("好", print))
    references = [weakref.ref(panel), weakref.ref(panel.children[0])]
    del panel
    gc.collect()
    assert [reference() for reference in references] == [None, None]


def test_what_was_frozen_at_start_up_is_released_too():
    reference = weakref.ref(Panel(Button("好", print)))
    gc.freeze()
    memory.release()
    assert reference() is None


def test_a_held_button_does_nothing_once_another_screen_covers_it(launch):
    player = launch("--play", "words")
    x, y = player.center("pause")
    player.do(f"touch 1 down {x} {y}", "key e")
    assert player.do(f"touch 1 up {x} {y}")["screen"] == "words.editor"
