"""Buying from and selling to a resident."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.engine.geometry import Rect
from game.engine.input.events import Action
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.control import Button, Control
from game.engine.ui.display import Label, Live, Panel
from game.engine.ui.layer import Screen
from game.engine.ui.layout import Column, Row
from game.engine.ui.scroll import ScrollView
from game.engine.ui.theme import Look
from game.sandbox.sim.crafting import stock
from game.sandbox.sim.features.villages.residents import Resident
from game.sandbox.sim.features.villages.trades import COIN, Deal, Ledger
from game.sandbox.sim.simulation import Simulation
from game.sandbox.ui.bag import LiveScreen
from game.sandbox.ui.book import ENOUGH, LACKING
from game.sandbox.ui.icons import draw_item
from models_procedural.color import mix

ROW = (216, 34)
EARSHOT = 8  # blocks


class _DealRow(Control, Live):
    """It can be tapped even when the deal cannot be made, and the resident then says why."""

    def __init__(
        self, sim: Simulation, ledger: Ledger, deal: Deal, command: Callable[[], object]
    ) -> None:
        super().__init__(sim.content.ingredient_name(deal.offer.item), command, name=deal.key)
        self._sim, self._ledger, self._deal = sim, ledger, deal
        self._icon = sim.items.members(deal.offer.item)[0]
        self.sized(height=ROW[1])

    def showing(self) -> tuple[str, int, int]:
        sim, ledger, deal = self._sim, self._ledger, self._deal
        owned = stock(sim.player.bag, deal.offer.item, sim.items)
        return ledger.obstacle(deal), ledger.left_today(deal), owned

    def paint(self, pen: Canvas) -> None:
        theme, area, offer, content = self.theme, self.bounds, self._deal.offer, self._sim.content
        obstacle, left, owned = self.showing()
        resting = theme.sunken if obstacle else mix(theme.sunken, ENOUGH, 0.18)
        theme.draw_well(pen, area, resting if self.look is Look.READY else theme.raised)
        if self.ringed:
            theme.draw_focus(pen, area.inset(2))
        y = area.h / 2
        draw_item(pen, content, self._icon, (17, y), 0.6 if obstacle else 1)
        pen.text(self.text + f" ×{offer.count}" * (offer.count > 1), 34, y - 7, theme.ink)
        pen.text(obstacle or f"今日余 {left} 份", 34, y + 7, LACKING if obstacle else ENOUGH)
        price = f"{'-' if self._deal.selling else '+'}{offer.price}"
        pen.text(price, area.w - 22, y - 7, theme.accent, align=RIGHT)
        draw_item(pen, content, COIN, (area.w - 12, y - 7))
        if owned:
            pen.text(f"有 {owned}", area.w - 6, y + 7, theme.muted, align=RIGHT)


class _Purse(Live):
    def __init__(self, sim: Simulation) -> None:
        super().__init__()
        self._sim = sim

    def showing(self) -> int:
        return stock(self._sim.player.bag, COIN, self._sim.items)

    def paint(self, pen: Canvas) -> None:
        area = Rect.around(*self.bounds.center, self.bounds.w, 22)
        self.theme.draw_well(pen, area)
        draw_item(pen, self._sim.content, COIN, (12, area.center[1]))
        pen.text(f"{self.showing()} 文", area.w - 6, area.center[1], self.theme.accent, align=RIGHT)


class TradingScreen(LiveScreen):
    def __init__(self, sim: Simulation, resident: Resident) -> None:
        super().__init__("trading", back=self.destroy)
        self._sim, self._resident, self._ledger = sim, resident, resident.ledger
        self._speech = Label(f"“{resident.dice.choice(resident.trade.sayings)}”")
        self._standing = Label(muted=True)
        heading = Row(
            Label(resident.title, size=24, wraps=False).growing(),
            _Purse(sim).sized(80, 24),
            Button("关闭", self.destroy, name="close"),
        )
        wares = Row(self._list("买进", self._ledger.sells), self._list("卖出", self._ledger.buys))
        content = Column(heading, self._speech, ScrollView(wares).growing(), self._standing)
        self._panel = self.add(Panel(content, padding=8).anchored(0.5, 0.5))
        self._first = next(each for each in wares.walk() if each.focusable)
        self.cleanup.callback(setattr, resident, "serving", False)

    def on_resize(self) -> None:
        self._panel.sized(min(2 * ROW[0] + 21, self.bounds.w - 8))

    def _list(self, title: str, deals: list[Deal]) -> Column:
        rows = (_DealRow(self._sim, self._ledger, d, partial(self._exchange, d)) for d in deals)
        return Column(Label(title, muted=True), *rows, gap=2).growing()

    def _exchange(self, deal: Deal) -> None:
        name, count = self._sim.content.ingredient_name(deal.offer.item), deal.offer.count
        if refusal := self._ledger.exchange(deal):
            self._speech.text = f"{name}：{refusal}"
        elif deal.selling:
            self._speech.text = f"“{name} ×{count}，拿好。”"
        else:
            self._speech.text = f"“{name}我收下了，这是 {deal.offer.price} 文。”"

    def step(self, dt: float) -> None:
        resident, to_go = self._resident, self._ledger.until_regular
        standing = f"再做 {to_go} 笔买卖就是熟客" if to_go else "你是这里的熟客"
        self._standing.text = f"点一下成交一份；每天日出时补货；{standing}"
        if not self.focus:
            self.set_focus(self._first)
        if not (resident.serving and resident.me.alive and resident.distance < EARSHOT):
            self.destroy()

    def paint(self, pen: Canvas) -> None:
        pen.box(self.bounds, self.theme.scrim)

    def on_action(self, action: Action) -> bool:
        if action.id == "inventory" and action.pressed:
            self.destroy()
            return True
        return super().on_action(action)


SCREENS: dict[str, Callable[[Simulation, Any], Screen]] = {"trading": TradingScreen}
