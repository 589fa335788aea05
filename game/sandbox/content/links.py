"""Checks that everything which an entry names exists, in the game's own content and in packs."""

from collections.abc import Container, Iterable, Iterator
from typing import get_args

from game.sandbox.content.airs import Air
from game.sandbox.content.alchemy import Formula, Herb
from game.sandbox.content.catches import Catch
from game.sandbox.content.combat import BossKind
from game.sandbox.content.creatures import CreatureKind
from game.sandbox.content.effects import Talisman
from game.sandbox.content.errands import ErrandKind
from game.sandbox.content.goals import Goal
from game.sandbox.content.items import GROUP, Item, Recipe
from game.sandbox.content.loot import PLAYED_ON, Loot, Prize, Trade
from game.sandbox.content.nature import Biome, Seabed, Species, TreeForm, Vein
from game.sandbox.content.realms import RealmKind
from game.sandbox.content.registry import Content
from game.sandbox.content.structures import Design, StructureKind, Style
from game.sandbox.content.vehicles import VehicleKind
from game.sandbox.voxels.blocks import Block, Yield

# A field, the names in it, and those that it may hold.
Links = Iterator[tuple[str, Iterable[str], Container[str]]]


def check_links(content: Content) -> None:
    tables, links = content.tables, _Links(content)
    for kind, key in tables.origins:
        if check := getattr(links, kind, None):
            for field, names, known in check(key, getattr(tables, kind)[key]):
                for name in filter(None, names):
                    tables.require(kind, key, field, name, known)


def _items(yields: Iterable[Yield]) -> list[str]:
    return [each.item for each in yields]


class _Links:
    """One method for each kind of content that names others."""

    def __init__(self, content: Content) -> None:
        self._content, self._items, self._blocks = content, content.items, content.blocks.declared
        groups = {group for item in self._items.values() for group in item.groups}
        self._ingredients = {*self._items, *(GROUP + group for group in groups)}
        self._grounds = {
            *self._blocks,
            *(g for block in self._blocks.values() for g in block.groups),
        }
        self._trees = {k for k, each in content.species.items() if each.form in get_args(TreeForm)}
        self._supports = {"solid", *self._grounds}

    def blocks(self, key: str, block: Block) -> Links:
        yield "yields", _items(block.yields or ()), self._items
        yield "support", block.support, self._supports
        if block.behaviour == "sapling":
            yield "becomes", [block.becomes], self._trees
        elif block.behaviour == "coffer":
            yield "behaviour", [key], self._content.loot
        elif block.behaviour not in ("pastime", "arcade"):
            yield "becomes", [block.becomes], self._blocks

    def items(self, key: str, item: Item) -> Links:
        yield "block", [item.block], self._blocks
        yield "leaves", [item.leaves], self._items
        yield "weapon", [item.weapon], self._content.tables.weapons
        yield "effects", item.effects, self._content.effects
        yield "cures", item.cures, self._content.effects

    def bosses(self, key: str, kind: BossKind) -> Links:
        yield "", [key], self._content.loot
        yield "altar", [kind.altar], self._blocks
        yield "offering", [kind.offering], self._items

    def talismans(self, key: str, talisman: Talisman) -> Links:
        yield "needs", (name for grade in talisman.needs for name in grade), self._ingredients
        yield "inflicts", talisman.inflicts, self._content.effects

    def herbs(self, key: str, herb: Herb) -> Links:
        yield "", [key], self._items

    def formulas(self, key: str, formula: Formula) -> Links:
        yield "", [key], self._items

    def catches(self, key: str, catch: Catch) -> Links:
        yield "", [key], self._items
        yield "biomes", catch.biomes, self._content.biomes

    def recipes(self, key: str, recipe: Recipe) -> Links:
        yield "makes", [recipe.makes], self._items
        yield "at", [recipe.at], self._blocks
        yield "needs", recipe.needs, self._ingredients

    def creatures(self, key: str, kind: CreatureKind) -> Links:
        yield "model", [kind.model or key], self._content.models
        yield "eats", kind.eats, self._items
        yield "fears", kind.fears, self._items
        yield "inflicts", kind.inflicts, self._content.effects
        yield "drops", _items(kind.drops), self._items
        yield "gives", kind.gives, self._items
        for habitat in kind.spawn:
            yield "spawn", [habitat.realm], self._content.realms
            yield "spawn", habitat.biomes, self._content.biomes_of(habitat.realm)
            yield "spawn", habitat.ground, self._grounds

    def vehicles(self, key: str, kind: VehicleKind) -> Links:
        yield "creature", [kind.creature], self._content.creatures
        yield "fuel", [kind.fuel], self._items
        yield "", [key, f"{key}_saddled"] * bool(kind.creature), self._content.models
        yield "", [key] * (kind.parks or kind.flies), self._items

    def species(self, key: str, species: Species) -> Links:
        yield "trunk", [species.trunk], self._blocks
        yield "leaves", [species.leaves], self._blocks

    def veins(self, key: str, vein: Vein) -> Links:
        yield "", [key], self._blocks

    def biomes(self, key: str, biome: Biome) -> Links:
        yield "realm", [biome.realm], self._content.realms
        yield "top", [biome.top], self._blocks
        yield "soil", [biome.soil], self._blocks
        yield "trees", biome.trees, self._trees
        yield "plants", biome.plants, self._blocks
        yield "scatter", biome.scatter, self._trees
        yield "giants", biome.giants, self._content.species.keys() - self._trees
        yield "afloat", biome.afloat, self._blocks
        yield "patches", biome.patches, self._blocks
        yield "rock", biome.rock, self._blocks
        yield "hanging", biome.hanging, self._blocks
        yield "ores", biome.ores, self._blocks

    def seabeds(self, key: str, seabed: Seabed) -> Links:
        aquatic = {name for name, block in self._blocks.items() if block.aquatic}
        yield "", [key], {*self._content.biomes, "fresh"}
        yield "plants", seabed.plants, aquatic
        yield "thickets", seabed.thickets, aquatic
        yield "reefs", seabed.reefs, self._blocks

    def airs(self, key: str, air: Air) -> Links:
        yield "biomes", air.biomes, self._content.biomes

    def designs(self, key: str, design: Design) -> Links:
        yield "trade", [design.trade], self._content.trades
        letters = {*self._content.legend, *design.legend, "."}
        yield "layers", sorted(set("".join(design.layers.split()))), letters

    def structures(self, key: str, kind: StructureKind) -> Links:
        yield "map", [kind.map], self._items
        yield "leads", (f"rumour_of_{each}" for each in kind.leads), self._content.messages

    def styles(self, key: str, style: Style) -> Links:
        yield "kind", [style.kind], self._content.structures
        yield "designs", style.designs, self._content.designs
        yield "biomes", style.biomes, self._content.biomes
        yield "trees", style.trees, self._trees
        yield "guards", style.guards, self._content.creatures
        states = (name for choice in style.materials.values() for name in choice.split("|"))
        yield "materials", (name.partition("[")[0] for name in states), self._blocks

    def loot(self, key: str, loot: Loot) -> Links:
        yield "needs", loot.needs, self._ingredients
        yield "holds", _items(loot.holds), self._items
        yield "odds", loot.odds, self._items
        yield "sifted", [loot.sifted], self._grounds
        yield "leaves", [loot.leaves], self._blocks
        yield "blocks", loot.blocks, self._blocks

    def trades(self, key: str, trade: Trade) -> Links:
        yield "", [f"resident_{key}"], self._content.models
        yield "sells", (offer.item for offer in trade.sells), self._items
        yield "buys", (offer.item for offer in trade.buys), self._ingredients

    def errands(self, key: str, errand: ErrandKind) -> Links:
        """A field that its task needs is checked even when empty."""
        content, task = self._content, errand.task
        yield "trades", errand.trades, content.trades
        yield "biome", [errand.biome or "?" * (task in ("bring", "hunt"))], content.biomes
        yield "structure", [errand.structure or "?" * (not errand.biome)], content.structures
        yield "item", [errand.item or "?" * (task == "bring")], self._items
        yield "creature", [errand.creature or "?" * (task in ("hunt", "clear"))], content.creatures
        yield "gift", errand.gift, self._items

    def prizes(self, key: str, prize: Prize) -> Links:
        yield "", [key], self._items
        yield "game", [prize.game], PLAYED_ON

    def goals(self, key: str, goal: Goal) -> Links:
        yield "icon", [goal.icon], self._items
        yield "have", [goal.have], self._ingredients
        yield "see", goal.see, self._items
        content = self._content
        yield "chapter", [goal.chapter], content.tables.chapters
        yield "after", goal.after, content.goals.keys() - {key}
        yield "realm", [goal.realm], content.realms
        for field, known in (
            ("biome", content.biomes),
            ("item", self._items),
            ("pill", content.formulas),
            ("talisman", content.talismans),
            ("block", self._blocks),
            ("creature", {*content.creatures, *content.tables.bosses}),
            ("realm", content.realms),
            ("structure", content.structures),
            ("game", PLAYED_ON),
        ):
            yield "on", [getattr(goal.on, field, "")], known

    def realms(self, key: str, realm: RealmKind) -> Links:
        yield "sky", [realm.sky], self._content.tables.skies
        yield "needs", realm.needs, self._items
