"""What emoji are called in English and Chinese, and the search that this allows."""

import gzip
import re
import unicodedata
from functools import cache
from typing import NamedTuple

import msgspec

from game.engine.content import load_config
from game.engine.paths import ASSETS
from game.engine.text.emoji import VARIATION_SELECTOR

SKIN_TONE = re.compile("[\U0001f3fb-\U0001f3ff]")
ENDINGS = (("ies", "y"), ("es", ""), ("s", ""), ("ing", ""), ("ing", "e"))
SHORTEST_STEM = 3
# How well a word of a query fits an emoji, best first.
SHORT_NAME, EVERYDAY, KEYWORD, STEM, PART = range(5)


class Names(NamedTuple):
    """CLDR's short name and then its keywords, in each language; and our own everyday words."""

    english: list[str]
    chinese: list[str]
    everyday: list[str]


def bare(emoji: str) -> str:
    """The same for an emoji in any skin tone, with or without its variation selector."""
    return SKIN_TONE.sub("", emoji).replace(VARIATION_SELECTOR, "")


@cache
def emoji_names() -> dict[str, Names]:
    """For each emoji without a skin tone, in Unicode's order."""
    packed = (ASSETS / "emoji" / "names.json.gz").read_bytes()
    cldr = msgspec.json.decode(gzip.decompress(packed), type=dict[str, tuple[list[str], list[str]]])
    ours = {bare(emoji): text for emoji, text in load_config("emoji.toml", dict[str, str]).items()}
    return {emoji: Names(*both, ours.get(bare(emoji), "").split()) for emoji, both in cldr.items()}


def stems(word: str) -> set[str]:
    """What a lower-case English word may be without its plural or its -ing."""
    found = {word.removesuffix(old) + new for old, new in ENDINGS if word.endswith(old)}
    if word.endswith("ing") and word[-4:-3] == word[-5:-4]:  # running
        found.add(word[:-4])
    return {stem for stem in found if len(stem) >= SHORTEST_STEM}


@cache
def _index() -> dict[str, tuple[dict[str, int], str]]:
    """For each emoji, the rank of each whole word, and all of its names as one text."""
    index = {}
    for emoji, (english, chinese, everyday) in emoji_names().items():
        text = " ".join((*english, *chinese, *everyday)).casefold()
        ranks = dict.fromkeys(re.split(r"[\s:,]+", text), KEYWORD)
        ranks |= dict.fromkeys(everyday, EVERYDAY)
        ranks |= dict.fromkeys((english[0].casefold(), chinese[0], bare(emoji)), SHORT_NAME)
        index[emoji] = (ranks, text)
    return index


def search(query: str) -> list[str]:
    """The emoji that match every word of a query: whole names first, then short ones."""
    whole = " ".join(unicodedata.normalize("NFKC", bare(query)).casefold().split())
    words = [(word, stems(word)) for word in whole.split()]
    found = []
    for emoji, (ranks, text) in _index().items():
        total = 0
        for word, shorter in words:
            if word in ranks:
                total += ranks[word]
            elif not shorter.isdisjoint(ranks):
                total += STEM
            elif word in text:
                total += PART
            else:
                break
        else:
            short_name = emoji_names()[emoji].english[0]
            found.append((min(total, ranks.get(whole, total)), len(short_name), emoji))
    return [emoji for *_, emoji in sorted(found, key=lambda each: each[:2])]
