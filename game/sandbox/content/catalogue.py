"""Every item, sorted into shelves and in the order in which a player is likely to want them."""

import unicodedata
from collections.abc import Mapping
from functools import cached_property, lru_cache

from game.engine.text.readings import SearchIndex, spellings
from game.sandbox.content.everyday import is_called
from game.sandbox.content.items import GROUP, Recipe
from game.sandbox.content.registry import Content
from game.sandbox.content.sources import depths, natural_blocks
from game.sandbox.content.whereabouts import Whereabouts

SHELVES = {
    "all": "全部",
    "basics": "入门",
    "gear": "器具",
    "arms": "兵甲",
    "stations": "工位",
    "materials": "材料",
    "food": "食物",
    "medicine": "丹药",
    "travel": "出行",
    "circuits": "机关",
    "furniture": "家什",
    "building": "建材",
    "shapes": "阶栏",
    "ground": "土石",
    "nature": "草木",
}
# What the first days need, in the order that they need it. These are on their own shelves too.
BASICS = (
    *("planks", "stick", "workbench", "wooden_pick", "wooden_axe", "wooden_sword"),
    *("wooden_shovel", "wooden_hoe", "torch", "door", "furnace", "stone_pick", "stone_axe"),
    *("stone_sword", "stone_shovel", "stone_hoe", "wooden_shield", "chest", "thatch", "bed"),
    *("ladder", "birch_planks", "pine_planks", "peach_planks", "charcoal", "iron_ingot"),
    *("iron_pick", "iron_sword", "bucket", "bow", "arrow", "lantern"),
)
STRUCTURAL: tuple[str, ...] = ("cube", "slab", "stairs", "fence", "pillar", "pane", "bracket")
STRUCTURAL += ("roof", "wall", "railing", "beam", "bracket_set")
STAPLE = 8  # what more recipes than this need comes before its equals
WORKING = ("station", "furnace", "chest", "cupboard", "alchemy", "desk", "whetstone", "altar")


class Catalogue:
    def __init__(self, content: Content) -> None:
        self._content, items = content, content.items
        self.recipes: dict[str, list[Recipe]] = {}
        self._needed_by: dict[str, list[str]] = {}
        for recipe in content.recipes:
            self.recipes.setdefault(recipe.makes, []).append(recipe)
            for wanted in (*recipe.needs, recipe.at):
                self._needed_by.setdefault(wanted, []).append(recipe.makes)
        self._natural = {key for realm in content.realms for key in natural_blocks(content, realm)}
        self.shelves = {key: self._shelf(key) for key in items}

    @cached_property
    def _order(self) -> list[str]:
        content, items = self._content, self._content.items
        depth, never = depths(content), len(items)
        listed = {key: number for number, key in enumerate(items)}

        def steps(recipe: Recipe) -> int:
            return max(depth.get(need, never) for need in (*recipe.needs, recipe.at) if need)

        shelves = {shelf: number for number, shelf in enumerate(SHELVES)}

        def rank(key: str) -> tuple[int, ...]:
            """On each shelf, what is made comes first, by its steps from an empty hand."""
            ways, shelf = self.recipes.get(key, []), shelves[self.section(key)]
            if key in BASICS:
                return shelf, BASICS.index(key)
            if not ways or key in content.cut_forms:
                return shelf, never + 1, listed[key]
            return shelf, min(map(steps, ways)), len(self._made_from(key)) <= STAPLE, listed[key]

        return sorted(items, key=rank)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {key: number for number, key in enumerate(self._order)}

    def section(self, key: str) -> str:
        """The shelf that it is shown under, among all items."""
        return "basics" if key in BASICS else self.shelves[key]

    def _shelf(self, key: str) -> str:
        content, item = self._content, self._content.items[key]
        block = content.blocks.declared.get(key)
        if (
            {"vehicles", "rails"} & {*item.groups}
            or key in ("saddle", "lead")
            or item.use == "read_map"
        ):
            return "travel"
        if "circuits" in item.groups:
            return "circuits"
        if key in content.formulas or (not item.food and (item.heal or item.cures)):
            return "medicine"
        if item.food or item.effects:
            return "food"
        if (
            item.weapon
            or item.armour
            or item.guard
            or item.use in ("shoot", "crank", "dart", "throw")
        ):
            return "arms"
        if block is None:
            return "gear" if item.limit == 1 or (item.use and item.use != "dye") else "materials"
        if key in content.cut_forms:
            return "shapes"
        if block.behaviour in WORKING:
            return "stations"
        natural, plain = key in self._natural, block.shape in STRUCTURAL
        growing = block.sways or block.behaviour in ("stalk", "sapling") or "logs" in item.groups
        if growing or (natural and not plain and block.tool != "pick"):
            return "nature"
        if natural:
            return "ground"
        return "building" if plain and not any(block.light) else "furniture"

    def uses(self, key: str) -> list[str]:
        """What is made from it, or at it."""
        return sorted(self._made_from(key), key=self._places.__getitem__)

    def made_at(self, station: str) -> list[str]:
        made = {recipe.makes for recipe in self._content.recipes if recipe.at == station}
        return sorted(made, key=self._places.__getitem__)

    def handiest(self, wanted: str, stock: Mapping[str, int]) -> str:
        """Of a group, the one that is held, or else one that can be made from what is."""

        def fitness(key: str) -> tuple[bool, bool]:
            ways = (way.needs.items() for way in self.recipes.get(key, ()))
            return key in stock, any(all(stock.get(k, 0) >= n for k, n in way) for way in ways)

        return max(self._content.items.members(wanted), key=fitness)

    def _made_from(self, key: str) -> list[str]:
        names = (key, *(GROUP + group for group in self._content.items[key].groups))
        return [made for name in names for made in self._needed_by.get(name, ())]

    @cached_property
    def _names(self) -> SearchIndex:
        return SearchIndex([self._content.items[key].name for key in self._order])

    @cached_property
    def _told(self) -> dict[str, str]:
        """By item, its note and the names of its effects, its stations and who eats it."""
        effects, items, told = self._content.effects, self._content.items, {}
        for key, item in items.items():
            stations = (items[way.at] for way in self.recipes.get(key, ()) if way.at in items)
            eaters = (kind.name for kind in self._content.creatures.values() if key in kind.eats)
            names = (*(effects[each].name for each in item.effects), *(s.name for s in stations))
            told[key] = " ".join([item.note, *names, *eaters])
        return told

    def search(self, text: str, shelf: str = "all") -> list[str]:
        """By name, id, pinyin, initials or what they do; the closest first."""
        items, words = self._content.items, unicodedata.normalize("NFKC", text).casefold().split()
        keys = [k for k in self._order if shelf in ("all", self.shelves[k], self.section(k))]
        if not words:
            return keys
        sounding = set.intersection(*map(self._names.find, words))
        whole = self._names.find_whole(run := "".join(words))

        def closeness(key: str) -> int | None:
            name, place = items[key].name.casefold(), self._places[key]
            spelt = place in sounding and run in spellings(name)
            tests = (
                words in ([key], [name]),
                spelt and place in whole,
                is_called(items[key], run),
                spelt,
                place in whole,
                all(word in name for word in words),
                all(any(part.startswith(w) for part in (key, *key.split("_"))) for w in words),
                place in sounding,
                run == SHELVES[self.shelves[key]],
                all(word in f"{name} {self._told[key]}" for word in words),
            )
            return tests.index(True) if any(tests) else None

        found = {key: rank for key in keys if (rank := closeness(key)) is not None}
        return sorted(found, key=found.__getitem__)


@lru_cache(1)
def whereabouts(content: Content, land: str) -> Whereabouts:
    return Whereabouts(content, land)


@lru_cache(1)
def catalogue(content: Content) -> Catalogue:
    return Catalogue(content)
