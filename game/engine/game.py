"""What a game is to the engine: a widget that fills whatever rectangle it is given."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import ClassVar, TypeVar

from game.engine.input.keymap import ON_SCREEN, Keymap
from game.engine.services import Services
from game.engine.ui.layer import Screen
from game.engine.ui.widget import Widget

S = TypeVar("S", bound=Screen)


class Game(Widget):
    """A subclass sets `id`, and enters its first state in `start`.

    Its `clock` can be paused without stopping the animations of its menus, which have their own.
    """

    id: ClassVar[str]
    hears_all_keys = True

    def __init__(self, services: Services, leave: Callable[[], None]) -> None:
        super().__init__()
        self.services = services
        self.leave = leave  # back to the hub, or to whichever game is hosting this one

    def start(self) -> None:
        """Called once, when the game is on the desktop."""
        raise NotImplementedError

    def save(self) -> None:
        """Store all progress. Called on leaving, on quitting, on lost focus and after a crash."""

    def suspend(self) -> None:
        """The player has looked away: pause."""

    def settle(self) -> None:
        """Wait for the game's own background work, so that a script repeats exactly."""

    def describe(self) -> dict[str, object]:
        """The `game` part of a script's `state`."""
        return {}

    def show(self, scope: ExitStack, screen: S) -> S:
        """Show a screen for as long as a state lasts."""
        scope.callback(screen.destroy)
        return self.add(screen)

    @property
    def keymap(self) -> Keymap:
        return self.services.keymaps[self.id]

    def strength(self, action: str) -> float:
        """How far an action is pressed now, by any device: from 0 to 1."""
        return self.desktop.input.keys.strength(self.keymap, action)

    def held(self, action: str) -> bool:
        return self.strength(action) > 0.4

    def press(self, action: str) -> None:
        """For on-screen keys: start an action just as its key would."""
        self.desktop.input.keys.press(ON_SCREEN + action)

    def release(self, action: str) -> None:
        self.desktop.input.keys.release(ON_SCREEN + action)
