"""How a creature's body follows its wish: on foot, afloat, under water or in the air."""

import math
from typing import Protocol

from game.sandbox.common.clock import TICK
from game.sandbox.content.creatures import CreatureKind
from game.sandbox.voxels.body import Body, Vector
from game.sandbox.voxels.currents import STILL, current, plunge
from game.sandbox.voxels.land import Land

CLIMB = 2.6
GROUND_GRIP, AIR_GRIP = 0.5, 0.14  # the share of the gap to the wanted speed closed in a tick
WATER_GRIP = 0.2
WADING_DEPTH, WADING_SPEED = 0.45, 0.6  # shares of its height and of its speed
RISING, SINKING = 1.2, -2.0  # blocks a second, in water


class Mover(Protocol):
    body: Body
    kind: CreatureKind
    wish: Vector | None
    flying: bool
    swimming: bool


def step(me: Mover, land: Land) -> None:
    """One tick of movement."""
    body, kind, wish = me.body, me.kind, me.wish
    x, y = math.floor(body.x), math.floor(body.y)
    me.swimming = bool(land.get(x, y, math.floor(body.z + WADING_DEPTH * body.height)).fluid)
    vx, vy, vz = wish or (0.0, 0.0, 0.0)
    diving = me.swimming and kind.swims
    grip = WATER_GRIP if diving else GROUND_GRIP if body.grounded else AIR_GRIP
    if me.swimming and not diving:
        vx, vy = vx * WADING_SPEED, vy * WADING_SPEED
    east, north = STILL if me.flying or diving else current(land, body.cell)
    body.vx += (vx + east - body.vx) * grip
    body.vy += (vy + north - body.vy) * grip
    if not wish and abs(body.vx) + abs(body.vy) < 0.05:
        body.vx = body.vy = 0.0
    climbing = bool(wish) and body.blocked
    if diving:
        if vz > 0 and not land.get(x, y, math.floor(body.z + body.height)).fluid:
            vz = 0.0  # only a leap takes it through the surface
        body.vz += (vz - body.vz) * grip
        if climbing and kind.breathes != "water":
            body.vz = 2.5 * CLIMB  # enough to get up a bank
    elif me.flying:
        body.vz += ((CLIMB if climbing or me.swimming else vz) - body.vz) * 2 * AIR_GRIP
    elif kind.climbs and climbing:
        body.vz = CLIMB
    elif me.swimming:
        lift = (CLIMB if climbing else SINKING) if kind.sinks else RISING - plunge(land, body.cell)
        body.vz += (lift - body.vz) * 0.25
    else:
        body.fall(TICK)
    if not ((me.flying or diving) and _coast(body, land)):
        body.move(land, TICK)


def _coast(body: Body, land: Land) -> bool:
    """Where nothing is near, which is most of the sky and the sea, there is nothing to sweep."""
    x, y, z = body.x + body.vx * TICK, body.y + body.vy * TICK, body.z + body.vz * TICK
    reach, get, floor = body.radius, land.get, math.floor
    heights = range(floor(z - 0.5), floor(z + body.height) + 1)  # fences reach up
    for column in range(floor(x - reach), floor(x + reach) + 1):
        for row in range(floor(y - reach), floor(y + reach) + 1):
            for height in heights:
                if get(column, row, height).boxes:
                    return False
    if math.hypot(body.vx, body.vy, body.vz) * TICK > 2 * reach or not land.ready(x, y):
        return False  # it could have passed through something thin
    body.grounded = body.blocked = False
    body.glide((x, y, z))
    return True
