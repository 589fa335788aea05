"""One step of any ride."""

from collections.abc import Callable

from game.sandbox.common.riding import boats, carts, flight, mounts
from game.sandbox.common.riding.ride import Helm, Jolt, Ride, eased
from game.sandbox.content.vehicles import Travel
from game.sandbox.voxels.land import Land

STEPS: dict[Travel, Callable[[Ride, Land, Helm | None, float], Jolt]] = {
    "still": lambda *_: Jolt(),
    "pole": boats.step,
    "sail": boats.step,
    "rail": carts.step,
    "hoof": mounts.step,
    "sword": flight.step_sword,
    "cloud": flight.step_cloud,
}


def drive(ride: Ride, land: Land, helm: Helm | None, dt: float) -> Jolt:
    """With no `helm`, nobody is aboard."""
    ride.state.seconds += dt
    ride.state.lag = eased(ride.state.lag, 0, 9, dt)
    return STEPS[ride.kind.travel](ride, land, helm, dt)
