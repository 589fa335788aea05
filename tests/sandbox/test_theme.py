"""The sandbox's themes can be read, and their titles are brushed."""

import pytest
from PIL import ImageFont

from game.engine.paths import ASSETS
from game.engine.text.fonts import Face, Fonts
from game.engine.ui.theme import READABLE
from game.sandbox.client.ui import theme as themes
from models_procedural.color import contrast, rgb
from tests.sandbox.worlds import content

LEAST = {"PAPER": READABLE, "LACQUER": READABLE, "PLAIN_PAPER": 7, "PLAIN_LACQUER": 7}


@pytest.mark.parametrize("name", LEAST)
def test_every_ink_shows_on_every_ground(name):
    theme = getattr(themes, name)
    for ground in (theme.panel, theme.raised, theme.sunken):
        for ink in (theme.ink, theme.muted, theme.accent, theme.danger):
            assert contrast(ink, ground) >= LEAST[name]
    for effect in content().effects.values():
        assert contrast(theme.readable(rgb(effect.colour)), theme.sunken) >= READABLE


def test_enlarged_text_is_never_in_the_pixel_face():
    assert themes.LACQUER.face_at(None) is themes.LACQUER.face_at(12) is Face.PIXEL
    assert {themes.PAPER.face_at(size) for size in (18, 24, 36)} == {Face.BRUSH}


def test_the_brush_has_the_titles():
    font = ImageFont.truetype(ASSETS / "fonts" / Face.BRUSH.value, 24)
    chapters = "".join(chapter.name for chapter in content().tables.chapters.values())
    blank = bytes(font.getmask("\uffff"))
    assert not [char for char in f"月圆方寸世界{chapters}" if bytes(font.getmask(char)) == blank]


def test_a_glyph_that_misreads_in_pixels_is_drawn_in_another_face():
    pixel = Fonts().typeface(Face.PIXEL, 24)
    assert pixel._glyph("月")[0] is pixel and pixel._glyph("圆")[0] is not pixel


@pytest.mark.parametrize("name", LEAST)
def test_the_keyboard_is_lacquered_and_legible(name):
    keys = getattr(themes, name).keyboard
    assert min(contrast(keys.ink, ground) for ground in (keys.raised, keys.sunken)) >= LEAST[name]
