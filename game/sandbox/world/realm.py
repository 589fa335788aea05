"""One realm of a world, and the hooks through which features give it rules."""

import math
import random
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, TypeVar

import msgspec

from game.sandbox.common.clock import TICK
from game.sandbox.common.inventory import Stack
from game.sandbox.common.player import Difficulty
from game.sandbox.common.sky import Sky, WeatherRule
from game.sandbox.common.world_rules import WorldRules
from game.sandbox.content.goals import Trigger
from game.sandbox.content.nature import LandId
from game.sandbox.content.registry import Content
from game.sandbox.protocol.commands import Command
from game.sandbox.protocol.events import Event, Sound, debris
from game.sandbox.protocol.messages import Message
from game.sandbox.storage.archive import Archive
from game.sandbox.voxels.arrays import Cell, beside
from game.sandbox.voxels.blocks import State, Yield
from game.sandbox.voxels.body import Vector, boxes_at, middle, overlaps
from game.sandbox.voxels.land import Land
from game.sandbox.voxels.rays import Hit
from game.sandbox.voxels.support import base_face, bears
from game.sandbox.world.actor import Actor, Target
from game.sandbox.world.blows import Blow
from game.sandbox.world.entities import Drop, Entities
from game.sandbox.world.journal import Journal
from game.sandbox.world.timers import Timers, Waiting
from game.sandbox.worldgen.terrain import Terrain

S = TypeVar("S", bound="System")


class System:
    """A part of one realm that has a life of its own. It is saved as one record, under `key`."""

    key: ClassVar[str] = ""
    record: ClassVar[Any] = None  # the type of what `snapshot` returns
    cell_record: ClassVar[Any] = None  # of what it keeps for single cells, if that can be copied
    only_edits: ClassVar[bool] = False  # `block_changed` need hear only of what actors do

    def __init__(self, realm: "Realm", saved: Any) -> None:
        self.realm = realm

    def tick(self) -> None: ...

    def update(self, *, wait: bool) -> None:
        """Each frame, even while paused, for work on a thread. With `wait`, finish all of it."""

    def close(self) -> None:
        """Stop that work."""

    def tick_actor(self, actor: Actor) -> None:
        """After `tick`, for each actor who has arrived."""

    def on_trigger(self, actor: Actor, trigger: Trigger) -> None: ...

    def blow_dealt(self, actor: Actor, target: Target, blow: Blow) -> None:
        """It may change a blow or a shot of theirs, before it lands."""

    def blow_taken(self, actor: Actor, blow: Blow) -> None:
        """It may change a hurt that has passed their guard, before their armour takes its share."""

    def intercept_use(self, actor: Actor) -> bool:
        """True if it has dealt with a use, before the creature, block or item could."""
        return False

    def planned_use(self, actor: Actor) -> dict[Cell, State]:
        """The blocks that `intercept_use` would place, for the piece's ghost to show."""
        return {}

    def repeat_use(self, actor: Actor) -> bool:
        """The same, for each repeat while the button stays down."""
        return False

    def block_changed(self, cell: Cell, old: State, new: State, actor: Actor | None) -> None: ...

    def cell_data(self) -> Mapping[Cell, object]:
        """Each a `cell_record`, for clips and for undo."""
        return {}

    def put_cell_data(self, cell: Cell, record: Any) -> None:
        """The block is there already. None forgets the record, and nothing is dropped."""

    def show(self, actor: Actor) -> Event | None:
        """What that actor's client should know now. It is sent when it has changed."""
        return None

    def describe(self, actor: Actor) -> dict[str, object]:
        """Its part of a script's `state`."""
        return {}

    def snapshot(self) -> object:
        return None

    def records(self) -> Mapping[str, object]:
        """All that it saves, by key within the realm."""
        return {self.key: self.snapshot()} if self.key else {}


class Behaviour:
    """What a kind of block does. Blocks name theirs in `behaviour`."""

    has_ghost = True  # its `plan` changes nothing and tells nobody, so it can be asked ahead

    def plan(
        self, realm: "Realm", actor: Actor, cell: Cell, state: State, hit: Hit
    ) -> dict[Cell, State]:
        """The cells to fill when it is placed; none to refuse."""
        if "facing" in state.props:  # with its front to the actor
            state = realm.blocks.changed(state, facing=(actor.motion.facing + 2) % 4)
        if state.has_axis:  # out of the face that it is laid against
            state = realm.blocks.changed(state, axis=(hit.face // 2 + 1) % 3)
        return {cell: state}

    def beside(self, realm: "Realm", cell: Cell, state: State) -> dict[Cell, State]:
        """What placing it there would change in its neighbours, other than their joins."""
        return {}

    def use(self, realm: "Realm", actor: Actor, cell: Cell, state: State) -> bool:
        return False

    def answers(self, actor: Actor, state: State) -> bool:
        """Whether it takes the use of an actor who holds a block, which is then not laid."""
        return type(self).use is not Behaviour.use

    def dig(self, realm: "Realm", actor: Actor, cell: Cell, state: State) -> bool:
        """It has been dug out. True if it has dealt with that, instead of breaking."""
        return False

    def removed(self, realm: "Realm", actor: Actor | None, cell: Cell, state: State) -> None:
        """Another kind of block has taken its place, by an actor's doing or not."""

    def disturbed(self, realm: "Realm", cell: Cell, state: State) -> None:
        """It, or a block that shares a face with it, has just changed."""

    def powered(self, realm: "Realm", cell: Cell, state: State) -> None:
        """Power has just reached it, if circuits list its behaviour as a part that acts."""

    def due(self, realm: "Realm", cell: Cell, state: State) -> None:
        """The time asked for with `realm.schedule` has come."""


class Use:
    """What a kind of item does. Items name theirs in `use`."""

    seconds = 0.0  # how long it is held first
    waits_for_release = False  # as a bow does; otherwise it acts when the time is up
    sweeps = False  # it acts at once, and again while the button is held, as placing does
    repeats = False  # for as long as it is held

    def ready(self, realm: "Realm", actor: Actor) -> bool:
        """Whether holding it would do anything."""
        return True

    def comes_first(self, realm: "Realm", actor: Actor, state: State) -> bool:
        """Whether it acts on a block that would otherwise be opened or sat on."""
        return False

    def act(self, realm: "Realm", actor: Actor, charge: float) -> bool:
        """`charge` is the share of `seconds` that it was held. False if nothing happened."""
        raise NotImplementedError


Handler = Callable[["Realm", Actor, Any], object]
ConsoleCommand = Callable[["Realm", Actor, list[str]], Message]  # takes the words after its name
PLAIN = Behaviour()


class Feature(msgspec.Struct, frozen=True):
    systems: Sequence[type[System]] = ()
    behaviours: Mapping[str, Behaviour] = {}
    uses: Mapping[str, Use] = {}
    handlers: Mapping[type[Command], Handler] = {}
    console: Mapping[str, ConsoleCommand] = {}

    def __or__(self, other: "Feature") -> "Feature":
        def merged(ours: Mapping[Any, Any], theirs: Mapping[Any, Any]) -> dict[Any, Any]:
            if clashes := ours.keys() & theirs.keys():
                raise ValueError(f"two features define {clashes}")
            return {**ours, **theirs}

        return Feature(
            (*self.systems, *other.systems),
            merged(self.behaviours, other.behaviours),
            merged(self.uses, other.uses),
            merged(self.handlers, other.handlers),
            merged(self.console, other.console),
        )


class Options(msgspec.Struct):
    difficulty: Difficulty = "normal"
    chosen_weather: WeatherRule = "auto"
    rules: WorldRules = msgspec.field(default_factory=WorldRules)
    land: LandId = "continents"
    shared: bool = False  # open to guests

    @property
    def weather(self) -> WeatherRule:
        """Choosing it is a cheat, as the console's `weather` is."""
        return "auto" if self.rules.locked else self.chosen_weather


class Shared(msgspec.Struct, frozen=True):
    """What all the realms of a world have in common."""

    content: Content
    rules: Feature
    sky: Sky
    options: Options
    rng: random.Random
    entity_ids: Iterator[int]
    everyone: list[Actor] = []  # in whichever realm


class Realm:
    def __init__(self, realm_id: str, shared: Shared, terrain: Terrain, archive: Archive) -> None:
        self.id, self.terrain, self.archive = realm_id, terrain, archive
        self.content, self.rules, self.rng = shared.content, shared.rules, shared.rng
        self.sky, self.options, self.everyone = shared.sky, shared.options, shared.everyone
        self.blocks, self.items = self.content.blocks, self.content.items
        self.land = Land(self.blocks, terrain.height, terrain.stream_at)
        self.entities = Entities(shared.entity_ids)
        self.land.on_set = self.entities.cell_changed
        self.land.on_replace = self.entities.chunk_changed
        self.actors: list[Actor] = []
        self.affected: dict[int, Target] = {}  # creatures with timed effects, by id
        self.timers = Timers(self.land, archive.record("timers", Waiting))
        self._disturbed: deque[Cell] = deque()
        self._inert: set[State] = set()
        self.journal = Journal()
        self.systems: dict[type[System], System] = {}
        for kind in self.rules.systems:
            saved = archive.record(kind.key, kind.record) if kind.key else None
            self.systems[kind] = kind(self, saved)
        self.block_watchers = self._overriding("block_changed")
        self._on_edit = [each.block_changed for each in self.block_watchers]
        self._on_change = [e.block_changed for e in self.block_watchers if not e.only_edits]
        self.background, self.showing = self._overriding("update"), self._overriding("show")
        ticks, actors = self._overriding("tick"), self._overriding("tick_actor")
        self._ticking = [(each, each in ticks, each in actors) for each in self.systems.values()]

    def _overriding(self, hook: str) -> list[System]:
        idle = getattr(System, hook)
        return [each for each in self.systems.values() if getattr(type(each), hook) is not idle]

    def system(self, kind: type[S]) -> S:
        system = self.systems[kind]
        assert isinstance(system, kind)
        return system

    def wake_blocks(self) -> None:
        for cell in self.timers.tick():
            state = self.land.get(*cell)
            self.behaviour(state).due(self, cell, state)

    def tick(self) -> None:
        self.wake_blocks()
        arrived = [actor for actor in self.actors if not actor.character.arrival]
        for system, ticks, ticks_actors in self._ticking:
            if ticks:
                system.tick()
            if ticks_actors:
                for actor in arrived:
                    system.tick_actor(actor)

    def records(self) -> dict[str, object]:
        records: dict[str, object] = {"timers": self.timers.snapshot()}
        for system in self.systems.values():
            records |= system.records()
        return {f"{self.id}/{key}": record for key, record in records.items()}

    # Actors and entities

    def admit(self, actor: Actor) -> None:
        self.actors.append(self.entities.add(actor))
        actor.realm, actor.broadcast, actor.report = (
            self.id,
            self.emit,
            partial(self._report, actor),
        )
        actor.soften = partial(self._soften, actor)

    def dismiss(self, actor: Actor) -> None:
        actor.close_window()
        actor.hit = actor.target = None
        self.actors.remove(actor)
        self.entities.remove(actor)

    def _report(self, actor: Actor, trigger: Trigger) -> None:
        for system in self.systems.values():
            system.on_trigger(actor, trigger)

    def _soften(self, actor: Actor, blow: Blow) -> None:
        for system in self.systems.values():
            system.blow_taken(actor, blow)

    def emit(self, *events: Event) -> None:
        for actor in self.actors:
            actor.events += events

    def nearest_actor(self, point: Vector) -> Actor:
        """A realm is open only while it has one."""
        return min(self.actors, key=lambda actor: math.dist(actor.body.position, point))

    def targets_near(self, point: Vector, distance: float) -> list[Target]:
        return [each for each in self.entities.near(point, distance, Target) if each.targetable]

    def has_room(self, cell: Cell, state: State) -> bool:
        """Whether that block would be clear of every actor and creature."""
        bodies = (each.body for each in (*self.actors, *self.targets_near(middle(cell), 5)))
        return not any(overlaps(box, b.box) for b in bodies for box in boxes_at(state, *cell))

    def drop(self, stack: Stack, position: Vector, thrown: Vector | None = None) -> Drop:
        roll, drop = self.rng.uniform, Drop(stack, position, -1.5 if thrown else -0.25)
        drop.body.vx, drop.body.vy, drop.body.vz = thrown or (roll(-1, 1), roll(-1, 1), roll(2, 4))
        drop.tossed = thrown is not None
        return self.entities.add(drop)

    # Blocks

    def behaviour(self, state: State) -> Behaviour:
        return self.rules.behaviours.get(state.block.behaviour, PLAIN)

    def schedule(self, cell: Cell, seconds: float) -> None:
        self.timers.schedule(cell, round(seconds / TICK))

    def supported(self, cell: Cell, state: State) -> bool:
        return not state.block.support or self.holds(cell, state)

    def holds(self, cell: Cell, state: State) -> bool:
        """Whether that block would have what it hangs on or stands on."""
        face = base_face(state)
        return face is None or bears(self.land.get(*beside(cell, face)), state)

    def set_block(self, cell: Cell, state: State, actor: Actor | None = None) -> None:
        self.set_blocks({cell: state}, actor)

    def set_blocks(self, changes: Mapping[Cell, State], actor: Actor | None = None) -> None:
        """Change all of these, and only then let them and their neighbours react."""
        land, queue, outermost = self.land, self._disturbed, not self._disturbed
        made = [
            (cell, old, new)
            for cell, new in changes.items()
            if (old := land.get(*cell)) is not new and land.holds(cell)
        ]
        noted, hooks = self.journal.actor, self._on_edit if actor else self._on_change
        for cell, _, new in made:
            if noted:
                self.journal.note(cell, new)
            land.set(cell, new)
        for cell, _, new in made:
            # The first is always queued, so that changes made meanwhile are not `outermost`.
            if not queue or (new not in self._inert and self._reacts(new)):
                queue.append(cell)
            if not self._inert.issuperset(around := land.around(cell)):
                queue += [beside(cell, n) for n, each in enumerate(around) if self._reacts(each)]
        for cell, old, new in made:
            if old.id != new.id:
                self.timers.cancel(cell)
                if old.block.behaviour:
                    self.behaviour(old).removed(self, actor, cell, old)
            for hook in hooks:
                hook(cell, old, new, actor)
        if outermost:
            self._react(actor)

    def _reacts(self, state: State) -> bool:
        """Whether it cares about its neighbours. Those that do not are noted in `_inert`."""
        if state.block.support or type(self.behaviour(state)).disturbed is not Behaviour.disturbed:
            return True
        self._inert.add(state)
        return False

    def disturb(self, cell: Cell) -> None:
        """Let a block look at its neighbours, though none has just changed."""
        self._disturbed.append(cell)
        self._react(None)

    def _react(self, actor: Actor | None) -> None:
        """A queue, so that long chains cannot overflow the stack."""
        land = self.land
        while self._disturbed:
            cell = self._disturbed[0]
            state = land.get(*cell)
            if state.block.support and not self.supported(cell, state):
                self.break_block(cell, actor)
            elif state.block.behaviour:
                self.behaviour(state).disturbed(self, cell, state)
            self._disturbed.popleft()

    def roll(self, yields: Iterable[Yield]) -> list[Stack]:
        rolled = (
            (each.item, self.rng.randint(*each.count))
            for each in yields
            if self.rng.random() < each.chance
        )
        return [Stack(item, count) for item, count in rolled if count]

    def yields(self, state: State) -> list[Stack]:
        if state.block.yields is None:
            return [Stack(state.id)] if state.id in self.items else []
        return self.roll(y for y in state.block.yields if y.when.items() <= state.props.items())

    def break_block(self, cell: Cell, actor: Actor | None = None, *, yields: bool = True) -> None:
        state, at = self.land.get(*cell), middle(cell)
        self.emit(Sound("break", state.block.sound, at), debris(at, state, 16))
        self.set_block(cell, self.blocks["water" if state.soaked else "air"], actor)
        for stack in self.yields(state) if yields and not self.journal.keeps_contents else ():
            self.drop(stack, at)
