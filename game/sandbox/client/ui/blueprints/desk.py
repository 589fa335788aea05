"""Joins the blueprint screens to the world: what is sent to it, and what comes back."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.engine.input.events import Gesture
from game.engine.jobs import Progress
from game.engine.ui.controls.field import ask_text
from game.engine.ui.dialogs.dialog import Dialog, toast
from game.engine.ui.dialogs.work import work
from game.engine.ui.layer import Screen
from game.engine.ui.widget import Widget
from game.sandbox.blueprints.conversion import Conversion
from game.sandbox.blueprints.files import SUFFIXES
from game.sandbox.client.blueprints.choices import chosen_matches
from game.sandbox.client.blueprints.library import Library
from game.sandbox.client.blueprints.upload import Upload, packed
from game.sandbox.client.client import Client
from game.sandbox.client.ui.blueprints.importing import ImportPreview
from game.sandbox.client.ui.blueprints.library import LibraryDialog
from game.sandbox.client.ui.blueprints.sites import SiteCard, SiteDialog, SiteMover, place_ahead
from game.sandbox.client.ui.blueprints.widgets import dimensions
from game.sandbox.common.sites import LONGEST_TITLE
from game.sandbox.protocol.commands import Command, FetchBox, HoldBlueprint, RaiseSite, RunConsole
from game.sandbox.protocol.events import BoxCopied, Event, PieceTaken, SiteRaised
from game.sandbox.voxels.clips import Clip, PackedClip


class BlueprintDesk:
    """It is made when first needed, and lays its screens over `play`."""

    def __init__(
        self,
        play: Screen,
        client: Client,
        aids: Widget,
        say: Callable[[str], object],
        drag: Callable[[Gesture], object],
    ) -> None:
        self._play, self.client, self._say, self._drag = play, client, say, drag
        self.library = Library(play.desktop.services.folders.data, client.content)
        self.card = aids.add(SiteCard(client, self.open_site).anchored(1, 0, -6, 52))
        self._shelf: LibraryDialog | None = None
        self._upload: Upload | None = None
        self._raised = 0  # the site to be moved into place, once the world has sent it
        self._fetching = False

    def _top(self) -> Widget:
        return self._play.desktop.active_screen or self._play

    def _close_screens(self) -> None:
        for child in [each for each in self._play.children if isinstance(each, Dialog)]:
            child.destroy()

    def open(self) -> LibraryDialog:
        if not (self._shelf and self._shelf.alive):
            self._shelf = self._play.add(LibraryDialog(self))
        self._shelf.reload()
        return self._shelf

    def step(self) -> None:
        self.card.follow()
        if self._raised in self.client.sites:
            number, self._raised = self._raised, 0
            self._move_site(number)

    def on_event(self, event: Event) -> None:
        match event:
            case PieceTaken() if self._upload:
                self._upload.on_taken(event)
            case SiteRaised():
                self._raised = event.id
            case BoxCopied() if self._fetching:
                self._fetching = False
                title = f"保存蓝图（{dimensions(event.clip.size)}）"
                keep = partial(self._keep_box, event.clip)
                ask_text(self._top(), title, "我的蓝图", keep, limit=LONGEST_TITLE)

    # Into the library

    def save_selection(self) -> None:
        """With no selection, it takes two corners: the block aimed at now, and then another."""
        bench = self.client.workbench
        self._close_screens()
        if box := bench.marked or (bench.allowed and bench.region):
            bench.corner, self._fetching = None, True
            self.client.send(FetchBox((box.low, box.last)))
        else:
            bench.corner = bench.pointed
            self._say("记下了第一个角。对准斜对面的角，再点一次“保存选区”")

    def _keep_box(self, box: PackedClip, title: str) -> None:
        self._keep(self.open(), box.unpack, title, bool)

    def _keep(
        self, host: Widget, clip: Callable[[], Clip], title: str, then: Callable[[], object]
    ) -> None:
        def done(_: Path) -> None:
            toast(self.open(), f"已存入蓝图库：{title}")
            then()

        work(host, "保存", lambda _: self.library.save(clip(), title), done)

    def on_drop(self, files: Sequence[Path]) -> bool:
        if wanted := [file for file in files if file.suffix.lower() in SUFFIXES]:
            self.bring(self.open(), wanted)
        return bool(wanted)

    def bring(self, host: Widget, files: Sequence[Path]) -> None:
        """One after another; each has its preview."""
        if not files:
            return
        go_on = partial(self.bring, host, files[1:])
        chosen = chosen_matches(host.desktop.services.profile)

        def read(progress: Progress) -> tuple[Conversion, Clip]:
            conversion = self.library.open(files[0], progress)
            conversion.prefer(chosen)
            progress.report(0.8)
            return conversion, conversion.clip()

        def keep(clip: Clip, title: str) -> None:
            self._keep(host, lambda: clip, title, go_on)

        def preview(found: tuple[Conversion, Clip]) -> None:
            dialog = host.push(ImportPreview(self.client.content, *found, keep))
            dialog.back = partial(dialog.close_then, go_on)

        work(host, "导入", read, preview, after_failure=go_on)

    # Into the world

    def _send(self, doing: str, read: Callable[[Progress], Clip], then: Command) -> None:
        def send(data: bytes) -> None:
            self._close_screens()
            self._upload = Upload(self.client.send, data, then)
            self._upload.send_next()

        work(self._top(), doing, lambda progress: packed(read(progress)), send)

    def paste(self, line: str) -> None:
        """The console's `paste FILE x y z`. The file's name goes no further than here."""
        words = line.strip().split(maxsplit=1)[-1].rsplit(maxsplit=3)
        if len(words) < 4:
            self.client.send(RunConsole("paste"))
            return
        name, place = words[0].strip("\"'“”"), unicodedata.normalize("NFKC", " ".join(words[1:]))

        def read(progress: Progress) -> Clip:
            return self.library.open(self.library.find(name), progress).clip()

        self._send("读取蓝图", read, RunConsole(f"paste - {place}"))

    def hold(self, clip: Clip) -> None:
        self._send("展开蓝图", lambda _: clip, HoldBlueprint())

    def raise_site(self, clip: Clip, title: str) -> None:
        self._send(
            "展开蓝图", lambda _: clip, RaiseSite(title, *place_ahead(self.client, clip.size))
        )

    def open_site(self, number: int) -> None:
        if progress := self.client.sites.get(number):
            self._top().push(SiteDialog(self.client, progress, partial(self._move_site, number)))

    def _move_site(self, number: int) -> None:
        self._close_screens()
        self.client.workbench.choose("hand")  # a ghost is built by hand
        if progress := self.client.sites.get(number):
            self._play.add(SiteMover(self.client, progress.site, self._drag))
