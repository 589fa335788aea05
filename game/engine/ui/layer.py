"""Layers give their content a logical size; screens also hold the keyboard and the focus."""

import math
from collections.abc import Callable

from game.engine.geometry import Rect
from game.engine.input.events import Action
from game.engine.ui.focus import DIRECTIONS, neighbour
from game.engine.ui.theme import LEGIBLE_PIXELS, Theme
from game.engine.ui.widget import Size, W, Widget


class Layer(Widget):
    """A scene of `size` logical units, scaled to fit the rectangle it is given.

    It keeps its shape and is centred, or with `expand` grows along one side to fill the rectangle.
    With `snap`, pixels to the unit are a multiple of that, for pixel art.

    A layer whose layout can rearrange names the `smallest` size that it copes with. It then follows
    the player's `display.ui_scale`, and in a small window keeps its text legible, by having fewer
    units rather than smaller ones.
    """

    smallest: Size | None = None

    def __init__(
        self, size: Size | None, *children: Widget, expand: bool = False, snap: float = 0
    ) -> None:
        super().__init__(*children)
        self.size, self.expand, self.snap = size, expand, snap
        self._follows_player = False

    def logical_size(self, offered: Rect) -> Size | None:
        """Override to choose between a wide and a portrait layout."""
        return self.size

    def smallest_size(self, offered: Rect) -> Size | None:
        return self.smallest

    def least_scale(self) -> float:
        """The fewest pixels to the unit at which it is still comfortable to use."""
        return LEGIBLE_PIXELS * self.desktop.density / self.theme.text_size

    def measure(self, room: float) -> Size:
        return self.size or super().measure(room)

    def least(self) -> Size:
        return 0, 0

    def fit(self, rect: Rect, outer_scale: float) -> tuple[Rect, float]:
        size, smallest = self.logical_size(rect), self.smallest_size(rect)
        outer = next((w for w in self.lineage() if w is not self and isinstance(w, Layer)), None)
        inherited = size is None and outer is not None and outer._follows_player
        self._follows_player = inherited or smallest is not None
        if size is None and smallest is None:
            return rect, 1.0
        scale = outer_scale * (_fitting(size, rect) if size else 1)
        if smallest:
            largest = max(scale, outer_scale * _fitting(smallest, rect))
            scale = min(largest, self._preferred(scale, 1 if inherited else self.desktop.ui_scale))
        if self.snap and scale >= 1:
            scale = (scale + 1e-6) // self.snap * self.snap
        zoom = scale / outer_scale
        if self.expand or size is None:
            return rect, zoom
        return Rect.around(*rect.center, size[0] * zoom, size[1] * zoom), zoom

    def inner_finger(self, finger: float, outer_scale: float) -> float:
        """Targets are enlarged by themselves only where the whole layer cannot be."""
        return self.desktop.plain_finger / outer_scale if self._follows_player else finger

    def _preferred(self, scale: float, share: float) -> float:
        """Pixels to the unit, as the player would have them if there were room."""
        legible = self.least_scale()
        if not self.snap:
            return max(legible, share * max(scale, legible))
        least = math.ceil(legible / self.snap - 1e-6)
        steps = share * max(least, (scale + 1e-6) // self.snap)
        return self.snap * max(least, math.ceil(steps) if share > 1 else math.floor(steps))


def _fitting(size: Size, rect: Rect) -> float:
    return max(1e-3, min(rect.w / size[0], rect.h / size[1]))


class Screen(Layer):
    """Fills its parent and shields what lies beneath. The last visible one gets the keys.

    Without a `size` it keeps its parent's units, as overlays do.
    """

    is_screen = solid = True
    navigable = True  # arrows, Tab and Enter work its controls; turn off where they play the game

    def __init__(
        self,
        name: str,
        *children: Widget,
        size: Size | None = None,
        smallest: Size | None = None,
        snap: float = 0,
        theme: Theme | None = None,
        back: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(size, *children, expand=True, snap=snap)
        self.name, self._theme, self.back = name, theme, back
        self.smallest = smallest or self.smallest
        self._focus: Widget | None = None

    @property
    def screen(self) -> "Screen":
        return self

    def push(self, overlay: W) -> W:
        return self.add(overlay)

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
