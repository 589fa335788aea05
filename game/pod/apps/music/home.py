"""The music app's first page: songs, albums, artists, playlists and the rhythm game, on tabs."""

from collections.abc import Callable, Sequence
from functools import partial

from game.engine.geometry import Rect
from game.engine.input.events import Action
from game.engine.text.fonts import Face
from game.engine.text.readings import OTHER, initial
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.layout import Column, Grid
from game.engine.ui.widget import Widget
from game.pod.apps.music.folders import FoldersPage, ask_folder
from game.pod.apps.music.groups import album_row, artist_row
from game.pod.apps.music.levels import best_text, resume_level, saved_level
from game.pod.apps.music.menus import ask_new_playlist, song_row
from game.pod.apps.music.page import MusicNavigator, MusicPage
from game.pod.apps.music.playlists import PlaylistPage, ask_import, playlist_row
from game.pod.apps.music.rows import (
    ListRow,
    PillButton,
    RowList,
    RowMaker,
    SongRow,
    buttons_row,
    note_row,
)
from game.pod.music.controls import Following
from game.pod.music.library import MusicLibrary
from game.pod.rules.music.catalogue import SongInfo, time_text
from game.pod.ui import preferences
from game.pod.ui.cells import DeviceControl, Sheet, padded
from game.pod.ui.choices import setting_segments
from game.pod.ui.page import BarButton, NavBar, TabBar
from game.pod.ui.theme import CAPTION, GAP, LARGE, TARGET

TABS = {
    "songs": ("歌曲", "note"), "albums": ("专辑", "disc"), "artists": ("歌手", "person"),
    "playlists": ("歌单", "list"), "rhythm": ("节奏", "lanes"),
}  # fmt: skip
TAB_KEYS = {"previous_tab": -1, "next_tab": 1}
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ" + OTHER
BUILT_IN = "内置"  # they follow the player's own
INDEXED_FROM = 20  # rows
EMPTY_HINT = "添加自己的音乐文件夹，或者把歌曲拖进窗口。支持 MP3、FLAC、OGG 和 WAV。"


class _ScanStrip(Following):
    def __init__(self, library: MusicLibrary) -> None:
        super().__init__()
        self._library = library
        self.sized(height=52)

    def facts(self) -> tuple[int, int]:
        scan = self._library.scan
        return (scan.total - scan.left, scan.total) if scan else (0, 0)

    def paint(self, pen: Canvas) -> None:
        theme, (done, total) = self.theme, self.facts()
        track = Rect(24, 40, self.bounds.w - 48, 6)
        pen.box(track, theme.raised, radius=3)
        pen.box(track._replace(w=track.w * done / max(total, 1)), theme.accent, radius=3)
        pen.text("正在扫描歌曲…", track.x, 20, theme.muted, size=CAPTION)
        count = f"{done:,} / {total:,}" if total else ""
        pen.text(count, track.right, 20, theme.muted, size=CAPTION, align=RIGHT)


class _Letter(DeviceControl):
    def paint(self, pen: Canvas) -> None:
        theme, face = self.theme, self.bounds.inset(6)
        if self.enabled:
            theme.draw_card(pen, face, theme.shaded(theme.panel, self.look))
        if self.ringed:
            theme.draw_focus(pen, face)
        ink = theme.ink if self.enabled else theme.raised
        pen.text(
            self.text,
            *face.center,
            ink,
            size=LARGE if len(self.text) == 1 else None,
            face=Face.BOLD,
            align=CENTER,
        )


class _LettersPage(MusicPage):
    def __init__(
        self, app: MusicNavigator, names: Sequence[str], go: Callable[[int], object]
    ) -> None:
        firsts = {BUILT_IN: len(names)}
        for number, name in enumerate(names):
            firsts.setdefault(initial(name), number)

        def choose(letter: str) -> None:
            app.back()
            go(firsts[letter])

        keys = [
            _Letter(each, partial(choose, each), name=f"letter.{each}")
            for each in (*LETTERS, BUILT_IN)
        ]
        for key in keys:
            key.enabled = key.focusable = key.text in firsts
        body = Widget(Grid(5, *keys, gap=0).sized(5 * TARGET).anchored(0.5, 0, dy=GAP))
        super().__init__(app, "music.letters", NavBar("按首字母跳转"), body, mini_player=False)


class LibraryPage(MusicPage):
    legend = (("{previous_tab} {next_tab}", "换一栏"), *MusicPage.legend)

    def __init__(self, app: MusicNavigator) -> None:
        system = app.system
        self._lists = {tab: RowList() for tab in TABS}
        self._tab, self._filled = "songs", set[str]()
        self._scanning, self._scan_seconds = _ScanStrip(system.library), 0.0
        self._letters = BarButton("首字母", self._show_letters, name="letters", symbol="letters")
        self._tune = BarButton("调节", self._show_tuning, name="tune", symbol="sliders")
        self._difficulty = padded(setting_segments(system.settings, "pod.music_difficulty"), GAP)
        search = BarButton("搜索", app.show_search, name="search", symbol="search")
        folders = BarButton("文件夹", self._show_folders, name="folders", symbol="folder")
        self._tabs = TabBar(TABS, self._show)
        lists = Widget(*self._lists.values()).growing()
        super().__init__(
            app,
            "music",
            NavBar("", self._letters, self._tune, search, folders),
            Column(self._scanning, self._difficulty, lists, gap=0),
            self._tabs,
        )
        self._scanning.visible = False
        self._shown: object = None
        self._visits = 0

    def on_show(self) -> None:
        self._visits += self._tab == "rhythm"  # its records may have changed
        self._filled.discard("rhythm")
        super().on_show()

    def version(self) -> object:
        library = self.library
        lists = library.version if self._tab == "playlists" else 0
        return (
            library.catalogue,
            library.listed,
            bool(library.refusals),
            lists,
            self._visits,
            self.system.choice("music_difficulty"),
        )

    def refresh(self) -> None:
        self._filled.clear()
        self._show(self._tab)

    def step(self, dt: float) -> None:
        super().step(dt)
        self._scan_seconds = self._scan_seconds + dt if self.library.scan else 0.0
        self._scanning.visible = self._scan_seconds > 0.3  # a quick look needs no word

    def describe(self) -> dict[str, object]:
        catalogue = self.library.catalogue
        return {
            "tab": self._tab,
            "songs": len(catalogue.songs),
            "unplayable": len(catalogue.unplayable),
        }

    def on_action(self, action: Action) -> bool:
        """The arrows alone would have to cross thousands of rows to reach the tabs."""
        if action.id in TAB_KEYS and action.pressed:
            tabs = list(TABS)
            self._tabs.choose(tabs[(tabs.index(self._tab) + TAB_KEYS[action.id]) % len(tabs)])
        return action.id in TAB_KEYS or super().on_action(action)

    def _show(self, chosen: str) -> None:
        self._tab = chosen
        self.bar.retitle(TABS[chosen][0])
        self._tune.visible = self._difficulty.visible = chosen == "rhythm"
        self._letters.visible = len(self._names()) >= INDEXED_FROM
        for tab, rows in self._lists.items():
            rows.visible = tab == chosen
        if chosen not in self._filled or chosen == "playlists":
            self._filled.add(chosen)
            self._lists[chosen].show(getattr(self, f"_{chosen}")())

    def _names(self) -> list[str]:
        """Those of the tab that are in order. They follow one row of buttons."""
        catalogue = self.library.catalogue
        groups = {"albums": catalogue.albums[:-1], "artists": catalogue.artists[:-1]}
        things = catalogue.own if self._tab == "songs" else groups.get(self._tab, [])
        return [each.title for each in things]

    def _show_letters(self) -> None:
        rows, ahead = self._lists[self._tab], int(self._tab != "artists")
        ahead += self._tab == "songs" and bool(self.library.refusals)
        self.app.open(
            _LettersPage(self.music, self._names(), lambda row: rows.jump_to(row + ahead))
        )

    def _show_folders(self) -> None:
        self.app.open(FoldersPage(self.music))

    def _show_tuning(self) -> None:
        sheet = Sheet(*preferences.music(self.system))
        self.app.open(MusicPage(self.music, "music.tune", NavBar("调节"), sheet, mini_player=False))

    def _songs(self) -> list[RowMaker]:
        catalogue, library = self.library.catalogue, self.library
        if not library.listed and library.has_songs:
            return []  # or the built-in ones would flash by

        def buttons() -> Widget:
            shuffle = partial(self.music.listen, catalogue.own or catalogue.songs)
            add = PillButton("添加音乐", "plus", partial(ask_folder, self), "add_folder")
            covers = PillButton("封面浏览", "covers", self.music.show_covers, "covers")
            first = PillButton("随机播放", "shuffle", shuffle, "shuffle_all")
            return buttons_row(first, covers if catalogue.own else add)

        unplayable = f"，另有 {len(catalogue.unplayable):,} 个文件无法播放" * bool(
            catalogue.unplayable
        )
        summary = f"共 {len(catalogue.songs):,} 首歌{unplayable}"
        refused = partial(
            ListRow,
            self.system,
            "有的位置读不了",
            "点这里看原因",
            self._show_folders,
            name="refusals",
            icon="info",
            symbol="next",
        )
        songs = (*catalogue.songs, *catalogue.unplayable)
        return [
            buttons,
            *[refused] * bool(library.refusals),
            *(partial(song_row, self, catalogue.songs, song) for song in songs),
            partial(note_row, summary if catalogue.own or unplayable else EMPTY_HINT),
        ]

    def _albums(self) -> list[RowMaker]:
        return [
            lambda: buttons_row(PillButton("封面浏览", "covers", self.music.show_covers, "covers")),
            *(partial(album_row, self, album) for album in self.library.catalogue.albums),
        ]

    def _artists(self) -> list[RowMaker]:
        return [partial(artist_row, self, artist) for artist in self.library.catalogue.artists]

    def _playlists(self) -> list[RowMaker]:
        create = partial(
            ask_new_playlist, self, lambda new: self.app.open(PlaylistPage(self.music, new))
        )
        return [
            lambda: buttons_row(
                PillButton("新建歌单", "plus", create, "new_playlist"),
                PillButton("导入 M3U", "folder", partial(ask_import, self), "import"),
            ),
            *(partial(playlist_row, self, *each) for each in enumerate(self.library.playlists)),
        ]

    def _rhythm(self) -> list[RowMaker]:
        system, catalogue = self.system, self.library.catalogue

        def row(song: SongInfo) -> Widget:
            style = self.library.scores[song.id].style if song.built_in else song.credit
            return SongRow(
                system,
                song,
                partial(self.music.start_level, song),
                name=f"song.{song.id}",
                note=f"{style} · {time_text(song.seconds)}",
                value=best_text(system, song.id),
            )

        rows: list[RowMaker] = []
        if saved := saved_level(system):
            title, place = self.library.song(saved.song).title, time_text(max(0, saved.time))
            resume = partial(resume_level, self.music, saved)
            rows.append(
                lambda: ListRow(
                    system,
                    f"继续《{title}》",
                    f"停在 {place}",
                    resume,
                    name="continue",
                    icon="lanes",
                    symbol="next",
                )
            )
        built_in = catalogue.songs[len(catalogue.own) :]
        rows += (partial(row, song) for song in (*built_in, *catalogue.own))
        keys = "、".join(self.keymap.label(f"lane_{n}").partition(" /")[0] for n in range(1, 5))
        hint = f"音符落到白线时，点它所在的音轨，或按 {keys}。自己的歌也能变成关卡。"
        return [*rows, partial(note_row, hint)]
