"""A score card: a ticket with a picture, a result, and the code that challenges a friend."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from models_procedural.pod.sketch import Sketch

WIDTH, HEIGHT = 900, 1080
INK, MUTED, SEAL, PAPER = "#232738", "#6e7488", "#d9402f", "#fffaf0"


class Wording(NamedTuple):
    game: str
    course: str
    score: str
    code: str


def score_card(
    picture: Callable[[int, int], Image.Image], words: Wording, font: Path
) -> Image.Image:
    art = Sketch(2 * WIDTH, 2 * HEIGHT, "#2b2f6e", "#7a3d8f", "#f08a6b")
    art.box(6, 6.6, 88, 108, "#10123050", 4)
    art.box(6, 5.5, 88, 108, PAPER, 4)
    for x in range(12, 88, 3):
        art.box(x, 84.8, 1.6, 0.4, "#c9c2b2")
    art.box(12, 94, 76, 11, "#f1e8d4", 2.4)
    art.box(76, 55.5, 12, 22, SEAL, 1.6)
    card = art.finish().reduce(2)
    mask = Image.new("L", (1440, 720))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, 1439, 719), 44, 255)
    card.paste(picture(720, 360), (90, 86), mask.reduce(2))
    draw = ImageDraw.Draw(card)
    for text, spot, size, ink, anchor in (
        (words.game, (108, 508), 56, INK, "lm"),
        (words.course, (108, 574), 38, MUTED, "lm"),
        (words.score, (104, 676), 104, SEAL, "lm"),
        ("方", (738, 556), 72, PAPER, "mm"),
        ("寸", (738, 638), 72, PAPER, "mm"),
        ("不服？用这个挑战码来比一比", (450, 808), 36, MUTED, "mm"),
        (words.code, (450, 894), 50, INK, "mm"),
        ("方寸 · 复古触屏 · 挑战", (450, 984), 34, MUTED, "mm"),
    ):
        draw.text(spot, text, ink, ImageFont.truetype(font, size), anchor)
    return card
