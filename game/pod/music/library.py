"""The owner's songs, folders and playlists. It lasts as long as the player that plays from it."""

import os
import re
from collections.abc import Callable, Container, Iterable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from game.engine.content import load_config
from game.engine.errors import PlayerError
from game.engine.jobs import CancelledError
from game.engine.playback.sources import DAMAGED, MISSING, Source, file_source, synth_source
from game.engine.services import Services
from game.engine.system.filesystem import is_file
from game.engine.text.flow import clip
from game.pod.music.m3u import ListFile
from game.pod.music.scan import Scan
from game.pod.rules.music.catalogue import Catalogue, Playlist, SongInfo
from models_procedural.pod.songs import Song, render

SONGS_KEY, PLAYLISTS_KEY = "pod/music/songs", "pod/music/playlists"
SOURCES_KEY, LISTS_KEY = "local/music/sources", "pod/music/list_files"
BAND, ALBUM = "青禾乐队", "口袋里的歌"  # of the built-in songs
FAVOURITES = "我喜欢"
MOST_SOURCES, MOST_PLAYLISTS, LONGEST_NAME = 2000, 200, 40
BATCH = 50  # files for one job, so that other work has its turn
FIRST_SHOWING = 100  # songs; the list is then saved and renewed each time that they have doubled
ABSOLUTE, STRAY = re.compile(rb"[/\\]|.:"), re.compile(rb"\0|^\.\.|[/\\]\.\.[/\\]")
NOWHERE = "music/.missing/song"
PROBLEMS = {
    "missing": ("找不到文件", f"{MISSING}。把它的新位置添加进来，它就会回到歌单里"),
    "damaged": ("文件已损坏", DAMAGED),
    "unreadable": ("无法读取", "没有权限读取这个文件，或者它正被别的程序占用"),
    "unsupported": ("不支持的格式", "这种格式还不能播放，请先转换成 MP3、FLAC、OGG 或 WAV"),
    "encrypted": ("加密的文件", "这个文件被音乐软件加密了，只有下载它的那个软件才能播放"),
}


class MusicLibrary:
    """Files are read where they lie. `version` counts changes, for the screens that show it."""

    def __init__(self, services: Services) -> None:
        self._services, self._profile = services, services.profile
        self._data = services.folders.data.absolute()
        self.folder = self._data / "music"
        self.scores = load_config("pod/songs.toml", dict[str, Song])
        self._built_in = {
            name: SongInfo(
                name, song.title, artist=BAND, album=ALBUM, track=number, seconds=song.seconds
            )
            for number, (name, song) in enumerate(self.scores.items(), 1)
        }
        saved = self._profile.load(SONGS_KEY, list[SongInfo]) or []
        sources = self._profile.load(SOURCES_KEY, list[bytes]) or []
        self.sources = [Path(os.fsdecode(each)) for each in sources if b"\0" not in each]
        self._songs = {song.id: song for song in saved if song.path}
        self._disown_strays()
        services.fonts.excuse("".join(song.title + song.artist + song.album for song in saved))
        self.playlists = self._profile.load(PLAYLISTS_KEY, list[Playlist]) or [Playlist("")]
        self._known_lists = self._profile.load(LISTS_KEY, list[bytes]) or []
        self.left_at_player = False  # the app was last seen at the song's page
        self.catalogue = Catalogue([], list(self._built_in.values()))
        self.listed = False  # whether the catalogue holds the player's own songs yet
        self.version = 0
        self.scan: Scan | None = None
        self.stale, self.overflows = True, False
        self.refusals: list[OSError] = []
        self.absent: set[Path] = set()  # sources that the last scan did not find
        self._render = lru_cache(1)(render)

    def _disown_strays(self) -> None:
        """A save from another computer names files that this one was never told to open."""
        roots = tuple(os.fsencode(each) for each in self.sources)
        for song in self._songs.values():
            if STRAY.search(song.path) or (
                ABSOLUTE.match(song.path) and not song.path.startswith(roots)
            ):
                song.problem = "missing"

    @property
    def has_songs(self) -> bool:
        return bool(self._songs)

    def song(self, song_id: str) -> SongInfo:
        known = self._built_in.get(song_id) or self._songs.get(song_id)
        return known or SongInfo(song_id, "未知的歌曲", NOWHERE.encode(), problem="missing")

    def path(self, song: SongInfo) -> Path:
        return self._data / NOWHERE if song.problem == "missing" else self.recorded_path(song)

    def recorded_path(self, song: SongInfo) -> Path:
        """Where it is, or last was. To name, not to open."""
        return self._data / os.fsdecode(song.path)

    def source(self, song: str, *, exact: bool = False) -> Source:
        if song in self.scores:
            return synth_source(partial(self._render, self.scores[song]))
        info = self.song(song)
        return file_source(self.path(info), info.rate, exact=exact)

    def seconds(self, song: str) -> float:
        return self.song(song).seconds

    def caption(self, song: str) -> str:
        info = self.song(song)
        return f"{info.title} · {info.credit}"

    def close(self) -> None:
        if self.scan:
            self.scan.progress.cancelled = True
            self.scan = None

    # Folders

    def add_sources(self, paths: Iterable[Path]) -> None:
        sources = list(dict.fromkeys([*self.sources, *(path.absolute() for path in paths)]))
        if len(sources) > MOST_SOURCES:
            raise PlayerError(f"最多添加 {MOST_SOURCES} 个位置。歌多的话，请添加它们所在的文件夹。")
        self.set_sources([each for each in sources if each != self.folder])

    def set_sources(self, sources: list[Path]) -> None:
        self.sources = sources
        self._profile.save({SOURCES_KEY: list(map(os.fsencode, sources))})
        self.rescan()

    def rescan(self) -> None:
        """Look for new, changed and moved files, in the background."""
        self.close()
        with suppress(OSError):
            self.folder.mkdir(exist_ok=True)  # so that the player can find where songs go
        self.stale = False
        self.scan = scan = Scan([self.folder, *self.sources], self._data, self._songs)
        self.version += 1
        if self.listed or not self._songs:
            self._step(scan, scan.walk, self._read_on)
        else:  # what is known shows first, however slow the disk
            self._show(scan, self._songs, lambda _: self._step(scan, scan.walk, self._read_on))

    def _step(self, scan: Scan, work: Callable[[], object], then: Callable[[Scan], object]) -> None:
        def attempt() -> None:
            with suppress(CancelledError):
                work()

        self._services.jobs.run(attempt, lambda _: scan is self.scan and then(scan))

    def _show(self, scan: Scan, songs: dict[str, SongInfo], then: Callable[[Scan], object]) -> None:
        def show(catalogue: Catalogue) -> None:
            if scan is self.scan:
                self._songs, self.catalogue, self.listed = songs, catalogue, True
                self._services.fonts.excuse(catalogue.characters)
                self.version += 1
                then(scan)

        built_in = list(self._built_in.values())
        self._services.jobs.run(partial(Catalogue, list(songs.values()), built_in), show)

    def _read_on(self, scan: Scan) -> None:
        if not scan.left:
            self._step(scan, partial(scan.conclude, set(self._known_lists)), self._finish)
        elif len(scan.songs) >= max(FIRST_SHOWING, 2 * len(self._songs)):
            self._keep(scan, self._songs | scan.songs, self._read_on)
        else:
            self._step(scan, partial(scan.read, BATCH), self._read_on)

    def _finish(self, scan: Scan) -> None:
        """A song that has gone is remembered for as long as a playlist or the queue names it."""
        wanted = {*self._services.music.queue.listed}.union(
            *(each.songs for each in self.playlists)
        )
        songs = scan.songs | {song.id: song for song in scan.vanished() if song.id in wanted}
        self.overflows, self.absent = scan.overflows, scan.absent
        absent = set(map(str, scan.absent))
        self.refusals = [error for error in scan.refusals if error.filename not in absent]

        def end(_: Scan) -> None:
            self.scan, self.listed = None, True
            self._adopt(scan.lists)
            self.version += 1

        if songs == self._songs:
            end(scan)
        else:
            self._keep(scan, songs, end)

    def _adopt(self, files: dict[bytes, ListFile]) -> None:
        """Each file once, so that a deleted playlist stays so. An album's own list is left out."""
        if not (useful := {path: file for path, file in files.items() if file.songs}):
            return
        albums = (
            each.songs for each in self.catalogue.albums if "album" not in each.songs[0].untagged
        )
        present = [{song.id for song in songs} for songs in albums]
        present += (set(each.songs) for each in self.playlists)
        for file in useful.values():
            if set(file.songs) not in present and len(self.playlists) <= MOST_PLAYLISTS:
                self.add_to(self.new_playlist(file.name), file.songs)
        self._known_lists += useful
        self._profile.save({LISTS_KEY: self._known_lists})

    def _keep(self, scan: Scan, songs: dict[str, SongInfo], then: Callable[[Scan], object]) -> None:
        self._profile.save({SONGS_KEY: list(songs.values())})
        self._show(scan, songs, then)

    def obstacle(self, song: SongInfo) -> str:
        """Why a song cannot be played, if it cannot."""
        problem = song.problem or ("" if song.built_in or is_file(self.path(song)) else "missing")
        return PROBLEMS[problem][1] if problem else ""

    # Playlists. The first has no name of its own: it holds the favourites.

    @property
    def favourites(self) -> Playlist:
        return self.playlists[0]

    def name_of(self, playlist: Playlist) -> str:
        return FAVOURITES if playlist is self.favourites else playlist.name

    def new_playlist(self, name: str) -> Playlist:
        if len(self.playlists) > MOST_PLAYLISTS:
            raise PlayerError(f"最多只能有 {MOST_PLAYLISTS} 个歌单。")
        self.playlists.append(Playlist(clip(name, LONGEST_NAME)))
        self.save_playlists()
        return self.playlists[-1]

    def add_to(self, playlist: Playlist, songs: Iterable[str]) -> None:
        playlist.songs = list(dict.fromkeys([*playlist.songs, *songs]))
        self.save_playlists()

    def take_from(self, playlist: Playlist, songs: Container[str]) -> None:
        playlist.songs = [song for song in playlist.songs if song not in songs]
        self.save_playlists()

    def toggle_in(self, playlist: Playlist, song: str) -> None:
        (playlist.songs.remove if song in playlist.songs else playlist.songs.append)(song)
        self.save_playlists()

    def save_playlists(self) -> None:
        self._profile.save({PLAYLISTS_KEY: self.playlists})
        self.version += 1


def open_library(services: Services) -> MusicLibrary:
    """The one that the player already has, if the device was only lowered meanwhile."""
    if not isinstance(services.music.songs, MusicLibrary):
        services.music.attach(MusicLibrary(services))
    assert isinstance(services.music.songs, MusicLibrary)
    return services.music.songs
