"""Rogue's places: the menu, a match of the classic or Rogue mode, and the races."""

from collections.abc import Sequence
from contextlib import ExitStack
from enum import Enum, auto
from functools import partial

from game.engine.achievements import Achievement
from game.engine.game import Game
from game.engine.input.events import Action
from game.engine.machine import Machine
from game.rogue import wording
from game.rogue.match import Match
from game.rogue.menus.title import Menu
from game.rogue.modes import TITLES, Mode
from game.rogue.music import Music
from game.rogue.saves import SavedState
from game.rogue.sprint.flow import Sprint

LAST_MODE = "rogue/last"


class Place(Enum):
    MENU = auto()
    MATCH = auto()
    SPRINT = auto()


class RogueGame(Game):
    id = "rogue"

    def start(self) -> None:
        self._saved, self._music = SavedState(self.services), Music(self.services.audio)
        self._last = self.services.profile.load(LAST_MODE, str) or ""
        self.match: Match | None = None
        self.sprint: Sprint | None = None
        self._machine = Machine(
            {
                Place.MENU: (self._enter_menu, [Place.MATCH, Place.SPRINT]),
                Place.SPRINT: (self._enter_sprint, [Place.MENU]),
                Place.MATCH: (self._enter_match, [Place.MENU, Place.MATCH]),
            }
        )
        self.cleanup.callback(self._music.close)
        self.cleanup.callback(self._machine.close)
        self._machine.go(Place.MENU)

    @property
    def _unfinished(self) -> Mode | None:
        """Of the two modes, the one played last."""
        games = self._saved.unfinished
        return games.get(self._last) or next(iter(games.values()), None)

    def resume(self) -> None:
        if mode := self._unfinished:
            self._machine.go(Place.MATCH, mode, True)

    def left_off(self) -> str:
        mode = self._unfinished
        return f"{TITLES[mode.id]} {wording.number(mode.play.score)} 分" if mode else ""

    def achievements(self) -> Sequence[Achievement]:
        return self._saved.achievements()

    def save(self) -> None:
        self._saved.save()

    def suspend(self) -> None:
        self._music.pause()
        if self.match:
            self.match.suspend()
        if self.sprint:
            self.sprint.suspend()

    def on_action(self, action: Action) -> bool:
        place = self.match or self.sprint
        return place is not None and place.on_action(action)

    def describe(self) -> dict[str, object]:
        if self.sprint:
            return self.sprint.describe()
        if not self.match:
            return {"phase": "menu"}
        mode = self.match.mode
        return {"phase": self.match.machine.current, "mode": mode.id} | mode.describe()

    def step(self, dt: float) -> None:
        if self.match:
            self.match.step(dt)
        elif self.sprint:
            self.sprint.step(dt)
        elif self.desktop.input.keys.down or self.desktop.input.pointers.hovered:
            self._music.play("menu")  # the player is back

    def _enter_menu(self, scope: ExitStack) -> None:
        play, race = (partial(self._machine.go, place) for place in (Place.MATCH, Place.SPRINT))
        self.show(scope, Menu(self, self._saved, play, race))
        self.desktop.shows_focus = True  # the highlighted mode is the focus, so one arrow moves it
        self._music.play("menu")

    def _enter_match(self, scope: ExitStack, mode: Mode, resumed: bool) -> None:
        def restart() -> None:
            self._machine.go(Place.MATCH, self._saved.begin_again(mode), False)

        self._last = mode.id
        self.services.profile.save({LAST_MODE: mode.id})
        to_menu = partial(self._machine.go, Place.MENU)
        self.match = Match(self, self._saved, self._music, mode, restart, to_menu)
        self.show(scope, self.match.table)
        scope.callback(setattr, self, "match", None)
        scope.callback(self.match.machine.close)
        self.desktop.refresh()
        self.match.start(resumed=resumed)

    def _enter_sprint(self, scope: ExitStack) -> None:
        self.sprint = Sprint(self, self._music, partial(self._machine.go, Place.MENU))
        scope.callback(setattr, self, "sprint", None)
        scope.callback(self.sprint.close)
