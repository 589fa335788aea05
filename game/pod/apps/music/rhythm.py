"""A song being played: notes run down a road towards the hit line."""

import math
from bisect import bisect
from functools import partial

from game.engine.geometry import Rect, clamp
from game.engine.input.events import Action
from game.engine.playback.stream import Stream
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.control import Button, HeldKey
from game.engine.ui.controls.display import Drawing, Picture
from game.engine.ui.dialogs.dialog import alert
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.pod.apps.music.menus import shortened
from game.pod.music.controls import PLAYER_KEYS
from game.pod.music.covers import cover_maker
from game.pod.rules.challenges import Result
from game.pod.rules.music.catalogue import SongInfo
from game.pod.rules.rhythm import GRADES, LANES, Performance
from game.pod.ui.page import App
from game.pod.ui.play import PlayPage
from game.pod.ui.theme import CAPTION, SCREEN, TITLE
from models_procedural.color import WHITE, fade, mix, rgb
from models_procedural.pod.boards import HIT_LINE, road, stage
from models_procedural.pod.songs import BAR

LANE_WIDTH = 128
LANE_COLORS = tuple(map(rgb, ("#ff4f8b", "#ffb020", "#35d6a0", "#3fa9ff")))
VERDICTS = {
    "perfect": ("完美", rgb("#ffd84a")), "great": ("很好", rgb("#5be39a")),
    "good": ("不错", rgb("#6cc2ff")), "miss": ("错过", rgb("#ff7a7a")),
}  # fmt: skip
TRAVEL_SECONDS = 1.4  # from the far end to the line, at normal speed
BURST_SECONDS, VERDICT_SECONDS = 0.25, 0.6
NOTICEABLE_MS = 15


def record_key(song: str, difficulty: str) -> str:
    return f"music/{song}/{difficulty}"


def _across(lane: int) -> float:
    return (lane - (LANES - 1) / 2) * LANE_WIDTH


class _Lane(HeldKey):
    """The whole height of a lane takes a finger; only its pad is drawn."""

    def __init__(self, lane: int, page: "RhythmPage") -> None:
        super().__init__(
            "", lambda down: page.strike(lane) if down else None, name=f"lane_{lane + 1}"
        )
        self._color = LANE_COLORS[lane]
        self.at(Rect(lane * SCREEN.w / LANES, 0, SCREEN.w / LANES, 800))

    def paint(self, pen: Canvas) -> None:
        pad, pressed = Rect(10, HIT_LINE + 26, self.bounds.w - 20, 104), self.look is Look.PRESSED
        fill = fade(self._color, 0.95 if pressed else 0.3 if self.look is Look.HOVERED else 0.18)
        pen.box(pad, fill, radius=24, border=3, border_color=self._color)
        key = self.keymap.label(self.name).partition(" /")[0]
        pen.text(key, *pad.center, WHITE, size=TITLE, face=Face.BOLD, align=CENTER)


class RhythmPage(PlayPage):
    legend = (("{lane_1} {lane_2} {lane_3} {lane_4}", "四条音轨"), ("{pause}", "暂停"))

    def __init__(self, app: App, song: SongInfo, performance: Performance) -> None:
        library = app.system.library
        self._song, self._run = song, performance
        self.shareable = song.built_in
        self._end, self._beats = performance.end, performance.beats
        if score := library.scores.get(song.id):
            self._end, half_bar = score.seconds, BAR * score.eighth / 2
            self._beats = [number * half_bar for number in range(int(score.seconds / half_bar))]
        self._lanes = [_Lane(lane, self) for lane in range(LANES)]
        self._notes, self._score = Drawing(self._paint_notes), Drawing(self._paint_score)
        board = Widget(
            Picture(partial(stage, cover_maker(library, song))),
            *self._lanes,
            self._notes,
            self._score,
        )
        super().__init__(app, "music.play", song.title, board)
        self._bursts: dict[int, float] = {}  # when each lane was last hit
        self._verdict = ("", -math.inf)
        self._stream: Stream | None = None
        self.cleanup.callback(self._silence)
        self.set_playing(True)

    @property
    def _latency(self) -> float:
        return self.system.settings.number("pod.latency") / 1000

    def snapshot(self) -> object:
        return self._run

    def describe(self) -> dict[str, object]:
        run = self._run
        coming = [[note.time, note.lane] for note in run.notes if not note.judged][:8]
        facts = {"time": run.time, "score": run.score, "combo": run.combo, "counts": run.counts}
        return super().describe() | facts | {"notes": coming}

    def result(self) -> Result:
        return Result(record_key(self._run.song, self._run.difficulty), 0, self._run.score)

    def renew(self) -> None:
        self._run = self._run.anew()
        self._score.repaint()

    def set_playing(self, playing: bool) -> None:
        super().set_playing(playing)
        self._silence()
        if playing:
            services, source = (
                self.system.services,
                self.system.library.source(self._song.id, exact=True),
            )
            services.music.pause()
            services.audio.hush_music(True)
            self._run.rewind()
            self._stream = Stream(
                services.audio, source, self._run.time, scripted=services.scripted
            )

    def _silence(self) -> None:
        if self._stream:
            self._stream.close()
            self._stream = None
            self.system.services.audio.hush_music(self.system.services.music.playing)

    def tick(self, dt: float) -> None:
        stream = self._stream
        assert stream
        stream.update(dt)
        if stream.error:
            self.pause()
            alert(self, "无法播放", f"《{self._song.title}》：{stream.error}。")
            return
        if not (stream.started or stream.finished):
            return
        heard = None if stream.finished else stream.position
        if self._run.advance(dt, heard, self._latency):
            self._announce("miss")
        self._notes.repaint()
        if self._run.time >= self._end:
            self._conclude()

    def strike(self, lane: int) -> None:
        if self.playing and (verdict := self._run.tap(lane, self._latency)):
            self._announce(verdict)
            if verdict != "miss":
                self._bursts[lane] = self.clock.time
                self.system.knock(2600)

    def _announce(self, verdict: str) -> None:
        self._verdict = verdict, self.clock.time
        self._score.repaint()

    def on_move_key(self, action: Action) -> bool:
        # These keys lie next to the lanes', so they do nothing during a song.
        ignored = action.id in ("lock", *PLAYER_KEYS)
        return self._lane_key(action) if action.id.startswith("lane_") else ignored

    def _lane_key(self, action: Action) -> bool:
        lane = int(action.id[-1]) - 1
        self._lanes[lane].set_pressed(not action.released)
        if action.pressed:
            self.strike(lane)
        return True

    def on_action(self, action: Action) -> bool:
        if action.released and action.id.startswith("lane_"):  # also when paused meanwhile
            return self._lane_key(action)
        return super().on_action(action)

    def _conclude(self) -> None:
        run, system = self._run, self.system
        key = record_key(run.song, run.difficulty)
        record = system.submit(key, run.score) and run.score > 0
        system.submit(f"{key}/rank", [grade for _, grade in GRADES].index(run.grade), min)
        system.submit("music/combo", run.best_combo)
        facts = [
            ("得分", f"{run.score:,}"),
            ("准确率", f"{run.accuracy:.1%}"),
            ("最高连击", str(run.best_combo) + " · 全连" * (not run.counts["miss"])),
            *((VERDICTS[verdict][0], str(count)) for verdict, count in run.counts.items()),
        ]
        late, advice = round(run.mean_error * 200) * 5, []
        if abs(late) >= NOTICEABLE_MS:
            text = f"平均{'晚' if late > 0 else '早'} {abs(late)} 毫秒，校准"
            button = Button(text, lambda: self._calibrate(late, button), name="calibrate")
            advice.append(button)
        system.chime("win")
        self.finish(shortened(self._song.title), run.grade, facts, record, *advice)

    def _calibrate(self, late: int, button: Button) -> None:
        settings = self.system.settings
        latency = clamp(
            settings.number("pod.latency") + late, *settings.declared["pod.latency"].range
        )
        settings.set("pod.latency", latency)
        button.text, button.enabled = f"延迟补偿已设为 {latency:g} 毫秒", False

    def _paint_notes(self, pen: Canvas, area: Rect) -> None:
        run, now = self._run, self._run.time - self._latency
        travel = TRAVEL_SECONDS / self.system.settings.number("pod.note_speed")
        for beat in self._beats[bisect(self._beats, now) : bisect(self._beats, now + travel)]:
            distance = (beat - now) / travel
            x, y, size = road(0, distance)
            pen.box(Rect.around(x, y, 512 * size, 2), fade(WHITE, 0.25 * (1 - distance)), radius=1)
        for note in run.notes[run.next_note :]:
            if (distance := (note.time - now) / travel) > 1:
                break
            if not note.judged:
                x, y, size = road(_across(note.lane), max(distance, -0.3))
                color = fade(
                    LANE_COLORS[note.lane], clamp(min(5 - 5 * distance, 1 + 6 * distance), 0, 1)
                )
                face, light = Rect.around(x, y, 112 * size, 36 * size), fade(WHITE, color[3])
                pen.box(face, fade(color, 0.6), radius=18, blur=9 * size)
                pen.box(
                    face, mix(color, light, 0.55), to=color, radius=14, border=2, border_color=light
                )
        for lane, moment in self._bursts.items():
            if (share := (self.clock.time - moment) / BURST_SECONDS) < 1:
                x, spread = road(_across(lane), 0)[0], 1 if self.system.calm else 1 + share
                glow = fade(mix(LANE_COLORS[lane], WHITE, 0.5), 1 - share)
                pen.box(
                    Rect.around(x, HIT_LINE, 90 * spread, 44 * spread), glow, radius=40, blur=14
                )
        pen.box(Rect(0, 0, area.w * clamp(run.time / self._end, 0, 1), 5), LANE_COLORS[0])
        verdict, moment = self._verdict  # it hops as it appears
        if (age := self.clock.time - moment) < VERDICT_SECONDS:
            word, color = VERDICTS[verdict]
            hop = 14 * math.exp(-age * 18) * (not self.system.calm)
            ink = fade(color, clamp(4 * (1 - age / VERDICT_SECONDS), 0, 1))
            pen.text(word, area.w / 2, 190 + hop, ink, size=46, face=Face.BOLD, align=CENTER)
        elif not run.next_note and now < run.notes[0].time - travel:
            pen.text("准备", area.w / 2, 190, WHITE, size=46, face=Face.BOLD, align=CENTER)

    def _paint_score(self, pen: Canvas, area: Rect) -> None:
        run = self._run
        pen.text(f"{run.score:,}", 22, 40, WHITE, size=TITLE, face=Face.BOLD)
        difficulty = self.system.label("music_difficulty", run.difficulty)
        pen.text(difficulty, 22, 76, fade(WHITE, 0.8), size=CAPTION)
        pen.text(f"{run.accuracy:.1%}", area.w - 22, 40, WHITE, size=TITLE, align=RIGHT)
        if run.combo >= 3:
            pen.text(str(run.combo), area.w / 2, 76, WHITE, size=72, face=Face.BOLD, align=CENTER)
            pen.text("连击", area.w / 2, 128, fade(WHITE, 0.8), size=CAPTION, align=CENTER)
