"""Cuts a cell of text into pieces, and tells by its own look what each piece is."""

import html
import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from game.engine.text.emoji import is_emoji
from game.words.rules.entries import INVISIBLE


class Kind(Enum):
    WORD = auto()
    MEANING = auto()
    EMOJI = auto()
    MARKER = auto()  # Unit 5, 第二课: a title if it stands first on a line without an entry
    ROUTINE = auto()  # a serial number, phonetics, a part of speech: dropped without remark
    ASIDE = auto()  # anything else that is dropped, and that the preview mentions
    EXAMPLE = auto()  # 例句, e.g.: the rest of the cell is an aside


CONTENT = (Kind.WORD, Kind.MEANING, Kind.EMOJI)


class Piece(NamedTuple):
    kind: Kind
    text: str
    before: str = ""  # the characters since the last piece
    after: str = ""  # the one character that follows
    column: int = 0


HANZI = "\u3400-\u9fff〇"
IPA = "æðŋθ∫∧εδΛзәə\u0250-\u02ff\u1d00-\u1dbf"
TONES = "āáǎēěīíǐōóǒūúǔǖǘǚǜòìù"  # of pinyin; English borrows only the other accents
LETTER = f"A-Za-zàâäçèéêëîïñôöûüÀÂÄÇÈÉÊËÎÏÑÔÖÛÜ{TONES}"
_SIGN = (
    "[©®‼⁉™ℹ\u2194-\u2199↩↪\u231a-\u23ffⓂ▪▫▶◀◻-◾\u2600-\u2604\u2607-\u2775\u2794-\u27bf"
    "⤴⤵\u2b05-\u2b55〰〽㊗㊙\U0001f000-\U0001faff]"
    "[\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
)
EMOJI = f"[0-9#*]\ufe0f?\u20e3|[\U0001f1e6-\U0001f1ff]{{2}}|{_SIGN}(?:\u200d{_SIGN})*"
_NUMERAL = "[一二三四五六七八九十]"
_ENGLISH_NUMERAL = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_SPEECH = "n|v|vt|vi|a|ad|adj|adv|prep|pron|conj|num|art|int|interj|aux|pl|abbr|phr|det|excl|modal"
_CHINESE_SPEECH = "名|动|形容|形|副|介|代|连|数|量|冠|感叹"
_ACCENT = rf"(?:(?<![{HANZI}])(?:[英美]式?|UK|US)\s*[:：]?\s*)?"
_START = rf"(?<![{LETTER}])"
_END = rf"(?![{LETTER}{IPA}])"
_LATIN_IN_CHINESE = "[A-Z](?=[恤光盘形射])"  # T恤, X光, U盘
_OPEN, _CLOSE = "(（【", ")）】"

# Tried in this order at each place.
TOKEN = re.compile(
    "|".join(
        (
            rf"(?P<emoji>{EMOJI})",
            rf"(?P<routine>{_ACCENT}\[[^\[\]{HANZI}]{{1,60}}\]"
            rf"|{_ACCENT}/(?=[^/]{{0,60}}[{IPA}])[^/{HANZI}]{{1,60}}/"
            rf"|{_ACCENT}(?:(?<![^\s,，;；:：英美])|(?<=[a-z]))/[a-z':.,() -]{{1,40}}(?<! )/"
            rf"(?:{_END}|(?=(?:{_SPEECH})\.))"
            r"|(?<=[a-z] )[a-z']{0,6}[aiuo]:[a-z']{1,6}(?![a-z])"  # su:p
            rf"|[{LETTER}':]{{0,20}}[{IPA}][{LETTER}{IPA}':()]*"
            rf"|{_START}(?i:{_SPEECH})\.(?![a-zA-Z]\.(?<![nv]\.))"
            rf"|{_START}(?:n|v|vt|vi|adj|adv|prep|pron|conj)(?![{LETTER}{IPA}'’.-])(?<!'.)"
            rf"|[{_OPEN}\[](?:{_CHINESE_SPEECH})词?[{_CLOSE}\]]"
            rf"|{_START}(?i:no\.\s?|p\.?|page\s?)\d+"
            r"|^\s*[A-Za-z][.)）](?=\s)|(?:https?://|www\.)[!-~]+)",
            rf"(?P<marker>{_START}(?i:(?:unit|lesson|module|chapter|grade|recycle)[\s_-]?\d+"
            rf"|(?:unit|lesson|module) (?:{_ENGLISH_NUMERAL}){_END}|[uml]\d+)"
            rf"|第\s?(?:{_NUMERAL}+|\d+)\s?(?:单元|课时?|模块|章|周|册|页)"
            rf"|^\s*{_NUMERAL}+[、.](?=.*[{HANZI}])|(?:{_NUMERAL}|\d)年级(?:[上下]册?)?)",
            r"(?P<example>例句?[:：]|(?i:e\.g\.|eg[.:：]))",
            rf"(?P<bracket>[{_OPEN}][^{_OPEN}{_CLOSE}]{{0,200}}[{_CLOSE}])",
            rf"(?P<meaning>(?:{_LATIN_IN_CHINESE}|\d+(?=[月点号岁年个]))?"
            rf"[{HANZI}](?:[{HANZI}·]|(?:…+|\.{{3,6}})(?=[{HANZI}])|(?<=卡拉)OK)*)",
            r"(?P<code>(?:[A-Z]{2,3}\d|\d[A-Z])(?![A-Za-z\d]))",  # MP3, 3D
            rf"(?P<number>\d+(?:(?:st|nd|rd|th){_END})?|[\u2460-\u249b\u2776-\u2793])",
            rf"(?P<word>(?:(?!{_LATIN_IN_CHINESE})[{LETTER}])+)",
            rf"(?P<aside>(?:(?![{LETTER}{HANZI}])[^\W\d_]|\ufffd)+|\?\?+)",
        )
    )
)
KINDS = {kind.name.lower(): kind for kind in Kind} | {"number": Kind.ROUTINE, "code": Kind.WORD}
HAS_HANZI = re.compile(f"[{HANZI}]")
HAS_TONE = re.compile(f"[{TONES}]")
LONGEST_RUN = 2000  # characters of words with only spaces between; a longer run is cut in two
JOINS = re.compile(r"  ?|['’-]|\s?(?:\.{3,6}|…+)\s?")  # within a phrase
ABBREVIATION = re.compile(r"\b(?:[A-Za-z]|Mrs?|Ms|Dr|St|sb|sth)$")  # a full stop follows
# Wide letters, ligatures and the radicals that come out of PDFs, but no Chinese punctuation.
COMPATIBLE = re.compile(
    "[\xa0\u2000-\u200a\u3000\u2e80-\u2fdf\ufb00-\ufb06＃＆＇＊－-９＝Ａ-｝\U0001d400-\U0001d7ff]"
)
MARKUP = (
    (re.compile(r"(?is)<(style|script)\b[^<]*</\1>|\[sound:[^\[\]]*\]"), " "),
    (re.compile(r"\{\{c\d+::([^{}:]*)(?:::[^{}]*)?\}\}"), r"\1"),  # Anki's cloze
    (re.compile(r"(?i)</?(?:br|div|p|li|td|tr|hr|img)\b[^<>]*>"), "\n"),
    (re.compile(r"(?i)</?(?:[abiu]|em|strong|span|font|su[bp]|[ou]l|h\d|table)\b[^<>]*>"), ""),
)
UNDRAWN_PHONETICS = re.compile(rf"[/\[]?[a-z':.]{{0,20}}[{IPA}][a-z':.(){IPA}]*[/\]]?")
DRAWN_OR_NOT = re.compile(
    f"(?:{EMOJI})|(?P<other>[^ -~\xa1-\xff{TONES}{HANZI}‐-―‘’“”•…①-⑳■□●○★☆√←-↓\u3000-\u30ff！-～])"
)
SPELLINGS = re.compile(r"(?<=[a-z])\((?:e?s\)|([a-z]{1,2})\)(?=[a-z]))")  # shoe(s), colo(u)r


def cleaned(text: str) -> str:
    """Without markup, entities and wide forms."""
    if "<" in text or "[s" in text or "{{" in text:
        for pattern, replacement in MARKUP:
            text = pattern.sub(replacement, text)
    if "&" in text:
        text = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", INVISIBLE.sub("", text))
        text = COMPATIBLE.sub(lambda char: unicodedata.normalize("NFKC", char[0]), text)
    return SPELLINGS.sub(r"\1", text).strip()


def quotable(text: str) -> str:
    """For the preview, whose font has no phonetic symbols and only some scripts."""
    text = " ".join(UNDRAWN_PHONETICS.sub("/…/", text).split())
    return DRAWN_OR_NOT.sub(lambda found: found[0] if _drawn(found) else "□", text)


def _drawn(found: re.Match[str]) -> bool:
    return not found["other"] and is_emoji(found[0])


def scan(text: str, column: int = 0) -> list[Piece]:
    """The pieces of a cleaned cell. Words with only a space or a hyphen between are one phrase."""
    pieces: list[Piece] = []
    for piece in _tokens(text, column):
        last = pieces[-1] if pieces else None
        if last and last.kind is piece.kind is Kind.WORD and _continues(last.text, piece.before):
            joint = " " if "…" in piece.before or ".." in piece.before else piece.before
            pieces[-1] = last._replace(text=last.text + joint + piece.text, after=piece.after)
        else:
            pieces.append(piece)
    return [
        piece._replace(kind=Kind.ASIDE)
        if piece.kind is Kind.WORD and HAS_TONE.search(piece.text)
        else piece
        for piece in pieces
    ]


def _continues(phrase: str, gap: str) -> bool:
    abbreviated = gap in (".", ". ") and ABBREVIATION.search(phrase[-4:])
    return len(phrase) < LONGEST_RUN and bool(JOINS.fullmatch(gap) or abbreviated)


def _tokens(text: str, column: int) -> Iterator[Piece]:
    end, previous = 0, None
    for found in TOKEN.finditer(text):
        before, end = text[end : found.start()], found.end()
        if found.lastgroup == "bracket":
            yield from _bracketed(found[0], before, previous, column)
            continue
        kind = KINDS[found.lastgroup or ""]
        previous = kind if kind in (Kind.WORD, Kind.MEANING) and not previous else previous
        yield Piece(kind, found[0], before, text[end : end + 1], column)


def _bracketed(text: str, before: str, first: Kind | None, column: int) -> list[Piece]:
    """English in brackets is the word in 苹果(apple), but a remark in foot (pl. feet)."""
    inner = scan(text[1:-1], column)
    kinds = {piece.kind for piece in inner}
    if kinds == {Kind.MEANING}:
        return [Piece(Kind.MEANING, f"（{quotable(text[1:-1])}）", before, "", column)]
    if Kind.WORD in kinds and (first is Kind.WORD or Kind.MEANING in kinds) and first:
        return [Piece(Kind.ASIDE, text, before, "", column)]
    return [piece._replace(before=piece.before or "(") for piece in inner]
