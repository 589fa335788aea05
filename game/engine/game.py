"""What a game is to the engine: a widget that fills whatever rectangle it is given."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from typing import ClassVar, TypeVar

from game.engine.achievements import Achievement
from game.engine.input.keymap import ON_SCREEN, Keymap
from game.engine.saves.storage import Store
from game.engine.services import Services
from game.engine.surroundings import Surroundings
from game.engine.ui.layer import Screen
from game.engine.ui.widget import Widget

S = TypeVar("S", bound=Screen)

JOURNAL_SECONDS = 1.0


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
        self.leave_label = "返回大厅"  # what a button that calls `leave` says
        self.surroundings: Surroundings | None = None
        self._unrecorded = 0.0  # seconds of play

    @property
    def held_up(self) -> bool:
        """Whether the world itself lies behind it, so that a device needs no backdrop."""
        outer = [widget for widget in self.lineage() if isinstance(widget, Game)][1:]
        return self.surroundings is not None and outer[0].surroundings is None

    def start(self) -> None:
        """Called once, when the game is on the desktop."""
        raise NotImplementedError

    def resume(self) -> None:
        """Called after `start` to go on from where `left_off` said, paused if time matters."""

    def obey(self, options: Mapping[str, str]) -> None:
        """Called after `start`, with the options of the command line that are its own."""

    def left_off(self) -> str:
        """What there is to go on with, in about ten characters; empty if nothing."""
        return ""

    def achievements(self) -> Sequence[Achievement]:
        """All of them, earned or not. Asked for once a second."""
        return ()

    def save(self) -> None:
        """Store all progress. Called on leaving, on quitting, on lost focus and after a crash."""

    def suspend(self) -> None:
        """The player has looked away: pause."""

    def before_leaving(self, go: Callable[[], object]) -> None:
        """Call `go`, unless leaving would lose progress and the player thinks better of it."""
        go()

    def stores(self) -> Sequence[Store]:
        """The files of its own that it has open, so that an export can read them."""
        return ()

    def settle(self) -> None:
        """Wait for the game's own background work, so that a script repeats exactly."""

    def describe(self) -> dict[str, object]:
        """The `game` part of a script's `state`."""
        return {}

    def keep(self) -> None:
        """Save the game, and bring its page of the journal up to date."""
        self.save()
        self._write_journal()
        self.services.journal.save()

    def _write_journal(self) -> None:
        seconds, self._unrecorded = self._unrecorded, 0.0
        self.services.journal.write(self.id, seconds, self.left_off(), self.achievements())

    def count_play(self, dt: float) -> None:
        """Time goes to the innermost game alone."""
        self._unrecorded += dt
        if self._unrecorded >= JOURNAL_SECONDS:
            self._write_journal()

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


def host(
    parent: Widget,
    game_id: str,
    leave: Callable[[], None],
    leave_label: str | None = None,
    surroundings: Surroundings | None = None,
) -> Game:
    """Open a game of the catalog to fill `parent`, which must be on the desktop.

    Destroying the game, or anything around it, saves it first. Unless given its own, it has the
    surroundings of the game around it.
    """
    services = parent.desktop.services
    around = [widget for widget in parent.lineage() if isinstance(widget, Game)]
    assert all(game.id != game_id for game in around), "two copies would fight over one save"
    game: Game = parent.add(services.listing(game_id).open(services, leave))
    game.leave_label = leave_label or game.leave_label
    game.surroundings = surroundings or (around[0].surroundings if around else None)
    parent.desktop.refresh()
    game.start()
    game.cleanup.callback(game.keep)
    return game
