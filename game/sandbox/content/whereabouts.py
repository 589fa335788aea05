"""Where each item is found, and what it is good for besides recipes: lines for the recipe book."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from game.sandbox.content.creatures import Habitat
from game.sandbox.content.nature import Vein
from game.sandbox.content.registry import Content
from game.sandbox.content.sources import Source, all_sources, blocks_of

MOST_PLACES = 4
EVERYWHERE = 14  # biomes, beyond which naming some would mislead
DEPTHS = ((8, "地底最深处"), (20, "地下深处"), (40, "地下中层"), (999, "地下浅处"))  # by top
HOURS = {"day": "", "night": "夜里", "dark": "暗处", "any": ""}
MEDIA = {"water": "水里", "air": "空中", "ground": ""}


def listed(names: Iterable[str], most: int = MOST_PLACES) -> str:
    distinct = list(dict.fromkeys(filter(None, names)))
    return "、".join(distinct[:most]) + "等" * (len(distinct) > most)


def _depth(vein: Vein, land: str) -> list[str]:
    highest = (land == "continents" and vein.barren[0]) or vein.heights[1]
    return [
        next(words for top, words in DEPTHS if highest <= top),
        "高山" * (vein.mountains > 0),
    ]


class Whereabouts:
    """For one land, since each has biomes and places of its own."""

    def __init__(self, content: Content, land: str) -> None:
        self._content, self._land = content, land
        self._biomes = {key: b for key, b in content.biomes.items() if b.found_in(land)}

    @cached_property
    def _sources(self) -> dict[str, list[Source]]:
        found = defaultdict(list)
        for source in all_sources(self._content):
            found[source.item].append(source)
        return found

    @cached_property
    def _grounds(self) -> dict[str, list[str]]:
        """By block, the names of where it lies."""
        content = self._content
        found: dict[str, list[str]] = defaultdict(list)
        for key, vein in content.veins.items():
            found[key] += _depth(vein, self._land)
        for key, biome in self._biomes.items():
            for block in blocks_of(content, key):
                found[block].append(biome.name)
        return found

    def _places(self, habitat: Habitat) -> list[str]:
        if habitat.biomes:
            return [self._biomes[key].name for key in habitat.biomes if key in self._biomes]
        realm = self._content.realms[habitat.realm]
        return [realm.name if realm.needs else "洞穴" if habitat.where == "caves" else "各地"]

    def _haunts(self, creature: str) -> str:
        """Its biomes and the places that it guards, and what all its habitats have in common."""
        content, habitats = self._content, self._content.creatures[creature].spawn
        styles = (style for style in content.styles.values() if creature in style.guards)
        kinds = (content.structures[style.kind] for style in styles)
        names = [name for habitat in habitats for name in self._places(habitat)]
        names += [kind.name for kind in kinds if self._land in kind.lands]
        traits = {HOURS[each.light] for each in habitats}, {MEDIA[each.medium] for each in habitats}
        shared = [words.pop() for words in traits if len(words) == 1]
        return "，".join(filter(None, (listed(names), *shared)))

    def found(self, item: str) -> list[str]:
        """A line for each way, such as “采集人参（青松岭）”."""
        lines = []
        for source in self._sources.get(item, ()):
            places = self._grounds.get(source.block, [])
            where = "许多地方都有" if len(places) > EVERYWHERE else listed(places)
            if source.creature:
                where = self._haunts(source.creature)
            tool = source.tool and f"要{self._content.items[source.tool].name}"
            aside = "；".join(filter(None, (where, tool)))
            lines.append(source.how + f"（{aside}）" * bool(aside))
        return list(dict.fromkeys(lines))

    def purposes(self, item: str) -> list[str]:
        return [
            f"{what}：{text}" for what, names in self._purposes(item) if (text := listed(names, 6))
        ]

    def _purposes(self, item: str) -> Iterator[tuple[str, Iterable[str]]]:
        content, items = self._content, self._content.items
        creatures = content.creatures.values()
        yield "可喂", (kind.name for kind in creatures if item in kind.eats)
        yield "可吓退", (kind.name for kind in creatures if item in kind.fears)
        yield (
            "可召唤",
            (
                boss.name
                for boss in content.tables.bosses.values()
                if item in (boss.offering, boss.altar)
            ),
        )
        yield "可驱动", (kind.name for kind in content.vehicles.values() if kind.fuel == item)
        yield (
            "可画符",
            (
                talisman.name
                for talisman in content.talismans.values()
                if any(items.matches(item, need) for grade in talisman.needs for need in grade)
            ),
        )
        yield (
            "可卖给",
            (
                trade.title
                for trade in content.trades.values()
                if any(items.matches(item, offer.item) for offer in trade.buys)
            ),
        )
