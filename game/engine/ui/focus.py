"""Which control an arrow key leads to."""

from collections.abc import Iterable

from game.engine.geometry import Rect
from game.engine.ui.widget import Widget

DIRECTIONS = {"ui.left": (-1, 0), "ui.right": (1, 0), "ui.up": (0, -1), "ui.down": (0, 1)}
SIDEWAYS_COST = 4  # a control in line wins over a nearer one off to the side


def _clipper(widget: Widget) -> Widget | None:
    return next((each for each in widget.lineage() if each.clips and each is not widget), None)


def _cost(start: Rect, end: Rect, direction: tuple[int, int], in_line: bool) -> float | None:
    if direction[1]:
        start, end = (Rect(rect.y, rect.x, rect.h, rect.w) for rect in (start, end))
    sign = sum(direction)
    ahead = end.x - start.right if sign > 0 else start.x - end.right
    if ahead < -min(start.w, end.w) / 2:
        return None
    apart = 0 if in_line else max(0, end.y - start.bottom + 1, start.y - end.bottom + 1)
    return ahead + SIDEWAYS_COST * apart + 0.05 * abs(end.center[1] - start.center[1])


def neighbour(
    current: Widget, controls: Iterable[Widget], direction: tuple[int, int]
) -> Widget | None:
    """The nearest control that way. A list is followed to its end before it is left."""
    start, home = current.window_rect(), _clipper(current)
    ranked = []
    for control in controls:
        inside = _clipper(control) is home
        if control is current or not (inside or current.desktop.visible_rect(control)):
            continue
        # A list straight above or below is entered, even if its controls are off to one side.
        entered = None if inside or not direction[1] else _clipper(control)
        area = entered.window_rect() if entered else None
        in_line = area is not None and area.x <= start.center[0] <= area.right
        if (cost := _cost(start, control.window_rect(), direction, in_line)) is not None:
            leaves_list = bool(home and direction[1] and home not in control.lineage())
            ranked.append(((leaves_list, cost), control))
    return min(ranked, key=lambda pair: pair[0])[1] if ranked else None
