"""What happens when carts meet carts, and boats meet boats."""

import math

from game.sandbox.common.clock import TICK
from game.sandbox.voxels.body import Body, direction
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.travel.vehicle import Vehicle

COUPLING, SHOVE = 1.05, 2.2  # blocks between carts; blocks a second
WIDEST = 2.5  # of the boats, in blocks


def shunt(cart: Vehicle) -> None:
    """Carts that meet share their speed, and someone who walks into one pushes it."""
    state, (dx, dy, _) = cart.ride.state, direction(cart.ride.heading)

    def ahead(other: Body) -> float:
        """How far along the rails; 0 if it is beside them or on another level."""
        x, y = other.x - cart.body.x, other.y - cart.body.y
        aside = abs(x * dy - y * dx) > 0.6 or abs(other.z - cart.body.z) > 1.1
        return 0.0 if aside else x * dx + y * dy

    reach = COUPLING + abs(state.speed) * TICK
    for other in cart.realm.entities.near(cart.body.position, reach, Vehicle):
        if other.ride.state.track and (gap := ahead(other.body)):
            same_way = math.copysign(1, math.cos(math.radians(other.ride.heading - state.heading)))
            theirs = other.ride.state.speed * same_way
            if (state.speed - theirs) * gap > 0:
                shared = (state.speed + theirs) / 2
                state.speed, other.ride.state.speed = shared, shared * same_way
    for actor in cart.realm.entities.near(cart.body.position, 0.9, Actor):
        pushing = actor.body.vx * dx + actor.body.vy * dy
        if not actor.motion.ride and pushing * ahead(actor.body) < -0.3:
            state.speed = math.copysign(max(SHOVE, abs(state.speed)), pushing)


def bump(boat: Vehicle) -> None:
    """Hulls are round. Those that meet are parted, and the lighter gives way the more."""
    one = boat.body
    for other in boat.realm.entities.near(one.position, WIDEST, Vehicle):
        two = other.body
        if other is boat or other.kind.travel not in ("pole", "sail") or abs(two.z - one.z) > 1:
            continue
        away = math.hypot(two.x - one.x, two.y - one.y)
        if (overlap := one.radius + two.radius - away) < 0.01:
            continue
        x, y = ((two.x - one.x) / away, (two.y - one.y) / away) if away else (1.0, 0.0)
        closing = max(0.0, (one.vx - two.vx) * x + (one.vy - two.vy) * y)
        yields = two.radius**2 / (one.radius**2 + two.radius**2)
        for each, share in ((boat, -yields), (other, 1 - yields)):
            _nudge(each, x * share, y * share, min(1.0, overlap), closing)


def _nudge(boat: Vehicle, x: float, y: float, distance: float, speed: float) -> None:
    body, (dx, dy, _) = boat.body, direction(boat.ride.heading)
    previous, velocity = body.previous, (body.vx + x * speed, body.vy + y * speed, body.vz)
    body.push(boat.realm.land, (x * distance, y * distance, 0))
    body.previous, (body.vx, body.vy, body.vz) = previous, velocity
    boat.ride.state.speed += speed * (x * dx + y * dy)
