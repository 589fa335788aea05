"""The slots through which machines fill and empty whatever is in a cell."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from game.sandbox.common.inventory import Slot, room, slots, transfer
from game.sandbox.content.items import Items, Recipe
from game.sandbox.voxels.arrays import Cell
from game.sandbox.world.features.circuits.parts import STRONGEST
from game.sandbox.world.features.containers import Container, Containers, lone_recipe
from game.sandbox.world.features.travel.vehicle import Vehicle
from game.sandbox.world.realm import Realm


class Port(NamedTuple):
    inlets: Sequence[Slot] = ()  # from above
    side_inlets: Sequence[Slot] = ()
    outlets: Sequence[Slot] = ()
    all: Sequence[Slot] = ()
    keeps: int = 0  # in each outlet, as a sorter keeps its samples
    changed: Callable[[], object] = tuple


NO_PORT = Port()


def grinding(realm: Realm, item: str) -> Recipe | None:
    return lone_recipe(realm.content, "millstone", item)


def mill_slots(realm: Realm, mill: Container) -> tuple[Slot, Slot]:
    return (
        Slot(mill.contents, 0, lambda item: grinding(realm, item) is not None),
        Slot(mill.contents, 1, lambda item: False),
    )


def hold_port(vehicle: Vehicle) -> Port:
    cargo = slots(vehicle.cargo)
    return Port(cargo, cargo, cargo, cargo)


def container_port(realm: Realm, cell: Cell) -> Port:
    """A bundle is its owner's alone, and has none."""
    containers = realm.system(Containers)
    if not ((container := containers.find(cell)) and container.behaviour):
        return NO_PORT
    every = containers.slots_of(container)
    port = Port(every, every, every, every, 0, lambda: containers.changed(container))
    if container.station:
        raw, fuel, done = every
        spent = fuel.stack and not fuel.accepts(fuel.stack.item)  # such as an empty bucket
        return port._replace(
            inlets=[raw], side_inlets=[fuel], outlets=[done, fuel][: 1 + bool(spent)]
        )
    if container.behaviour == "mill" and len(every) == 2:
        raw, done = mill_slots(realm, container)
        return port._replace(inlets=[raw], side_inlets=[raw], outlets=[done])
    if container.behaviour == "sorter":
        sampled = [slot for slot in every if slot.stack]
        return port._replace(inlets=sampled, side_inlets=sampled, keeps=1)
    return port


def offered(port: Port) -> list[Slot]:
    return [slot for slot in port.outlets if slot.stack and slot.stack.count > port.keeps]


def wants(port: Port, source: Slot, items: Items) -> bool:
    return any(source.stack and room(slot, source.stack, items) for slot in port.inlets)


def move(
    source: Port,
    chosen: Iterable[Slot],
    target: Port,
    inlets: Sequence[Slot],
    items: Items,
    most: int,
) -> bool:
    """Some of the first of the chosen stacks that there is room for."""
    for slot in chosen if inlets else ():
        spare = slot.stack.count - source.keeps if slot.stack else 0
        if spare > 0 and transfer(slot, inlets, items, min(most, spare)):
            source.changed()
            target.changed()
            return True
    return False


def fullness(port: Port, items: Items) -> int:
    """As a strength: 0 only when empty, and the strongest only when full."""
    stacks = filter(None, (slot.stack for slot in port.all))
    filled = sum(min(1, (each.count - port.keeps) / items[each.item].limit) for each in stacks)
    return 1 + int((STRONGEST - 1) * filled / len(port.all)) if filled else 0
