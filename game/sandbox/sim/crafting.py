"""Making things from recipes."""

from itertools import product

from game.sandbox.sim.inventory import Contents, Stack, slots, stow
from game.sandbox.sim.items import GROUP, Items, Recipe
from game.sandbox.sim.simulation import Simulation

STATION_REACH = 6  # so that any that the hand can reach counts


def stock(contents: Contents, wanted: str, items: Items) -> int:
    return sum(stack.count for stack in contents if stack and items.matches(stack.item, wanted))


def _after_taking(recipe: Recipe, contents: Contents, items: Items) -> Contents | None:
    left, leftovers = contents.copy(), []
    # Named items first, so that a group does not use up what another line needs.
    for wanted, count in sorted(recipe.needs.items(), key=lambda need: need[0].startswith(GROUP)):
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


def has_ingredients(recipe: Recipe, contents: Contents, items: Items) -> bool:
    return all(stock(contents, wanted, items) >= count for wanted, count in recipe.needs.items())


def craft(recipe: Recipe, contents: Contents, items: Items) -> bool:
    """All or nothing: False, with nothing changed, if an ingredient or the room is lacking."""
    left = _after_taking(recipe, contents, items)
    if left is None or stow(Stack(recipe.makes, recipe.count), slots(left), items):
        return False
    contents[:] = left
    return True


def stations_near(sim: Simulation) -> set[str]:
    """The `at` of every recipe that can be made where the player stands."""
    x, y, z = sim.body.cell
    span = range(-STATION_REACH, STATION_REACH + 1)
    states = {sim.land.get(x + dx, y + dy, z + dz) for dx, dy, dz in product(span, repeat=3)}
    return {"", *(state.id for state in states if state.block.behaviour == "station")}
