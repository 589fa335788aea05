"""Finding pages by ordinary words: a question, a near word, pinyin or English."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

from game.engine.text.pinyin import candidates
from game.pod.rules.notes import fold
from game.pod.rules.web import WebPage

# They say that something is wanted, and not what.
FILLERS = re.compile(
    "为什么|怎么样|有没有|是不是|请问|怎么|怎样|如何|什么|哪里|哪些|哪个|多少|我想|我要|想要|可以|一下"
    "|今天|最近|关于|搜索|网站|网页|看看|一个|[的了吗呢吧啊是有在和我你]"
    r"|\b(?:the|a|an|is|are|of|to|do|does|how|what|why)\b"
)
RUNS = re.compile("[a-z0-9]+|[一-鿿]+")
TITLE, KEYWORD, BODY = 4.0, 3.0, 1.0  # what a match there is worth
LEAST_SHARE = 0.2  # of the best page's score
PINYIN_READINGS = 6
SNIPPET_LEAD = 6  # characters before the match


class Hit(NamedTuple):
    address: str
    snippet: str


def _terms(query: str) -> set[str]:
    """Chinese has no spaces, so it is matched by each pair of neighbouring characters."""
    terms = set()
    for run in RUNS.findall(FILLERS.sub(" ", query)) or RUNS.findall(query * (len(query) > 1)):
        pairs = () if run.isascii() else (run[n : n + 2] for n in range(len(run) - 1))
        terms |= set(pairs) or {run}
    return terms


def _holds(text: str, term: str) -> bool:
    """An English word may be unfinished, or plural."""
    if term.isascii():
        return bool(re.search(rf"(?<![a-z]){term.removesuffix('s') or term}", text))
    return term in text


def _weights(address: str, page: WebPage, query: str, terms: set[str]) -> dict[str, float]:
    """What each term, and each keyword that the query holds, is worth on this page."""
    keywords = fold(page.keywords)
    fields = (
        (BODY, fold(" ".join(page.passages))),
        (KEYWORD, f"{keywords} {fold(page.blurb)} {address}"),
        (TITLE, fold(page.title)),
    )
    found = {word: KEYWORD for word in keywords.split() if not word.isascii() and word in query}
    return found | {term: worth for worth, text in fields for term in terms if _holds(text, term)}


def _snippet(page: WebPage, terms: set[str]) -> str:
    def count(passage: str) -> int:
        return sum(_holds(fold(passage), term) for term in terms)

    best = max([page.blurb, *page.passages], key=count)
    first = min((place for term in terms if (place := fold(best).find(term)) >= 0), default=0)
    return best if first <= 2 * SNIPPET_LEAD else "…" + best[first - SNIPPET_LEAD :]


def _rank(pages: Mapping[str, WebPage], query: str) -> list[Hit]:
    """A term that few pages have counts for more."""
    terms = _terms(query)
    weights = {address: _weights(address, page, query, terms) for address, page in pages.items()}

    def rarity(term: str) -> float:
        return math.log(1 + len(pages) / sum(term in each for each in weights.values()))

    scores = {at: sum(w * rarity(term) for term, w in each.items()) for at, each in weights.items()}
    least = LEAST_SHARE * max(scores.values(), default=0)
    found = sorted((at for at in scores if scores[at] > least), key=lambda at: -scores[at])
    return [Hit(address, _snippet(pages[address], terms)) for address in found]


def search(pages: Mapping[str, WebPage], query: str) -> list[Hit]:
    """The best first. Letters that find nothing as they are get tried as pinyin."""
    query = fold(query)
    if (hits := _rank(pages, query)) or not re.fullmatch("[a-z' ]{2,40}", query):
        return hits
    letters = re.sub("[' ]", "", query)
    readings = [word for word, used in candidates(letters) if used == len(letters)]
    return next(filter(None, (_rank(pages, word) for word in readings[:PINYIN_READINGS])), [])
