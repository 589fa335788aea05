"""Fast travel: the steadiness of frames in the fastest creative flight, low over new land."""

import statistics
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.harness import Session, report
from benchmarks.sandbox_scenes import apart, realm_of, world
from game.sandbox.common.movement import FLY_FAST
from game.sandbox.game import SandboxGame
from game.sandbox.voxels.body import Vector
from game.sandbox.worldgen.terrain import Terrain

SECONDS, VIEW = 12, 192
SPACING, LANES = 8, 128  # blocks between samples of the land; and samples along the survey
CLEARANCE, AHEAD = 24, 48  # blocks over the highest ground; and to where a hole would be noticed


class Spread(NamedTuple):
    median: float  # milliseconds on the clock
    worst: float  # the 99th percentile
    frames: int
    holes: int
    built: float  # the mean share of the view's tiles


def _runway(terrain: Terrain) -> Vector:
    """The start of the northward lane that has the most dry land close beneath it."""
    corner = -LANES // 2 * SPACING
    surface = terrain.surface(corner, 0, LANES, SPACING)
    rows = slice(int(SECONDS * FLY_FAST) // SPACING + 2)
    ground, water = surface.height[rows], surface.water[rows]
    peaks = np.maximum(ground, water).max(axis=0)
    lane = int(np.where(ground > water, peaks - ground, terrain.height).sum(axis=0).argmin())
    return corner + lane * SPACING + 0.5, 0.5, float(peaks[lane]) + CLEARANCE


def _spread(run: Session, game: SandboxGame, seconds: float) -> Spread:
    assert game.play
    body, streamer = game.actor.body, game.play.scene.streamer
    frames, shares, holes = [1 / 60], [], 0
    while sum(frames) < seconds:
        start = time.perf_counter()
        run.app.step(frames[-1])
        run.app.window.draw()
        frames.append(time.perf_counter() - start)
        shares.append(streamer.progress)
        ahead = [(body.x + dx, body.y + AHEAD) for dx in (-32, 32)]
        holes += any(all(tile.distance(*spot) for tile in streamer.shown) for spot in ahead)
    times = [1000 * each for each in frames[1:]]
    worst = float(np.percentile(times, 99))
    return Spread(statistics.median(times), worst, len(times), holes, statistics.mean(shares))


def _fly(seed: int, shot: Path) -> tuple[Spread, Spread, float]:
    """Hovering, which shows the machine's own unsteadiness; flying; and the blocks flown."""
    with world(seed, VIEW, "sandbox.weather=clear") as (run, game):
        actor = game.actor
        actor.character.mode, actor.motion.flying = "creative", True
        actor.teleport(_runway(realm_of(game).terrain))
        actor.turn_to(0, 0)
        run.do("wait 0.5", "look 0 200", "frames 10")
        hovering = _spread(run, game, SECONDS / 2)
        run.do("down control", "down w")
        flying = _spread(run, game, SECONDS)
        run.app.window.photograph().save(shot)  # unlike `shot`, it waits for no land
        return hovering, flying, actor.body.y


def report_flight(seed: int, pictures: Path) -> None:
    hovering, flying, blocks = apart(_fly, seed, pictures / f"flight-{seed}-fangcun.png")
    report("Fast travel, 99th-percentile frame", flying.worst, "ms", flying.median, "median", 1.5)
    report("    the same, hovering", hovering.worst, "ms", hovering.median, "median")
    holes = f"{flying.holes} of {flying.frames} frames with a hole {AHEAD} blocks ahead"
    print(f"    {blocks:.0f} blocks; {holes}; {flying.built:.0%} of the view built", flush=True)
