"""The catalogue's items, and every way of taking one."""

from game.engine.input.events import Action, Button, Gesture
from game.engine.ui.controls.scroll import ListView
from game.engine.ui.widget import Size, Widget
from game.sandbox.client.client import Client
from game.sandbox.client.ui.icons import SLOT
from game.sandbox.client.ui.windows.slots import Carrier, SlotView
from game.sandbox.common.inventory import Stack
from game.sandbox.common.player import HOTBAR
from game.sandbox.protocol.commands import CURSOR, Select, SetSlots, SlotId, TakeItem, Toss

CELL = SLOT + 2
DOUBLE_CLICK = 0.35  # seconds
TILES_A_FRAME = 30  # a whole page at once would hold up the frame


def to_hotbar(client: Client, item: str) -> None:
    """Into the hand: from where it already is, in an empty slot, or in place of what is held."""
    there = [stack and stack.item for stack in client.status.bag[:HOTBAR]]
    place = next((there.index(each) for each in (item, None) if each in there), None)
    place = client.status.selected if place is None else place
    if there[place] != item:
        client.send(SetSlots(((("bag", place), Stack(item, client.items[item].limit)),)))
    client.send(Select(place))


class Tile(SlotView):
    """A slot that never runs out. What is put on it is gone."""

    endless = True

    def __init__(self, carrier: Carrier, item: str) -> None:
        super().__init__(carrier, CURSOR, f"item.{item}")
        self._item, self._limit = item, carrier.client.items[item].limit
        self._text = carrier.client.items[item].name
        self._since_click = DOUBLE_CLICK

    @property
    def stack(self) -> Stack:
        return Stack(self._item)

    def step(self, dt: float) -> None:
        self._since_click += dt

    def _put(self, slot: SlotId, count: int) -> None:
        self._client.send(SetSlots(((slot, self.stack.resized(min(count, self._limit))),)))

    def activated(self) -> None:
        """A finger, a gamepad or Enter fills the hotbar at once."""
        if self._client.status.cursor:
            self._carrier.destroy_carried()
        else:
            to_hotbar(self._client, self._item)

    def _click(self, button: Button) -> None:
        carried = self._client.status.cursor
        count = carried.count if carried and carried.item == self._item else 0
        doubled, self._since_click = self._since_click < DOUBLE_CLICK, 0.0
        if self._carrier.quick or "shift" in self.desktop.input.keys.down:
            self._client.send(TakeItem(self._item, many=True))
        elif carried and not count:
            self._carrier.destroy_carried()
        elif button is Button.MIDDLE:
            self._put(CURSOR, self._limit)
        elif button is Button.LEFT and doubled and count == 1:
            self._put(CURSOR, 0)
            to_hotbar(self._client, self._item)
        else:
            self._put(CURSOR, count - 1 if count and button is Button.RIGHT else count + 1)

    def on_tap(self, gesture: Gesture) -> None:
        if gesture.button is Button.FINGER:
            self.activate()
        else:
            self._click(gesture.button)

    def wants_drag(self, gesture: Gesture) -> bool:
        """A finger that goes up or down scrolls, unless it has first rested on the item."""
        sideways = abs(gesture.offset[0]) > abs(gesture.offset[1])
        return gesture.button is not Button.FINGER or gesture.held or sideways

    def _split(self) -> None:
        self._put(CURSOR, self._limit)

    def _lift(self, gesture: Gesture) -> None:
        self._split()

    def _put_back(self) -> None:
        self._put(CURSOR, 0)

    def on_wheel(self, notches: int) -> bool:
        return False

    def answer(self, action: Action) -> bool:
        if not action.pressed:
            return False
        if action.id.startswith("slot_"):
            self._put(("bag", int(action.id[-1]) - 1), self._limit)
        elif action.id == "split":
            self._split()
        elif action.id == "drop" and not (self._client.status.cursor or self.desktop.shows_focus):
            self._put(CURSOR, self._limit if "control" in self.desktop.input.keys.down else 1)
            self._client.send(Toss(CURSOR))
        else:
            return False
        return True


class Tiles(ListView):
    """Only the rows in view exist, however many items there are."""

    def __init__(self, carrier: Carrier) -> None:
        self.items: list[str] = []
        self._carrier, self._made = carrier, 0  # in this frame
        super().__init__(0, CELL, lambda n: self._filled(n, Widget(padding=0.5)))

    def _filled(self, index: int, cell: Widget) -> Widget:
        if not cell.children and (self._made < TILES_A_FRAME or self.desktop.services.scripted):
            self._made += 1
            cell.add(Tile(self._carrier, self.items[index]))
        return cell

    def step(self, dt: float) -> None:
        super().step(dt)
        for index, cell in self.in_view.items():
            self._filled(index, cell)
        self._made = 0

    def scroll_to(self, offset: float) -> None:
        self._made = 0  # the focus may be about to land there
        super().scroll_to(offset)

    def show(self, items: list[str]) -> None:
        self.items = items
        self.reload(len(items))
        self.scroll_to(0)

    def cell_size(self, room: float) -> Size:
        side = max(CELL, self.finger + 1)
        return room / max(1, room // side), side
