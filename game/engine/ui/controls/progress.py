"""The progress bar, on DirectWaitBar."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from direct.gui.DirectWaitBar import DirectWaitBar
from panda3d.core import NodePath

from game.engine.geometry import Rect
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.controls.display import Label
from game.engine.ui.direct import DirectWidget
from game.engine.ui.widget import Size, Widget


class _Fill(DirectWidget):
    """The filled part. DirectWaitBar holds the value, and draws it as a flat card."""

    def make_gui(self, **options: Any) -> DirectWaitBar:
        return DirectWaitBar(range=1, **options)

    def make_node(self) -> NodePath[Any]:
        root, bar = NodePath("fill"), super().make_node()
        bar.reparent_to(root)
        bar.set_p(-90)  # DirectGUI draws in x and z, and we in x and y
        return root

    def draw(self) -> None:
        self.gui.guiItem.set_frame(0, self.bounds.w, 0, self.bounds.h)
        self.gui["barColor"] = self.theme.accent


class ProgressBar(Widget):
    """Follows `read`, which goes from 0 to 1, and says the percentage beside itself."""

    def __init__(self, read: Callable[[], float]) -> None:
        self._read, self._fill = read, _Fill()
        self._percent = Label(lambda: f"{int(100 * self._fill.gui['value'])}%", align=RIGHT)
        super().__init__(self._fill, self._percent)

    def measure(self, room: float) -> Size:
        return room, self.theme.switch_height

    def step(self, dt: float) -> None:
        if (share := round(self._read(), 3)) > self._fill.gui["value"]:
            self._fill.gui["value"] = share
            self.desktop.redraw()

    def _well(self) -> Rect:
        theme, area = self.theme, self.bounds
        width = area.w - self.text_width("100%") - theme.gap
        return Rect(0, 0, width, area.h).inset(0, (area.h - theme.text_size) / 2)

    def arrange(self) -> None:
        self._fill.place(self._well().inset(2 * self.theme.line))
        self._percent.place(self.bounds)

    def paint(self, pen: Canvas) -> None:
        theme = replace(self.theme, radius=min(self.theme.radius, 3 * self.theme.line))
        theme.draw_well(pen, self._well())
