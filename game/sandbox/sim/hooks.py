"""The four ways a feature joins the rules: systems, block behaviours, item uses and commands."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol

from game.sandbox.sim.body import Body, Vector
from game.sandbox.sim.inventory import Stack
from game.sandbox.sim.raycast import Hit
from game.sandbox.world.arrays import Cell
from game.sandbox.world.blocks import State

if TYPE_CHECKING:
    from game.sandbox.sim.content import Content
    from game.sandbox.sim.simulation import Simulation
    from game.sandbox.world.terrain import Terrain

TICK = 1 / 20  # seconds; everything but the player moves at this rate


class Target(Protocol):
    """Something that can be aimed at, besides blocks."""

    body: Body

    @property
    def name(self) -> str: ...

    def hit(self, damage: float, source: Vector) -> None: ...

    def use(self) -> bool:
        """The player offers what they hold, or a greeting. False if nothing comes of it."""


class System:
    """A part of one realm that has a life of its own. It is saved as one record, under `key`."""

    key: ClassVar[str] = ""
    record: ClassVar[Any] = None  # the type of what `snapshot` returns

    def __init__(self, sim: "Simulation", saved: Any) -> None:
        self.sim = sim

    def tick(self) -> None: ...

    def snapshot(self) -> object:
        return None

    def describe(self) -> dict[str, object]:
        """Its part of a script's `state`."""
        return {}

    def targets(self) -> Iterable[Target]:
        return ()

    def block_changed(self, cell: Cell, old: State, new: State) -> None: ...

    def player_died(self, spot: Vector) -> None: ...

    def bag_overflowed(self, stack: Stack) -> None: ...


class Behaviour:
    """What a kind of block does. Blocks name theirs in `behaviour`."""

    def plan(self, sim: "Simulation", cell: Cell, state: State, hit: Hit) -> dict[Cell, State]:
        """The cells to fill when the player places it; none to refuse."""
        if "facing" in state.props:  # with its front to the player
            state = sim.blocks.changed(state, facing=(sim.facing + 2) % 4)
        return {cell: state}

    def use(self, sim: "Simulation", cell: Cell, state: State) -> bool:
        return False

    def dig(self, sim: "Simulation", cell: Cell, state: State) -> bool:
        """The player has dug it out. True if it has dealt with that, instead of breaking."""
        return False

    def disturbed(self, sim: "Simulation", cell: Cell, state: State) -> None:
        """It, or a block that shares a face with it, has just changed."""

    def due(self, sim: "Simulation", cell: Cell, state: State) -> None:
        """The time asked for with `sim.schedule` has come."""

    def removed(self, sim: "Simulation", cell: Cell, state: State) -> None:
        """Another kind of block has taken its place."""


class Use:
    """What a kind of item does. Items name theirs in `use`."""

    seconds = 0.0  # how long it is held first
    waits_for_release = False  # as a bow does; otherwise it acts when the time is up

    def ready(self, sim: "Simulation") -> bool:
        """Whether holding it would do anything."""
        return True

    def act(self, sim: "Simulation", charge: float) -> bool:
        """`charge` is the share of `seconds` that it was held. False if nothing happened."""
        raise NotImplementedError


class Command(NamedTuple):
    """`run` takes the words after the name, and returns its answer or raises PlayerError."""

    usage: str
    summary: str
    run: Callable[["Simulation", list[str]], str]


class Source(NamedTuple):
    """A way to get an item other than by recipe, for the recipe book and the reachability test."""

    item: str
    how: str  # such as “挖掘煤矿”
    needs: Sequence[str] = ()  # items or groups, all of which it takes


@dataclass(frozen=True)
class Feature:
    systems: Sequence[type[System]] = ()
    behaviours: Mapping[str, Behaviour] = field(default_factory=dict)
    uses: Mapping[str, Use] = field(default_factory=dict)
    commands: Mapping[str, Command] = field(default_factory=dict)
    sources: Callable[["Content"], Iterable[Source]] = lambda content: ()
    # By realm id: from the content, the seed and the height to the generator.
    realms: Mapping[str, Callable[["Content", int, int], "Terrain"]] = field(default_factory=dict)
