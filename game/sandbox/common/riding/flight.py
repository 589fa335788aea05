"""A sword goes fast where its rider looks, and cannot hover. A cloud keeps level, and can."""

import math

from game.sandbox.common.riding.ride import Helm, Jolt, Ride, eased, water_surface
from game.sandbox.voxels.body import direction
from game.sandbox.voxels.land import Land

CEILING = 64  # how far above the land's top a flier may go
CRUISE = 0.68  # the share of its speed without sprinting
GLIDE, SINK, LIFT = 7.0, 2.4, 6.5  # blocks a second
STALL = 6.0  # slower than this, a sword sinks


def _fly(ride: Ride, land: Land, dt: float) -> Jolt:
    """Neither climbs past the ceiling, and both skim water."""
    body = ride.body
    if body.z > land.height + CEILING:
        body.vz = min(0.0, body.vz)
    surface = water_surface(land, body.x, body.y, body.z)
    ride.state.afloat = surface is not None and body.z < surface + 0.25
    if surface is not None and ride.state.afloat:
        body.vz = max(body.vz, min(4.0, 6 * (surface + 0.15 - body.z)))
    return ride.move(land, dt)


def step_sword(ride: Ride, land: Land, helm: Helm | None, dt: float) -> Jolt:
    body, state, kind, helm = ride.body, ride.state, ride.kind, helm or Helm()
    share = state.speed / kind.speed
    ride.turn_to(helm.heading, kind.turn * (1 - 0.6 * share) * dt)
    pitch = min(helm.pitch, -12) if state.spent else helm.pitch
    state.pitch = eased(state.pitch, max(-70, min(70, pitch)) * min(1, 4 * share), 4, dt)
    state.effort = max(0.0, min(1.0, helm.forward)) * (1 if helm.sprint else CRUISE)
    wanted = state.effort * (GLIDE if state.spent else kind.speed)
    safe = ride.safe_speed(land, max(wanted, state.speed))
    brakes = helm.forward < -0.3 or safe < state.speed
    rate = 4 if brakes else kind.grip if wanted > state.speed else 0.7
    state.speed = eased(state.speed, min(wanted, safe), rate, dt)
    (dx, dy, dz), (right_x, right_y, _) = (
        direction(state.heading, state.pitch),
        direction(state.heading - 90),
    )
    slip = 4 * max(-1, min(1, helm.right))
    rise = LIFT * 0.6 if helm.jump and not state.spent else -SINK * max(0, 1 - state.speed / STALL)
    body.vx = eased(body.vx, dx * state.speed + right_x * slip, 7, dt)
    body.vy = eased(body.vy, dy * state.speed + right_y * slip, 7, dt)
    body.vz = eased(body.vz, dz * state.speed + rise, 7, dt)
    jolt = _fly(ride, land, dt)
    if jolt.crashed > STALL:
        state.speed = math.hypot(body.vx, body.vy)
    elif body.blocked:
        state.speed = eased(state.speed, math.hypot(body.vx, body.vy, body.vz), 10, dt)
    return jolt


def step_cloud(ride: Ride, land: Land, helm: Helm | None, dt: float) -> Jolt:
    body, state, kind, helm = ride.body, ride.state, ride.kind, helm or Helm()
    state.effort = min(1.0, math.hypot(helm.forward, helm.right))
    course = helm.heading - math.degrees(math.atan2(helm.right, helm.forward))
    top = GLIDE / 2 if state.spent else kind.speed * (1 if helm.sprint else CRUISE)
    ride.turn_to(helm.heading, kind.turn * dt)
    (dx, dy, _), speed = direction(course), ride.safe_speed(land, state.effort * top)
    body.vx = eased(body.vx, dx * speed, kind.grip, dt)
    body.vy = eased(body.vy, dy * speed, kind.grip, dt)
    body.vz = eased(body.vz, -SINK if state.spent else LIFT * (helm.jump - helm.sneak), 5, dt)
    state.speed = math.hypot(body.vx, body.vy)
    _fly(ride, land, dt)
    return Jolt()
