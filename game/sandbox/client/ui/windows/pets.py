"""A pet's name, and what it is to do."""

from functools import partial

from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label, Panel
from game.engine.ui.controls.field import ask_text
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.sandbox.client.client import Client
from game.sandbox.client.ui.windows.base import SecondThought, WindowScreen
from game.sandbox.common.markers import LONGEST_NAME
from game.sandbox.common.pets import Order
from game.sandbox.protocol.commands import FreePet, NamePet, OrderPet
from game.sandbox.protocol.messages import message
from game.sandbox.protocol.views import PetView

WIDTH = 270
ORDERS: dict[Order, str] = {"follow": "跟着我", "sit": "坐下", "guard": "看家"}


class PetScreen(WindowScreen):
    def __init__(self, client: Client, view: PetView) -> None:
        super().__init__("pet", client)
        self._view = view
        self._orders = {
            order: Button(text, partial(client.send, OrderPet(order)), name=order)
            for order, text in ORDERS.items()
        }
        free = SecondThought("放归", "真放归？", partial(client.send, FreePet()), "free")
        close = Button("关闭", self.destroy, name="close")
        naming = Row(
            Button("起名", self._ask_name, name="rename").growing(),
            Button("换个名字", partial(client.send, NamePet(None)), name="suggest").growing(),
            free.growing(),
        )
        content = Column(
            Row(Label(lambda: self._view.name, size=24, wraps=False).growing(), close),
            Label(lambda: f"{client.words(view.breed)}　体力 {self._view.health:.0%}"),
            Label(client.words(message(f"about_{view.kind}")), muted=True),
            Row(*(button.growing() for button in self._orders.values())),
            naming,
            Label("点它：坐下或跟上；潜行时点它：打开这一页", muted=True),
        )
        # At the side, so that the pet stays in view.
        self._panel = self.add(Panel(content, padding=10).anchored(1, 0.5, -4, 0))
        self.set_focus(close)

    def on_resize(self) -> None:
        self._panel.sized(min(WIDTH, self.bounds.w - 8))

    def _ask_name(self) -> None:
        def rename(name: str) -> None:
            self.client.send(NamePet(name))

        ask_text(self, "叫它什么？", self._view.name, rename, limit=LONGEST_NAME)

    def step(self, dt: float) -> None:
        if isinstance(view := self.client.window.view, PetView):
            self._view = view
        for order, button in self._orders.items():
            if button.tone != (tone := Tone.PRIMARY if order == self._view.order else Tone.PLAIN):
                button.tone = tone
                button.repaint()
