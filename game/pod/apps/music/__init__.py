"""音乐: the list of songs, each of which is a rhythm game."""

from functools import partial

from game.engine.content import load_config
from game.engine.geometry import Rect
from game.engine.ui.canvas import Canvas
from game.engine.ui.widget import Widget
from game.pod.apps.music.stage import Stage, record_key
from game.pod.rules.challenges import Result
from game.pod.rules.rhythm import GRADES, Performance, chart
from game.pod.rules.timekeeping import duration_text
from game.pod.ui import preferences
from game.pod.ui.cells import Cell, Group, Sheet, caption
from game.pod.ui.choices import setting_segments, watching
from game.pod.ui.page import App, AppPage, BarButton, NavBar
from game.pod.ui.play import ArenaApp
from models_procedural.pod.photos import photo
from models_procedural.pod.songs import Song


class _Library(AppPage):
    dark = True

    def __init__(self, app: App) -> None:
        self._songs, self._sheet = load_config("pod/songs.toml", dict[str, Song]), Sheet()
        tune = BarButton("调节", self._tune, name="tune")
        super().__init__(app, "music", NavBar("音乐", tune), self._sheet)
        watching(self, self.system.settings, "pod.music_difficulty", self.on_show)

    def on_show(self) -> None:
        saved, cards = self.system.load("music.play", Performance), []
        if saved and (song := self._songs.get(saved.song)):
            place = duration_text(saved.time)
            resume = partial(self._play, saved)
            cards.append(Group(Cell(f"继续《{song.title}》", resume, name="continue", value=place)))
        self._sheet.fill(
            setting_segments(self.system.settings, "pod.music_difficulty"),
            *cards,
            Group(*map(self._cell, self._songs)),
            caption("音符落到白线时，点它所在的音轨，或按 D、F、J、K。"),
        )

    def _cell(self, name: str) -> Cell:
        system, song, difficulty = (
            self.system,
            self._songs[name],
            self.system.choice("music_difficulty"),
        )

        def cover(pen: Canvas, rect: Rect, cell: Widget) -> None:
            system.art.draw(pen, cell, rect, 12, photo, song.cover)

        def start() -> None:
            self._play(Performance(name, difficulty, chart(song, difficulty)))

        key = record_key(name, difficulty)
        score, rank = system.best(key), system.best(f"{key}/rank") or 0
        return Cell(
            song.title,
            start,
            name=f"song.{name}",
            note=f"{song.style} · {duration_text(song.seconds)[1:]}",
            value="" if score is None else f"{GRADES[rank][1]} · {score:,}",
            picture=cover,
            bold=True,
        )

    def _play(self, performance: Performance) -> None:
        self.app.open(Stage(self.app, self._songs[performance.song], performance))

    def _tune(self) -> None:
        self.app.open(
            _Tuning(self.app, "music.tune", NavBar("调节"), Sheet(*preferences.music(self.system)))
        )


class _Tuning(AppPage):
    dark = True


class MusicApp(ArenaApp):
    def start(self) -> None:
        self.open(_Library(self))

    def take_on(self, result: Result) -> None:
        name, difficulty = result.options
        song = load_config("pod/songs.toml", dict[str, Song])[name]
        self.open(Stage(self, song, Performance(name, difficulty, chart(song, difficulty))))
