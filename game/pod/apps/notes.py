"""备忘录: the list with its search, the editor, and the bin."""

import datetime
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.engine.system import clipboard
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.scroll import ListView
from game.engine.ui.controls.text_area import TextArea
from game.engine.ui.dialogs.dialog import alert, confirm, toast
from game.engine.ui.dialogs.emoji_picker import EmojiPicker
from game.engine.ui.dialogs.files import FileBrowser, FolderBrowser
from game.engine.ui.dialogs.work import work
from game.engine.ui.layout import Column, Row
from game.engine.ui.widget import Widget
from game.pod.rules.notes import LONGEST, TextNote, export_note, export_notes, search
from game.pod.system import System
from game.pod.ui.cells import CardCell, Inset, SlimField, device_theme_of, padded
from game.pod.ui.frost import Frost
from game.pod.ui.page import App, AppPage, Bar, BarButton, NavBar
from game.pod.ui.swipe import SwipeRow, offer_undo
from game.pod.ui.theme import CAPTION, GAP, TARGET
from models_procedural.color import WHITE, rgb

WELCOME = (
    "欢迎使用备忘录 📝\n写下的每个字都会自动保存。\n\n"
    "在列表里左右滑动可以删除。删掉的备忘录在“最近删除”里，随时可以恢复。"
)
SAVE_SECONDS = 0.5  # after the first unsaved keystroke
PAPER, RULE = rgb("#fff9dc"), rgb("#e6d8a0")


def _when(system: System, note: TextNote) -> str:
    then = datetime.datetime.fromtimestamp(note.changed)
    if then.date() == system.now().date():
        return system.time_text(then.hour, then.minute)
    return f"{then.year}/{then.month}/{then.day}"


def _ask_export(page: AppPage, note: TextNote) -> None:
    def save(path: Path) -> None:
        work(
            page,
            "导出",
            lambda _: export_note(note, path),
            lambda _: toast(page, f"已保存到 {path}"),
        )

    title = note.summary()[0]
    page.push(FileBrowser(page, "导出为文本文件", [".txt"], save, title, purpose="pod.export"))


class _Listing(AppPage):
    """The notes that are, or are not, in the bin."""

    def __init__(
        self, app: "NotesApp", name: str, bar: NavBar, *top: Widget, footer: Widget
    ) -> None:
        self.notes_app, self.found = app, list[TextNote]()
        self.rows = ListView(0, TARGET + 4, self._row)
        self.nothing = Label(muted=True, align=CENTER).anchored(0.5, 0.3)
        body = Column(Widget(), *top, Widget(Inset(self.rows), self.nothing).growing(), gap=10)
        super().__init__(app, name, bar, body, footer)
        self.frost = self.add(Frost(self.rows.content))

    def choose(self, note: TextNote) -> None:
        raise NotImplementedError

    def delete(self, note: TextNote) -> None:
        """Into the bin; or, from there, for good."""
        app, binned = self.notes_app, note.deleted

        def undo() -> None:
            note.deleted = binned
            app.store(note)
            self.on_show()

        place = self.found.index(note) if note in self.found else 0
        note.deleted = True
        (app.erase if binned else app.store)(note)
        self.on_show()
        offer_undo(self, f"已删除“{note.summary()[0]}”", undo)
        if self.desktop.shows_focus and self.found:  # the keyboard goes on to the next
            self.desktop.refresh()
            name = f"note.{self.found[min(place, len(self.found) - 1)].number}"
            self.set_focus(next((each for each in self.walk() if each.name == name), None))

    def restore(self, note: TextNote) -> None:
        note.deleted = False
        self.notes_app.store(note)
        self.on_show()

    def show(self, notes: list[TextNote], otherwise: str) -> None:
        self.found, self.nothing.text = notes, "" if notes else otherwise
        self.rows.reload(len(notes))

    def _row(self, index: int) -> Widget:
        note = self.found[index]
        (title, more), when = note.summary(), _when(self.system, note)
        delete = partial(self.delete, note)
        options: dict[str, Callable[[], object]] = {
            "复制全文": partial(clipboard.copy, self, note.text),
            "导出": partial(_ask_export, self, note),
            **({"恢复": partial(self.restore, note)} if note.deleted else {"删除": delete}),
        }
        cell = CardCell(
            title,
            partial(self.choose, note),
            name=f"note.{note.number}",
            note=f"{when}  {more}".rstrip(),
            value="恢复" * note.deleted,
            symbol="",
            bold=True,
        )
        return SwipeRow(cell.offer(options), delete)


class _Index(_Listing):
    legend = (("{remove}", "删除"), ("Ctrl + Z", "撤销删除"))

    def __init__(self, app: "NotesApp") -> None:
        self._query = SlimField(
            name="search", hint="搜索", change=lambda _: self._search(), filters=True
        )
        self._count = Label(size=CAPTION, muted=True, wraps=False)
        self._bin = BarButton("最近删除", lambda: app.open(_Bin(app)), name="bin")
        self._export = BarButton("导出", self._ask_export_all, name="export")
        row = Row(Widget().sized(GAP), self._count.growing(), self._export, self._bin, gap=0)
        footer = Bar(row).sized(height=TARGET)
        new = BarButton(
            "新建", lambda: app.open(_Editor(app, app.blank())), name="new", symbol="write"
        )
        field = padded(self._query.sized(height=TARGET), GAP)
        super().__init__(app, "notes", NavBar("备忘录", new), field, footer=footer)

    def _search(self) -> None:
        self.on_show()
        self.rows.scroll_to(0)

    def on_show(self) -> None:
        notes, query = self.notes_app.notes.values(), self._query.value
        self.show(search(notes, query), "没有找到" if query.strip() else "还没有备忘录")
        self._count.text = f"{len(self.found)} 条备忘录"
        self._export.enabled = bool(self.found)

    def _ask_export_all(self) -> None:
        """Those that are listed: a search narrows the export too."""
        notes = self.found

        def report(folder: Path) -> None:
            alert(self, "导出完成", f"{len(notes)} 个文本文件已保存到 {folder}")

        def save(parent: Path) -> None:
            work(self, "导出", partial(export_notes, notes, parent), report)

        title = f"把 {len(notes)} 条备忘录导出到"
        self.push(FolderBrowser(self, title, [".txt"], save, purpose="pod.export"))

    def choose(self, note: TextNote) -> None:
        self.app.open(_Editor(self.notes_app, note))

    def describe(self) -> dict[str, object]:
        return {"notes": len(self.found)}


class _Bin(_Listing):
    def __init__(self, app: "NotesApp") -> None:
        self._empty = BarButton("清空", self._ask_empty, name="empty")
        hint = Label("点一下恢复，向左滑彻底删除", size=CAPTION, muted=True, align=CENTER)
        footer = Bar(hint).sized(height=TARGET)
        super().__init__(app, "notes.bin", NavBar("最近删除", self._empty), footer=footer)

    def on_show(self) -> None:
        self.show(search(self.notes_app.notes.values(), "", deleted=True), "这里是空的")
        self._empty.enabled = bool(self.found)

    def choose(self, note: TextNote) -> None:
        self.restore(note)

    def _ask_empty(self) -> None:
        def empty() -> None:
            for note in self.found:
                self.notes_app.erase(note)
            self.on_show()

        confirm(self, "清空最近删除？", f"这 {len(self.found)} 条备忘录将无法恢复。", "清空", empty)


class _Paper(TextArea):
    def paint(self, pen: Canvas) -> None:
        pen.box(self.bounds, WHITE if device_theme_of(self).contrast else PAPER)


class _Editor(AppPage):
    legend = (("Ctrl + A C X V", "选择与粘贴"), ("Ctrl + Z", "撤销"))

    def __init__(self, app: "NotesApp", note: TextNote) -> None:
        self._notes_app, self._note, self._unsaved = app, note, False
        self._before = note.text
        paper = self._paper = _Paper(
            note.text,
            name="editor",
            hint="写点什么……",
            limit=LONGEST,
            change=self._typed,
            rule=RULE,
        )
        tools: dict[str, tuple[str, Callable[[], object]]] = {
            "undo": ("撤销", paper.undo),
            "select": ("全选", paper.select_all),
            "copy": ("复制", paper.copy),
            "paste": ("粘贴", paper.paste),
            "emoji": ("表情", self._emoji),
        }
        row = Row(
            *(
                BarButton(text, partial(self._use, act), name=name).growing()
                for name, (text, act) in tools.items()
            ),
            gap=0,
        )
        self._export = BarButton(
            "导出", partial(_ask_export, self, note), name="export", symbol="send"
        )
        bar = NavBar("", self._export, BarButton("删除", self._delete, name="delete", symbol="bin"))
        super().__init__(app, "notes.editor", bar, paper, Bar(row).sized(height=TARGET))
        self._retitle()
        if not note.text:
            self.set_focus(paper)

    def describe(self) -> dict[str, object]:
        return {"note": self._note.text}

    def _retitle(self) -> None:
        day = datetime.date.fromtimestamp(self._note.changed)
        self.bar.retitle(f"{day.month}月{day.day}日" if self._note.text else "新备忘录")
        self._export.enabled = bool(self._note.text.strip())

    def _use(self, tool: Callable[[], object]) -> None:
        self.set_focus(self._paper)
        tool()

    def _emoji(self) -> None:
        self.push(EmojiPicker(self._paper.insert))

    def _typed(self, text: str) -> None:
        self._note.text, self._note.changed = text, self.system.now().timestamp()
        self._note.edit = self._notes_app.edits = self._notes_app.edits + 1
        self._retitle()
        if not self._unsaved:
            self._unsaved = True
            self.clock.after(SAVE_SECONDS, self.save)

    def save(self) -> None:
        if self._unsaved:
            self._unsaved = False
            self._notes_app.store(self._note)

    def on_leave(self) -> None:
        """A note that was wiped goes to the bin as it was; one that never had text is dropped."""
        note = self._note
        if not note.text.strip():
            note.text, note.deleted = self._before, True
        self._unsaved = False
        (self._notes_app.store if note.text.strip() else self._notes_app.erase)(note)

    def _delete(self) -> None:
        self.app.back()
        if self._note.text.strip():
            self._note.deleted = False  # a wiped one has gone to the bin already
            self._notes_app.index.delete(self._note)


class NotesApp(App):
    """Each note is a record of its own, so a keystroke rewrites only one."""

    def start(self) -> None:
        profile = self.system.services.profile
        loaded = (profile.load(key, TextNote) for key in profile.keys("pod/notes/"))
        self.notes = {note.number: note for note in loaded if note}
        if not self.system.load("notes_welcomed", bool) and not self.notes:
            self.system.save("notes_welcomed", True)
            self.store(TextNote(1, WELCOME, self.system.now().timestamp()))
        self.edits = max((note.edit for note in self.notes.values()), default=0)
        self.index = _Index(self)
        self.open(self.index)

    def blank(self) -> TextNote:
        return TextNote(max(self.notes, default=0) + 1, "", self.system.now().timestamp())

    def store(self, note: TextNote) -> None:
        self.notes[note.number] = note
        self.system.save(f"notes/{note.number}", note)

    def erase(self, note: TextNote) -> None:
        self.notes.pop(note.number, None)
        self.system.save(f"notes/{note.number}", None)
