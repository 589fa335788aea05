"""What grows in caves and under water: spikes, strands, kelp, clams and vents."""

import math

from game.sandbox.common.clock import TICK
from game.sandbox.common.inventory import Stack
from game.sandbox.common.player import FULL_BREATH
from game.sandbox.protocol.events import Burst, Sound
from game.sandbox.voxels.arrays import DOWN, UP, Cell, beside
from game.sandbox.voxels.blocks import WATER, State
from game.sandbox.voxels.body import middle
from game.sandbox.voxels.rays import Hit
from game.sandbox.voxels.support import in_line
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.growing import Growing
from game.sandbox.world.realm import Behaviour, Feature, Realm, System

Plan = dict[Cell, State]

VENT_REACH = 12  # blocks of water above a vent in which one can breathe
VENT_BREATH = 5  # seconds of breath gained in each second


class Clinging(Behaviour):
    """Stands on a floor or hangs from a roof. One with a `girth` stacks, and tapers to its end."""

    def plan(self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit) -> Plan:
        ways = (realm.blocks.changed(state, upper=int(up == (hit.face == DOWN))) for up in (1, 0))
        return next(({cell: way} for way in ways if realm.holds(cell, way)), {})

    def disturbed(self, realm: Realm, cell: Cell, state: State) -> None:
        if not realm.holds(cell, state):
            realm.break_block(cell)
        elif "girth" in state.props:
            beyond = realm.land.get(*beside(cell, DOWN if state.props["upper"] else UP))
            girth = beyond.props["girth"] + 1 if in_line(beyond, state) else 0
            thickest = state.shape.props["girth"] - 1
            realm.set_block(cell, realm.blocks.changed(state, girth=min(girth, thickest)))


class Strand(Growing):
    """Grows from its `tip`, a block at a time, along `face` and into `medium`."""

    wait = (120, 300)

    def __init__(self, face: int, medium: str, longest: int) -> None:
        self._face, self._medium, self._longest = face, medium, longest

    def plan(self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit) -> Plan:
        return {cell: state} if realm.holds(cell, state) else {}

    def disturbed(self, realm: Realm, cell: Cell, state: State) -> None:
        if not realm.holds(cell, state):
            realm.break_block(cell)
            return
        tip = realm.land.get(*beside(cell, self._face)).id != state.id
        realm.set_block(cell, realm.blocks.changed(state, tip=int(tip)))
        if tip:
            super().disturbed(realm, cell, state)

    def thrives(self, realm: Realm, cell: Cell) -> bool:
        return True

    def advance(self, realm: Realm, cell: Cell, state: State) -> bool:
        (x, y, z), way = cell, 1 if self._face == UP else -1
        while realm.land.get(x, y, z + way).id == state.id:
            z += way
        room = all(realm.land.get(x, y, z + n * way).name == self._medium for n in (1, 2))
        if room and realm.land.get(x, y, z - way * (self._longest - 1)).id != state.id:
            realm.set_block((x, y, z + way), state)
        return True


class Clam(Growing):
    """Shut, it grows a pearl and opens; open, it gives the pearl and shuts."""

    wait = (900, 1500)

    def thrives(self, realm: Realm, cell: Cell) -> bool:
        return True

    def advance(self, realm: Realm, cell: Cell, state: State) -> bool:
        if state.block.item:
            realm.set_block(cell, realm.blocks.get(state.block.becomes, **state.props))
        return True

    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        if state.block.item:
            self.disturbed(realm, cell, state)  # a wild one starts once it has been noticed
            return False
        realm.set_block(cell, realm.blocks.get(state.block.becomes, **state.props), actor)
        realm.drop(Stack("pearl"), middle(cell))
        realm.emit(Sound("place", "glass", middle(cell)))
        return True


class Vents(System):
    """A diver breathes in the bubbles above a vent."""

    def tick_actor(self, actor: Actor) -> None:
        realm, character = self.realm, actor.character
        x, y, z = map(math.floor, actor.motion.eye)
        if not realm.land.get(x, y, z).still_water:
            return
        for dx, dy in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)):
            column = (realm.land.get(x + dx, y + dy, z - down) for down in range(VENT_REACH))
            bed = next((state for state in column if state.number != WATER), None)
            if bed and bed.is_a("vents"):
                character.breath = min(FULL_BREATH, character.breath + VENT_BREATH * TICK)
                if realm.rng.random() < 4 * TICK:
                    realm.emit(Burst(middle((x + dx, y + dy, z - 1)), "grain #e8f8ff", 6, 1, True))
                return


FEATURE = Feature(
    [Vents],
    {
        "clinging": Clinging(),
        "hanging": Strand(DOWN, "air", 6),
        "kelp": Strand(UP, "water", 14),
        "clam": Clam(),
    },
)
