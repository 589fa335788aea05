"""What comes of a ride's step: its sounds, its hurts, and the rails that it trips."""

import math

from game.sandbox.common.player import Cause
from game.sandbox.common.riding.mounts import gait_of
from game.sandbox.common.riding.ride import Jolt, Ride
from game.sandbox.protocol.events import Burst, Sound
from game.sandbox.world.features.travel.rails import trip
from game.sandbox.world.features.travel.vehicle import Vehicle

SAFE_FALL = 4  # blocks, beyond what it can leap
SAFE_CRASH, BUMP = 14.0, 3.5  # blocks a second
SPRAY = "grain #e8f4fa"


def _cue(ride: Ride) -> tuple[str, float, float] | None:
    """The sound of its going, the blocks between two of them, and their rate."""
    state, travel = ride.state, ride.kind.travel
    share = abs(state.speed) / (ride.kind.speed or 1)
    if ride.kind.flies:
        return ("blade", 14, 0.8 + 0.5 * share) if travel == "sword" else ("breeze", 12, 1)
    if travel == "rail":
        return ("clack", 2 + 2 * share, 0.85 + 0.4 * share) if state.track else None
    if state.afloat:
        return ("wash", 7, 0.9 + 0.3 * share) if travel == "sail" else ("stroke", 4.5, 1)
    if travel == "hoof" and ride.body.grounded:
        gait, stride = gait_of(state.speed)
        return gait, stride / (1 if gait == "gallop" else 2), 1.15 - 0.3 * (ride.kind.speed < 9)
    return None


def feel(vehicle: Vehicle, jolt: Jolt) -> None:
    realm, ride, at = vehicle.realm, vehicle.ride, vehicle.body.position
    if (track := ride.state.track) and realm.land.get(*track.cell).props.get("on") == 0:
        trip(realm, track.cell)
    if (cue := _cue(ride)) and ride.state.travelled - vehicle.heard >= cue[1]:
        vehicle.heard = ride.state.travelled
        realm.emit(Sound("ride", cue[0], at, 0.8, cue[2] * realm.rng.uniform(0.95, 1.05)))
    if jolt.splashed:
        realm.emit(Sound("splash", at=at), Burst(at, SPRAY, 40, 5))
    if jolt.crashed > BUMP or jolt.fell > 1.2:
        realm.emit(Sound("ride", "gallop", at) if vehicle.steed else Sound("place", "wood", at))
    fall = math.floor(jolt.fell - SAFE_FALL - ride.kind.leap)
    if fall > 0 and vehicle.steed:
        vehicle.steed.health -= fall
    for rider in tuple(vehicle.riders.values()):
        if ride.body.grounded:
            rider.safe_spot = at
        if fall > 0:
            rider.hurt(
                math.ceil(fall / 2) if vehicle.steed else fall, Cause("fell"), armoured=False
            )
        elif ride.kind.flies and jolt.crashed > SAFE_CRASH:
            loaded = ride.safe_speed(realm.land, ride.kind.speed) == ride.kind.speed
            if loaded:  # land that is still being made is no wall to be hurt by
                rider.hurt(math.ceil((jolt.crashed - SAFE_CRASH) / 2), Cause("crashed"))
