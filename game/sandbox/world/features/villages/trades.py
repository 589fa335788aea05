"""What residents buy and sell, and the rules of one exchange."""

import math
from typing import NamedTuple

from game.sandbox.common.crafting import craft, stock
from game.sandbox.content.goals import Traded
from game.sandbox.content.items import Recipe
from game.sandbox.content.loot import COIN, Offer
from game.sandbox.protocol.commands import Exchange, SettleErrand
from game.sandbox.protocol.events import Sound
from game.sandbox.protocol.messages import Message, message
from game.sandbox.protocol.views import DealView, TradeView
from game.sandbox.world.actor import Actor, Window
from game.sandbox.world.features.creatures.creature import Creature, Memory
from game.sandbox.world.features.villages.desk import Desk
from game.sandbox.world.features.villages.leads import rumour
from game.sandbox.world.realm import Realm

EARSHOT = 8  # blocks
REGULAR = 10  # exchanges with one resident, after which they bring out their best


class Deal(NamedTuple):
    offer: Offer
    selling: bool  # the resident is

    @property
    def key(self) -> str:
        return f"{'buy' if self.selling else 'sell'}.{self.offer.item}"  # as a customer sees it

    @property
    def recipe(self) -> Recipe:
        offer = self.offer
        if self.selling:
            return Recipe(offer.item, {COIN: offer.price}, offer.count)
        return Recipe(COIN, {offer.item: offer.count}, offer.price)


class Ledger:
    """One resident's dealings, kept in their memory."""

    def __init__(self, realm: Realm, trade_id: str, memory: Memory) -> None:
        self._realm, self._memory, self.trade_id = realm, memory, trade_id
        trade = realm.content.trades[trade_id]
        self.sells = [Deal(offer, True) for offer in trade.sells]
        self.buys = [Deal(offer, False) for offer in trade.buys]

    def _count(self, key: str) -> int:
        value = self._memory.get(key, 0)
        return 0 if isinstance(value, str) else int(value)

    @property
    def until_regular(self) -> int:
        return max(0, REGULAR - self._count("exchanges"))

    def left_today(self, deal: Deal) -> int:
        fresh = self._count(f"{deal.key} day") != int(self._realm.sky.days)
        return deal.offer.daily - (0 if fresh else self._count(deal.key))

    def obstacle(self, deal: Deal, actor: Actor) -> Message | None:
        """Why it cannot be made now, if so."""
        ((wanted, count),) = deal.recipe.needs.items()
        if deal.offer.regulars and self.until_regular:
            return message("regulars_only")
        if self.left_today(deal) <= 0:
            return message("sold_out") if deal.selling else message("bought_enough")
        if (lack := count - stock(actor.character.bag, wanted, actor.items)) <= 0:
            return None
        return message("lacks_coins", lack) if deal.selling else message("lacks_goods", lack)

    def exchange(self, deal: Deal, actor: Actor) -> Message | None:
        """All or nothing. Returns why not, or nothing if it was made."""
        made_today, today = deal.offer.daily - self.left_today(deal), int(self._realm.sky.days)
        if obstacle := self.obstacle(deal, actor):
            return obstacle
        if not craft(deal.recipe, actor.character.bag, actor.items):
            return message("no_room")
        self._memory[deal.key], self._memory[f"{deal.key} day"] = made_today + 1, today
        self._memory["exchanges"] = min(REGULAR, self._count("exchanges") + 1)
        actor.report(Traded())
        actor.emit(Sound("place", "metal", volume=0.6, rate=1.8), Sound("pickup"))
        return None


class TradeWindow(Window):
    def __init__(self, resident: Creature, ledger: Ledger, actor: Actor, desk: Desk) -> None:
        self._desk = desk
        self._resident, self._ledger, self._actor = resident, ledger, actor
        self._deals = {deal.key: deal for deal in (*ledger.sells, *ledger.buys)}
        sayings = resident.realm.content.trades[ledger.trade_id].sayings
        news = rumour(resident.realm, actor, str(resident.memory["name"]), resident.body.cell)
        self._speech = news or message("saying", resident.rng.choice(sayings))
        self._open = True

    def usable(self) -> bool:
        near = math.dist(self._resident.body.position, self._actor.body.position) < EARSHOT
        return self._open and self._resident.alive and near

    def closed(self) -> None:
        self._open = False

    def exchange(self, key: str) -> None:
        if not (deal := self._deals.get(key)):
            return
        item = deal.offer.item
        if refusal := self._ledger.exchange(deal, self._actor):
            self._speech = message("deal_refused", item, refusal)
        elif deal.selling:
            self._speech = message("sold", item, deal.offer.count)
        else:
            self._speech = message("bought", item, deal.offer.price)

    def settle(self, key: str) -> None:
        self._speech = self._desk.settle(key) or self._speech

    def view(self) -> TradeView:
        ledger = self._ledger
        deals = tuple(
            DealView(key, *deal, ledger.left_today(deal), ledger.obstacle(deal, self._actor))
            for key, deal in self._deals.items()
        )
        return TradeView(
            self._resident.name, self._speech, ledger.until_regular, deals, self._desk.views()
        )


def exchange(realm: Realm, actor: Actor, command: Exchange) -> None:
    if isinstance(actor.window, TradeWindow):
        actor.window.exchange(command.deal)


def settle(realm: Realm, actor: Actor, command: SettleErrand) -> None:
    if isinstance(actor.window, TradeWindow):
        actor.window.settle(command.key)
