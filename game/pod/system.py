"""What the shell and every app share."""

import datetime
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from game.engine.content import load_config
from game.engine.services import Services
from game.pod.rules.layout import AppInfo, Layout
from game.pod.rules.timekeeping import Timepieces, clock_face
from game.pod.ui.art import Art
from game.pod.ui.theme import DeviceTheme, device_theme
from models_procedural.pod.sounds import chime, knock

T = TypeVar("T")


class System:
    """Keys of records and of settings are given without the `pod` in front."""

    def __init__(self, services: Services, open_app: Callable[[str], object]) -> None:
        self.services, self.settings, self.open_app = services, services.settings, open_app
        self.art = Art(services.jobs)
        self.chance = services.random("pod")
        self.apps = load_config("pod/apps.toml", dict[str, AppInfo])
        layout = self.load("layout", Layout)
        self.layout = layout if layout and layout.valid(self.apps) else Layout.initial(self.apps)
        self.layout_watchers: list[Callable[[], object]] = []
        self.timepieces = self.load("timepieces", Timepieces) or Timepieces()
        self._records = self.load("records", dict[str, int]) or {}
        self._theme = lru_cache(None)(device_theme)

    def load(self, key: str, record: type[T]) -> T | None:
        return self.services.profile.load(f"pod/{key}", record)

    def save(self, key: str, value: object) -> None:
        self.services.profile.save({f"pod/{key}": value})

    def save_timepieces(self) -> None:
        self.save("timepieces", self.timepieces)

    def layout_changed(self) -> None:
        self.save("layout", self.layout)
        for react in tuple(self.layout_watchers):
            react()

    def best(self, key: str) -> int | None:
        return self._records.get(key)

    def submit(self, key: str, result: int, better: Callable[[int, int], int] = max) -> bool:
        """Keep a result if it is a record, and say whether it was."""
        old = self._records.get(key)
        self._records[key] = result if old is None else better(old, result)
        self.save("records", self._records)
        return self._records[key] != old

    def choice(self, key: str) -> str:
        return self.settings.choice(f"pod.{key}")

    def label(self, key: str, option: str) -> str:
        return self.settings.declared[f"pod.{key}"].options[option]

    def theme(self, dark: bool = False) -> DeviceTheme:
        return self._theme(dark, self.settings.flag("pod.contrast"))

    @property
    def calm(self) -> bool:
        return self.settings.flag("display.reduce_motion")

    def now(self) -> datetime.datetime:
        return self.services.calendar.now()

    def clock_face(self, hour: int, minute: int) -> tuple[str, str]:
        return clock_face(hour, minute, self.choice("hours") == "12h")

    def time_text(self, hour: int, minute: int) -> str:
        return " ".join(self.clock_face(hour, minute)).strip()

    def chime(self, name: str, rate: float = 1) -> None:
        self.services.audio.play(chime, name, rate=rate)

    def knock(self, pitch: int = 1400) -> None:
        self.services.audio.play(knock, pitch)
