"""Commands about an actor's slots: moving stacks, tossing them, and crafting."""

from collections.abc import Sequence
from itertools import product

from game.sandbox.common import inventory
from game.sandbox.common.crafting import craft, has_ingredients
from game.sandbox.common.inventory import Slot
from game.sandbox.common.player import HOTBAR, WORN
from game.sandbox.protocol.commands import (
    ClickSlot,
    CloseWindow,
    Command,
    Craft,
    OpenBag,
    PutBack,
    QuickMove,
    SlotId,
    SplitSlot,
    SwapSlots,
    Tidy,
    Toss,
)
from game.sandbox.protocol.events import NoRoom, Sound
from game.sandbox.protocol.views import BagView
from game.sandbox.world.actor import Actor, Window
from game.sandbox.world.hands import toss
from game.sandbox.world.realm import Feature, Realm

STATION_REACH = 6  # so that any that the hand can reach counts


class BagWindow(Window):
    def __init__(self, realm: Realm, actor: Actor, used: str = "") -> None:
        (x, y, z), span = actor.body.cell, range(-STATION_REACH, STATION_REACH + 1)
        states = {realm.land.get(x + dx, y + dy, z + dz) for dx, dy, dz in product(span, repeat=3)}
        self.stations = frozenset(["", *(s.id for s in states if s.block.behaviour == "station")])
        self._used = used

    def view(self) -> BagView:
        return BagView(self.stations, self._used)


def slot_of(actor: Actor, slot: SlotId) -> Slot:
    """One that does not exist, as in a window that has just closed, is empty and takes nothing."""
    (area, place), me = slot, actor.character
    areas = {
        "bag": me.bag_slots,
        "worn": me.worn_slots(actor.items),
        "cursor": [me.cursor],
        "window": actor.window.slots if actor.window else (),
    }
    return areas[area][place] if place < len(areas[area]) else Slot([None], 0, lambda item: False)


def _partners(actor: Actor, slot: SlotId) -> Sequence[Slot]:
    """Where a quick move from a slot goes."""
    bag, stack = actor.character.bag_slots, slot_of(actor, slot).stack
    if slot[0] != "bag":
        return bag
    if actor.window and actor.window.slots:
        return actor.window.slots
    worn = actor.character.worn_slots(actor.items)
    part = actor.items[stack.item].worn if stack else ""
    fitting = [each for each in worn if WORN[each.place] == part and not each.stack]
    return fitting or (bag[HOTBAR:] if slot[1] < HOTBAR else bag[:HOTBAR])


def _move_stacks(realm: Realm, actor: Actor, command: Command) -> None:
    cursor, items = actor.character.cursor, realm.items
    match command:
        case ClickSlot(slot):
            inventory.click(cursor, slot_of(actor, slot), items)
        case SplitSlot(slot):
            inventory.split(cursor, slot_of(actor, slot), items)
        case PutBack(slot):
            inventory.transfer(cursor, [slot_of(actor, slot)], items)
        case QuickMove(slot, most):
            inventory.transfer(slot_of(actor, slot), _partners(actor, slot), items, most)
        case SwapSlots(one, other):
            inventory.swap(slot_of(actor, one), slot_of(actor, other))
        case Toss(slot, count):
            toss(realm, actor, slot_of(actor, slot), count)
        case Tidy():
            inventory.tidy(actor.character.bag_slots[HOTBAR:], items)
            if actor.window and actor.window.tidies:
                inventory.tidy(actor.window.slots, items)


def _close(realm: Realm, actor: Actor, command: CloseWindow) -> None:
    if command.number == actor.windows_opened:
        actor.close_window()


def _craft(realm: Realm, actor: Actor, command: Craft) -> None:
    recipes, bag, window = realm.content.recipes, actor.character.bag, actor.window
    if command.recipe >= len(recipes) or not isinstance(window, BagWindow):
        return
    recipe = recipes[command.recipe]
    if recipe.at in window.stations and has_ingredients(recipe, bag, realm.items):
        batches = max(1, realm.items[recipe.makes].limit // recipe.count) if command.many else 1
        made = sum(craft(recipe, bag, realm.items) for _ in range(batches))
        actor.emit(Sound("craft") if made else NoRoom())


FEATURE = Feature(
    handlers={
        OpenBag: lambda realm, actor, _: actor.open(BagWindow(realm, actor)),
        CloseWindow: _close,
        Craft: _craft,
        **dict.fromkeys(
            (ClickSlot, SplitSlot, PutBack, QuickMove, SwapSlots, Toss, Tidy), _move_stacks
        ),
    }
)
