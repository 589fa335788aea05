"""The bundled colour emoji, one picture for each emoji as people see it."""

import io
import re
import zipfile
from functools import cache
from itertools import pairwise

import msgspec
import numpy as np
from PIL import Image

from game.engine.paths import ASSETS
from game.engine.text.flow import boundaries, code_points

VARIATION_SELECTOR = "\ufe0f"
# A quick test that spares plain text the cost of finding its grapheme clusters.
MAY_HOLD_EMOJI = re.compile("[\u200d\u20e3\u2300-\u23ff\u25fd-\u2b55\ufe0f\U0001f000-\U0001faff]")


@cache
def _archive() -> zipfile.ZipFile:
    return zipfile.ZipFile(ASSETS / "emoji" / "emoji.zip")


def _file_name(emoji: str) -> str:
    return "-".join(f"{ord(char):x}" for char in emoji if char != VARIATION_SELECTOR) + ".png"


def is_emoji(text: str) -> bool:
    """Whether `text` is exactly one emoji that we have a picture of."""
    return _file_name(text) in _archive().NameToInfo


def emoji_image(emoji: str, pixels: int = 128) -> Image.Image:
    """The picture, square."""
    picture = Image.open(io.BytesIO(_archive().read(_file_name(emoji))), formats=["PNG"])
    square = (4, 0, 132, 128)
    return picture.convert("RGBA").resize((pixels, pixels), Image.Resampling.HAMMING, square)


@cache
def emoji_groups() -> dict[str, list[tuple[str, str]]]:
    """Unicode's groups, in order; each lists its emoji with their English names."""
    return msgspec.json.decode(_archive().read("index.json"), type=dict[str, list[tuple[str, str]]])


def clusters(text: str) -> list[str]:
    """Split text into what people see as single characters."""
    if not MAY_HOLD_EMOJI.search(text):
        return list(text)
    cuts = np.flatnonzero(boundaries(code_points(text))).tolist()
    return [text[start:end] for start, end in pairwise(cuts)]
