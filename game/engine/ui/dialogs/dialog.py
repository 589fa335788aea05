"""Dialogs and toasts."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label, Panel
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.layer import Screen
from game.engine.ui.layout import Column, Flow
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Size, Widget

Command = Callable[[], object]

TALLEST, LOWEST, NARROWEST = 40, 20, 20  # text sizes
PANEL_RIM = 16  # clears its round corners, and its slide as it opens
TOAST_SECONDS = 2.2
TOAST_PLACES = 24  # steps from the top of the window to its foot
READING_SECONDS = 0.09  # for each character


class Dialog(Screen):
    """A titled panel over a dimmed screen. Esc and the `cancel` button close it.

    `span` is its width in text sizes. Its body scrolls if the window is too low, unless it is
    `tall`: then it fills the height, and does its own scrolling.
    """

    def __init__(
        self,
        title: str,
        body: Widget,
        *buttons: Button,
        cancel: str | None = None,
        name: str = "dialog",
        span: float = 24,
        tall: bool = False,
    ) -> None:
        super().__init__(name, back=self.destroy if cancel else None)
        self._span, self._tall, self._covered = span, tall, False
        self.hole = Rect(0, 0, 0, 0)  # in the scrim, where the panel is opaque
        closing = (
            [Button(cancel, lambda: self.back and self.back(), name="close")] if cancel else []
        )
        self.title = Label(title, align=CENTER)
        self.panel = self.add(
            Panel(
                Column(
                    self.title,
                    (body if tall else ScrollView(Widget(body, padding=3))).growing(),
                    Flow(*(button.growing() for button in (*closing, *buttons))),
                )
            ).anchored(0.5, 0.5)
        )
        self.set_focus(next(iter((*buttons[-1:], *closing)), None))
        self.clock.tween(0.12, lambda share: self.panel.pose(dy=6 * (1 - share)))

    def smallest_size(self, offered: Rect) -> Size:
        """So every dialog follows the interface's scale, whatever lies beneath it."""
        size = self.theme.text_size
        return min(self._span, NARROWEST) * size, LOWEST * size

    def close_then(self, command: Command) -> None:
        self.destroy()
        command()

    def on_resize(self) -> None:
        theme, area = self.theme, self.bounds
        if theme.radius:
            self.title.restyle(1.15 * theme.text_size, Face.BOLD)
        elif theme.title_face:
            self.title.restyle(theme.title_size, theme.title_face)
        width = min(self._span * theme.text_size, area.w - 2 * theme.gap)
        narrow = self._tall and width < NARROWEST * theme.text_size
        self.panel.padding = (1 if narrow else 2) * theme.gap
        height = min(area.h - 4 * theme.gap, TALLEST * theme.text_size)
        self.panel.sized(width, height if self._tall else None)

    def arrange(self) -> None:
        super().arrange()
        covered = any(isinstance(child, Dialog) for child in self.shown)
        hole = self.panel.rect.inset(PANEL_RIM).overlap(self.bounds)
        hole = hole if hole and self.theme.panel[3] == 1 else Rect(0, 0, 0, 0)
        if (covered, hole) != (self._covered, self.hole):
            self._covered, self.hole = covered, hole
            self.repaint()

    def paint(self, pen: Canvas) -> None:
        if not self._covered:  # one scrim serves a whole stack of dialogs
            for strip in self.bounds.without(self.hole):
                pen.box(strip, self.theme.scrim)


def alert(host: Widget, title: str, message: str, then: Command | None = None) -> Dialog:
    dialog = host.push(Dialog(title, Label(message, muted=True), cancel="知道了", name="alert"))
    if then:
        dialog.back = lambda: dialog.close_then(then)
    return dialog


def confirm(
    host: Widget, title: str, message: str, verb: str, then: Command, tone: Tone = Tone.DANGER
) -> Dialog:
    """Ask first. The focus starts on 取消, so a stray Enter does no harm."""
    accept = Button(verb, lambda: dialog.close_then(then), name="confirm", tone=tone)
    body = Label(message, muted=True)
    dialog: Dialog = host.push(Dialog(title, body, accept, cancel="取消", name="confirm"))
    dialog.set_focus(next(widget for widget in dialog.walk() if widget.name == "close"))
    return dialog


class _Toast(Widget):
    """Lives over every screen, in the theme and scale of the widget that raised it.

    It keeps clear of the controls beneath it, also when the screen there changes.
    """

    def __init__(self, text: str, source: Widget, down: float, local: bool = False) -> None:
        self.panel = Panel(Label(text, align=CENTER), padding=1.4 * source.theme.gap)
        self.panel.solid, self.panel.name = False, "toast"
        super().__init__(self.panel, padding=2 * source.theme.gap)
        self._theme, self._source, self._down, self._local = source.theme, source, down, local
        self._zoom = source.scale / min(source.desktop.rect[2:])  # follows the window's short side
        self._over = source.desktop.active_screen
        self.clock.after(
            TOAST_SECONDS + READING_SECONDS * len(text),
            lambda: self.clock.tween(0.3, lambda share: self.fade(1 - share), then=self.destroy),
        )

    def measure(self, room: float) -> Size:
        return 0, 0

    def fit(self, rect: Rect, outer_scale: float) -> tuple[Rect, float]:
        if self._source.alive:
            self._zoom = self._source.scale / min(rect[2:])
        return rect, self._zoom * min(rect[2:])

    def step(self, dt: float) -> None:
        if (screen := self.desktop.active_screen) is not self._over:
            self._over = screen
            (self.destroy if self._local else self.relayout)()

    def arrange(self) -> None:
        area = self.bounds.inset(self.padding)
        width, height = self.panel.wanted(area.w)
        screen, down = self.desktop.active_screen, self._down
        if screen and screen.screen.navigable:  # over play, the edge is better than the middle
            area = self.bounds.inset(self.padding, self.padding / 4)
            places = [(x, y / TOAST_PLACES) for x in (0.5, 0, 1) for y in range(TOAST_PLACES + 1)]
            places.sort(key=lambda place: (place[0] != 0.5, abs(place[1] - down)))
            targets = self._targets(screen)
        else:
            places, targets = [(0.5, down)], []
        spots = [
            Rect(area.x + x * (area.w - width), area.y + y * (area.h - height), width, height)
            for x, y in places
        ]

        def hidden(spot: Rect) -> float:
            parts = ((spot.overlap(rect), weight) for rect, weight in targets)
            return sum(part.w * part.h * weight for part, weight in parts if part)

        self.panel.place(min(spots, key=hidden))

    def _targets(self, screen: Widget) -> list[tuple[Rect, float]]:
        """What can be tapped, and how much it matters: a list's rows can be scrolled clear."""
        return [
            (
                Rect(*(length / self.scale for length in rect)),
                0.05 if any(each.scrolls for each in widget.lineage()) else 1,
            )
            for widget in (*screen.walk(), *self.desktop.overlay.walk())
            if (widget.is_control or widget.focusable)
            and (rect := self.desktop.visible_rect(widget))
        ]


def toast(source: Widget, text: str, down: float = 0, *, local: bool = False) -> None:
    """A line that goes by itself, and replaces the one before. `down` is a share of the window.

    A `local` one is about the present screen, and goes with it.
    """
    overlay = source.desktop.overlay
    for old in [child for child in overlay.children if isinstance(child, _Toast)]:
        old.destroy()
    overlay.add(_Toast(text, source, down, local))


@contextmanager
def meanwhile(source: Widget, text: str) -> Iterator[None]:
    """Answer a press at once, before work that holds up the main thread for several frames."""
    desktop = source.desktop
    notice = desktop.overlay.add(_Toast(text, source, down=0))
    try:
        if not desktop.services.scripted:
            desktop.refresh()
            desktop.services.window.draw()
        yield
    finally:
        notice.destroy()
