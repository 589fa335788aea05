"""Reads a teacher's list: rows of word, emoji and an optional meaning, as text or CSV."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from game.engine.errors import PlayerError, explain
from game.engine.text.emoji import MAY_HOLD_EMOJI, is_emoji
from game.words.rules.entries import MOST_ENTRIES, Entry, make_entry, plain

Row = tuple[int, list[str] | None]
Columns = list[int | None]  # of the word, the emoji and the meaning

LARGEST_TEXT = 2_000_000  # bytes of a file, or characters of a paste
MOST_LINES = 10 * MOST_ENTRIES
SUFFIXES = (".csv", ".txt", ".tsv")
SEPARATOR = re.compile("[,，;；\t]")
LINE_BREAK = re.compile("\r\n?|\n")
MARGIN = re.compile(r"(\d+\.?)?")  # an empty first column, or one that numbers the rows
HEADINGS = (
    re.compile("word|english|vocab|term|单词|英文|英语|词汇|词语|生词"),
    re.compile("emoji|icon|表情|图标|符号"),
    re.compile("meaning|chinese|translation|definition|释义|中文|意思|含义|解释|词义|翻译|汉语"),
)
TOO_MANY = f"词表最多 {MOST_ENTRIES} 个单词，请分成几份。"
NOT_UTF8 = (
    "这个文件不是 UTF-8 编码。在 Excel 里请选“另存为”，类型选“CSV UTF-8”；"
    "在记事本里请选“另存为”，编码选“UTF-8”。"
)


class BadRow(NamedTuple):
    line: int
    reason: str


@dataclass
class Imported:
    entries: list[Entry] = field(default_factory=list)
    bad_rows: list[BadRow] = field(default_factory=list)


def read_file(path: Path) -> Imported:
    try:
        if not path.is_file():
            raise PlayerError("找不到这个文件。")
        if path.stat().st_size > LARGEST_TEXT:
            raise PlayerError(f"文件超过 {LARGEST_TEXT // 10**6} MB。{TOO_MANY}")
        return read_text(path.read_text("utf-8-sig"))
    except UnicodeDecodeError:
        raise PlayerError(NOT_UTF8) from None
    except OSError as error:
        raise PlayerError(f"读不了这个文件：{explain(error)}。") from error


def read_text(text: str) -> Imported:
    """Every row becomes an entry or a bad row, except blank rows, a header and its title."""
    if len(text) > LARGEST_TEXT or len(lines := LINE_BREAK.split(text)) > MOST_LINES:
        raise PlayerError(f"内容太长。{TOO_MANY}")
    firsts = Counter(found[0] for line in lines if (found := SEPARATOR.search(line)))
    separator = max(firsts, key=firsts.__getitem__, default=",")
    rows = [row for row in _rows(lines, separator) if row[1] is None or any(map(plain, row[1]))]
    columns, rows = _skip_header(rows, separator)
    imported, first_lines = Imported(), dict[str, int]()
    for line, cells in rows:
        try:
            if cells is None:
                raise PlayerError("引号没有成对")
            entry = make_entry(*_pick(cells, separator, columns))
            if first_lines.setdefault(entry.word, line) != line:
                raise PlayerError(f"{entry.word} 与第 {first_lines[entry.word]} 行重复")
            imported.entries.append(entry)
        except PlayerError as error:
            imported.bad_rows.append(BadRow(line, str(error)))
        if len(imported.entries) > MOST_ENTRIES:
            raise PlayerError(TOO_MANY)
    return imported


def merged(old: tuple[Entry, ...], new: list[Entry]) -> tuple[Entry, ...]:
    """The new words first; one that was already listed takes its new clue."""
    words = {entry.word for entry in new}
    entries = (*new, *(entry for entry in old if entry.word not in words))
    if len(entries) > MOST_ENTRIES:
        raise PlayerError(f"加起来有 {len(entries)} 个单词，词表最多 {MOST_ENTRIES} 个。")
    return entries


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    """Each row with its line number. A stray quote spoils its own row (None), and no other."""
    start = 0
    while start < len(lines):
        nearby = (line.strip(" \ufeff") + "\n" for line in lines[start : start + 8])
        reader = csv.reader(nearby, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells = next(reader, [])
        except csv.Error:
            cells = None
        if not lines[start].lower().startswith("sep="):  # a note to Excel
            yield start + 1, cells
        start += 1 if cells is None else reader.line_num


def _is_clue(cell: str) -> bool:
    return bool(MAY_HOLD_EMOJI.search(cell)) or is_emoji(cell.strip())


def _split_again(cells: list[str], separator: str) -> list[str]:
    """A row typed by hand may use another separator than its neighbours, or only spaces."""
    if len(cells) == 1 and not SEPARATOR.search(cells[0]):
        return cells[0].split(maxsplit=2)
    if any(SEPARATOR.search(cell) for cell in cells[:2] if len(cells) < 3 or _is_clue(cell)):
        return SEPARATOR.split(separator.join(cells), maxsplit=2)
    return cells


def _skip_header(rows: list[Row], separator: str) -> tuple[Columns | None, list[Row]]:
    """The columns that a header names, and the rows below it. No header follows a word."""
    for index, (_, header) in enumerate(rows):
        names = [plain(cell).casefold() for cell in _split_again(header or [], separator)]
        if any(map(_is_clue, names)):
            break
        columns: Columns = []
        for heading in reversed(HEADINGS):  # 单词释义 is the meaning, not the word
            named = (i for i, name in enumerate(names) if heading.search(name) and i not in columns)
            columns.insert(0, next(named, None))
        if None not in columns[:2]:
            usual = columns[:2] == [0, 1] and not any(names[3:])
            return None if usual else columns, [row for row in rows[index:] if row[1] != header]
    return None, rows


def _pick(cells: list[str], separator: str, columns: Columns | None) -> list[str]:
    """The word, the emoji and the meaning. Without a header, the emoji may be in any column."""
    cells = _split_again(cells, separator)
    if columns:
        return [cells[i] if i is not None and i < len(cells) else "" for i in columns]
    while len(cells) > 2 and MARGIN.fullmatch(plain(cells[0])) and not _is_clue(cells[1]):
        cells = cells[1:]
    cells = [*cells, "", ""]
    emoji = cells.pop(next((i for i in (1, 0, 2) if _is_clue(cells[i])), 1))
    if not plain(cells[0]).isascii() and plain(cells[1]).isascii() and plain(cells[1]).isalpha():
        cells[:2] = cells[1::-1]  # the meaning came first
    return [cells[0], emoji, "，".join(cell.strip() for cell in cells[1:] if cell.strip())]
