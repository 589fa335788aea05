"""The widget: a rectangle in a tree, with a scene-graph node, a layout, a painting and input.

Changes are cheap to ask for. `relayout` and `repaint` only set flags; once a step, the desktop
walks the flagged branches, places them and paints what changed.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from functools import cached_property
from typing import Any, Self, TypeVar

from panda3d.core import NodePath, TransformState, TransparencyAttrib

from game.engine.clock import Clock
from game.engine.geometry import Point, Rect
from game.engine.input.keymap import Keymap
from game.engine.input.listener import Listener
from game.engine.text.fonts import Face
from game.engine.ui.canvas import Canvas
from game.engine.ui.context import DesktopContext, ScreenContext
from game.engine.ui.theme import Theme

W = TypeVar("W", bound="Widget")

Size = tuple[float, float]


class Widget(Listener):
    """By itself, a stack: each child fills it, unless that child is `anchored` or placed `at`."""

    solid = False  # presses land on it, not on what lies beneath
    clips = False  # children are cut off at its edges
    scrolls = False  # what its edges cut off can be brought into view
    is_control = False  # scripts list it, and can tap it
    focusable = False
    is_panel = False  # it and its children take the theme's `on_panel`

    def __init__(self, *children: Widget, name: str = "", padding: float = 0) -> None:
        self.name, self.padding = name, padding
        self.node = self.make_node()
        self.parent: Widget | None = None
        self.children: list[Widget] = []
        self.rect = Rect(0, 0, 0, 0)  # in the parent's coordinates
        self.alive = True
        self.texts: list[str] = []  # what its last painting said
        self.cut_texts: list[str] = []  # those of them that did not fit
        self.text_spans: list[tuple[str, float, float]] = []
        self.width: float | None = None
        self.height: float | None = None
        self.grow = 0.0
        self.anchor: tuple[float, float, float, float] | None = None
        self.zoom = 1.0  # how many of the parent's units one of its own spans
        self.scale = 1.0  # pixels to the unit
        self.finger = 0.0  # the least width and height of a target, in its units; 0 until placed
        self._exact = False  # placed `at` a rectangle, which nothing overrules
        self._theme: Theme | None = None
        self._visible = True
        self._pose = (0.0, 0.0, 1.0, 0.0)
        self._stale = self._unpainted = True
        self._measured: tuple[tuple[float, float, float], Size] | None = None
        self._needed: tuple[tuple[float, float], Size] | None = None
        self._art: NodePath[Any] | None = None
        self._clock: Clock | None = None
        for child in children:
            self.add(child)

    def make_node(self) -> NodePath[Any]:
        return NodePath(type(self).__name__)

    # The tree

    def add(self, child: W) -> W:
        """Put a child on top of the others."""
        if child.parent:
            child.parent.children.remove(child)
            child.parent.relayout()
        child.parent = self
        self.children.append(child)
        child.node.reparent_to(self.node)
        child.relayout()
        return child

    def replace(self, *children: Widget) -> None:
        for child in tuple(self.children):
            child.destroy()
        for child in children:
            self.add(child)

    def destroy(self) -> None:
        """Leave the tree for good, with all children, timers and whatever is on `cleanup`."""
        if not self.alive:
            return
        self.alive = False
        if "cleanup" in self.__dict__:
            self.cleanup.close()
        for child in self.children[::-1]:
            child.destroy()
        if self._clock:
            self._clock.cancel_all()
        if self.parent:
            self.parent.children.remove(self)
            self.parent.relayout()
        self.node.detach_node()

    @cached_property
    def cleanup(self) -> ExitStack:
        return ExitStack()

    def lineage(self) -> Iterator[Widget]:
        """Itself, then its ancestors."""
        widget: Widget | None = self
        while widget:
            yield widget
            widget = widget.parent

    def walk(self) -> Iterator[Widget]:
        """Itself and its visible descendants, in the order they are drawn."""
        pending = [self]
        while pending:
            widget = pending.pop()
            if widget._visible:
                yield widget
                pending += widget.children[::-1]

    @cached_property
    def desktop(self) -> DesktopContext[Widget]:
        """Known once the widget is in the tree, so not yet in a constructor."""
        assert self.parent, f"{type(self).__name__} is not on the desktop yet"
        return self.parent.desktop

    @property
    def screen(self) -> ScreenContext[Widget]:
        assert self.parent, f"{type(self).__name__} is on no screen"
        return self.parent.screen

    def push(self, overlay: W) -> W:
        """Lay a screen over this widget's own, until it is destroyed or that one is."""
        assert self.parent, f"{type(self).__name__} is on no screen"
        return self.parent.push(overlay)

    @property
    def keymap(self) -> Keymap:
        assert self.parent
        return self.parent.keymap

    @property
    def theme(self) -> Theme:
        """The nearest one, with its controls made as high as a finger."""
        widget, on_panel = self, self.is_panel
        while not (theme := widget._theme):
            assert widget.parent, f"{type(self).__name__} is not on the desktop yet"
            widget = widget.parent
            on_panel |= widget.is_panel
        return ((on_panel and theme.on_panel) or theme).for_finger(self.finger)

    def themed(self, theme: Theme | None) -> Self:
        self._theme = theme
        pending: list[Widget] = [self]
        for widget in pending:  # hidden ones too
            widget.relayout()
            widget.repaint()
            pending += widget.children
        return self

    @property
    def visible(self) -> bool:
        """A hidden widget takes no room, no input and no time."""
        return self._visible

    @visible.setter
    def visible(self, visible: bool) -> None:
        if visible != self._visible:
            self._visible = visible
            (self.node.show if visible else self.node.hide)()
            self.relayout()

    # Layout

    def sized(self, width: float | None = None, height: float | None = None) -> Self:
        if (width, height) != (self.width, self.height):
            self.width, self.height = width, height
            self.relayout()
        return self

    def growing(self, weight: float = 1) -> Self:
        """Take a share of the room left over in a row or column."""
        self.grow = weight
        return self

    def anchored(self, across: float, down: float, dx: float = 0, dy: float = 0) -> Self:
        """Sit in a stack at its own size: (0, 0) is the top left, (1, 1) the bottom right."""
        if (across, down, dx, dy) != self.anchor:
            self.anchor = (across, down, dx, dy)
            self.relayout()
        return self

    def at(self, rect: Rect) -> Self:
        """Take exactly this rectangle: it is for the caller to leave room for a `finger`."""
        self._exact = True
        return self.sized(rect.w, rect.h).anchored(0, 0, rect.x, rect.y)

    @property
    def bounds(self) -> Rect:
        """Its own area in its own coordinates."""
        return Rect(0, 0, self.rect.w / self.zoom, self.rect.h / self.zoom)

    @property
    def shown(self) -> list[Widget]:
        return [child for child in self.children if child._visible]

    def measure(self, room: float) -> Size:
        """The size that the content would like, given this much width."""
        pad = 2 * self.padding
        sizes = [child.wanted(room - pad) for child in self.shown] or [(0, 0)]
        return max(w for w, _ in sizes) + pad, max(h for _, h in sizes) + pad

    def least(self) -> Size:
        """The smallest size at which its targets still take a finger and show their captions."""
        if self.is_control:
            return self.finger, self.finger
        sizes = [child.needed() for child in self.shown if not self.clips]
        width, height = (max((size[axis] for size in sizes), default=0) for axis in (0, 1))
        return width and width + 2 * self.padding, height and height + 2 * self.padding

    def needed(self) -> Size:
        """`least`, remembered."""
        if self._exact:
            return 0, 0
        units = self._outer_units()
        if not self._needed or self._needed[0] != units:
            placed, (self.scale, self.finger) = (self.scale, self.finger), units
            self._needed = (units, self.least())
            self.scale, self.finger = placed
        return self._needed[1]

    def wanted(self, room: float) -> Size:
        """`measure`, overruled by `sized` and then by `least`, and remembered."""
        if self._exact and self.width is not None and self.height is not None:
            return self.width, self.height
        units = self._outer_units()
        if not self._measured or self._measured[0] != (room, *units):
            least_width, least_height = self.needed()
            least_width, width, height = min(least_width, room), self.width, self.height
            if width is None or height is None:
                placed, (self.scale, self.finger) = (self.scale, self.finger), units
                natural = self.measure(min(room, max(width or room, least_width)))
                width, height = width or natural[0], height or natural[1]
                self.scale, self.finger = placed
            self._measured = ((room, *units), (max(width, least_width), max(height, least_height)))
        return self._measured[1]

    def _outer_units(self) -> tuple[float, float]:
        return (self.parent.scale, self.parent.finger) if self.parent else (1.0, self.finger)

    def arrange(self) -> None:
        """Call `place` on each child."""
        area = self.bounds.inset(self.padding)
        for child in self.shown:
            if not child.anchor:
                child.place(area)
                continue
            across, down, dx, dy = child.anchor
            width, height = child.wanted(area.w)
            width, height = min(width, area.w), min(height, area.h)
            width, height = max(width, child.width or 0), max(height, child.height or 0)
            x, y = area.x + across * (area.w - width), area.y + down * (area.h - height)
            child.place(Rect(x + dx, y + dy, width, height))

    def fit(self, rect: Rect, outer_scale: float) -> tuple[Rect, float]:
        """The rectangle it takes of the one offered, and its zoom there."""
        return rect, 1.0

    def inner_finger(self, finger: float, outer_scale: float) -> float:
        """A finger's size for what lies within it, in the parent's units."""
        return finger

    def place(self, rect: Rect) -> None:
        outer, finger = self._outer_units()
        rect, zoom = self.fit(rect, outer)
        # Whole pixels keep text and pixel art crisp.
        x, y = round(rect.x * outer) / outer, round(rect.y * outer) / outer
        rect = Rect(x, y, max(0.0, rect.w), max(0.0, rect.h))
        units = (outer * zoom, self.inner_finger(finger, outer) / zoom)
        resized = (*rect[2:], *units) != (*self.rect[2:], self.scale, self.finger)
        if resized or rect != self.rect:
            self.rect, self.zoom, (self.scale, self.finger) = rect, zoom, units
            self._move_node()
        if resized:
            self._stale = self._unpainted = True
            if self.clips:
                self.node.set_scissor((0, 0, 0), (self.bounds.w, self.bounds.h, 0))
            self.on_resize()
        if self._stale:
            self._stale = False
            self.arrange()
        if self._unpainted:
            self._unpainted = False
            self.draw()

    def relayout(self) -> None:
        """Its size or its children may have changed."""
        for widget in self.lineage():
            widget._stale, widget._measured, widget._needed = True, None, None

    def on_resize(self) -> None:
        """Its size or scale has changed; its children are about to be arranged."""

    # Painting

    def paint(self, pen: Canvas) -> None:
        """Draw within `bounds`, beneath the children."""

    def repaint(self) -> None:
        self._unpainted = True
        for widget in self.lineage():
            widget._stale = True

    def draw(self) -> None:
        if type(self).paint is Widget.paint:
            return
        if self._art:
            self._art.remove_node()
        self._art = self.node.attach_new_node("art", sort=-1)
        self.paint_into(self._art)

    def paint_into(self, root: NodePath[Any]) -> None:
        pen = Canvas(root, self.desktop.services.fonts, self.scale, self.theme)
        self.paint(pen)
        pen.flush()
        self.texts, self.cut_texts = pen.texts, pen.cut_texts
        self.text_spans = pen.text_spans

    def text_width(self, text: str, size: float | None = None, face: Face | None = None) -> float:
        theme = self.theme
        pixels = round(theme.legible(size, self.scale) * self.scale)
        typeface = self.desktop.services.fonts.typeface(face or theme.face_at(size), pixels)
        return typeface.width(text) * pixels / self.scale

    # Animation

    @property
    def clock(self) -> Clock:
        """Runs while the widget is visible, and stops with it."""
        self._clock = self._clock or Clock()
        return self._clock

    @property
    def moving(self) -> bool:
        """Whether a script should wait for it after a tap."""
        return self._clock is not None and self._clock.tweening

    def pose(self, dx: float = 0, dy: float = 0, zoom: float = 1, angle: float = 0) -> None:
        """Shift, zoom and turn it about its centre, without a new layout or painting."""
        self._pose = (dx, dy, max(zoom, 1e-3), angle)
        self._move_node()

    def fade(self, alpha: float) -> None:
        self.node.set_alpha_scale(alpha)
        if alpha < 1:
            self.node.set_transparency(TransparencyAttrib.M_alpha, 1)  # also for opaque pictures
        else:
            self.node.clear_transparency()

    def step(self, dt: float) -> None:
        """Called each step while it is visible."""

    def advance(self, dt: float) -> None:
        if self._clock:
            self._clock.advance(dt)
        if self.alive:
            self.step(dt)
        if self.children:
            for child in self.children.copy():
                if child._visible and child.alive:
                    child.advance(dt)

    def _move_node(self) -> None:
        dx, dy, zoom, angle = self._pose
        x, y, size = self.rect.x + dx, self.rect.y + dy, self.zoom * zoom
        if zoom == 1 and not angle:
            self.node.set_pos_hpr_scale((x, y, 0), (0, 0, 0), (size, size, size))
            return
        centre = (x + self.rect.w / 2, y + self.rect.h / 2, 0)
        turned = TransformState.make_pos_hpr_scale(centre, (angle, 0, 0), (size, size, size))
        corner = TransformState.make_pos((-self.bounds.w / 2, -self.bounds.h / 2, 0))
        self.node.set_transform(turned.compose(corner))

    # Input

    def from_window(self, point: Point) -> Point:
        local = self.node.get_relative_point(self.desktop.node, (*point, 0))
        return local.x, local.y

    def to_window(self, point: Point) -> Point:
        outer = self.desktop.node.get_relative_point(self.node, (*point, 0))
        return outer.x, outer.y

    def window_rect(self) -> Rect:
        (x, y), (right, bottom) = self.to_window((0, 0)), self.to_window(self.bounds[2:])
        return Rect(x, y, right - x, bottom - y)

    def covers(self, point: Point) -> bool:
        return self.bounds.contains(*point)

    def on_focus(self, focused: bool) -> None:
        self.repaint()

    def reveal(self, descendant: Widget) -> None:
        """Bring a descendant into view, if this widget scrolls."""
