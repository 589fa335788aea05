"""What the weather app shows: the forecast of the world around, or one made up for a town."""

import datetime
import math
import random
from typing import NamedTuple

from game.engine.surroundings import Forecast
from game.pod.rules.timekeeping import WEEKDAYS

TOWN = "青禾镇"
SPELL_HOURS = 6  # the town's sky holds for this long
SKIES = {
    "clear": ("晴", "☀️"), "cloudy": ("多云", "⛅"), "overcast": ("阴", "☁️"), "rain": ("雨", "🌧️"),
    "storm": ("雷雨", "⛈️"), "snow": ("雪", "🌨️"),
}  # fmt: skip
ADVICE = {
    "clear": "天气正好，出门走走。", "cloudy": "云有点多，暂时用不着伞。",
    "overcast": "天色阴沉，不过不会淋着。", "rain": "出门记得带伞。",
    "storm": "外面在打雷，最好待在屋里。", "snow": "路上滑，多穿一点。",
}  # fmt: skip


class Spell(NamedTuple):
    when: str
    sky: str
    night: bool = False
    value: str = ""

    @property
    def word(self) -> str:
        return SKIES[self.sky][0]

    @property
    def advice(self) -> str:
        return "夜空晴朗，适合看星星。" if self.night and self.sky == "clear" else ADVICE[self.sky]

    @property
    def emoji(self) -> str:
        return "🌙" if self.night and self.sky in ("clear", "cloudy") else SKIES[self.sky][1]


class Day(NamedTuple):
    spell: Spell
    low: int
    high: int


class Bulletin(NamedTuple):
    place: str
    source: str  # says whether it is real
    now: Spell
    summary: str
    ahead: tuple[Spell, ...]
    days: tuple[Day, ...] = ()
    facts: tuple[tuple[str, str], ...] = ()


def _drift(purpose: str, time: float) -> float:
    """From 0 to 1, changing smoothly with time."""
    whole, part = divmod(time, 1)
    before, after = (random.Random(f"{purpose}/{int(whole) + n}").random() for n in (0, 1))
    return before + (after - before) * part


def _town_at(day: int, hour: int) -> tuple[str, int]:
    """The sky and the temperature; `day` is an ordinal date."""
    day, hour = divmod(24 * day + hour, 24)
    spell = (24 * day + hour) // SPELL_HOURS
    damp = 0.65 * _drift("front", spell / 5) + 0.35 * _drift("shower", spell)
    season = -math.cos(2 * math.pi * ((day - 20) % 365.2425) / 365.2425)
    mean = 15 + 13 * season + 7 * (_drift("warmth", (day + hour / 24) / 3) - 0.5)
    warmth = round(mean + 4.5 * math.cos(2 * math.pi * (hour - 14) / 24))
    wet = "snow" if warmth <= 1 else "storm" if warmth >= 22 and damp > 0.72 else "rain"
    dry = "clear" if damp < 0.42 else "cloudy" if damp < 0.56 else "overcast"
    return wet if damp > 0.65 else dry, warmth


def of_town(now: datetime.datetime) -> Bulletin:
    """A function of the date alone, so what is forecast comes true."""
    today, hours, days = now.toordinal(), [], []
    for ahead in range(0, 15, 3):
        sky, warmth = _town_at(today, now.hour + ahead)
        hour = (now.hour + ahead) % 24
        hours.append(
            Spell(f"{hour} 时" if ahead else "现在", sky, not 6 <= hour < 19, f"{warmth}°")
        )
    for ahead in range(7):
        warmths = [_town_at(today + ahead, hour)[1] for hour in range(24)]
        name = "今明"[ahead] + "天" if ahead < 2 else "周" + WEEKDAYS[(now.weekday() + ahead) % 7]
        days.append(Day(Spell(name, _town_at(today + ahead, 12)[0]), min(warmths), max(warmths)))
    summary = f"{hours[0].word}，{days[0].low}° 至 {days[0].high}°"
    return Bulletin(TOWN, "虚构的小镇 · 不是真实天气", hours[0], summary, tuple(hours), tuple(days))


def of_world(forecast: Forecast) -> Bulletin:
    def sky(weather: str) -> str:
        here = {"rain": weather, "snow": "snow", "nothing": "overcast"}[forecast.falls]
        return weather if weather == "clear" else here

    now = Spell("现在", sky(forecast.weather), forecast.night, SKIES[sky(forecast.weather)][0])
    facts = [("所在", forecast.biome), ("时间", f"第 {forecast.day} 天 {forecast.clock}")]
    ahead, summary = [now], "天气不会变化"
    if math.isfinite(forecast.changes_in):
        word, dark = SKIES[sky(forecast.coming)][0], not "06:00" <= forecast.changes_at < "19:00"
        ahead.append(Spell(forecast.changes_at, sky(forecast.coming), dark, word))
        change = f"转{word}" if word != now.word else f"仍是{word}"
        summary = f"约 {max(1, round(forecast.changes_in / 60))} 分钟后{change}"
    source = "这个世界的实况与预报"
    return Bulletin(forecast.place, source, now, summary, tuple(ahead), facts=tuple(facts))
