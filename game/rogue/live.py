"""A widget that follows the game, and is painted again only when what it shows has changed."""

from collections.abc import Callable
from typing import Generic, TypeVar

from game.engine.geometry import Rect
from game.engine.ui.canvas import Canvas
from game.engine.ui.widget import Widget

T = TypeVar("T")


class Live(Widget, Generic[T]):
    """`read` returns a value that never changes in place; `painter` draws from that alone."""

    def __init__(self, read: Callable[[], T], painter: Callable[[Canvas, Rect, T], object]) -> None:
        super().__init__()
        self._read, self._painter = read, painter
        self._value = read()

    def step(self, dt: float) -> None:
        if (value := self._read()) != self._value:
            self._value = value
            self.repaint()

    def paint(self, pen: Canvas) -> None:
        self._painter(pen, self.bounds, self._value)
