"""A playlist's page, and the queue's."""

import copy
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.engine.errors import PlayerError
from game.engine.jobs import Progress
from game.engine.ui.controls.field import ask_text
from game.engine.ui.dialogs.dialog import alert, confirm
from game.engine.ui.dialogs.files import MultiFileBrowser
from game.engine.ui.dialogs.work import ask_export, work
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.pod.apps.music.folders import add_dropped
from game.pod.apps.music.groups import play_buttons
from game.pod.apps.music.menus import Options, ask_playlist, shortened, song_menu, song_row
from game.pod.apps.music.page import MusicNavigator, MusicPage
from game.pod.apps.music.rows import (
    ListRow,
    PillButton,
    RowList,
    RowMaker,
    SongRow,
    buttons_row,
    note_row,
)
from game.pod.apps.music.search import PickerPage
from game.pod.music import m3u
from game.pod.music.library import LONGEST_NAME
from game.pod.rules.music.catalogue import Playlist, SongInfo, total_text
from game.pod.ui.cells import show_menu
from game.pod.ui.page import AppPage, BarButton, NavBar
from game.pod.ui.swipe import SwipeRow, offer_undo


def _delete(page: AppPage, playlist: Playlist) -> None:
    library = page.system.library
    if playlist not in library.playlists:  # a second finger, before the list is renewed
        return
    place = library.playlists.index(playlist)

    def undo() -> None:
        library.playlists.insert(place, playlist)
        library.save_playlists()

    del library.playlists[place]
    library.save_playlists()
    offer_undo(page, f"已删除“{playlist.name}”", undo)


def import_playlists(page: AppPage, files: Sequence[Path]) -> None:
    library = page.system.library
    songs = library.catalogue.own

    def add_folders() -> None:
        """The scan then finds the lists too."""
        add_dropped(page, list(dict.fromkeys(file.parent for file in files)))

    def take(lists: list[m3u.ListFile]) -> None:
        if not any(each.songs for each in lists) and any(each.unknown for each in lists):
            question = "歌单里的歌还没有添加。要添加歌单所在的文件夹，在那里找一找吗？"
            confirm(page, "导入歌单", question, "添加", add_folders, Tone.PRIMARY)
            return
        try:
            for each in filter(lambda each: each.songs, lists):
                library.add_to(library.new_playlist(each.name), each.songs)
        except PlayerError as refusal:
            alert(page, "不能导入", str(refusal))
            return
        found, unknown = sum(len(each.songs) for each in lists), sum(each.unknown for each in lists)
        advice = f"{unknown} 首不在已添加的音乐里，请先添加它们所在的文件夹。" * bool(unknown)
        alert(
            page, "导入歌单", (f"导入了 {found} 首歌。" if found else "没有导入任何歌。") + advice
        )

    work(
        page, "导入", lambda progress: [m3u.read_m3u(f, songs) for f in progress.over(files)], take
    )


def ask_import(page: AppPage) -> None:
    then = partial(import_playlists, page)
    page.push(MultiFileBrowser(page, "导入歌单", m3u.SUFFIXES, then, purpose="pod.playlists"))


def playlist_row(page: MusicPage, number: int, playlist: Playlist) -> Widget:
    library = page.library
    songs, liked = list(map(library.song, playlist.songs)), playlist is library.favourites
    missing = sum(bool(song.problem) for song in songs)
    row = ListRow(
        page.system,
        library.name_of(playlist),
        f"{len(songs)} 首" + f"，{missing} 首无法播放" * bool(missing),
        lambda: page.app.open(PlaylistPage(page.music, playlist)),
        name=f"playlist.{number}",
        cover=None if liked else next((song for song in songs if not song.problem), None),
        icon="heart" if liked else "list",
        symbol="next",
    )
    return row if liked else SwipeRow(row, partial(_delete, page, playlist))


class PlaylistPage(MusicPage):
    def __init__(self, app: MusicNavigator, playlist: Playlist) -> None:
        self._playlist, self._rows = playlist, RowList()
        liked = playlist is app.system.library.favourites
        button = (
            BarButton("添加歌曲", self._pick, name="add_songs", symbol="plus")
            if liked
            else BarButton("更多", self._show_menu, name="more", symbol="more")
        )
        super().__init__(app, "music.playlist", NavBar("", button), self._rows)

    def describe(self) -> dict[str, object]:
        return {"playlist": [self.library.song(song).title for song in self._playlist.songs]}

    def refresh(self) -> None:
        self.bar.retitle(self.library.name_of(self._playlist))
        songs = list(map(self.library.song, self._playlist.songs))
        rows: list[RowMaker] = [partial(play_buttons, self, songs)] if songs else []
        rows += (partial(self._row, songs, song) for song in songs)
        rows.append(lambda: buttons_row(PillButton("添加歌曲", "plus", self._pick, "add")))
        note = (
            f"{total_text(songs)}\n横着滑可以移除，长按可以调顺序。"
            if songs
            else "这个歌单还是空的。"
        )
        self._rows.show([*rows, partial(note_row, note)])

    def _row(self, songs: list[SongInfo], song: SongInfo) -> Widget:
        remove = partial(self._remove, song)
        more = {
            "上移": partial(self._move, song, -1),
            "下移": partial(self._move, song, 1),
            "从歌单移除": remove,
        }
        return SwipeRow(song_row(self, songs, song, more=more), remove, "移除", f"track.{song.id}")

    def _move(self, song: SongInfo, step: int) -> None:
        songs = self._playlist.songs
        place = songs.index(song.id)
        songs.insert(max(0, place + step), songs.pop(place))
        self.library.save_playlists()

    def _remove(self, song: SongInfo) -> None:
        songs = self._playlist.songs
        if song.id not in songs:
            return
        place = songs.index(song.id)

        def undo() -> None:
            if song.id not in self._playlist.songs:
                self._playlist.songs.insert(place, song.id)
                self.library.save_playlists()

        self.library.toggle_in(self._playlist, song.id)
        offer_undo(self, f"已移除《{song.title}》", undo)

    def _pick(self) -> None:
        self.app.open(PickerPage(self.music, self._playlist))

    def _export(self) -> None:
        library = self.library
        songs = [song for song in map(library.song, self._playlist.songs) if not song.built_in]
        files = [(song, library.recorded_path(song)) for song in songs]

        def export(target: Path, progress: Progress) -> str:
            m3u.write_m3u(target, files)
            return "内置的歌没有文件，不在里面。" * (len(files) < len(self._playlist.songs))

        ask_export(self, library.name_of(self._playlist), m3u.SUFFIXES, export)

    def _show_menu(self) -> None:
        def rename(name: str) -> None:
            self._playlist.name = name
            self.library.save_playlists()

        def delete() -> None:
            self.app.back()
            _delete(self.app.page, self._playlist)

        name = self._playlist.name
        options: Options = {
            "添加歌曲": self._pick,
            "重命名": partial(ask_text, self, "歌单的名字", name, rename, limit=LONGEST_NAME),
            "导出为 M3U": self._export,
            "删除歌单": delete,
        }
        show_menu(self, shortened(name), options)


class QueuePage(MusicPage):
    def __init__(self, app: MusicNavigator) -> None:
        self._rows, self._placed = RowList(), False
        keep = BarButton(
            "加入歌单", lambda: ask_playlist(self, self._songs()), name="add_all", symbol="plus"
        )
        super().__init__(app, "music.queue", NavBar("播放队列", keep), self._rows)

    def _songs(self) -> list[SongInfo]:
        return list(map(self.library.song, self.player.queue.order))

    def version(self) -> object:
        return self.library.catalogue, self.player.queue_version

    def describe(self) -> dict[str, object]:
        return {"queue": [song.title for song in self._songs()]}

    def refresh(self) -> None:
        songs = self._songs()
        rows: list[RowMaker] = [partial(self._row, song) for song in songs]
        self._rows.show([*rows, partial(note_row, total_text(songs))])

    def step(self, dt: float) -> None:
        super().step(dt)
        if not self._placed and self.player.current in self.player.queue.order:
            self._rows.jump_to(self.player.queue.order.index(self.player.current))
        self._placed = True

    def _row(self, song: SongInfo) -> Widget:
        remove = partial(self._remove, song)
        menu = partial(song_menu, self, song, {"从队列移除": remove})
        row = SongRow(self.system, song, partial(self.player.jump_to, song.id), menu=menu)
        return SwipeRow(row, remove, "移除")

    def _remove(self, song: SongInfo) -> None:
        before = copy.deepcopy(self.player.queue)
        self.player.remove(song.id)
        version = self.player.queue_version

        def undo() -> None:
            if self.player.queue_version == version:
                self.player.restore(before)
            else:
                self.player.play_next(song.id)

        offer_undo(self, f"已移除《{song.title}》", undo)
