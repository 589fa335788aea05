"""Line breaking: TextNode's own would start lines with “，”."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np

from game.engine.text.emoji import clusters
from game.engine.text.flow import boundaries, code_points, line_breaks

Measure = Callable[[str], float]

ELLIPSIS = "…"
SLACK = 0.01  # a text given exactly its own width must fit


@lru_cache(2048)
def _break_units(paragraph: str) -> tuple[str, ...]:
    codes = code_points(paragraph)
    inner = np.flatnonzero(line_breaks(codes, boundaries(codes))[1:-1]) + 1
    return tuple(paragraph[a:b] for a, b in pairwise([0, *inner.tolist(), len(paragraph)]))


def wrap(text: str, width: float, measure: Measure) -> list[str]:
    """Lines no wider than `width`. Joined, the lines of a paragraph give the paragraph back."""
    return [line for part in text.split("\n") for line in _lines(part, width + SLACK, measure)]


def _lines(paragraph: str, width: float, measure: Measure) -> Iterator[str]:
    if measure(paragraph) <= width:
        yield paragraph
        return
    line, used = "", 0.0
    for unit in _break_units(paragraph):
        for piece in [unit] if measure(unit.rstrip(" ")) <= width else clusters(unit):
            if line and used + measure(piece.rstrip(" ")) > width:
                yield line
                line, used = "", 0.0
            line, used = line + piece, used + measure(piece)
    yield line


def shorten(text: str, width: float, measure: Measure) -> str:
    """`text`, cut short with an ellipsis if it is wider than `width`."""
    if measure(text) <= width + SLACK:
        return text
    kept, room = "", width - measure(ELLIPSIS)
    for cluster in clusters(text):
        room -= measure(cluster)
        if room < 0:
            break
        kept += cluster
    return kept + ELLIPSIS
