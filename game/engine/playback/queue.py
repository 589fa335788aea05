"""The order in which songs play."""

import random
from collections.abc import Iterable
from typing import Literal

import msgspec

Repeat = Literal["off", "all", "one"]


class Queue(msgspec.Struct):
    """Songs are ids, each at most once."""

    listed: list[str] = []  # as they were chosen
    order: list[str] = []  # as they play
    shuffled: bool = False
    repeat: Repeat = "off"

    def fill(self, songs: Iterable[str], first: str, rng: random.Random) -> None:
        self.listed = list(dict.fromkeys(songs))
        self.shuffle(self.shuffled, first, rng)

    def shuffle(self, shuffled: bool, current: str, rng: random.Random) -> None:
        """Shuffled, the current song comes first, so that each of the others is still to come."""
        self.shuffled, self.order = shuffled, list(self.listed)
        if shuffled:
            rng.shuffle(self.order)
            self.order.sort(key=lambda song: song != current)

    def after(self, current: str, step: int) -> str | None:
        """The song that many places on; None off either end, unless the queue repeats."""
        if current not in self.order:
            return next(iter(self.order), None)
        place = self.order.index(current) + step
        if self.repeat == "off" and not 0 <= place < len(self.order):
            return None
        return self.order[place % len(self.order)]

    def insert(self, song: str, after: str) -> None:
        if song != after:
            self.remove(song)
            for songs in (self.listed, self.order):
                songs.insert(songs.index(after) + 1 if after in songs else 0, song)

    def remove(self, song: str) -> None:
        if song in self.order:
            self.listed = [each for each in self.listed if each != song]
            self.order.remove(song)
