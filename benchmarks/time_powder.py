"""What fire and chains of kegs cost the world's tick."""

import itertools
import time

import numpy as np

from benchmarks.harness import report
from game.sandbox.common.clock import TICK
from game.sandbox.world.features.powder.fire import Fires
from tests.sandbox.worlds import FLOOR, flat_world


def _ticks(block: str, side: int, height: int) -> list[float]:
    """Milliseconds of each tick, for 30 seconds after a pile is set alight."""
    realm, taken = flat_world().realm, []
    cells = itertools.product(range(6, 6 + side), range(6, 6 + side), range(FLOOR, FLOOR + height))
    realm.set_blocks(dict.fromkeys(cells, realm.blocks[block]))
    realm.actors[0].character.mode = "creative"
    for _ in range(60):  # a world's first ticks look for its spawn and its structures
        realm.tick()
    realm.system(Fires).kindle((5, 7, FLOOR), deliberate=True)
    for _ in range(round(30 / TICK)):
        start = time.process_time()
        realm.tick()
        taken.append(1000 * (time.process_time() - start))
        realm.actors[0].events.clear()
    return taken


def main() -> None:
    for block, side, height in (
        ("wool", 3, 2),
        ("wool", 24, 8),
        ("powder_keg", 2, 1),
        ("powder_keg", 12, 4),
    ):
        taken, name = _ticks(block, side, height), f"{side * side * height} of {block} alight"
        report(f"{name}, mean", float(np.mean(taken)), "ms", 1000 * TICK, "a tick", 0.25)
        report(f"{name}, worst", max(taken), "ms", 1000 * TICK, "a tick", 1)


main()
