"""A photograph in place of all that lies dimmed behind a dialog, which is much cheaper to draw."""

from contextlib import ExitStack

from panda3d.core import Texture, TransparencyAttrib

from game.engine.geometry import Rect
from game.engine.rendering.graphics import make_texture
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.widget import Widget

SETTLE_SECONDS = 0.3


class FrozenBackdrop(Widget):
    """For a dialog that scrolls over a still screen. It acts only while that fills the window."""

    def __init__(self, dialog: Dialog) -> None:
        super().__init__()
        self._dialog, self._undo = dialog, ExitStack()
        self._texture: Texture | None = None
        self._layout: object = None
        self._steady = 0.0  # seconds
        dialog.add(self).node.reparent_to(dialog.node, -2)  # beneath the panel
        self.cleanup.callback(self._thaw)

    def step(self, dt: float) -> None:
        dialog = self._dialog
        layout = (dialog.window_rect(), dialog.hole, dialog.active, *self.desktop.overlay.walk())
        if layout != self._layout:
            self._layout, self._steady = layout, 0
            self._thaw()
        before, self._steady = self._steady, self._steady + dt
        whole = [round(n) for n in dialog.window_rect()] == list(self.desktop.rect)
        if before <= SETTLE_SECONDS < self._steady and whole and dialog.active:
            self._freeze()

    def on_resize(self) -> None:
        self._layout = None
        self._thaw()

    def _freeze(self) -> None:
        """The photograph has the panel's rim and shadow too, so only its middle is still drawn."""
        dialog = self._dialog
        assert dialog.parent
        if not (photograph := self.desktop.services.window.try_photograph()):
            return
        self._texture = make_texture(photograph, smooth=False)
        behind = (node for node in dialog.parent.node.get_children() if node != dialog.node)
        for node in (*behind, dialog.node.find("art")):
            if not node.is_hidden():
                node.hide()
                self._undo.callback(node.show)
        x, y, width, height = dialog.hole.moved(*(-n for n in dialog.panel.rect[:2]))
        dialog.panel.node.set_scissor((x - 2, y - 2, 0), (x + width + 2, y + height + 2, 0))
        self._undo.callback(dialog.panel.node.clear_scissor)
        self.repaint()

    def _thaw(self) -> None:
        self._undo.close()
        self._texture = None
        self.repaint()

    def paint(self, pen: Canvas) -> None:
        if self._texture:
            pen.root.set_transparency(TransparencyAttrib.M_none)
            _, _, width, height = area = self.bounds
            for x, y, w, h in area.without(self._dialog.hole):
                part = Rect(x / width, y / height, w / width, h / height)
                pen.image(self._texture, Rect(x, y, w, h), part=part)
