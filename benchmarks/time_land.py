"""The sandbox beside Luanti: making land; and memory on a long journey, and an edit."""

import statistics
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import psutil

from benchmarks import luanti
from benchmarks.harness import report
from benchmarks.launches import SEEDS
from benchmarks.sandbox_scenes import apart, realm_of, world
from benchmarks.scene_paths import find_scene
from game.sandbox.client.meshing.builder import Builder, Order
from game.sandbox.common.inventory import Stack
from game.sandbox.protocol.commands import UseHeld
from game.sandbox.voxels.chunks import TILE
from game.sandbox.voxels.land import Land
from game.sandbox.voxels.light import emission_table, light_tile
from game.sandbox.voxels.tiles import Tile
from game.sandbox.world.loader import generate_chunks

COLUMNS = 12  # of 16×16×128 in a tile
AREA = 16  # tiles along a side: the default view
ABOVE_ALL = 378
JOURNEY = 20_000


def _milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def column_costs(seed: int) -> tuple[float, float]:
    """To generate and light a column, and to mesh it with all its caves, over scattered land."""
    with world(seed, 32) as (_, game):
        terrain, blocks = realm_of(game).terrain, game.content.blocks
        emission, making, meshing = emission_table(blocks), [], []
        for number in range(1, 81):
            x, y, land = 7 * number, -3 * number, Land(blocks, terrain.height)
            for dx, dy in np.ndindex(2, 2):
                left, top = 2 * (x + dx) - 1, 2 * (y + dy) - 1
                start = time.process_time()
                land.chunks |= generate_chunks(terrain, left, top)
                making.append(1000 * (time.process_time() - start) / 4)
            making.append(_milliseconds(partial(light_tile, land, (x, y), emission)))
            order = Order(Tile(0, x, y), light_tile(land, (x, y), emission), False, True)
            meshing.append(_milliseconds(partial(Builder(land, terrain).build, order)))
    return sum(making) / len(meshing) / COLUMNS, statistics.mean(meshing) / COLUMNS


def their_column_costs(seed: int) -> tuple[float, float]:
    with luanti.running(seed, find_scene("open", seed).path, "open") as peer:
        peer.load(96)
        return peer.column_costs()


def area_cost(seed: int) -> float:
    """To generate and light a column of one stretch of land, as Luanti's figure is taken."""
    with world(seed, 32) as (_, game):
        terrain, blocks = realm_of(game).terrain, game.content.blocks
        land, emission = Land(blocks, terrain.height), emission_table(blocks)
        left, near = (at // TILE + AREA for at in terrain.spawn()[:2])
        start = time.process_time()
        for x, y in np.ndindex(AREA + 1, AREA + 1):
            land.chunks |= generate_chunks(terrain, 2 * (left + x) - 1, 2 * (near + y) - 1)
        making = (time.process_time() - start) / (AREA + 1) ** 2
        lighting = statistics.mean(
            _milliseconds(partial(light_tile, land, (left + x, near + y), emission))
            for x, y in np.ndindex(AREA, AREA)
        )
    return (1000 * making + lighting) / COLUMNS


def journey(seed: int) -> tuple[float, float]:
    """Memory after the first tenth of a long flight, and at its end."""
    with world(seed, 192) as (run, game):
        actor, sizes = game.actor, []
        actor.character.mode, actor.motion.flying = "creative", True
        for y in range(0, JOURNEY, 64):
            actor.teleport((0, y, ABOVE_ALL))
            run.do("wait 0.5", "frames 1")
            sizes.append(psutil.Process().memory_info().rss / 2**20)
    tenth = len(sizes) // 10
    return statistics.mean(sizes[tenth : 2 * tenth]), statistics.mean(sizes[-tenth:])


def torch_frame(seed: int) -> tuple[float, float]:
    """The frame in which a torch is placed and lit, and an ordinary one."""
    with world(seed, 96) as (run, game):
        assert game.play
        costs, client = [], game.play.client
        for _ in range(12):
            game.actor.character.held.set(Stack("torch"))
            run.do("look 250 0", "look 0 -2000", "look 0 1050", "frames 20")
            costs += run.frame_times(1, lambda _: client.send(UseHeld()))
        return statistics.mean(costs), run.frame_cost()


def main() -> None:
    theirs, their_meshing = np.mean([their_column_costs(seed) for seed in SEEDS], axis=0)
    making, meshing = np.mean([apart(column_costs, seed) for seed in SEEDS], axis=0)
    area = statistics.mean(apart(area_cost, seed) for seed in SEEDS)
    report("Generate and light a column, in one area", area, "ms", theirs, "Luanti", 0.5)
    report("Generate and light a column, scattered", making, "ms", theirs, "Luanti", 0.5)
    report("Mesh a column", meshing, "ms", their_meshing, "Luanti", 0.2)
    early, late = apart(journey, SEEDS[0])
    report(f"Memory after {JOURNEY:,} blocks", late, "MB", early, "early on", 1.1)
    edit, plain = apart(torch_frame, SEEDS[0])
    report("The frame that shows a new torch", edit, "ms", plain, "other frames", 2)


if __name__ == "__main__":
    main()
