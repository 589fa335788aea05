"""A word with its clue, and what makes one valid."""

import re
import unicodedata
from collections.abc import Callable, Sequence

import msgspec

from game.engine.errors import PlayerError
from game.engine.text.emoji import MAY_HOLD_EMOJI, clusters, is_emoji
from game.engine.text.flow import clip

SHORTEST, LONGEST = 2, 16  # letters
LONGEST_MEANING = 40
MOST_ENTRIES = 5000
PLUS = "+"  # between the two emoji of a built-in clue
LONGEST_EMOJI = 16  # code points
INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\ufe0e]")  # picked up by copying from a page
INITIALS = {"USA", "UFO", "DVD", "PRC"}  # other long words in capitals are plain words
WRITTEN = re.compile("[A-Za-zàâäçèéêëîïñôöûüÀÂÄÇÈÉÊËÎÏÑÔÖÛÜ .'-]+")


class Entry(msgspec.Struct, frozen=True, array_like=True):
    """Without an emoji the meaning is the clue, and without either the word itself."""

    word: str  # the letters in the grid: ICECREAM
    emoji: str
    meaning: str = ""
    written: str = ""  # "ice cream", "T-shirt" or "China"; empty for a plain word

    @property
    def pictures(self) -> list[str]:
        return self.emoji.split(PLUS) if self.emoji else []

    def text(self, *, lower: bool = True) -> str:
        written = self.written or self.word.lower()
        return written if lower else written.upper()


def abridged(text: str, most: int) -> str:
    return f"{clip(text, most - 1)}…" if clip(text, most) != text else text


def quoted(text: str) -> str:
    return f"“{abridged(text, 15)}”"


def brief(meaning: str, fits: Callable[[str], bool]) -> str:
    """As many of a meaning's senses as fit, and at least the first."""
    ends = [found.start() for found in re.finditer("[，；、](?![^（]*）)", meaning)]
    shorter = (meaning[:end] for end in (len(meaning), *reversed(ends)))
    return next(filter(fits, shorter), meaning[: min(ends, default=len(meaning))])


def plain(text: str) -> str:
    """Without full-width forms, invisible marks and outer spaces."""
    return unicodedata.normalize("NFKC", INVISIBLE.sub("", text)).strip()


def letters_of(text: str) -> str:
    """As a grid spells it: in capitals, without accents, spaces or punctuation."""
    return re.sub("[^A-Z]", "", unicodedata.normalize("NFKD", text).upper())


def clean_word(text: str) -> tuple[str, str]:
    """The letters for the grid, and how they are written if that is not simply in lower case."""
    written = " ".join(plain(text).replace("’", "'").split())
    if not written:
        raise PlayerError("缺少单词")
    word = letters_of(written)
    if not WRITTEN.fullmatch(written):
        raise PlayerError(f"单词{quoted(written)}只能包含英文字母、空格和连字符")
    if not SHORTEST <= len(word) <= LONGEST or len(written) > 2 * LONGEST:
        raise PlayerError(
            f"单词{quoted(written)}有 {len(word)} 个字母，应为 {SHORTEST}–{LONGEST} 个"
        )
    if written.isupper() and len(word) > SHORTEST and word not in INITIALS:
        written = written.lower()
    return word, "" if written == word.lower() else written


def clean_emoji(text: str) -> str:
    """No emoji, or one as people see it: a flag, a keycap or a joined family is one."""
    emoji = INVISIBLE.sub("", text).strip()
    if not emoji or is_emoji(emoji):
        return emoji
    seen = clusters(emoji[: 2 * LONGEST_EMOJI])
    if sum(map(is_emoji, seen)) > 1:
        raise PlayerError("每个单词只能配一个表情")
    if len(seen) == 1 and MAY_HOLD_EMOJI.search(emoji):
        raise PlayerError("游戏里没有这个表情的图片，请换一个")
    raise PlayerError(f"{quoted(emoji)}不是一个表情")


def clean_meaning(text: str) -> str:
    meaning = " ".join(INVISIBLE.sub("", text).split())
    if len(meaning) > LONGEST_MEANING:
        raise PlayerError(f"释义最多 {LONGEST_MEANING} 个字")
    return meaning


def make_entry(word: str, emoji: str, meaning: str = "") -> Entry:
    """An entry from what a player typed, or a `PlayerError` that says what is wrong with it."""
    letters, written = clean_word(word)
    return Entry(letters, clean_emoji(emoji), clean_meaning(meaning), written)


def merged(old: tuple[Entry, ...], new: Sequence[Entry]) -> tuple[Entry, ...]:
    """The new words first; one that was already listed takes its new clue."""
    words = {entry.word for entry in new}
    entries = (*new, *(entry for entry in old if entry.word not in words))
    if len(entries) > MOST_ENTRIES:
        raise PlayerError(f"加起来有 {len(entries)} 个单词，词表最多 {MOST_ENTRIES} 个。")
    return entries
