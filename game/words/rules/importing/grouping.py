"""Gathers the pieces of each line into entries, and says what became of every line."""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from game.engine.errors import PlayerError
from game.engine.text.emoji import is_emoji
from game.words.rules.entries import (
    LONGEST_MEANING,
    MOST_ENTRIES,
    Entry,
    letters_of,
    make_entry,
    quoted,
)
from game.words.rules.importing.lines import interpret
from game.words.rules.importing.pieces import CONTENT, Kind, Piece, quotable
from game.words.rules.importing.preview import Dropped, Found, Preview
from game.words.rules.importing.suggestions import likelier_word, suggest, word_for
from game.words.rules.importing.tables import Line, Skipped
from game.words.rules.library import glossary

TOO_MANY = f"词表最多 {MOST_ENTRIES} 个单词，请分成几份。"
SPEECH = re.compile(
    "(?:不?可数|不?及物|情态|助)?(?:名|动|形容|副|介|代|连|数|量|冠|感叹)词(?:短语)?|短语|词组"
    "|noun|verb|adjective|adverb|preposition|pronoun|phrase"
)
SENTENCE_END = tuple(".?!。？！")
SENTENCE = 3  # words, at least
LONGEST_CAPITALS = 4  # of CD in CD机


@dataclass
class _Group:
    """The pieces of one entry."""

    word: Piece | None = None
    meanings: list[Piece] = field(default_factory=list)
    emoji: list[str] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)
    doubt: str = ""

    def take(self, piece: Piece) -> None:
        if piece.kind is Kind.WORD:
            self.word = piece
        elif piece.kind is Kind.MEANING:
            self.meanings.append(piece)
        elif piece.kind is Kind.EMOJI:
            self.emoji.append(piece.text)
        elif piece.kind is Kind.ASIDE:
            self.asides.append(piece.text)

    @property
    def meaning(self) -> str:
        pieces = [p for p in self.meanings if not SPEECH.fullmatch(p.text)] or self.meanings
        text = ""
        for last, piece in zip([None, *pieces], pieces, strict=False):
            gap = piece.before.strip(" ")
            if not last or (
                last.column == piece.column and not gap and "）" in last.text + piece.text
            ):
                text += piece.text
            else:
                text += {";": "；", "；": "；", "、": "、"}.get(gap, "，") + piece.text
        return text[1:-1] if re.fullmatch("（[^（）]*）", text) else text


def _is_sentence(piece: Piece) -> bool:
    return piece.after in SENTENCE_END and len(piece.text.split()) >= SENTENCE


def _uses(sentence: Piece, word: str) -> bool:
    """Whether it is an example of the word, in whatever form."""
    stem = word.lower()[: max(3, len(word) - 1)]
    long = len(sentence.text.split()) >= len(word.split()) + SENTENCE - 1
    return (long or _is_sentence(sentence)) and stem in sentence.text.lower()


def _without_examples(pieces: list[Piece]) -> Iterator[Piece]:
    """An example takes with it the rest of its cell, and a translation in the next."""
    head: Piece | None = None
    example: int | None = None  # its column
    explained = False
    for piece in pieces:
        if piece.kind is Kind.EXAMPLE or (
            head
            and piece.kind is Kind.WORD
            and not _is_sentence(head)
            and (_is_sentence(piece) or (piece.text[0].isupper() and _uses(piece, head.text)))
        ):
            example = piece.column
        translation = piece.kind is Kind.MEANING and example is not None
        inside = piece.column == example and (explained or not translation)
        if piece.kind in (Kind.WORD, Kind.MEANING) and (inside or (translation and explained)):
            yield piece._replace(kind=Kind.ASIDE)
            continue
        if piece.kind is Kind.WORD and head and SPEECH.fullmatch(piece.text.lower()):
            continue
        if piece.kind is Kind.WORD:
            head, example, explained = piece, None, explained and not head
        explained |= piece.kind is Kind.MEANING
        yield piece


def _with_latin_meanings(pieces: list[Piece]) -> list[Piece]:
    """CD机 and foot的复数 are meanings, if the word before still wants one."""
    merged: list[Piece] = []
    for piece in pieces:
        content = [each for each in merged[-6:] if each.kind in (Kind.WORD, Kind.MEANING)]
        last = merged[-1] if merged else piece
        capitals = last.text.isupper() and len(last.text) <= LONGEST_CAPITALS and not piece.before
        wanted = len(content) > 1 and content[-2].kind is Kind.WORD
        inflected = len(content) > 1 and re.match("的(?!士)", piece.text)
        joined = (last.kind, piece.kind) == (Kind.WORD, Kind.MEANING) and not piece.before.strip()
        if joined and last.column == piece.column and ((capitals and wanted) or inflected):
            merged[-1] = last._replace(
                kind=Kind.MEANING, text=last.text + piece.before + piece.text
            )
        else:
            merged.append(piece)
    return merged


def _groups(line: Line) -> list[_Group]:
    """A new entry starts with each word, or with each piece of the kind that leads the line."""
    pieces = _with_latin_meanings(list(_without_examples(line.pieces)))
    content = [piece for piece in pieces if piece.kind in CONTENT]
    if zipped := _zipped(content):
        return zipped
    leader = content[0].kind if content else None
    if content and line.lead and line.lead[0] < content[0].column:
        leader = line.lead[1]
    groups, previous, several = [_Group()], None, len(line.of(Kind.MEANING)) > 1
    for piece in pieces:
        group = groups[-1]
        if piece.kind in CONTENT:
            again = piece.kind is leader and piece.kind is not previous and group.word
            blank_cell = group.meanings and group.meanings[-1].column != piece.column
            wordless = leader is Kind.WORD and blank_cell and several
            if again or (piece.kind is Kind.WORD and (group.word or wordless)):
                groups.append(group := _Group())
            previous = piece.kind
        group.take(piece)
    last = groups[-1]
    if len(groups) > 1 and not last.word and not (last.emoji and last.meanings):
        groups.pop()  # no entry, but more of the one before
        groups[-1].meanings += last.meanings
        groups[-1].emoji += last.emoji
    if len(groups) > 1 and any(group.meanings for group in groups):
        _share_meanings(groups)
    return groups


def _zipped(content: list[Piece]) -> list[_Group]:
    """All the words and then all their meanings, matched by column or else in order."""
    kinds = [piece.kind for piece in content]
    words = [piece for piece in content if piece.kind is Kind.WORD]
    changes = sum(one is not other for one, other in itertools.pairwise(kinds))
    if len(words) < 2 or not changes or changes != len(set(kinds)) - 1:
        return []
    groups = {index: _Group(word) for index, word in enumerate(words)}
    by_column = {word.column: groups[index] for index, word in enumerate(words)}
    for kind in set(kinds) - {Kind.WORD}:
        clues = [piece for piece in content if piece.kind is kind]
        columns = {clue.column for clue in clues}
        if len(by_column) == len(words) and len(columns) > 1 and columns <= set(by_column):
            for clue in clues:
                by_column[clue.column].take(clue)
        elif len(clues) == len(words) and words[1].before.strip() != "/":
            for index, clue in enumerate(clues):
                groups[index].take(clue)
        else:
            return []
    return list(groups.values())


def _share_meanings(groups: list[_Group]) -> None:
    """In mum/mom 妈妈 the meaning is for both. Any other word without one is in doubt."""
    for group, following in reversed(list(zip(groups, [*groups[1:], None], strict=True))):
        if group.meanings or group.emoji or not group.word:
            continue
        if following and following.word and following.word.before.strip() in ("/", "="):
            group.meanings, group.emoji = following.meanings, following.emoji
        else:
            group.doubt = "同一行还有别的单词，它没有分到释义"
            if following and following.meanings:
                following.doubt = "同一行还有别的单词，请核对释义"


def _shortened(meaning: str) -> str:
    kept = meaning[: LONGEST_MEANING + 1]
    cut = max(map(kept.rfind, "，；、 "))
    return kept[:cut] if cut > 0 else kept[:-1]


def _found(group: _Group, line: Line, *, capitalised: bool) -> Found:
    """Raises a `PlayerError` that says why the pieces make no entry."""
    if not group.word:
        raise PlayerError("没有英文单词")
    text, meaning, doubt = group.word.text, group.meaning, group.doubt or line.doubt
    usual = glossary().get(letters_of(text), [Entry("", "")])[0].text()
    if usual.lower() == text.lower() and (capitalised or text.islower()):
        text = usual
    elif capitalised and text == text.capitalize():
        text = text.lower()
    pictures = [emoji for emoji in group.emoji if is_emoji(emoji)]
    if len(meaning) > LONGEST_MEANING:
        meaning, doubt = _shortened(meaning), "释义太长，只留了前面的"
    if len(set(pictures)) > 1:
        doubt = "有几个表情，只用了第一个"
    elif group.emoji and not pictures:
        doubt = "游戏里没有原来那个表情的图片"
    if _is_sentence(group.word):
        doubt = "像是一个句子"
    if any("\ufffd" in text for text in group.asides):
        doubt = "这一行有乱码"
    given = make_entry(text, next(iter(pictures), ""), meaning)
    entry = suggest(given)
    if not (entry.emoji or entry.meaning or doubt):
        doubt = "没有图片和释义，题目里会直接写出这个词"
    asides = quotable(" ".join(text for text in group.asides if text.strip("?")))
    suggested = (entry.emoji != given.emoji, entry.meaning != given.meaning)
    return Found(entry, line.number, *suggested, doubt, asides, line.text)


def _mostly_capitalised(lines: Iterable[Line]) -> bool:
    """Whether words known to be common nouns have capitals, which then mark no names."""
    words = (word.text for line in lines if not line.dropped for word in line.of(Kind.WORD))
    senses = ((text, glossary().get(letters_of(text))) for text in words)
    initials = [text[0] for text, known in senses if known and known[0].text().islower()]
    return sum(map(str.isupper, initials)) > len(initials) / 2


def gather(lines: list[Line]) -> Preview:
    lines = interpret(lines)
    preview, first_lines = Preview(), dict[str, int]()
    capitalised = _mostly_capitalised(lines)
    english = any(line.of(Kind.WORD) for line in lines)
    for line in lines:
        groups = _groups(line)
        words = line.of(Kind.WORD)
        if len(words) == 1 and _is_sentence(words[0]) and preview.found:
            is_example = _uses(words[0], preview.found[-1].entry.text())
            line.dropped = line.dropped or (Skipped.EXAMPLE if is_example else None)
        if (
            line.of(Kind.MEANING)
            and not words
            and not preview.found
            and not line.dropped
            and english
        ):
            line.dropped = Skipped.TITLE
        if line.dropped is Skipped.TITLE and not preview.found:
            preview.title = preview.title or line.text.strip(",;，；#|*\"' ")
        for group in groups[:1] if line.dropped else groups:
            word = group.word.text if group.word else word_for().get(group.meaning, "")
            attempt = Entry(letters_of(word), "".join(group.emoji[:1]), group.meaning, word)
            if line.dropped:
                preview.dropped.append(
                    Dropped(line.number, line.text, line.dropped.value, True, attempt)
                )
                continue
            try:
                found = _found(group, line, capitalised=capitalised)
                if attempt.word in first_lines:
                    raise PlayerError(f"{quoted(word)}在第 {first_lines[attempt.word]} 行已经有了")
            except PlayerError as error:
                text = line.text if len(groups) == 1 else f"{word} {group.meaning}".strip()
                preview.dropped.append(Dropped(line.number, text, str(error), False, attempt))
            else:
                first_lines[found.entry.word] = line.number
                preview.found.append(found)
            if max(len(preview.found), len(preview.dropped) / 4) > MOST_ENTRIES:
                raise PlayerError(TOO_MANY)
    for found in preview.found:
        if letters_of(other := likelier_word(found.entry)) in first_lines:
            slipped = f"{quoted(found.entry.meaning)}通常是 {other} 的意思，是不是错位了？"
            found.doubt = found.doubt or slipped
    return preview
