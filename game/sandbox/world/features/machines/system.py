"""A realm's machines. Each sleeps until something beside it changes, and then works in rounds."""

import math
from collections.abc import Iterable
from typing import Annotated

import msgspec

from game.sandbox.common.bounds import SavedCell, Text
from game.sandbox.common.inventory import Slot, Stack
from game.sandbox.protocol.events import GearsChanged, notice
from game.sandbox.voxels.arrays import DOWN, UP, Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.world.actor import Actor
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.circuits.parts import STRONGEST
from game.sandbox.world.features.circuits.system import Circuits
from game.sandbox.world.features.containers import Containers
from game.sandbox.world.features.growing import Irrigation, shoots_of
from game.sandbox.world.features.machines import mills, ports
from game.sandbox.world.features.machines.droppers import spit
from game.sandbox.world.features.machines.parts import GEARED, HOPPERS, KINDS, ROUND, Part
from game.sandbox.world.features.machines.ports import NO_PORT, Port
from game.sandbox.world.features.travel.vehicle import Vehicle
from game.sandbox.world.realm import Realm, System

HANDFUL = 4  # items that a hopper moves in a round, each way
MOUTH = 0.6  # blocks above a hopper in which it catches what falls
SHOWN = 96  # blocks within which a client is told what turns
WHOLE = 10**6


class SavedPart(msgspec.Struct, array_like=True):
    cell: SavedCell
    state: Text
    powered: bool = False
    value: Annotated[int, msgspec.Meta(ge=0, le=STRONGEST)] = 0


class Machines(System):
    key, record = "machines", list[SavedPart]

    def __init__(self, realm: Realm, saved: list[SavedPart] | None) -> None:
        super().__init__(realm, saved)
        self.parts: dict[Cell, Part] = {}
        self.awake: set[Cell] = set()
        self._turning: dict[Cell, Part] = {}  # wheels, mills and reapers
        self._unloaded: set[Cell] = set()  # those that must look at land which is not there yet
        self._holds: dict[Cell, Vehicle] = {}  # of carts and boats
        self._passed: dict[Cell, Vehicle] = {}  # where they have been since the last round
        self._cargoes: dict[Cell, tuple[Stack | None, ...]] = {}
        self._regear, self._ticks = False, 0
        self._shown: dict[int, tuple[object, GearsChanged]] = {}  # by actor
        self._circuits = realm.system(Circuits)
        self._circuits.on_power, realm.system(Containers).on_change = self._power, self.stir
        realm.system(Irrigation).on_overripe = self._reap_late
        for each in saved or ():
            if (state := realm.blocks.from_save(each.state)).block.behaviour in KINDS:
                self._add(Part(each.cell, state, each.powered, each.value))
        self._gear()

    # Keeping track of them

    def _add(self, part: Part) -> None:
        self.parts[part.cell] = part
        self.awake.add(part.cell)
        self._regear |= part.kind in GEARED
        if part.kind == "scale":
            self._circuits.load(part.cell, part.value)
        elif part.kind in GEARED and part.kind != "shaft":
            self._turning[part.cell] = part

    def at(self, cell: Cell, state: State) -> Part:
        """Takes in one that no rule placed, too."""
        if cell not in self.parts:
            self._add(Part(cell, state))
        return self.parts[cell]

    def stir(self, cell: Cell) -> None:
        """Wake the machines in and beside a cell."""
        if self.parts:
            self.awake |= self.parts.keys() & (cell, *(beside(cell, face) for face in range(6)))

    def block_changed(self, cell: Cell, old: State, new: State, actor: Actor | None) -> None:
        if not self.parts and new.block.behaviour not in KINDS:
            return
        if (part := self.parts.get(cell)) and part.state.id != new.id:
            del self.parts[cell]
            self._turning.pop(cell, None)
            self._regear |= part.kind in GEARED
        if new.block.behaviour in KINDS:
            self.at(cell, new).state = new
            self._regear |= new.block.behaviour in GEARED
            placed = new.block.behaviour == "wheel" and old.id != new.id
            if actor and placed and (why := mills.trouble(self.realm, self.parts[cell])):
                actor.emit(notice(why))
        self.stir(cell)
        ripened = self._turning and new.id in shoots_of(self.realm.blocks)
        for at, part in self._turning.items():
            if abs(at[0] - cell[0]) > mills.REAP_REACH:
                continue
            if (part.kind == "wheel" and cell in mills.swept(part)) or (
                part.kind == "reaper" and ripened and mills.in_swath(at, cell)
            ):
                self.awake.add(at)

    def _power(self, cell: Cell, on: bool) -> None:
        if not (part := self.parts.get(cell)):
            return
        part.powered = on
        self.stir(cell)
        self._shown.clear()
        if on and part.kind == "dropper":
            self._find_holds()
            spit(self.realm, part, self.port(cell), self.port(part.ahead))

    def _gear(self) -> None:
        wheels = [part for part in self._turning.values() if part.kind == "wheel"]
        drives, self._regear = mills.drives(self.parts, wheels), False
        for part in self._turning.values():
            if part.drive != (drive := drives.get(part, 0)):
                part.drive = drive
                self.awake.add(part.cell)
        self.realm.system(Irrigation).wheels = [wheel.cell for wheel in wheels if wheel.value]
        self._shown.clear()

    def port(self, cell: Cell) -> Port:
        port = ports.container_port(self.realm, cell)
        return (
            ports.hold_port(self._holds[cell]) if port is NO_PORT and cell in self._holds else port
        )

    # Time

    def tick(self) -> None:
        if self._regear:
            self._gear()
        if not self.parts:
            return
        self._ticks += 1
        self._track_holds()
        if self._ticks % 2 == 0:
            self._catch_drops()
        if self._ticks % ROUND == 0:
            self._find_holds()
            self.awake |= {cell for cell in self._unloaded if self._loaded(cell)}
            self.work()
            self._passed = {}

    def _track_holds(self) -> None:
        """A fast cart crosses seven cells in a round, and is served at each."""
        for each in self.realm.entities.of(Vehicle):
            if each.cargo:
                self._passed[*each.body.cell[:2], math.floor(each.body.z + 0.4)] = each

    def _find_holds(self) -> None:
        """Those that have come, gone, been filled or been emptied wake what is beside them."""
        self._track_holds()
        self._holds = {c: each for c, each in self._passed.items() if each in self.realm.entities}
        old, self._cargoes = self._cargoes, {c: tuple(v.cargo) for c, v in self._holds.items()}
        for cell in old.keys() | self._cargoes.keys():
            if old.get(cell) != self._cargoes.get(cell):
                self.stir(cell)

    def _catch_drops(self) -> None:
        realm = self.realm
        refused: set[tuple[Cell, Stack]] = set()  # a full hopper may lie under a heap
        for drop in realm.entities.touching(self.parts, Drop):
            body = drop.body
            cell = math.floor(body.x), math.floor(body.y), math.floor(body.z - MOUTH)
            part = self.parts.get(cell)
            if (
                not part
                or part.kind not in HOPPERS
                or part.powered
                or (cell, drop.stack) in refused
            ):
                continue
            lying, port = Slot([drop.stack], 0), self.port(cell)
            ports.move(NO_PORT, [lying], port, port.inlets, realm.items, WHOLE)
            if not lying.stack:
                realm.entities.remove(drop)
            elif lying.stack == drop.stack:
                refused.add((cell, drop.stack))
            else:
                drop.stack = lying.stack

    def work(self) -> None:
        """One round. Hoppers all give before any takes, so direction makes no difference."""
        if not self.awake:
            return
        due, self.awake = [self.parts[c] for c in sorted(self.awake) if c in self.parts], set()
        hoppers = {p: self.port(p.cell) for p in due if p.kind in HOPPERS and not p.powered}
        stocked = [(part, own, ports.offered(own)) for part, own in hoppers.items()]
        for part, own, offered in stocked:
            if offered:
                self._give(part, own, offered)
        for part, own in hoppers.items():
            above = self.port(beside(part.cell, UP))
            ports.move(above, ports.offered(above), own, own.inlets, self.realm.items, HANDFUL)
        for part in due:
            self._run(part)
        if self._regear:
            self._gear()

    def _give(self, hopper: Part, own: Port, offered: Iterable[Slot]) -> None:
        """What a hopper underneath has room for is left to it, or a sorter would miss some."""
        items, below = self.realm.items, self.parts.get(beside(hopper.cell, DOWN))
        if below and below.kind in HOPPERS and not below.powered:
            under = self.port(below.cell)
            offered = [slot for slot in offered if not ports.wants(under, slot, items)]
        target = self.port(hopper.ahead)
        inlets = target.side_inlets if hopper.state.props["upper"] else target.inlets
        ports.move(own, offered, target, inlets, items, HANDFUL)

    def _loaded(self, cell: Cell) -> bool:
        reach, land = (-mills.REAP_REACH, mills.REAP_REACH), self.realm.land
        return all(land.ready(cell[0] + dx, cell[1] + dy) for dx in reach for dy in reach)

    def _run(self, part: Part) -> None:
        realm, cell = self.realm, part.cell
        self._unloaded.discard(cell)
        if part.kind in (*HOPPERS, "dropper"):
            self.port(part.ahead)  # so that it is known by the time that its land has gone
        elif part.kind == "mill":
            if mills.grind(realm, part, self.port(cell)):
                self.awake.add(cell)
        elif part.kind == "scale":
            self._weigh(part)
        elif part.kind in ("wheel", "reaper") and not self._loaded(cell):
            self._unloaded.add(cell)
        elif part.kind == "reaper":
            mills.reap(realm, part, self.port(cell))
        elif part.kind == "wheel" and part.value != (speed := mills.wheel_speed(realm, part)):
            part.value, self._regear = speed, True

    def _reap_late(self, crop: Cell) -> None:
        """It ripened with nobody near. Sown again at once, it goes on making up the lost time."""
        for cell, part in self._turning.items():
            reaches = part.kind == "reaper" and part.speed and mills.in_swath(cell, crop)
            if reaches and mills.cut(self.realm, crop, self.port(cell)):
                return

    def _weigh(self, scale: Part) -> None:
        realm, port = self.realm, self.port(scale.behind)
        if port.all:
            scale.value = ports.fullness(port, realm.items)
        elif realm.land.holds(scale.behind):
            scale.value = STRONGEST * (realm.land.get(*scale.behind).id in shoots_of(realm.blocks))
        self._circuits.load(scale.cell, scale.value)

    def show(self, actor: Actor) -> GearsChanged:
        x, y = place = actor.body.x // 16 * 16, actor.body.y // 16 * 16
        if (known := self._shown.get(actor.id)) is None or known[0] != place:
            gears = tuple(
                (cell, part.kind, part.state.props.get("facing", 0), part.speed)
                for cell, part in self._turning.items()
                if max(abs(cell[0] - x), abs(cell[1] - y)) < SHOWN
            )
            known = self._shown[actor.id] = place, GearsChanged(gears)
        return known[1]

    def describe(self, actor: Actor) -> dict[str, object]:
        turning = sum(part.speed > 0 for part in self._turning.values())
        return {
            "machines": {"parts": len(self.parts), "awake": len(self.awake), "turning": turning}
        }

    def snapshot(self) -> list[SavedPart]:
        return [SavedPart(p.cell, p.state.name, p.powered, p.value) for p in self.parts.values()]
