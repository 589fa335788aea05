"""The parts of the engine that need no window."""

import gc
from enum import Enum, auto

import pytest
from direct.fsm.FSM import RequestDenied
from hypothesis import given
from hypothesis import strategies as st
from panda3d.core import RenderState, TextureAttrib

from game.engine.clock import STEP, Clock
from game.engine.errors import PlayerError
from game.engine.input.repeat import KeyRepeat
from game.engine.machine import Machine
from game.engine.saves.storage import Store
from game.engine.settings import Settings
from game.engine.text.emoji import MAY_HOLD_EMOJI, clusters, emoji_groups
from game.engine.text.fonts import Face, Fonts
from game.engine.text.wrap import wrap


class Door(Enum):
    OPEN = auto()
    SHUT = auto()


def test_a_machine_undoes_a_state_and_refuses_undeclared_transitions():
    log = []

    def enter(scope, name):
        log.append(f"enter {name}")
        scope.callback(log.append, f"leave {name}")

    machine = Machine({Door.OPEN: (enter, [Door.SHUT]), Door.SHUT: (enter, [])})
    machine.go(Door.OPEN, "a")
    machine.go(Door.SHUT, "b")
    with pytest.raises(RequestDenied):
        machine.go(Door.OPEN, "c")
    machine.close()
    assert log == ["enter a", "leave a", "enter b", "leave b"]


def test_a_timer_fires_on_the_sixtieth_step_and_not_while_paused():
    clock, fired = Clock(), []
    clock.after(1, lambda: fired.append(True))
    for step in range(69):
        clock.paused = step < 10
        clock.advance(STEP)
    assert not fired
    clock.advance(STEP)
    assert fired == [True]


def test_the_newest_key_repeats_and_then_the_one_before_it():
    repeat = KeyRepeat(0.2, 0.05)
    repeat.press("right")
    assert repeat.advance(0.3) == ["right"] * 3
    repeat.press("left")
    assert repeat.advance(0.2) == ["left"]
    repeat.release("left")
    assert repeat.advance(0.2) == ["right"]


def test_an_override_lasts_one_run_and_a_bad_one_is_named():
    profile = Store(None)
    settings = Settings(profile)
    settings.override(" Sandbox.View_Distance ＝ １９２ ")
    settings.set("audio.music", 0.25)
    assert settings.number("sandbox.view_distance") == 192
    later = Settings(profile)
    assert (later.number("sandbox.view_distance"), later.number("audio.music")) == (0, 0.25)
    for wrong in (
        "sandbox.view_distance=nan",
        "sandbox.view_distance=9999",
        "sandbox.view_distance=16",
        "sandbox.quality=x",
        "no=1",
    ):
        with pytest.raises(PlayerError, match=wrong.partition("=")[0]):
            settings.override(wrong)


@given(st.text("方寸世界，。ab 😀", max_size=40), st.integers(2, 12))
def test_wrapping_keeps_every_character_within_the_width(text, width):
    lines = wrap(text, width, len)
    assert "".join(lines) == text
    assert all(len(line.rstrip(" ")) <= width for line in lines)


def test_no_line_begins_with_a_comma():
    assert wrap("方寸世界，你好", 4, len) == ["方寸世", "界，你好"]
    assert wrap("用 --check 或 -5，well-known", 8, len) == [
        "用 ",
        "--check ",
        "或 -5，",
        "well-",
        "known",
    ]


def test_every_bundled_emoji_is_one_character_that_is_drawn():
    emoji = [each for group in emoji_groups().values() for each, _ in group]
    assert all(MAY_HOLD_EMOJI.search(each) and clusters(each) == [each] for each in emoji)


def test_text_falls_back_reports_what_is_missing_and_is_never_markup():
    fonts = Fonts()
    pixel = fonts.typeface(Face.PIXEL, 24)
    assert pixel.width("龘") == pytest.approx(1)
    assert pixel.width("\1red\1") == pixel.width(" red ")
    assert not fonts.missing
    pixel.width("\u0e01")
    assert fonts.missing == {"\u0e01"}


def test_text_starts_at_its_origin_and_stands_on_its_baseline():
    low, high = Fonts().typeface(Face.PIXEL, 12).line("H").get_tight_bounds()
    margin = 1.5 / 12
    assert (low.x + margin, high.y - margin) == pytest.approx((0, 9 / 12), abs=0.01)


def test_a_typeface_that_is_let_go_frees_its_pages_once_its_text_has_gone():
    fonts = Fonts()
    line = fonts.typeface(Face.SANS, 100).line("你好")
    state = line.find("**/+GeomNode").node().get_geom_state(0)
    page = state.get_attrib(TextureAttrib).get_texture()
    drawn = bytes(page.get_ram_image())

    def churn(sizes):
        for pixels in sizes:
            fonts.typeface(Face.SANS, pixels)
            if pixels % 30 == 0:
                gc.collect()
        for _ in range(5):
            RenderState.garbage_collect()

    churn(range(4, 65))
    assert bytes(page.get_ram_image()) == drawn
    del line, state
    churn(range(65, 67))
    assert page.get_ref_count() == 1
