"""The sandbox beside Luanti: making land, launching, flying and editing."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import psutil

from benchmarks import luanti
from benchmarks.harness import PROGRAM, report
from benchmarks.sandbox_scenes import apart, realm_of, world
from benchmarks.scene_paths import find_scene
from benchmarks.time_frames import SEEDS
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
FLIGHT_SECONDS, JOURNEY = 20, 20_000
NEW_WORLD = "tap 新建世界\ntap 创建\n"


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


def launch_seconds(seed: int, program: Sequence[str], script: str = "") -> float:
    """Until the program prints a line. A script prints one after it has drawn a frame."""
    with tempfile.TemporaryDirectory() as folder:
        command = [*program, "--data-dir", folder, "--seed", str(seed)]
        start = time.perf_counter()
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
            assert game.stdin and game.stdout
            game.stdin.write(f"{script}frames 1\nstate\n".encode())
            game.stdin.flush()
            assert game.stdout.readline()
            return time.perf_counter() - start


def compare_launches() -> None:
    """In turns, so that the machine's moods fall on all alike."""
    sandbox = ("--play", "sandbox", "--set", "sandbox.view_distance=96")
    quick_player = (sys.executable, "-m", "benchmarks.standing", *PROGRAM[2:], *sandbox)
    rounds = [
        (
            luanti.launch_seconds(seed),
            launch_seconds(seed, (*PROGRAM, "--script", "-")),
            launch_seconds(seed, quick_player),
            launch_seconds(seed, (*PROGRAM, *sandbox, "--script", "-"), NEW_WORLD),
        )
        for seed in SEEDS * 3
    ]
    theirs, hub, standing, whole = np.median(rounds, axis=0)
    report("Launch to the hub", hub, "s", theirs, "Luanti", 0.5)
    report("Launch to standing in a new world", standing, "s", theirs, "Luanti", 0.5)
    report("The same, with all land in view built", whole, "s", theirs, "Luanti", 1)


def flight(seed: int) -> tuple[float, float, int, float]:
    """In real time at top speed: the median and 99th-percentile frame, and frames with a hole.

    Last comes the same ratio while hovering, which is the machine's own unsteadiness.
    """
    with world(seed, 192) as (run, game):
        actor, land, holes = game.actor, realm_of(game).land, 0

        def spread(seconds: float) -> tuple[float, float]:
            nonlocal holes
            frames = [1 / 60]
            while sum(frames) < seconds:
                start = time.perf_counter()
                run.app.step(frames[-1])
                run.app.window.draw()
                frames.append(time.perf_counter() - start)
                ahead = ((actor.body.x + dx, actor.body.y + 48) for dx in (-32, 32))
                holes += not all(land.ready(x, y) for x, y in ahead)
            return 1000 * statistics.median(frames), 1000 * float(np.percentile(frames, 99))

        actor.character.mode, actor.motion.flying = "creative", True
        actor.teleport((*actor.body.position[:2], ABOVE_ALL))
        run.do("look 0 200", "frames 30")
        typical, worst = spread(FLIGHT_SECONDS / 2)
        run.do("down control", "down w")
        return *spread(FLIGHT_SECONDS), holes, worst / typical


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
    compare_launches()
    for seed in SEEDS:
        median, worst, holes, hovering = apart(flight, seed)
        report("Flight, 99th percentile", worst, "ms", median, "median", 1.5)
        print(f"    {holes} frames with a hole; {hovering:.2f} × while hovering")
    early, late = apart(journey, SEEDS[0])
    report(f"Memory after {JOURNEY:,} blocks", late, "MB", early, "early on", 1.1)
    edit, plain = apart(torch_frame, SEEDS[0])
    report("The frame that shows a new torch", edit, "ms", plain, "other frames", 2)


if __name__ == "__main__":
    main()
