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
_FILING = (
    "我的|本地|手机|电脑|酷狗|酷我|qq|网易云?|咪咕|百度|迅雷|微信|音乐|音频|歌曲?|文件|文档|的|已|新"
    "|无损|未分类|其[他它]|全部|临时|[a-z]盘|my|cloud|music|songs?|audio|media|files?|documents|desktop"
    "|ku(?:gou|wo)|netease|itunes|mp3|flac|wav|ogg|te?mp|misc|new|copy|backup|users|home"
)
_SORTS = (
    "华语|国语|粤语|中文|英文|欧美|日韩|日语|韩语|流行|摇滚|民谣|古典|爵士|古风|经典|怀旧|老|儿|纯|轻"
    "|车载|抖音|热门?|好听|喜欢|收藏|精选|合集|单曲|专辑|歌手|歌单|跑步|睡前|有声书|播客|伴奏|年代?|首"
    "|pop|rock|jazz|classical|favou?rites|albums|artists|playlists?|singles|various|unknown"
)
_MARKS = r"[\d\s()（）_.-]"
# Folders that say nothing of their songs, and those that may name an album but never a singer.
STOCK = re.compile(
    rf".*(?:下载|下載|download|网盘|文件夹|new folder|桌面|缓存|备份).*"
    r"|(?:x?wechat|tencent)[ _]files|wxid_.*|file(?:storage|recv)|telegram.*|bluetooth|蓝牙"
    rf"|{_MARKS}*(?:{_FILING})(?:{_FILING}|副本|{_MARKS})*",
    re.IGNORECASE,
)
NO_SINGER = re.compile(rf"(?:{_FILING}|{_SORTS}|{_MARKS})+", re.IGNORECASE)
LABEL = re.compile(r"^(?:[\[【][^\]】]*[\]】]\s*)+(?=\S)")  # `[FLAC] 王菲`
VERSION = re.compile(r"伴奏|现场|纯音乐|版$|live|remix|demo", re.IGNORECASE)


def _may_sing(name: str) -> bool:
    return not (STOCK.fullmatch(name) or NO_SINGER.fullmatch(name))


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
    named = named and (artist.isdigit() or _may_sing(artist))
    return (artist, title) if named and not VERSION.fullmatch(title) else ("", stem)


def _from_folders(song: SongInfo) -> dict[str, Any]:
    folders = [LABEL.sub("", name) for name in song.names[:-1] if not STOCK.fullmatch(name)]
    disc = DISC.fullmatch(folders[-1]) if folders else None
    album = folders[: len(folders) - bool(disc)]
    artist, name = ["", "", *album][-2:]
    artist = artist if _may_sing(artist) else ""
    if not artist and len(halves := SPACED_DASH.split(name)) == 2 and _may_sing(halves[0]):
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
