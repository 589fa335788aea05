"""What each game tells the others about itself: play time, where it was left, and achievements."""

from collections.abc import Callable, Sequence
from typing import Annotated

import msgspec

from game.engine.achievements import Achievement, Tracker, earned_ids
from game.engine.saves.storage import Store

PREFIX = "journal/"
UNSAVED_SECONDS = 5.0  # of play


class JournalPage(msgspec.Struct):
    seconds: Annotated[float, msgspec.Meta(ge=0, le=1e12)] = 0.0
    left_off: str = ""
    last_daily: str = ""  # the ISO date of the last daily challenge finished
    achievements: list[Achievement] = []

    @property
    def earned(self) -> list[str]:
        return earned_ids(self.achievements)


Listener = Callable[[str, Achievement], object]


class Journal:
    """A page for each game, by its id. `Game` writes its own; anyone may read them all."""

    def __init__(self, profile: Store) -> None:
        self._profile = profile
        self._pages: dict[str, JournalPage] = {}
        self._listeners: list[Listener] = []
        self._unsaved = 0.0

    def __getitem__(self, game_id: str) -> JournalPage:
        if game_id not in self._pages:
            self._pages[game_id] = (
                self._profile.load(PREFIX + game_id, JournalPage) or JournalPage()
            )
        return self._pages[game_id]

    def watch(self, listener: Listener) -> Callable[[], None]:
        """Hear of each achievement as it is earned, with its game's id. Returns how to stop."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def write(
        self, game_id: str, seconds: float, left_off: str, achievements: Sequence[Achievement]
    ) -> None:
        page = self[game_id]
        new = Tracker(page.earned).newly_earned(achievements)
        page.seconds += seconds
        page.left_off, page.achievements = left_off, list(achievements)
        self._unsaved += seconds
        if new or self._unsaved >= UNSAVED_SECONDS:
            self.save()
        for achievement in new:
            for listener in tuple(self._listeners):
                listener(game_id, achievement)

    def reload(self) -> None:
        """After the profile has been changed beneath it."""
        self._pages.clear()

    def save(self) -> None:
        self._unsaved = 0.0
        written = {game_id: page for game_id, page in self._pages.items() if page != JournalPage()}
        self._profile.save({PREFIX + game_id: page for game_id, page in written.items()})
