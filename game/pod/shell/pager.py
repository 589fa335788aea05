"""Which page of the home screen shows, and the dots that say so."""

from collections.abc import Callable

from game.engine.geometry import Rect, clamp, lerp
from game.engine.input.events import Gesture
from game.engine.ui.canvas import Canvas
from game.engine.ui.theme import Look
from game.pod.shell.wallpaper import ink_on
from game.pod.system import System
from game.pod.ui.cells import DeviceControl
from game.pod.ui.theme import SCREEN, SWIPE
from models_procedural.color import fade

TURN_SECONDS = 0.28
STRETCH = 0.3  # how closely the icons follow a finger past the first or last page
PITCH = 26


class Pager(DeviceControl):
    """`slide` is told the position, in pages, whenever it moves. A tap goes to the next page."""

    focusable = False  # the arrows walk off the side of a page

    def __init__(self, system: System, slide: Callable[[float], object]) -> None:
        super().__init__("翻页", lambda: self.turn(1) or self.turn(-self.page), name="pages")
        self._system, self._slide = system, slide
        self.page, self.position, self._count = 0, 0.0, 1

    def recount(self, count: int) -> None:
        self._count, self.solid, self.is_control = count, count > 1, count > 1
        self.repaint()
        if self.page < count:
            self._slide(self.position)
        else:
            self.jump(count - 1)

    def jump(self, page: int) -> None:
        self.clock.cancel_all()
        self.page = page
        self._show(page)
        self.repaint()

    def turn(self, by: int) -> bool:
        """Whether there was a page that way."""
        start, before = self.position, self.page
        self.jump(int(clamp(before + by, 0, self._count - 1)))
        if start != self.page and not self._system.calm:
            # It starts a little way in, so that the new page can take the focus at once.
            self.clock.tween(
                TURN_SECONDS, lambda share: self._show(lerp(start, self.page, max(share, 0.02)))
            )
        return self.page != before

    def drag(self, gesture: Gesture) -> None:
        self.clock.cancel_all()
        wanted = self.page - clamp(gesture.offset[0] / SCREEN.w, -1, 1)
        self._show(lerp(clamp(wanted, 0, self._count - 1), wanted, STRETCH))

    def let_go(self, gesture: Gesture) -> None:
        moved = gesture.offset[0]
        meant = abs(moved) >= SWIPE and moved * gesture.velocity[0] >= 0 and not gesture.cancelled
        self.turn((1 if moved < 0 else -1) * meant)

    def _show(self, position: float) -> None:
        self.position = position
        self._slide(position)

    def paint(self, pen: Canvas) -> None:
        area, ink = self.bounds, ink_on(self._system, "home_wallpaper", self.rect)[0]
        for page in range(self._count if self._count > 1 else 0):
            x, here = area.w / 2 + PITCH * (page - (self._count - 1) / 2), page == self.page
            glow = 1 if here else 0.45 if self.look is Look.READY else 0.7
            pen.box(Rect.around(x, area.h - 16, 22 if here else 11, 11), fade(ink, glow), radius=6)
