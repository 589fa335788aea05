"""Brings in many words at once: from pasted text, from a file, or from a built-in pack."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.engine import clipboard
from game.engine.errors import PlayerError
from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import Canvas
from game.engine.ui.control import Button
from game.engine.ui.dialog import Dialog, alert, toast
from game.engine.ui.display import Drawing, Label
from game.engine.ui.files import FileBrowser
from game.engine.ui.layout import Column, Grid
from game.engine.ui.scroll import ListView
from game.engine.ui.text_area import TextArea
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.words.modes import pack_tiles
from game.words.rules.entries import Entry
from game.words.rules.importing import SUFFIXES, BadRow, Imported, merged, read_file, read_text
from game.words.rules.library import PAIRS, packs
from game.words.style import INK, RADIUS, SMALL, THEME
from models_procedural.color import fade

FORMAT = "一行一个词：单词，表情，释义（可以不填）。也可以直接从 Excel 复制。"
EXAMPLE = "apple，🍎，苹果"
BAD_ROW_HEIGHT = 84
BAD_ROWS_IN_VIEW = 4.5
LONGEST_TYPED = 200_000  # characters


def _paint_bad_row(row: BadRow, pen: Canvas, area: Rect) -> None:
    pen.box(area.inset(0, 4), fade(THEME.danger, 0.08), radius=RADIUS)
    pen.text(f"第 {row.line} 行", 18, 26, THEME.danger, size=SMALL, face=Face.BOLD)
    pen.text(row.reason, 18, 57, INK, size=SMALL, width=area.w - 30)


class Importer:
    def __init__(
        self,
        host: Widget,
        current: Callable[[], tuple[Entry, ...]],
        take: Callable[[tuple[Entry, ...]], object],
    ) -> None:
        self._host, self._current, self._take = host, current, take

    def from_file(self) -> None:
        def chosen(path: Path) -> None:
            self._read(partial(read_file, path))

        self._host.push(FileBrowser(self._host, "导入词表", SUFFIXES, chosen))

    def from_text(self) -> None:
        """The text stays open under the report, so that its bad rows can be mended."""

        def paste() -> None:
            if text := clipboard.paste(dialog):
                self._read(partial(read_text, text), dialog)

        def accept() -> None:
            self._read(partial(read_text, area.value), dialog)

        area = TextArea(name="rows", hint=EXAMPLE, limit=LONGEST_TYPED)
        body = Column(Label(FORMAT, size=24, muted=True), area.growing())
        buttons = (
            Button("读取剪贴板", paste, name="clipboard"),
            Button("导入", accept, name="confirm", tone=Tone.PRIMARY),
        )
        dialog = Dialog("粘贴词表", body, *buttons, cancel="取消", name="paste", span=30, tall=True)
        self._host.push(dialog).set_focus(area)

    def from_pack(self) -> None:
        def choose(name: str) -> None:
            self._report(Imported(list(packs()[name].entries)), dialog)

        offered = {name: pack for name, pack in packs().items() if name != PAIRS}
        body = Grid(4, *pack_tiles(offered, choose).values(), gap=10, padding=4)
        dialog = self._host.push(Dialog("从词包取词", body, cancel="取消", name="packs", span=28))

    def _read(self, read: Callable[[], Imported], source: Dialog | None = None) -> None:
        try:
            imported = read()
            if not imported.entries and not imported.bad_rows:
                raise PlayerError(f"里面没有单词。{FORMAT}")
        except PlayerError as error:
            alert(self._host, "无法导入", str(error))
        else:
            self._report(imported, source)

    def _report(self, imported: Imported, source: Dialog | None) -> None:
        entries, bad = imported.entries, imported.bad_rows

        def finish(*, append: bool) -> None:
            try:
                self._take(merged(self._current() if append else (), entries))
            except PlayerError as error:
                alert(dialog, "无法追加", str(error))
                return
            for each in filter(None, (dialog, source)):
                each.destroy()
            toast(self._host, f"已导入 {len(entries)} 个单词，点“应用更改”后生效")

        body = Column(Label(self._summary(imported)))
        if bad:
            rows = ListView(
                len(bad), BAD_ROW_HEIGHT, lambda i: Drawing(partial(_paint_bad_row, bad[i]))
            )
            body.add(rows.sized(height=BAD_ROW_HEIGHT * min(len(bad), BAD_ROWS_IN_VIEW)))
        buttons = (
            Button("追加", partial(finish, append=True), name="append"),
            Button("替换词表", partial(finish, append=False), name="replace", tone=Tone.PRIMARY),
        )
        dialog = self._host.push(
            Dialog(
                "导入结果",
                body,
                *buttons[: 2 * bool(entries)],
                cancel="取消",
                name="report",
                span=30,
            )
        )

    def _summary(self, imported: Imported) -> str:
        known = {entry.word for entry in self._current()}
        repeated = sum(entry.word in known for entry in imported.entries)
        text = f"读到 {len(imported.entries)} 个单词。"
        if repeated:
            text += f"其中 {repeated} 个已在词表里，追加时以新的为准。"
        if imported.bad_rows:
            text += f"下面 {len(imported.bad_rows)} 行有问题，不会导入："
        return text
