"""Buying from and selling to a resident."""

from functools import partial

from game.engine.geometry import Rect
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.display import Label, Live, Panel
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Look
from game.sandbox.client.client import Client
from game.sandbox.client.ui.icons import draw_item
from game.sandbox.client.ui.windows.base import WindowScreen
from game.sandbox.client.ui.windows.book_page import ENOUGH, LACKING
from game.sandbox.client.ui.windows.errands import ErrandList
from game.sandbox.common.crafting import stock
from game.sandbox.content.loot import COIN
from game.sandbox.protocol.commands import Exchange
from game.sandbox.protocol.views import DealView, TradeView
from models_procedural.color import mix

ROW = (216, 34)


class _DealRow(Control, Live):
    """It can be tapped even when the deal cannot be made, and the resident then says why."""

    def __init__(self, client: Client, deal: DealView) -> None:
        name = client.content.ingredient_name(deal.offer.item)
        super().__init__(name, partial(client.send, Exchange(deal.key)), name=deal.key)
        self._client, self.deal = client, deal
        self._icon = client.items.members(deal.offer.item)[0]
        self.sized(height=ROW[1])

    def showing(self) -> tuple[str, int, int]:
        client, deal = self._client, self.deal
        owned = stock(client.status.bag, deal.offer.item, client.items)
        return client.words(deal.obstacle) if deal.obstacle else "", deal.left_today, owned

    def paint(self, pen: Canvas) -> None:
        theme, area, offer, content = self.theme, self.bounds, self.deal.offer, self._client.content
        obstacle, left, owned = self.showing()
        resting = theme.sunken if obstacle else mix(theme.sunken, ENOUGH, 0.18)
        theme.draw_well(pen, area, resting if self.look is Look.READY else theme.raised)
        if self.ringed:
            theme.draw_focus(pen, area.inset(2))
        y = area.h / 2
        draw_item(pen, content, self._icon, (17, y), 0.6 if obstacle else 1)
        pen.text(self.text + f" ×{offer.count}" * (offer.count > 1), 34, y - 7, theme.ink)
        pen.text(obstacle or f"今日余 {left} 份", 34, y + 7, LACKING if obstacle else ENOUGH)
        price = f"{'-' if self.deal.selling else '+'}{offer.price}"
        pen.text(price, area.w - 22, y - 7, theme.accent, align=RIGHT)
        draw_item(pen, content, COIN, (area.w - 12, y - 7))
        if owned:
            pen.text(f"有 {owned}", area.w - 6, y + 7, theme.muted, align=RIGHT)


class _Purse(Live):
    def __init__(self, client: Client) -> None:
        super().__init__()
        self._client = client

    def showing(self) -> int:
        return stock(self._client.status.bag, COIN, self._client.items)

    def paint(self, pen: Canvas) -> None:
        area = Rect.around(*self.bounds.center, self.bounds.w, 22)
        self.theme.draw_well(pen, area)
        draw_item(pen, self._client.content, COIN, (12, area.center[1]))
        pen.text(f"{self.showing()} 文", area.w - 6, area.center[1], self.theme.accent, align=RIGHT)


class TradingScreen(WindowScreen):
    def __init__(self, client: Client, view: TradeView) -> None:
        super().__init__("trading", client)
        self._rows = [_DealRow(client, deal) for deal in view.deals]
        self._speech = Label()
        self._standing = Label(muted=True)
        heading = Row(
            Label(client.words(view.title), size=24, wraps=False).growing(),
            _Purse(client).sized(80, 24),
            Button("关闭", self.destroy, name="close"),
        )
        wares = Row(self._list("买进", selling=True), self._list("卖出", selling=False))
        content = Column(
            heading,
            self._speech,
            ScrollView(Column(ErrandList(client), wares)).growing(),
            self._standing,
        )
        self._panel = self.add(Panel(content, padding=8).anchored(0.5, 0.5))
        self._first = next(each for each in wares.walk() if each.focusable)

    def on_resize(self) -> None:
        self._panel.sized(min(2 * ROW[0] + 21, self.bounds.w - 8))

    def _list(self, title: str, *, selling: bool) -> Column:
        rows = (row for row in self._rows if row.deal.selling == selling)
        return Column(Label(title, muted=True), *rows, gap=2).growing()

    def step(self, dt: float) -> None:
        if not isinstance(view := self.client.window.view, TradeView):
            return
        for row, deal in zip(self._rows, view.deals, strict=False):
            row.deal = deal
        self._speech.text, to_go = self.client.words(view.speech), view.until_regular
        standing = f"再做 {to_go} 笔买卖就是熟客" if to_go else "你是这里的熟客"
        self._standing.text = f"点一下成交一份；每天日出时补货；{standing}"
        if not self.focus:
            self.set_focus(self._first)
