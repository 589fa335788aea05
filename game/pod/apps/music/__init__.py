"""音乐: the owner's songs, to listen to or to play as a rhythm game."""

from collections.abc import Sequence
from pathlib import Path

from game.engine.playback.player import CUT_SHORT
from game.engine.ui.dialogs.dialog import alert
from game.pod.apps.music.calibration import CalibrationPage
from game.pod.apps.music.cover_flow import CoverFlowPage
from game.pod.apps.music.folders import add_dropped
from game.pod.apps.music.groups import GroupPage
from game.pod.apps.music.home import LibraryPage
from game.pod.apps.music.levels import LevelMaker
from game.pod.apps.music.now_playing import NowPlayingPage
from game.pod.apps.music.page import MusicNavigator
from game.pod.apps.music.playlists import import_playlists
from game.pod.apps.music.search import SearchPage
from game.pod.music import m3u
from game.pod.music.links import CALIBRATION, FAILED, NOW_PLAYING
from game.pod.rules.challenges import Result
from game.pod.rules.music.catalogue import SongGroup, SongInfo
from game.pod.system import System


class MusicApp(MusicNavigator):
    def __init__(self, system: System) -> None:
        super().__init__(system)
        self._levels = LevelMaker(self)

    def start(self) -> None:
        self.open(LibraryPage(self))
        if self.system.library.left_at_player and self.system.services.music.current:
            self.show_now_playing()
            self.settle()

    def save(self) -> None:
        super().save()
        self.system.library.left_at_player = isinstance(self.page, NowPlayingPage)

    def listen(self, songs: Sequence[SongInfo], first: SongInfo | None = None) -> None:
        library, player = self.system.library, self.system.services.music
        if first and (obstacle := library.obstacle(first)):
            alert(self.page, "无法播放", f"《{first.title}》：{obstacle}。")
            library.rescan()
        elif playable := [song.id for song in songs if not song.problem]:
            player.play(playable, first.id if first else None)
            self.show_now_playing()

    def show_now_playing(self) -> None:
        if not any(isinstance(page, NowPlayingPage) for page in self.pages):
            self.open(NowPlayingPage(self))
        while not isinstance(self.page, NowPlayingPage):
            self.back()

    def show_album(self, album: SongGroup) -> None:
        self.open(GroupPage(self, album, is_album=True))

    def show_artist(self, artist: SongGroup) -> None:
        self.open(GroupPage(self, artist, is_album=False))

    def show_covers(self) -> None:
        self.open(CoverFlowPage(self))

    def show_search(self) -> None:
        self.open(SearchPage(self))

    def start_level(self, song: SongInfo) -> None:
        self._levels.start(song, self.system.choice("music_difficulty"))

    def take_on(self, result: Result) -> None:
        name, difficulty = result.options
        self._levels.start(self.system.library.song(name), difficulty)

    def follow(self, link: str) -> None:
        if link == NOW_PLAYING:
            if self.system.services.music.current:
                if not isinstance(self.page, NowPlayingPage):
                    self.unwind()
                self.show_now_playing()
        elif link == CALIBRATION:
            if not isinstance(self.page, CalibrationPage):
                self.open(CalibrationPage(self))
        elif link.startswith(FAILED):
            song = self.system.library.song(link.removeprefix(FAILED))
            reason = self.system.library.obstacle(song) or CUT_SHORT
            alert(self.page, "无法播放", f"《{song.title}》：{reason}。")
        else:
            super().follow(link)

    def on_drop(self, files: Sequence[Path]) -> bool:
        lists = [file for file in files if file.suffix.lower() in m3u.SUFFIXES]
        if len(lists) < len(files):
            add_dropped(self.page, [file for file in files if file not in lists])
        else:
            import_playlists(self.page, lists)
        return True
