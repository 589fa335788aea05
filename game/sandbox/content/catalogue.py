"""Every item, sorted into shelves and in the order in which a player is likely to want them."""

import unicodedata
from functools import lru_cache

from game.sandbox.content.items import GROUP, Recipe
from game.sandbox.content.registry import Content
from game.sandbox.content.sources import all_sources, depths

SHELVES = {
    "all": "全部",
    "gear": "器具",
    "food": "食物",
    "building": "建材",
    "furniture": "家什",
    "circuits": "机关",
    "materials": "材料",
    "nature": "草木",
}
STRUCTURAL = ("cube", "slab", "stairs", "fence", "pillar", "pane", "bracket")
STAPLE = 8  # what more recipes than this need comes before its equals
WORKING = ("station", "furnace", "chest", "cupboard")


class Catalogue:
    def __init__(self, content: Content) -> None:
        self._content, items = content, content.items
        self.recipes: dict[str, list[Recipe]] = {}
        self._needed_by: dict[str, list[str]] = {}
        for recipe in content.recipes:
            self.recipes.setdefault(recipe.makes, []).append(recipe)
            for wanted in (*recipe.needs, recipe.at):
                self._needed_by.setdefault(wanted, []).append(recipe.makes)
        self.sources: dict[str, list[str]] = {}
        for source in all_sources(content):
            self.sources.setdefault(source.item, []).append(source.how)
        self._shelves = {key: self._shelf(key) for key in items}
        depth, never = depths(content), len(items)
        listed = {key: number for number, key in enumerate(items)}

        def steps(recipe: Recipe) -> int:
            return max(depth.get(need, never) for need in (*recipe.needs, recipe.at) if need)

        def rank(key: str) -> tuple[int, ...]:
            """What is made comes first, by its steps from an empty hand; then what is found."""
            ways, shelf = self.recipes.get(key, []), list(SHELVES).index(self._shelves[key])
            if not ways:
                return 2, shelf, listed[key]
            staple = len(self._made_from(key)) > STAPLE
            return key in content.cut_forms, min(map(steps, ways)), not staple, shelf, listed[key]

        self._order = sorted(items, key=rank)
        self._places = {key: number for number, key in enumerate(self._order)}

    def _shelf(self, key: str) -> str:
        item = self._content.items[key]
        block = self._content.blocks.declared.get(key)
        if "circuits" in item.groups:
            return "circuits"
        if item.food or item.heal or item.effects:
            return "food"
        if block is None:
            return "gear" if item.limit == 1 or (item.use and item.use != "dye") else "materials"
        if block.sways or block.behaviour == "stalk":
            return "nature"
        plain = block.shape in STRUCTURAL and block.behaviour not in WORKING
        return "building" if plain and not any(block.light) else "furniture"

    def uses(self, key: str) -> list[str]:
        """What is made from it, or at it."""
        return sorted(self._made_from(key), key=self._places.__getitem__)

    def _made_from(self, key: str) -> list[str]:
        names = (key, *(GROUP + group for group in self._content.items[key].groups))
        return [made for name in names for made in self._needed_by.get(name, ())]

    def search(self, text: str, shelf: str = "all") -> list[str]:
        """Items whose name or id has every word, then those whose note does."""
        items, words = self._content.items, unicodedata.normalize("NFKC", text).casefold().split()
        keys = [key for key in self._order if shelf in ("all", self._shelves[key])]
        named = [
            key for key in keys if all(w in f"{key} {items[key].name}".casefold() for w in words)
        ]
        named.sort(key=lambda key: words not in ([key], [items[key].name.casefold()]))
        noted = [key for key in keys if words and all(w in items[key].note for w in words)]
        return list(dict.fromkeys(named + noted))


@lru_cache(1)
def catalogue(content: Content) -> Catalogue:
    return Catalogue(content)
