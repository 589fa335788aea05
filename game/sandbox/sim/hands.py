"""What the player does to the world: aim, dig, strike, place and use."""

from typing import TYPE_CHECKING

from game.sandbox.sim.body import Vector, boxes_at, direction, middle, overlaps
from game.sandbox.sim.events import Edited, Notice, Sound, Swing, debris
from game.sandbox.sim.hooks import Target, Use
from game.sandbox.sim.inventory import Slot, Stack, stow, swap
from game.sandbox.sim.items import Item
from game.sandbox.sim.player import HOTBAR, Controls
from game.sandbox.sim.raycast import Hit, cast, enter_box
from game.sandbox.world.arrays import Cell, beside
from game.sandbox.world.blocks import State

if TYPE_CHECKING:
    from game.sandbox.sim.simulation import Simulation

REACH, STRIKE_REACH = 5.0, 3.6
# Seconds between repeats while a button is held.
PLACE_PAUSE, BREAK_PAUSE, STRIKE_PAUSE, SWING_PAUSE = 0.25, 0.2, 0.45, 0.25
BARE_HAND = Item("手")
TOOL_NAMES = {1: "木镐", 2: "石镐", 3: "铁镐", 4: "碧玉镐"}


def can_harvest(state: State, item: Item) -> bool:
    block = state.block
    return not block.level or (item.tool == block.tool and item.level >= block.level)


def dig_seconds(state: State, item: Item) -> float:
    block = state.block
    speed = item.speed if item.tool and item.tool == block.tool else 1
    return block.hardness / speed * (1 if can_harvest(state, item) else 1.5)


class Hands:
    def __init__(self, sim: "Simulation") -> None:
        self._sim = sim
        self.hit: Hit | None = None
        self.target: Target | None = None  # nearer than any block
        self.dug = 0.0  # share of the block in `hit`
        self.using: Use | None = None
        self.used = 0.0  # seconds
        self._using_stack: tuple[int, str] | None = None
        self._dig_pause = self._use_pause = self._strike_pause = self._swing_pause = 0.0

    @property
    def item(self) -> Item:
        stack = self._sim.player.held.stack
        return self._sim.items[stack.item] if stack else BARE_HAND

    @property
    def ray(self) -> Vector:
        return direction(self._sim.player.heading, self._sim.player.pitch)

    def lasting_use(self) -> Use | None:
        """What holding the item would do now, such as eating."""
        use = self._sim.rules.uses.get(self.item.use or ("eat" if self.item.food else ""))
        return use if use and use.seconds and use.ready(self._sim) else None

    def aim(self) -> None:
        eye, ray, before = self._sim.walking.eye, self.ray, self.hit
        self.hit = cast(self._sim.land, eye, ray, REACH)
        if not (
            before and self.hit and (before.cell, before.state) == (self.hit.cell, self.hit.state)
        ):
            self.dug = 0.0
        # Tall grass does not shield a creature.
        nearest = min(
            STRIKE_REACH, self.hit.distance if self.hit and self.hit.state.boxes else REACH
        )
        self.target = None
        for target in self._sim.targets_near(eye, REACH + 3):
            if (entry := enter_box(eye, ray, target.body.box)) and entry[0] < nearest:
                nearest, self.target, self.hit = entry[0], target, None

    def step(self, controls: Controls, dt: float) -> None:
        self._dig_pause -= dt
        self._use_pause -= dt
        self._strike_pause -= dt
        self._swing_pause -= dt
        self.aim()
        if self.using:
            self._keep_using(self.using, controls.use, dt)
        elif controls.use and self._use_pause <= 0:
            self.use(repeating=True)
        elif controls.attack:
            self._attack(dt)
        if not controls.attack:
            self.dug = 0.0

    def press_attack(self) -> None:
        """A click counts even if it is over before the next step."""
        self.aim()
        self._dig_pause = self._swing_pause = 0.0
        self._attack(0)

    def use(self, *, repeating: bool = False) -> bool:
        """Try the creature, the block, the item's own use, placing it, then holding it."""
        sim, item = self._sim, self.item
        self.aim()
        self._use_pause = PLACE_PAUSE
        hit, use = self.hit, sim.rules.uses.get(item.use)
        answers = hit and not (sim.walking.sneaking and item is not BARE_HAND)
        if answers and hit and repeating and hit.state.block.behaviour in sim.rules.usable:
            return False
        if (
            (self.target and not repeating and self.target.use())
            or (answers and hit and sim.behaviour(hit.state).use(sim, hit.cell, hit.state))
            or (use and not use.seconds and not repeating and use.act(sim, 1))
            or (hit and item.block and not use and self._place(hit, sim.blocks[item.block]))
        ):
            sim.emit(Swing(), *([Edited(hit.cell)] if hit else []))
            return True
        return self.begin_lasting_use()

    def begin_lasting_use(self) -> bool:
        sim = self._sim
        if (lasting := self.lasting_use()) and (stack := sim.player.held.stack):
            self.using, self.used, self._using_stack = (
                lasting,
                0.0,
                (sim.player.selected, stack.item),
            )
        return lasting is not None

    def use_up(self) -> None:
        """Spend one of the held item, and hand back whatever it leaves."""
        sim, leaves = self._sim, self.item.leaves
        if not sim.player.creative:
            sim.player.held.take(1)
            if leaves and (left := stow(Stack(leaves), [sim.player.held], sim.items)):
                sim.give(left)

    def pick_block(self) -> None:
        """Bring the block in the crosshair to hand."""
        sim, player = self._sim, self._sim.player
        if not self.hit or self.hit.state.id not in sim.items:
            return
        wanted = self.hit.state.id
        owned = [slot for slot in player.bag_slots if slot.stack and slot.stack.item == wanted]
        if owned and owned[0].place < HOTBAR:
            player.selected = owned[0].place
        elif owned:
            swap(owned[0], player.held)
        elif player.creative:
            displaced = player.held.stack
            player.held.set(Stack(wanted))
            if displaced:
                sim.give(displaced)

    def toss(self, slot: Slot, count: int) -> None:
        if stack := slot.take(count):
            x, y, z = self._sim.walking.eye
            dx, dy, dz = self.ray
            self._sim.drop(stack, (x, y, z - 0.4), (6 * dx, 6 * dy, 6 * dz + 2))
            self._sim.emit(Swing(), Sound("toss"))

    def _keep_using(self, use: Use, held: bool, dt: float) -> None:
        player = self._sim.player
        before, self.used = self.used, self.used + dt
        if not player.held.stack or self._using_stack != (player.selected, player.held.stack.item):
            self.using = None
        elif not held or (self.used >= use.seconds and not use.waits_for_release):
            self.using, self._use_pause = None, PLACE_PAUSE
            if held or use.waits_for_release:
                use.act(self._sim, min(1, self.used / use.seconds))
        elif self.item.food and before // SWING_PAUSE != self.used // SWING_PAUSE:
            self._sim.emit(Sound("chew"))

    def _attack(self, dt: float) -> None:
        sim, hit = self._sim, self.hit
        swings = self._swing_pause <= 0
        if swings:
            self._swing_pause = SWING_PAUSE
            sim.emit(Swing())
        if self.target:
            if self._strike_pause <= 0:
                self._strike_pause = STRIKE_PAUSE
                plunging = sim.body.vz < -1 and not sim.walking.swimming
                self.target.hit(self.item.damage * (1.5 if plunging else 1), sim.body.position)
                sim.vitals.wear_out(sim.player.held)
                sim.vitals.tire(0.03)
            return
        if not hit or self._dig_pause > 0 or not self._breakable(hit):
            return
        seconds = 0 if sim.player.creative else dig_seconds(hit.state, self.item)
        self.dug += dt / seconds if seconds else 1
        if self.dug >= 1:
            self._break(hit)
        elif swings:
            sim.emit(
                Sound("dig", hit.state.block.sound, hit.point, 0.6), debris(hit.point, hit.state, 3)
            )

    def _breakable(self, hit: Hit) -> bool:
        return hit.state.block.hardness >= 0 or (
            self._sim.player.creative and hit.cell[2] > 0 and self._sim.land.holds(hit.cell)
        )

    def _break(self, hit: Hit) -> None:
        sim, item, state = self._sim, self.item, hit.state
        self.dug, self._dig_pause = 0.0, BREAK_PAUSE
        if sim.behaviour(state).dig(sim, hit.cell, state):
            sim.emit(Edited(hit.cell))
            return
        harvests = can_harvest(state, item) and not sim.player.creative
        # Shears take a plant whole, and a shovel takes turf whole.
        whole = (item.tool == "shears" and state.block.sways) or (
            item.tool == "shovel" and state.is_a("turf")
        )
        whole &= state.id in sim.items
        sim.break_block(hit.cell, yields=harvests and not whole)
        if harvests and whole:
            sim.drop(Stack(state.id), middle(hit.cell))
        if not harvests and not sim.player.creative:
            needed = TOOL_NAMES.get(state.block.level, "更好的镐")
            sim.emit(Notice(f"至少要用{needed}才能采到{state.block.name}"))
        if item.tool and (state.block.hardness or whole):
            sim.vitals.wear_out(sim.player.held)
        sim.vitals.tire(0.012)
        sim.emit(Edited(hit.cell))
        self.aim()

    def _place(self, hit: Hit, state: State) -> bool:
        sim = self._sim
        cell = hit.cell if hit.state.block.replaceable else beside(hit.cell, hit.face)
        plan = sim.behaviour(state).plan(sim, cell, state, hit)
        if not plan or not all(self._has_room(cell, state) for cell, state in plan.items()):
            return False
        sim.set_blocks(plan)
        sim.player.deeds.add(f"placed:{state.id}")
        sim.emit(Sound("place", state.block.sound, middle(cell)))
        self.use_up()
        self.aim()
        return True

    def _has_room(self, cell: Cell, state: State) -> bool:
        sim = self._sim
        there = sim.land.get(*cell)
        doubles = there.block.behaviour == "slab" and there.block.becomes == state.id
        bodies = [sim.body, *(target.body for target in sim.targets_near(middle(cell), 5))]
        return (
            sim.land.holds(cell)
            and (there.block.replaceable or doubles)
            and there is not state
            and sim.supported(cell, state)
            and not any(overlaps(box, b.box) for box in boxes_at(state, *cell) for b in bodies)
        )
