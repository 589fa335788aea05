"""The errands in a resident's window: the one on offer, and those that are owed in the village."""

from functools import partial

from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Drawing, Label
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.sandbox.client.client import Client
from game.sandbox.client.ui.icons import draw_item
from game.sandbox.client.ui.windows.base import SecondThought
from game.sandbox.protocol.commands import DropErrand, SettleErrand
from game.sandbox.protocol.views import ErrandView, TradeView

MARKS = {"offered": "接下", "ready": "交差"}


class ErrandList(Column):
    def __init__(self, client: Client) -> None:
        super().__init__(gap=2)
        self._client = client
        self._shown: tuple[ErrandView, ...] = ()
        self.step(0)

    def step(self, dt: float) -> None:
        view = self._client.window.view
        if isinstance(view, TradeView) and view.errands != self._shown:
            self._shown = view.errands
            heading = [Label("差事", muted=True)] if view.errands else []
            self.replace(*heading, *map(self._row, view.errands))

    def _row(self, errand: ErrandView) -> Widget:
        client, words = self._client, self._client.words
        icon = Drawing(lambda pen, area: draw_item(pen, client.content, errand.icon, area.center))
        text = Column(
            Label(words(errand.task)),
            Label(f"{words(errand.progress)}　谢礼 {words(errand.reward)}", muted=True),
            gap=0,
        )
        settle = partial(client.send, SettleErrand(errand.key))
        if errand.stage == "open":
            button: Button = SecondThought(
                "推掉", "真推掉？", partial(client.send, DropErrand(errand.key)), "errand.drop"
            )
        else:
            button = Button(
                MARKS[errand.stage], settle, name=f"errand.{errand.stage}", tone=Tone.PRIMARY
            )
        return Row(icon.sized(26, 26), text.growing(), button, align=0.5)
