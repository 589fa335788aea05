"""Worksheets, read back with Poppler."""

import io
import random
import re
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from game.engine.jobs import CancelledError, Progress
from game.words.paper.layout import A4, Worksheet, draw_keys, draw_sheet
from game.words.paper.pdf import make_pdf
from game.words.rules.dealer import Choice, Dealer
from game.words.rules.entries import Entry, make_entry
from game.words.rules.generation.vocabulary import vocabulary_of
from game.words.rules.library import packs
from game.words.rules.lists import WordList
from game.words.rules.worksheets import Clues, PrintOptions, versions
from tests.player import unavailable
from tests.words.solver import locate

ENTRIES = (
    make_entry("ice cream", "🍦", "冰激凌"), make_entry("egg", "🥚", "鸡蛋"),
    make_entry("red", "🔴", "红色"), make_entry("uncle", "", "叔叔"), make_entry("TV", "📺"),
)  # fmt: skip


def prepared(entries=ENTRIES, count=5, title="第二单元 Food", **options):
    words = WordList("x", entries).fitted()
    recipe = Dealer({1: words}, random.Random(1)).lesson_recipe(Choice("custom"), count)
    sheet = Worksheet(title, PrintOptions(**options), recipe.directions, lower=False)
    return sheet, versions(recipe, vocabulary_of(words.pack))


def poppler(program, pdf, *arguments):
    if not shutil.which(program):
        unavailable(f"{program} is not installed")
    return subprocess.run([program, *arguments], input=pdf, capture_output=True, check=True).stdout


def pages(*arguments, **options):
    pdf = make_pdf(*prepared(*arguments, **options), Progress())
    return poppler("pdftotext", pdf, "-layout", "-", "-").decode().split("\f")[:-1]


def grid_on(page):
    return ["".join(line.split()) for line in re.findall(r"(?m)^ *(?:[A-Z] +){5,}[A-Z]$", page)]


def test_a_sheet_is_real_text_and_only_its_key_gives_the_words_away():
    sheet, key = pages()
    for text in ("第二单元 Food", "姓名", "班级", "日期", "冰激凌", "叔叔", "(3, 5)", "没有空格"):
        assert text in sheet
    assert all(locate(grid_on(sheet), entry.word) for entry in ENTRIES)
    assert "ice cream" in key and "ice cream" not in sheet.lower()
    (banked,) = pages(word_bank=True, answer_key=False)
    assert "ICE CREAM" in banked


def test_a_clue_that_a_picture_cannot_give_in_black_and_white_keeps_its_chinese():
    sheet, _ = pages(clues=Clues.PICTURES)
    assert [word in sheet for word in ("冰激凌", "鸡蛋", "红色", "叔叔")] == [
        False,
        False,
        True,
        True,
    ]


def test_forty_pupils_get_the_same_words_on_different_grids():
    found = pages(packs()["food"].entries[:30], 8, individual=True)
    assert len(found) == 50 and len({str(grid_on(page)) for page in found[:40]}) == 40
    assert len({frozenset(re.findall(r"\d\. *([一-鿿]+)", page)) for page in found[:40]}) == 1
    assert re.findall(r"第 *(\d+) *份", "".join(found[40:])) == [str(n) for n in range(1, 41)]


def test_the_page_is_a4_with_embedded_fonts_and_grey_but_for_its_pictures():
    pdf = make_pdf(*prepared(ENTRIES[:4], 4, "😀 喆 <b>", clues=Clues.CHINESE), Progress())
    assert b"(A4)" in poppler("pdfinfo", pdf, "-")
    fonts = poppler("pdffonts", pdf, "-").decode().splitlines()[2:]
    assert fonts and all(re.search("NotoSansSC.* yes +yes +yes", font) for font in fonts)
    assert "喆 <b>" in poppler("pdftotext", pdf, "-", "-").decode()
    page = np.array(Image.open(io.BytesIO(poppler("pdftoppm", pdf, "-r", "40", "-l", "1"))))
    assert page.min() < 60 and np.ptp(page, axis=2).max() == 0


def test_progress_is_reported_and_can_be_cancelled():
    class Impatient(Progress):
        def report(self, share):
            self.cancelled = self.share > 0.2
            super().report(share)

    with pytest.raises(CancelledError):
        make_pdf(*prepared(individual=True), Impatient())


class Extent:
    """A pen that notes how far the ink reaches. Every character is as wide as Chinese."""

    def __init__(self):
        self.points = []

    def box(self, rect, *_):
        self.points += [rect[:2], (rect.right, rect.bottom)]

    def picture(self, emoji, rect):
        self.box(rect)

    def line(self, start, end, *_):
        self.points += [start, end]

    def width(self, text, size, bold=False):
        return size * sum(0.62 if char.isascii() else 1 for char in text)

    def text(self, text, at, size, grey=0, align=0, bold=False):
        left = at[0] - align * self.width(text, size)
        self.points += [(left, at[1] - size / 2), (left + self.width(text, size), at[1] + size / 2)]


@pytest.mark.parametrize(("count", "length"), [(3, 2), (6, 16), (13, 12), (20, 5), (20, 8)])
def test_everything_stays_within_a_printers_margins(count, length):
    rng = random.Random(count)
    words = {"".join(rng.sample("BCDFGHJKLMNPQRSTVWXZ", length)) for _ in range(count)}
    entries = tuple(Entry(word, "🍎", "长" * 40) for word in words)
    sheet, puzzles = prepared(entries, count, "题" * 30, word_bank=True)
    pen, puzzle = Extent(), next(puzzles)
    draw_sheet(pen, sheet, puzzle, 1, solved=True)
    draw_keys(pen, sheet, [puzzle] * 4, 1)
    assert np.min(pen.points) > 17 and (np.max(pen.points, axis=0) < np.array(A4) - 17).all()
