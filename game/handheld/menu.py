"""Menus in the LCD's well, worked by the device's own keys or by a tap."""

from collections.abc import Callable

from game.engine.geometry import Rect
from game.engine.input.events import Gesture
from game.engine.settings import Settings
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.controls.display import Label
from game.engine.ui.layout import Column
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.handheld.lcd import INK
from models_procedural.color import Color, fade

ROW_HEIGHT = 54
TEXT_SIZE = 22


class Item(Control):
    focusable = clicks = False

    def __init__(self, text: str, command: Callable[[], object] | None, name: str) -> None:
        super().__init__(text, command, name=name)
        self.sized(height=ROW_HEIGHT)

    @property
    def menu(self) -> "Menu":
        return next(widget for widget in self.lineage() if isinstance(widget, Menu))

    def nudge(self, by: int) -> None:
        """Left or right was pressed on it."""

    def on_press(self, gesture: Gesture) -> None:
        self.menu.select(self)
        super().on_press(gesture)

    def paint(self, pen: Canvas) -> None:
        chosen, plate = self.menu.selected is self, self.bounds.inset(8, 5)
        if chosen:
            pen.box(plate.moved(1.3, 1.7), fade(INK, 0.2), radius=3)
        color = fade(INK, 0.92) if chosen else fade(self.menu.glass, 0.8)
        pen.box(
            plate,
            color,
            radius=3,
            border=1.5,
            border_color=fade(INK, 0.92 if chosen or self.look is Look.HOVERED else 0.4),
        )
        self.write(pen, plate, self.menu.glass if chosen else INK)

    def write(self, pen: Canvas, plate: Rect, ink: Color) -> None:
        pen.text(self.text, *plate.center, ink, size=TEXT_SIZE, face=Face.BOLD, align=CENTER)


class Dial(Item):
    """A setting that goes round through its whole numbers."""

    def __init__(self, settings: Settings, key: str) -> None:
        super().__init__(settings.declared[key].label, lambda: self.nudge(self._way), key)
        self._settings, self._key, self._way = settings, key, 1
        self.cleanup.callback(settings.watch(key, self.repaint))

    def nudge(self, by: int) -> None:
        low, high = self._settings.declared[self._key].range
        value = round(self._settings.number(self._key)) + by
        self._settings.set(self._key, low + (value - low) % (high - low + 1))

    def on_release(self, gesture: Gesture) -> None:
        self._way = -1 if 0.53 < gesture.position[0] / self.bounds.w < 0.74 else 1
        super().on_release(gesture)
        self._way = 1

    def write(self, pen: Canvas, plate: Rect, ink: Color) -> None:
        x, y = plate.right - 46, plate.center[1]
        pen.text(self.text, plate.x + 92, y, ink, size=19, face=Face.BOLD, align=RIGHT)
        value = f"{self._settings.number(self._key):.0f}"
        pen.text(value, x, y, ink, size=TEXT_SIZE, face=Face.BOLD, align=CENTER)
        for side in (-1, 1):
            for rise in (-6, 6):
                pen.line((x + 25 * side, y + rise), (x + 31 * side, y), 2.5, ink)


class Menu(Widget):
    """With a `title` it is a framed panel in the middle of the well; without, it fills the foot."""

    solid = True

    def __init__(self, glass: Color, items: list[Item], title: str = "", note: str = "") -> None:
        self.glass, self._items, self.selected = glass, items, items[0]
        heading = [Label(title, size=30, color=INK, face=Face.BOLD, align=CENTER)] * bool(title)
        heading += [Label(note, size=16, color=INK, face=Face.BOLD, align=CENTER)] * bool(note)
        self._framed = bool(title)
        self._column = Column(*heading, *items, gap=0, padding=8 if title else 0)
        super().__init__(self._column.sized(width=202 if title else 218))
        self._column.anchored(0.5, 0.5 if title else 0.97)

    def select(self, item: Item) -> None:
        if item is not self.selected:
            self.selected.repaint()
            self.selected = item
            item.repaint()

    def reglaze(self, glass: Color) -> None:
        self.glass = glass
        for widget in self.walk():
            widget.repaint()

    def steer(self, action: str) -> None:
        index = self._items.index(self.selected)
        if action in ("boost", "down"):
            self.select(self._items[(index + (1 if action == "down" else -1)) % len(self._items)])
        elif action in ("left", "right"):
            self.selected.nudge(1 if action == "right" else -1)
        elif action == "turn":
            self.selected.activate()

    def paint(self, pen: Canvas) -> None:
        if self._framed:
            frame = self._column.rect
            pen.box(frame.moved(1.5, 2), fade(INK, 0.25))
            pen.box(frame, self.glass, border=2.5, border_color=INK)
