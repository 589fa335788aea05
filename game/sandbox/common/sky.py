"""The time of day and the weather, which all realms share."""

import math
import random
from typing import Annotated, Literal

import msgspec

from game.sandbox.common.bounds import Number
from game.sandbox.voxels.body import Vector

Weather = Literal["clear", "rain", "storm"]
WeatherRule = Literal["auto", "clear", "rain", "storm"]

DAY_SECONDS = 1200
TIMES = {"dawn": 0.0, "day": 0.06, "noon": 0.29, "dusk": 0.57, "night": 0.68, "midnight": 0.79}
TIME_NAMES = dict(zip(TIMES, ("日出", "白天", "正午", "黄昏", "夜晚", "午夜"), strict=True))
DAYLIGHT = 0.58  # the share of a day from sunrise to sunset
SPELLS: dict[Weather, tuple[int, int]] = {
    "clear": (700, 1800),
    "rain": (120, 300),
    "storm": (80, 200),
}
SUN_TILT = 0.43  # radians to the south
CLOUD_SECONDS = 12  # for the sky to cloud over or clear


def sun_direction(angle: float) -> Vector:
    rise = math.sin(angle)
    return math.cos(angle), -math.sin(SUN_TILT) * rise, math.cos(SUN_TILT) * rise


class Sky(msgspec.Struct):
    days: Annotated[float, msgspec.Meta(ge=0, le=1e9)] = TIMES["day"]  # whole days begin at sunrise
    weather: Weather = "clear"
    coming: Weather = "rain"
    changes_in: Number = 1500.0  # seconds; the first day is fair
    overcast: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.0
    held: bool = False  # the sun stands still, but for those who sleep

    @property
    def sun_angle(self) -> float:
        """Radians from the eastern horizon. The night passes quicker than the day."""
        share = self.days % 1
        if share < DAYLIGHT:
            return math.pi * share / DAYLIGHT
        return math.pi * (1 + (share - DAYLIGHT) / (1 - DAYLIGHT))

    @property
    def sun(self) -> Vector:
        return sun_direction(self.sun_angle)

    @property
    def night(self) -> bool:
        return self.sun[2] < -0.08

    @property
    def clock(self) -> str:
        minutes = round(360 + 720 * self.sun_angle / math.pi) % 1440
        return f"{minutes // 60:02}:{minutes % 60:02}"

    def set_time(self, name: str) -> None:
        self.wind_to(TIMES[name])

    def wind_to(self, share: float) -> None:
        """Go forward to the next such time of day."""
        self.days = math.floor(self.days) + share + (self.days % 1 > share + 0.05)

    def set_weather(self, weather: Weather, rng: random.Random) -> None:
        self.weather, self.changes_in = weather, rng.uniform(*SPELLS[weather])
        self.coming = "clear" if weather != "clear" else "storm" if rng.random() < 0.35 else "rain"

    def advance(self, dt: float, chosen: str, rng: random.Random, *, asleep: bool = False) -> None:
        self.days += dt / DAY_SECONDS * (asleep or not self.held)
        self.changes_in -= dt
        for weather in SPELLS:
            if weather == chosen != self.weather or (
                self.changes_in <= 0 and weather == self.coming
            ):
                self.set_weather(weather, rng)
        goal = {"clear": 0.0, "rain": 0.75, "storm": 1.0}[self.weather]
        self.overcast += max(-dt / CLOUD_SECONDS, min(dt / CLOUD_SECONDS, goal - self.overcast))
