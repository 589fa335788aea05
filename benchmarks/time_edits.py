"""An edit among dense builds: from the command until its light and meshes are ready to draw."""

import statistics
import time
from itertools import product

from benchmarks.harness import Session, report
from benchmarks.sandbox_scenes import apart, realm_of, world
from game.engine.clock import STEP
from game.sandbox.game import SandboxGame
from game.sandbox.protocol.events import Edited
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.chunks import TILE
from game.sandbox.voxels.joins import rejoin

SEED, VIEW = 2718, 48
BUILDS = (  # a block, the size of a box of it, and its corner from that of a tile
    ("air", (32, 32, 2), 0),
    ("planks_fence", (32, 32, 8), 0),
    ("planks_fence", (64, 64, 2), -16),
    ("lantern", (32, 32, 32), 0),
    ("lantern", (32, 32, 32), 16),
    ("wire", (64, 64, 8), -16),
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


def _measure(renderer: str) -> None:
    with world(SEED, VIEW, f"sandbox.renderer={renderer}") as (run, game):
        realm, land = realm_of(game), realm_of(game).land
        left, near = (TILE * (at // TILE) for at in game.actor.body.cell[:2])
        game.actor.motion.flying, game.actor.character.mode = True, "creative"
        run.do("wait 0.1")
        floor = int(land.roofs(left - 16, near - 16, 64).max()) + 1
        for block, (wide, deep, tall), offset in BUILDS:
            x, y = left + offset, near + offset
            game.actor.teleport((left + 16, near + 16, floor + tall + 2))
            game.actor.turn_to(0, -80)
            # Rules are passed over, or the wires would fall for want of support.
            box = [*product(range(x, x + wide), range(y, y + deep), range(floor, floor + tall))]
            for cell in box:
                land.set(cell, realm.blocks[block])
            for cell, state in rejoin(realm.blocks, land.get, box * ("fence" in block)).items():
                land.set(cell, state)
            run.do("wait 0.3")
            spots = (x + wide // 2, y + deep // 2, 0), (x + 7, y + 21, tall // 2)
            costs = [
                _edit(run, game, (at_x, at_y, floor + dz), each)
                for at_x, at_y, dz in (*spots, (x + 22, y + 5, tall - 1), (x + 10, y + 9, 1))
                for each in ("air", "stone", block)
            ]
            name = f"{renderer}: {wide}×{deep}×{tall} {block}{', astride' * bool(offset)}"
            report(name, statistics.median(costs), "ms", 1000 * STEP, "a frame at 60 Hz", 1)
            print(f"    the slowest of {len(costs)}: {max(costs):.1f} ms", flush=True)
            for cell in box:
                land.set(cell, realm.blocks.air)


if __name__ == "__main__":
    for each in ("card", "software"):
        apart(_measure, each)
