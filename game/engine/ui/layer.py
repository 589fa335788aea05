"""Layers give their content a logical size; screens also hold the keyboard and the focus."""

from collections.abc import Callable

from game.engine.geometry import Rect
from game.engine.input.events import Action
from game.engine.ui.focus import DIRECTIONS, neighbour
from game.engine.ui.theme import Theme
from game.engine.ui.widget import Size, Widget


class Layer(Widget):
    """A scene of `size` logical units, scaled to fit the rectangle it is given.

    It keeps its shape and is centred, or with `expand` grows along one side to fill the rectangle.
    With `snap`, pixels to the unit are rounded down to a multiple of that, for pixel art, after
    the player's `display.ui_scale` has had its say.
    """

    def __init__(
        self, size: Size | None, *children: Widget, expand: bool = False, snap: float = 0
    ) -> None:
        super().__init__(*children)
        self.size, self.expand, self.snap = size, expand, snap

    def logical_size(self, offered: Rect) -> Size | None:
        """Override to choose between a wide and a portrait layout."""
        return self.size

    def measure(self, room: float) -> Size:
        return self.size or super().measure(room)

    def fit(self, rect: Rect, outer_scale: float) -> tuple[Rect, float]:
        size = self.logical_size(rect)
        if size is None:
            return rect, 1.0
        zoom = max(1e-3, min(rect.w / size[0], rect.h / size[1]))
        if self.snap and zoom * outer_scale >= 1:
            share = float(self.desktop.services.settings.choice("display.ui_scale")) / 100
            pixels = max(1, share * zoom * outer_scale)
            zoom = (pixels + 1e-6) // self.snap * self.snap / outer_scale
        if self.expand:
            return rect, zoom
        return Rect.around(*rect.center, size[0] * zoom, size[1] * zoom), zoom


class Screen(Layer):
    """Fills its parent and shields what lies beneath. The last visible one gets the keys.

    Without a `size` it keeps its parent's units, as overlays do.
    """

    is_screen = solid = True
    navigable = True  # arrows, Tab and Enter work its controls; turn off where they play the game
    captures_mouse = False

    def __init__(
        self,
        name: str,
        *children: Widget,
        size: Size | None = None,
        snap: float = 0,
        theme: Theme | None = None,
        back: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(size, *children, expand=True, snap=snap)
        self.name, self._theme, self.back = name, theme, back
        self._focus: Widget | None = None

    @property
    def screen(self) -> "Screen":
        return self

    @property
    def active(self) -> bool:
        """Whether no other screen lies over it."""
        return self.desktop.active_screen is self

    @property
    def focus(self) -> Widget | None:
        widget = self._focus
        there = widget and widget.alive and all(each.visible for each in widget.lineage())
        return widget if there else None

    def set_focus(self, widget: Widget | None) -> None:
        previous, self._focus = self._focus, widget
        if previous and previous is not widget and previous.alive:
            previous.on_focus(False)
        if widget:
            widget.on_focus(True)

    def on_look(self, right: float, down: float) -> None:
        """Motion of the captured mouse, in pixels."""

    def on_action(self, action: Action) -> bool:
        if action.id == "ui.back" and self.back:
            if action.pressed:
                self.back()
            return True
        steering = action.id in DIRECTIONS or action.id in ("ui.next", "ui.accept")
        if not (self.navigable and steering) or action.released:
            return False
        controls = [widget for widget in self.walk() if widget.focusable]
        if not controls:
            return False
        current = self.focus
        if current is None or current not in controls:
            target = next((c for c in controls if self.desktop.visible_rect(c)), controls[0])
        elif action.id == "ui.next":
            step = -1 if "shift" in self.desktop.input.keys.down else 1
            target = controls[(controls.index(current) + step) % len(controls)]
        elif action.id in DIRECTIONS and self.desktop.shows_focus:
            target = neighbour(current, controls, DIRECTIONS[action.id]) or current
        else:
            target = current
        self.desktop.shows_focus = True
        self.set_focus(target)
        for ancestor in target.lineage():
            ancestor.reveal(target)
        return True
