"""The bag beside a chest, a hold or a machine."""

from game.engine.geometry import Rect
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label, Live
from game.engine.ui.layout import Column, Row, spacer
from game.engine.ui.widget import Widget
from game.sandbox.client.client import Client
from game.sandbox.client.ui.windows.bag import ContainerScreen
from game.sandbox.client.ui.windows.slots import SlotView, slot_grid
from game.sandbox.protocol.views import ChestView, MachineView

MOST_ON_A_PAGE = 36


class ChestScreen(ContainerScreen):
    """The halves of a double chest lie side by side; where there is no room, they take turns."""

    def __init__(self, client: Client, view: ChestView) -> None:
        super().__init__("chest", client)
        count = len(view.contents)
        page = count if count <= MOST_ON_A_PAGE else count // 2
        halves = (range(first, first + page) for first in range(0, count, page))
        self._pages = [slot_grid(self.carrier, "window", half, "chest") for half in halves]
        self._page = 0
        self.show_beside(view, Row(*self._pages), self._page_buttons)

    def _page_buttons(self) -> list[Widget]:
        self._turner = Button(self._turner_text, self._turn, name="other_half")
        return [self._turner] * (len(self._pages) > 1)

    @property
    def _turner_text(self) -> str:
        return f"翻 {self._page + 1}/{len(self._pages)}"

    def _turn(self) -> None:
        self._page = (self._page + 1) % len(self._pages)
        self._turner.text = self._turner_text
        self._turner.repaint()
        self.on_resize()

    def on_resize(self) -> None:
        for number, page in enumerate(self._pages):
            page.visible = self.roomy or number == self._page


class _Progress(Live):
    def __init__(self, client: Client) -> None:
        super().__init__()
        self._client = client

    def showing(self) -> float:
        view = self._client.window.view
        return (view.ground or 0.0) if isinstance(view, MachineView) else 0.0

    def paint(self, pen: Canvas) -> None:
        track = Rect.around(*self.bounds.center, self.bounds.w, 8)
        self.theme.draw_well(pen, track)
        pen.box(track.inset(1)._replace(w=(track.w - 2) * self.showing()), self.theme.accent)


class MachineScreen(ContainerScreen):
    def __init__(self, client: Client, view: MachineView) -> None:
        super().__init__("machine", client)
        places = range(len(view.contents))
        slots: list[Widget] = [
            SlotView(self.carrier, ("window", n), f"machine.{n + 1}") for n in places
        ]
        if view.ground is not None:
            slots = [
                Label("原料"),
                slots[0],
                _Progress(client).sized(48, 12),
                slots[1],
                Label("成品"),
            ]
        row = Row(spacer(), *slots, spacer(), gap=1 if view.ground is None else 4, align=0.5)
        self.show_beside(view, Column(Label(self._status, muted=True, wraps=False), row))

    def _status(self) -> str:
        view = self.client.window.view
        return self.client.words(view.status) if isinstance(view, MachineView) else ""
