"""What is known of each song, and the songs in order: by title, by album and by artist."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

import msgspec

from game.engine.text.readings import SearchIndex, sort_key

Problem = Literal["", "missing", "damaged", "unreadable", "unsupported", "encrypted"]

Guessable = Literal["title", "artist", "album", "disc", "track"]

UNKNOWN_ARTIST, UNKNOWN_ALBUM, VARIOUS = "未知歌手", "未知专辑", "群星"
LONGEST_SECONDS = 1e6


class SongInfo(msgspec.Struct, omit_defaults=True):
    """Its id stays with it when the file is moved or tagged anew."""

    id: str
    title: str
    path: bytes = b""  # from the data folder if it lies there; none for a built-in song
    size: int = 0
    modified: int = 0
    in_cloud: bool = False  # opening it would download it, so only its name has been read
    depth: int = 0  # how many folders lie between it and the one that the player added
    names: tuple[str, ...] = ()  # of those, and then of the file, without its suffix
    untagged: tuple[Guessable, ...] = ()  # the fields that are guessed from the names
    artist: str = ""
    album: str = ""
    album_artist: str = ""
    disc: int = 0
    track: int = 0
    year: str = ""
    seconds: Annotated[float, msgspec.Meta(ge=0, le=LONGEST_SECONDS)] = 0.0
    rate: Annotated[int, msgspec.Meta(ge=8000, le=192_000)] = 44_100
    problem: Problem = ""

    @property
    def built_in(self) -> bool:
        return not self.path

    @property
    def credit(self) -> str:
        return self.artist or UNKNOWN_ARTIST

    @property
    def artists(self) -> list[str]:
        """A duet is listed under each singer. A slash in a Latin name is part of it."""
        marks = "[、;；]" if self.artist.isascii() else "[、;；/&,，]"
        return [name for part in re.split(marks, self.artist) if (name := part.strip())] or [""]


class Playlist(msgspec.Struct, eq=False):
    name: str
    songs: list[str] = []


class SongGroup(NamedTuple):
    """An album, or all the songs of an artist."""

    title: str
    credit: str
    songs: list[SongInfo]


class Matches(NamedTuple):
    artists: list[SongGroup]
    albums: list[SongGroup]
    songs: list[SongInfo]
    titled: int = 0  # how many of them, the first, were found by their own titles


def time_text(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )


def total_text(songs: list[SongInfo]) -> str:
    seconds = sum(song.seconds for song in songs)
    hours, minutes = divmod(round(seconds / 60), 60)
    length = f"{hours} 小时 " * bool(hours) + f"{minutes} 分钟"
    return f"{len(songs):,} 首 · " + (length if seconds >= 60 else f"{seconds:.0f} 秒")


def folder_of(song: SongInfo) -> bytes:
    return os.path.dirname(song.path)  # noqa: PTH120


def _by_album(songs: Iterable[SongInfo]) -> list[SongGroup]:
    """Albums of one name are apart unless they share an artist, or are one numbered folder."""
    folders = defaultdict(list)
    for song in songs:
        folders[song.album, song.album_artist, folder_of(song) if song.album else b""].append(song)
    albums = defaultdict(list)
    for (album, album_artist, _), tracks in folders.items():
        numbers = {(song.disc, song.track) for song in tracks if song.track}
        leads = {song.artists[0] for song in tracks}
        compilation = len(leads) > 1 and (
            len(numbers) == len(tracks) or "album" in tracks[0].untagged or not album
        )
        for song in tracks:
            albums[album, album_artist or (VARIOUS if compilation else song.artists[0])].append(
                song
            )
    return [
        SongGroup(
            album or UNKNOWN_ALBUM,
            artist or UNKNOWN_ARTIST,
            sorted(tracks, key=lambda song: (song.disc or 1, song.track)),
        )
        for (album, artist), tracks in sorted(albums.items(), key=lambda pair: _order(pair[0][0]))
    ]


def _by_artist(albums: Iterable[SongGroup]) -> list[SongGroup]:
    artists = defaultdict(list)
    for album in albums:
        for song in album.songs:
            for name in dict.fromkeys(song.artists):
                artists[name].append(song)
    return [
        SongGroup(name or UNKNOWN_ARTIST, "", artists[name]) for name in sorted(artists, key=_order)
    ]


def _order(name: str) -> tuple[bool, tuple[bool, str]]:
    return not name, sort_key(name)


class Catalogue:
    """It is built off the main thread, and never changed. Built-in songs follow the player's."""

    def __init__(self, songs: Iterable[SongInfo], built_in: list[SongInfo]) -> None:
        present = [song for song in songs if song.problem != "missing"]
        present.sort(key=lambda song: (sort_key(song.title), song.path))
        self.own = [song for song in present if not song.problem]
        self.unplayable = [song for song in present if song.problem]
        self.songs = [*self.own, *built_in]
        albums = _by_album(self.own)
        self.albums = [*albums, SongGroup(built_in[0].album, built_in[0].artist, built_in)]
        self.artists = [*_by_artist(albums), SongGroup(built_in[0].artist, "", built_in)]
        self._titles = SearchIndex([song.title for song in self.songs])
        self._credits = SearchIndex([song.artist for song in self.songs])
        self._origins = SearchIndex([song.album for song in self.songs])
        self._files = SearchIndex(["".join(song.names) for song in self.songs])
        self.characters = {
            char
            for s in present
            for char in "".join((s.title, s.artist, s.album, s.album_artist, *s.names))
        }
        self._albums = SearchIndex([album.title for album in self.albums])
        self._artists = SearchIndex([artist.title for artist in self.artists])

    def search(self, query: str) -> Matches:
        """Each word must be found. Songs whose own title matches come first, the shortest ahead."""
        if not (words := query.split()):
            return Matches([], [], [])

        def found(*indexes: SearchIndex) -> set[int]:
            return set.intersection(
                *(set().union(*(index.find(word) for index in indexes)) for word in words)
            )

        titled = sorted(found(self._titles), key=lambda n: (len(self.songs[n].title), n))
        others = sorted(
            found(self._titles, self._credits, self._origins, self._files) - set(titled)
        )
        return Matches(
            [self.artists[number] for number in sorted(found(self._artists))],
            [self.albums[number] for number in sorted(found(self._albums))],
            [self.songs[number] for number in (*titled, *others)],
            len(titled),
        )
