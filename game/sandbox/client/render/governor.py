"""Moves `auto` up and down its ladder, by how frames really arrive.

Under vsync or a frame cap, a frame's time says nothing of the room that is left; nor does the
card's own clock, since a card with little to do slows down. So before going up, the scene is drawn
two or three times over for a moment. That changes no pixel, and if frames keep their pace, there is
room.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from game.engine.settings import Settings
from game.sandbox.client.render.quality import (
    LADDER,
    RUNG,
    Quality,
    chosen_quality,
    preset,
    preset_name,
)

RUNGS = list(LADDER)
PLAIN = RUNGS.index("medium")
# Seconds a frame. What lies above the plain rung is given up sooner.
SMOOTH, SLOW_ABOVE_PLAIN, SLOW = 1 / 57, 1 / 45, 1 / 27
JUDGED_SECONDS = 3.0
LONGEST_LOADING = 20.0  # seconds; land that never catches up is no excuse for slow frames
TRIAL_SECONDS, TRIAL_LEEWAY = 1.5, 0.12  # it ends early once its frames are so far behind
FIRST_PAUSE = 60.0  # seconds after a fall; four times the last, if it had climbed in between
FIRST_RETRY, LAST_RETRY = 30.0, 960.0  # seconds after a failed trial; each wait is twice the last


class Frame(NamedTuple):
    seconds: float
    size: tuple[int, int] = (1280, 720)
    watched: bool = True  # not behind a menu, nor in a window that has lost the focus
    loading: bool = False
    typical: bool = True  # a cave, the sky and one's own feet are all too cheap to judge by


def _usual(frames: list[float]) -> float:
    """Without the slowest tenth. A median would miss a vsync that is lost every third frame."""
    usual = sorted(frames)[: max(1, round(0.9 * len(frames)))]
    return sum(usual) / len(usual)


class Governor:
    def __init__(self, settings: Settings, prepare: Callable[[Quality], bool]) -> None:
        """Before a climb, `prepare` is called in each frame until it says that all is ready."""
        self._settings, self._prepare = settings, prepare
        self.copies = 1  # how many times the scene is to be drawn in each frame
        self._loading = 0.0
        self._pace = 0.0  # seconds a frame, which a trial must keep
        self._conditions: tuple[object, ...] = ()
        self._start_over()

    def _start_over(self) -> None:
        self._pause, self._climbed = FIRST_PAUSE, False
        self._wait, self._retry = 0.0, FIRST_RETRY
        self._begin()

    def _begin(self) -> None:
        self.copies, self._seconds, self._typical = 1, 0.0, True
        self._passed = False  # a trial
        self._frames: list[float] = []

    def watch(self, frame: Frame) -> str | None:
        """Returns what to tell the player, if anything."""
        self._loading = self._loading + frame.seconds if frame.loading else 0.0
        excused = not frame.watched or 0 < self._loading < LONGEST_LOADING
        if excused or self._settings.choice("sandbox.quality") != "auto":
            self._begin()
            return None
        if self._passed:
            return self._climb()
        self._frames.append(frame.seconds)
        self._seconds += frame.seconds
        self._wait -= frame.seconds
        self._typical &= frame.typical and not frame.loading
        if self.copies > 1:
            self._follow_trial()
            return None
        return self._judge(frame) if self._seconds >= JUDGED_SECONDS else None

    def _judge(self, frame: Frame) -> str | None:
        usual, typical = _usual(self._frames), self._typical
        self._begin()
        capped, here = 1 / self._settings.number("display.frame_cap"), self._here
        # What it has learned holds for one size of window, and one set of the player's choices.
        conditions = frame.size, capped, replace(self._drawn(PLAIN), brightness=0)
        if conditions != self._conditions:
            self._conditions = conditions
            self._start_over()
        if usual > max(SLOW_ABOVE_PLAIN if here > PLAIN else SLOW, 1.25 * capped):
            if (lower := self._next(-1)) is None:
                return None
            self._pause *= 4 if self._climbed else 1
            self._wait, self._climbed = self._pause, False
            self._settings.set(RUNG, RUNGS[lower])
            quality = chosen_quality(self._settings)
            return (
                f"画面不够流畅，已自动调到“{preset_name(self._settings)}”画质、"
                f"视距 {quality.view:g} 格，可在设置里更改"
            )
        self._pace = max(SMOOTH, 1.1 * capped)
        if typical and self._wait <= 0 and usual <= self._pace and (higher := self._next(1)):
            self.copies = LADDER[RUNGS[higher]].dearer
        return None

    def _follow_trial(self) -> None:
        behind = self._seconds - self._pace * len(self._frames)
        if not self._typical:
            self._begin()
        elif behind > TRIAL_LEEWAY or self._seconds >= TRIAL_SECONDS:
            passed = behind <= TRIAL_LEEWAY and _usual(self._frames) <= self._pace
            self._begin()
            self._passed = passed
            if not passed:
                self._wait, self._retry = self._retry, min(2 * self._retry, LAST_RETRY)

    def _climb(self) -> str | None:
        before, higher = preset(self._settings), self._next(1) or self._here
        if not self._prepare(self._drawn(higher)):
            return None
        self._begin()
        self._retry, self._climbed = FIRST_RETRY, True
        self._settings.set(RUNG, RUNGS[higher])
        if preset(self._settings) == before:
            return None
        return f"电脑还有余力，画质已自动调到“{preset_name(self._settings)}”"

    @property
    def _here(self) -> int:
        return RUNGS.index(self._settings.choice(RUNG))

    def _next(self, way: int) -> int | None:
        """The nearest rung up or down that draws differently, given the player's choices."""
        rungs = range(self._here + way, len(RUNGS) if way > 0 else -1, way)
        now = self._drawn(self._here)
        return next((rung for rung in rungs if self._drawn(rung) != now), None)

    def _drawn(self, rung: int) -> Quality:
        quality = chosen_quality(self._settings, RUNGS[rung])
        return replace(quality, detail=min(quality.detail, quality.view))
