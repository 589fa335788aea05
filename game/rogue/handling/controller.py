"""Passes a player's keys to a game, and starts it again after every pause with a short count."""

import itertools
import math
from collections import deque
from collections.abc import Callable, Collection
from functools import partial
from typing import Protocol

from game.engine.clock import Timer, linear
from game.engine.game import Game
from game.engine.geometry import Rect
from game.engine.input.events import Action
from game.engine.settings import Settings
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import LiveDrawing
from game.engine.ui.widget import Widget
from game.rogue import look
from game.tetromino.controls import SHIFTS, TURNS, Handling
from models_procedural.color import fade
from models_procedural.rogue import sounds

HELD_ACTIONS = (*SHIFTS, "down")
PIECE_ACTIONS = (*HELD_ACTIONS, *TURNS, "step_down", "drop", "hold")
MOVES = tuple(action for action in PIECE_ACTIONS if action != "drop")
PREPARATIONS = (*TURNS, "hold")
RESUME_SECONDS = 0.5
COUNT_FROM = 3
RESTART_STEPS = 24  # of the bar that fills while the key is held
RHYTHM_DROPS = 5  # how many of the latest drops tell the player's pace


class Steered(Protocol):
    """The game that a `Controller` plays."""

    def reset_keys(self, handling: Handling) -> None: ...

    def press(self, action: str) -> None: ...

    def release(self, action: str) -> None: ...

    def carry_over(self, action: str) -> None:
        """The key was already down when the count ended."""


def read_handling(settings: Settings) -> Handling:
    names = ("repeat_delay", "repeat_interval", "soft_interval")
    return Handling(*(settings.number(f"rogue.{name}") / 1000 for name in names))


class Controller(Widget):
    """It has the well's rectangle. The restart key must be held for `restart_seconds`."""

    def __init__(
        self,
        game: Game,
        steered: Steered,
        restart: Callable[[], object],
        *,
        restart_seconds: float,
    ) -> None:
        self._game, self._steered, self._restart = game, steered, restart
        self._key_seconds = self._restart_seconds = restart_seconds
        self._free: Collection[str] = ()
        self.running = False  # whether the game's time should pass
        self._count: Timer | None = None
        self._number = 0
        self._pressed: set[str] = set()
        self._carried: set[str] = set()  # their release may go to the screen that took the press
        self._early: list[str] = []  # pressed during the count
        self._restart_held: float | None = None
        self._drops: deque[float] = deque(maxlen=RHYTHM_DROPS)
        super().__init__(
            LiveDrawing(lambda: self._number, _paint_count),
            LiveDrawing(self._restart_steps, _paint_restart),
        )

    @property
    def drop_interval(self) -> float:
        """The longest wait between the player's latest drops, in seconds."""
        return max((b - a for a, b in itertools.pairwise(self._drops)), default=0)

    def start(self, count_seconds: float, free: Collection[str] = ()) -> None:
        """The `free` actions work during the count. Others act at its end, if still held."""
        self.stop()
        self._free = free
        self._drops.clear()
        self._steered.reset_keys(read_handling(self._game.services.settings))
        if count_seconds:
            show = partial(self._show_count, sounded=count_seconds > RESUME_SECONDS)
            self._count = self.clock.tween(count_seconds, show, linear, self._go)
        else:
            self._go()

    def stop(self) -> None:
        if self._count:
            self._count.cancel()
        self.running, self._number, self._restart_held = False, 0, None
        self._pressed, self._carried, self._early = set(), set(), []

    def _show_count(self, share: float, *, sounded: bool) -> None:
        number = math.ceil(COUNT_FROM * (1 - share))
        if number != self._number and sounded:
            self._game.services.audio.play(sounds.turn if number else sounds.proc)
        self._number = number

    def _go(self) -> None:
        self.running = True
        for action in HELD_ACTIONS:
            if self._game.held(action) and action not in self._pressed:
                self._carried.add(action)
                self._steered.carry_over(action)
        for action in dict.fromkeys(self._early):
            if self.running and action not in HELD_ACTIONS and self._game.held(action):
                self._steered.press(action)

    def take(self, action: Action) -> bool:
        """Whether the action is one of a controller's."""
        if action.id == "restart":
            if action.pressed or action.released:
                self.hold_restart(action.pressed, self._key_seconds)
        elif action.id not in PIECE_ACTIONS:
            return False
        elif action.released:
            self._let_go(action.id)
        elif action.pressed and (self.running or action.id in self._free):
            if action.id == "drop":
                self._drops.append(self.clock.time)
            self._pressed.add(action.id)
            self._steered.press(action.id)
        elif action.pressed:
            self._early.append(action.id)
        return True

    def hold_restart(self, down: bool, seconds: float) -> None:
        self._restart_held, self._restart_seconds = 0.0 if down else None, seconds
        if down and not seconds:
            self._restart()

    def _let_go(self, action: str) -> None:
        if action in self._pressed | self._carried:
            self._pressed.discard(action)
            self._carried.discard(action)
            self._steered.release(action)

    def check_keys(self) -> None:
        """Called before the game's time passes."""
        for action in sorted(self._carried):
            if not self._game.held(action):
                self._let_go(action)

    def step(self, dt: float) -> None:
        if self._restart_held is not None:
            self._restart_held += dt
            if self._restart_held >= self._restart_seconds:
                self._restart()

    def _restart_steps(self) -> int | None:
        if self._restart_held is None or not self._restart_seconds:
            return None
        return int(RESTART_STEPS * self._restart_held / self._restart_seconds)


def _paint_count(pen: Canvas, area: Rect, number: int) -> None:
    if number:
        centre = (area.w / 2, area.h * 0.3)
        pen.circle(centre, 44, fade(look.NIGHT, 0.7), border=3, border_color=look.CYAN)
        pen.text(str(number), *centre, look.INK, size=54, face=Face.BOLD, align=CENTER)


def _paint_restart(pen: Canvas, area: Rect, steps: int | None) -> None:
    """Beneath the well, where it hides nothing."""
    if steps is not None:
        strip = Rect(0, area.h + 2, area.w, 25)
        pen.box(strip, look.NIGHT, radius=8, border=1.5, border_color=look.RED)
        pen.box(strip._replace(w=strip.w * steps / RESTART_STEPS), fade(look.RED, 0.6), radius=8)
        pen.text("按住不放，重新开始", *strip.center, look.INK, size=17, align=CENTER)
