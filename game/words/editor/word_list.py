"""The editor's list of words, with its search and tools. Only the rows in view exist."""

from collections.abc import Callable
from functools import partial

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.control import Button, Control
from game.engine.ui.dialog import confirm, toast
from game.engine.ui.display import Label
from game.engine.ui.field import TextField
from game.engine.ui.layout import Column, Row
from game.engine.ui.scroll import ListView
from game.engine.ui.theme import Look, Tone
from game.engine.ui.widget import Widget
from game.words.editor.entry_dialog import EntryDialog
from game.words.editor.imports import Importer
from game.words.rules.entries import MOST_ENTRIES, Entry, plain
from game.words.style import INK, MUTED, RADIUS, THEME, icon_texture
from models_procedural.color import fade

ROW_HEIGHT = 80


class _Word(Control):
    def __init__(self, entry: Entry, edit: Callable[[], object]) -> None:
        super().__init__(entry.word, edit, name=f"word.{entry.word}")
        self._entry = entry

    def paint(self, pen: Canvas) -> None:
        area, entry = self.bounds, self._entry
        if self.ringed or self.look is not Look.READY:
            pen.box(area.inset(0, 3), THEME.raised, radius=RADIUS)
        if self.ringed:
            THEME.draw_focus(pen, area.inset(6, 8))
        pen.box(Rect(80, area.h - 1, area.w, 1.5), fade(THEME.outline, 0.7))
        pen.emoji(entry.emoji, Rect.around(40, area.h / 2, 52, 52))
        pen.text(entry.word, 84, area.h / 2, INK, face=Face.BOLD)
        left = max(0.54 * area.w, 100 + pen.text_width(entry.word, face=Face.BOLD))
        pen.text(entry.meaning, left, area.h / 2, MUTED, size=26, width=area.w - left - 8)


class _Remove(Control):
    def paint(self, pen: Canvas) -> None:
        center, lit = self.bounds.center, self.ringed or self.look is not Look.READY
        if lit:
            pen.circle(
                center,
                28,
                fade(THEME.danger, 0.14),
                border=3 * self.ringed,
                border_color=THEME.accent,
            )
        tint = THEME.danger if lit else MUTED
        pen.image(icon_texture("cross"), Rect.around(*center, 36, 36), tint=tint)


class WordList(Column):
    """`change` is called with the whole list after each edit."""

    def __init__(self, change: Callable[[tuple[Entry, ...]], object]) -> None:
        self.entries: tuple[Entry, ...] = ()
        self._change, self._matches = change, list[Entry]()
        importer = Importer(self, lambda: self.entries, self._take)
        self._title = Label(face=Face.BOLD, wraps=False)
        self._query = TextField(
            name="filter", hint="搜索", limit=20, change=lambda _: self._filter()
        )
        self._list = ListView(0, ROW_HEIGHT, self._row)
        self._empty = Label(muted=True, align=CENTER)
        self.add_button = Button("添加", self._add, name="add", tone=Tone.PRIMARY)
        tools = (
            self.add_button,
            Button("粘贴", importer.from_text, name="paste"),
            Button("导入", importer.from_file, name="import"),
            Button("词包", importer.from_pack, name="packs"),
            Button("清空", self._clear, name="clear"),
        )
        super().__init__(
            Row(self._title.growing(), self._query.growing()),
            Row(*(tool.growing() for tool in tools), gap=10),
            Widget(self._list, self._empty).growing(),
            gap=12,
        )

    def show(self, entries: tuple[Entry, ...]) -> None:
        if entries is not self.entries or not entries:
            self.entries = entries
            self._title.text = f"词表 · {len(entries)} 个单词"
            self._filter(keep_place=True)

    def _filter(self, *, keep_place: bool = False) -> None:
        query = plain(self._query.value).upper()
        self._matches = [
            entry
            for entry in self.entries
            if query in entry.word or query in entry.meaning.upper() or query in entry.emoji
        ]
        self._list.reload(len(self._matches))
        if not keep_place:
            self._list.scroll_to(0)
        self._empty.visible = not self._matches
        self._empty.text = (
            "没有找到" if self.entries else "词表是空的\n添加单词，或者粘贴、导入一份"
        )

    def _row(self, index: int) -> Widget:
        entry = self._matches[index]
        remove = _Remove("删除", partial(self._remove, index), name=f"remove.{entry.word}")
        word = _Word(entry, partial(self._edit, entry))
        return Row(word.growing(), remove.sized(ROW_HEIGHT, ROW_HEIGHT), gap=0)

    def _focus_on(self, name: str) -> None:
        """Rows are made afresh after an edit, and the keyboard must not lose its place."""
        self.desktop.refresh()
        again = next((widget for widget in self._list.walk() if widget.name == name), None)
        self.screen.set_focus(again or self.add_button)

    def _take(self, entries: tuple[Entry, ...]) -> None:
        self._query.value = ""
        self._change(entries)
        self._filter()

    def _add(self) -> None:
        if len(self.entries) >= MOST_ENTRIES:
            toast(self, f"词表最多 {MOST_ENTRIES} 个单词")
        else:
            self.push(EntryDialog(None, self.entries, lambda new: self._take((new, *self.entries))))

    def _edit(self, old: Entry) -> None:
        def replace(new: Entry) -> None:
            self._change(tuple(new if entry is old else entry for entry in self.entries))
            self._focus_on(f"word.{new.word}")

        self.push(EntryDialog(old, self.entries, replace))

    def _remove(self, index: int) -> None:
        old = self._matches[index]
        self._change(tuple(entry for entry in self.entries if entry is not old))
        following = self._matches[index : index + 1] or self._matches[-1:]
        self._focus_on(f"remove.{following[0].word}" if following else "add")

    def _clear(self) -> None:
        message = f"删除词表里的全部 {len(self.entries)} 个单词？点“应用更改”之后才会生效。"
        confirm(self, "清空词表", message, "清空", partial(self._take, ()))
