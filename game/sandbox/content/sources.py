"""Where items come from, other than recipes, and how far each is from an empty hand."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from game.sandbox.content.alchemy import DROSS, FUEL, FURNACE
from game.sandbox.content.catches import BAIT, ROD
from game.sandbox.content.items import GROUP
from game.sandbox.content.loot import COIN, PLAYED_ON
from game.sandbox.content.nature import HOME_REALM
from game.sandbox.content.registry import Content
from game.sandbox.voxels.blocks import Block

RARE = 7  # steps; spoils, loot and trades count as this far off, whatever they need


class Source(NamedTuple):
    item: str
    how: str  # such as “挖掘煤矿”
    needs: Sequence[str] = ()  # items or groups, all of which it takes
    common: bool = False
    block: str = ""  # that is dug for it
    tool: str = ""  # the weakest that will do
    creature: str = ""  # that it comes from


def blocks_of(content: Content, biome_id: str) -> set[str]:
    """What lies and grows in a biome."""
    biome = content.biomes[biome_id]
    trees = [content.species[name] for name in biome.trees | biome.scatter]
    found = {biome.top, biome.soil, *biome.plants, *biome.afloat, *biome.rock}
    found |= {*biome.hanging, *biome.ores, *biome.patches}
    found |= {block for tree in trees for block in (tree.trunk, tree.leaves) if block}
    if bed := content.tables.seabeds.get(biome_id):
        found |= {*bed.plants, *bed.thickets, *bed.reefs}
    return found


def natural_blocks(content: Content, realm: str) -> set[str]:
    found = {block for biome in content.biomes_of(realm) for block in blocks_of(content, biome)}
    if realm == HOME_REALM:
        rivers = content.tables.seabeds["fresh"]
        found |= {*content.veins, *rivers.plants, *rivers.thickets}
    return found - {"air"}


def weakest_tool(content: Content, block: Block) -> str:
    """Of those that get anything from it."""
    return min(
        (item.level, item.durability, key)
        for key, item in content.items.items()
        if item.tool == block.tool and item.level >= block.level
    )[-1]


def _digging(
    content: Content, blocks: Iterable[str], verb: str, needs: Sequence[str], common: bool
) -> Iterator[Source]:
    """What these blocks yield to the weakest tool that will do."""
    for block_id in sorted(blocks):
        block = content.blocks.declared[block_id]
        tool = [weakest_tool(content, block)] if block.level else []
        items = [block_id] if block.yields is None else [each.item for each in block.yields]
        for item in items if block.hardness >= 0 else ():
            yield Source(item, verb + block.name, (*tool, *needs), common, block_id, "".join(tool))


def _gathering(content: Content, realm: str) -> Iterator[Source]:
    natural, needs = natural_blocks(content, realm), content.realms[realm].needs
    where, common = f"在{content.realms[realm].name}" * bool(needs), not needs
    yield from _digging(content, natural, f"{where}采集", needs, common)
    for key in sorted(natural):
        block = content.blocks.declared[key]
        if block.sways and block.item and block.yields is not None:
            yield Source(key, f"{where}用剪刀剪下", ["shears", *needs], common, key)
        if "turf" in block.groups:
            yield Source(key, f"{where}用铲子整块铲起", [f"{GROUP}shovels", *needs], common, key)


def _farming(content: Content) -> Iterator[Source]:
    for key, item in content.items.items():
        block = content.blocks.declared.get(item.block)
        if block and block.behaviour == "crop":
            yield from _digging(content, [block.becomes], "收获", [key, f"{GROUP}hoes"], True)
        if block and item.use == "pour":
            yield Source(key, f"用水桶舀起{block.name}", ["bucket"], True)


def _finding(content: Content) -> Iterator[Source]:
    for key, kind in content.creatures.items():
        verb = "击败" if kind.hostile else "猎取"
        yield from (Source(each.item, verb + kind.name, creature=key) for each in kind.drops)
        yield from (Source(item, how, creature=key) for item, how in kind.gives.items())
    for loot in content.loot.values():
        items = (*(each.item for each in loot.holds), *filter(None, loot.odds))
        yield from (Source(item, loot.how, loot.needs) for item in items)
        yield from _digging(content, loot.blocks, loot.how, loot.needs, loot.common)
    for item, catch in content.catches.items():
        yield Source(item, catch.how, [ROD, *[BAIT] * catch.needs_bait])
    yield Source(DROSS, "炼丹失败", [FURNACE])
    for pill, formula in content.formulas.items():
        herbs = (herb for place in range(3) for herb in formula.choices(place, content.herbs)[:1])
        yield Source(pill, "在丹炉里试出丹方", [FURNACE, FUEL, *herbs])
    for trade in content.trades.values():
        yield from (Source(each.item, f"向{trade.title}买", [COIN]) for each in trade.sells)
        yield from (Source(COIN, "把东西卖给村民", [each.item]) for each in trade.buys)
    for item, prize in content.prizes.items():
        needs = [PLAYED_ON[prize.game]] if prize.game else list(PLAYED_ON.values())
        where = content.items[needs[0]].name if prize.game else "小游戏"
        yield Source(item, f"玩{where}，累计 {prize.achievements} 个成就", needs)


@lru_cache(1)
def all_sources(content: Content) -> list[Source]:
    """The common ones first."""
    gathered = (source for realm in content.realms for source in _gathering(content, realm))
    found = (*gathered, *_farming(content), *_finding(content))
    return sorted(found, key=lambda source: not source.common)


@lru_cache(1)
def depths(content: Content) -> dict[str, int]:
    """For each item and group that can be had, the fewest steps to it from an empty hand."""
    ways = [(s.item, {*s.needs}, 0 if s.common else RARE) for s in all_sources(content)]
    ways += [(recipe.makes, {*recipe.needs, recipe.at} - {""}, 0) for recipe in content.recipes]
    found: dict[str, int] = {}  # groups too
    for depth in itertools.count():
        had = found.keys()
        fresh = [item for item, needs, least in ways if least <= depth and needs <= had]
        if not fresh and depth >= RARE:
            break
        for item in fresh:
            for name in (item, *(GROUP + group for group in content.items[item].groups)):
                found.setdefault(name, depth)
        ways = [way for way in ways if way[0] not in found]
    return found
