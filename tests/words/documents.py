"""Office files and Anki decks, made by code."""

import io
import sqlite3
import struct
import zipfile
from contextlib import closing
from xml.sax.saxutils import escape

SCHEMAS = "http://schemas.openxmlformats.org"


def archive(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in parts.items():
            file.writestr(name, content)
    return buffer.getvalue()


def xlsx(*sheets):
    """Each sheet is a list of rows, or a mapping of cell names to text."""

    def cell(name, value):
        if isinstance(value, str):
            return f'<c r="{name}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{name}"><v>{value}</v></c>'

    parts, listed, related = {}, "", ""
    for number, sheet in enumerate(sheets, 1):
        if isinstance(sheet, list):
            sheet = {
                f"{chr(65 + x)}{y}": value
                for y, row in enumerate(sheet, 1)
                for x, value in enumerate(row)
                if value != ""
            }
        cells = "".join(f"<row>{cell(*each)}</row>" for each in sheet.items())
        parts[f"xl/worksheets/sheet{number}.xml"] = (
            f"<worksheet><sheetData>{cells}</sheetData></worksheet>"
        )
        listed += f'<sheet name="S{number}" sheetId="{number}" r:id="r{number}"/>'
        related += (
            f'<Relationship Id="r{number}" Target="worksheets/sheet{number}.xml" '
            f'Type="{SCHEMAS}/officeDocument/2006/relationships/worksheet"/>'
        )
    parts["xl/workbook.xml"] = (
        f'<workbook xmlns:r="{SCHEMAS}/officeDocument/2006/relationships">'
        f"<sheets>{listed}</sheets></workbook>"
    )
    parts["xl/_rels/workbook.xml.rels"] = f"<Relationships>{related}</Relationships>"
    parts["_rels/.rels"] = (
        '<Relationships><Relationship Id="r" Target="xl/workbook.xml" '
        f'Type="{SCHEMAS}/officeDocument/2006/relationships/officeDocument"/></Relationships>'
    )
    return archive(parts)


def xls(rows):
    """Excel 97's records, as the one stream of a compound file."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def begin(kind):
        return record(0x809, struct.pack("<HHHHII", 0x600, kind, 0, 0, 0, 0))

    def book(offset):
        sheet = record(0x85, struct.pack("<IHBB", offset, 0, 1, 0) + b"S")
        return begin(5) + record(0x42, struct.pack("<H", 1200)) + sheet + record(0xA)

    labels = b"".join(
        record(0x204, struct.pack("<HHHHB", y, x, 0, len(wide) // 2, 1) + wide)
        for y, row in enumerate(rows)
        for x, text in enumerate(row)
        if (wide := text.encode("utf-16-le"))
    )
    stream = (book(len(book(0))) + begin(0x10) + labels + record(0xA)).ljust(4096, b"\0")
    end, free = 0xFFFFFFFE, 0xFFFFFFFF

    def entry(name, kind, child, start, size):
        wide = f"{name}\0".encode("utf-16-le")
        links = struct.pack("<HBBIII", len(wide), kind, 1, free, free, child)
        return wide.ljust(64, b"\0") + links + bytes(36) + struct.pack("<IQ", start, size)

    header = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(16)
    header += struct.pack("<5H6x9I", 62, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, end, 0, end, 0)
    chain = struct.pack("<10I", 0xFFFFFFFD, end, *range(3, 10), end)
    listing = entry("Root Entry", 5, 1, end, 0) + entry("Workbook", 2, free, 2, len(stream))
    sectors = ((header + bytes(4), b"\xff"), (chain, b"\xff"), (listing, b"\0"))
    return b"".join(data.ljust(512, filler) for data, filler in sectors) + stream


def docx(title, rows):
    def paragraph(text):
        return f"<w:p><w:r><w:t>{escape(text)}</w:t></w:r></w:p>"

    table = "".join(
        "<w:tr>" + "".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) + "</w:tr>"
        for row in rows
    )
    body = f"<w:body>{paragraph(title)}<w:tbl>{table}</w:tbl></w:body>"
    xml = f'<w:document xmlns:w="{SCHEMAS}/wordprocessingml/2006/main">{body}</w:document>'
    return archive({"word/document.xml": xml})


def apkg(rows):
    with closing(sqlite3.connect(":memory:")) as deck:
        deck.execute("CREATE TABLE notes (flds)")
        deck.executemany("INSERT INTO notes VALUES (?)", [("\x1f".join(row),) for row in rows])
        return archive({"collection.anki2": deck.serialize(), "media": "{}"})
