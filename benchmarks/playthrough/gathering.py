"""Raw materials: finding blocks and digging them, hunting, and picking up what falls."""

import contextlib
import math
import random
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from benchmarks.playthrough.avatar import Avatar, StuckError
from benchmarks.playthrough.fighting import Fighter
from benchmarks.playthrough.paths import Goal, near
from benchmarks.playthrough.walking import Walker
from game.sandbox.content.items import Item
from game.sandbox.protocol.commands import Toss, UseHeld
from game.sandbox.voxels.arrays import UP, Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import direction, middle
from game.sandbox.voxels.chunks import CHUNK
from game.sandbox.world.entities import Drop

MEATS = ("raw_meat", "raw_fowl")
LIKELY = 0.1  # the least chance of a yield that is worth digging for
ROOM = 5  # slots that it keeps free


class Gatherer:
    def __init__(
        self, avatar: Avatar, walker: Walker, fighter: Fighter, rng: random.Random
    ) -> None:
        self._avatar, self._walker, self._fighter = avatar, walker, fighter
        self._shunned: set[Cell] = set()
        self._bearing = rng.uniform(0, 360)  # on which it explores
        self.useful: set[str] = set(MEATS)  # items and groups that it never throws away

    def sources(self, wanted: str) -> list[State]:
        """The blocks that yield it."""
        items = self._avatar.items

        def yields(state: State) -> Iterable[str]:
            if state.block.yields is None:
                return [state.id] if state.id in items else []
            return (each.item for each in state.block.yields if each.chance >= LIKELY)

        states = self._avatar.realm.blocks.states.values()
        found = [each for each in states if any(items.matches(it, wanted) for it in yields(each))]
        # A casket yields jade to a bare hand, which would hide the need for a pick.
        return [each for each in found if each.is_a("ores")] or found

    def find(self, states: Iterable[State], suits: Callable[[Cell], bool]) -> Cell | None:
        """The nearest in the loaded land, seen through rock. Height counts double."""
        avatar, table = self._avatar, np.zeros(1 << 16, bool)
        table[[state.number for state in states]] = True
        (x, y, z), chunks = avatar.body.cell, avatar.realm.land.chunks
        best, found = math.inf, None
        gaps = {key: math.dist((x, y), [CHUNK * (at + 0.5) for at in key]) - 12 for key in chunks}
        for key in sorted(gaps, key=lambda key: (gaps[key], key)):
            if gaps[key] > best:
                break
            cells = np.argwhere(table[chunks[key].dense()])[:, ::-1]
            cells += (key[0] * CHUNK, key[1] * CHUNK, 0)
            aways = np.linalg.norm((cells - (x, y, z)) * (1, 1, 2), axis=1)
            for index in np.argsort(aways, kind="stable")[:100]:
                cell = tuple(cells[index].tolist())
                if aways[index] < best and cell not in self._shunned and suits(cell):
                    best, found = aways[index], cell
        return found

    def explore(self) -> None:
        """Over the surface, to land that it has not seen."""
        (x, y, z), (dx, dy, _) = self._avatar.body.cell, direction(self._bearing)
        if self._avatar.realm.terrain.column(x + int(70 * dx), y + int(70 * dy)).wet.any():
            self._bearing += 100
        self._walker.travel((x + int(70 * dx), y + int(70 * dy), z))
        self._avatar.wait(1)

    def move_on(self) -> None:
        """A few steps, to dry ground."""
        avatar, start = self._avatar, self._avatar.body.cell

        def reached(at: Cell) -> bool:
            return math.dist(at, start) > 3 and not avatar.block(at).fluid

        self._walker.go(Goal(lambda at: 0, reached))

    def mine(self, wanted: str, states: list[State]) -> None:
        """One block."""
        planner = self._walker.planner()
        if not (cell := self.find(states, lambda cell: not planner.floods(*cell))):
            self.explore()
            return
        with self._trying(cell):
            self._walker.reach(cell)
            self.make_room()
            if not self._avatar.dig(cell):
                raise StuckError
            self.collect(wanted)

    @contextlib.contextmanager
    def _trying(self, cell: Cell) -> Iterator[None]:
        try:
            yield
        except StuckError:
            self._shunned.add(cell)

    def collect(self, *wanted: str) -> None:
        avatar, entities = self._avatar, self._avatar.realm.entities
        for drop in entities.near(avatar.body.position, 6, Drop):
            if not any(avatar.items.matches(drop.stack.item, each) for each in wanted):
                continue
            for within in (2, 1):
                gone = avatar.wait(0.8, lambda drop=drop: drop not in entities)  # type: ignore[misc]
                if not gone and drop.body.cell not in self._shunned:
                    with self._trying(drop.body.cell):
                        self._walker.go(near(drop.body.cell, within))

    def unpack(self, bundle: Cell) -> None:
        self._walker.reach(bundle)
        for _ in range(2):  # the second time for what there was no room for
            self.make_room()
            self._avatar.use(bundle)
        if self._avatar.block(bundle).id == "bundle":
            self._walker.go(near(bundle, 1))  # the next try is from close by, with nothing between
            self._avatar.wait(1)
            raise StuckError("the bundle is not empty")

    def make_room(self) -> None:
        """If the bag is nearly full, throw away what it has no use for, and second stacks."""
        avatar, seen = self._avatar, set()
        if avatar.me.bag.count(None) >= ROOM:
            return
        avatar.heading, avatar.pitch = (avatar.heading + 180) % 360, 20
        avatar.step()
        for slot, stack in sorted(
            enumerate(avatar.me.bag), key=lambda it: -it[1].count if it[1] else 0
        ):
            if stack:
                item = avatar.items[stack.item]
                useful = any(avatar.items.matches(stack.item, each) for each in self.useful)
                spare = (item.block and stack.item in seen) or self._is_outgrown(item)
                if spare or not (useful or item.food > 3):
                    avatar.send(Toss(("bag", slot)))
                seen.add(stack.item)

    def _is_outgrown(self, item: Item) -> bool:
        """Armour that it does not wear, or a tool two grades below its best."""
        rivals = (each for each in self._avatar.carried().values() if each.tool == item.tool)
        return bool(item.worn or (item.tool and any(it.level > item.level + 1 for it in rivals)))

    def hunt(self, within: float) -> bool:
        """One animal. False if there is none so near."""
        fighter = self._fighter
        game = fighter.creatures(
            within,
            lambda it: (
                any(each.item in MEATS for each in it.kind.drops)
                and not (it.hostile or it.kind.flies or it.youth or it.swimming)
            ),
        )
        if not game:
            return False
        with contextlib.suppress(StuckError):
            self._walker.go(near(game[0].body.cell, 3))
            self.make_room()
            fighter.attack(game[0])
            self.collect(*MEATS)
        fighter.ignore(game[0], 30)
        return True

    def _open_source(self, liquid: str) -> Cell | None:
        avatar = self._avatar
        air, source = avatar.realm.blocks.air, avatar.realm.blocks[liquid]
        return self.find([source], lambda cell: avatar.block(beside(cell, UP)) is air)

    def _use_bucket(self, bucket: str, cell: Cell, height: float) -> None:
        x, y, _ = middle(cell)
        self._avatar.hold(self._avatar.slot_of(bucket))
        self._avatar.look_at((x, y, cell[2] + height))
        self._avatar.send(UseHeld())

    def fetch_water(self) -> None:
        if not (cell := self._open_source("water")):
            self.explore()
            return
        with self._trying(cell):
            self._walker.reach(beside(cell, UP))
            self._use_bucket("bucket", cell, 0.9)
        self._shunned.add(cell)

    def quench_lava(self) -> None:
        """Pour water on the bank of a pool of it, and take the water back."""
        if not (cell := self._open_source("lava")):
            raise StuckError("no lava in sight")
        with self._trying(cell):
            self._walker.go(near((cell[0], cell[1], cell[2] + 2), 1))
            self._walker.stop()
            self._use_bucket("water_bucket", bank := self._walker.here(), 0)
            self._avatar.wait(4, jump=False, sneak=True)
            self._walker.go(near(bank, 1.5))
            self._use_bucket("bucket", bank, 0.5)
            self._avatar.wait(4)
        self._shunned.add(cell)
