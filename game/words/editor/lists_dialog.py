"""All of a teacher's lists: open one, make one, or rename, copy, export or delete one."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.field import ask_text
from game.engine.ui.controls.scroll import ListView
from game.engine.ui.dialogs.dialog import Dialog, confirm
from game.engine.ui.layout import Grid, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.words.editor.imports import UNNAMED, Destination
from game.words.editor.rows import TEXT_LEFT, RowControl, RowIcon
from game.words.exports import ask_export
from game.words.rules.library import EASY, levels
from game.words.rules.lists import LONGEST_NAME, WordList
from game.words.style import ACCENT, INK, MUTED, SMALL, draw_tick

ROW_HEIGHT = 92


class Editor(Destination, Protocol):
    @property
    def number(self) -> int: ...
    @property
    def lists(self) -> dict[int, WordList]: ...
    def open_list(self, number: int, then: Callable[[], object]) -> None: ...
    def rename_list(self, number: int, name: str) -> None: ...
    def delete_list(self, number: int) -> None: ...


class _ListRow(RowControl):
    def __init__(
        self, number: int, words: WordList, current: bool, command: Callable[[], object]
    ) -> None:
        super().__init__(words.name, command, name=f"list.{number}")
        self._words, self._current = words, current

    def paint(self, pen: Canvas) -> None:
        super().paint(pen)
        area, words = self.bounds, self._words
        y, room = area.h / 2, area.w - TEXT_LEFT
        pen.emoji(words.pack.icon, Rect.around(40, y, 52, 52))
        if self._current:
            draw_tick(pen, (62, y + 20), 14)
        pen.text(words.name, TEXT_LEFT, y - 16, INK, face=Face.BOLD, width=room)
        shape = f"{words.size}×{words.size} · {levels()[words.level].title}"
        facts = f"{len(words.entries)} 个单词 · {shape}"
        pen.text(facts, TEXT_LEFT, y + 20, MUTED, size=SMALL, width=room)


class ListsDialog(Dialog):
    def __init__(self, editor: Editor) -> None:
        self._editor, self._lists = editor, list(editor.lists.items())
        self._rows = ListView(len(self._lists), ROW_HEIGHT, self._row)
        new = Button("新建词表", self._ask_new, name="new_list", tone=Tone.PRIMARY)
        super().__init__(
            "我的词表", self._rows, new, cancel="返回", name="lists", span=28, tall=True
        )

    def _reload(self) -> None:
        self._lists = list(self._editor.lists.items())
        self._rows.reload(len(self._lists))

    def _row(self, index: int) -> Widget:
        number, words = self._lists[index]
        choose = partial(self._editor.open_list, number, self.destroy)
        more = partial(self._manage, number, words)
        return Row(
            _ListRow(number, words, number == self._editor.number, choose).growing(),
            RowIcon("管理", "more", ACCENT, more, name=f"manage.{number}"),
            gap=0,
        )

    def _ask_new(self) -> None:
        def make(name: str) -> None:
            self._editor.add_list(WordList(name, (), level=EASY), self.destroy)

        ask_text(self, "新词表的名字", UNNAMED, make, limit=LONGEST_NAME)

    def _manage(self, number: int, words: WordList) -> None:
        def rename(name: str) -> None:
            self._editor.rename_list(number, name)
            self._reload()

        def delete() -> None:
            self._editor.delete_list(number)
            self._reload()

        warning = f"“{words.name}”和里面的 {len(words.entries)} 个单词会被删掉，不能恢复。"
        commands: dict[str, tuple[str, Callable[[], object]]] = {
            "rename": (
                "改名",
                partial(ask_text, self, "改名", words.name, rename, limit=LONGEST_NAME),
            ),
            "copy": ("复制一份", partial(self._editor.add_list, words, self.destroy)),
            "export": ("导出", partial(ask_export, self, words)),
            "delete": ("删除", partial(confirm, self, "删除词表", warning, "删除", delete)),
        }
        dialog = Dialog(words.name, grid := Grid(2), cancel="返回", name="manage", span=20)
        for name, (text, command) in commands.items():
            tone = Tone.DANGER if name == "delete" else Tone.PLAIN
            grid.add(Button(text, partial(dialog.close_then, command), name=name, tone=tone))
        self.push(dialog).set_focus(grid.children[0])
