"""A raft is poled, and a junk sails. Both float on water at any height, and drift with it."""

import math
from itertools import product

from game.sandbox.common.riding.ride import (
    Helm,
    Jolt,
    Ride,
    bearing,
    eased,
    turn_between,
    water_surface,
)
from game.sandbox.common.sky import Sky
from game.sandbox.voxels.body import direction
from game.sandbox.voxels.currents import current, plunge
from game.sandbox.voxels.land import Land

DRAFT = 0.1
RAPIDS = 1.4  # blocks of rising water that a boat can still climb
BEACHED, ASTERN, SCULLING = 0.9, 2.0, 2.2  # blocks a second
MOORING = 4.0  # the grip of one that has been left, so that it stays within reach
FEND, FENDING = 2.0, tuple(product((0.5, 1.1), (1, -1)))  # blocks a second; how far, and which way
HOIST_SECONDS = 1.2
# The share of its speed that a junk makes: running, on a quarter, abeam, close-hauled, in irons.
POLAR = (0.85, 1.0, 0.95, 0.6, 0.2)


def wind(sky: Sky) -> tuple[float, float]:
    """The heading that it blows to, and its strength. It veers through the day."""
    heading = 270 + 110 * math.sin(2.3 * sky.days) + 45 * math.sin(9.1 * sky.days)
    return heading % 360, 0.78 + 0.08 * math.sin(41 * sky.days) + 0.2 * sky.overcast


def sail_power(heading: float, blowing: tuple[float, float]) -> float:
    point, share = divmod(min(179.99, abs(turn_between(heading, blowing[0]))) / 45, 1)
    return blowing[1] * (POLAR[int(point)] * (1 - share) + POLAR[int(point) + 1] * share)


def _wanted_speed(ride: Ride, helm: Helm | None, dt: float) -> float:
    state, forward = ride.state, max(-1.0, min(1.0, helm.forward)) if helm else 0.0
    if ride.kind.travel == "pole":
        state.effort = forward
        return forward * (ride.kind.speed if forward > 0 else ASTERN)
    hoist = forward * (abs(forward) > 0.4) if helm else -4
    state.effort = max(0.0, min(1.0, state.effort + hoist * dt / HOIST_SECONDS))
    if not state.effort:
        return min(0.0, forward) * ASTERN
    return state.effort * max(SCULLING, ride.kind.speed * sail_power(state.heading, state.wind))


def _fend_off(ride: Ride, land: Land, east: float, north: float) -> None:
    """A bank is all corners. Slip round one that is in the way, but not along a straight shore."""
    body, course = ride.body, bearing(east, north)
    dx, dy, _ = direction(course)
    for reach, side in FENDING:
        x, y = reach * side * dy, -reach * side * dx
        if body.fits(land, x, y) and body.fits(land, x + 0.6 * dx, y + 0.6 * dy):
            body.vx, body.vy = FEND * side * dy, -FEND * side * dx
            return


def step(ride: Ride, land: Land, helm: Helm | None, dt: float) -> Jolt:
    body, state, kind = ride.body, ride.state, ride.kind
    if helm:
        state.heading = (state.heading - max(-1, min(1, helm.right)) * kind.turn * dt) % 360
    (dx, dy, _), wanted = direction(state.heading), _wanted_speed(ride, helm, dt)
    surface = water_surface(land, body.x, body.y, body.z + DRAFT)
    if surface is not None and wanted > 0:  # the bow lifts onto a step in a river
        reach = 1.42 * body.radius + 0.3
        bow = water_surface(land, body.x + dx * reach, body.y + dy * reach, surface + 0.5)
        surface = bow if bow is not None and surface < bow < body.z + RAPIDS else surface
    was_afloat, state.afloat = state.afloat, surface is not None and body.z < surface + 0.1
    splashed = state.afloat and not was_afloat and body.vz < -4
    east = north = 0.0
    grip = kind.grip if helm else MOORING
    if surface is not None and state.afloat:
        cell = math.floor(body.x), math.floor(body.y), math.floor(min(body.z + DRAFT, surface))
        east, north = flow if any(flow := current(land, cell)) else state.stream
        falls = plunge(land, cell) if surface > body.z + RAPIDS else 0.0
        rise = -3 * falls if falls else max(-3.0, min(3.0, 7 * (surface - DRAFT - body.z)))
        body.vz = eased(body.vz, rise, 14, dt)
    else:
        body.fall(dt)
        if body.grounded and not land.get(*body.cell[:2], body.cell[2] - 1).is_a("slippery"):
            wanted, grip = max(-BEACHED, min(BEACHED, wanted)), 8
    if state.afloat or body.grounded:
        state.speed = eased(state.speed, ride.safe_speed(land, wanted), grip, dt)
        body.vx = eased(body.vx, dx * state.speed + east, 4, dt)
        body.vy = eased(body.vy, dy * state.speed + north, 4, dt)
    state.pitch = eased(state.pitch, max(-35.0, min(14.0, 5 * body.vz)), 6, dt)
    jolt = ride.move(land, dt)
    if body.blocked:
        if state.afloat and math.hypot(*(way := (dx * wanted + east, dy * wanted + north))) > 0.1:
            _fend_off(ride, land, *way)
        state.speed = eased(state.speed, 0, 1.5, dt)
    return Jolt(0.0, jolt.crashed, splashed)
