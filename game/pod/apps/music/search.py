"""Search by title, artist or album, in characters or pinyin; and picking songs the same way."""

from functools import cached_property, partial

from game.engine.input.events import Action
from game.engine.ui.keyboard.dock import CLEARANCE
from game.engine.ui.layout import Column
from game.engine.ui.widget import Widget
from game.pod.apps.music.groups import album_row, artist_row
from game.pod.apps.music.menus import song_row
from game.pod.apps.music.page import MusicNavigator, MusicPage
from game.pod.apps.music.rows import RowList, RowMaker, SongRow, note_row
from game.pod.rules.music.catalogue import Playlist, SongInfo
from game.pod.ui.cells import SlimField
from game.pod.ui.page import NavBar
from game.pod.ui.theme import GAP

LONGEST_QUERY = 40
GROUPS_SHOWN = 3  # the best songs, artists and albums; the other songs follow them
HINT = "可以输入汉字、拼音或首字母，比如 晴天、qingtian、qt。"


class _QueryField(SlimField):
    @cached_property
    def under_keyboard(self) -> Widget:
        """For the foot of its page, so that every result can be scrolled clear of the keys."""
        return Widget().sized(height=0)

    def keep_above(self, edge: float | None) -> None:
        page = self.screen
        covered = 0 if edge is None else page.bounds.h - page.from_window((0, edge))[1] - CLEARANCE
        self.under_keyboard.sized(height=max(0, round(covered)))


class _QueryPage(MusicPage):
    def __init__(self, app: MusicNavigator, name: str) -> None:
        self._rows = RowList()
        self._field = _QueryField(
            name="query",
            filters=True,
            hint="歌名、歌手或专辑",
            limit=LONGEST_QUERY,
            change=self._retype,
            submit=self._go_to_results,
            latin=True,
        )
        bar = NavBar("", Widget().sized(GAP), middle=self._field)
        body = Column(self._rows.growing(), self._field.under_keyboard, gap=0)
        super().__init__(app, name, bar, body, mini_player=False)

    def _go_to_results(self) -> None:
        self.desktop.shows_focus = not self.desktop.input.finger
        self._rows.jump_to(0)

    def _retype(self, _: str) -> None:
        self.refresh()
        self._rows.scroll_to(0)

    def on_action(self, action: Action) -> bool:
        if action.id == "ui.down" and action.pressed and self.focus is self._field:
            self._go_to_results()
            return True
        if action.id == "search" and action.pressed:
            self.set_focus(self._field)
        return action.id == "search" or super().on_action(action)


class SearchPage(_QueryPage):
    def __init__(self, app: MusicNavigator) -> None:
        super().__init__(app, "music.search")
        self._found: list[SongInfo] = []
        self._opened = False

    def version(self) -> object:
        return self.library.catalogue

    def on_show(self) -> None:
        super().on_show()
        if not self._opened:
            self._opened = True
            self.set_focus(self._field)

    def describe(self) -> dict[str, object]:
        return {"found": [song.title for song in self._found[:50]]}

    def refresh(self) -> None:
        query = self._field.value.strip()
        artists, albums, self._found, titled = self.library.catalogue.search(query)
        rows: list[RowMaker] = [
            *(partial(artist_row, self, artist) for artist in artists[:GROUPS_SHOWN]),
            *(partial(album_row, self, album) for album in albums[:GROUPS_SHOWN]),
        ]
        songs = [partial(song_row, self, self._found, song) for song in self._found]
        ahead = min(titled, GROUPS_SHOWN)
        rows = [*songs[:ahead], *rows, *songs[ahead:]]
        self._rows.show(rows or [partial(note_row, f"没有找到“{query}”。" if query else HINT)])


class PickerPage(_QueryPage):
    """A tap puts a song in the playlist, or takes it out."""

    def __init__(self, app: MusicNavigator, playlist: Playlist) -> None:
        super().__init__(app, "music.pick")
        self._playlist = playlist

    def version(self) -> object:
        return self.library.catalogue

    def refresh(self) -> None:
        catalogue, query = self.library.catalogue, self._field.value.strip()
        songs = catalogue.search(query).songs if query else catalogue.songs
        rows: list[RowMaker] = [partial(self._row, song) for song in songs]
        self._rows.show(rows or [partial(note_row, f"没有找到“{query}”。")])

    def _row(self, song: SongInfo) -> Widget:
        def symbol() -> str:
            return "check" if song.id in self._playlist.songs else "add"

        def toggle() -> None:
            self.library.toggle_in(self._playlist, song.id)
            row.symbol = symbol()
            row.repaint()

        row = SongRow(self.system, song, toggle, symbol=symbol())
        return row
