"""A file browser that works by finger, mouse and keys."""

import os
import string
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from game.engine.errors import explain
from game.engine.geometry import Rect
from game.engine.paths import unused_path
from game.engine.ui.canvas import Canvas
from game.engine.ui.control import Button, Control
from game.engine.ui.dialog import Dialog
from game.engine.ui.display import Label
from game.engine.ui.layout import Column, Row
from game.engine.ui.scroll import ListView
from game.engine.ui.theme import Look, Tone
from game.engine.ui.widget import Widget
from models_procedural.color import fade

LONGEST_STEM = 40


class _Entry(Control):
    def __init__(self, path: Path, folder: bool, command: Callable[[], object]) -> None:
        super().__init__(path.name or str(path), command)
        self._folder = folder

    def paint(self, pen: Canvas) -> None:
        theme, area = self.theme, self.bounds
        if self.look is not Look.READY or self.ringed:
            pen.box(area, fade(theme.accent, 0.25), radius=theme.radius)
        size = theme.text_size
        icon = Rect.around(size, area.h / 2, size * (1.1 if self._folder else 0.75), size * 0.85)
        color = theme.accent if self._folder else theme.muted
        pen.box(icon, color, radius=theme.radius / 4)
        if self._folder:
            pen.box(Rect(icon.x, icon.y - size / 6, size / 2, size / 3), color)
        pen.text(self.text, 2 * size, area.h / 2, theme.ink, width=area.w - 2 * size)


class FileBrowser(Dialog):
    """Picks a file with one of `suffixes`; or, given `save_as`, a folder to make that file in."""

    def __init__(
        self,
        host: Widget,
        title: str,
        suffixes: Collection[str],
        then: Callable[[Path], object],
        save_as: str | None = None,
    ) -> None:
        folders = host.desktop.services.folders
        self._suffixes, self._then, self._save_as = suffixes, then, save_as
        self._entries: list[tuple[Path, bool]] = []
        self._where, self._note = Label(muted=True, wraps=False), Label(muted=True)
        self._list = ListView(0, host.theme.control_height, self._row)
        places = Row(
            Button("上一级", self._go_up, name="up").growing(),
            Button("文档", partial(self._open, folders.documents), name="documents").growing(),
            Button("主目录", partial(self._open, Path.home()), name="home").growing(),
        )
        body = Column(places, self._where, self._list.growing(), self._note)
        save = [Button("保存到这里", self._save, name="save", tone=Tone.PRIMARY)] if save_as else []
        super().__init__(title, body, *save, cancel="取消", name="files", span=34, tall=True)
        self._open(folders.documents if folders.documents.is_dir() else Path.home())

    def _open(self, folder: Path) -> None:
        try:
            with os.scandir(folder) as scan:
                found = [(Path(item), item.is_dir()) for item in scan if item.name[0] != "."]
        except OSError as error:
            self._note.text = f"打不开这个文件夹：{explain(error)}"
            return
        self._folder = folder
        self._where.text = str(folder)
        self._show([item for item in found if item[1] or item[0].suffix.lower() in self._suffixes])

    def _show(self, entries: list[tuple[Path, bool]]) -> None:
        self._entries = sorted(entries, key=lambda entry: (not entry[1], entry[0].name.casefold()))
        self._list.reload(len(entries))
        self._list.scroll_to(0)
        if self._save_as:
            self._note.text = f"将保存为 {self._target().name}"
        else:
            self._note.text = f"请选择 {'、'.join(self._suffixes)} 文件"

    def _go_up(self) -> None:
        if self._folder.parent != self._folder:
            self._open(self._folder.parent)
        elif self._folder.drive:
            drives = (Path(f"{letter}:/") for letter in string.ascii_uppercase)
            self._show([(drive, True) for drive in drives if drive.exists()])

    def _row(self, index: int) -> Widget:
        path, folder = self._entries[index]
        return _Entry(path, folder, partial(self._open if folder else self._pick, path))

    def _pick(self, path: Path) -> None:
        if not self._save_as:
            self.destroy()
            self._then(path)

    def _target(self) -> Path:
        """The name may be the player's text, so only its letters and digits reach the path."""
        stem = "".join(c if c.isalnum() else "_" for c in (self._save_as or "")[:LONGEST_STEM])
        return unused_path(self._folder / f"方寸-{stem}{next(iter(self._suffixes))}")

    def _save(self) -> None:
        self.destroy()
        self._then(self._target())
