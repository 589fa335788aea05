"""A cart keeps to its rails: it runs straight from the middle of one end of each to the next."""

import math

from game.sandbox.common.riding.ride import Helm, Jolt, Ride, Track, bearing, eased, turn_between
from game.sandbox.common.tracks import SIDES, End, ends, next_rail, opposite
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.body import Vector, direction, lerp
from game.sandbox.voxels.land import Land

RAIL_TOP = 0.125
# Blocks a second, a second.
SLOPE, PUMP, BRAKE, DRIVE, ROLLING = 6.0, 6.5, 14.0, 55.0, 0.16
DRAG = 0.035  # of its speed, a second
PUMPED, LAUNCH = 5.5, 4.0  # blocks a second


def _point(cell: Cell, end: End) -> Vector:
    dx, dy = SIDES[end.side]
    return cell[0] + 0.5 + dx / 2, cell[1] + 0.5 + dy / 2, cell[2] + end.rise + RAIL_TOP


def _line(track: Track) -> tuple[Vector, Vector, float]:
    start, end = _point(track.cell, track.rear), _point(track.cell, track.front)
    return start, end, math.dist(start, end)


def _find_track(ride: Ride, land: Land) -> Track | None:
    """The nearest place on a rail that it stands on, facing as nearly as it does."""
    body, found = ride.body, []
    x, y, z = body.cell
    for cell in ((x, y, z), (x, y, z - 1)):
        back, *others = ends(land.get(*cell)) or (End(0),)
        for rear, front in (pair for end in others for pair in ((back, end), (end, back))):
            start, end, length = _line(Track(cell, rear, front, 0))
            dx, dy = end[0] - start[0], end[1] - start[1]
            share = ((body.x - start[0]) * dx + (body.y - start[1]) * dy) / (dx * dx + dy * dy)
            spot = lerp(start, end, share := max(0.0, min(1.0, share)))
            if body.z < spot[2] + 0.3:
                away = round(math.dist(spot, body.position), 3)
                turn = abs(turn_between(ride.heading, bearing(dx, dy)))
                found.append((away, turn, Track(cell, rear, front, share * length)))
    return min(found)[2] if found else None


def _way_on(ride: Ride, land: Land, cell: Cell, end: End) -> tuple[Cell, End, End] | None:
    """The next rail, the end by which it is entered, and that by which it is left."""
    if not (other := next_rail(land, cell, end)):
        return None
    if ride.kind.seats and land.get(other[0], other[1], other[2] + 1).opaque:
        return None  # no room for a rider's head
    back, *others = all_ends = ends(state := land.get(*other))
    entry = next(each for each in all_ends if each.side == opposite(end.side))
    if entry != back:
        return other, entry, back
    branches = len(others) > 1 and bool(state.props["thrown"]) != ride.powered(other, state)
    return other, entry, others[branches]


def _setting_off(ride: Ride, land: Land, track: Track) -> float:
    """From rest a cart leaves the end of the line; with two ways open, it goes on as it was."""
    ahead, behind = (_way_on(ride, land, track.cell, end) for end in (track.front, track.rear))
    return math.copysign(1, ride.state.effort) if ahead and behind else bool(ahead) - bool(behind)


def _accelerate(ride: Ride, land: Land, track: Track, helm: Helm, dt: float) -> float:
    speed, rail = ride.state.speed, land.get(*track.cell)
    speed -= SLOPE * (track.front.rise - track.rear.rise) * math.sqrt(0.5) * dt
    friction = ROLLING + DRAG * abs(speed)
    way = 1 if abs(turn_between(ride.heading, helm.heading)) < 90 else -1
    if helm.forward > 0.3 and way * speed < PUMPED:
        speed += way * PUMP * dt
    elif helm.forward < -0.3:
        friction = BRAKE
    kind = rail.block.behaviour
    if kind in ("drive_rail", "brake_rail") and ride.powered(track.cell, rail):
        sign = math.copysign(1, speed) if abs(speed) > 0.2 else _setting_off(ride, land, track)
        if helm.forward >= -0.3 and (kind == "drive_rail" or abs(speed) < LAUNCH):
            speed += sign * DRIVE * dt
    elif kind == "brake_rail" and helm.forward <= 0.3:
        friction = ride.kind.speed**2  # enough to stop the fastest in half a block
    return math.copysign(max(0.0, min(ride.kind.speed, abs(speed) - friction * dt)), speed)


def _roll(ride: Ride, land: Land, track: Track, distance: float) -> Track:
    """It stops at the end of the line, waits for land, and brakes as it meets a braking rail."""
    state, along = ride.state, track.along + distance
    while True:
        length, forwards = _line(track)[2], distance > 0
        end = track.front if forwards else track.rear
        way = _way_on(ride, land, track.cell, end)
        if not way and (along > length / 2) == forwards:
            state.speed = 0.0
            stop = (max if forwards else min)(track.along, length / 2)
            return track._replace(along=stop)
        if 0 <= along <= length or not way:
            return track._replace(along=along)
        if not land.ready(*way[0][:2]):
            return track
        cell, entry, leaving = way
        track = Track(cell, entry, leaving, 0) if forwards else Track(cell, leaving, entry, 0)
        if not forwards:
            track = track._replace(along=_line(track)[2])
        along = along - length if forwards else along + track.along
        if (rail := land.get(*cell)).block.behaviour == "brake_rail" and not ride.powered(
            cell, rail
        ):
            along = min(along, 0.4) if forwards else max(along, track.along - 0.4)


def step(ride: Ride, land: Land, helm: Helm | None, dt: float) -> Jolt:
    body, state, track = ride.body, ride.state, ride.state.track
    if not (track and {track.rear, track.front} <= {*ends(land.get(*track.cell))}):
        track = state.track = _find_track(ride, land)
    if not track:
        state.speed = eased(state.speed, 0, 5 * body.grounded, dt)
        body.vx, body.vy, _ = (state.speed * part for part in direction(state.heading))
        body.fall(dt)
        return ride.move(land, dt)
    state.speed = speed = _accelerate(ride, land, track, helm or Helm(), dt)
    if speed:
        state.effort, state.travelled = speed / ride.kind.speed, state.travelled + abs(speed) * dt
        track = state.track = _roll(ride, land, track, speed * dt)
    start, end, length = _line(track)
    state.heading = bearing(end[0] - start[0], end[1] - start[1])
    state.pitch = 45.0 * (track.front.rise - track.rear.rise)
    body.glide(lerp(start, end, track.along / length))
    body.vx, body.vy, body.vz = (state.speed * p for p in direction(state.heading, state.pitch))
    body.grounded = True
    return Jolt(crashed=abs(speed - state.speed))
