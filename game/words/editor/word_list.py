"""The editor's list of words, with its search and tools. Only the rows in view exist."""

from collections.abc import Callable, Mapping
from functools import partial

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.field import TextField
from game.engine.ui.controls.scroll import ListView
from game.engine.ui.dialogs.dialog import confirm, toast
from game.engine.ui.layout import Column, Flow, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Size, Widget
from game.words.editor.entry_dialog import BLANK, EntryDialog
from game.words.editor.rows import ROW_HEIGHT, Removable, RowControl, draw_entry, focus_row
from game.words.rules.entries import MOST_ENTRIES, Entry, letters_of, plain
from game.words.rules.lists import WordList
from game.words.style import ACCENT, INK, MUTED, SMALL, fitted, icon_texture

TOOLS = {"paste": "粘贴", "import": "导入", "packs": "词包", "export": "导出"}


class _Word(RowControl):
    entry, lower = BLANK, False

    def paint(self, pen: Canvas) -> None:
        super().paint(pen)
        draw_entry(pen, self.entry, self.bounds, self.bounds.h / 2, lower=self.lower)


class _WordRow(Removable):
    def __init__(self, edit: Callable[[Entry], object], remove: Callable[[Entry], object]) -> None:
        word = self._word = _Word("", lambda: edit(self._word.entry))
        super().__init__(word, lambda: remove(word.entry), "")

    def show(self, entry: Entry, lower: bool) -> None:
        word = self._word
        word.entry, word.lower, word.text = entry, lower, entry.word
        word.name, self.cross.name = f"word.{entry.word}", f"remove.{entry.word}"
        word.repaint()


class _ListButton(Button):
    """The list's name over its length. It opens the others."""

    caption = ""

    def least(self) -> Size:
        return self.finger, self.finger

    def paint(self, pen: Canvas) -> None:
        area = self.bounds
        self.theme.draw_button(pen, area, self.tone, self.look)
        if self.ringed:
            self.theme.draw_focus(pen, area)
        room, y = area.w - 84, area.h / 2
        size = fitted(pen, self.text, 28, room, least=20)
        pen.text(self.text, 20, y - 14, INK, size=size, face=Face.BOLD, width=room)
        pen.text(self.caption, 20, y + 18, MUTED, size=SMALL, width=room)
        pen.image(icon_texture("down"), Rect.around(area.w - 36, y, 36, 36), tint=ACCENT)


class WordRows(Column):
    """`change` is called with all entries after each edit. `commands` has `lists` and the tools."""

    def __init__(
        self,
        change: Callable[[tuple[Entry, ...]], object],
        commands: Mapping[str, Callable[[], object]],
    ) -> None:
        self.entries: tuple[Entry, ...] = ()
        self._change, self._matches, self._lower = change, list[Entry](), False
        self._title = _ListButton("", commands["lists"], name="lists")
        self._query = TextField(
            name="filter", hint="搜索", limit=20, change=lambda _: self._filter(), filters=True
        )
        self._list = ListView(0, ROW_HEIGHT, self._row, self._fill)
        self._empty = Label(muted=True, align=CENTER)
        self.add_button = Button("添加", self._add, name="add", tone=Tone.PRIMARY)
        tools = (
            self.add_button,
            *(Button(text, commands[name], name=name) for name, text in TOOLS.items()),
            Button("清空", self._clear, name="clear"),
        )
        super().__init__(
            Row(self._title.growing(3), self._query.growing(2), gap=10),
            Flow(*(tool.growing() for tool in tools), gap=8),
            Widget(self._list, self._empty).growing(),
            gap=12,
        )

    def show(self, words: WordList, lists: int, *, lower: bool) -> None:
        self._title.text = words.name
        self._title.caption = f"{len(words.entries)} 个单词 · 共 {lists} 份词表"
        self._title.repaint()
        if words.entries is not self.entries or not words.entries or lower != self._lower:
            self.entries, self._lower = words.entries, lower
            self._filter(keep_place=True)

    def show_from_top(self) -> None:
        self._query.value = ""
        self._filter()

    def _filter(self, *, keep_place: bool = False) -> None:
        query = plain(self._query.value).upper()
        letters = letters_of(query) if query.isascii() else ""
        self._matches = [
            entry
            for entry in self.entries
            if (letters and letters in entry.word)
            or query in entry.meaning.upper()
            or query in entry.emoji
        ]
        self._list.reload(len(self._matches))
        if not keep_place:
            self._list.scroll_to(0)
        self._empty.visible = not self._matches
        self._empty.text = (
            "没有找到"
            if self.entries
            else "词表是空的\n添加单词，或者粘贴、导入一份\n也可以把文件拖进来"
        )

    def _row(self, index: int) -> Widget:
        return self._fill(_WordRow(self._edit, self._remove), index)

    def _fill(self, row: _WordRow, index: int) -> _WordRow:
        row.show(self._matches[index], self._lower)
        return row

    def _take(self, entries: tuple[Entry, ...]) -> None:
        self._change(entries)
        self.show_from_top()

    def _add(self) -> None:
        if len(self.entries) >= MOST_ENTRIES:
            toast(self, f"词表最多 {MOST_ENTRIES} 个单词")
            return
        taken = {entry.word for entry in self.entries}
        self.push(
            EntryDialog("添加单词", BLANK, taken, lambda new: self._take((new, *self.entries)))
        )

    def _edit(self, old: Entry) -> None:
        def replace(new: Entry) -> None:
            self._change(tuple(new if entry is old else entry for entry in self.entries))
            focus_row(self._list, f"word.{new.word}", self.add_button)

        taken = {entry.word for entry in self.entries if entry is not old}
        self.push(EntryDialog("修改单词", old, taken, replace))

    def _remove(self, old: Entry) -> None:
        index = self._matches.index(old)
        self._change(tuple(entry for entry in self.entries if entry is not old))
        following = self._matches[index : index + 1] or self._matches[-1:]
        focus_row(
            self._list, f"remove.{following[0].word}" if following else "add", self.add_button
        )

    def _clear(self) -> None:
        message = f"删除词表里的全部 {len(self.entries)} 个单词？点“应用更改”之后才会生效。"
        confirm(self, "清空词表", message, "清空", partial(self._take, ()))
