"""An inscription, held up to be read."""

from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label, Panel
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.layout import Column, Row
from game.sandbox.client.client import Client
from game.sandbox.client.ui.windows.base import WindowScreen
from game.sandbox.protocol.views import ReadingView

WIDTH = 360


class ReadingScreen(WindowScreen):
    def __init__(self, client: Client, view: ReadingView) -> None:
        super().__init__("reading", client)
        close = Button("关闭", self.destroy, name="close")
        heading = Row(Label(client.words(view.title), size=24, wraps=False).growing(), close)
        text = ScrollView(Label(client.words(view.text))).growing()
        self._panel = self.add(Panel(Column(heading, text), padding=12).anchored(0.5, 0.5))
        self.set_focus(close)

    def on_resize(self) -> None:
        self._panel.sized(min(WIDTH, self.bounds.w - 8))
