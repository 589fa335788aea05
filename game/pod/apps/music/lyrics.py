"""Lyrics that scroll with the song. A tap on a line goes to it."""

from functools import partial

from game.engine.geometry import clamp, lerp
from game.engine.input.events import Gesture
from game.engine.text.fonts import Face
from game.engine.text.wrap import wrap
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.scroll import ListView
from game.engine.ui.widget import Widget
from game.pod.music.controls import FAINT
from game.pod.rules.music.lyrics import Line, Lyrics
from game.pod.system import System
from game.pod.ui.cells import DeviceControl
from game.pod.ui.theme import BODY, CAPTION, TARGET
from models_procedural.color import WHITE, fade

GLIDE_SECONDS = 0.35
READING_SECONDS = 3.0  # after the player has scrolled, before the lines follow the song again
PAUSE = "· · ·"  # a line without words


class _LineRow(DeviceControl):
    clicks = False

    def __init__(self, view: "LyricsView", number: int, line: Line, timed: bool) -> None:
        super().__init__(line.text or PAUSE, partial(view.sing_from, line), name=f"line.{number}")
        self._view, self._number, self._translation = view, number, line.translation
        self.solid = self.is_control = self.focusable = self._timed = timed

    def paint(self, pen: Canvas) -> None:
        area, sung = self.bounds, self._number == self._view.sung
        self.theme.draw_touch(pen, area.inset(12, 2), self.look, self.ringed)
        ink = WHITE if sung or not self._timed else fade(WHITE, 0.62)
        face, room, most = Face.BOLD if sung else None, area.w - 48, 3 - bool(self._translation)
        for size, fits in ((BODY + 2, most - 1), (CAPTION, most)):
            rows = wrap(self.text, room, partial(pen.text_width, size=size, face=Face.BOLD))
            if len(rows) <= fits:
                break
        rows[most - 1 :] = filter(None, ["".join(rows[most - 1 :])])
        lines = [(row.strip(), size) for row in rows]
        lines += [(self._translation, CAPTION)] * bool(self._translation)
        pitch = min(38, (area.h - 8) / len(lines))
        for place, (text, size) in enumerate(lines):
            y = area.h / 2 + pitch * (place - (len(lines) - 1) / 2)
            pen.text(text, area.w / 2 + 8, y, ink, size=size, face=face, align=CENTER, width=room)
        pen.texts = list(filter(None, (self.text, self._translation)))


class LyricsView(ListView):
    HINT = "没有歌词。\n把同名的 .lrc 文件放在歌曲旁边，歌词就会跟着唱。"

    def __init__(self, system: System) -> None:
        self._system, self._player = system, system.services.music
        self._lyrics, self.sung = Lyrics([], timed=False), -1
        super().__init__(0, TARGET, self._row)
        self._absent_text = ""
        self._free_until, self._centred = 0.0, False

    def show(self, lyrics: Lyrics, absent: str) -> None:
        """`absent` is what to say if there are none."""
        self._lyrics, self._absent_text, self.sung, self._centred = lyrics, absent, -1, False
        self.clock.cancel_all()
        self.reload(len(lyrics.lines) + 2)
        self.scroll_to(0)

    def _row(self, index: int) -> Widget:
        """There is an empty row at either end, so that every line can come near the middle."""
        lines = self._lyrics.lines
        if 0 < index <= len(lines):
            return _LineRow(self, index - 1, lines[index - 1], self._lyrics.timed)
        if index and not lines:
            note = Label(self._absent_text, size=CAPTION, color=FAINT, align=CENTER)
            return Widget(note.sized(440).anchored(0.5, 1, dy=40))
        return Widget()

    def on_scroll(self) -> None:
        """Lines fade before they reach an edge."""
        super().on_scroll()
        for index, row in self._rows.items():
            middle = (index + 0.5) * self.cell_size(1)[1] - self.offset
            row.fade(clamp((min(middle, self.bounds.h - middle) - 12) / 56, 0, 1))

    def sing_from(self, line: Line) -> None:
        self._free_until = 0.0
        self._player.seek(line.time)
        self._player.resume()

    def _leave_alone(self) -> None:
        self.clock.cancel_all()
        self._free_until, self._centred = self.clock.time + READING_SECONDS, False

    def on_move(self, gesture: Gesture) -> None:
        self._leave_alone()
        super().on_move(gesture)

    def on_wheel(self, notches: int) -> bool:
        self._leave_alone()
        return super().on_wheel(notches)

    def reveal(self, descendant: Widget) -> None:
        self._leave_alone()
        super().reveal(descendant)

    def step(self, dt: float) -> None:
        super().step(dt)
        if (sung := self._lyrics.line_at(self._player.position)) != self.sung:
            self.sung, self._centred = sung, False
            for row in self.content.children:
                row.repaint()
        settled = self.clock.time >= self._free_until and not self._dragged and self.limit
        if self._lyrics.timed and settled and not self._centred:
            self._centred = True
            self._glide((max(sung, 0) + 1.5) * self.cell_size(1)[1] - self.bounds.h / 2)

    def _glide(self, goal: float) -> None:
        start = self.offset
        self.clock.cancel_all()
        if self._system.calm or abs(goal - start) > self.bounds.h:
            self.scroll_to(goal)
        else:
            self.clock.tween(GLIDE_SECONDS, lambda share: self.scroll_to(lerp(start, goal, share)))
