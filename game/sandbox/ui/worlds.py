"""The list of worlds: play, rename, delete, export and import."""

import io
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

from game.engine.errors import PlayerError
from game.engine.geometry import Rect
from game.engine.graphics import make_texture
from game.engine.storage import Store
from game.engine.ui.canvas import Canvas
from game.engine.ui.control import Button, Control
from game.engine.ui.dialog import Dialog, alert, confirm
from game.engine.ui.display import Label
from game.engine.ui.field import ask_text
from game.engine.ui.files import FileBrowser
from game.engine.ui.layout import Column, Row
from game.engine.ui.scroll import ListView
from game.engine.ui.theme import Look, Tone
from game.engine.ui.widget import Widget
from game.sandbox.exchange import export_world, import_world
from game.sandbox.saves import LONGEST_NAME, THUMBNAIL, Entry
from models_procedural.color import CLEAR, rgb

if TYPE_CHECKING:
    from game.sandbox.game import SandboxGame

ROW = 50
MODE_NAMES = {"survival": "生存", "creative": "创造"}


def work(
    host: Widget, doing: str, job: Callable[[], str], then: Callable[[], object] = bool
) -> None:
    """Do slow file work behind a dialog, then show what `job` returns, or why it failed."""

    def attempt() -> tuple[str, str]:
        try:
            return f"{doing}完成", job()
        except PlayerError as error:
            return f"{doing}失败", str(error)

    def finish(outcome: tuple[str, str]) -> None:
        if waiting.alive:
            waiting.destroy()
            then()
            alert(host, *outcome)

    waiting = host.push(Dialog(f"正在{doing}…", Label("请稍候", muted=True), name="working"))
    host.desktop.services.jobs.run(attempt, finish)


def ask_export(host: Widget, name: str, export: Callable[[Path], object]) -> None:
    def job(target: Path) -> str:
        export(target)
        return f"已保存到 {target}"

    browser = FileBrowser(
        host, "导出到哪里", [".json"], lambda target: work(host, "导出", partial(job, target)), name
    )
    host.push(browser)


def offer_export(host: Widget, store: Store, name: str, problem: str) -> None:
    """An open world's store holds all that could not be written, so an export is complete."""
    rescue = partial(ask_export, host, name, partial(export_world, store))
    confirm(
        host, "存档提示", f"{problem}建议把世界导出到别处作为备份。", "导出", rescue, Tone.PRIMARY
    )


class _WorldRow(Control):
    def __init__(
        self, entry: Entry, chosen: Callable[[], Entry | None], choose: Callable[[Entry], object]
    ) -> None:
        super().__init__(entry.meta.name if entry.meta else entry.path.name, partial(choose, entry))
        self._entry, self._chosen, self._picture = entry, chosen, None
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
        if self._chosen() is self._entry:
            pen.box(area, CLEAR, border=1.5, border_color=theme.accent)
        pen.text(self.text, 84, 10, theme.ink, width=area.w - 90)
        if meta is None:
            pen.text(str(self._entry.problem), 84, 25, rgb("#ff8a78"), width=area.w - 90)
            return
        minutes = f"玩了 {meta.seconds // 60:.0f} 分钟"
        pen.text(f"{MODE_NAMES[meta.mode]} · 第 {meta.day} 天 · {minutes}", 84, 24, theme.muted)
        when = meta.played_at[:16].replace("T", " ")
        pen.text(f"{when} · 种子 {meta.seed}", 84, 38, theme.muted, width=area.w - 90)


class WorldList(Dialog):
    def __init__(self, game: "SandboxGame", changed: Callable[[], object]) -> None:
        self._game, self._worlds, self._changed = game, game.worlds, changed
        self._entries: list[Entry] = []
        self._chosen: Entry | None = None
        self._list = ListView(
            0, ROW, lambda n: _WorldRow(self._entries[n], lambda: self._chosen, self._choose)
        )
        self._empty = Label("还没有世界。回去新建一个，或者导入一个吧。", muted=True)
        self._play = self._button("进入世界", "play", lambda entry: game.open_world(entry.path))
        self._play.tone = Tone.PRIMARY
        self._delete = self._button("删除", "delete", self._ask_delete)
        self._needing_meta = [
            self._play,
            self._button("重命名", "rename", self._ask_name),
            self._button("导出", "export", self._ask_export),
        ]
        tools = (
            *self._needing_meta[1:],
            self._delete,
            Button("导入", self._ask_import, name="import"),
        )
        body = Column(self._empty, self._list.growing(), Row(*(each.growing() for each in tools)))
        super().__init__(
            "世界列表", body, self._play, cancel="返回", name="worlds", span=38, tall=True
        )
        self._reload()

    def _button(self, text: str, name: str, act: Callable[[Entry], object]) -> Button:
        return Button(text, lambda: self._chosen and act(self._chosen), name=name)

    def _reload(self) -> None:
        kept = self._chosen and self._chosen.path
        self._entries = self._worlds.entries()
        self._list.reload(len(self._entries))
        self._empty.visible = not self._entries
        self._choose(
            next((e for e in self._entries if e.path == kept), next(iter(self._entries), None))
        )
        self._changed()

    def _choose(self, entry: Entry | None) -> None:
        self._chosen, self._delete.enabled = entry, entry is not None
        for button in self._needing_meta:
            button.enabled = bool(entry and entry.meta)
        for row in self._list.walk():
            row.repaint()

    def _attempt(self, doing: str, change: Callable[[], object]) -> None:
        try:
            change()
        except PlayerError as error:
            alert(self, f"{doing}失败", str(error))
        self._reload()

    def _ask_name(self, entry: Entry) -> None:
        def rename(name: str) -> None:
            self._attempt("重命名", partial(self._worlds.rename, entry.path, name))

        ask_text(self, "重命名", entry.meta.name if entry.meta else "", rename, limit=LONGEST_NAME)

    def _ask_delete(self, entry: Entry) -> None:
        name = entry.meta.name if entry.meta else entry.path.name
        delete = partial(self._attempt, "删除", partial(self._worlds.delete, entry.path))
        confirm(self, "删除世界", f"“{name}”会被永久删除，无法找回。", "删除", delete)

    def _ask_export(self, entry: Entry) -> None:
        def export(target: Path) -> None:
            with closing(Store(entry.path)) as store:
                export_world(store, target)

        ask_export(self, entry.meta.name if entry.meta else "", export)

    def _ask_import(self) -> None:
        def job(source: Path) -> str:
            return f"已导入“{import_world(source, self._worlds, self._game.rules).name}”"

        def begin(source: Path) -> None:
            work(self, "导入", partial(job, source), self._reload)

        self.push(FileBrowser(self, "导入世界", [".json"], begin))
