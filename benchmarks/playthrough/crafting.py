"""Getting any item, by working back through the recipes to what can be gathered."""

import contextlib
import math
from collections.abc import Iterator

from benchmarks.playthrough.avatar import Avatar, StuckError
from benchmarks.playthrough.gathering import Gatherer
from benchmarks.playthrough.paths import SIDES, floor_height
from benchmarks.playthrough.walking import Walker
from game.sandbox.content.items import Recipe
from game.sandbox.content.sources import weakest_tool
from game.sandbox.protocol.commands import CloseWindow, Craft, OpenBag, QuickMove, TakeAll
from game.sandbox.voxels.arrays import DOWN, UP, Cell, beside
from game.sandbox.world.features.containers import SMELT_SECONDS
from game.sandbox.world.hands import can_harvest

MINED = (
    *("group:logs", "group:stones", "fibre", "coal", "raw_iron", "jade"),
    *("raw_darksteel", "obsidian", "osmanthus", "star_dust"),
)
MENU_SECONDS = 2.0  # that a person takes over a recipe or a furnace
DEEPEST = 4  # recipes within recipes


class Crafter:
    def __init__(self, avatar: Avatar, walker: Walker, gatherer: Gatherer) -> None:
        self._avatar, self._walker, self._gatherer = avatar, walker, gatherer
        gatherer.useful |= {*MINED, "dirt"}

    def obtain(self, wanted: str, count: int = 1) -> None:
        avatar = self._avatar
        self._gatherer.useful.add(wanted)
        while (lack := count - avatar.count(wanted)) > 0:
            if wanted == "water_bucket":
                self.obtain("bucket")
                self._gatherer.fetch_water()
            elif mined := self._mined_as(wanted):
                self._mine(mined)
                if mined != wanted:  # another kind of log may do, by another recipe
                    return
            elif recipes := self._recipes(wanted):
                self._make(min(recipes, key=self._effort), lack)
            else:
                raise StuckError(f"no way to get {wanted}")
        avatar.dress()

    def _mined_as(self, wanted: str) -> str | None:
        items = self._avatar.items
        kinds = (
            it for it in MINED if it == wanted or (wanted in items and items.matches(wanted, it))
        )
        return next(kinds, None)

    def _mine(self, wanted: str) -> None:
        avatar, gatherer = self._avatar, self._gatherer
        states = gatherer.sources(wanted)
        easiest = min(states, key=lambda state: state.block.level)
        if wanted == "group:stones":  # of which some kinds need no tool
            easiest = avatar.realm.blocks["stone"]
        tools = avatar.carried().values()
        if easiest.block.level and not any(can_harvest(easiest, tool) for tool in tools):
            self.obtain(weakest_tool(avatar.content, easiest.block))
        elif wanted == "obsidian" and not self._lies_near(wanted):
            self.obtain("water_bucket")
            gatherer.quench_lava()
        else:
            gatherer.mine(wanted, states)

    def _lies_near(self, block: str) -> bool:
        avatar, planner = self._avatar, self._walker.planner()
        cell = self._gatherer.find([avatar.realm.blocks[block]], lambda at: not planner.floods(*at))
        return bool(cell and math.dist(cell, avatar.body.cell) < 24)

    def _recipes(self, wanted: str) -> list[Recipe]:
        avatar = self._avatar
        return [each for each in avatar.content.recipes if avatar.items.matches(each.makes, wanted)]

    def _effort(self, recipe: Recipe, depth: int = 0) -> float:
        """Roughly, how many things would have to be gathered."""
        effort = 0.0
        for wanted, count in recipe.needs.items():
            if (lack := count - self._avatar.count(wanted)) <= 0:
                continue
            if self._mined_as(wanted):
                effort += lack
            else:
                ways = self._recipes(wanted) if depth < DEEPEST else ()
                efforts = (self._effort(each, depth + 1) / each.count for each in ways)
                effort += lack * (0.1 + min(efforts, default=math.inf))
        return effort

    def _make(self, recipe: Recipe, lack: int) -> None:
        """Make it if all is at hand; otherwise get the first thing that is not."""
        avatar, smelts = self._avatar, recipe.at == "furnace"
        batches = math.ceil(lack / recipe.count) if smelts else 1
        needs = {recipe.at: 1} if recipe.at else {}
        needs |= {wanted: count * batches for wanted, count in recipe.needs.items()}
        if smelts:
            fuel = "coal" if batches > 5 or avatar.count("coal") else "group:planks"
            burns = avatar.items[fuel.removeprefix("group:")].fuel
            needs[fuel] = math.ceil((batches * SMELT_SECONDS + 1) / burns)
        for wanted, count in needs.items():
            if avatar.count(wanted) < count:
                self.obtain(wanted, count)
                return
        if smelts:
            self._smelt(needs, batches * SMELT_SECONDS)
        else:
            with self.placed(recipe.at) if recipe.at else contextlib.nullcontext():
                avatar.wait(MENU_SECONDS)
                self._gatherer.make_room()
                avatar.send(OpenBag(), Craft(avatar.content.recipes.index(recipe)))
                self._close_window()

    def _smelt(self, needs: dict[str, int], seconds: float) -> None:
        avatar = self._avatar
        with self.placed("furnace") as cell:
            self._open(cell)
            for wanted, count in list(needs.items())[1:]:
                keeps = avatar.count(wanted) - count
                for _ in range(3):  # it may be in several stacks
                    if (left := avatar.count(wanted) - keeps) > 0:
                        avatar.send(QuickMove(("bag", avatar.slot_of(wanted)), left))
            self._close_window()
            done = avatar.seconds + seconds + MENU_SECONDS
            while avatar.seconds < done:
                avatar.wait(0.25)
                self._walker.interrupt()
            self._open(cell)
            self._gatherer.make_room()
            avatar.send(TakeAll())
            self._close_window()

    def _open(self, cell: Cell) -> None:
        for _ in range(5):
            self._walker.reach(cell)
            if self._avatar.use(cell):
                return
            self._avatar.wait(1)
        raise StuckError(f"cannot get at {cell}")

    def _close_window(self) -> None:
        self._avatar.send(CloseWindow(self._avatar.actor.windows_opened))

    def place(self, item: str) -> Cell:
        """Beside its feet, digging a niche if need be. A bed's is two cells long."""
        avatar, walker = self._avatar, self._walker
        walker.stop()
        (x, y, z), planner = walker.here(), walker.planner()
        rows = [
            [(x + n * dx, y + n * dy, z) for n in (1, 2)[: 1 + (item == "bed")]] for dx, dy in SIDES
        ]
        for row in sorted(rows, key=lambda row: sum(bool(avatar.block(it).boxes) for it in row)):
            cells = [each for cell in row for each in (beside(cell, UP), cell)]
            if floor_height(avatar.block(beside(row[0], DOWN))) < 1 or any(
                avatar.block(each).fluid or planner.floods(*each) for each in cells
            ):
                continue
            if all(map(avatar.dig, cells)) and avatar.put(item, row[0]):
                return row[0]
        self._gatherer.move_on()
        raise StuckError(f"no room for {item} at {x, y, z}")

    @contextlib.contextmanager
    def placed(self, item: str) -> Iterator[Cell]:
        """It is taken along again afterwards."""
        yield (cell := self.place(item))
        self._walker.reach(cell)
        if any(self._avatar.dig(cell) for _ in range(3)):
            self._gatherer.collect(item)
