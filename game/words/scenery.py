"""Cards whose faces are baked into the picture behind them, since overdraw is what 2D costs."""

from collections.abc import Callable

from PIL import Image

from game.engine.geometry import Rect
from game.engine.ui.controls.display import Picture
from game.engine.ui.widget import Widget
from game.words.style import RADIUS, Card
from models_procedural.words.backdrop import paint_card, sky


class Scenery(Widget):
    """The sky, with the face of every `Card` inside it. It is baked again when one moves."""

    def __init__(self, *children: Widget) -> None:
        self._picture = Picture(sky)
        super().__init__(self._picture, *children)
        self._baked: object = None

    def arrange_children(self) -> None:
        for child in self.shown[1:]:
            child.place(self.bounds)

    def extra(self) -> tuple[object, Callable[[Image.Image], object]]:
        """Override to bake more: what it depends on, and how to paint it."""
        return None, lambda image: None

    def arrange(self) -> None:
        self.arrange_children()
        cards = [(self._pixels(each), each.face) for each in self.walk() if isinstance(each, Card)]
        key, paint_extra = self.extra()

        def bake(width: int, height: int) -> Image.Image:
            image = sky(width, height)
            paint_extra(image)
            for rect, face in cards:
                paint_card(image, rect, RADIUS * self.scale, *face)
            return image

        if self._baked != (cards, key):
            self._baked = (cards, key)
            self._picture.show(bake)
        self._picture.place(self.bounds)

    def _pixels(self, widget: Widget) -> Rect:
        x = y = 0.0
        for each in widget.lineage():
            if each is self:
                break
            x, y = x + each.rect.x, y + each.rect.y
        return Rect(*(self.scale * length for length in (x, y, widget.rect.w, widget.rect.h)))
