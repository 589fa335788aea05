"""What the music app's pages share: the way to one another, and the small player at their foot."""

import math
from collections.abc import Sequence

from game.engine.geometry import Rect
from game.engine.input.events import Action
from game.engine.ui.layout import Column, Row
from game.engine.ui.widget import Widget
from game.pod.apps.music.rows import RowList
from game.pod.music.card import ProgressLine, SongHeading
from game.pod.music.controls import PlayButton, SkipButton
from game.pod.rules.music.catalogue import SongGroup, SongInfo
from game.pod.ui.page import AppPage, Bar, NavBar
from game.pod.ui.play import ArenaApp
from game.pod.ui.theme import SCREEN, TARGET

PAGE_KEYS = {"ui.page_up": -1, "ui.page_down": 1, "list_end": math.inf}


class MusicNavigator(ArenaApp):
    """The app, as its pages know it."""

    def listen(self, songs: Sequence[SongInfo], first: SongInfo | None = None) -> None:
        """Play these from `first` on, or shuffled; or say why that song cannot be played."""
        raise NotImplementedError

    def start_level(self, song: SongInfo) -> None:
        raise NotImplementedError

    def show_now_playing(self) -> None:
        raise NotImplementedError

    def show_album(self, album: SongGroup) -> None:
        raise NotImplementedError

    def show_artist(self, artist: SongGroup) -> None:
        raise NotImplementedError

    def show_covers(self) -> None:
        raise NotImplementedError

    def show_search(self) -> None:
        raise NotImplementedError


def _mini_player(app: MusicNavigator) -> Widget:
    system = app.system
    heading = SongHeading(system, app.show_now_playing, TARGET).growing()
    row = Row(heading, PlayButton(system, 38), SkipButton(system, 1, 38), gap=0)
    return Bar(row, ProgressLine(system).at(Rect(0, 0, SCREEN.w, 3))).sized(height=TARGET)


class MusicPage(AppPage):
    """`refresh` is called whenever the library has changed."""

    dark = True
    legend: tuple[tuple[str, str], ...] = (
        ("{previous_song} {play} {next_song}", "上一首 暂停 下一首"),
        ("{search} {menu} {now_playing}", "搜索 菜单 正在播放"),
    )

    def __init__(
        self,
        app: MusicNavigator,
        name: str,
        bar: NavBar,
        body: Widget,
        tabs: Widget | None = None,
        *,
        mini_player: bool = True,
    ) -> None:
        self.music, self.library, self.player = app, app.system.library, app.system.services.music
        self._mini = _mini_player(app) if mini_player else None
        footer = Column(*filter(None, (self._mini, tabs)), gap=0) if self._mini or tabs else None
        super().__init__(app, name, bar, body, footer)
        self._version: object = None

    def refresh(self) -> None: ...

    def on_show(self) -> None:
        if self.library.stale:
            self.library.rescan()
        self._catch_up()

    def on_hide(self) -> None:
        self.library.stale = True  # the player may be off to copy songs

    def step(self, dt: float) -> None:
        self._catch_up()

    def version(self) -> object:
        """What its content depends on."""
        return self.library.version

    def _catch_up(self) -> None:
        if self._mini and self._mini.visible != bool(self.player.current):
            self._mini.visible = bool(self.player.current)
            self.repaint()
        if self._version != (version := self.version()):
            self._version = version
            self.refresh()

    @property
    def footer_height(self) -> float:
        return TARGET * len(self._footer.shown) if self._footer else 0

    def on_action(self, action: Action) -> bool:
        rows = next((each for each in self.walk() if isinstance(each, RowList)), None)
        if rows and action.id in PAGE_KEYS:
            if action.pressed or (not action.released and action.id != "list_end"):
                rows.turn(PAGE_KEYS[action.id])
            return True
        if action.id == "search" and action.pressed:
            self.music.show_search()
        elif action.id == "now_playing" and action.pressed and self.player.current:
            self.music.show_now_playing()
        return action.id in ("search", "now_playing") or super().on_action(action)
