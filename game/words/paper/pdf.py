"""Writes worksheets as a PDF, with real text in embedded fonts."""

import io
import itertools
from collections.abc import Iterable

from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from game.engine.geometry import Point, Rect
from game.engine.jobs import Progress
from game.words.paper.image import BASELINE, FONT_FILES, outlined
from game.words.paper.layout import A4, BLACK, LEFT, Worksheet, draw_keys, draw_sheet
from game.words.rules.puzzle import Puzzle

FONTS = {False: "NotoSansSC", True: "NotoSansSC-Bold"}
TOP = A4[1]  # a PDF measures from the bottom


class _PdfPen:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._forms: dict[str, str] = {}  # each picture is stored once, and shown on every page
        self._style: tuple[bool, float, float] | None = None  # of the last text

    def end_page(self) -> None:
        self._canvas.showPage()
        self._style = None

    def box(
        self, rect: Rect, radius: float, fill: float | None, edge: float | None, weight: float = 1
    ) -> None:
        canvas, self._style = self._canvas, None
        canvas.setFillGray(fill or 0)
        canvas.setStrokeGray(edge or 0)
        canvas.setLineWidth(weight)
        drawn = {"stroke": edge is not None, "fill": fill is not None}
        canvas.roundRect(rect.x, TOP - rect.bottom, rect.w, rect.h, radius, **drawn)

    def line(self, start: Point, end: Point, weight: float, grey: float) -> None:
        canvas = self._canvas
        canvas.setLineCap(1)
        canvas.setStrokeGray(grey)
        canvas.setLineWidth(weight)
        canvas.line(start[0], TOP - start[1], end[0], TOP - end[1])

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        grey: float = BLACK,
        align: float = LEFT,
        *,
        bold: bool = False,
    ) -> None:
        if self._style != (bold, size, grey):
            self._style = (bold, size, grey)
            self._canvas.setFont(FONTS[bold], size)
            self._canvas.setFillGray(grey)
        x = at[0] - align * self.width(text, size, bold=bold)
        self._canvas.drawString(x, TOP - at[1] - BASELINE * size, text)

    def width(self, text: str, size: float, *, bold: bool = False) -> float:
        return float(pdfmetrics.stringWidth(text, FONTS[bold], size))

    def picture(self, emoji: str, rect: Rect) -> None:
        canvas = self._canvas
        if emoji not in self._forms:
            self._forms[emoji] = f"picture{len(self._forms)}"
            canvas.beginForm(self._forms[emoji], 0, 0, 1, 1)
            canvas.drawImage(ImageReader(outlined(emoji)), 0, 0, 1, 1)
            canvas.endForm()
        canvas.saveState()
        canvas.transform(rect.w, 0, 0, rect.h, rect.x, TOP - rect.bottom)
        canvas.doForm(self._forms[emoji])
        canvas.restoreState()


def make_pdf(sheet: Worksheet, source: Iterable[Puzzle], progress: Progress) -> bytes:
    """The pupils' pages, and after them the answer key."""
    for bold, name in FONTS.items():
        if name not in pdfmetrics.getRegisteredFontNames():
            pdfmetrics.registerFont(TTFont(name, str(FONT_FILES[bold])))
    output = io.BytesIO()
    canvas = Canvas(output, A4, initialFontName=FONTS[False], lang="zh-CN")
    canvas.setTitle(sheet.title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("方寸")
    pen, puzzles = _PdfPen(canvas), list[Puzzle]()
    count = sheet.options.versions
    split = 0.6 if sheet.options.answer_key else 0.95
    for puzzle in itertools.islice(source, count):
        progress.report(split * len(puzzles) / count)
        puzzles.append(puzzle)
        draw_sheet(pen, sheet, puzzle, len(puzzles), solved=False)
        pen.end_page()
    starts = range(0, count * sheet.options.answer_key, sheet.keys_per_page)
    for start in progress.stage(split, 0.95).over(starts):
        if count == 1:
            draw_sheet(pen, sheet, puzzles[0], 1, solved=True)
        else:
            draw_keys(pen, sheet, puzzles[start : start + sheet.keys_per_page], start + 1)
        pen.end_page()
    canvas.save()
    return output.getvalue()
