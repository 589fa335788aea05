"""Whatever has a burning fuse: firecrackers, bombs and kegs; and the ways to light them."""

import math
from itertools import product
from typing import Annotated, Literal, NamedTuple

import msgspec

from game.sandbox.common.bounds import Place, Text
from game.sandbox.common.clock import TICK
from game.sandbox.common.inventory import Stack
from game.sandbox.content.goals import Banged
from game.sandbox.protocol.events import Blasted, Edited, Sound, notice
from game.sandbox.protocol.views import ChargeView
from game.sandbox.voxels.arrays import Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import Body, middle
from game.sandbox.world.actor import Actor
from game.sandbox.world.entities import Entity
from game.sandbox.world.features.powder.blasts import Explosive, blast, nearest_parts
from game.sandbox.world.features.powder.builds import Builds
from game.sandbox.world.features.powder.fire import Fires
from game.sandbox.world.realm import Behaviour, Realm, System, Use

MOST_LIT, BLASTS_A_TICK = 48, 1  # the rest wait their turn
THROW, BOUNCE, ROLL = 13.0, 0.3, 0.6
BANG_REACH, BANG_HARM = 2.0, 2.0
CORD_SECONDS = 0.3  # for a block of fuse
ChargeId = Literal["firecracker", "firecracker_string", "thunder_bomb", "fire_pot", "powder_keg"]
Speed = Annotated[float, msgspec.Meta(ge=-100, le=100)]


class Load(NamedTuple):
    fuse: float  # seconds
    size: float
    power: float = 0  # without any it only bangs
    bangs: int = 1
    breaks: bool = False
    burns: bool = False


LOADS: dict[str, Load] = {
    "firecracker": Load(1.2, 0.2),
    "firecracker_string": Load(1.0, 0.4, bangs=36),
    "thunder_bomb": Load(1.8, 0.3, 3.0),
    "fire_pot": Load(1.4, 0.3, 1.2, burns=True),
    "powder_keg": Load(3.5, 0.86, 4.5, breaks=True),
}


class Lit(msgspec.Struct):
    """What is saved of a charge."""

    kind: ChargeId
    position: Place
    velocity: tuple[Speed, Speed, Speed]
    fuse: Annotated[float, msgspec.Meta(ge=0, le=60)]
    deliberate: bool = True
    owner: Text = ""  # an actor's name
    banged: Annotated[int, msgspec.Meta(ge=0, le=1000)] = 0


class Charge(Entity):
    def __init__(self, lit: Lit) -> None:
        self.lit, self.load = lit, LOADS[lit.kind]
        self.body = body = Body(lit.position, self.load.size / 2, self.load.size)
        body.vx, body.vy, body.vz = lit.velocity

    def view(self) -> ChargeView:
        body = self.body
        return ChargeView(self.id, body.previous, body.position, self.lit.kind, self.lit.fuse)


class Charges(System):
    key, record = "charges", Annotated[list[Lit], msgspec.Meta(max_length=10_000)]

    def __init__(self, realm: Realm, saved: list[Lit] | None) -> None:
        super().__init__(realm, saved)
        self.all = [realm.entities.add(Charge(lit)) for lit in saved or []]

    def add(self, lit: Lit) -> None:
        self.all.append(self.realm.entities.add(Charge(lit)))
        self.realm.emit(Sound("fuse", at=lit.position, volume=0.7))

    def tick(self) -> None:
        blasts = 0
        for charge in tuple(self.all):
            body, lit = charge.body, charge.lit
            if not self.realm.land.ready(body.x, body.y):
                continue
            self._tumble(body)
            lit.fuse = max(0.0, lit.fuse - TICK)
            if not charge.load.power and self.realm.land.get(*body.cell).fluid == "water":
                self._remove(charge)
                self.realm.emit(Sound("hiss", at=body.position, volume=0.4))
            elif not lit.fuse and (blasts < BLASTS_A_TICK or not charge.load.power):
                blasts += charge.load.power > 0
                self._go_off(charge)

    def _tumble(self, body: Body) -> None:
        body.fall(TICK)
        if self.realm.land.get(*body.cell).fluid:
            body.vx, body.vy, body.vz = 0.7 * body.vx, 0.7 * body.vy, max(-2.0, body.vz)
        falling = body.vz
        body.move(self.realm.land, TICK)
        if body.grounded:
            body.vx, body.vy = ROLL * body.vx, ROLL * body.vy
            if falling < -4:
                body.vz, body.grounded = -BOUNCE * falling, False

    def _remove(self, charge: Charge) -> None:
        self.all.remove(charge)
        self.realm.entities.remove(charge)

    def _go_off(self, charge: Charge) -> None:
        realm, lit, load, body = self.realm, charge.lit, charge.load, charge.body
        at = body.x, body.y, body.z + load.size / 2
        owner = next((actor for actor in realm.actors if actor.name == lit.owner), None)
        lit.banged += 1
        if lit.banged >= load.bangs:
            self._remove(charge)
        else:
            roll = realm.rng.uniform
            lit.fuse, body.grounded = roll(0.05, 0.25), False
            body.vx, body.vy, body.vz = roll(-1.5, 1.5), roll(-1.5, 1.5), roll(0, 2.5)
        if load.power:
            blast(realm, at, load.power, owner, deliberate=lit.deliberate, breaks=load.breaks)
        else:
            rate = realm.rng.uniform(0.85, 1.2)
            realm.emit(Blasted(at, 0), Sound("bang", at=at, rate=rate))
            for target in nearest_parts(realm, at, BANG_REACH):
                if math.dist(target.body.position, at) < BANG_REACH and lit.banged % 6 == 1:
                    target.hit(BANG_HARM, at, owner)
        if load.burns:
            x, y, z = body.cell
            for dx, dy in product(range(-1, 2), repeat=2):
                if realm.land.get(x + dx, y + dy, z - 1).boxes:
                    realm.system(Fires).kindle((x + dx, y + dy, z), deliberate=lit.deliberate)
        (owner or realm.nearest_actor(at)).report(Banged(at))

    def snapshot(self) -> list[Lit]:
        for charge in self.all:
            body = charge.body
            charge.lit.position, charge.lit.velocity = body.position, (body.vx, body.vy, body.vz)
        return [charge.lit for charge in self.all]


class Keg(Behaviour, Explosive):
    """Its block's id is that of its charge."""

    def light(self, realm: Realm, cell: Cell, *, deliberate: bool, jolted: bool = False) -> None:
        charges, roll = realm.system(Charges), realm.rng.uniform
        if len(charges.all) >= MOST_LIT:
            realm.schedule(cell, roll(1, 3))
            return
        kind, (x, y, _) = msgspec.convert(realm.land.get(*cell).id, ChargeId), middle(cell)
        hop = (roll(-2, 2), roll(-2, 2), 5.0) if jolted else (0.0, 0.0, 2.5)
        fuse = roll(0.3, 0.9) if jolted else LOADS[kind].fuse
        realm.set_block(cell, realm.blocks.air)
        charges.add(Lit(kind, (x, y, cell[2] + 0.01), hop, fuse, deliberate))

    def due(self, realm: Realm, cell: Cell, state: State) -> None:
        self.light(realm, cell, deliberate=realm.system(Builds).built(cell), jolted=True)

    def powered(self, realm: Realm, cell: Cell, state: State) -> None:
        """A trap that the generator laid is nobody's doing."""
        self.light(realm, cell, deliberate=realm.system(Builds).built(cell))


class Fuse(Behaviour, Explosive):
    """A cord along the ground, which also goes up and down steps."""

    def light(self, realm: Realm, cell: Cell, *, deliberate: bool, jolted: bool = False) -> None:
        if not (state := realm.land.get(*cell)).props["lit"]:
            realm.set_block(cell, realm.blocks.changed(state, lit=1))
            realm.schedule(cell, CORD_SECONDS)
            realm.emit(Blasted((*middle(cell)[:2], cell[2] + 0.1), -1))

    def powered(self, realm: Realm, cell: Cell, state: State) -> None:
        self.light(realm, cell, deliberate=True)

    def disturbed(self, realm: Realm, cell: Cell, state: State) -> None:
        arms = {
            name: int(isinstance(realm.behaviour(realm.land.get(*beside(cell, face))), Explosive))
            for face, name in enumerate(("east", "west", "north", "south"))
        }
        realm.set_block(cell, realm.blocks.changed(state, **arms))

    def due(self, realm: Realm, cell: Cell, state: State) -> None:
        realm.set_block(cell, realm.blocks.air)
        realm.emit(Sound("fuse", at=middle(cell), volume=0.4))
        for face, rise in product(range(4), (0, 1, -1)):
            x, y, z = beside(cell, face)
            if isinstance(next_on := realm.behaviour(realm.land.get(x, y, z + rise)), Explosive):
                next_on.light(realm, (x, y, z + rise), deliberate=True)


class Throw(Use):
    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        held: Stack | None = actor.character.held.stack
        if not held or len(realm.system(Charges).all) >= MOST_LIT:
            return False
        kind, (x, y, z) = msgspec.convert(held.item, ChargeId), actor.motion.eye
        dx, dy, dz = (THROW * part for part in actor.motion.ray)
        lit = Lit(kind, (x, y, z - 0.3), (dx, dy, dz + 2.5), LOADS[kind].fuse, owner=actor.name)
        realm.system(Charges).add(lit)
        actor.use_up()
        actor.emit(Sound("toss"))
        return True


class Kindle(Use):
    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        if not (hit := actor.hit):
            return False
        cell = hit.cell if hit.state.block.replaceable else beside(hit.cell, hit.face)
        if isinstance(explosive := realm.behaviour(hit.state), Explosive):
            explosive.light(realm, hit.cell, deliberate=True)
        elif not realm.system(Fires).kindle(cell, deliberate=True):
            actor.emit(notice("will_not_light"))
            return False
        actor.wear_out()
        actor.emit(Sound("kindle", at=hit.point), Edited(cell))
        return True
