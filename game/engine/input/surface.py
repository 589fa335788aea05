"""What input needs of the widget tree. The desktop is one; input itself knows no widget."""

from collections.abc import Iterator
from typing import Protocol, TypeVar

from game.engine.geometry import Point, Rect
from game.engine.input.listener import Listener
from game.engine.services import Services

L = TypeVar("L", bound=Listener)


class Surface(Protocol[L]):
    services: Services
    rect: Rect
    editor: L | None

    @property
    def active_screen(self) -> L | None: ...

    def listeners(self) -> Iterator[L]: ...

    def widget_at(self, point: Point) -> L | None: ...

    def pointed_at(self, widget: L | None) -> None: ...

    def refresh(self) -> None: ...
