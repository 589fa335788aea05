"""Explosions."""

import math
from collections import Counter
from functools import cache
from itertools import product

from game.sandbox.common.inventory import Stack
from game.sandbox.common.player import Cause
from game.sandbox.protocol.events import Blasted, Sound, debris
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import Body, Vector, middle
from game.sandbox.voxels.rays import in_sight
from game.sandbox.world.actor import Actor, Target
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.powder.builds import Builds
from game.sandbox.world.realm import Realm

MOST_POWER = 8
HARM, HARM_REACH = 6.0, 1.8  # at the middle, and in blocks; each for a unit of power
SHELTERED = 0.15  # of the harm, behind a wall
PUSH = 14.0  # blocks a second, at the middle
RESISTANCE = 0.09  # power lost to a block, for each second that it takes to dig by hand
PROOF_LEVEL = 4  # what needs such a tool stands
DEBRIS = 10  # blocks whose pieces are shown


class Explosive:
    """A behaviour whose block is set off by fire and blasts, instead of being destroyed."""

    def light(self, realm: Realm, cell: Cell, *, deliberate: bool, jolted: bool = False) -> None:
        raise NotImplementedError


def blast(
    realm: Realm,
    at: Vector,
    power: float,
    by: Actor | None = None,
    *,
    deliberate: bool = False,
    breaks: bool = True,
    cause: Cause = Cause("blast"),  # noqa: B008 - it is frozen
) -> None:
    """`power` is about the radius of the hole in earth; a keg has 4.

    Unless it is `by` an actor or `deliberate`, it spares what players built. What it breaks
    drops whole, and under water it breaks nothing.
    """
    power = min(power, MOST_POWER)
    centre = math.floor(at[0]), math.floor(at[1]), math.floor(at[2])
    realm.emit(Blasted(at, power), Sound("blast", at=at, rate=1.35 - 0.09 * power))
    _buffet(realm, at, power, by, cause)
    if breaks and not realm.land.get(*centre).fluid:
        _shatter(realm, centre, power, deliberate or by is not None)


def nearest_parts(realm: Realm, at: Vector, reach: float) -> list[Target]:
    """Of a long body only one part, or a bang would hurt it once for each."""
    near = sorted(realm.targets_near(at, reach), key=lambda t: -math.dist(t.body.position, at))
    return list({each.whole: each for each in near}.values())


def _buffet(realm: Realm, at: Vector, power: float, by: Actor | None, cause: Cause) -> None:
    reach = HARM_REACH * power

    def force(body: Body) -> float:
        point = body.x, body.y, body.z + body.height / 2
        share = 1 - math.dist(point, at) / reach
        return 0 if share <= 0 else share * (1 if in_sight(realm.land, at, point) else SHELTERED)

    def push(body: Body, share: float) -> None:
        away = math.atan2(body.y - at[1], body.x - at[0])
        body.vx, body.vy = (PUSH * share * part for part in (math.cos(away), math.sin(away)))
        body.vz, body.grounded = 0.7 * PUSH * share, False

    for actor in tuple(realm.actors):
        share = force(actor.body)
        if share and actor.hurt(HARM * power * share**1.5, cause) and not actor.traits.steady:
            push(actor.body, share)
    for target in nearest_parts(realm, at, reach):
        if share := force(target.body):
            target.hit(HARM * power * share**1.5, at, by)
    for drop in realm.entities.near(at, reach, Drop):
        if (share := 1 - math.dist(drop.body.position, at) / reach) > 0:
            push(drop.body, 0.5 * share)
            realm.entities.wake([drop])


@cache
def _rays(radius: int) -> list[tuple[Cell, Cell, float]]:
    """Offsets from the middle outwards: each with the one that shields it, and its distance."""
    found = []
    for x, y, z in product(range(-radius, radius + 1), repeat=3):
        if (away := math.hypot(x, y, z)) <= radius:
            share = 1 - 1 / max(abs(x), abs(y), abs(z), 1)
            found.append(((x, y, z), (round(x * share), round(y * share), round(z * share)), away))
    return sorted(found, key=lambda ray: ray[2])


def _stands(state: State) -> bool:
    block = state.block
    return (
        block.hardness < 0
        or block.level >= PROOF_LEVEL
        or state.liquid
        or state.unknown
        or block.behaviour in ("bundle", "coffer", "altar")
    )


def _reached(realm: Realm, centre: Cell, power: float, deliberate: bool) -> dict[Cell, State]:
    builds, (x, y, z) = realm.system(Builds), centre
    absorbed: dict[Cell, float] = {(0, 0, 0): 0.0}
    reached = {}
    for offset, shield, away in _rays(math.ceil(power)):
        lost = absorbed[shield]
        cell = x + offset[0], y + offset[1], z + offset[2]
        if away + lost < power and (state := realm.land.get(*cell)).number:
            lost += RESISTANCE * state.block.hardness
            if _stands(state) or (not deliberate and builds.spares(cell)):
                lost = math.inf
            elif away + lost < power - 0.6 * realm.rng.random():
                reached[cell] = state
        absorbed[offset] = lost
    return reached


def _shatter(realm: Realm, centre: Cell, power: float, deliberate: bool) -> None:
    reached = _reached(realm, centre, power, deliberate)
    air, water = realm.blocks.air, realm.blocks["water"]
    spoils: list[Stack] = []
    plain = {}
    for cell, state in sorted(reached.items(), key=lambda each: -each[0][2]):
        if not (state.block.behaviour or state.block.support):
            plain[cell] = state
        elif realm.land.get(*cell) is not state:  # it went with its other half
            continue
        elif isinstance(explosive := realm.behaviour(state), Explosive):
            explosive.light(realm, cell, deliberate=deliberate, jolted=True)
        else:
            spoils += realm.yields(state)
            realm.set_block(cell, water if state.soaked else air)
    plain = {cell: state for cell, state in plain.items() if realm.land.get(*cell) is state}
    realm.set_blocks({cell: water if state.soaked else air for cell, state in plain.items()})
    for cell in realm.rng.sample(list(plain), min(DEBRIS, len(plain))):
        realm.emit(debris(middle(cell), plain[cell], 8, speed=9))
    counts: Counter[str] = Counter()
    for stack in (*spoils, *(each for state in plain.values() for each in realm.yields(state))):
        counts[stack.item] += stack.count
    for item, count in counts.items():
        for left in range(count, 0, -realm.items[item].limit):
            realm.drop(Stack(item, min(left, realm.items[item].limit)), middle(centre))
