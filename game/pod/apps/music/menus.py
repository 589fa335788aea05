"""What can be done with a song, wherever it is listed."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from game.engine.errors import PlayerError
from game.engine.system.filesystem import printable
from game.engine.text.flow import clip
from game.engine.ui.controls.field import ask_text
from game.engine.ui.dialogs.dialog import Dialog, alert
from game.engine.ui.layout import Column
from game.engine.ui.widget import Widget
from game.pod.apps.music.page import MusicPage
from game.pod.apps.music.rows import SongRow, with_button
from game.pod.music.library import LONGEST_NAME
from game.pod.rules.music.catalogue import Playlist, SongInfo, time_text
from game.pod.ui.cells import Cell, show_menu
from game.pod.ui.swipe import offer_undo

Options = Mapping[str, Callable[[], object]]

LONGEST_TITLE = 24  # characters in a menu's heading


def shortened(title: str) -> str:
    return title if (start := clip(title, LONGEST_TITLE)) == title else f"{start}…"


def ask_new_playlist(page: MusicPage, then: Callable[[Playlist], object]) -> None:
    def create(name: str) -> None:
        try:
            playlist = page.library.new_playlist(name)
        except PlayerError as refusal:
            alert(page, "不能新建", str(refusal))
        else:
            then(playlist)

    ask_text(page, "新建歌单", f"歌单 {len(page.library.playlists)}", create, limit=LONGEST_NAME)


def ask_playlist(page: MusicPage, songs: Sequence[SongInfo]) -> None:
    """Add songs to a playlist of the player's choice."""
    library = page.library

    def add(playlist: Playlist) -> None:
        dialog.destroy()
        before, name = set(playlist.songs), library.name_of(playlist)
        added = {song.id for song in songs} - before
        library.add_to(playlist, (song.id for song in songs))
        news = f"已把 {len(added)} 首加入“{name}”" if added else f"“{name}”里已经有了"
        offer_undo(page, news, partial(library.take_from, playlist, added))

    def create() -> None:
        dialog.destroy()
        ask_new_playlist(page, add)

    cells = [
        Cell(
            library.name_of(each),
            partial(add, each),
            name=f"playlist.{number}",
            value=f"{len(each.songs)} 首",
            symbol="",
        )
        for number, each in enumerate(library.playlists)
    ]
    body = Column(Cell("新建歌单", create, name="new_playlist", symbol="plus"), *cells, gap=0)
    dialog = page.push(Dialog("加入歌单", body, cancel="取消", name="music.add_to", span=17))


def show_details(page: MusicPage, song: SongInfo) -> None:
    facts = {"歌名": song.title, "歌手": song.artist, "专辑": song.album, "年份": song.year}
    facts["时长"] = time_text(song.seconds) if song.seconds else ""
    if not song.built_in:
        file = page.library.recorded_path(song)
        facts["格式"] = (
            f"{file.suffix[1:].upper()} · {song.rate / 1000:g} kHz · {song.size / 1e6:.1f} MB"
        )
        facts["文件"] = printable(str(file))
        page.system.services.fonts.excuse(facts["文件"])
    alert(page, "歌曲信息", "\n".join(f"{name}：{fact}" for name, fact in facts.items() if fact))


def origin_options(page: MusicPage, song: SongInfo) -> Options:
    """The ways to its album, its artist and its details."""
    catalogue, options = page.library.catalogue, {}
    for label, groups, show in (
        ("查看专辑", catalogue.albums, page.music.show_album),
        ("查看歌手", catalogue.artists, page.music.show_artist),
    ):
        if found := next(
            (each for each in groups if any(s.id == song.id for s in each.songs)), None
        ):
            options[label] = partial(show, found)
    return {**options, "歌曲信息": partial(show_details, page, song)}


def song_menu(page: MusicPage, song: SongInfo, more: Options | None = None) -> None:
    def play_next() -> None:
        page.player.play_next(song.id)
        offer_undo(page, f"下一首播放《{song.title}》", partial(page.player.remove, song.id))

    options: Options = {"下一首播放": play_next, "加入歌单": partial(ask_playlist, page, [song])}
    extra = origin_options(page, song) if more is None else more
    if shown := {**({} if song.problem else options), **extra}:
        show_menu(page, shortened(song.title), shown)


def song_row(
    page: MusicPage,
    songs: Sequence[SongInfo],
    song: SongInfo,
    number: str = "",
    credit: str = "",
    more: Options | None = None,
) -> Widget:
    """A tap plays it among `songs`; its button makes a level. `credit` goes without saying."""
    listen, menu = partial(page.music.listen, songs, song), partial(song_menu, page, song, more)
    row = SongRow(
        page.system,
        song,
        listen,
        number=number,
        note=time_text(song.seconds) * (song.credit == credit),
        menu=menu,
    )
    if song.problem:
        return row
    return with_button(
        row, "闯关", "lanes", partial(page.music.start_level, song), f"song.{song.id}"
    )
