"""A mount goes where its rider looks. It walks, trots, leaps, and gallops while it has breath."""

import math

from game.sandbox.common.riding.ride import Helm, Jolt, Ride, eased, turn_between, water_surface
from game.sandbox.voxels.body import GRAVITY, direction
from game.sandbox.voxels.currents import STILL, current
from game.sandbox.voxels.land import Land

BAREBACK, TROT, BACKWARDS = 0.3, 0.62, 0.16  # shares of a gallop
GALLOP_SECONDS, REST_SECONDS, SECOND_WIND = 24, 10, 0.35
WADING = 0.95  # blocks of water in which it begins to swim
BUCK, BUCK_SECONDS = 5.5, 0.7


def _obey(ride: Ride, helm: Helm, dt: float) -> float:
    """Turn as asked, and return the share of a gallop that is wanted."""
    state, push = ride.state, min(1.0, math.hypot(helm.forward, helm.right))
    backs = helm.forward < -abs(helm.right)
    aim = helm.heading - (0 if backs else math.degrees(math.atan2(helm.right, abs(helm.forward))))
    if push:
        ride.turn_to(aim, ride.kind.turn * dt * (1 - 0.45 * abs(state.speed) / ride.kind.speed))
    gallops = helm.sprint and helm.forward > 0.5 and state.tack == "saddled" and not state.spent
    change = -1 / GALLOP_SECONDS if gallops else 1 / REST_SECONDS
    state.energy = max(0.0, min(1.0, state.energy + change * dt))
    state.spent = state.energy < SECOND_WIND if state.spent else not state.energy
    if backs:
        return -BACKWARDS * push
    lined_up = max(0.15, math.cos(math.radians(turn_between(state.heading, aim))))
    return push * lined_up * (1 if gallops else TROT if state.tack == "saddled" else BAREBACK)


def _buck(ride: Ride, dt: float) -> float:
    state, body = ride.state, ride.body
    state.heading = (state.heading + 170 * math.sin(1.9 * state.seconds + 1) * dt) % 360
    if body.grounded and state.seconds % BUCK_SECONDS < 0.1:
        body.vz, body.grounded = BUCK, False
    return 0.1


def step(ride: Ride, land: Land, helm: Helm | None, dt: float) -> Jolt:
    body, state, kind, helm = ride.body, ride.state, ride.kind, helm or Helm()
    wild = state.tack == "wild"
    state.effort = _buck(ride, dt) if wild else _obey(ride, helm, dt)
    surface = water_surface(land, body.x, body.y, body.z + WADING)
    depth = 0.0 if surface is None else surface - body.z
    was_afloat, state.afloat = state.afloat, depth > WADING - 0.05
    splashed = state.afloat and not was_afloat and body.vz < -4
    top = kind.swim / TROT if state.afloat else kind.speed * state.vigour
    wanted = ride.safe_speed(land, state.effort * top)
    grip = kind.grip * (2.5 if abs(wanted) < abs(state.speed) else 1)
    state.speed = eased(state.speed, wanted, grip if body.grounded or state.afloat else 0.6, dt)
    (dx, dy, _), (east, north) = direction(state.heading), STILL
    if state.afloat:
        east, north = current(land, (*body.cell[:2], math.floor(body.z + 0.5)))
        body.vz = eased(body.vz, min(2.5, 5 * (depth - WADING)), 8, dt)
        if body.blocked and body.fits(land, 0.4 * dx, 0.4 * dy, 2.15):
            body.vz = 9.0  # out onto the bank
    elif body.grounded and helm.jump and state.tack == "saddled":
        body.vz = math.sqrt(2 * GRAVITY * kind.leap * state.vigour)
    else:
        body.fall(dt)
    body.vx, body.vy = dx * state.speed + east, dy * state.speed + north
    tilt = max(-22.0, min(24.0, (5 if wild else 2.4) * body.vz)) * (not state.afloat)
    state.pitch = eased(state.pitch, tilt + 16 * state.lag, 12, dt)
    jolt = ride.move(land, dt)
    if body.blocked and body.grounded:
        state.speed = eased(state.speed, math.copysign(math.hypot(body.vx, body.vy), wanted), 5, dt)
    return Jolt(jolt.fell, 0.0, splashed)


def gait_of(speed: float) -> tuple[str, float]:
    """Its name, and the blocks in one full stride."""
    if abs(speed) < 4.6:
        return "walk", 2.6
    return ("trot", 3.8) if speed < 9.2 else ("gallop", 5.4)
