"""Everything that the editor sets."""

from typing import Annotated

import msgspec

from game.words.rules.entries import Entry
from game.words.rules.library import MIXED, packs
from game.words.rules.palette import Palette
from game.words.rules.puzzle import COUNTS, SIZES


class Design(msgspec.Struct, frozen=True):
    own_entries: tuple[Entry, ...] | None = None  # None while the list is still the default pack
    size: Annotated[int, msgspec.Meta(ge=SIZES[0], le=SIZES[-1])] = 8
    count: Annotated[int, msgspec.Meta(ge=COUNTS[0], le=COUNTS[-1])] = 5
    palette: Palette = Palette()
    timer: bool = True

    @property
    def entries(self) -> tuple[Entry, ...]:
        return packs()[MIXED].entries if self.own_entries is None else self.own_entries

    def with_entries(self, entries: tuple[Entry, ...]) -> "Design":
        own = None if entries == packs()[MIXED].entries else entries
        return msgspec.structs.replace(self, own_entries=own)

    def same_puzzles(self, other: "Design") -> bool:
        """Whether the two differ at most in their looks."""
        return (self.entries, self.size, self.count) == (other.entries, other.size, other.count)
