"""Pieces that look like part of an entry and are not: bullets, topics, word forms and remarks."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from game.engine.content import load_config
from game.engine.text.emoji_names import bare, stems
from game.words.rules.entries import letters_of
from game.words.rules.importing.pieces import CONTENT, Kind, Piece
from game.words.rules.importing.suggestions import MEASURE, SAME, agreement, known, pictures_of
from game.words.rules.importing.tables import Line
from game.words.rules.library import glossary

BULLETS = set("⭐✅✔☑➡▪▫◾🔹🔸👉📌♦▶✳")
ARTICLES = ("a", "an", "the", "to")
ENDINGS = re.compile(".?(?:ed|er|est)")  # besides those of `stems`
REMARK = re.compile(
    "（.*(?:谐音|易错|重点|难点|必考|考点|掌握|[二三四]会|选[学背]|联想|记忆|巧记).*）"
)


def _aside(piece: Piece) -> Piece:
    return piece._replace(kind=Kind.ASIDE)


def drop_bullets(lines: list[Line]) -> None:
    """A mark is no picture, and nor is whatever emoji begins most lines."""
    firsts = Counter(bare(line.pieces[0].text) for line in lines if line.pieces)
    usual = {each for each, count in firsts.items() if count >= max(3, len(lines) / 2)}
    for line in lines:
        emoji = line.of(Kind.EMOJI)
        if marks := {bare(piece.text) for piece in emoji} & (BULLETS | usual):
            marks -= {e for word in line.of(Kind.WORD) for e in pictures_of(letters_of(word.text))}
            line.pieces = [
                piece
                for piece in line.pieces
                if piece.kind is not Kind.EMOJI or bare(piece.text) not in marks
            ]


def set_aside(line: Line) -> None:
    line.pieces = _without_topic(line.pieces)
    tokens = sum(len(word.text.split()) for word in line.of(Kind.WORD))
    if 0 < len(line.of(Kind.MEANING)) < tokens:
        line.pieces = list(_without_forms(line.pieces))
    if len(line.of(Kind.MEANING)) > 1:
        line.pieces = [_aside(p) if REMARK.fullmatch(p.text) else p for p in line.pieces]
    pieces = [part for piece in line.pieces for part in _without_article(piece)]
    if len(pieces) > len(line.pieces):  # 一个苹果 loses its 一个 along with the article
        line.pieces = [p._replace(text=MEASURE.sub("", p.text)) for p in pieces]


def _without_topic(pieces: list[Piece]) -> list[Piece]:
    """The 水果 of `水果 apple 苹果`, or the Fruits of `Fruits: apple, pear`."""
    content = [piece for piece in pieces if piece.kind in (Kind.WORD, Kind.MEANING)]
    if len(content) < 3 or content[1].kind is not Kind.WORD:
        return pieces
    first, word, third = content[:3]
    letters, chinese = letters_of(word.text), first.kind is Kind.MEANING
    before = agreement(letters, first.text) if chinese else 0
    after = agreement(letters, third.text) if third.kind is Kind.MEANING else 0
    colons = [piece for piece in content if piece.after in tuple(":：")]
    words = sum(piece.kind is Kind.WORD for piece in content[1:])
    labelled = words > 1 and (colons == [first] or (chinese and 2 < words == len(content) - 1))
    leads = first is next(piece for piece in pieces if piece.kind in CONTENT)
    if leads and ((labelled and before < SAME) or (chinese and after > before)):
        return [_aside(piece) if piece is first else piece for piece in pieces]
    return pieces


@cache
def _irregular() -> dict[str, list[str]]:
    groups = load_config("words/inflections.toml", dict[str, str]).values()
    rows = (row.split() for group in groups for row in group.split(","))
    return {base: forms for base, *forms in rows}


def _is_form_of(base: str, form: str) -> bool:
    base, form = base.lower(), form.lower()
    stem = base[:-1] if base.endswith(("e", "y")) else base
    regular = form.startswith(stem) and ENDINGS.fullmatch(form.removeprefix(stem))
    return form in (base, *_irregular().get(base, ())) or base in stems(form) or bool(regular)


def _without_forms(pieces: list[Piece]) -> Iterator[Piece]:
    """In `go went gone 去`, the forms after the first are no words to hide."""
    base = ""
    for piece in pieces:
        if piece.kind is not Kind.WORD:
            base = "" if piece.kind in CONTENT else base
            yield piece
            continue
        first, *rest = tokens = piece.text.split()
        glued = piece.text.isupper() and piece.after.isalpha()  # CD机
        if base and not glued and all(_is_form_of(base, token) for token in tokens):
            yield _aside(piece)
        elif rest and all(_is_form_of(first, token) for token in rest):
            yield from (piece._replace(text=first), _aside(piece._replace(text=" ".join(rest))))
        else:
            yield piece
        base = base or first


def _without_article(piece: Piece) -> list[Piece]:
    """`an apple` hides APPLE, but `a lot` stays whole."""
    article, _, rest = piece.text.partition(" ")
    if piece.kind is not Kind.WORD or article.lower() not in ARTICLES:
        return [piece]
    if letters_of(rest) not in glossary() or known(letters_of(piece.text)):
        return [piece]
    return [_aside(piece._replace(text=article)), piece._replace(text=rest)]
