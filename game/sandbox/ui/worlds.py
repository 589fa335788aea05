"""The list of worlds, and of one world's backups."""

import io
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

from game.engine.backups import Backup, Backups
from game.engine.errors import PlayerError
from game.engine.geometry import Rect
from game.engine.graphics import make_texture
from game.engine.jobs import Progress
from game.engine.ui.canvas import Canvas
from game.engine.ui.control import Button, Control
from game.engine.ui.dialog import Dialog, alert, confirm
from game.engine.ui.display import Label
from game.engine.ui.field import ask_text
from game.engine.ui.files import FileBrowser
from game.engine.ui.layout import Column, Row
from game.engine.ui.scroll import ListView
from game.engine.ui.theme import Look, Tone
from game.engine.ui.work import ask_export, work
from game.sandbox.exchange import export_world, import_world
from game.sandbox.saves import LONGEST_NAME, THUMBNAIL, Entry, Worlds, opened, peek
from models_procedural.color import CLEAR, rgb

if TYPE_CHECKING:
    from game.sandbox.game import SandboxGame

ROW = 50
MODE_NAMES = {"survival": "生存", "creative": "创造"}


class _EntryRow(Control):
    def __init__(self, title: str, entry: Entry, shelf: "_Shelf") -> None:
        super().__init__(title, partial(shelf.choose, entry))
        self._entry, self._shelf, self._picture = entry, shelf, None
        with suppress(OSError, ValueError, Image.DecompressionBombError):
            image = Image.open(io.BytesIO(entry.thumbnail or b""), formats=["JPEG"])
            self._picture = make_texture(image) if image.size == THUMBNAIL else None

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
            pen.text(str(self._entry.problem), 84, 25, rgb("#ff8a78"), width=area.w - 90)
            return
        minutes = f"玩了 {meta.seconds // 60:.0f} 分钟"
        pen.text(f"{MODE_NAMES[meta.mode]} · 第 {meta.day} 天 · {minutes}", 84, 24, theme.muted)
        when = meta.played_at[:16].replace("T", " ")
        pen.text(f"{when} · 种子 {meta.seed}", 84, 38, theme.muted, width=area.w - 90)


class _Shelf(Column):
    """Worlds to choose one of. Its buttons act on that one."""

    def __init__(self, empty: str, title: Callable[[Entry], str]) -> None:
        self.chosen: Entry | None = None
        self._entries: list[Entry] = []
        self._buttons: dict[Button, bool] = {}  # whether each needs a world that can be read
        self._empty = Label(empty, muted=True)
        self._list = ListView(
            0, ROW, lambda n: _EntryRow(title(self._entries[n]), self._entries[n], self)
        )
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


class BackupList(Dialog):
    def __init__(self, worlds: Worlds, world: Entry, changed: Callable[[], object]) -> None:
        self._worlds, self._world, self._changed = worlds, world, changed
        self._backups: dict[Path, Backup] = {}
        self._shelf = _Shelf(
            "还没有备份。游玩时每十分钟、以及退出世界时，都会自动备份。",
            lambda entry: f"{self._backups[entry.path].when} 的备份",
        )
        add = Button("立即备份", self._add, name="back_up")
        add.enabled = world.meta is not None
        restore = self._shelf.button("恢复", "restore", self._ask_restore)
        restore.tone = Tone.PRIMARY
        super().__init__(
            "备份", self._shelf, add, restore, cancel="返回", name="backups", span=34, tall=True
        )
        self._reload()

    def _reload(self, _: object = None) -> None:
        self._backups = {backup.path: backup for backup in Backups(self._world.path).all()}
        self._shelf.chosen = None
        self._shelf.show([peek(path) for path in self._backups])

    def _add(self) -> None:
        work(self, "备份", partial(self._worlds.back_up, self._world.path), self._reload)

    def _ask_restore(self, entry: Entry) -> None:
        def done(aside: Path | None) -> None:
            self._changed()
            kept = f"损坏的原文件留在 {aside}" if aside else "恢复之前的样子成了最新的一份备份。"
            alert(self, "恢复完成", kept, self.destroy)

        backup = self._backups[entry.path]
        restore = partial(self._worlds.restore, self._world.path, backup)
        question = f"让世界回到 {backup.when} 的样子？现在的样子会先留一份。"
        confirm(
            self,
            "恢复备份",
            question,
            "恢复",
            partial(work, self, "恢复", restore, done),
            Tone.PRIMARY,
        )


class WorldList(Dialog):
    def __init__(self, game: "SandboxGame", changed: Callable[[], object]) -> None:
        self._game, self._worlds, self._changed = game, game.worlds, changed
        shelf = self._shelf = _Shelf("还没有世界。回去新建一个，或者导入一个吧。", lambda e: e.name)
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
        shelf.show(self._worlds.entries())

    def _reload(self, chosen: Path | None = None) -> None:
        self._shelf.show(self._worlds.entries(), chosen)
        self._changed()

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
        self.push(BackupList(self._worlds, entry, self._reload))

    def _copy(self, entry: Entry) -> None:
        work(self, "复制", partial(self._worlds.copy, entry.path), self._reload)

    def _compact(self, entry: Entry) -> None:
        def done(sizes: tuple[int, int]) -> None:
            before, after = (f"{size / 2**20:.2f} MB" for size in sizes)
            alert(self, "压缩完成", f"从 {before} 到 {after}，世界里的一切都没有变。")

        work(self, "压缩", partial(self._worlds.compact, entry.path), done)

    def _ask_export(self, entry: Entry) -> None:
        def export(target: Path, progress: Progress) -> None:
            with opened(entry.path) as store:
                export_world(store, target, progress)

        ask_export(self, entry.name, [".json"], export)

    def _ask_import(self) -> None:
        game = self._game

        def done(path: Path) -> None:
            self._reload(path)
            alert(self, "导入完成", f"已导入“{peek(path).name}”")

        def bring(source: Path, progress: Progress) -> Path:
            return import_world(source, self._worlds, game.content, game.rules, progress)

        def begin(source: Path) -> None:
            work(self, "导入", partial(bring, source), done)

        self.push(FileBrowser(self, "导入世界", [".json"], begin))
