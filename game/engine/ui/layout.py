"""Rows, columns and grids. A `gap` of None is the theme's."""

import math
from collections.abc import Callable
from typing import Generic, TypeVar

from game.engine.geometry import Rect
from game.engine.ui.widget import Size, Widget

F = TypeVar("F")


def spacer(weight: float = 1) -> Widget:
    return Widget().growing(weight)


class _Line(Widget):
    """`align` places children across the line, from 0 to 1; None stretches them."""

    def __init__(
        self,
        *children: Widget,
        gap: float | None = None,
        padding: float = 0,
        align: float | None = None,
    ) -> None:
        super().__init__(*children, padding=padding)
        self._gap, self.align = gap, align

    @property
    def gap(self) -> float:
        return self.theme.gap if self._gap is None else self._gap

    def _gaps(self) -> float:
        return self.gap * max(0, len(self.shown) - 1)

    def _share_out(self, natural: list[float], room: float, axis: int) -> list[float]:
        """Children that grow share what the others leave, and each gets what it needs if it can."""
        pairs = list(zip(self.shown, natural, strict=True))
        spare = max(0, room - self._gaps() - sum(size for child, size in pairs if not child.grow))
        needs = [child.needed()[axis] if child.grow else 0 for child, _ in pairs]
        if (short := sum(needs) - spare) > 0:
            shares = [need * spare / (spare + short) for need in needs]
        else:
            shares = _widen([(c.grow, n) for (c, _), n in zip(pairs, needs, strict=True)], -short)
        return [share if c.grow else size for (c, size), share in zip(pairs, shares, strict=True)]

    def _least_along(self, axis: int) -> Size:
        """The sum of its children's needs, and the greatest of them across."""
        needs = [child.needed() for child in self.shown]
        if not any(map(any, needs)):
            return 0, 0
        pad = 2 * self.padding
        along = sum(need[axis] for need in needs) + self._gaps() + pad
        across = max(need[1 - axis] for need in needs) + pad
        return (across, along) if axis else (along, across)

    def _across(self, wanted: float, fixed: float | None, room: float) -> tuple[float, float]:
        if self.align is None and fixed is None:
            return self.padding, room
        size = max(fixed or 0, min(wanted, room))
        return self.padding + (room - size) * (0.5 if self.align is None else self.align), size


class Column(_Line):
    def least(self) -> Size:
        return self._least_along(1)

    def measure(self, room: float) -> Size:
        pad = 2 * self.padding
        sizes = [child.wanted(room - pad) for child in self.shown] or [(0, 0)]
        return max(w for w, _ in sizes) + pad, sum(h for _, h in sizes) + self._gaps() + pad

    def arrange(self) -> None:
        area = self.bounds.inset(self.padding)
        sizes = [child.wanted(area.w) for child in self.shown]
        heights = self._share_out([h for _, h in sizes], area.h, 1)
        y, gap = area.y, self.gap
        for child, (wanted, _), height in zip(self.shown, sizes, heights, strict=True):
            x, width = self._across(wanted, child.width, area.w)
            child.place(Rect(x, y, width, height))
            y += height + gap


class Row(_Line):
    def least(self) -> Size:
        return self._least_along(0)

    def _widths(self, room: float) -> list[float]:
        return self._share_out([0 if c.grow else c.wanted(room)[0] for c in self.shown], room, 0)

    def measure(self, room: float) -> Size:
        pad = 2 * self.padding
        widths = zip(self.shown, self._widths(room - pad), strict=True)
        sizes = [child.wanted(w if child.grow else room - pad) for child, w in widths] or [(0, 0)]
        return sum(w for w, _ in sizes) + self._gaps() + pad, max(h for _, h in sizes) + pad

    def arrange(self) -> None:
        area = self.bounds.inset(self.padding)
        x, gap = area.x, self.gap
        for child, width in zip(self.shown, self._widths(area.w), strict=True):
            wanted = child.wanted(width if child.grow else area.w)[1]
            y, height = self._across(wanted, child.height, area.h)
            child.place(Rect(x, y, width, height))
            x += width + gap


class Flow(_Line):
    """A row that goes on to further lines when its children do not fit. Lines are evened out."""

    def _lines(self, room: float) -> list[list[tuple[Widget, Size]]]:
        sized = [(child, child.wanted(room)) for child in self.shown]
        squeezed = [
            (child, ((child.needed()[0] if child.grow else 0) or size[0], size[1]))
            for child, size in sized
        ]
        if self._line_size(squeezed)[0] <= room < self._line_size(sized)[0]:
            return [squeezed]  # tighter buttons are better than a second line

        def fill(most: int) -> list[list[tuple[Widget, Size]]]:
            lines: list[list[tuple[Widget, Size]]] = []
            x = math.inf
            for child, size in sized:
                if x + size[0] > room + 1e-3 or len(lines[-1]) == most:
                    lines.append([])
                    x = 0
                lines[-1].append((child, size))
                x += size[0] + self.gap
            return lines

        tight = fill(len(sized))
        even = fill(math.ceil(len(sized) / max(1, len(tight))))
        return even if len(even) == len(tight) else tight

    def _line_size(self, line: list[tuple[Widget, Size]]) -> Size:
        width = sum(w for _, (w, _) in line) + self.gap * (len(line) - 1)
        return width, max((h for _, (_, h) in line), default=0)

    def measure(self, room: float) -> Size:
        pad = 2 * self.padding
        sizes = [self._line_size(line) for line in self._lines(room - pad)] or [(0, 0)]
        height = sum(h for _, h in sizes) + self.gap * (len(sizes) - 1)
        return max(w for w, _ in sizes) + pad, height + pad

    def arrange(self) -> None:
        """Children that grow become equally wide if they can. `align` places a line of others."""
        area, gap = self.bounds.inset(self.padding), self.gap
        y = area.y
        for line in self._lines(area.w):
            used, height = self._line_size(line)
            widths = _widen([(child.grow, w) for child, (w, _) in line], area.w - used)
            x = area.x + (area.w - sum(widths) - gap * (len(line) - 1)) * (self.align or 0)
            for (child, _), width in zip(line, widths, strict=True):
                child.place(Rect(x, y, width, height))
                x += width + gap
            y += height + gap


def _widen(children: list[tuple[float, float]], spare: float) -> list[float]:
    """Share out room by weight, leaving none of (weight, width) narrower than it is."""
    growing = sorted((width / weight, weight, width) for weight, width in children if weight)
    while growing:
        level = (spare + sum(each[2] for each in growing)) / sum(each[1] for each in growing)
        if level >= growing[-1][0]:
            return [max(width, level * weight) for weight, width in children]
        growing.pop()
    return [width for _, width in children]


class Grid(_Line):
    """Equal cells, filled row by row."""

    def __init__(
        self, columns: int, *children: Widget, gap: float | None = None, padding: float = 0
    ) -> None:
        super().__init__(*children, gap=gap, padding=padding)
        self.columns = columns

    def least(self) -> Size:
        needs = [child.needed() for child in self.shown] or [(0, 0)]
        return self._around(max(w for w, _ in needs), max(h for _, h in needs))

    def _around(self, width: float, height: float) -> Size:
        """Its size with cells of that size."""
        rows, gap = -(-len(self.shown) // self.columns), self.gap
        rim = 2 * self.padding - gap
        return self.columns * (width + gap) + rim, max(0, rows * (height + gap) + rim)

    def _cell(self, room: float) -> Size:
        width = (room - 2 * self.padding + self.gap) / self.columns - self.gap
        sizes = [child.wanted(width) for child in self.shown] or [(0, 0)]
        return max(w for w, _ in sizes), max(h for _, h in sizes)

    def measure(self, room: float) -> Size:
        return self._around(*self._cell(room))

    def arrange(self) -> None:
        area, gap = self.bounds.inset(self.padding), self.gap
        across, down = (area.w + gap) / self.columns, self._cell(self.bounds.w)[1] + gap
        for index, child in enumerate(self.shown):
            row, column = divmod(index, self.columns)
            child.place(
                Rect(area.x + column * across, area.y + row * down, across - gap, down - gap)
            )


class Responsive(Widget, Generic[F]):
    """Builds its content afresh whenever `choose`, which is handed this widget, names a new form.

    It takes the room it is given. Parts that `build` moves into the new content live on.
    """

    def __init__(self, choose: Callable[[Widget], F], build: Callable[[F], Widget]) -> None:
        super().__init__()
        self._choose, self._build = choose, build
        self._form: F | None = None

    def least(self) -> Size:
        return 0, 0

    def on_resize(self) -> None:
        if (form := self._choose(self)) != self._form or not self.children:
            self._form = form
            self.rebuild()

    def rebuild(self) -> None:
        if self._form is not None:
            old = tuple(self.children)
            content = self._build(self._form)
            for child in old:
                child.destroy()
            self.add(content)
