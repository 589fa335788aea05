"""One realm being played: its land, the player, and the systems that live there."""

import random
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from game.sandbox.sim.arrivals import Arrivals
from game.sandbox.sim.body import Body, Vector, middle
from game.sandbox.sim.content import Content
from game.sandbox.sim.drops import Drops
from game.sandbox.sim.events import Event, Sound, debris
from game.sandbox.sim.hands import Hands
from game.sandbox.sim.hooks import TICK, Behaviour, Feature, System, Target
from game.sandbox.sim.inventory import Stack, stow
from game.sandbox.sim.player import HEIGHT, RADIUS, Controls, Options, Player
from game.sandbox.sim.sky import Sky
from game.sandbox.sim.timers import Timers
from game.sandbox.sim.vitals import Vitals
from game.sandbox.sim.walking import Walking
from game.sandbox.world.arrays import NORMALS, Cell
from game.sandbox.world.blocks import State
from game.sandbox.world.chunks import Land
from game.sandbox.world.terrain import Terrain

T = TypeVar("T")
S = TypeVar("S", bound=System)

STEPS_A_TICK = 3
STEP = TICK / STEPS_A_TICK  # the player moves in fixed steps, whatever the frame rate
ROUNDING = 1e-9
PLAIN = Behaviour()


def _merged(tables: Iterable[Mapping[str, T]]) -> dict[str, T]:
    merged: dict[str, T] = {}
    for table in tables:
        if clashes := merged.keys() & table.keys():
            raise ValueError(f"two features define {clashes}")
        merged |= table
    return merged


class Rules:
    """All features, merged."""

    def __init__(self, features: Sequence[Feature]) -> None:
        self.systems: list[type[System]] = [
            Timers,
            Drops,
            *(system for each in features for system in each.systems),
        ]
        self.behaviours = _merged(each.behaviours for each in features)
        self.uses = _merged(each.uses for each in features)
        self.commands = _merged(each.commands for each in features)
        self.sources = [each.sources for each in features]
        self.realms = _merged(each.realms for each in features)
        self.usable = {
            name for name, b in self.behaviours.items() if type(b).use is not Behaviour.use
        }


class Simulation:
    def __init__(
        self,
        content: Content,
        rules: Rules,
        land: Land,
        terrain: Terrain,
        player: Player,
        sky: Sky,
        dice: random.Random,
        load: Callable[[str, Any], Any],
    ) -> None:
        """`load` gives a system's record by its key and type, or None."""
        self.content, self.rules, self.land, self.terrain = content, rules, land, terrain
        self.blocks, self.items = content.blocks, content.items
        self.player, self.sky, self.random = player, sky, dice
        self.realm = player.realm
        self.options = Options()
        self.events: list[Event] = []
        self.body = Body(player.position, RADIUS, HEIGHT)
        self.walking, self.vitals, self.hands = Walking(self), Vitals(self), Hands(self)
        self.arrivals = Arrivals(self)
        self._steps, self._spare = 0, 0.0
        self._disturbed: deque[Cell] = deque()
        self.systems: dict[type[System], System] = {}
        for kind in rules.systems:
            self.systems[kind] = kind(self, load(kind.key, kind.record) if kind.key else None)
        self.timers = self.system(Timers)

    def system(self, kind: type[S]) -> S:
        system = self.systems[kind]
        assert isinstance(system, kind)
        return system

    def emit(self, *events: Event) -> None:
        self.events += events

    # Time

    def advance(self, controls: Controls, dt: float) -> None:
        """Nothing moves until the land under the player is ready."""
        self._spare += dt
        if self._spare < STEP - ROUNDING:
            self.hands.aim()  # the head may have turned, though no step is due
        while self._spare >= STEP - ROUNDING:
            self._spare -= STEP
            if self.arrivals.complete():
                self._step(controls)

    def _step(self, controls: Controls) -> None:
        self.sky.advance(STEP, self.options.weather, self.random)
        if not self.player.death:
            self.walking.step(controls, STEP)
            self.hands.step(controls, STEP)
        self._steps += 1
        if self._steps % STEPS_A_TICK == 0:
            if not self.player.death:
                self.vitals.tick(TICK)
            for system in self.systems.values():
                system.tick()

    @property
    def step_share(self) -> float:
        """How far the present moment is into the next step, for `Body.between`."""
        return max(0.0, self._spare / STEP)

    @property
    def tick_share(self) -> float:
        return (self._steps % STEPS_A_TICK + self.step_share) / STEPS_A_TICK

    def snapshot(self) -> dict[str, object]:
        self.player.position = self.body.position
        return {system.key: system.snapshot() for system in self.systems.values() if system.key}

    # The player

    @property
    def facing(self) -> int:
        return round(self.player.heading / 90) % 4

    def teleport(self, position: Vector) -> None:
        self.body.put(position)
        self.player.position, self.player.fallen = position, 0.0

    def give(self, *stacks: Stack) -> None:
        """Into the bag. What does not fit goes to the systems, one of which keeps it."""
        for stack in stacks:
            if left := stow(stack, self.player.bag_slots, self.items):
                for system in self.systems.values():
                    system.bag_overflowed(left)

    def drop(self, stack: Stack, position: Vector, thrown: Vector | None = None) -> None:
        self.system(Drops).add(stack, position, thrown)

    def targets_near(self, point: Vector, distance: float) -> Iterator[Target]:
        x, y, _ = point
        for system in self.systems.values():
            for target in system.targets():
                if abs(target.body.x - x) < distance and abs(target.body.y - y) < distance:
                    yield target

    # Blocks

    def behaviour(self, state: State) -> Behaviour:
        return self.rules.behaviours.get(state.block.behaviour, PLAIN)

    def schedule(self, cell: Cell, seconds: float) -> None:
        self.timers.schedule(cell, round(seconds / TICK))

    def supported(self, cell: Cell, state: State) -> bool:
        needs, below = state.block.support, self.land.get(cell[0], cell[1], cell[2] - 1)
        return (
            not needs
            or below.unknown
            or any(below.firm_top if kind == "solid" else below.is_a(kind) for kind in needs)
        )

    def set_block(self, cell: Cell, state: State) -> None:
        self.set_blocks({cell: state})

    def set_blocks(self, changes: Mapping[Cell, State]) -> None:
        """Change all of these, and only then let them and their neighbours react."""
        land, outermost = self.land, not self._disturbed
        made = [(c, land.get(*c), new) for c, new in changes.items() if land.holds(c)]
        made = [(cell, old, new) for cell, old, new in made if old is not new]
        for cell, _, new in made:
            land.set(cell, new)
            x, y, z = cell
            self._disturbed += (cell, *((x + dx, y + dy, z + dz) for dx, dy, dz in NORMALS))
        for cell, old, new in made:
            if old.id != new.id:
                self.timers.cancel(cell)
                self.behaviour(old).removed(self, cell, old)
            for system in self.systems.values():
                system.block_changed(cell, old, new)
        while (
            outermost and self._disturbed
        ):  # a queue, so that long chains cannot overflow the stack
            cell = self._disturbed[0]
            state = land.get(*cell)
            if state.block.support and not self.supported(cell, state):
                self.break_block(cell)
            elif state.block.behaviour:
                self.behaviour(state).disturbed(self, cell, state)
            self._disturbed.popleft()

    def yields(self, state: State) -> list[Stack]:
        if state.block.yields is None:
            return [Stack(state.id)] if state.id in self.items else []
        return [
            Stack(each.item, self.random.randint(*each.count))
            for each in state.block.yields
            if each.when.items() <= state.props.items() and self.random.random() < each.chance
        ]

    def break_block(self, cell: Cell, *, yields: bool = True) -> None:
        state, at = self.land.get(*cell), middle(cell)
        self.emit(Sound("break", state.block.sound, at), debris(at, state, 16))
        self.set_block(cell, self.blocks.air)
        for stack in self.yields(state) if yields else ():
            self.drop(stack, at)
