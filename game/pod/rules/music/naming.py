"""What a song's file and folders say of it, where its tags are silent: `王菲/唱游/01 感情生活`."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any

import msgspec

from game.pod.rules.music.catalogue import SongInfo, folder_of

NUMBERED = re.compile(r"(\d{1,3})(?:\s*[.、_]\s*|\s+-\s+)(\D.*)|(0\d{1,2})[\s-]+(.+)")
BARE_NUMBER = re.compile(r"(\d{1,3})[\s-]+(.+)")  # a track's only if its neighbours have one too
DISC = re.compile(r"(?:cd|dis[ck]|碟)\s*(\d{1,2})", re.IGNORECASE)
SPACED_DASH, DASH = re.compile(r"\s+[-–—－]\s+"), re.compile(r"\s*[-–—－]\s*")
CHINESE_NAME = re.compile(r"[一-鿿]{2,4}")
# Folders that say nothing of their songs.
STOCK = re.compile(
    r"(我的|本地|酷狗|酷我|qq|网易云)?(音乐|歌曲?|下载)|新建文件夹.*"
    r"|(my |cloud|qq)?music|downloads?|songs?"
    r"|(ku|vip)(gou|wo|songsdownload)|mp3|flac|wav|ogg|无损|未分类|new folder.*",
    re.IGNORECASE,
)
VERSION = re.compile(r"伴奏|现场|纯音乐|版$|live|remix|demo", re.IGNORECASE)


def _unnumbered(song: SongInfo, numbered_folder: bool) -> tuple[int, str]:
    stem = song.names[-1]
    if found := NUMBERED.fullmatch(stem) or (numbered_folder and BARE_NUMBER.fullmatch(stem)):
        number, rest = filter(None, found.groups())
        return int(number), rest
    return 0, stem


def _halves(stem: str) -> list[str]:
    """Either side of its dash, if that may part an artist from a title."""
    halves = SPACED_DASH.split(stem, 1)
    halves = halves if len(halves) == 2 else DASH.split(stem)
    return halves if len(halves) == 2 and all(halves) else []


def _artist_and_title(stem: str, artists: Collection[str], seen: Counter[str]) -> tuple[str, str]:
    """The artist is the side that is a known one, or that recurs; else the left."""
    if not (halves := _halves(stem)):
        return "", stem

    def likeness(half: str) -> tuple[bool, int]:
        possible = not (half.isdigit() or VERSION.search(half))
        return half in artists, seen[half] * possible

    artist, title = halves[::-1] if likeness(halves[1]) > likeness(halves[0]) else halves
    if artist in artists:
        return artist, title
    named = SPACED_DASH.search(stem) or (CHINESE_NAME.fullmatch(artist) and not title.isdigit())
    return (artist, title) if named and not VERSION.fullmatch(title) else ("", stem)


def _from_folders(song: SongInfo) -> dict[str, Any]:
    folders = [name for name in song.names[:-1] if not STOCK.fullmatch(name)]
    disc = DISC.fullmatch(folders[-1]) if folders else None
    album = folders[: len(folders) - bool(disc)]
    artist, name = ["", "", *album][-2:]
    artist = "" if artist.isdigit() else artist  # a year
    if not artist and len(halves := SPACED_DASH.split(name)) == 2 and not halves[0].isdigit():
        artist, name = halves
    return {"artist": artist, "album": name, "disc": int(disc[1]) if disc else 0}


def named(songs: Collection[SongInfo]) -> list[SongInfo]:
    """The same songs, with each untagged field guessed in the light of all the others."""
    guessed = [song for song in songs if song.untagged and song.names and not song.problem]
    stems = defaultdict(list)
    for song in guessed:
        stems[folder_of(song)].append(bool(BARE_NUMBER.fullmatch(song.names[-1])))
    numbered = {folder: 2 < sum(marks) > len(marks) / 2 for folder, marks in stems.items()}
    parts = {song.id: _unnumbered(song, numbered[folder_of(song)]) for song in guessed}
    seen = Counter(half for _, stem in parts.values() for half in _halves(stem))
    artists = {name for song in songs if "artist" not in song.untagged for name in song.artists}
    renamed = {}
    for song in guessed:
        guess, (track, stem) = _from_folders(song), parts[song.id]
        known = (
            artists | {guess["artist"], guess["album"]}
            if guess["album"] and _halves(stem)
            else artists
        )
        artist, title = _artist_and_title(stem, known, seen)
        if "artist" not in song.untagged and artist not in song.artists:
            title = stem
        guess |= {"title": title, "artist": artist or guess["artist"], "track": track}
        renamed[song.id] = msgspec.structs.replace(song, **{f: guess[f] for f in song.untagged})
    return [renamed.get(song.id, song) for song in songs]
