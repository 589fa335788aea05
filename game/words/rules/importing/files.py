"""Reads a word list from pasted text or a file: text, a workbook, a Word file or an Anki deck."""

import io
import itertools
import re
import sqlite3
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

from game.engine.errors import PlayerError, explained
from game.engine.system.filesystem import is_file, printable
from game.words.rules.entries import MOST_ENTRIES
from game.words.rules.importing.grouping import TOO_MANY, gather
from game.words.rules.importing.pieces import quotable
from game.words.rules.importing.preview import Preview
from game.words.rules.importing.tables import Line, Row, lines_of, rows_of

SUFFIXES = (".csv", ".txt", ".tsv", ".xlsx", ".xls", ".docx", ".apkg")
LARGEST_TEXT = 2_000_000  # bytes of a file, or characters of a paste
LARGEST_FILE = 100_000_000  # a workbook or a deck may hold pictures and sounds too
LARGEST_PART = 40_000_000  # of an archive, unpacked
MOST_LINES = 4 * MOST_ENTRIES
MOST_CELLS = 5_000_000  # in the rectangle that a sheet uses
MOST_TOKENS = 30 * MOST_ENTRIES
TOKEN = re.compile("[A-Za-z]+|[\u3400-\u9fff]+|[(（\U0001f000-\U0001faff]")
ENCODINGS = ["utf_8", "utf_16", "gb18030"]
ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
FILLED_CELL = re.compile(rb'<(?:\w+:)?c\b[^<>]*?\br="([A-Z]+)(\d+)"[^<>]*(?<!/)>')
WORD_XML = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
NAMES_A_UNIT = re.compile("(?i)unit|lesson|单元|年级")
STOCK_NAME = re.compile(r"(?i)新建|工作簿|无标题|untitled|(?:book|doc|文档)\d*$")
UNPRINTABLE = re.compile("[\0\ud800-\udfff]|\x1b\\[[0-9;]*m")
UNREADABLE = "文件已损坏或加了密码。请用原来的软件打开，另存一份再导入。"
TOO_LONG = f"内容太长。{TOO_MANY}"


def read_text(text: str) -> Preview:
    return gather(_text_lines(text))


def read_file(path: Path) -> Preview:
    """By what the file holds, since a suffix is often wrong."""
    if not is_file(path):
        raise PlayerError("找不到这个文件。")
    with explained():
        if path.stat().st_size > LARGEST_FILE:
            raise PlayerError(f"文件超过 {LARGEST_FILE // 10**6} MB。{TOO_MANY}")
        data = path.read_bytes()
    if data.startswith(ZIP):
        lines = _archive_lines(data)
    else:
        lines = _workbook_lines(data) if data.startswith(OLE) else _text_lines(_decoded(data))
    preview = gather(lines)
    if not (preview.title and (STOCK_NAME.match(path.stem) or NAMES_A_UNIT.search(preview.title))):
        preview.title = quotable(printable(path.stem)).removeprefix("方寸-").replace("_", " ")
    return preview


def _decoded(data: bytes) -> str:
    from charset_normalizer import from_bytes

    if len(data) > LARGEST_TEXT:
        raise PlayerError(f"文件超过 {LARGEST_TEXT // 10**6} MB。{TOO_MANY}")
    # A word list is all symbols and mixed scripts, which the default threshold takes for noise.
    best = from_bytes(data, cp_isolation=ENCODINGS, threshold=10).best()
    if best is None or str(best).count("\0") > len(data) / 20:
        raise PlayerError("读不出里面的文字。文本文件请存成 UTF-8、UTF-16 或 GB18030（GBK）编码。")
    return str(best)


def _text_lines(text: str) -> list[Line]:
    if len(text) > LARGEST_TEXT or text.count("\n") > 5 * MOST_LINES:
        raise PlayerError(TOO_LONG)
    return _checked_lines(rows_of(UNPRINTABLE.sub("", text)))


def _checked_lines(rows: list[Row]) -> list[Line]:
    rows = [row for row in rows if any(row.cells)]
    text = " ".join(cell for row in rows for cell in row.cells if cell)
    excess = next(itertools.islice(TOKEN.finditer(text), MOST_TOKENS, None), None)
    if excess or len(rows) > MOST_LINES or len(text) > LARGEST_TEXT:
        raise PlayerError(TOO_LONG)
    return lines_of(rows)


def _table_rows(table: Iterable[Iterable[object]]) -> list[Row]:
    cells = ([_cell_text(cell) for cell in row] for row in table)
    return [Row(at + 1, row, " ".join(filter(None, row))) for at, row in enumerate(cells)]


def _cell_text(cell: object) -> str:
    if isinstance(cell, bool):  # Excel turns the words true and false into these
        return str(cell).lower()
    return f"{cell:g}" if isinstance(cell, float) else str(cell)


def _archive_lines(data: bytes) -> list[Line]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = archive.namelist()
            parts = (part for part in archive.infolist() if "media" not in part.filename)
            if sum(p.file_size for p in parts if not p.filename.isdigit()) > LARGEST_PART:
                raise PlayerError(TOO_LONG)
            if "word/document.xml" in names:
                return _checked_lines(_document_rows(archive.read("word/document.xml")))
            if any(name.startswith("collection.anki2") for name in names):
                return _checked_lines(_deck_rows(names, archive.read))
            if "xl/workbook.xml" not in names:
                raise PlayerError("这是一个压缩包，不是词表。请先解压。")
            for name in names:
                if name.startswith("xl/worksheets/"):
                    _check_extent(archive.read(name))
    except (
        zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError,
        ElementTree.ParseError, sqlite3.Error,
    ) as error:  # fmt: skip
        raise PlayerError(UNREADABLE) from error
    return _workbook_lines(data)


def _check_extent(sheet: bytes) -> None:
    """The reader fills in the whole rectangle, and one stray cell far away would exhaust memory."""
    cells = FILLED_CELL.findall(sheet) or [(b"A", b"1")]
    columns = 0
    for letter in max((column for column, _ in cells), key=lambda each: (len(each), each)):
        columns = 26 * columns + letter - ord("A") + 1
    if columns * max(int(row) for _, row in cells) > MOST_CELLS:
        raise PlayerError("表格用到的范围太大。请把单词复制到一张新表里再导入。")


def _workbook_lines(data: bytes) -> list[Line]:
    """Of every sheet that is not hidden."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    lines: list[Line] = []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                continue
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            if sheet.total_height * sheet.total_width > MOST_CELLS or len(lines) > MOST_LINES:
                raise PlayerError(TOO_LONG)
            lines += _checked_lines(_table_rows(sheet.to_python(skip_empty_area=False)))
    except (CalamineError, OSError, ValueError) as error:
        raise PlayerError(UNREADABLE) from error
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # the Rust library's, which has no module
            raise
        raise PlayerError(UNREADABLE) from error
    return lines


def _document_rows(xml: bytes) -> list[Row]:
    """A row for each paragraph, and for each row of a table."""

    def text(element: ElementTree.Element) -> str:
        marks = {f"{WORD_XML}tab": "\t", f"{WORD_XML}br": "\n", f"{WORD_XML}p": "\n"}
        parts = (
            e.text or "" if e.tag == f"{WORD_XML}t" else marks.get(e.tag, "")
            for e in element.iter()
        )
        return "".join(parts).strip()

    def rows() -> Iterator[list[str]]:
        for block in ElementTree.fromstring(xml).iterfind(f"{WORD_XML}body/*"):
            if block.tag == f"{WORD_XML}tbl":
                for row in block.iter(f"{WORD_XML}tr"):
                    yield [text(cell) for cell in row.iterfind(f"{WORD_XML}tc")]
            else:
                yield from (line.split("\t") for line in text(block).split("\n"))

    return _table_rows(rows())


def _deck_rows(names: list[str], read: Callable[[str], bytes]) -> list[Row]:
    """A row for each note, with a cell for each field."""
    if "collection.anki21b" in names:
        raise PlayerError(
            "这是新格式的 Anki 牌组。请在 Anki 里重新导出：选“纯文本格式的笔记”，"
            "或者勾选“支持旧版本的 Anki”。"
        )
    data = bytearray(read(max(name for name in names if name.startswith("collection.anki2"))))
    data[18:20] = b"\1\1"  # a database in memory cannot be in write-ahead mode
    with closing(sqlite3.connect(":memory:")) as deck:
        deck.deserialize(data)
        deck.set_progress_handler(lambda: 1, 100 * MOST_LINES)  # a query that never ends is cut off
        notes = deck.execute("SELECT flds FROM notes LIMIT ?", (MOST_LINES + 1,))
        return _table_rows(str(fields).split("\x1f") for (fields,) in notes)
