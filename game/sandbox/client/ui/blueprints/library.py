"""The library of blueprints, and one blueprint's page."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Protocol

from panda3d.core import Texture
from PIL import Image

from game.engine.errors import PlayerError
from game.engine.geometry import Rect
from game.engine.jobs import Progress
from game.engine.rendering.graphics import make_texture
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.field import TextField, ask_text
from game.engine.ui.controls.scroll import ListView
from game.engine.ui.dialogs.dialog import Dialog, confirm
from game.engine.ui.dialogs.files import FileBrowser
from game.engine.ui.dialogs.work import ask_export, work
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Size, Widget
from game.sandbox.blueprints.files import SUFFIXES
from game.sandbox.client.blueprints.exports import as_glb, as_vox
from game.sandbox.client.blueprints.library import Entry, Library, encode, folded, write_whole
from game.sandbox.client.blueprints.progress import SiteProgress
from game.sandbox.client.blueprints.thumbnail import thumbnail
from game.sandbox.client.client import Client
from game.sandbox.client.meshing.looks import looks_of
from game.sandbox.client.ui.blueprints import widgets
from game.sandbox.client.ui.blueprints.sites import percent
from game.sandbox.common.sites import LONGEST_TITLE, buildable, materials, wanted
from game.sandbox.protocol.commands import HoldBlueprint
from game.sandbox.protocol.rights import may
from game.sandbox.voxels.clips import Clip
from models_procedural.color import rgb

CARD_WIDTH, CARD_HEIGHT, CAPTION = 112, 104, 30
SEAL = rgb("#c43a2c")
FORMATS = {
    ".schem": "蓝图（.schem），给朋友导入",
    ".vox": "体素（.vox），给 MagicaVoxel",
    ".glb": "带贴图的模型（.glb），给 Blender",
}


class Actions(Protocol):
    """What these screens ask of the one that they lie over."""

    client: Client
    library: Library

    def bring(self, host: Widget, files: Sequence[Path]) -> None: ...

    def save_selection(self) -> None: ...

    def hold(self, clip: Clip) -> None: ...

    def raise_site(self, clip: Clip, title: str) -> None: ...

    def open_site(self, number: int) -> None: ...


class _Card(Control):
    """Its picture is made on a thread when it first comes into view."""

    def __init__(
        self, title: str, note: str, seal: str, command: Callable[[], object], name: str
    ) -> None:
        super().__init__(title, command, name=name)
        self._note, self._seal = note, seal
        self.picture: Texture | None = None

    def paint(self, pen: Canvas) -> None:
        theme, area = self.theme, widgets.draw_row(self, pen)
        paper = Rect(3, 3, area.w - 6, area.h - CAPTION - 3)
        widgets.draw_paper(pen, paper, self.picture)
        if self._seal:
            width = pen.text_width(self._seal) + 6
            pen.box(Rect(paper.right - width - 2, 5, width, 15), SEAL)
            pen.text(self._seal, paper.right - 5, 12.5, theme.on_accent, align=RIGHT)
        pen.text(self.text, 5, paper.bottom + 8, theme.ink, width=area.w - 8)
        pen.text(self._note, 5, paper.bottom + 21, theme.muted, width=area.w - 8)


class _Cards(ListView):
    def cell_size(self, room: float) -> Size:
        return room / max(1, room // CARD_WIDTH), CARD_HEIGHT


class LibraryDialog(Dialog):
    """Building sites come first, and then the files."""

    def __init__(self, actions: Actions) -> None:
        self._actions, self._library = actions, actions.library
        self._entries: list[Entry] | None = None
        self._found: list[Entry | SiteProgress] = []
        self._sites: list[SiteProgress] = []
        self._pictures: dict[Entry | SiteProgress, Texture | None] = {}
        self._drawing = False
        self._search = TextField(name="search", hint="搜索蓝图", change=self._filter, filters=True)
        self._note, self._cards = Label("正在翻找…", muted=True), _Cards(0, 0, self._card)
        bench = actions.client.workbench

        def unmark() -> None:
            bench.corner = None
            self.destroy()

        buttons = (
            Button("导入", self._browse, name="import"),
            *[Button("不选了", unmark, name="deselect")] * bool(bench.corner),
            Button("保存选区", actions.save_selection, name="save_selection", tone=Tone.PRIMARY),
        )
        body = Column(self._search, self._note, self._cards.growing())
        super().__init__(
            "蓝图", body, *buttons, cancel="返回", name="blueprints", span=46, tall=True
        )

    def reload(self) -> None:
        def listed() -> list[Entry] | str:
            try:
                return self._library.entries()
            except PlayerError as error:
                return f"读不了蓝图文件夹：{error}"

        def show(found: list[Entry] | str) -> None:
            if self.alive:
                self._entries = [] if isinstance(found, str) else found
                self._filter(self._search.value)
                if isinstance(found, str):
                    self._note.text, self._note.visible = found, True

        self.desktop.services.jobs.run(listed, show)

    def _filter(self, text: str) -> None:
        words, self._sites = folded(text).strip(), list(self._actions.client.sites.values())
        entries = self._entries or []
        self._found = [each for each in self._sites if words in folded(each.site.title)]
        self._found += [e for e in entries if words in folded(f"{e.title}\n{e.path.name}")]
        empty = "还没有蓝图。保存一片选区，或者把 .schem、.vox、.mts 文件拖进窗口。"
        self._note.text = "没有找到这样的蓝图。" if entries else empty
        self._note.visible = not self._found
        self._cards.reload(len(self._found))
        self._cards.scroll_to(0)

    def _card(self, index: int) -> Widget:
        if isinstance(each := self._found[index], SiteProgress):
            open_site = partial(self._actions.open_site, each.site.id)
            card = _Card(each.site.title, percent(each), "工地", open_site, f"site.{each.site.id}")
        else:
            note = each.path.name if not each.problem else "读不出来"
            note = widgets.dimensions(each.summary.size) if each.summary else note
            opening, name = partial(self._open, each), f"blueprint.{each.path.name}"
            card = _Card(each.title, note, "自带" * each.built_in, opening, name)
        card.picture = self._pictures.get(each)
        return card

    def step(self, dt: float) -> None:
        if self._entries is not None and self._sites != list(self._actions.client.sites.values()):
            self._filter(self._search.value)
        if not self._drawing:
            visible = (self._found[index] for index in self._cards.in_view)
            if bare := [each for each in visible if each not in self._pictures]:
                self._drawing = True
                saved = [each for each in bare if isinstance(each, Entry) and each.summary]
                batch = saved or bare[:1]
                self.desktop.services.jobs.run(
                    lambda: {each: self._image(each) for each in batch}, self._take_pictures
                )

    def _image(self, each: Entry | SiteProgress) -> Image.Image | None:
        blocks = self._actions.client.content.blocks
        if isinstance(each, SiteProgress):
            return thumbnail(wanted(each.site, blocks), looks_of(blocks))
        with suppress(PlayerError):
            return each.picture() or thumbnail(
                self._library.open(each.path, Progress()).clip().numbers(blocks), looks_of(blocks)
            )
        return None

    def _take_pictures(self, images: dict[Entry | SiteProgress, Image.Image | None]) -> None:
        self._drawing = False
        self._pictures |= {key: make_texture(im) if im else None for key, im in images.items()}
        for index, card in self._cards.in_view.items() if self.alive else ():
            assert isinstance(card, _Card)
            card.picture = self._pictures.get(self._found[index])
            card.repaint()

    def _browse(self) -> None:
        def bring(file: Path) -> None:
            self._actions.bring(self, [file])

        self.push(FileBrowser(self, "导入蓝图", SUFFIXES, bring, purpose="sandbox.blueprints"))

    def on_drop(self, files: Sequence[Path]) -> bool:
        if wanted_files := [file for file in files if file.suffix.lower() in SUFFIXES]:
            self._actions.bring(self, wanted_files)
        return bool(wanted_files)

    def _open(self, entry: Entry) -> None:
        def read(progress: Progress) -> Clip | str:
            try:
                return self._library.open(entry.path, progress).clip()
            except PlayerError as error:
                progress.report(1)
                return str(error)

        def show(found: Clip | str) -> None:
            if isinstance(found, str):
                self.ask_delete(self, entry, f"读不出“{entry.title}”", found)
            else:
                self.push(_Page(self, self._actions, entry, found))

        work(self, "读取", read, show)

    def ask_delete(self, host: Widget, entry: Entry, title: str, reason: str) -> None:
        def delete() -> None:
            work(self, "删除", lambda _: self._library.delete(entry), lambda _: self.reload())
            if host is not self:
                host.destroy()

        confirm(host, title, reason, "删除", delete)


class _Page(Dialog):
    def __init__(self, shelf: LibraryDialog, actions: Actions, entry: Entry, clip: Clip) -> None:
        self._shelf, self._actions, self._entry, self._clip = shelf, actions, entry, clip
        client, blocks = actions.client, actions.client.content.blocks
        self._numbers = clip.numbers(blocks)
        needed = materials(buildable(self._numbers, blocks), blocks)
        about = Label(f"{needed.total()} 块 · {entry.path.name}", muted=True, wraps=False)
        body = Row(
            widgets.ModelView(blocks, self._numbers).growing(),
            Column(about, widgets.Materials(client, needed, lambda: needed).growing()).growing(),
        )
        warning = f"“{entry.title}”会从蓝图库里永久删除。已经立起的虚影不受影响。"
        delete = partial(shelf.ask_delete, self, entry, "删除蓝图", warning)
        buttons = [Button("导出", self._ask_format, name="export")]
        if entry.summary and not entry.built_in:
            buttons.append(Button("重命名", self._ask_title, name="rename"))
        elif not entry.built_in:
            bring = partial(self.close_then, partial(actions.bring, shelf, [entry.path]))
            buttons.append(Button("换方块", bring, name="rematch"))
        if not entry.built_in:
            buttons.append(Button("删除", delete, name="delete"))
        buttons.append(
            Button("立虚影", lambda: actions.raise_site(clip, entry.title), name="ghost")
        )
        if client.status.creative and may(client.company.me.role, HoldBlueprint):
            buttons.append(Button("粘贴", lambda: actions.hold(clip), name="paste"))
        buttons[-1].tone = Tone.PRIMARY
        super().__init__(
            entry.title, body, *buttons, cancel="返回", name="blueprint", span=46, tall=True
        )

    def _ask_title(self) -> None:
        def done(_: None) -> None:
            self.close_then(self._shelf.reload)

        def rename(title: str) -> None:
            work(self, "重命名", lambda _: self._actions.library.rename(self._entry, title), done)

        ask_text(self, "重命名", self._entry.title, rename, limit=LONGEST_TITLE)

    def _ask_format(self) -> None:
        def choose(suffix: str) -> None:
            dialog.destroy()
            ask_export(self, self._entry.title, [suffix], self._export)

        choices = (Button(text, partial(choose, s), name=s[1:]) for s, text in FORMATS.items())
        dialog = self.push(Dialog("导出成什么", Column(*choices), cancel="取消", name="formats"))

    def _export(self, target: Path, progress: Progress) -> None:
        blocks, title = self._actions.client.content.blocks, self._entry.title
        if target.suffix == ".glb":
            data = as_glb(self._numbers, blocks, title, progress)
        elif target.suffix == ".vox":
            data = as_vox(self._numbers, blocks)
        else:
            data = encode(self._clip, blocks, title)
        progress.report(1)
        write_whole(target, data)
