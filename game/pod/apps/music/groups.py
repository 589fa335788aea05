"""An album's page, and an artist's."""

from functools import partial

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.display import Drawing
from game.engine.ui.layout import Column
from game.engine.ui.widget import Widget
from game.pod.apps.music.menus import ask_playlist, song_row
from game.pod.apps.music.page import MusicNavigator, MusicPage
from game.pod.apps.music.rows import ListRow, PillButton, RowList, RowMaker, buttons_row
from game.pod.rules.music.catalogue import SongGroup, SongInfo, total_text
from game.pod.ui.page import BarButton, NavBar
from game.pod.ui.theme import CAPTION, GAP, TITLE

COVER = Rect(GAP, GAP, 148, 148)


def album_row(page: MusicPage, album: SongGroup) -> Widget:
    first, show = album.songs[0], partial(page.music.show_album, album)
    note = f"{album.credit} · {len(album.songs)} 首"
    return ListRow(
        page.system, album.title, note, show, name=f"album.{first.id}", cover=first, symbol="next"
    )


def artist_row(page: MusicPage, artist: SongGroup) -> Widget:
    first, show = artist.songs[0], partial(page.music.show_artist, artist)
    note, name = f"{len(artist.songs)} 首", f"artist.{artist.title}"
    row = ListRow(page.system, artist.title, note, show, name=name, cover=first, symbol="next")
    row.round = True
    return row


def play_buttons(page: MusicPage, songs: list[SongInfo]) -> Widget:
    def in_order() -> None:
        page.player.set_shuffled(False)
        page.music.listen(songs, next((song for song in songs if not song.problem), songs[0]))

    return buttons_row(
        PillButton("播放全部", "play", in_order, "play_all"),
        PillButton("随机播放", "shuffle", partial(page.music.listen, songs), "shuffle_all"),
    )


class GroupPage(MusicPage):
    """An artist's songs are listed album by album."""

    def __init__(self, app: MusicNavigator, group: SongGroup, *, is_album: bool) -> None:
        self._group, self._is_album, self._rows = group, is_album, RowList()
        self._heading = Drawing(self._paint_heading).sized(height=COVER.bottom + 4)
        add = BarButton(
            "加入歌单", lambda: ask_playlist(self, group.songs), name="add_all", symbol="plus"
        )
        name, title = ("music.album", "专辑") if is_album else ("music.artist", "歌手")
        body = Column(self._heading, self._rows.growing(), gap=0)
        super().__init__(app, name, NavBar(title, add), body)

    def version(self) -> object:
        return self.library.catalogue

    def refresh(self) -> None:
        songs = [self.library.song(song.id) for song in self._group.songs]
        rows: list[RowMaker] = [partial(play_buttons, self, songs)]
        discs = len({song.disc or 1 for song in songs}) > 1
        for place, song in enumerate(songs, 1):
            number = f"{song.disc or 1}-" * discs + str(song.track or place)
            rows.append(
                partial(song_row, self, songs, song, number * self._is_album, self._group.credit)
            )
        self._rows.show(rows)

    def _paint_heading(self, pen: Canvas, area: Rect) -> None:
        theme, group, left = self.theme, self._group, COVER.right + 20
        radius = 14 if self._is_album else COVER.w / 2
        self.system.covers.draw(pen, self._heading, group.songs[0], COVER, radius)
        room, year = area.w - left - GAP, max(song.year for song in group.songs)
        albums = f"{len({song.album for song in group.songs})} 张专辑"
        facts = " · ".join(filter(None, (year * self._is_album, total_text(group.songs))))
        pen.text(group.title, left, 48, theme.ink, size=TITLE, face=Face.BOLD, width=room)
        pen.text(group.credit or albums, left, 92, theme.accent, width=room)
        pen.text(facts, left, 132, theme.muted, size=CAPTION, width=room)
