"""Rows to choose from, and the frame that the desk and the pill furnace share."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.display import Label, Live, Panel
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.sandbox.client.client import Client
from game.sandbox.client.ui.icons import SLOT, draw_stack
from game.sandbox.client.ui.theme import draw_tray
from game.sandbox.client.ui.windows.base import WindowScreen
from game.sandbox.common.inventory import Stack
from models_procedural.color import CLEAR, Color

LARGEST = (520, 320)


class Face(NamedTuple):
    """What a choice shows."""

    stack: Stack | None
    title: str = ""
    detail: str = ""  # under the title
    colour: Color | None = None  # of the detail
    mark: str = ""  # at the right
    chosen: bool = False


class Choice(Control, Live):
    def __init__(
        self, client: Client, name: str, face: Callable[[], Face], command: Callable[[], object]
    ) -> None:
        super().__init__(face().title, command, name=name)
        self._client, self._face = client, face
        self.sized(height=30)

    def showing(self) -> Face:
        return self._face()

    def paint(self, pen: Canvas) -> None:
        theme, area, face = self.theme, self.bounds, self._face()
        theme.draw_well(pen, area, theme.sunken if self.look is Look.READY else theme.raised)
        if face.chosen:
            pen.box(area, CLEAR, border=1.5, border_color=theme.accent)
        if self.ringed:
            theme.draw_focus(pen, area.inset(2))
        x, y = 5.0, area.h / 2
        if face.stack:
            draw_tray(pen, slot := area.around(3 + SLOT / 2, y, SLOT, SLOT))
            draw_stack(pen, self._client.content, face.stack, slot)
            x += SLOT + 1
        pen.text(face.title, x, y - 7 * bool(face.detail), theme.ink)
        pen.text(face.detail, x, y + 7, theme.readable(face.colour or theme.muted))
        pen.text(face.mark, area.w - 5, y - 7 * bool(face.detail), theme.accent, align=RIGHT)


class StationScreen(WindowScreen):
    def frame(self, title: str, body: Widget, *tools: Widget) -> None:
        close = Button("关闭", self.destroy, name="close")
        heading = Row(Label(title, size=24, wraps=False).growing(), *tools, close)
        self._panel = self.add(Panel(Column(heading, body.growing()), padding=8).anchored(0.5, 0.5))

    def on_resize(self) -> None:
        self._panel.sized(min(LARGEST[0], self.bounds.w - 8), min(LARGEST[1], self.bounds.h - 8))
