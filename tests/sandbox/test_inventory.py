from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from game.sandbox.common import inventory
from game.sandbox.common.crafting import craft
from game.sandbox.common.inventory import Stack, totals
from game.sandbox.common.player import BAG
from game.sandbox.storage.character import Character
from tests.sandbox.worlds import content

ITEMS = content().items
KINDS = [
    "log",
    "planks",
    "birch_planks",
    "stick",
    "coal",
    "iron_helmet",
    "wooden_pick",
    "bucket",
    "gone:item",
]
STACKS = st.sampled_from(KINDS).flatmap(
    lambda item: st.builds(Stack, st.just(item), st.integers(1, ITEMS[item].limit))
)
BAGS = st.lists(STACKS | st.none(), min_size=BAG, max_size=BAG)
MOVES = st.tuples(
    st.sampled_from(["click", "split", "swap", "quick", "tidy"]),
    st.integers(0, 39),
    st.integers(0, 39),
)


@settings(max_examples=100)
@given(BAGS, st.lists(MOVES, max_size=30))
def test_no_move_makes_or_loses_an_item(bag, moves):
    player = Character((0, 0, 0), bag=bag)
    before, slots = totals(bag), player.bag_slots + player.worn_slots(ITEMS)
    for move, one, other in moves:
        if move == "swap":
            inventory.swap(slots[one], slots[other])
        elif move == "quick":
            inventory.transfer(slots[one], slots[other:], ITEMS)
        elif move == "tidy":
            inventory.tidy(player.bag_slots[one:], ITEMS)
        else:
            getattr(inventory, move)(player.cursor, slots[one], ITEMS)
        assert totals([*player.bag, *player.worn, *player.carried]) == before
        for slot in (*slots, player.cursor):
            assert not slot.stack or (
                slot.accepts(slot.stack.item)
                and 0 < slot.stack.count <= ITEMS[slot.stack.item].limit
            )


@settings(max_examples=100)
@given(
    BAGS,
    st.sampled_from(
        [
            r
            for r in content().recipes
            if r.makes in ("planks", "stick", "torch", "wooden_pick", "chest")
        ]
    ),
)
def test_crafting_takes_exactly_the_recipe_or_nothing(bag, recipe):
    before = totals(bag)
    if not craft(recipe, bag, ITEMS):
        assert totals(bag) == before
        return
    used = before + Counter({recipe.makes: recipe.count})
    used.subtract(totals(bag))
    assert min(used.values()) >= 0
    assert used.total() == sum(recipe.needs.values())
    for wanted, count in recipe.needs.items():
        assert sum(n for item, n in used.items() if ITEMS.matches(item, wanted)) == count


def test_a_full_bag_refuses_to_craft_unless_room_is_freed():
    planks = next(recipe for recipe in content().recipes if recipe.makes == "planks")
    assert not craft(planks, [Stack("log", 2)], ITEMS)
    bag = [Stack("log", 1)]
    assert craft(planks, bag, ITEMS)
    assert bag == [Stack("planks", 4)]
