"""Where items come from, other than recipes, and how far each is from an empty hand."""

import itertools
from collections.abc import Iterable, Iterator
from functools import lru_cache

from game.sandbox.sim.content import Content, Nature
from game.sandbox.sim.hooks import Source
from game.sandbox.sim.items import GROUP
from game.sandbox.sim.simulation import Rules

LUCK = 7  # steps; spoils, loot and trades count as this far off, whatever they need


def natural_blocks(nature: Nature) -> set[str]:
    found = set(nature.veins)
    for biome in nature.biomes.values():
        trees = [nature.species[name] for name in biome.trees]
        found |= {biome.top, biome.soil, *biome.plants}
        found |= {block for tree in trees for block in (tree.trunk, tree.leaves) if block}
    return found


def digging(
    content: Content, blocks: Iterable[str], *needs: str, verb: str = "采集"
) -> Iterator[Source]:
    """What these blocks yield to the weakest tool that will do."""
    for block_id in sorted(blocks):
        block = content.blocks.declared[block_id]
        tools = (
            (item.level, item.durability, key)
            for key, item in content.items.items()
            if item.tool == block.tool and item.level >= block.level
        )
        tool = [min(tools)[-1]] if block.level else []
        items = [block_id] if block.yields is None else [each.item for each in block.yields]
        for item in items if block.hardness >= 0 else ():
            yield Source(item, verb + block.name, (*tool, *needs))


def home_sources(content: Content) -> Iterator[Source]:
    declared, natural = content.blocks.declared, natural_blocks(content.nature)
    yield from digging(content, natural | {"slate", "clay", "ice"})
    yield from digging(content, ["obsidian"], "water_bucket")
    for key in sorted(natural):
        if declared[key].sways and declared[key].yields is not None:
            yield Source(key, "用剪刀剪下", ["shears"])
        if "turf" in declared[key].groups:
            yield Source(key, "用铲子整块铲起", [f"{GROUP}shovels"])
    for key, item in content.items.items():
        if item.block and declared[item.block].behaviour == "crop":
            yield from digging(
                content, [declared[item.block].becomes], key, f"{GROUP}hoes", verb="收获"
            )
        if item.use == "pour":
            yield Source(key, f"用水桶舀起{declared[item.block].name}", ["bucket"])


@lru_cache(1)
def all_sources(content: Content, rules: Rules) -> list[Source]:
    return [*home_sources(content), *(source for each in rules.sources for source in each(content))]


@lru_cache(1)
def depths(content: Content, rules: Rules) -> dict[str, int]:
    """For each item and group that can be had, the fewest steps to it from an empty hand."""
    home = len(list(home_sources(content)))
    ways = [
        (source.item, {*source.needs}, 0 if number < home else LUCK)
        for number, source in enumerate(all_sources(content, rules))
    ]
    ways += [(recipe.makes, {*recipe.needs, recipe.at} - {""}, 0) for recipe in content.recipes]
    found: dict[str, int] = {}  # groups too
    for depth in itertools.count():
        had = found.keys()
        fresh = [item for item, needs, least in ways if least <= depth and needs <= had]
        if not fresh and depth >= LUCK:
            break
        for item in fresh:
            for name in (item, *(GROUP + group for group in content.items[item].groups)):
                found.setdefault(name, depth)
        ways = [way for way in ways if way[0] not in found]
    return found
