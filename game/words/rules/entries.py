"""A word with its clue, and what makes one valid."""

import re
import unicodedata

import msgspec

from game.engine.errors import PlayerError
from game.engine.text.emoji import MAY_HOLD_EMOJI, clusters, is_emoji
from game.engine.text.flow import clip

SHORTEST, LONGEST = 3, 10  # letters
LONGEST_MEANING = 40
MOST_ENTRIES = 5000
PLUS = "+"  # between the two emoji of a built-in clue
LONGEST_EMOJI = 16  # code points
INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\ufe0e]")  # picked up by copying from a page


class Entry(msgspec.Struct, frozen=True, array_like=True):
    word: str
    emoji: str
    meaning: str = ""

    @property
    def pictures(self) -> list[str]:
        return self.emoji.split(PLUS)


def _quoted(text: str) -> str:
    return f"“{clip(text, 14)}…”" if clip(text, 15) != text else f"“{text}”"


def plain(text: str) -> str:
    """Without full-width forms, invisible marks and outer spaces."""
    return unicodedata.normalize("NFKC", INVISIBLE.sub("", text)).strip()


def clean_word(text: str) -> str:
    word = plain(text)
    if not word:
        raise PlayerError("缺少单词")
    if not (word.isascii() and word.isalpha()):
        raise PlayerError(f"单词{_quoted(word)}只能包含英文字母 A–Z")
    if not SHORTEST <= len(word) <= LONGEST:
        raise PlayerError(f"单词{_quoted(word)}有 {len(word)} 个字母，应为 {SHORTEST}–{LONGEST} 个")
    return word.upper()


def clean_emoji(text: str) -> str:
    """Exactly one emoji as people see it: a flag, a keycap or a joined family is one."""
    emoji = INVISIBLE.sub("", text).strip()
    if is_emoji(emoji):
        return emoji
    if not emoji:
        raise PlayerError("缺少表情")
    if not emoji.strip("?"):
        raise PlayerError("表情变成了问号，请把文件另存为“CSV UTF-8”")
    seen = clusters(emoji[: 2 * LONGEST_EMOJI])
    if sum(map(is_emoji, seen)) > 1:
        raise PlayerError("每个单词只能配一个表情")
    if len(seen) == 1 and MAY_HOLD_EMOJI.search(emoji):
        raise PlayerError("游戏里没有这个表情的图片，请换一个")
    raise PlayerError(f"{_quoted(emoji)}不是一个表情")


def clean_meaning(text: str) -> str:
    meaning = " ".join(INVISIBLE.sub("", text).split())
    if len(meaning) > LONGEST_MEANING:
        raise PlayerError(f"释义最多 {LONGEST_MEANING} 个字")
    return meaning


def make_entry(word: str, emoji: str, meaning: str = "") -> Entry:
    """An entry from what a player typed, or a `PlayerError` that says what is wrong with it."""
    return Entry(clean_word(word), clean_emoji(emoji), clean_meaning(meaning))
