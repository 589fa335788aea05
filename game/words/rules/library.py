"""The built-in content under `config/words/`: packs, levels and achievements."""

from dataclasses import dataclass
from functools import cache

import msgspec

from game.engine.achievements import Achievement
from game.engine.content import load_config
from game.engine.errors import PlayerError
from game.engine.paths import CONFIG
from game.engine.text.emoji_names import bare
from game.words.rules.entries import Entry, clean_word

MIXED, PAIRS, CUSTOM = "mixed", "pairs", "custom"
EASY, NORMAL, MASTER = "easy", "normal", "master"
MIXED_LENGTHS = range(4, 8)
CUSTOM_NUMBER = 31


@dataclass(frozen=True)
class Pack:
    number: int  # names it in a share code, so it never changes
    title: str
    icon: str
    entries: tuple[Entry, ...]
    lesson: bool = False  # a picture alone cannot say AUNT or RUN, so the meanings are shown
    rare: frozenset[str] = frozenset()  # words that the easy level leaves out
    curated: bool = True  # look-alikes never meet; a teacher's own list is taken as it is


class _PackFile(msgspec.Struct, forbid_unknown_fields=True):
    number: int
    title: str
    icon: str
    words: dict[str, tuple[str, str]]
    more: dict[str, tuple[str, str]] = {}  # too rare or hard to guess for beginners
    lesson: bool = False


class Level(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    size: int
    count: int
    stages: tuple[int, int]
    note: str = ""


def _entries(name: str, table: dict[str, tuple[str, str]]) -> tuple[Entry, ...]:
    try:
        words = map(clean_word, table)
        return tuple(
            Entry(word, *clue, written)
            for (word, written), clue in zip(words, table.values(), strict=True)
        )
    except PlayerError as error:
        raise PlayerError(f"词包 {name} 有误：{error}") from error


@cache
def packs() -> dict[str, Pack]:
    """The default pack first: it draws on the others."""
    names = (file.stem for file in (CONFIG / "words" / "packs").glob("*.toml"))
    files = {name: load_config(f"words/packs/{name}.toml", _PackFile) for name in names}
    themed, mixed = {}, list[Entry]()
    for name, file in sorted(files.items(), key=lambda pair: pair[1].number):
        common, more = _entries(name, file.words), _entries(name, file.more)
        rare = frozenset(entry.word for entry in more)
        themed[name] = Pack(file.number, file.title, file.icon, common + more, file.lesson, rare)
        if not file.lesson and name != PAIRS:
            mixed += (e for e in common if len(e.word) in MIXED_LENGTHS and not e.written)
    return {MIXED: Pack(0, "精选", "✨", tuple(mixed)), **themed}


@cache
def built_in() -> dict[str, list[Entry]]:
    """Every word of every pack, with each of its senses."""
    senses: dict[str, list[Entry]] = {}
    for name, pack in packs().items():
        for entry in pack.entries if name != MIXED else ():
            senses.setdefault(entry.word, []).append(entry)
    return senses


@cache
def glossary() -> dict[str, list[Entry]]:
    """The built-in words, and further school words that no pack holds."""
    table = load_config("words/glossary.toml", dict[str, tuple[str, str]])
    return {entry.word: [entry] for entry in _entries("glossary", table)} | built_in()


@cache
def _words_by_picture() -> dict[str, set[str]]:
    """Outside the packs for lessons a picture has one word, which is then all that it says."""
    words: dict[str, set[str]] = {}
    for entry in (entry for senses in glossary().values() for entry in senses):
        words.setdefault(bare(entry.emoji), set()).add(entry.word)
    plain = (entry for pack in packs().values() if not pack.lesson for entry in pack.entries)
    return words | {bare(entry.emoji): {entry.word} for entry in plain}


def picture_misleads(entry: Entry) -> bool:
    """Whether its picture is known for another word too: 👦 is BOY as well as SON."""
    return bool(_words_by_picture().get(bare(entry.emoji), set()) - {entry.word})


@cache
def levels() -> dict[str, Level]:
    return load_config("words/levels.toml", dict[str, Level])


@cache
def achievements() -> dict[str, Achievement]:
    return load_config("words/achievements.toml", dict[str, Achievement])
