"""Keeps presses that were meant for the next piece from working an overlay."""

from game.engine.geometry import Point, Rect, clamp
from game.engine.input.events import Gesture
from game.engine.input.keymap import SHARED
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.layer import Screen
from game.engine.ui.widget import Widget
from game.rogue import look
from game.rogue.handling.controller import PIECE_ACTIONS
from models_procedural.color import fade

RHYTHM_SLACK = 1.4  # a gap this much longer than the player's last ones has broken the rhythm
SHORTEST_QUIET, LONGEST_QUIET = 1.15, 2.6  # seconds
NOTICED_SECONDS = 0.9  # a player who steers or taps after this long has seen the overlay
STEERING = {"ui.left", "ui.right", "ui.up", "ui.down", "ui.next"}
BUTTONS = {"ui.accept", "ui.back"}


class DropGuard(Widget):
    """Swallows fingers, and keys that both play and confirm, until their rhythm has stopped.

    Enter and the mouse are never in a player's rhythm, so they always pass.
    """

    solid = True

    def __init__(self, overlay: Screen, drop_interval: float, drop_key: Widget) -> None:
        super().__init__()
        self._overlay, self._drop_key = overlay, drop_key
        self._quiet = clamp(RHYTHM_SLACK * drop_interval, SHORTEST_QUIET, LONGEST_QUIET)
        self._age = self._since = 0.0  # seconds since it came, and since the last stray press
        self._hinting = False
        overlay.add(self)
        filters = self.desktop.input.keys.filters
        filters.append(self._swallows)
        self.cleanup.callback(filters.remove, self._swallows)

    def _swallows(self, key: str) -> bool:
        if not self._overlay.active:
            return False
        shared = set(self.desktop.services.keymaps[SHARED].actions(key))
        if shared & BUTTONS and not set(self.keymap.actions(key)).isdisjoint(PIECE_ACTIONS):
            self._stray()
            return True
        if shared & STEERING and self._since >= NOTICED_SECONDS and not self._overlay.moving:
            self.destroy()
        return False

    def _stray(self) -> None:
        self._since = 0.0
        if self._age >= NOTICED_SECONDS and not self._hinting:
            self._hinting = True
            self.repaint()

    def covers(self, point: Point) -> bool:
        on_drop_key = self._drop_key.window_rect().contains(*self.to_window(point))
        return self.desktop.input.finger and (self._since < NOTICED_SECONDS or on_drop_key)

    def on_press(self, gesture: Gesture) -> None:
        self._stray()

    def step(self, dt: float) -> None:
        self._age, self._since = self._age + dt, self._since + dt
        if self._since >= self._quiet and not self._overlay.moving:  # it may still be arriving
            self.destroy()
        elif self._overlay.children[-1] is not self and self._overlay.active:
            self._overlay.add(self)  # stay over controls that came later

    def paint(self, pen: Canvas) -> None:
        if self._hinting:
            accept = self.desktop.services.keymaps[SHARED].label("ui.accept").split(" / ")[0]
            finger = self.desktop.input.finger
            hint = "先停一下再点" if finger else f"先停一下再按，或用{accept}确认"
            plate = Rect.around(self.bounds.w / 2, 15, pen.text_width(hint, 17) + 36, 26)
            pen.box(plate, fade(look.NIGHT, 0.9), radius=13, border=1, border_color=look.GOLD)
            pen.text(hint, *plate.center, look.GOLD, size=17, align=CENTER)
