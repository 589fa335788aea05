"""The toolbox: a choice of tool, and its page. It lies to one side, so that the work shows."""

from collections.abc import Callable, Mapping
from functools import partial

from game.engine.geometry import Rect
from game.engine.input.events import Gesture, Phase
from game.engine.input.keymap import PAD
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label, Panel
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.layout import Column, Grid, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Size
from game.sandbox.client.client import Client
from game.sandbox.client.ui.icons import sign
from game.sandbox.client.ui.overlays import LiveScreen
from game.sandbox.client.ui.tools.labels import TOOLS, sign_of, summary
from game.sandbox.client.ui.tools.pages import Pages
from game.sandbox.client.workbench import Tool
from game.sandbox.protocol.tools import Undo

TOOL_SIZE, GAP, PADDING = (32, 36), 3, 7
NARROW, NARROW_HEIGHT = 244, 300  # of the panel when it keeps clear of the crosshair


def _note(text: Callable[[], str]) -> Label:
    return Label(text, muted=True, align=CENTER, wraps=False)


class _ToolButton(Button):
    def measure(self, room: float) -> Size:
        return max(TOOL_SIZE[0], self.finger), max(TOOL_SIZE[1], self.finger)

    def least(self) -> Size:
        return self.measure(0)

    def paint(self, pen: Canvas) -> None:
        theme, area = self.theme, self.bounds
        theme.draw_button(pen, area, self.tone, self.look)
        if self.ringed:
            theme.draw_focus(pen, area)
        x, y = area.center
        picture = sign(sign_of(self.name.removeprefix("tool.")))
        pen.image(picture, Rect(pen.snap(x - 8), pen.snap(y - 15), 16, 16))
        pen.text(self.text, x, y + 8, theme.button_ink(self.tone, self.look), align=CENTER)


class Toolbox(LiveScreen):
    """`left_at` keeps the control that had the focus on each tool's page, between openings."""

    def __init__(
        self,
        client: Client,
        commands: Mapping[str, Callable[[], object]],
        left_at: dict[Tool, str],
    ) -> None:
        self._client, self._bench, self._left_at = client, client.workbench, left_at
        self._pages = Pages(client, self.destroy, self._choose, commands)
        self._tools = {
            tool: _ToolButton(name, partial(self._choose, tool), name=f"tool.{tool}")
            for tool, name in TOOLS.items()
        }
        self._page = Column(gap=GAP, padding=1)
        self._undo = Button("撤销", partial(client.send, Undo()), name="undo")
        self._redo = Button("重做", partial(client.send, Undo(redo=True)), name="redo")

        self._line = _note(lambda: summary(self._bench))  # when the foot has no room for it
        foot = Row(
            self._undo,
            self._redo,
            self._pages.action("蓝图", "blueprints", lambda: commands["blueprints"]()),
            _note(lambda: "" if self._line.visible else summary(self._bench)).growing(),
            Button("好了", self.destroy, name="close", tone=Tone.PRIMARY),
            gap=GAP,
        )
        self._grid = Grid(len(TOOLS), *self._tools.values(), gap=GAP)
        page = ScrollView(self._page).growing()
        column = Column(self._grid, page, self._line, foot, gap=GAP + 2)
        self._panel = Panel(column, padding=PADDING).anchored(0, 0, 4, 4)
        super().__init__("tools", self._panel, back=self.destroy)
        self._bench.covering = True
        self.cleanup.callback(setattr, self._bench, "covering", False)
        self._show()
        name = left_at.get(self._bench.tool)
        self.set_focus(next((w for w in self._page.walk() if w.name == name), self.focus))

    def on_resize(self) -> None:
        """Where there is height for it, it is narrow, so that the middle of the view shows."""
        each, room = max(TOOL_SIZE[0], self.finger) + GAP, self.bounds.w - 8 - 2 * PADDING
        wide, grown = each * len(TOOLS) - GAP, max(1, self.finger / 24)
        narrow = self.bounds.h >= NARROW_HEIGHT * grown and wide > self.bounds.w / 3
        width = min(room, NARROW * grown if narrow else wide)
        self._grid.columns = len(TOOLS) if width >= wide else (len(TOOLS) + 1) // 2
        self._grid.relayout()
        self._line.visible = narrow
        self._panel.sized(width + 2 * PADDING)

    def _choose(self, tool: Tool) -> None:
        self._bench.choose(tool)
        if tool == "hand" or (tool == "select" and not self._bench.region):
            self.destroy()  # there is nothing to set
        else:
            self._show()

    def _show(self) -> None:
        for tool, button in self._tools.items():
            button.tone = Tone.PRIMARY if tool == self._bench.tool else Tone.PLAIN
            button.repaint()
        self._page.replace(*self._pages.of(self._bench.tool))
        self.set_focus(self._tools[self._bench.tool])

    def step(self, dt: float) -> None:
        tools = self._client.tools
        self._undo.enabled, self._redo.enabled = bool(tools.undos), bool(tools.redos)
        on_pad = self.desktop.input.keys.on_pad
        self._undo.text, self._redo.text = ("LB 撤销", "RB 重做") if on_pad else ("撤销", "重做")
        if self.focus and self.desktop.shows_focus and self.focus.name != "deselect":
            self._left_at[self._bench.tool] = self.focus.name
        if not self._bench.allowed:
            self.destroy()

    def on_key(self, key: str, phase: Phase) -> bool:
        """On a gamepad, the control that opens it moves the focus instead."""
        if button := {"pad:lshoulder": self._undo, "pad:rshoulder": self._redo}.get(key):
            if phase is Phase.PRESS:
                button.activate()
            return True
        closes = key in self.keymap.keys("tools") and not key.startswith(PAD)
        if closes and phase is Phase.PRESS:
            self.destroy()
        return closes

    def on_tap(self, gesture: Gesture) -> None:
        if not self._panel.rect.contains(*gesture.position):
            self.destroy()
