"""Turns text or a sheet's rows into lines of pieces, without the columns that hold no entries."""

import csv
import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from game.words.rules.entries import letters_of
from game.words.rules.importing.pieces import (
    CONTENT,
    HAS_HANZI,
    Kind,
    Piece,
    cleaned,
    quotable,
    scan,
)
from game.words.rules.importing.suggestions import agrees, word_for
from game.words.rules.library import glossary

LINE_BREAK = re.compile("\r\n?|[\n\x0b\x0c\x85\u2028\u2029]")
DELIMITERS = ("\t", " - ", " – ", " — ", *"|,;，；")  # the likeliest first
LONGEST_QUOTED = 12  # lines in one quoted cell
TABULAR = 0.6  # the share of rows that must agree, for a column to have a character
LONGEST_QUOTE = 300  # characters of a line
MOST_TITLE_ROWS = 4  # above a header
ROSTER = re.compile("姓名.*(?:英文名|英语名|学号|分数|成绩)|学号.*姓名")
WIDEST_TABLE = 100  # columns; a wider row is a run of entries
FULL = 0.9  # the share of rows in which a full column has a value
SHORTEST_TABLE = 3  # rows
DIRECTIVE = re.compile(r"(?i)#[a-z][a-z ]*:|sep=.$|# |//|```")  # for a program, or a comment
ANKI_COLUMN = re.compile(r"#(?:tags|deck|notetype|guid) column:(\d+)")
ANKI_SEPARATOR = re.compile("#separator:(tab|comma|semicolon|pipe)", re.IGNORECASE)
ANKI_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|"}


class Row(NamedTuple):
    number: int
    cells: list[str]
    text: str  # as the preview quotes it


class Skipped(Enum):
    """Why a line holds no entry, as the preview says it."""

    TITLE = "标题"
    HEADER = "表头"
    COMMENT = "注释"
    EXAMPLE = "例句"
    ROSTER = "像是学生名单"
    FORM = "填姓名的地方"
    NO_TEXT = "只有序号、音标之类"


class Role(Enum):
    """What a column's heading says."""

    OTHER = auto()
    MEANING = auto()
    EMOJI = auto()
    WORD = auto()


HEADINGS = {
    Role.OTHER: "no|number|index|id|serial|phonetics?|ipa|pronunciation|pos|part of speech|type"
    "|unit|lesson|page|tags?|notes?|remarks?|comments?|examples?(?: sentences?)?|sentences?"
    "|category|topic|level|plural|pinyin"
    "|.{0,4}(?:序号|编号|音标|发音|词性|词类|页码|备注|例句|例句翻译|分类|类别|复数|拼音|标签|难度)"
    "|单元|课次|课时|年级|主题|过去式",
    Role.MEANING: "meanings?|chinese(?: meaning)?|translations?|definitions?|back"
    "|.{0,4}(?:释义|中文|意思|含义|解释|词义|翻译|汉语|汉译|译文)|背面",
    Role.EMOJI: "emojis?|icons?|pictures?|images?|.{0,2}(?:表情|图标|图片|配图)(?:符号)?",
    Role.WORD: "(?:english |new )?words?|english|vocab(?:ulary)?|terms?|front|phrases?"
    "|.{0,4}(?:单词|英文|英语|词汇|词语|生词|短语|词组|原形)|正面",
}
HEADING_PATTERNS = {role: re.compile(pattern) for role, pattern in HEADINGS.items()}


@dataclass
class Line:
    number: int
    text: str
    pieces: list[Piece]
    dropped: Skipped | None = None
    doubt: str = ""
    lead: tuple[int, Kind] | None = None  # the column and kind that its table's rows begin with

    def of(self, kind: Kind) -> list[Piece]:
        return [piece for piece in self.pieces if piece.kind is kind]


@dataclass
class _Column:
    kinds: Counter[Kind] = field(default_factory=Counter)  # of the cells that hold one kind only
    values: list[str] = field(default_factory=list)

    def holds(self, kind: Kind) -> bool:
        return self.kinds[kind] >= TABULAR * len(self.values) > 0

    @property
    def repeats(self) -> bool:
        """As a topic or a tag does."""
        return 2 * len(set(self.values)) <= len(self.values)


def rows_of(text: str) -> list[Row]:
    """Cells, if most lines share a delimiter. A stray quote spoils no line but its own."""
    lines = LINE_BREAK.split(text)
    delimiter, rows, start = _delimiter(lines), list[Row](), 0
    while start < len(lines):
        line, taken = lines[start].strip(" \ufeff"), 1
        cells = line.split(delimiter) if delimiter else [line]
        if '"' in line and len(delimiter) < 2:
            nearby = (each.strip(" ") + "\n" for each in lines[start : start + LONGEST_QUOTED])
            reader = csv.reader(
                nearby, delimiter=delimiter or "\0", skipinitialspace=True, strict=True
            )
            try:
                cells, taken = next(reader), reader.line_num
            except csv.Error:
                taken = 1
        rows.append(Row(start + 1, cells, line))
        start += taken
    return rows


def _delimiter(lines: list[str]) -> str:
    if named := ANKI_SEPARATOR.search("\n".join(lines[:8])):
        return ANKI_SEPARATORS[named[1].lower()]
    sample = [re.sub(r"&#?\w+;", "", line) for line in lines if line.strip()][:200]
    counts = {each: sum(each in line for line in sample) for each in DELIMITERS}
    return next((each for each in DELIMITERS if counts[each] >= len(sample) / 2), "")


def lines_of(rows: Sequence[Row]) -> list[Line]:
    """Every row that is not blank."""
    lines: list[Line] = []
    table: list[tuple[Line, list[str]]] = []  # the rows since the last header
    roles: dict[int, Role] = {}
    begun = False  # a line of the table looks like an entry
    roster = False
    for row in rows:
        cells = [cleaned(cell) for cell in row.cells]
        pieces = [piece for at, cell in enumerate(cells) for piece in scan(cell, at)]
        if not pieces:
            continue
        line = Line(
            row.number, quotable(cleaned(row.text[:LONGEST_QUOTE])), _without_labels(pieces)
        )
        lines.append(line)
        if DIRECTIVE.match(row.text.lstrip('"')):
            line.dropped = Skipped.COMMENT
            if named := ANKI_COLUMN.match(row.text):
                roles[int(named[1]) - 1] = Role.OTHER
        elif ROSTER.search(row.text) and sum(map(bool, cells)) > 1 and not begun:
            line.dropped, roster = Skipped.HEADER, True
        elif roster and not _is_familiar(line):
            line.dropped = Skipped.ROSTER
        elif (header := _header(line, cells, first=not begun)) is None:
            table.append((line, cells))
            begun = begun or bool(line.of(Kind.WORD) and not line.of(Kind.MARKER))
        else:
            if not roles and len(table) <= MOST_TITLE_ROWS and header:
                for above in (each for each, _ in table if not _is_familiar(each)):
                    above.dropped = Skipped.TITLE
            _set_columns_aside(table, roles)
            roster = False
            line.dropped, roles, table, begun = Skipped.HEADER, header, [], False
    _set_columns_aside(table, roles)
    return lines


def _is_familiar(line: Line) -> bool:
    """Whether it holds a known word with a meaning that fits, or a word with a picture."""
    words, meanings = line.of(Kind.WORD)[:1], line.of(Kind.MEANING)[:2]
    fits = (agrees(letters_of(word.text), each.text) for word in words for each in meanings)
    return any(fits) or bool(words and line.of(Kind.EMOJI))


def _without_labels(pieces: list[Piece]) -> list[Piece]:
    """Without the 单词 of 单词：apple, or of a table that runs across."""
    content = [piece for piece in pieces if piece.kind in CONTENT]
    labels = [p for p in content if p.kind is Kind.MEANING and _role(p.text)]
    across = len(labels) == 1 and len(content) > 2 and len({p.kind for p in content[1:]}) == 1
    if across and labels[0] is content[0] and content[0].column != content[1].column:
        return [piece for piece in pieces if piece is not labels[0]]
    named = {label for label in labels if label.after in tuple(":：") and len(content) > 2}
    return [piece for piece in pieces if piece not in named]


def _role(text: str) -> Role | None:
    name = re.sub(r"[（(].*|[\d\s.:：#*]+$", "", text).strip().casefold()
    return next((role for role, match in HEADING_PATTERNS.items() if match.fullmatch(name)), None)


def _header(line: Line, cells: list[str], *, first: bool) -> dict[int, Role] | None:
    """The role of each column, if the line is a header. `English,英语` is an entry, not one."""
    texts = [piece for piece in line.pieces if piece.kind in (Kind.WORD, Kind.MEANING)]
    if line.of(Kind.EMOJI) or not any(_role(piece.text.split()[0]) for piece in texts):
        return None
    names = [cell for cell in cells if cell]
    if len(names) == 1:
        names = [name for piece in texts for name in piece.text.split()]
    found = [role for role in map(_role, names) if role]
    if not line.of(Kind.WORD):
        is_header = Role.WORD in found and (len(found) > 1 or first)
    elif line.of(Kind.MEANING):
        is_header = len(found) == len(names) and len(set(found)) > 1 and Role.WORD in found
    else:
        enough = len(found) > len(names) / 2 and Role.WORD in found
        is_header = enough and (first or len(found) == len(names) > 1)
    if not is_header:
        return None
    if sum(map(bool, cells)) == 1:
        return {}
    unknown = Role.OTHER if Role.MEANING in found else None
    named = ((at, _role(cell) or unknown) for at, cell in enumerate(cells) if cell)
    return {at: role for at, role in named if role}


def _set_columns_aside(table: list[tuple[Line, list[str]]], roles: dict[int, Role]) -> None:
    """A piece alone cannot show that it is a tag, a topic or a plural, but its column can."""
    wide = [(line, cells) for line, cells in table if sum(map(bool, cells)) > 1]
    columns: dict[int, _Column] = {}
    for line, cells in wide:
        for at, pieces in itertools.groupby(line.pieces, lambda piece: piece.column):
            if kinds := {piece.kind for piece in pieces} - {Kind.ROUTINE, Kind.EMOJI}:
                column = columns.setdefault(at, _Column())
                column.values.append(cells[at])
                column.kinds.update(kinds if len(kinds) == 1 else ())
    named = {at for at, role in roles.items() if role is Role.OTHER}
    glosses = {at for at, role in roles.items() if role is Role.MEANING}
    spare: set[int] = set()
    if len(wide) >= SHORTEST_TABLE:
        columns = {at: column for at, column in columns.items() if at not in named}
        spare = _spare_columns(columns, roles, len(wide))
        glosses |= {at for at, column in columns.items() if column.holds(Kind.MEANING)}
        glosses |= _definitions(columns)
    for line, cells in wide:
        kept = [p for p in line.pieces if p.column not in named or p.kind is Kind.EMOJI]
        if any(piece.kind is Kind.WORD for piece in kept):  # or the row is out of step
            line.pieces = [
                piece._replace(kind=Kind.ASIDE)
                if piece.column in spare and piece.kind in (Kind.WORD, Kind.MEANING)
                else piece
                for piece in kept
            ]
            mixed = {piece.column for piece in line.pieces if piece.kind is Kind.WORD}
            for at in (glosses - spare) & mixed if len(cells) <= WIDEST_TABLE else ():
                line.pieces = list(_with_gloss(line.pieces, at, cells))
    _mark_lead([line for line, _ in wide if line.of(Kind.WORD) and not line.dropped])


def _mark_lead(lines: list[Line]) -> None:
    """Where a row's first cell is blank, the other rows show what would have stood there."""
    firsts = (next(piece for piece in line.pieces if piece.kind in CONTENT) for line in lines)
    starts = Counter((piece.column, piece.kind) for piece in firsts)
    usual = (start for start, count in starts.most_common() if count >= len(lines) / 3)
    lead = min(usual, key=lambda start: start[0], default=None)
    for line in lines:
        line.lead = lead


def _spare_columns(columns: dict[int, _Column], roles: dict[int, Role], rows: int) -> set[int]:
    words = [at for at, column in columns.items() if column.holds(Kind.WORD)]
    meanings = [at for at, column in columns.items() if column.holds(Kind.MEANING)]
    full = {at for at, column in columns.items() if len(column.values) >= FULL * rows}
    spare = set[int]()
    for group in (words, meanings):
        if any(not columns[at].repeats for at in group):
            spare |= {at for at in group if columns[at].repeats and at not in roles}
        if full & set(group):  # a topic in a merged cell stands only in its first row
            spare |= {at for at in group if at < min(full) and at not in roles}
    words, meanings = ([at for at in group if at not in spare] for group in (words, meanings))

    def familiarity(at: int) -> tuple[bool, int]:
        values = columns[at].values
        known = sum(letters_of(value) in glossary() or value in word_for() for value in values)
        return at in roles, known + len(values)

    if words and meanings:  # a column without a partner holds plurals, pinyin or remarks
        spare |= set(sorted(words, key=familiarity, reverse=True)[len(meanings) :])
        remarks = sorted(meanings, key=familiarity, reverse=True)[len(words) :]
        spare |= set(remarks) & full - set(roles)
    return spare


def _definitions(columns: dict[int, _Column]) -> set[int]:
    """The second of two English columns, if it explains the first at some length."""
    if len(columns) != 2 or not all(column.holds(Kind.WORD) for column in columns.values()):
        return set()
    (_, terms), (at, texts) = sorted(columns.items())
    lengths = [
        sum(len(v.split()) for v in each.values) / len(each.values) for each in (terms, texts)
    ]
    return {at} if lengths[1] >= max(3, 2 * lengths[0]) else set()


def _with_gloss(pieces: list[Piece], at: int, cells: list[str]) -> Iterator[Piece]:
    """English inside a column of meanings is part of the meaning: foot 的复数."""
    inside = [p for p in pieces if p.column == at and p.kind in (Kind.WORD, Kind.MEANING)]
    words = [piece for piece in pieces if piece.kind is Kind.WORD]
    mixed = any(word.column == at for word in words) and any(word.column != at for word in words)
    chinese = any(piece.kind is Kind.MEANING for piece in pieces)
    stray = chinese and all(piece.kind is Kind.WORD for piece in inside)  # the row is out of step
    if not mixed or stray or any(piece.kind is Kind.EXAMPLE for piece in pieces):
        yield from pieces
        return
    text = cells[at].split("\n")[0] if HAS_HANZI.match(cells[at]) else cells[at]
    start = max(0, text.find(inside[0].text))
    yield from (p for p in pieces if p.column < at or (p.column == at and p.kind is Kind.EMOJI))
    yield Piece(Kind.MEANING, quotable(text[start:]), column=at)
    yield from (piece for piece in pieces if piece.column > at)
