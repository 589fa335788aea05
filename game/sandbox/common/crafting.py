"""Making things from recipes."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from game.sandbox.common.inventory import Contents, Stack, slots, stow
from game.sandbox.content.items import GROUP, Items, Recipe


def stock(contents: Iterable[Stack | None], wanted: str, items: Items) -> int:
    return sum(stack.count for stack in contents if stack and items.matches(stack.item, wanted))


def holdings(contents: Iterable[Stack | None], items: Items) -> Counter[str]:
    """The `stock` of every item and group at once."""
    counts: Counter[str] = Counter()
    for stack in filter(None, contents):
        for name in (stack.item, *(GROUP + group for group in items[stack.item].groups)):
            counts[name] += stack.count
    return counts


def _after_taking(needs: Mapping[str, int], contents: Contents, items: Items) -> Contents | None:
    left, leftovers = contents.copy(), []
    # Named items first, so that a group does not use up what another line needs.
    for wanted, count in sorted(needs.items(), key=lambda need: need[0].startswith(GROUP)):
        for slot in reversed(slots(left)):
            if count and slot.stack and items.matches(slot.stack.item, wanted):
                taken = slot.take(count)
                assert taken
                count -= taken.count
                if remains := items[taken.item].leaves:
                    leftovers.append(Stack(remains, taken.count))
        if count:
            return None
    return None if any(stow(stack, slots(left), items) for stack in leftovers) else left


def has_ingredients(recipe: Recipe, contents: Sequence[Stack | None], items: Items) -> bool:
    return all(stock(contents, wanted, items) >= count for wanted, count in recipe.needs.items())


def spend(needs: Mapping[str, int], contents: Contents, items: Items) -> bool:
    """All or nothing."""
    if (left := _after_taking(needs, contents, items)) is not None:
        contents[:] = left
    return left is not None


def craft(recipe: Recipe, contents: Contents, items: Items) -> bool:
    """All or nothing: False, with nothing changed, if an ingredient or the room is lacking."""
    left = _after_taking(recipe.needs, contents, items)
    if left is None or stow(Stack(recipe.makes, recipe.count), slots(left), items):
        return False
    contents[:] = left
    return True
