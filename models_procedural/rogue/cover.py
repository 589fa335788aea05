"""The hub's card: a glowing stack beneath three cards to choose from."""

import numpy as np
from PIL import Image, ImageDraw

from models_procedural.rogue import blocks

STACK = ("....TTT.", ".....T..", "........", "J......O", "JJJ.S..O", "ZZLLSS.I", "GZZLLSGI")
CARDS = ((-1, "#ff9333"), (1, "#2fe0ff"), (0, "#ffd435"))


def _card(width: int, color: str) -> Image.Image:
    side = 3 * width
    card = Image.new("RGBA", (side, side * 7 // 5))
    pen, x, y = ImageDraw.Draw(card), side / 2, side * 0.58
    pen.rounded_rectangle((0, 0, side - 1, card.height - 1), side / 9, "#17123a", color, side // 22)
    long, short = side * 0.32, side * 0.085
    star = ((0, -long), (short, -short), (long, 0), (short, short))
    pen.polygon([(x + sign * dx, y + sign * dy) for sign in (1, -1) for dx, dy in star], color)
    pen.rounded_rectangle((side * 0.25, side * 1.08, side * 0.75, side * 1.16), side / 20, color)
    return card.reduce(3)


def cover(width: int, height: int) -> Image.Image:
    night = [[(14, 9, 38), (52, 22, 100), (14, 9, 38)], [(6, 6, 22)] * 3, [(18, 22, 66)] * 3]
    image = Image.fromarray(np.array(night, np.uint8)).resize(
        (width, height), Image.Resampling.BILINEAR
    )
    cell = -(-width // len(STACK[0]))
    blocks.pile(
        image, STACK, ((width - cell * len(STACK[0])) // 2, height - cell * len(STACK)), cell
    )
    for place, color in CARDS:
        card = _card(max(8, width // 5), color).rotate(-13 * place, Image.Resampling.BICUBIC, True)
        x = width * (0.5 + 0.23 * place) - card.width / 2
        image.paste(card, (round(x), round(height * (0.055 + 0.02 * abs(place)))), card)
    return image
