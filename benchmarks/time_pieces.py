"""What fitting a roof, the ghost and the tables of looks cost."""

import time
from collections.abc import Callable

from benchmarks.harness import report
from game.sandbox.client.meshing.looks import Looks
from game.sandbox.common.clock import STEP
from game.sandbox.content.loading import load_content
from game.sandbox.voxels.joins import rejoin
from tests.sandbox.carpenter import Carpenter, ring
from tests.sandbox.worlds import FLOOR, content, flat_world

ROOF = "roof_tiles_roof"


def _ms(work: Callable[[], object], times: int = 1) -> float:
    start = time.process_time()
    for _ in range(times):
        work()
    return 1000 * (time.process_time() - start) / times


def _fitting(half: int) -> float:
    """Microseconds for each piece of a square roof."""
    blocks = content().blocks
    cells = {
        (x, y, z): blocks.get(ROOF, facing=facing)
        for z in range(half)
        for x, y, facing in ring(half - z, half - z)
    }
    taken = _ms(lambda: rejoin(blocks, lambda x, y, z: cells.get((x, y, z), blocks.air), cells))
    return 1000 * taken / len(cells)


def main() -> None:
    blocks = content().blocks
    report("tables of looks", _ms(lambda: Looks(blocks)), "ms", _ms(load_content), "content", 1)
    report("fitting 4,224 roof pieces", _fitting(32), "µs each", _fitting(4), "80 pieces", 2)
    seat = flat_world()
    man = Carpenter(seat.realm, seat.actor, (0, 0, FLOOR))
    man.lay_rings(ROOF, 1, (5, 3), (4, 2))
    eyes = iter(range(100))

    def sweep() -> None:
        man.aim((4.5 + next(eyes) / 1000, -1.5, 5), (4.5, -1.5, 1))
        man.hands.view()

    report("aiming a roof's ghost", _ms(sweep, 100), "ms", 1000 * STEP, "a frame", 0.1)


main()
