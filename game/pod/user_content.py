"""How two computers' notes, photos and playlists are put together."""

import msgspec

from game.engine.user_content import Records, UserContent, decoded, free_number
from game.pod.album import INDEX, PHOTO_KEY, AlbumIndex
from game.pod.music.library import PLAYLISTS_KEY
from game.pod.rules.music.catalogue import Playlist
from game.pod.rules.notes import TextNote

NOTE_KEY = "pod/notes/{}"


def _notes(records: Records) -> list[TextNote]:
    return [note for data in records.values() if (note := decoded(data, TextNote))]


def _merge_notes(kept: Records, other: Records) -> Records:
    merged, known = dict(kept), {note.text for note in _notes(kept)}
    for note in _notes(other):
        if note.text not in known:
            note.number = free_number(NOTE_KEY, note.number, merged)
            merged[NOTE_KEY.format(note.number)] = msgspec.json.encode(note)
    return merged


def _album(records: Records) -> AlbumIndex:
    return decoded(records.get(INDEX), AlbumIndex) or AlbumIndex()


def _merge_photos(kept: Records, other: Records) -> Records:
    merged, index = dict(kept), _album(kept)
    known = {kept.get(PHOTO_KEY.format(name)) for name in index.shots}
    for name, info in _album(other).shots.items():
        if (data := other.get(PHOTO_KEY.format(name))) and data not in known:
            free = name
            while PHOTO_KEY.format(free) in merged:
                index.taken += 1
                free = f"shot-{index.taken}"
            index.shots[free], merged[PHOTO_KEY.format(free)] = info, data
    return kept if merged == kept else merged | {INDEX: msgspec.json.encode(index)}


def _playlists(records: Records) -> list[Playlist]:
    return decoded(records.get(PLAYLISTS_KEY), list[Playlist]) or [Playlist("")]


def _merge_playlists(kept: Records, other: Records) -> Records:
    """Two of the same name become one, as the favourites do."""
    lists = _playlists(kept)
    before, named = msgspec.json.encode(lists), {each.name: each for each in lists}
    for playlist in _playlists(other):
        if same := named.get(playlist.name):
            same.songs = list(dict.fromkeys([*same.songs, *playlist.songs]))
        else:
            lists.append(playlist)
    after = msgspec.json.encode(lists)
    return kept if after == before else {PLAYLISTS_KEY: after}


USER_CONTENT = (
    UserContent("条备忘录", ("pod/notes/",), _merge_notes),
    UserContent("张照片", (INDEX, "pod/photo/"), _merge_photos, lambda r: len(_album(r).shots)),
    UserContent(
        "个歌单",
        (PLAYLISTS_KEY,),
        _merge_playlists,
        lambda records: sum(bool(each.name or each.songs) for each in _playlists(records)),
    ),
)
