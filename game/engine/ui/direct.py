"""Where a DirectGUI widget joins our tree."""

from __future__ import annotations

from typing import Any

from direct.gui.DirectGuiBase import DirectGuiWidget
from panda3d.core import NodePath, OmniBoundingVolume

from game.engine.geometry import Point
from game.engine.ui.widget import Widget


class DirectWidget(Widget):
    """A widget whose node is a DirectGUI item, which holds its art and the frame that is hit.

    An item has one subgraph for each of its states, and draws that of the state it is in.
    """

    def make_gui(self, **options: Any) -> DirectGuiWidget:
        raise NotImplementedError

    def make_node(self) -> NodePath[Any]:
        gui = self.gui = self.make_gui(
            parent=NodePath("loose"), relief=None, frameSize=(0, 0, 0, 0)
        )
        # DirectGUI's global tables would keep a widget that is never destroyed, and its whole game.
        gui.ignoreAll()
        del DirectGuiWidget.guiDict[gui.guiId]
        gui.node().set_bounds(OmniBoundingVolume())
        return NodePath(gui.node())

    def draw(self) -> None:
        self.gui.guiItem.set_frame(0, self.bounds.w, 0, self.bounds.h)
        for state in self.gui.stateNodePath:
            state.node().remove_all_children()
        self.show_state()

    def state_number(self) -> int:
        return 0

    def show_state(self) -> None:
        """A state's art is painted when it is first shown, and then only switched to."""
        item, number = self.gui.guiItem, self.state_number()
        if not (art := self.gui.stateNodePath[number]).get_num_children():
            self.paint_into(art.attach_new_node("art"))
        elif item.get_state() == number:
            return
        item.set_state(number)
        self.desktop.redraw()

    def covers(self, point: Point) -> bool:
        left, right, top, bottom = self.gui.guiItem.get_frame()
        return bool(left <= point[0] < right and top <= point[1] < bottom)


class TextWidget(DirectWidget):
    """One whose size and art follow a text."""

    _text: str

    @property
    def text(self) -> str:
        return self._text

    @text.setter
    def text(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.relayout()
            self.repaint()
