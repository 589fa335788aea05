"""Stacks, slots, and every way of moving items between them, none of which makes or loses one."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, NamedTuple

import msgspec
from msgspec.structs import replace

from game.sandbox.common.bounds import Text
from game.sandbox.content.effects import GRADES
from game.sandbox.content.items import Count, Items

Grade = Annotated[int, msgspec.Meta(ge=1, le=GRADES)]


class Stack(msgspec.Struct, frozen=True, array_like=True):
    item: Text
    count: Count = 1
    wear: Annotated[int, msgspec.Meta(ge=0, le=2**31)] = 0
    talismans: Annotated[tuple[tuple[Text, Grade], ...], msgspec.Meta(max_length=16)] = ()

    def resized(self, count: int) -> "Stack | None":
        return replace(self, count=count) if count > 0 else None


Contents = list[Stack | None]


def _anything(item: str) -> bool:
    return True


class Slot(NamedTuple):
    contents: Contents
    place: int
    accepts: Callable[[str], bool] = _anything

    @property
    def stack(self) -> Stack | None:
        return self.contents[self.place]

    def set(self, stack: Stack | None) -> None:
        self.contents[self.place] = stack

    def take(self, most: int) -> Stack | None:
        if not (stack := self.stack):
            return None
        self.set(stack.resized(stack.count - most))
        return stack.resized(min(most, stack.count))


def slots(contents: Contents, places: Iterable[int] | None = None) -> list[Slot]:
    return [Slot(contents, place) for place in (range(len(contents)) if places is None else places)]


def totals(stacks: Iterable[Stack | None]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for stack in filter(None, stacks):
        counts[stack.item] += stack.count
    return counts


def room(slot: Slot, stack: Stack, items: Items) -> int:
    there = slot.stack
    if not slot.accepts(stack.item) or (
        there
        and (there.item, there.wear, there.talismans) != (stack.item, stack.wear, stack.talismans)
    ):
        return 0
    if stack.item not in items:  # without its pack, nobody knows whether it stacks
        return 0 if there else stack.count
    return max(0, items[stack.item].limit - (there.count if there else 0))


def stow(stack: Stack, targets: Sequence[Slot], items: Items) -> Stack | None:
    """Top up matching stacks, then fill empty slots. Returns what did not fit."""
    left = stack.count
    for slot in sorted(targets, key=lambda slot: slot.stack is None):
        if moved := min(left, room(slot, stack, items)):
            slot.set(stack.resized(moved + (slot.stack.count if slot.stack else 0)))
            left -= moved
    return stack.resized(left)


def transfer(source: Slot, targets: Sequence[Slot], items: Items, most: int | None = None) -> int:
    """Move as much as fits, and return how many that was."""
    if not (stack := source.stack):
        return 0
    offered = replace(stack, count=min(most or stack.count, stack.count))
    others = [t for t in targets if t.contents is not source.contents or t.place != source.place]
    left = stow(offered, others, items)
    moved = offered.count - (left.count if left else 0)
    source.set(stack.resized(stack.count - moved))
    return moved


def swap(one: Slot, other: Slot) -> None:
    first, second = one.stack, other.stack
    if (not first or other.accepts(first.item)) and (not second or one.accepts(second.item)):
        one.set(second)
        other.set(first)


def click(hand: Slot, slot: Slot, items: Items) -> None:
    """Pick up, put down, merge or swap; from a slot that only gives, add to what is in hand."""
    if hand.stack and not slot.accepts(hand.stack.item):
        transfer(slot, [hand], items)
    elif not transfer(hand, [slot], items):
        swap(hand, slot)


def split(hand: Slot, slot: Slot, items: Items) -> None:
    """With an empty hand take half; otherwise put down one."""
    if hand.stack:
        transfer(hand, [slot], items, 1)
    elif slot.stack:
        transfer(slot, [hand], items, (slot.stack.count + 1) // 2)


def tidy(targets: Sequence[Slot], items: Items) -> None:
    """Merge stacks and put them in the catalogue's order."""
    for number, slot in enumerate(targets):
        transfer(slot, targets[:number], items)
    order = {item: number for number, item in enumerate(items)}
    stacks = sorted(
        (slot.stack for slot in targets),
        key=lambda stack: (order.get(stack.item, -1), -stack.count) if stack else (len(order), 0),
    )
    for slot, stack in zip(targets, stacks, strict=True):
        slot.set(stack)
