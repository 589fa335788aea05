"""What can be told of input. Every widget is a listener; it overrides what it cares about."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from game.engine.geometry import Point
from game.engine.input.events import Action, Gesture, Phase
from game.engine.input.keymap import Keymap


class Listener:
    """A handler that returns True has used the event."""

    hold_seconds: float | None = None  # how long a still press takes to become `on_hold`

    alive = True
    is_screen = False
    hears_all_keys = False  # it is told of keys that the screens inside it leave unused
    captures_mouse = False  # of a screen: the mouse turns a camera, and its buttons are keys

    @property
    def keymap(self) -> Keymap:
        raise NotImplementedError

    def lineage(self) -> Iterator["Listener"]:
        """Itself, then its ancestors."""
        raise NotImplementedError

    def walk(self) -> Iterator["Listener"]:
        """Itself and its visible descendants."""
        raise NotImplementedError

    def from_window(self, point: Point) -> Point:
        raise NotImplementedError

    def on_look(self, right: float, down: float) -> None:
        """Motion of the captured mouse, in pixels; told to the active screen."""

    def on_press(self, gesture: Gesture) -> None: ...

    def on_move(self, gesture: Gesture) -> None: ...

    def on_hold(self, gesture: Gesture) -> None: ...

    def on_release(self, gesture: Gesture) -> None:
        """Always ends a press, also one that was cancelled."""

    def on_tap(self, gesture: Gesture) -> None:
        """Follows the release of a press that was neither dragged nor held."""

    def on_hover(self, point: Point | None) -> None: ...

    def wants_drag(self, gesture: Gesture) -> bool:
        """Whether to take a drag that has just begun on it, or on a descendant."""
        return False

    def on_wheel(self, notches: int) -> bool:
        return False

    def on_fine_wheel(self, notches: float) -> bool:
        """A touchpad's turn before it has added up to a notch, for what can move by any amount."""
        return False

    def on_key(self, key: str, phase: Phase) -> bool:
        """A key by its name, before it is taken as an action: for text editing and rebinding."""
        return False

    def on_text(self, text: str) -> bool:
        return False

    def on_drop(self, files: Sequence[Path]) -> bool:
        """Files or folders dropped on the window, all of one drop together."""
        return False

    def on_action(self, action: Action) -> bool:
        """Whoever uses an action's press is also told of its release."""
        return False
