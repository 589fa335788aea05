"""Where the songs are looked for."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.engine.errors import PlayerError, explain
from game.engine.playback.sources import SUFFIXES
from game.engine.system.filesystem import is_file, is_folder, printable
from game.engine.ui.dialogs.dialog import alert
from game.engine.ui.dialogs.files import FolderBrowser
from game.engine.ui.widget import Widget
from game.pod.apps.music.page import MusicNavigator, MusicPage
from game.pod.music.scan import MOST_SONGS
from game.pod.music.tags import KNOWN
from game.pod.ui.cells import Cell, Group, Sheet, caption, show_menu
from game.pod.ui.page import AppPage, NavBar
from game.pod.ui.swipe import SwipeRow, offer_undo

REFUSALS_SHOWN = 5
PROMISE = "歌曲留在原处，不会被复制或改动。同名的 .lrc 是它的歌词，cover.jpg 是它的封面。"


def _refusal_text(error: OSError) -> str:
    return f"读不了 {printable(str(error.filename))}：{explain(error)}。"


def _add(page: AppPage, paths: Sequence[Path]) -> None:
    library = page.system.library
    before = library.sources
    try:
        library.add_sources(paths)
    except PlayerError as refusal:
        alert(page, "不能添加", str(refusal))
    else:
        what = f"“{printable(paths[0].name)}”" if len(paths) == 1 else f" {len(paths)} 项"
        offer_undo(page, f"已添加{what}", partial(library.set_sources, before))


def add_dropped(page: AppPage, files: Sequence[Path]) -> None:
    usable = [p for p in files if is_folder(p) or (p.suffix.lower() in KNOWN and is_file(p))]
    if usable:
        _add(page, usable)
    else:
        alert(page, "不能添加", "这里只收歌曲、文件夹和 M3U 歌单。支持 MP3、FLAC、OGG 和 WAV。")


def ask_folder(page: MusicPage) -> None:
    def add(folder: Path) -> None:
        _add(page, [folder])

    page.push(FolderBrowser(page, "添加音乐文件夹", SUFFIXES, add, purpose="pod.music"))


class FoldersPage(MusicPage):
    def __init__(self, app: MusicNavigator) -> None:
        self._sheet = Sheet()
        super().__init__(app, "music.folders", NavBar("音乐文件夹"), self._sheet, mini_player=False)

    def describe(self) -> dict[str, object]:
        return {"folders": [printable(str(source)) for source in self.library.sources]}

    def refresh(self) -> None:
        library, catalogue = self.library, self.library.catalogue
        singles = [source for source in library.sources if source.suffix.lower() in KNOWN]
        rows = [
            self._row(source.name or str(source), str(source), [source], f"folder.{number}")
            for number, source in enumerate(library.sources)
            if source.suffix.lower() not in KNOWN
        ]
        if singles:
            rows.append(self._row(f"单独添加的 {len(singles)} 首歌", "", singles, "singles"))
        unplayable = f"，{len(catalogue.unplayable):,} 个无法播放的文件列在“歌曲”的最后"
        found = f"找到 {len(catalogue.own):,} 首歌{unplayable * bool(catalogue.unplayable)}。"
        limit = f"文件太多了，只读了前 {MOST_SONGS:,} 个。" * library.overflows
        self._sheet.fill(
            Group(
                Cell("添加文件夹", partial(ask_folder, self), name="add_folder", symbol="plus"),
                Cell("重新扫描", library.rescan, name="rescan", symbol="repeat"),
            ),
            caption("正在扫描…" if library.scan else found + limit),
            *(caption(_refusal_text(error)) for error in library.refusals[:REFUSALS_SHOWN]),
            *([Group(*rows)] if rows else []),
            caption(f"放进这个文件夹的歌总会被找到：\n{printable(str(library.folder))}"),
            caption(PROMISE),
        )

    def _row(self, title: str, note: str, sources: list[Path], name: str) -> Widget:
        title, remove = printable(title), partial(self._remove, sources)
        absent = "找不到" * (not self.library.scan and sources[0] in self.library.absent)
        menu = partial(show_menu, self, title, {"不再从这里找歌": remove})
        cell = Cell(title, menu, name=name, note=printable(note), value=absent, symbol="more")
        return SwipeRow(cell, remove, "移除")

    def _remove(self, sources: list[Path]) -> None:
        library, gone = self.library, set(sources)
        library.set_sources([each for each in library.sources if each not in gone])
        offer_undo(self, "已移除，文件还在", partial(library.add_sources, sources))
