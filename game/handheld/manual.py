"""The paper manual: a page of contents, and the page of the open chapter.

The two lie on the desk either side of the device if there is room, so that a skin can be tried on.
Otherwise they are an open booklet over it, or in a narrow window one page with index
tabs, below the top of the LCD.
"""

from collections.abc import Callable, Iterable
from functools import partial

from game.engine.geometry import Rect
from game.engine.input.events import Gesture
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Drawing, Picture
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.controls.values import Tabs
from game.engine.ui.layer import Screen
from game.engine.ui.layout import Column
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.handheld.device import Device
from game.handheld.paper import CREAM, PAPER_INK, RED_INK
from models_procedural.color import BLACK, CLEAR, fade
from models_procedural.handheld import plan
from models_procedural.handheld.desk import manual_page

Chapter = Callable[[], Iterable[Widget]]

NARROWEST_PAGE, WIDEST_PAGE, TALLEST_PAGE = 420, 560, 800
LOWEST_PAGE = 560
CONTENTS_WIDTH = 380  # in a booklet
MARGIN, PADDING, BAND_HEIGHT = 14, 18, 48
SMALLEST_DIAGRAM = 150
DIAGRAM_BRICKS = ((1, 2), (2, 2), (3, 2), (2, 3), (0, 8), (0, 9), (1, 9), (3, 9), (4, 9), (4, 8))
# Each part that the diagram names, its place on the upright case, and the side its name is on.
CALLOUTS = (
    ("液晶屏", (110, 300), -1), ("十字键", (90, 738), -1),
    ("功能键", (412, 601), 1), ("旋转键", (380, 734), 1),
)  # fmt: skip


class _Sheet(Widget):
    solid = True

    def __init__(self, content: Widget) -> None:
        self._paper = Picture(partial(manual_page, bound=0))
        super().__init__(self._paper, Widget(content, padding=PADDING))

    def lay(self, rect: Rect, bound: int = 0) -> None:
        self._paper.show(partial(manual_page, bound=bound))
        self.at(rect)

    def paint(self, pen: Canvas) -> None:
        pen.box(self.bounds.moved(4, 7), fade(BLACK, 0.55), radius=4, blur=9, hollow=True)


class _Entry(Button):
    """A line of the contents, with dots leading to its page number."""

    def __init__(self, manual: "Manual", chapter: str, number: int) -> None:
        super().__init__(chapter, partial(manual.turn_to, chapter), name=f"tab.{chapter}")
        self._manual, self._number = manual, number

    def paint(self, pen: Canvas) -> None:
        area, is_open = self.bounds, self._manual.chapter == self.text
        ink, y = RED_INK if is_open else PAPER_INK, area.h / 2
        if is_open or self.look is not Look.READY:
            pen.box(area.inset(0, 4), fade(RED_INK, 0.13 if is_open else 0.06))
        if self.ringed:
            self.theme.draw_focus(pen, area.inset(4, 8))
        pen.box(Rect.around(20, y, 14, 14), CLEAR, border=2, border_color=ink)
        pen.box(Rect.around(20, y, 6, 6), ink if is_open else CLEAR)
        for x in range(round(54 + pen.text_width(self.text, 23)), round(area.w - 40), 9):
            pen.circle((x, y + 6), 1.1, fade(ink, 0.6))
        pen.text(self.text, 42, y, ink, size=23)
        pen.text(str(self._number), area.w - 14, y, ink, size=21, align=RIGHT)


class Manual(Screen):
    """Pushed over the device's screen."""

    smallest = (440, 480)

    def __init__(self, title: str, name: str, chapters: dict[str, Chapter]) -> None:
        title = f"说明书 · {title}"
        self._chapters, self.chapter = chapters, next(iter(chapters))
        self._entries = [_Entry(self, each, n) for n, each in enumerate(chapters, 1)]
        self._tabs = Tabs({each: each for each in chapters}, self.chapter, self._fill)
        self._rows = Column(padding=6)
        self._scroll = ScrollView(self._rows)
        self._heading = Drawing(
            lambda pen, area: _print_band(
                self.chapter if self._contents.visible else title, pen, area
            )
        )
        self._folio = Drawing(self._print_folio).sized(height=22)
        close, self._close = (
            Button("返回", lambda: self.back and self.back(), name="close") for _ in range(2)
        )
        diagram = Drawing(self._print_diagram)
        index = ScrollView(Column(*self._entries, gap=0))
        band = Drawing(partial(_print_band, title)).sized(height=BAND_HEIGHT)
        self._contents = _Sheet(Column(band, Widget(diagram, index).growing(), close))
        page = Column(
            self._heading.sized(height=BAND_HEIGHT),
            self._tabs,
            self._scroll.growing(),
            self._folio,
            self._close,
        )
        self._page = _Sheet(page)
        self._covers_device = False
        super().__init__(name, self._contents, self._page)
        self._fill(self.chapter)
        self.clock.tween(0.16, lambda share: self.pose(dy=round(24 * (1 - share))))

    def turn_to(self, chapter: str) -> None:
        self._tabs.choose(chapter)

    def _fill(self, chapter: str) -> None:
        self.chapter = chapter
        self._rows.replace(*self._chapters[chapter]())
        self._scroll.scroll_to(0)
        for printed in (self._heading, self._folio, *self._entries):
            printed.repaint()

    def on_resize(self) -> None:
        assert self.parent
        device = next(child for child in self.parent.children if isinstance(child, Device))
        area = self.bounds.inset(MARGIN)
        beside = device.rect.x / self.zoom - 2 * MARGIN
        height, (x, y) = min(area.h, TALLEST_PAGE), area.center
        spread = area.w >= CONTENTS_WIDTH + NARROWEST_PAGE
        self._covers_device = beside < NARROWEST_PAGE
        if not self._covers_device:
            width = min(beside, WIDEST_PAGE)
            reach = x - MARGIN - beside / 2
            self._contents.lay(Rect.around(x - reach, y, width, height))
            self._page.lay(Rect.around(x + reach, y, width, height))
        elif spread:
            book = Rect.around(x, y, min(area.w, CONTENTS_WIDTH + 1.2 * WIDEST_PAGE), height)
            self._contents.lay(book._replace(w=CONTENTS_WIDTH), 1)
            self._page.lay(
                Rect(book.x + CONTENTS_WIDTH - 1, book.y, book.w - CONTENTS_WIDTH, height), -1
            )
        else:
            # Lying low, it leaves the top of the device in view.
            height = min(height, max(LOWEST_PAGE, 0.7 * area.h))
            self._page.lay(
                Rect.around(x, area.bottom - height / 2, min(area.w, WIDEST_PAGE), height)
            )
            self._covers_device = height == area.h
        self._contents.visible = self._folio.visible = spread
        self._tabs.visible = self._close.visible = not spread
        self._heading.repaint()
        if not self.focus:
            self.set_focus(self._entries[0] if spread else self._tabs.children[0])

    def on_tap(self, gesture: Gesture) -> None:
        """Reaching for the device puts the manual down."""
        if self.back and not self._covers_device:
            self.back()

    def paint(self, pen: Canvas) -> None:
        if self._covers_device:
            pen.box(self.bounds.inset(0, -24), fade(BLACK, 0.4))

    def _print_folio(self, pen: Canvas, area: Rect) -> None:
        number = list(self._chapters).index(self.chapter) + 1
        pen.text(f"— {number} —", *area.center, self.theme.muted, size=17, align=CENTER)

    def _print_diagram(self, pen: Canvas, area: Rect) -> None:
        """A line drawing of the device, in whatever room the contents leave."""
        top = len(self._entries) * self.theme.control_height + 16
        room, case = Rect(0, top, area.w, area.h - top - 8), plan.UPRIGHT
        if room.h < SMALLEST_DIAGRAM:
            return
        size = min(room.h / case.size[1], 0.44 * room.w / case.size[0])
        left, top = (
            middle - size * side / 2 for middle, side in zip(room.center, case.size, strict=True)
        )

        def outline(box: Rect, radius: float) -> None:
            placed = Rect(*(size * side for side in box)).moved(left, top)
            pen.box(placed, CLEAR, radius=size * radius, border=1.5, border_color=PAPER_INK)

        outline(Rect(*case.body), 44)
        outline(Rect(*case.bezel), 17)
        outline(Rect(*plan.WELL).moved(*case.glass_corner), 1)
        for dx, dy in plan.ARMS.values():
            outline(Rect.around(*case.dpad, 52, 52).moved(dx * plan.ARM, dy * plan.ARM), 8)
        for centre, radius in ((case.turn_key, 54), *((at, 17) for at in case.small_keys.values())):
            outline(Rect.around(*centre, 2 * radius, 2 * radius), radius)
        for column, row in DIAGRAM_BRICKS:
            brick = Rect(70 + 44 * column, 103 + 44 * row, 38, 38)
            pen.box(Rect(*(size * side for side in brick)).moved(left, top), PAPER_INK)
        for word, (x, y), side in CALLOUTS:
            start = (left + size * x, top + size * y)
            end = (room.center[0] + side * (size * case.size[0] / 2 + 22), start[1])
            pen.line(start, end, 1.3, RED_INK)
            pen.circle(start, 3, RED_INK)
            pen.text(
                word,
                end[0] + 6 * side,
                end[1],
                RED_INK,
                size=17,
                face=Face.SANS,
                align=(1 - side) / 2,
            )


def _print_band(title: str, pen: Canvas, area: Rect) -> None:
    pen.box(area, RED_INK)
    pen.text(title, *area.center, CREAM, size=25, align=CENTER)
