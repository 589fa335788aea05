"""The player's buttons and its seek bar. Each follows the player, whoever else works it."""

from collections.abc import Callable
from functools import partial

from game.engine.geometry import Point, Rect, clamp
from game.engine.input.events import Action, Gesture
from game.engine.playback.queue import Repeat
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.layout import Row
from game.engine.ui.theme import Look
from game.engine.ui.widget import Size, Widget
from game.pod.rules.music.catalogue import time_text
from game.pod.system import System
from game.pod.ui.art import draw_symbol
from game.pod.ui.cells import DeviceControl
from game.pod.ui.theme import CAPTION, NAV_BAR, TARGET
from models_procedural.color import BLACK, WHITE, Color, fade
from models_procedural.pod.glyphs import glyph

PLAYER_KEYS = ("play", "previous_song", "next_song")
SEEK_KEYS = {"ui.left": -1, "ui.right": 1}
SEEK_SECONDS, SEEK_SHARE = 5, 1 / 100  # for a key; the larger counts
REPEATS: dict[Repeat, tuple[str, Repeat]] = {
    "off": ("不循环", "all"),
    "all": ("列表循环", "one"),
    "one": ("单曲循环", "off"),
}
FAINT = fade(WHITE, 0.72)


def draw_glyph(
    pen: Canvas,
    system: System,
    name: str,
    center: Point,
    size: float,
    ink: Color,
    filled: bool = True,
) -> None:
    pixels = max(1, round(size * pen.scale))
    x, y = (pen.snap(middle - size / 2) for middle in center)
    rect = Rect(x, y, pixels / pen.scale, pixels / pen.scale)
    pen.image(system.art.texture(glyph, name, filled, pixels), rect, tint=ink)


class Following(Widget):
    """Repaints when `facts` gives something new."""

    _facts: object = None

    def facts(self) -> object:
        raise NotImplementedError

    def on_change(self) -> None:
        self.repaint()

    def step(self, dt: float) -> None:
        if (facts := self.facts()) != self._facts:
            self._facts = facts
            self.on_change()


class PlayerButton(Following, DeviceControl):
    """A symbol on a dark ground. Its text, which `facts` gives, is its meaning."""

    drop = 0.0

    def __init__(self, system: System, command: Callable[[], object], name: str) -> None:
        self.system, self.player = system, system.services.music
        super().__init__(self.facts(), command, name=name)

    def facts(self) -> str:
        raise NotImplementedError

    def on_change(self) -> None:
        self.text = self.facts()

    def paint(self, pen: Canvas) -> None:
        area = self.bounds.moved(0, self.drop)
        if self.look in (Look.HOVERED, Look.PRESSED):
            pen.circle(
                area.center, 48 - self.drop, fade(WHITE, 0.1 if self.look is Look.HOVERED else 0.24)
            )
        self.paint_symbol(pen, area.center)
        if self.ringed:
            self.theme.draw_focus(pen, Rect.around(*area.center, 100, 100).inset(self.drop), 50)

    def paint_symbol(self, pen: Canvas, center: Point) -> None:
        raise NotImplementedError


class PlayButton(PlayerButton):
    def __init__(self, system: System, size: float = 56) -> None:
        super().__init__(system, system.toggle_music, "play")
        self._size = size

    def facts(self) -> str:
        return "暂停" if self.player.playing else "播放"

    def paint_symbol(self, pen: Canvas, center: Point) -> None:
        name = "pause" if self.player.playing else "play"
        draw_glyph(pen, self.system, name, center, self._size, WHITE)


class SkipButton(PlayerButton):
    def __init__(self, system: System, step: int, size: float = 44) -> None:
        self._step, self._size = step, size
        name = "next" if step > 0 else "previous"
        super().__init__(system, partial(system.services.music.skip, step), name)

    def facts(self) -> str:
        return "下一首" if self._step > 0 else "上一首"

    def paint_symbol(self, pen: Canvas, center: Point) -> None:
        ink = WHITE if self.enabled else fade(WHITE, 0.35)
        draw_glyph(pen, self.system, self.name, center, self._size, ink)

    def step(self, dt: float) -> None:
        self.enabled = bool(self.player.current)


def _draw_mode(pen: Canvas, symbol: str, center: Point, on: bool) -> None:
    """Switched on, it lies on a light chip, so that colour is not the only cue."""
    if on:
        pen.box(Rect.around(*center, 64, 56), fade(WHITE, 0.92), radius=16)
    draw_symbol(pen, symbol, center, 32, BLACK if on else WHITE)


class ShuffleButton(PlayerButton):
    def __init__(self, system: System) -> None:
        super().__init__(system, lambda: self.player.set_shuffled(not self._on), "shuffle")

    @property
    def _on(self) -> bool:
        return self.player.queue.shuffled

    def facts(self) -> str:
        return "随机播放" if self._on else "顺序播放"

    def paint_symbol(self, pen: Canvas, center: Point) -> None:
        _draw_mode(pen, "shuffle", center, self._on)


class RepeatButton(PlayerButton):
    def __init__(self, system: System) -> None:
        super().__init__(system, self._cycle, "repeat")

    def _cycle(self) -> None:
        self.player.set_repeat(REPEATS[self.player.queue.repeat][1])

    def facts(self) -> str:
        return REPEATS[self.player.queue.repeat][0]

    def paint_symbol(self, pen: Canvas, center: Point) -> None:
        repeat = self.player.queue.repeat
        _draw_mode(pen, "repeat_one" if repeat == "one" else "repeat", center, repeat != "off")


class HeartButton(PlayerButton):
    drop = (TARGET - NAV_BAR) / 2  # it sits in a navigation bar

    def __init__(self, system: System) -> None:
        super().__init__(system, self._toggle, "favourite")

    @property
    def _liked(self) -> bool:
        return self.player.current in self.system.library.favourites.songs

    def _toggle(self) -> None:
        if self.player.current:
            self.system.library.toggle_in(self.system.library.favourites, self.player.current)

    def facts(self) -> str:
        return "已喜欢" if self._liked else "喜欢"

    def paint_symbol(self, pen: Canvas, center: Point) -> None:
        ink = self.theme.danger if self._liked else WHITE
        draw_glyph(pen, self.system, "heart", center, 40, ink, self._liked)


def transport(system: System, *, modes: bool = False) -> Widget:
    buttons: list[Widget] = [SkipButton(system, -1), PlayButton(system), SkipButton(system, 1)]
    if modes:
        buttons = [ShuffleButton(system), *buttons, RepeatButton(system)]
    return Row(*(button.growing() for button in buttons), gap=0).sized(height=TARGET)


class SeekBar(Following, DeviceControl):
    """The song moves when the finger lets go; until then the bar shows where it would land."""

    clicks = False
    margin = 40

    def __init__(self, system: System) -> None:
        super().__init__("", name="seek")
        self._system, self._player = system, system.services.music
        self._held_at: float | None = None

    def measure(self, room: float) -> Size:
        return room, TARGET

    @property
    def _seconds(self) -> float:
        return self._system.library.seconds(self._player.current)

    @property
    def _position(self) -> float:
        return self._player.position if self._held_at is None else self._held_at

    def facts(self) -> object:
        return self._player.current, int(self._position), self._held_at

    def _track(self) -> Rect:
        return Rect(self.margin, 38, self.bounds.w - 2 * self.margin, 7)

    def _time_at(self, gesture: Gesture) -> float:
        track = self._track()
        return self._seconds * clamp((gesture.position[0] - track.x) / track.w, 0, 1)

    def wants_drag(self, gesture: Gesture) -> bool:
        return True

    def on_move(self, gesture: Gesture) -> None:
        self._held_at = self._time_at(gesture)

    def on_release(self, gesture: Gesture) -> None:
        self._held_at = None
        self.set_pressed(False)
        if not gesture.cancelled:
            self._player.seek(self._time_at(gesture))

    def on_action(self, action: Action) -> bool:
        if action.id in SEEK_KEYS and not action.released:
            stride = max(SEEK_SECONDS, SEEK_SHARE * self._seconds)
            self._player.seek(self._player.position + SEEK_KEYS[action.id] * stride)
        elif action.id == "ui.accept" and action.pressed:
            self._player.toggle()
        return action.id in (*SEEK_KEYS, "ui.accept")

    def paint(self, pen: Canvas) -> None:
        track, seconds = self._track(), self._seconds
        position = min(self._position, seconds)
        filled = track._replace(w=track.w * position / seconds if seconds else 0)
        knob = {Look.PRESSED: 18, Look.HOVERED: 14}.get(self.look, 11)
        pen.box(track, fade(WHITE, 0.25), radius=4)
        pen.box(filled, WHITE, radius=4)
        pen.circle((filled.right, track.center[1]), knob, WHITE)
        if self.ringed:
            self.theme.draw_focus(pen, self.bounds.inset(16, 6))
        pen.text(time_text(position), track.x, 76, FAINT, size=CAPTION)
        left = time_text(int(seconds) - int(position))
        pen.text(f"-{left}", track.right, 76, FAINT, size=CAPTION, align=RIGHT)
        if self._held_at is not None:
            pen.text(time_text(position), track.center[0], 76, WHITE, align=CENTER)
