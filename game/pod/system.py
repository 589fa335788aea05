"""What the shell and every app share."""

import datetime
from collections.abc import Callable
from functools import lru_cache
from typing import Protocol, TypeVar

from game.engine.content import load_config
from game.engine.services import Services
from game.engine.surroundings import Surroundings
from game.pod.album import Album
from game.pod.conversations import Conversations
from game.pod.music.covers import Covers
from game.pod.music.library import open_library
from game.pod.photo_import import PhotoImporter
from game.pod.rules.challenges import SEEDS, ChallengeLog
from game.pod.rules.layout import AppInfo, Layout
from game.pod.rules.notices import Notice, NoticeBoard
from game.pod.rules.timekeeping import Timepieces, clock_face
from game.pod.ui.art import Art
from game.pod.ui.theme import DeviceTheme, device_theme
from models_procedural.pod.sounds import chime, knock

T = TypeVar("T")


class Shell(Protocol):
    def open_app(self, app: str, link: str = "") -> None: ...

    def go_home(self) -> None: ...

    def show_banner(self, notice: Notice) -> None: ...


class System:
    """Keys of records and of settings are given without the `pod` in front."""

    def __init__(self, services: Services, shell: Shell, surroundings: Surroundings | None) -> None:
        self.services, self.settings, self.surroundings = services, services.settings, surroundings
        self._shell, self.open_app, self.go_home = shell, shell.open_app, shell.go_home
        self.art, self.album = Art(services.jobs), Album(services)
        self.photo_importer = PhotoImporter(self.album, services.jobs)
        self.library = open_library(services)
        self.covers = Covers(services.jobs, self.library)
        self.rng = services.random("pod")
        self.apps = load_config("pod/apps.toml", dict[str, AppInfo])
        layout = self.load("layout", Layout)
        self.layout = layout if layout and layout.valid(self.apps) else Layout.initial(self.apps)
        self.layout.tidy()
        self.layout_watchers: list[Callable[[], object]] = []
        self.timepieces = self.load("timepieces", Timepieces) or Timepieces()
        self._records = self.load("records", dict[str, int]) or {}
        self._theme = lru_cache(None)(device_theme)
        self.notice_board = self.load("notices", NoticeBoard) or NoticeBoard()
        self.notice_board.notices = [
            each for each in self.notice_board.notices if each.app in self.apps
        ]
        self.challenges = self.load("challenges", ChallengeLog) or ChallengeLog()
        self.conversations = Conversations(self)

    def toggle_music(self) -> None:
        """With nothing chosen yet, it opens the songs."""
        if self.services.music.current:
            self.services.music.toggle()
        else:
            self.open_app("music")

    def load(self, key: str, record: type[T]) -> T | None:
        return self.services.profile.load(f"pod/{key}", record)

    def save(self, key: str, value: object) -> None:
        self.services.profile.save({f"pod/{key}": value})

    def save_timepieces(self) -> None:
        self.timepieces.stamp(self.services.calendar)
        self.save("timepieces", self.timepieces)

    def layout_changed(self) -> None:
        self.save("layout", self.layout)
        for react in tuple(self.layout_watchers):
            react()

    def install(self, app: str) -> None:
        self.layout.add(app)
        self.layout_changed()

    def notify(self, app: str, link: str, title: str, text: str) -> None:
        """An app that is still in the store gets no banner, and a removed one nothing."""
        notice = Notice(app, link, title, text, self.now().timestamp())
        if (installed := app in self.layout.installed) or self.apps[app].extra:
            self.notice_board.post(notice)
        if installed:
            self._shell.show_banner(notice)
        self.save("notices", self.notice_board)

    def dismiss(self, app: str | None = None, link: str | None = None) -> None:
        if self.notice_board.clear(app, link):
            self.save("notices", self.notice_board)

    def open_notice(self, notice: Notice) -> None:
        self.dismiss(notice.app, notice.link)
        self.open_app(notice.app, notice.link)

    def badge(self, app: str) -> int:
        return self.conversations.unread if app == "messages" else self.notice_board.count(app)

    def best(self, key: str) -> int | None:
        return self._records.get(key)

    def submit(self, key: str, result: int, better: Callable[[int, int], int] = max) -> bool:
        """Keep a result if it is a record, and say whether it was."""
        old = self._records.get(key)
        self._records[key] = result if old is None else better(old, result)
        self.save("records", self._records)
        return self._records[key] != old

    def new_seed(self) -> int:
        return self.rng.randrange(SEEDS)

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

    def steady(self) -> float:
        """Seconds on a clock that cannot be set, and runs on while the program is closed."""
        return self.timepieces.steady(self.services.calendar)

    def clock_face(self, hour: int, minute: int) -> tuple[str, str]:
        return clock_face(hour, minute, self.choice("hours") == "12h")

    def time_text(self, hour: int, minute: int) -> str:
        return " ".join(self.clock_face(hour, minute)).strip()

    def chime(self, name: str, rate: float = 1) -> None:
        self.services.audio.play(chime, name, rate=rate)

    def knock(self, pitch: int = 1400) -> None:
        self.services.audio.play(knock, pitch)
