"""Widgets that only show something."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from direct.gui.DirectFrame import DirectFrame
from direct.gui.DirectLabel import DirectLabel
from panda3d.core import Texture, TransparencyAttrib
from PIL import Image

from game.engine.geometry import Rect
from game.engine.rendering.graphics import make_texture
from game.engine.text.fonts import Face
from game.engine.text.wrap import wrap
from game.engine.ui.canvas import LEFT, Canvas
from game.engine.ui.direct import DirectWidget, TextWidget
from game.engine.ui.widget import Size, Widget
from models_procedural.color import Color

T = TypeVar("T")

LINE_HEIGHT = 1.4  # of the text size


class Label(TextWidget):
    """Text that wraps to its width, or with `wraps=False` is cut short.

    Given a function in place of the text, it follows what that returns.
    """

    def __init__(
        self,
        text: str | Callable[[], str] = "",
        *,
        size: float | None = None,
        color: Color | None = None,
        face: Face | None = None,
        align: float = LEFT,
        muted: bool = False,
        shadow: Color | None = None,
        wraps: bool = True,
    ) -> None:
        super().__init__()
        self._read = text if callable(text) else None
        self._text = text() if callable(text) else text
        self._size, self._color, self._face = size, color, face
        self._align, self._muted, self._shadow, self._wraps = align, muted, shadow, wraps

    def make_gui(self, **options: Any) -> DirectLabel:
        return DirectLabel(**options)

    def step(self, dt: float) -> None:
        if self._read:
            self.text = self._read()

    def restyle(self, size: float, face: Face) -> None:
        self._size, self._face = size, face
        self.relayout()
        self.repaint()

    def recolor(self, color: Color) -> None:
        if color != self._color:
            self._color = color
            self.repaint()

    def _line_width(self, line: str) -> float:
        return self.text_width(line, self._size, self._face)

    def _lines(self, room: float) -> list[str]:
        return wrap(self._text, room, self._line_width) if self._wraps else [self._text]

    def _line_height(self) -> float:
        return round(LINE_HEIGHT * self.theme.legible(self._size, self.scale))

    def measure(self, room: float) -> Size:
        lines = self._lines(room)
        return min(room, max(map(self._line_width, lines))), len(lines) * self._line_height()

    def paint(self, pen: Canvas) -> None:
        area, step = self.bounds, self._line_height()
        lines = self._lines(area.w)
        color = self._color or (self.theme.muted if self._muted else self.theme.ink)
        for number, line in enumerate(lines):
            pen.text(
                line.rstrip(" "),
                area.w * self._align,
                area.h / 2 + (number - (len(lines) - 1) / 2) * step,
                color,
                size=self._size,
                face=self._face,
                align=self._align,
                shadow=self._shadow,
                width=area.w,
            )
        face = self._face or self.theme.face_at(self._size)
        if face is self.theme.title_face and len(pen.text_spans) == 1:
            self.theme.adorn_title(pen, area, *pen.text_spans[0][1:])
        pen.texts = [self._text] if self._text else []


class Panel(DirectWidget):
    """The theme's framed surface, around its children."""

    solid = is_panel = True

    def make_gui(self, **options: Any) -> DirectFrame:
        return DirectFrame(**options)

    def paint(self, pen: Canvas) -> None:
        self.theme.draw_panel(pen, self.bounds)


class Drawing(Widget):
    """A widget whose painting is a function of the canvas and its own area."""

    def __init__(self, painter: Callable[[Canvas, Rect], object], *children: Widget) -> None:
        super().__init__(*children)
        self._painter = painter

    def paint(self, pen: Canvas) -> None:
        self._painter(pen, self.bounds)


class Live(Widget):
    """Follows the game, and is painted again only when what it is `showing` has changed."""

    _showing: object = None

    def showing(self) -> object:
        """A value that never changes in place."""
        raise NotImplementedError

    def step(self, dt: float) -> None:
        if (showing := self.showing()) != self._showing:
            self._showing = showing
            self.repaint()


class LiveDrawing(Live, Generic[T]):
    """`painter` draws from what `read` returns, and from that alone."""

    _showing: T

    def __init__(self, read: Callable[[], T], painter: Callable[[Canvas, Rect, T], object]) -> None:
        super().__init__()
        self._read, self._painter = read, painter
        self._showing = read()

    def showing(self) -> T:
        return self._read()

    def paint(self, pen: Canvas) -> None:
        self._painter(pen, self.bounds, self._showing)


class Picture(Widget):
    """Static art, baked at exactly its size on screen: the cheapest way to fill many pixels."""

    def __init__(self, make: Callable[[int, int], Image.Image], *children: Widget) -> None:
        super().__init__(*children)
        self._make = make
        self._texture: Texture | None = None
        self._opaque = False

    def show(self, make: Callable[[int, int], Image.Image]) -> None:
        self._make, self._texture = make, None
        self.repaint()

    def on_resize(self) -> None:
        self._texture = None

    def paint(self, pen: Canvas) -> None:
        width, height = (max(1, round(side * self.scale)) for side in self.bounds[2:])
        if self._texture is None:
            image = self._make(width, height)
            self._texture = make_texture(image, smooth=False)
            self._opaque = image.mode == "RGB"
        # Blending is skipped for an opaque picture, unless it or an ancestor is faded.
        pen.root.set_transparency(
            TransparencyAttrib.M_none if self._opaque else TransparencyAttrib.M_alpha
        )
        pen.image(self._texture, self.bounds._replace(w=width / self.scale, h=height / self.scale))
