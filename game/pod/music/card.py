"""What is playing, in small: for the lock screen, the control centre and the foot of the app."""

from collections.abc import Callable

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import Canvas
from game.engine.ui.layout import Column
from game.engine.ui.widget import Size, Widget
from game.pod.music.controls import FAINT, Following, SeekBar, transport
from game.pod.music.links import NOW_PLAYING
from game.pod.system import System
from game.pod.ui.art import draw_symbol
from game.pod.ui.cells import DeviceControl, device_theme_of
from game.pod.ui.theme import CAPTION, TARGET
from models_procedural.color import BLACK, WHITE, fade

NOTHING = "未在播放"
HEADING_HEIGHT = 124
CARD_HEIGHT = HEADING_HEIGHT + TARGET


class SongHeading(Following, DeviceControl):
    """The cover, title and artist of the current song."""

    def __init__(self, system: System, command: Callable[[], object], height: float) -> None:
        super().__init__("正在播放", command, name="now_playing")
        self._system, self._player = system, system.services.music
        self.sized(height=height)

    def facts(self) -> object:
        return self._player.current, self._system.library.version

    def paint(self, pen: Canvas) -> None:
        area, system = self.bounds, self._system
        self.theme.draw_touch(pen, area.inset(4), self.look, self.ringed)
        cover = Rect(16, 16, area.h - 32, area.h - 32)
        title, credit = NOTHING, "音乐"
        if self._player.current:
            song = system.library.song(self._player.current)
            title, credit = song.title, song.credit
            system.covers.draw(pen, self, song, cover, 12)
        else:
            pen.box(cover, fade(WHITE, 0.14), radius=12)
            draw_symbol(pen, "note", cover.center, 36, WHITE)
        left, middle = cover.right + 16, area.h / 2
        pen.text(title, left, middle - 17, WHITE, face=Face.BOLD, width=area.w - left - 8)
        pen.text(credit, left, middle + 19, FAINT, size=CAPTION, width=area.w - left - 8)


class ProgressLine(Following):
    def __init__(self, system: System) -> None:
        super().__init__()
        self._system, self._player = system, system.services.music

    def facts(self) -> float:
        """Its length, in steps coarse enough to leave the screen still for most of the time."""
        seconds = self._system.library.seconds(self._player.current)
        return round(self.bounds.w * min(1, int(self._player.position) / seconds)) if seconds else 0

    def paint(self, pen: Canvas) -> None:
        pen.box(self.bounds, fade(WHITE, 0.2))
        pen.box(self.bounds._replace(w=self.facts()), fade(WHITE, 0.9))


class PlayerCard(Widget):
    """On a pane of dark glass, which suits any wallpaper. A tap on the song opens the app."""

    solid = True

    def __init__(self, system: System, *, seeks: bool = False, opacity: float = 0.45) -> None:
        heading = SongHeading(system, lambda: system.open_app("music", NOW_PLAYING), HEADING_HEIGHT)
        super().__init__(Column(heading, *[SeekBar(system)][:seeks], transport(system), gap=0))
        self._opacity = opacity
        if not seeks:
            self._line = self.add(ProgressLine(system))
        self.themed(system.theme(dark=True))
        self._seeks = seeks

    def measure(self, room: float) -> Size:
        return room, CARD_HEIGHT + TARGET * self._seeks

    def on_resize(self) -> None:
        if not self._seeks:
            self._line.at(Rect(16, HEADING_HEIGHT - 2, self.bounds.w - 32, 3))

    def paint(self, pen: Canvas) -> None:
        theme = device_theme_of(self)
        theme.draw_card(pen, self.bounds, fade(BLACK, 1 if theme.contrast else self._opacity), 28)
