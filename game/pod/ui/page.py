"""An app is a stack of pages. A page has a navigation bar, a body, and perhaps a bar below."""

from collections.abc import Callable, Mapping
from functools import partial

from panda3d.core import TransparencyAttrib

from game.engine.clock import ease_out
from game.engine.geometry import Rect
from game.engine.input.events import Action, Gesture, Phase
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.layer import Screen
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Look
from game.engine.ui.widget import Size, W, Widget
from game.pod.system import System
from game.pod.ui.art import draw_symbol
from game.pod.ui.cells import DeviceControl, Sheet, device_theme_of
from game.pod.ui.deck import Deck, cross_fade, dim
from game.pod.ui.frost import Frost, glaze
from game.pod.ui.theme import (
    CAPTION,
    LARGE,
    NAV_BAR,
    SCREEN,
    STATUS_BAR,
    SWIPE,
    TAB_BAR,
    TARGET,
    TITLE,
)
from models_procedural.color import mix

SLIDE_SECONDS = 0.3
EDGE = 36


class BarButton(DeviceControl):
    """A word in the accent colour, or a symbol that stands for the word."""

    def __init__(
        self, text: str, command: Callable[[], object], *, name: str, symbol: str = ""
    ) -> None:
        super().__init__(text, command, name=name)
        self.symbol = symbol

    def measure(self, room: float) -> Size:
        return TARGET if self.symbol else max(TARGET, self.text_width(self.text) + 44), TARGET

    def paint(self, pen: Canvas) -> None:
        theme, area = self.theme, self.bounds
        rise = next((bar.rise for bar in self.lineage() if isinstance(bar, NavBar)), 0)
        area = Rect(0, rise, area.w, area.h - rise)
        theme.draw_touch(pen, area.inset(4, 8), self.look, self.ringed)
        ink = theme.accent if self.enabled else mix(theme.muted, theme.bar, 0.55)
        if self.symbol:
            draw_symbol(pen, self.symbol, area.center, 32, ink)
        else:
            pen.text(self.text, *area.center, ink, align=CENTER)


class Bar(Widget):
    """A strip with a hairline on the side of the content."""

    solid = True

    def __init__(self, *children: Widget, below: bool = True) -> None:
        super().__init__(*children)
        self._below = below

    def paint(self, pen: Canvas) -> None:
        theme, area, hair = device_theme_of(self), self.bounds, 1 / self.scale
        pen.box(area, theme.bar)
        page = self.screen
        if isinstance(page, DeviceScreen) and page.frost:
            page.frost.draw_on(pen, self, area)
        pen.box(Rect(0, 0 if self._below else area.h - hair, area.w, hair), theme.outline)


class Tool(DeviceControl):
    """A symbol over its word, for a bar below a page."""

    def __init__(self, text: str, symbol: str, command: Callable[[], object], name: str) -> None:
        super().__init__(text, command, name=name)
        self.symbol = symbol
        self.growing()

    def paint(self, pen: Canvas) -> None:
        theme, area = self.theme, self.bounds
        theme.draw_touch(pen, area.inset(4, 6), self.look, self.ringed)
        ink = theme.accent if self.enabled else mix(theme.muted, theme.bar, 0.55)
        draw_symbol(pen, self.symbol, (area.w / 2, 38), 32, ink)
        pen.text(self.text, area.w / 2, 77, ink, size=CAPTION, align=CENTER)


class _Tab(DeviceControl):
    def __init__(self, bar: "TabBar", tab: str, text: str, symbol: str) -> None:
        super().__init__(text, partial(bar.choose, tab), name=f"tab.{tab}")
        self._bar, self._tab, self._symbol = bar, tab, symbol

    def paint(self, pen: Canvas) -> None:
        theme, area, chosen = self.theme, self.bounds, self._bar.value == self._tab
        look = Look.HOVERED if chosen and self.look is Look.READY else self.look
        theme.draw_touch(pen, area.inset(10, 6), look, self.ringed)
        ink, face = (theme.accent, Face.BOLD) if chosen else (theme.muted, None)
        draw_symbol(pen, self._symbol, (area.w / 2, 38), 34, ink)
        pen.text(self.text, area.w / 2, 77, ink, size=CAPTION, face=face, align=CENTER)


class TabBar(Bar):
    """`tabs` maps each id to its label and symbol."""

    def __init__(
        self, tabs: Mapping[str, tuple[str, str]], change: Callable[[str], object]
    ) -> None:
        self.value, self._change = next(iter(tabs)), change
        self._tabs = [_Tab(self, tab, *look).growing() for tab, look in tabs.items()]
        super().__init__(Row(*self._tabs, gap=0))
        self.sized(height=TAB_BAR)

    def choose(self, tab: str) -> None:
        self.value = tab
        for each in self._tabs:
            each.repaint()
        self._change(tab)


class NavBar(Bar):
    """Its title is large on an app's first page, and centred between buttons on the others."""

    def __init__(self, title: str, *buttons: Widget, middle: Widget | None = None) -> None:
        self._left = Row(gap=0)
        self._middle = (middle or Widget()).growing()
        self._row = Row(self._left, self._middle, *buttons, gap=0)
        self.rise = 0 if middle else TARGET - NAV_BAR  # its buttons reach into the status bar
        row = Rect(0, STATUS_BAR - self.rise, SCREEN.w, TARGET)
        super().__init__(self._row.at(row), below=False)
        self.title = title
        self.sized(height=row.bottom)

    def retitle(self, title: str) -> None:
        if title != self.title:
            self.title = title
            self.repaint()

    def offer_back(self, back: Callable[[], object]) -> None:
        self._left.add(BarButton("返回", back, name="back", symbol="back"))

    def paint(self, pen: Canvas) -> None:
        super().paint(pen)
        y, ink = STATUS_BAR + NAV_BAR / 2, self.theme.ink
        if self._left.children:  # centred if it can be, and always clear of the buttons
            free, width = self._middle.rect, pen.text_width(self.title, TITLE, Face.BOLD)
            x = max(free.x, min((SCREEN.w - width) / 2, free.right - width))
            pen.text(self.title, x, y, ink, size=TITLE, face=Face.BOLD, width=free.w)
        else:
            pen.text(self.title, 24, y - 2, ink, size=LARGE, face=Face.BOLD)


class DeviceScreen(Screen):
    """Whatever fills the device's screen."""

    dark = True  # the status bar over it is white
    frost: Frost | None = None  # what shows through its bars
    needs_close_view = False  # it is worth the close view
    legend: tuple[tuple[str, str], ...] = ()  # its own keys, for `name_keys`, and what they do

    def add(self, child: W) -> W:
        if isinstance(child, Dialog):
            glaze(child, self.children[0])
        return super().add(child)

    def on_show(self) -> None:
        """It has come to the front, or back to it."""

    def pause(self) -> None:
        """It is about to be hidden or covered, or the player has looked away."""

    def on_hide(self) -> None:
        """Its app has been paused, and has left the screen."""

    def save(self) -> None: ...

    def describe(self) -> dict[str, object]:
        return {}


class AppPage(DeviceScreen):
    dark = False
    undo_button: Control | None = None  # on a strip of its own; Ctrl+Z presses it

    def __init__(
        self, app: "App", name: str, bar: NavBar, body: Widget, footer: Widget | None = None
    ) -> None:
        self.app, self.system, self.bar, self._footer = app, app.system, bar, footer
        super().__init__(name, Column(bar, body.growing(), *filter(None, [footer]), gap=0))
        self.themed(self.system.theme(self.dark))
        if isinstance(body, Sheet):
            self.frost = self.add(Frost(body.column))

    @property
    def footer_height(self) -> float:
        return (self._footer.height or self._footer.rect.h) if self._footer else 0

    def on_hide(self) -> None:
        self.withdraw_undo()

    def withdraw_undo(self) -> None:
        if self.undo_button and self.undo_button.parent:
            self.undo_button.parent.destroy()

    def on_key(self, key: str, phase: Phase) -> bool:
        if self.undo_button and key == "z" and self.desktop.input.keys.down & {"control", "meta"}:
            self.undo_button.activate()
            return True
        return False

    def wants_drag(self, gesture: Gesture) -> bool:
        """A swipe in from the left edge goes back, except during play."""
        inwards = gesture.offset[0] > abs(gesture.offset[1])
        return self.navigable and len(self.app.pages) > 1 and gesture.start[0] < EDGE and inwards

    def on_release(self, gesture: Gesture) -> None:
        if self.wants_drag(gesture) and gesture.offset[0] >= SWIPE and not gesture.cancelled:
            self.app.back()

    def on_leave(self) -> None:
        """It is being closed for good."""
        self.save()

    def paint(self, pen: Canvas) -> None:
        top = STATUS_BAR + NAV_BAR - 2
        pen.root.set_transparency(TransparencyAttrib.M_none)
        bottom = SCREEN.h - (self._footer.rect.h - 2 if self._footer else 0)
        pen.box(Rect(0, top, SCREEN.w, bottom - top), device_theme_of(self).ground)


def _slide(lower: Widget, upper: Widget, share: float) -> None:
    lower.pose(dx=-0.3 * SCREEN.w * share)
    dim(lower, 1 - 0.2 * share)
    upper.pose(dx=SCREEN.w * (1 - share))


class App(Deck):
    """The one interface of every app: `start` opens its first page.

    An app lives on behind the home screen, so it is found as it was left.
    """

    hears_all_keys = clips = True

    def __init__(self, system: System) -> None:
        super().__init__()
        self.system = system
        self.pages: list[AppPage] = []

    def start(self) -> None:
        raise NotImplementedError

    @property
    def page(self) -> AppPage:
        return self.pages[-1]

    def open(self, page: AppPage) -> None:
        if self.pages:
            page.bar.offer_back(self.back)
            self.page.withdraw_undo()
            self._turn_to(page, backwards=False)
        else:
            self.cut_to(page)
        self.pages.append(page)
        page.on_show()

    def back(self) -> None:
        self.pages.pop().on_leave()
        self._turn_to(self.page, backwards=True)
        self.page.on_show()

    def unwind(self) -> None:
        """Go back to the first page at once."""
        while len(self.pages) > 1:
            self.back()
        self.settle()

    def follow(self, link: str) -> None:
        """Show what a notice or another app has pointed to."""

    def _turn_to(self, page: AppPage, *, backwards: bool) -> None:
        animate = cross_fade if self.system.calm else _slide
        self.change_to(
            page, animate, SLIDE_SECONDS, ease_out, backwards=backwards, discard=backwards
        )

    def save(self) -> None:
        for page in self.pages:
            page.save()

    def on_action(self, action: Action) -> bool:
        going_back = action.id == "previous" and len(self.pages) > 1
        if going_back and action.pressed:
            self.back()
        return going_back
