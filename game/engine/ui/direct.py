"""Where a DirectGUI widget joins our tree."""

from __future__ import annotations

from typing import Any

from direct.gui.DirectGuiBase import DirectGuiWidget
from panda3d.core import NodePath, OmniBoundingVolume


def adopt(gui: DirectGuiWidget) -> NodePath[Any]:
    """Its node, which lives only as long as we hold it.

    DirectGUI's global tables would keep a widget that is never destroyed, and its whole game.
    """
    gui.ignoreAll()
    del DirectGuiWidget.guiDict[gui.guiId]
    gui.node().set_bounds(OmniBoundingVolume())
    return NodePath(gui.node())
