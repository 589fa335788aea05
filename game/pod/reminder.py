"""Alarms and the countdown while the device is not open. It imports none of the screens."""

from copy import deepcopy

from game.engine.services import Services
from game.pod.rules.timekeeping import Timepieces
from models_procedural.pod.sounds import ringtone


class Reminder:
    """Rings briefly while the device is put away.

    It works on a copy, so the device still has the alarm to answer when it is taken out again.
    """

    def __init__(self, services: Services, timepieces: Timepieces) -> None:
        self._services, self._timepieces = services, deepcopy(timepieces)
        self._checked = services.calendar.now().timestamp()

    def __call__(self) -> str:
        calendar, timepieces = self._services.calendar, self._timepieces
        now = calendar.now()
        if int(now.timestamp()) == int(self._checked):
            return ""
        rings = timepieces.due(self._checked, now, timepieces.steady(calendar))
        self._checked = now.timestamp()
        if rings:
            self._services.audio.play(ringtone)
        return "\n".join(f"⏰ 复古触屏：{ring.title}" for ring in rings)


def saved_reminder(services: Services) -> Reminder | None:
    """For what an earlier run has set."""
    timepieces = services.profile.load("pod/timepieces", Timepieces)
    if not timepieces:
        return None
    now = services.calendar.now()
    for alarm in timepieces.alarms:  # one that rings once may have had its turn since
        if not alarm.days and (alarm.latest(now) or 0) > (timepieces.seen or now.timestamp()):
            alarm.enabled = False
    return Reminder(services, timepieces)
