"""The built-in content under `config/words/`: packs, levels and achievements."""

from dataclasses import dataclass
from functools import cache, cached_property

import msgspec

from game.engine.content import load_config
from game.engine.errors import PlayerError
from game.engine.paths import CONFIG
from game.words.rules.entries import PLUS, Entry, clean_word
from game.words.rules.vocabulary import Vocabulary

MIXED, PAIRS, CUSTOM = "mixed", "pairs", "custom"
NORMAL, MASTER = "normal", "master"
MIXED_LENGTHS = range(4, 8)
CUSTOM_NUMBER = 31


@dataclass(frozen=True)
class Pack:
    number: int  # names it in a share code, so it never changes
    title: str
    icon: str
    entries: tuple[Entry, ...]

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.entries)


class _PackFile(msgspec.Struct, forbid_unknown_fields=True):
    number: int
    title: str
    icon: str
    words: dict[str, tuple[str, str]]


class Level(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    size: int
    count: int
    stages: tuple[int, int]
    note: str = ""


class Achievement(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    icon: str
    title: str
    note: str
    tally: str
    goal: int


def _load_pack(name: str) -> Pack:
    file = load_config(f"words/packs/{name}.toml", _PackFile)
    try:
        entries = tuple(Entry(clean_word(word), *clue) for word, clue in file.words.items())
    except PlayerError as error:
        raise PlayerError(f"词包 {name} 有误：{error}") from error
    return Pack(file.number, file.title, file.icon, entries)


@cache
def packs() -> dict[str, Pack]:
    """The default pack first: it draws on all the others."""
    names = (file.stem for file in (CONFIG / "words" / "packs").glob("*.toml"))
    themed = sorted(((name, _load_pack(name)) for name in names), key=lambda pair: pair[1].number)
    mixed = tuple(
        entry
        for _, pack in themed
        for entry in pack.entries
        if len(entry.word) in MIXED_LENGTHS and PLUS not in entry.emoji
    )
    return {MIXED: Pack(0, "精选", "✨", mixed), **dict(themed)}


def custom_pack(entries: tuple[Entry, ...]) -> Pack:
    return Pack(CUSTOM_NUMBER, "我的词表", "✏️", entries)


@cache
def levels() -> dict[str, Level]:
    return load_config("words/levels.toml", dict[str, Level])


@cache
def achievements() -> dict[str, Achievement]:
    return load_config("words/achievements.toml", dict[str, Achievement])
