"""What the editor sets: a teacher's word lists, and the looks that all puzzles share."""

import csv
import io
from collections.abc import Collection
from typing import Annotated

import msgspec
from msgspec.structs import replace

from game.engine.text.flow import clip
from game.words.rules.directions import ALL_DIRECTIONS, Directions
from game.words.rules.entries import Entry
from game.words.rules.generation.feasibility import Refusal, comfortable_size, refusal
from game.words.rules.generation.vocabulary import vocabulary_of
from game.words.rules.library import CUSTOM, CUSTOM_NUMBER, EASY, MIXED, NORMAL, Pack, levels, packs
from game.words.rules.palette import Palette
from game.words.rules.puzzle import COUNTS, SIZES, Recipe

Size = Annotated[int, msgspec.Meta(ge=SIZES[0], le=SIZES[-1])]
Count = Annotated[int, msgspec.Meta(ge=COUNTS[0], le=COUNTS[-1])]

FIRST_LIST = 1
DEFAULT_NAME = "我的词表"
LONGEST_NAME = 30
LONG_LIST_COUNT = 10  # words to a puzzle, from a list too long to fit one


class Looks(msgspec.Struct, frozen=True):
    palette: Palette = Palette()
    timer: bool = True
    lower: bool = False

    def cased(self, letters: str) -> str:
        return letters.lower() if self.lower else letters


class WordList(msgspec.Struct, frozen=True):
    name: str = DEFAULT_NAME
    own_entries: tuple[Entry, ...] | None = None  # None while the list is still the default pack
    size: Size = 8
    count: Count = 5
    level: str = NORMAL
    directions: Directions = ALL_DIRECTIONS

    def __post_init__(self) -> None:
        if self.level not in levels():
            raise ValueError("no such level")

    @property
    def entries(self) -> tuple[Entry, ...]:
        return packs()[MIXED].entries if self.own_entries is None else self.own_entries

    @property
    def pack(self) -> Pack:
        icon = next((entry.emoji for entry in self.own_entries or () if entry.emoji), "✏️")
        return Pack(CUSTOM_NUMBER, self.name, icon, self.entries, curated=self.own_entries is None)

    @property
    def untouched(self) -> bool:
        return self == WordList(self.name)

    def with_entries(self, entries: tuple[Entry, ...]) -> "WordList":
        return replace(self, own_entries=None if entries == packs()[MIXED].entries else entries)

    def fitted(self) -> "WordList":
        """With all of its words in one puzzle if they can be, on a grid that suits them.

        A new list is for beginners until the teacher says otherwise.
        """
        total = len(self.entries)
        count = max(COUNTS[0], total) if total <= COUNTS[-1] else LONG_LIST_COUNT
        return replace(self, count=count, size=comfortable_size(self.entries, count), level=EASY)

    def grown(self) -> "WordList":
        """Changed only as far as its words make necessary."""
        count = max(COUNTS[0], min(self.count, len(self.entries)))
        return replace(self, count=count, size=max(self.size, comfortable_size(self.entries, 1)))

    def refusal(self) -> Refusal | None:
        stage = levels()[self.level].stages[1]
        recipe = Recipe(CUSTOM, self.size, self.count, stage, 0, self.directions)
        return refusal(vocabulary_of(self.pack), recipe)

    def as_csv(self) -> bytes:
        """For Excel, which needs the BOM, and for the importer."""
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(("单词", "表情", "释义"))
        for entry in self.entries:
            cells = (entry.text(), entry.emoji, entry.meaning)
            # A space keeps a spreadsheet from taking the cell for a formula.
            writer.writerow(f" {cell}" if cell[:1] in tuple("=+-@") else cell for cell in cells)
        return text.getvalue().encode("utf-8-sig")


class Draft(msgspec.Struct, frozen=True):
    """What the editor has in hand: the list of that number, and the looks."""

    number: int
    words: WordList
    looks: Looks


def unused_name(wanted: str, taken: Collection[str]) -> str:
    stem = clip(" ".join(wanted.split()), LONGEST_NAME) or DEFAULT_NAME
    name, number = stem, 1
    while name in taken:
        number += 1
        name = f"{clip(stem, LONGEST_NAME - 4)} {number}"
    return name
