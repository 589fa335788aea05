"""Boats, mounts, carts and flight. See docs/games/sandbox-travel.md."""

from game.sandbox.protocol.commands import OpenHold
from game.sandbox.world.features.travel import launching, rails
from game.sandbox.world.features.travel.fleet import Fleet
from game.sandbox.world.features.travel.leads import Leads
from game.sandbox.world.features.travel.taming import Stable
from game.sandbox.world.realm import Feature

FEATURE = Feature(
    [rails.Tracklaying, Fleet, Leads, Stable],
    {
        **dict.fromkeys(("rail", "drive_rail", "brake_rail"), rails.Rail()),
        "detector_rail": rails.Detector(),
        "switch_rail": rails.Switch(),
        "seat": launching.Seat(),
    },
    uses={"vehicle": launching.Launch()},
    handlers={OpenHold: launching.open_hold},
)
