"""File browsers that work by finger, mouse and keys: for one file, several, or a folder."""

import os
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path

from game.engine.errors import explain
from game.engine.input.events import Action, Phase
from game.engine.paths import unused_path
from game.engine.system.filesystem import (
    PICTURE_SUFFIXES,
    Entry,
    is_file,
    is_folder,
    list_folder,
    list_places,
    picture_thumbnail,
    printable,
)
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.dialogs.dialog import Dialog, confirm
from game.engine.ui.dialogs.file_list import FileList, Thumbnailer
from game.engine.ui.layout import Column, Flow
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget

LONGEST_STEM = 40
FEW_MARKS = 5
TYPING_SECONDS = 1.0  # a longer pause begins another name
REMEMBERED = "local/folder/"  # then the purpose; `local/` records belong to this computer alone


class _PathLabel(Label):
    """Too long a path loses its beginning, not its end."""

    def paint(self, pen: Canvas) -> None:
        shown = self.text
        while len(shown) > 2 and pen.text_width(shown) > self.bounds.w:
            shown = "…" + shown[2:]
        pen.text(shown, 0, self.bounds.h / 2, self.theme.muted)
        pen.texts = [self.text]


class Browser(Dialog):
    """Walks the folders. They are listed on a thread, since a network drive may take a while.

    It starts where the player last was for the same `purpose`, even if nothing was chosen there.
    """

    def __init__(
        self,
        host: Widget,
        title: str,
        suffixes: Collection[str],
        *buttons: Button,
        purpose: str,
        picks_files: bool = True,
        on_mark: Callable[[Entry], object] | None = None,
        thumbnailer: Thumbnailer = picture_thumbnail,
    ) -> None:
        self._services = services = host.desktop.services
        self._suffixes, self._key = suffixes, REMEMBERED + (purpose or "".join(sorted(suffixes)))
        self._folder: Path | None = None  # None in the list of places
        self._typed = ""
        self._request = 0  # the answer to an older one is dropped
        self._where, self._note = _PathLabel(wraps=False), Label(muted=True)
        self._empty = Label(muted=True, align=CENTER)
        tiled = not PICTURE_SUFFIXES.isdisjoint(suffixes)
        self._list = FileList(
            self._choose, on_mark, thumbnailer, tiled=tiled, files_enabled=picks_files
        )
        listing = Widget(self._list, self._empty.anchored(0.5, 0.5)).growing()
        body = Column(
            Flow(*self._places(), gap=host.theme.gap / 2), self._where, listing, self._note
        )
        super().__init__(title, body, *buttons, cancel="取消", name="files", span=44, tall=True)
        remembered = services.profile.read(self._key)
        last = [Path(os.fsdecode(remembered))] if remembered and b"\0" not in remembered else []
        self._open(*last, services.folders.documents, Path.home())

    def _places(self) -> list[Widget]:
        documents = self._services.folders.documents
        places = [
            Button("上一级", self._go_up, name="up"),
            Button("文档", partial(self._open, documents), name="documents"),
            Button("主目录", partial(self._open, Path.home()), name="home"),
            Button("别处", self._open_places, name="places"),
        ]
        return [place.growing() for place in places]

    def _open(self, *folders: Path) -> None:
        """Show the first of these that can be listed; if none can, stay and say why."""

        def read() -> Callable[[], object]:
            reasons = []
            for folder in folders:
                try:
                    return partial(self._show, folder, list_folder(folder, self._suffixes))
                except OSError as error:
                    reasons.append(explain(error))
            return partial(self._refuse, f"打不开这个文件夹：{reasons[0]}")

        self._load(read)

    def _open_places(self) -> None:
        self._load(lambda: partial(self._show, None, list_places()))

    def _load(self, read: Callable[[], Callable[[], object]]) -> None:
        self._request = request = self._request + 1
        self._note.text = "正在打开…"
        self._services.jobs.run_apart(
            read, lambda show: self.alive and request == self._request and show()
        )

    def _refuse(self, reason: str) -> None:
        self._note.text = reason

    def _show(self, folder: Path | None, entries: list[Entry]) -> None:
        left, self._folder = self._folder, folder
        if folder and self._request > 1:  # not where it began for want of an unplugged drive
            self._remember(folder)
        self._where.text = printable(str(folder)) if folder else "常用文件夹和磁盘"
        self._empty.text = (
            "" if entries or not self._list.files_enabled else f"这里没有 {self._kinds} 文件"
        )
        self._list.show(entries)
        self._update()
        index = next((n for n, entry in enumerate(entries) if entry.path == left), 0)
        if entries and (index or (self.desktop.shows_focus and not self.focus)):
            self._go_to(index)  # the folder that was left, or the first entry

    def _go_to(self, index: int) -> None:
        self.desktop.refresh()
        self.set_focus(self._list.go_to(index))

    @property
    def _kinds(self) -> str:
        return "、".join(self._suffixes)

    def _update(self) -> None:
        """Bring the note and the buttons up to date."""
        self._note.text = f"请选择 {self._kinds} 文件"

    def _go_up(self) -> None:
        if self._folder and self._folder.parent != self._folder:
            self._open(self._folder.parent)
        else:
            self._open_places()

    def _choose(self, entry: Entry) -> None:
        if entry.is_folder:
            self._open(entry.path)
        else:
            self._pick([entry.path])

    def _pick(self, files: list[Path]) -> None:
        """The player has tapped a file, or dropped some."""

    def _remember(self, folder: Path) -> None:
        self._services.profile.save({self._key: os.fsencode(folder)})

    def _finish(self, folder: Path, then: Callable[[], object]) -> None:
        self._remember(folder)
        self.close_then(then)

    def on_key(self, key: str, phase: Phase) -> bool:
        if key == "backspace" and phase is Phase.PRESS:
            self._go_up()
        elif key in ("home", "end") and phase is Phase.PRESS and self._list.entries:
            self.desktop.shows_focus = True
            self._go_to(0 if key == "home" else len(self._list.entries) - 1)
        return key in ("backspace", "home", "end")

    def on_action(self, action: Action) -> bool:
        """The list turns its pages wherever the focus is."""
        return self._list.on_action(action) or super().on_action(action)

    def on_text(self, text: str) -> bool:
        """Typing the beginning of a name, or of its first character's pinyin, goes to it."""
        if not text.strip():
            return False
        self._typed += text.casefold()
        self._list.clock.cancel_all()
        self._list.clock.after(TYPING_SECONDS, partial(setattr, self, "_typed", ""))
        for index, entry in enumerate(self._list.entries):
            if any(n.startswith(self._typed) for n in (entry.name.casefold(), entry.spelling[1])):
                self.desktop.shows_focus = True
                self._go_to(index)
                break
        return True

    def _pick_some(self, files: list[Path], reason: str) -> None:
        question, pick = f"{reason}只用其余的 {len(files)} 个吗？", partial(self._pick, files)
        confirm(self, "有些文件用不了", question, "继续", pick, Tone.PRIMARY)

    def on_drop(self, files: Sequence[Path]) -> bool:
        """Dropped files are picked, and a dropped folder is opened."""
        if usable := [p for p in files if p.suffix.lower() in self._suffixes and is_file(p)]:
            if left_out := len(files) - len(usable):
                self._pick_some(usable, f"有 {left_out} 个不是可用的 {self._kinds} 文件。")
            else:
                self._pick(usable)
        elif folder := next(filter(is_folder, files), None):
            self._open(folder)
        else:
            self._refuse(f"这里只能用 {self._kinds} 文件")
        return True


class FileBrowser(Browser):
    """Picks a file with one of `suffixes`; or, given `save_as`, a folder to make that file in."""

    def __init__(
        self,
        host: Widget,
        title: str,
        suffixes: Collection[str],
        then: Callable[[Path], object],
        save_as: str | None = None,
        *,
        purpose: str = "",
    ) -> None:
        self._then, self._save_as = then, save_as
        self._accept = Button("保存到这里", self._save, name="save", tone=Tone.PRIMARY)
        self._accept.visible, self._accept.enabled = save_as is not None, False
        buttons = [self._accept] if self._accept.visible else []
        super().__init__(host, title, suffixes, *buttons, purpose=purpose, picks_files=not buttons)

    def _update(self) -> None:
        self._accept.enabled = self._folder is not None
        if self._save_as is None:
            super()._update()
        elif self._folder:
            self._note.text = f"将保存为 {self._target(self._folder).name}"
        else:
            self._note.text = "请选择一个文件夹或磁盘"

    def _pick(self, files: list[Path]) -> None:
        if self._save_as is not None:
            self._open(files[0].parent)
        elif len(files) > 1:
            self._refuse("一次只能选一个文件")
        else:
            self._finish(files[0].parent, partial(self._then, files[0]))

    def _target(self, folder: Path) -> Path:
        """The name may be the player's text, so only its letters and digits reach the path."""
        kept = (c if c.isalnum() else " " for c in (self._save_as or "")[:LONGEST_STEM])
        stem = "_".join("".join(kept).split()) or "未命名"
        return unused_path(folder / f"方寸-{stem}{next(iter(self._suffixes))}")

    def _save(self) -> None:
        if self._folder:
            self._finish(self._folder, partial(self._then, self._target(self._folder)))


class MultiFileBrowser(Browser):
    """Picks one file at a tap; or several, after 多选, a long press, or Ctrl or Shift."""

    def __init__(
        self,
        host: Widget,
        title: str,
        suffixes: Collection[str],
        then: Callable[[list[Path]], object],
        *,
        purpose: str = "",
        thumbnailer: Thumbnailer = picture_thumbnail,
    ) -> None:
        self._then = then
        self._marked: dict[Path, None] | None = None  # in the order chosen, from any folders
        self._last_marked: Entry | None = None
        self._all = Button("全选", self._mark_all, name="select_all")
        self._accept = Button("多选", self._begin_or_accept, name="select", tone=Tone.PRIMARY)
        super().__init__(
            host,
            title,
            suffixes,
            self._all,
            self._accept,
            purpose=purpose,
            on_mark=self._mark,
            thumbnailer=thumbnailer,
        )
        self.back = self._back

    def _back(self) -> None:
        """取消 leaves 多选 first, and asks before it forgets more than a few marks."""
        if self._marked is None:
            self.destroy()
        elif len(self._marked) > FEW_MARKS:
            question = f"已经选了 {len(self._marked)} 个文件。"
            confirm(self, "不选了吗", question, "不选了", self._stop_marking)
        else:
            self._stop_marking()

    def _stop_marking(self) -> None:
        self._marked = None
        self._accept.text, self._accept.name, self._accept.enabled = "多选", "select", True
        self._update()

    def _files(self) -> list[Path]:
        return [entry.path for entry in self._list.entries if not entry.is_folder]

    def _all_marked(self) -> bool:
        return bool(self._marked and self._files() and self._marked.keys() >= {*self._files()})

    def _update(self) -> None:
        self._list.show_marks(self._marked)
        self._all.text = "全不选" if self._all_marked() else "全选"
        self._all.enabled = bool(self._files())
        if self._marked is None:
            self._note.text = "点一个文件，或按“多选”"
            return
        self._note.text = f"已选 {len(self._marked)} 个文件"
        self._accept.text, self._accept.name = "确定", "pick"
        self._accept.enabled = bool(self._marked)

    def _choose(self, entry: Entry) -> None:
        modified = self.desktop.input.keys.down & {"shift", "control", "meta"}
        if entry.is_folder or (self._marked is None and not modified):
            super()._choose(entry)
        else:
            self._mark(entry)

    def _mark(self, entry: Entry) -> None:
        self._marked = marked = self._marked or {}
        entries, last = self._list.entries, self._last_marked
        if "shift" in self.desktop.input.keys.down and last and last in entries:
            start, end = sorted((entries.index(last), entries.index(entry)))
            marked.update(dict.fromkeys(each.path for each in entries[start : end + 1]))
        elif entry.path in marked:
            del marked[entry.path]
        else:
            marked[entry.path] = None
        self._last_marked = entry
        self._update()

    def _mark_all(self) -> None:
        here, marked = dict.fromkeys(self._files()), self._marked or {}
        others = {path: None for path in marked if path not in here}
        self._marked = others if self._all_marked() else others | here
        self._update()

    def _begin_or_accept(self) -> None:
        if self._marked:
            self._pick(list(self._marked))
        else:
            self._marked = {}
            self._update()

    def _pick(self, files: list[Path]) -> None:
        self._finish(files[-1].parent, partial(self._then, files))

    def on_key(self, key: str, phase: Phase) -> bool:
        if self._services.keymaps.layout.get(key, key) == "a" and self.desktop.input.keys.command:
            if phase is Phase.PRESS:
                self._mark_all()
            return True
        return super().on_key(key, phase)


class FolderBrowser(Browser):
    """Picks a folder. Its files with one of `suffixes` are shown, to help the player find it."""

    def __init__(
        self,
        host: Widget,
        title: str,
        suffixes: Collection[str],
        then: Callable[[Path], object],
        *,
        purpose: str = "",
    ) -> None:
        self._then = then
        self._accept = Button("选这个文件夹", self._take, name="pick", tone=Tone.PRIMARY)
        self._accept.enabled = False
        super().__init__(host, title, suffixes, self._accept, purpose=purpose, picks_files=False)

    def _update(self) -> None:
        self._accept.enabled = self._folder is not None
        folders = sum(entry.is_folder for entry in self._list.entries)
        files = len(self._list.entries) - folders
        self._note.text = f"这里有 {files} 个可用的文件、{folders} 个文件夹"

    def _pick(self, files: list[Path]) -> None:
        self._open(files[0].parent)

    def _take(self) -> None:
        if self._folder:
            self._finish(self._folder, partial(self._then, self._folder))
