"""An edit among dense builds: from the command until its light and meshes are ready to draw."""

import statistics
import time
from itertools import product

from benchmarks.harness import Session, report
from benchmarks.sandbox_scenes import realm_of, world
from game.engine.clock import STEP
from game.sandbox.game import SandboxGame
from game.sandbox.protocol.events import Edited
from game.sandbox.voxels.arrays import Cell

SEED, VIEW = 2718, 48
BUILDS = (  # a block, and the size of a box of it
    ("planks_fence", (32, 32, 8)),
    ("planks_fence", (64, 64, 2)),
    ("lantern", (32, 32, 32)),
    ("wire", (64, 64, 8)),
)


def _edit(run: Session, game: SandboxGame, cell: Cell, block: str) -> float:
    """Milliseconds that it adds to the main thread's step."""
    assert game.world
    realm, costs = realm_of(game), []
    for edits in (False, True):
        start = time.thread_time()
        if edits:
            realm.land.set(cell, realm.blocks[block])
            game.world.loaders[realm.id].relight_now(*cell[:2])
            game.actor.emit(Edited(cell))
        run.app.step(STEP)
        costs.append(1000 * (time.thread_time() - start))
    run.do("wait 0.05")
    return costs[1] - costs[0]


def main() -> None:
    with world(SEED, VIEW) as (run, game):
        realm, (x, y, _) = realm_of(game), game.actor.body.cell
        run.do("wait 0.1")
        floor = int(realm.land.roofs(x - 32, y - 32, 64).max()) + 1
        for block, (wide, deep, tall) in (("air", (32, 32, 2)), *BUILDS):
            # Rules are passed over, or the wires would fall for want of support.
            left, near = x - wide // 2, y - deep // 2
            spans = range(left, left + wide), range(near, near + deep), range(floor, floor + tall)
            for cell in product(*spans):
                realm.land.set(cell, realm.blocks[block])
            run.do("wait 0.1")
            costs = [
                _edit(run, game, (x + dx, y + dy, floor + dz), each)
                for dx, dy, dz in ((0, 0, 0), (-9, 5, tall // 2), (7, -12, tall - 1))
                for each in ("air", "stone", block)
            ]
            name = f"An edit in {wide}×{deep}×{tall} of {block}"
            report(name, statistics.median(costs), "ms", 1000 * STEP, "a frame at 60 Hz", 1)
            print(f"    the slowest of {len(costs)}: {max(costs):.1f} ms")
            for cell in product(*spans):
                realm.land.set(cell, realm.blocks.air)


if __name__ == "__main__":
    main()
