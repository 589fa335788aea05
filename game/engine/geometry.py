"""Points and rectangles in 2D, with y growing downwards."""

from typing import NamedTuple

Point = tuple[float, float]

SMALLEST, LARGEST = (320, 180), (8192, 8192)  # the window, in pixels


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @staticmethod
    def around(x: float, y: float, w: float, h: float) -> "Rect":
        return Rect(x - w / 2, y - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def center(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def inset(self, dx: float, dy: float | None = None) -> "Rect":
        dy = dx if dy is None else dy
        return Rect(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def moved(self, dx: float, dy: float) -> "Rect":
        return Rect(self.x + dx, self.y + dy, self.w, self.h)

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def without(self, hole: "Rect") -> list["Rect"]:
        """The four strips that surround a hole in it."""
        return [
            self._replace(w=hole.x - self.x),
            self._replace(x=hole.right, w=self.right - hole.right),
            Rect(hole.x, self.y, hole.w, hole.y - self.y),
            Rect(hole.x, hole.bottom, hole.w, self.bottom - hole.bottom),
        ]

    def overlap(self, other: "Rect") -> "Rect | None":
        x, y = max(self.x, other.x), max(self.y, other.y)
        w, h = min(self.right, other.right) - x, min(self.bottom, other.bottom) - y
        return Rect(x, y, w, h) if w > 0 and h > 0 else None


def clamp(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))


def lerp(start: float, end: float, share: float) -> float:
    return start + (end - start) * share
