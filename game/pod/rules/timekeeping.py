"""Alarms, the countdown and the stopwatch.

An alarm follows the calendar. Durations (stopwatch, countdown, snooze) follow steady time, which
counts the seconds that have passed, also while the program is closed, whatever the date is set to.
"""

import datetime
from dataclasses import dataclass
from typing import Annotated

import msgspec

from game.engine.bounds import Seconds, Timestamp
from game.engine.clock import Calendar, Moment

SNOOZE_SECONDS = 9 * 60
GRACE_SECONDS = 10 * 60  # what came due longer ago, while the computer slept, stays silent
MOST_ALARMS = 50
MOST_LAPS = 200
Weekday = Annotated[int, msgspec.Meta(ge=0, lt=7)]

WEEKDAYS = "一二三四五六日"


def to_24_hours(hour: int, afternoon: bool) -> int:
    """12 AM is midnight, and 12 PM is noon."""
    return hour % 12 + 12 * afternoon


def clock_face(hour: int, minute: int, twelve: bool) -> tuple[str, str]:
    """The half of the day, if it is shown, and the digits."""
    if twelve:
        return "下午" if hour >= 12 else "上午", f"{hour % 12 or 12}:{minute:02}"
    return "", f"{hour:02}:{minute:02}"


def date_text(now: datetime.datetime) -> str:
    return f"{now.month}月{now.day}日 星期{WEEKDAYS[now.weekday()]}"


def duration_text(seconds: float, hundredths: bool = False) -> str:
    whole, part = divmod(int(seconds * 100 + 0.01), 100)
    hours = f"{whole // 3600}:" if whole >= 3600 else ""
    return f"{hours}{whole // 60 % 60:02}:{whole % 60:02}" + f".{part:02}" * hundredths


class Alarm(msgspec.Struct, eq=False):
    hour: Annotated[int, msgspec.Meta(ge=0, lt=24)]
    minute: Annotated[int, msgspec.Meta(ge=0, lt=60)]
    days: set[Weekday] = set()  # Monday is 0; with none it rings once
    label: str = "闹钟"
    enabled: bool = True
    snoozes: bool = True
    snoozed_until: Seconds | None = None  # in steady time

    @property
    def repeat_text(self) -> str:
        named = {"": "仅一次", "0123456": "每天", "01234": "工作日", "56": "周末"}
        days = sorted(self.days)
        return named.get("".join(map(str, days))) or "周" + "、".join(WEEKDAYS[d] for d in days)

    def latest(self, now: datetime.datetime) -> float | None:
        """When its time of day last came round, if that was on one of its days."""
        moment = now.replace(hour=self.hour, minute=self.minute, second=0, microsecond=0, fold=0)
        moment -= datetime.timedelta(days=moment.timestamp() > now.timestamp())
        return moment.timestamp() if not self.days or moment.weekday() in self.days else None


class Stopwatch(msgspec.Struct):
    """`now` is steady time."""

    banked: Seconds = 0.0
    started: Seconds | None = None
    laps: list[Seconds] = []  # the total at the end of each

    @property
    def running(self) -> bool:
        return self.started is not None

    def elapsed(self, now: float) -> float:
        return self.banked + (0 if self.started is None else max(0, now - self.started))

    def toggle(self, now: float) -> None:
        self.banked, self.started = self.elapsed(now), None if self.running else now

    def lap_times(self) -> list[float]:
        return [end - start for start, end in zip([0.0, *self.laps], self.laps, strict=False)]


@dataclass(frozen=True)
class Ring:
    title: str
    alarm: Alarm | None = None  # None is the countdown


class Timepieces(msgspec.Struct):
    alarms: list[Alarm] = []
    stopwatch: Stopwatch = msgspec.field(default_factory=Stopwatch)
    countdown: Stopwatch | None = None
    countdown_seconds: Annotated[int, msgspec.Meta(ge=0, lt=24 * 3600)] = 300
    seen: Timestamp | None = None  # the timestamp at which the device was last on
    anchor: tuple[Moment, float] | None = None  # a moment, and the steady time that it was

    def steady(self, calendar: Calendar) -> float:
        """Without an anchor, as in saves of 0.1.0, steady time starts out as the timestamp."""
        moment, steady = self.anchor or (Moment(self.seen or 0), self.seen or 0)
        return steady + calendar.since(moment)

    def stamp(self, calendar: Calendar) -> None:
        """Note the time, before being saved."""
        moment = calendar.moment()
        self.anchor, self.seen = (moment, self.steady(calendar)), moment.wall

    def set_alarm(self, alarm: Alarm) -> None:
        """Put a new or a changed one in its place."""
        if alarm not in self.alarms:
            self.alarms.append(alarm)
        self.alarms.sort(key=lambda each: (each.hour, each.minute))

    def remaining(self, steady: float) -> float:
        return self.countdown_seconds - (self.countdown.elapsed(steady) if self.countdown else 0)

    def missed(self, since: float, now: datetime.datetime, steady: float) -> list[Ring]:
        """What came due after the timestamp `since`, but too long ago to ring now."""
        late = now.timestamp() - GRACE_SECONDS
        rings = []
        for alarm in self.alarms:
            week = range(7 if alarm.enabled and since < late else 0)
            moments = (alarm.latest(now - datetime.timedelta(days)) for days in week)
            overslept = alarm.snoozed_until and alarm.snoozed_until <= steady - GRACE_SECONDS
            if overslept or any(moment and since < moment <= late for moment in moments):
                rings.append(Ring(alarm.label, alarm))
        if self.countdown and self.remaining(steady) <= -GRACE_SECONDS:
            rings.append(Ring("计时结束"))
        return rings

    def due(self, since: float, now: datetime.datetime, steady: float) -> list[Ring]:
        """What has come due after the timestamp `since`. Each thing is reported once."""
        rings = []
        for alarm in self.alarms:
            moment = alarm.latest(now) if alarm.enabled else None
            ringing = moment is not None and max(since, now.timestamp() - GRACE_SECONDS) < moment
            if ringing:
                alarm.enabled, alarm.snoozed_until = bool(alarm.days), None
            elif alarm.snoozed_until is not None and alarm.snoozed_until <= steady:
                ringing, alarm.snoozed_until = steady - alarm.snoozed_until < GRACE_SECONDS, None
            if ringing:
                rings.append(Ring(alarm.label, alarm))
        if self.countdown and (left := self.remaining(steady)) <= 0:
            self.countdown = None
            if left > -GRACE_SECONDS:
                rings.append(Ring("计时结束"))
        return rings
