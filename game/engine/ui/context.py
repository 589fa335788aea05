"""What a widget may ask of the desktop and the screen that it is on.

`Desktop` and `Screen` are widgets themselves, so `Widget` knows them only by these. `W` is Widget.
"""

from collections.abc import Callable, Iterator
from typing import Any, Protocol, TypeVar

from panda3d.core import NodePath

from game.engine.geometry import Point, Rect
from game.engine.input.listener import Listener
from game.engine.input.router import Input
from game.engine.input.surface import Surface

W = TypeVar("W", bound=Listener)


class DesktopContext(Surface[W], Protocol[W]):
    input: Input
    node: "NodePath[Any]"
    stage: W
    overlay: W
    finger: float
    plain_finger: int
    shows_focus: bool

    @property
    def density(self) -> float: ...

    @property
    def ui_scale(self) -> float: ...

    def walk(self) -> Iterator[W]: ...

    def visible_rect(self, widget: W) -> Rect | None: ...

    def redraw(self) -> None: ...


class ScreenContext(Protocol[W]):
    name: str
    navigable: bool
    back: Callable[[], object] | None

    @property
    def active(self) -> bool: ...

    @property
    def bounds(self) -> Rect: ...

    @property
    def focus(self) -> W | None: ...

    def set_focus(self, widget: W | None) -> None: ...

    def walk(self) -> Iterator[W]: ...

    def from_window(self, point: Point) -> Point: ...
