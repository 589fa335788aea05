"""A game's picture card."""

from collections.abc import Callable

from game.engine.geometry import Rect
from game.engine.services import Listing
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.control import Button, Control
from game.engine.ui.display import Picture
from game.engine.ui.layout import Column
from game.engine.ui.theme import Look, Tone
from models_procedural.color import CLEAR

WIDTH, HEIGHT, CAPTION = 116, 168, 34
RESUME = 26  # the height that the button beneath takes
LIFT = 4


class Card(Control):
    def __init__(self, listing: Listing, left_off: str, play: Callable[[], object]) -> None:
        height = HEIGHT - RESUME * bool(left_off)
        cover = Picture(listing.cover).at(Rect(3, 3, WIDTH - 6, height - CAPTION - 3))
        super().__init__(listing.title, play, cover, name=listing.id)
        self._line, self._lift = left_off or listing.blurb, 0.0
        self.sized(WIDTH, height)

    def step(self, dt: float) -> None:
        goal = LIFT * (self.look is Look.HOVERED or self.ringed)
        if goal != self._lift:
            self._lift += max(-40 * dt, min(40 * dt, goal - self._lift))
            self.pose(dy=-round(self._lift * self.scale) / self.scale)

    def paint(self, pen: Canvas) -> None:
        theme, area = self.theme, self.bounds
        theme.draw_panel(pen, area)
        if self.look is not Look.READY or self.ringed:
            pen.box(area, CLEAR, border=2, border_color=theme.accent)
        pen.text(self.text, WIDTH / 2, area.h - 25, theme.accent, align=CENTER)
        pen.text(self._line, WIDTH / 2, area.h - 11, theme.muted, align=CENTER, width=WIDTH - 4)


def with_resume(card: Card, resume: Callable[[], object]) -> Column:
    return Column(
        card, Button("继续", resume, name=f"resume.{card.name}", tone=Tone.PRIMARY), gap=2
    )
