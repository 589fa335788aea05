"""What residents buy and sell, and the rules of one exchange."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import msgspec

from game.engine.content import load_config
from game.sandbox.sim.content import FOLDER, Content
from game.sandbox.sim.crafting import craft, stock
from game.sandbox.sim.events import Sound
from game.sandbox.sim.features.creatures.creature import Memory
from game.sandbox.sim.hooks import Source
from game.sandbox.sim.items import Count, Recipe
from game.sandbox.sim.simulation import Simulation

COIN = "coin"
REGULAR = 10  # exchanges with one resident, after which they bring out their best


class Offer(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    item: str  # what a resident buys may be a group
    price: Count
    count: Count = 1
    daily: Count = 6  # exchanges a day
    regulars: bool = False  # only for them


class Trade(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    names: list[str]
    sayings: list[str]
    sells: list[Offer]
    buys: list[Offer]


class Deal(NamedTuple):
    offer: Offer
    selling: bool  # the resident is

    @property
    def key(self) -> str:
        return f"{'buy' if self.selling else 'sell'}.{self.offer.item}"  # as the player sees it

    @property
    def recipe(self) -> Recipe:
        offer = self.offer
        if self.selling:
            return Recipe(offer.item, {COIN: offer.price}, offer.count)
        return Recipe(COIN, {offer.item: offer.count}, offer.price)


@cache
def trades() -> dict[str, Trade]:
    return load_config(FOLDER / "structures" / "trades.toml", dict[str, Trade])


class Ledger:
    """One resident's dealings with the player, kept in their memory."""

    def __init__(self, sim: Simulation, trade: Trade, memory: Memory) -> None:
        self._sim, self._memory = sim, memory
        self.sells = [Deal(offer, True) for offer in trade.sells]
        self.buys = [Deal(offer, False) for offer in trade.buys]

    def _count(self, key: str) -> int:
        value = self._memory.get(key, 0)
        return 0 if isinstance(value, str) else int(value)

    @property
    def until_regular(self) -> int:
        return max(0, REGULAR - self._count("exchanges"))

    def left_today(self, deal: Deal) -> int:
        fresh = self._count(f"{deal.key} day") != int(self._sim.sky.days)
        return deal.offer.daily - (0 if fresh else self._count(deal.key))

    def obstacle(self, deal: Deal) -> str:
        """Why it cannot be made now, if so."""
        ((wanted, count),) = deal.recipe.needs.items()
        if deal.offer.regulars and self.until_regular:
            return "只卖给熟客"
        if self.left_today(deal) <= 0:
            return "今天卖完了" if deal.selling else "今天收够了"
        lack = count - stock(self._sim.player.bag, wanted, self._sim.items)
        return f"还缺 {lack} {'文' if deal.selling else '个'}" if lack > 0 else ""

    def exchange(self, deal: Deal) -> str:
        """All or nothing. Returns why not, or nothing if it was made."""
        sim, made_today = self._sim, deal.offer.daily - self.left_today(deal)
        if obstacle := self.obstacle(deal):
            return obstacle
        if not craft(deal.recipe, sim.player.bag, sim.items):
            return "背包装不下了"
        self._memory[deal.key], self._memory[f"{deal.key} day"] = made_today + 1, int(sim.sky.days)
        self._memory["exchanges"] = min(REGULAR, self._count("exchanges") + 1)
        sim.player.deeds.add("traded")
        sim.emit(Sound("place", "metal", volume=0.6, rate=1.8), Sound("pickup"))
        return ""


def trade_sources(content: Content) -> Iterator[Source]:
    for trade in trades().values():
        yield from (Source(each.item, f"向{trade.title}买", [COIN]) for each in trade.sells)
        yield from (Source(COIN, "把东西卖给村民", [each.item]) for each in trade.buys)
