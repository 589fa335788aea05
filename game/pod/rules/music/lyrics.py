"""Lyrics in the LRC format: `[01:23.45]words`."""

import re
from bisect import bisect
from typing import NamedTuple

STAMP = re.compile(
    r"\s*[\[［](?:(\d{1,2}):(?=\d+:\d+[.,]))?(\d{1,4})[:：](\d{1,2})(?:[.,:．](\d{1,3}))?[\]］]"
)
OFFSET = re.compile(r"\[offset:\s*([+-]?\d{1,7})\s*\]", re.IGNORECASE)
HEADER = re.compile(r"\s*(\[[a-z_#]+:.*\]|\{.*\})\s*$", re.IGNORECASE)  # the second is JSON credits
WORD_STAMPS = re.compile(r"<\d+:\d+(?:\.\d+)?>|\[\d+:\d+(?:\.\d+)?\]")
MOST_LINES, LONGEST_LINE = 3000, 200


class Line(NamedTuple):
    time: float
    text: str
    translation: str = ""  # a second line with the same time


class Lyrics(NamedTuple):
    lines: list[Line]
    timed: bool

    def line_at(self, seconds: float) -> int:
        """The number of the line being sung; -1 before the first, and if there are no times."""
        return bisect(self.lines, seconds, key=lambda line: line.time) - 1 if self.timed else -1


def _seconds(stamp: re.Match[str]) -> float:
    hours, minutes, seconds, digits = stamp.groups("0")
    return int(hours) * 3600 + int(minutes) * 60 + int(seconds) + float(f"0.{digits}")


def parse_lyrics(text: str) -> Lyrics:
    """A line may have several times, and the lines may be in any order."""
    ahead = int(offset[1]) / 1000 if (offset := OFFSET.search(text)) else 0.0
    timed: dict[float, list[str]] = {}
    untimed = []
    for row in text.lstrip("\ufeff").splitlines():
        times, at = [], 0
        while stamp := STAMP.match(row, at):
            times.append(max(0.0, _seconds(stamp) - ahead))
            at = stamp.end()
        words = " ".join(WORD_STAMPS.sub("", row[at:]).split())[:LONGEST_LINE]
        for time in times:
            timed.setdefault(time, []).extend(filter(None, [words]))
        if words and not times and not HEADER.match(row):
            untimed.append(Line(0, words))
    if not any(timed.values()):
        return Lyrics(untimed[:MOST_LINES], timed=False)
    lines = [
        Line(time, "".join(words[:1]), " ".join(words[1:])[:LONGEST_LINE])
        for time, words in sorted(timed.items())
    ]
    return Lyrics(lines[:MOST_LINES], timed=True)
