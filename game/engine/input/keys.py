"""Routes keys, gamepad controls and typed text to the widgets that are listening."""

from collections.abc import Callable
from typing import Any

from game.engine.input.events import Action, Phase
from game.engine.input.keymap import ON_SCREEN, PAD, SHARED, Keymap
from game.engine.input.listener import Listener
from game.engine.input.repeat import KeyRepeat
from game.engine.input.surface import Surface

PRESS_POINT = 0.39  # of a stick's or trigger's travel beyond its dead zone
MODIFIERS = ("shift", "control", "alt", "meta")


class Keys:
    def __init__(self, desktop: Surface[Any]) -> None:
        self._desktop: Surface[Listener] = desktop
        self.down: set[str] = set()
        self.pad_values: dict[str, float] = {}  # as reported, before dead zones
        self.on_pad = False  # the last press was a gamepad's, so hints name its controls
        self.filters: list[Callable[[str], bool]] = []  # a press that one takes goes no further
        self._travel: dict[str, float] = {}
        self._owners: dict[str, tuple[Listener, str]] = {}  # whoever took a press gets its release
        self._repeat = KeyRepeat(delay=0.4, interval=0.05)
        self._repeat_screen: Listener | None = None
        self._typing = False

    def press(self, key: str) -> None:
        if key in self.down:
            return
        chord = "+".join((*(each for each in MODIFIERS if each in self.down), key))
        self.down.add(key)
        self.on_pad = key.startswith(PAD)
        if chord != key and self._desktop.services.keymaps[SHARED].actions(chord):
            self._dispatch(chord, Phase.PRESS)
            self.release(chord)
            return
        if any(takes(key) for takes in tuple(self.filters)):
            return
        screen, editor = self._desktop.active_screen, self._desktop.editor
        self._typing = False
        self._dispatch(key, Phase.PRESS)
        # The key that opens a text field is not also typed into it.
        self._typing = self._desktop.editor is not editor
        if key not in MODIFIERS and key in self.down:
            self._repeat.clear()
            self._repeat.press(key)
            self._repeat_screen = screen

    def release(self, key: str) -> None:
        self.down.discard(key)
        self._repeat.release(key)
        if not self.down:
            self._repeat_screen = None
        self._typing = False
        owner = self._owners.pop(key, None)
        # With two keys on one action, it ends when the second is let go.
        if owner and owner[0].alive and owner not in self._owners.values():
            owner[0].on_action(Action(owner[1], Phase.RELEASE))

    def release_all(self) -> None:
        self._travel.clear()
        for key in sorted(self.down):
            self.release(key)

    def pad(self, control: str, value: float) -> None:
        """A gamepad button or trigger (0 to 1), or a stick's axis (-1 to 1)."""
        axis = control.startswith(("left_", "right_"))
        settings, self.pad_values[control] = self._desktop.services.settings, value
        dead_zone = settings.number("pad.stick_dead_zone" if axis else "pad.trigger_dead_zone")
        value *= settings.flag("pad.enabled")
        for suffix, travel in (("+", value), ("-", -value)) if axis else (("", value),):
            key = PAD + control + suffix
            self._travel[key] = max(0.0, (travel - dead_zone) / (1 - dead_zone))
            if self._travel[key] > PRESS_POINT:
                self.press(key)
            elif key in self.down:
                self.release(key)

    @property
    def command(self) -> bool:
        """Whether Ctrl or Command is held. Ctrl with Alt is AltGr, which types."""
        return bool(self.down & {"control", "meta"}) and "alt" not in self.down

    def type(self, text: str) -> None:
        shortcut = self.command and len(text) == 1  # macOS sends a shortcut's letter as text too
        if not (self._typing or shortcut):
            any(widget.on_text(text) for widget in self._desktop.listeners())

    def strength(self, keymap: Keymap, action: str) -> float:
        """How far an action is pressed, from 0 to 1."""
        if not (self.down or self._travel):
            return 0.0
        keys = (ON_SCREEN + action, *keymap.keys(action))
        if not self._travel:
            return float(not self.down.isdisjoint(keys))
        return max(self._travel.get(key, float(key in self.down)) for key in keys)

    def step(self, dt: float) -> None:
        self._typing = False
        for key in self._repeat.advance(dt):
            if self._desktop.active_screen is self._repeat_screen:
                self._dispatch(key, Phase.REPEAT)

    def _dispatch(self, key: str, phase: Phase) -> None:
        shared = self._desktop.services.keymaps[SHARED].actions(key)
        for widget in self._desktop.listeners():
            if widget.on_key(key, phase):
                return
            for action in (*widget.keymap.actions(key), *shared):
                if widget.on_action(Action(action, phase)):
                    if phase is Phase.PRESS:
                        self._owners[key] = (widget, action)
                    return
