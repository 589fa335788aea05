"""From a song to a level: the built-in songs' own charts, or an analysis of the player's file."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game.engine.errors import PlayerError
from game.engine.jobs import Progress
from game.engine.playback.sources import decode
from game.engine.ui.dialogs.dialog import alert
from game.engine.ui.dialogs.work import work
from game.pod.apps.music.rhythm import RhythmPage, record_key
from game.pod.rules.music import onsets
from game.pod.rules.music.catalogue import SongInfo
from game.pod.rules.music.charts import LONGEST_SECONDS, Analysis, analyse
from game.pod.rules.rhythm import GRADES, Performance, chart
from game.pod.system import System
from game.pod.ui.page import App

TOO_LONG = f"这首歌太长了，最长 {LONGEST_SECONDS // 60} 分钟"
LEAD_IN, LEAD_OUT = 2.5, 3.0  # seconds before the first note, and after the last


def analyse_file(path: Path, seconds: float, progress: Progress) -> Analysis:
    def chunks() -> Iterator[NDArray[np.int16]]:
        with closing(decode(path, onsets.RATE, channels=1)) as decoded:
            for second, chunk in enumerate(decoded):
                if second > LONGEST_SECONDS:
                    raise PlayerError(TOO_LONG)
                progress.report(0.8 * min(1, second / max(seconds, 1)))
                yield chunk

    return analyse(chunks())


def best_text(system: System, song: str) -> str:
    key = record_key(song, system.choice("music_difficulty"))
    score, rank = system.best(key), system.best(f"{key}/rank") or 0
    return "" if score is None else f"{GRADES[rank % len(GRADES)][1]} · {score:,}"


def saved_level(system: System) -> Performance | None:
    saved = system.load("music.play", Performance)
    known = saved and saved.difficulty in system.settings.declared["pod.music_difficulty"].options
    return saved if known and saved and saved.notes else None


def _refused(app: App, song: SongInfo) -> bool:
    reason = app.system.library.obstacle(song) or TOO_LONG * (song.seconds > LONGEST_SECONDS)
    if reason:
        alert(app.page, "不能闯关", f"《{song.title}》：{reason}。")
    return bool(reason)


def resume_level(app: App, saved: Performance) -> None:
    if not _refused(app, song := app.system.library.song(saved.song)):
        app.open(RhythmPage(app, song, saved))


class LevelMaker:
    """It remembers its last analysis, so that another difficulty of that song starts at once."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._last: tuple[SongInfo, Analysis] | None = None

    def start(self, song: SongInfo, difficulty: str) -> None:
        app, library = self._app, self._app.system.library
        if song.built_in:
            notes = chart(library.scores[song.id], difficulty)
            app.open(RhythmPage(app, song, Performance(song.id, difficulty, notes)))
        elif _refused(app, song):
            return
        elif self._last and self._last[0] == song:
            self._begin(song, difficulty, self._last[1])
        else:
            job = partial(analyse_file, library.path(song), song.seconds)
            work(app.page, "生成关卡", job, partial(self._begin, song, difficulty))

    def _begin(self, song: SongInfo, difficulty: str, analysis: Analysis) -> None:
        self._last, notes = (song, analysis), analysis.notes(difficulty)
        start = min(0.0, notes[0].time - LEAD_IN)
        end = min(max(analysis.seconds, notes[-1].time + 0.5), notes[-1].time + LEAD_OUT)
        run = Performance(
            song.id, difficulty, notes, start, start=start, end=end, beats=analysis.beats
        )
        page = RhythmPage(self._app, song, run)
        self._app.open(page)
        if not page.active:  # the player has gone elsewhere meanwhile
            page.pause()
