"""What plates and light sensors feel, and what note blocks say."""

import math
from collections.abc import Iterator

from game.sandbox.protocol.events import Burst, Sound
from game.sandbox.voxels.arrays import DOWN, Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import middle
from game.sandbox.world.actor import Actor, Target
from game.sandbox.world.entities import Drop, Entity
from game.sandbox.world.features.circuits.parts import STRONGEST
from game.sandbox.world.realm import Realm

PLATE_HEIGHT = 0.25  # feet higher than this above a plate do not press it
SCALE = (0, 2, 4, 5, 7, 9, 11)  # semitones
INSTRUMENTS = {  # by the `sound` of the block underneath
    "wood": "木鱼",
    "stone": "石磬",
    "metal": "编钟",
    "glass": "编钟",
    "cloth": "堂鼓",
    "sand": "竹笛",
}
PLAIN_INSTRUMENT = "古筝"


def has_weight(entity: Entity) -> bool:
    if isinstance(entity, Actor):
        return not entity.character.death
    return isinstance(entity, Drop) or (isinstance(entity, Target) and entity.targetable)


def trodden(realm: Realm, plates: set[Cell]) -> Iterator[Cell]:
    """The plates that someone stands on. A choosy plate answers only to actors."""
    for entity in realm.entities.touching(plates, Entity):
        body, is_actor = entity.body, isinstance(entity, Actor)
        if not has_weight(entity) or getattr(entity, "role", "") == "visitor":
            continue
        z = math.floor(body.z + 0.01)
        if body.z - z > PLATE_HEIGHT:
            continue
        x0, y0, _, x1, y1, _ = body.box
        for x in range(math.floor(x0), math.floor(x1) + 1):
            for y in range(math.floor(y0), math.floor(y1) + 1):
                if (x, y, z) in plates and (is_actor or not realm.land.get(x, y, z).is_a("choosy")):
                    yield x, y, z


def daylight(realm: Realm) -> int:
    return max(
        0,
        min(STRONGEST, math.ceil(2 * STRONGEST * realm.sky.sun[2] * (1 - realm.sky.overcast / 2))),
    )


def sensed(realm: Realm, cell: Cell, state: State, sun: int) -> int:
    """The strength of daylight there; or, set to `night`, full strength when there is none."""
    light = sun * realm.land.light(*cell)[0] // STRONGEST
    return STRONGEST * (not light) if state.props["night"] else light


def instrument(realm: Realm, cell: Cell) -> str:
    under = realm.land.get(*beside(cell, DOWN)).block
    return INSTRUMENTS.get(under.sound, PLAIN_INSTRUMENT) if under.solid else PLAIN_INSTRUMENT


def ring(realm: Realm, cell: Cell, state: State) -> None:
    octave, degree = divmod(state.props["pitch"], len(SCALE))
    rate, (x, y, z) = 2 ** (octave - 1 + SCALE[degree] / 12), middle(cell)
    realm.emit(
        Sound("note", instrument(realm, cell), (x, y, z), 1.0, rate),
        Burst((x, y, z + 0.7), "plain #ffd86a", 3, 0.8, True),
    )
