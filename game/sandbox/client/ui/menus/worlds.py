"""The list of worlds, and of one world's backups."""

import io
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from panda3d.core import Texture
from PIL import Image

from game.engine.errors import PlayerError
from game.engine.geometry import Rect
from game.engine.jobs import CancelledError, Progress
from game.engine.rendering.graphics import make_texture
from game.engine.saves.backups import Backup, Backups, Repair
from game.engine.text.flow import clip
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.field import ask_text
from game.engine.ui.controls.scroll import ListView
from game.engine.ui.dialogs.backup_list import WARNING, BackupList, Summary, play_time
from game.engine.ui.dialogs.dialog import Dialog, alert, confirm
from game.engine.ui.dialogs.files import FileBrowser
from game.engine.ui.dialogs.work import ask_export, work
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Look, Tone
from game.engine.ui.widget import Widget
from game.sandbox.client.ui.host import Host
from game.sandbox.storage.exchange import (
    Imported,
    export_world,
    import_world,
    packs_lacking,
    packs_left_behind,
)
from game.sandbox.storage.worlds import LONGEST_NAME, THUMBNAIL, Entry, Worlds, opened, peek
from models_procedural.color import CLEAR

ROW = 50
SUFFIXES = [".json"]
FOR_THE_HUB = (".zip", ".db", ".bak")
MODE_NAMES = {"survival": "生存", "creative": "创造"}


def thumbnail_texture(picture: bytes | None) -> Texture | None:
    with suppress(OSError, ValueError, Image.DecompressionBombError):
        image = Image.open(io.BytesIO(picture or b""), formats=["JPEG"])
        return make_texture(image) if image.size == THUMBNAIL else None
    return None


class _EntryRow(Control):
    def __init__(self, entry: Entry, shelf: "_Shelf") -> None:
        super().__init__(entry.name, partial(shelf.choose, entry))
        self._entry, self._shelf, self._picture = entry, shelf, thumbnail_texture(entry.thumbnail)

    def paint(self, pen: Canvas) -> None:
        theme, area, meta = self.theme, self.bounds._replace(h=ROW - 2), self._entry.meta
        theme.draw_well(
            pen, area, theme.raised if self.look is not Look.READY or self.ringed else None
        )
        frame = Rect(3, 3, 74, 42)
        pen.box(frame, theme.raised)
        if self._picture:
            pen.image(self._picture, frame)
        if self._shelf.chosen is self._entry:
            pen.box(area, CLEAR, border=1.5, border_color=theme.accent)
        pen.text(self.text, 84, 10, theme.ink, width=area.w - 90)
        if meta is None:
            pen.text(str(self._entry.problem), 84, 25, theme.readable(WARNING), width=area.w - 90)
            return
        minutes = f"玩了 {play_time(meta.seconds)}"
        pen.text(f"{MODE_NAMES[meta.mode]} · 第 {meta.day} 天 · {minutes}", 84, 24, theme.muted)
        when = meta.played_at[:16].replace("T", " ")
        pen.text(f"{when} · 种子 {meta.seed}", 84, 38, theme.muted, width=area.w - 90)


class _Shelf(Column):
    """Worlds to choose one of. Its buttons act on that one."""

    def __init__(self, empty: str) -> None:
        self.chosen: Entry | None = None
        self._entries: list[Entry] = []
        self._buttons: dict[Button, bool] = {}  # whether each needs a world that can be read
        self._empty = Label(empty, muted=True)
        self._list = ListView(0, ROW, lambda n: _EntryRow(self._entries[n], self))
        super().__init__(self._empty, self._list.growing())

    def button(
        self, text: str, name: str, act: Callable[[Entry], object], *, sound: bool = True
    ) -> Button:
        button = Button(text, lambda: self.chosen and act(self.chosen), name=name)
        self._buttons[button] = sound
        return button

    def show(self, entries: list[Entry], wanted: Path | None = None) -> None:
        wanted = wanted or (self.chosen.path if self.chosen else None)
        self._entries, self._empty.visible = entries, not entries
        self._list.reload(len(entries))
        self.choose(next((e for e in entries if e.path == wanted), next(iter(entries), None)))

    def choose(self, entry: Entry | None) -> None:
        self.chosen = entry
        for button, sound in self._buttons.items():
            button.enabled = entry is not None and (entry.meta is not None or not sound)
        for row in self._list.walk():
            row.repaint()


class _WorldBackups(BackupList):
    subject = "世界"

    def __init__(
        self, host: Widget, worlds: Worlds, world: Entry, changed: Callable[[], object]
    ) -> None:
        self._worlds, self._path, self._changed = worlds, world.path, changed
        super().__init__(
            host, Backups(world.path), f"“{clip(world.name, 14)}”", sound=world.meta is not None
        )

    def summary(self, backup: Backup) -> Summary:
        entry = peek(backup.path)
        if not (meta := entry.meta):
            return Summary(None, str(entry.problem))
        return Summary(
            meta.seconds,
            f"{MODE_NAMES[meta.mode]} · 第 {meta.day} 天",
            thumbnail_texture(entry.thumbnail),
        )

    def back_up(self, progress: Progress) -> None:
        self._worlds.back_up(self._path, progress)

    def restore(self, backup: Backup, progress: Progress) -> Repair:
        return self._worlds.restore(self._path, backup, progress)

    def changed(self) -> None:
        self._changed()


class WorldList(Dialog):
    def __init__(self, game: Host, changed: Callable[[], object]) -> None:
        self._game, self._worlds, self._changed = game, game.worlds, changed
        shelf = self._shelf = _Shelf("还没有世界。回去新建一个，或者导入一个吧。")
        play = shelf.button("进入世界", "play", lambda e: game.open_world(e.path), sound=False)
        play.tone = Tone.PRIMARY
        tools = (
            shelf.button("重命名", "rename", self._ask_name),
            shelf.button("复制", "copy", self._copy),
            shelf.button("备份", "backups", self._show_backups, sound=False),
            shelf.button("压缩", "compact", self._compact),
            shelf.button("导出", "export", self._ask_export),
            Button("导入", self._ask_import, name="import"),
            shelf.button("删除", "delete", self._ask_delete, sound=False),
        )
        body = Column(shelf.growing(), Row(*(each.growing() for each in tools)))
        super().__init__("世界列表", body, play, cancel="返回", name="worlds", span=38, tall=True)
        shelf.show(self._entries())

    def _entries(self) -> list[Entry]:
        """The one last played comes first, even if the clock has been set back since."""
        last = self._game.latest and self._game.latest.path
        return sorted(self._worlds.entries(), key=lambda entry: entry.path != last)

    def _reload(self, chosen: Path | None = None) -> None:
        self._changed()
        self._shelf.show(self._entries(), chosen)

    def _attempt(self, doing: str, change: Callable[[], object]) -> None:
        try:
            change()
        except PlayerError as error:
            alert(self, f"{doing}失败", str(error))
        self._reload()

    def _ask_name(self, entry: Entry) -> None:
        def rename(name: str) -> None:
            self._attempt("重命名", partial(self._worlds.rename, entry.path, name))

        ask_text(self, "重命名", entry.name, rename, limit=LONGEST_NAME)

    def _ask_delete(self, entry: Entry) -> None:
        delete = partial(self._attempt, "删除", partial(self._worlds.delete, entry.path))
        warning = f"“{entry.name}”和它的备份都会被永久删除，无法找回。"
        confirm(self, "删除世界", warning, "删除", delete)

    def _show_backups(self, entry: Entry) -> None:
        self.push(_WorldBackups(self, self._worlds, entry, self._reload))

    def _copy(self, entry: Entry) -> None:
        work(self, "复制", partial(self._worlds.copy, entry.path), self._reload)

    def _compact(self, entry: Entry) -> None:
        def done(sizes: tuple[int, int]) -> None:
            before, after = (f"{size / 2**20:.2f} MB" for size in sizes)
            alert(self, "压缩完成", f"从 {before} 到 {after}，世界里的一切都没有变。")

        work(self, "压缩", partial(self._worlds.compact, entry.path), done)

    def _ask_export(self, entry: Entry) -> None:
        def export(target: Path, progress: Progress) -> str:
            with opened(entry.path) as store:
                export_world(store, target, progress)
            return packs_left_behind(self._worlds.folder.parent)

        ask_export(self, entry.name, SUFFIXES, export)

    def _ask_import(self) -> None:
        self.push(FileBrowser(self, "导入世界", SUFFIXES, self._import, purpose="sandbox.worlds"))

    def on_drop(self, files: Sequence[Path]) -> bool:
        if sources := [file for file in files if file.suffix.lower() in SUFFIXES]:
            self._import(*sources)
        elif any(file.suffix.lower() in FOR_THE_HUB for file in files):
            alert(
                self, "导入世界", "这里导入单个世界的 JSON 文件。这种文件请在大厅的“存档”里导入。"
            )
        else:
            return False
        return True

    def _import(self, *sources: Path) -> None:
        """One that fails does not stop the others."""
        lines: list[str] = []
        added: list[Path] = []

        def note(world: Imported) -> None:
            added.append(world.path)
            lines.extend((f"已导入“{peek(world.path).name}”", packs_lacking(world.lacking)))

        def bring(progress: Progress) -> None:
            for source in sources:
                try:
                    note(import_world(source, self._worlds, self._game.try_world, progress))
                except CancelledError:
                    if not added:
                        raise
                    lines.append("其余的已取消。")
                    break
                except PlayerError as error:
                    lines.append(f"{clip(source.name, 60)}：" * (len(sources) > 1) + str(error))

        def done(_: None) -> None:
            self._reload(added[-1] if added else None)
            title = (
                "导入完成" if len(added) == len(sources) else "导入不完整" if added else "导入失败"
            )
            alert(self, title, "\n".join(filter(None, lines)))

        work(self, "导入", bring, done)
