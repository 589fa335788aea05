"""The water wheel, its gearing, and the mill and the reaper that it drives."""

from collections import deque
from collections.abc import Iterator, Mapping
from itertools import islice

from game.sandbox.common.inventory import Stack, room, slots, stow
from game.sandbox.protocol.events import Burst, Sound, debris
from game.sandbox.voxels.arrays import NORMALS, Cell, beside
from game.sandbox.voxels.body import middle
from game.sandbox.world.features.circuits.parts import front
from game.sandbox.world.features.growing import around, harvest, shoots_of
from game.sandbox.world.features.machines.parts import GEARED, Part
from game.sandbox.world.features.machines.ports import Port, grinding
from game.sandbox.world.realm import Realm

SLOW, FAST = 1, 2  # in still water, and in a current
LONGEST_TRAIN = 16  # parts from a wheel
GRIND = 8  # rounds for each batch, at the slow speed
REAP_REACH = 4


def swept(wheel: Part) -> list[Cell]:
    """The eight cells that its rim passes through."""
    (x, y, z), (dx, dy, _) = wheel.cell, NORMALS[front(wheel.state) ^ 2]
    steps = ((along, up) for along in (-1, 0, 1) for up in (-1, 0, 1) if along or up)
    return [(x + along * dx, y + along * dy, z + up) for along, up in steps]


def trouble(realm: Realm, wheel: Part) -> str:
    """The id of a message that says why it stands still, if it does."""
    rim = [realm.land.get(*cell) for cell in swept(wheel)]
    if any(state.boxes for state in rim):
        return "wheel_jammed"
    if all(state.fluid == "water" for state in rim):
        return "wheel_drowned"
    return "" if any(state.fluid == "water" for state in rim) else "wheel_dry"


def wheel_speed(realm: Realm, wheel: Part) -> int:
    if trouble(realm, wheel):
        return 0
    rim = (realm.land.get(*cell) for cell in swept(wheel))
    return FAST if any(each.id == "water" and not each.still_water for each in rim) else SLOW


def meshes(part: Part, face: int) -> bool:
    """A wheel gives its drive only along its axle."""
    return part.kind in GEARED and (part.kind != "wheel" or face // 2 == front(part.state) // 2)


def drives(parts: Mapping[Cell, Part], wheels: list[Part]) -> dict[Part, int]:
    found: dict[Part, int] = {}
    for speed in (FAST, SLOW):
        queue = deque((wheel, 0) for wheel in wheels if wheel.value == speed)
        while queue:
            part, steps = queue.popleft()
            if part in found or (part.kind == "wheel" and not part.value):
                continue
            found[part] = speed
            for face in range(6) if steps < LONGEST_TRAIN else ():
                other = parts.get(beside(part.cell, face))
                if other and meshes(part, face) and meshes(other, face ^ 1):
                    queue.append((other, steps + 1))
    return found


def grind(realm: Realm, mill: Part, port: Port) -> bool:
    """One round. False if it has nothing to do."""
    if not (port.inlets and mill.speed):
        return False
    raw, done = port.inlets[0], port.outlets[0]._replace(accepts=bool)
    if not (raw.stack and (recipe := grinding(realm, raw.stack.item))):
        mill.value = 0
        return False
    takes, made = sum(recipe.needs.values()), Stack(recipe.makes, recipe.count)
    if raw.stack.count < takes or room(done, made, realm.items) < made.count:
        return False
    mill.value += mill.speed
    if mill.value >= GRIND:
        mill.value, at = 0, middle(mill.cell)
        if leaves := realm.items[raw.stack.item].leaves:
            realm.drop(Stack(leaves, takes), at)
        raw.take(takes)
        stow(made, [done], realm.items)
        port.changed()
        realm.emit(Sound("dig", "sand", at, 0.4), Burst(at, "grain #f2ead8", 5, 1.2))
    return True


def in_swath(reaper: Cell, cell: Cell) -> bool:
    across = max(abs(reaper[0] - cell[0]), abs(reaper[1] - cell[1]))
    return across <= REAP_REACH and abs(reaper[2] - cell[2]) <= 1


def _ripe(realm: Realm, reaper: Cell) -> Iterator[Cell]:
    ripe = shoots_of(realm.blocks)
    return (c for c in around(reaper, REAP_REACH, range(-1, 2)) if realm.land.get(*c).id in ripe)


def reap(realm: Realm, reaper: Part, port: Port) -> None:
    """One round."""
    for cell in islice(_ripe(realm, reaper.cell), reaper.speed):
        ripe, at = realm.land.get(*cell), middle(cell)
        if cut(realm, cell, port):
            realm.emit(Sound("dig", "grass", at, 0.5), debris(at, ripe, 10))


def cut(realm: Realm, cell: Cell, port: Port) -> bool:
    """Gather a ripe crop and sow it again, unless there is no room for what it yields."""
    stacks, shoots = harvest(realm, cell)
    trial = slots([slot.stack for slot in port.all])
    if any(stow(stack, trial, realm.items) for stack in stacks):
        return False
    for stack in stacks:
        stow(stack, port.all, realm.items)
    realm.set_block(cell, shoots)
    port.changed()
    return True
