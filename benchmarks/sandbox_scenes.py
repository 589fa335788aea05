"""Stands the real sandbox in a scene like Luanti's, and times it in a process of its own."""

import multiprocessing
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import psutil

from benchmarks.harness import Session, peak_megabytes, session
from benchmarks.luanti import Figures
from game.sandbox.sim.features import console
from game.sandbox.sim.raycast import cast
from game.sandbox.ui.play import PlayScreen

T = TypeVar("T")

BIOMES = {"open": ("grassland", "steppe"), "forest": ("forest",)}
SPACING = 32


def apart(work: Callable[..., T], *arguments: Any) -> T:
    """Panda allows one ShowBase to a process, and memory is measured from a fresh one."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


@contextmanager
def world(
    seed: int, view: int, *settings: str, scripted: bool = True
) -> Iterator[tuple[Session, PlayScreen]]:
    chosen = ("sandbox.quality=medium", f"sandbox.view_distance={view}", *settings)
    with session("sandbox", *chosen, seed=seed, scripted=scripted) as run:
        run.do("tap 新建世界", "tap 创建")
        play = run.app.desktop.active_screen
        assert isinstance(play, PlayScreen)
        play.sim.sky.set_time("noon")
        yield run, play


def go_to(run: Session, play: PlayScreen, scene: str) -> None:
    """The nearest spot with the most of that biome around and ahead, facing north through a gap."""
    sim = play.sim
    starts = range(-64 * SPACING, 64 * SPACING, 16 * SPACING)  # in pieces, not to swell the peak
    biomes = np.block(
        [[sim.terrain.surface(x, y, 16, SPACING).biome for x in starts] for y in starts]
    )
    fits = np.isin(biomes, [sim.terrain.biome_ids.index(name) for name in BIOMES[scene]])
    counts = np.lib.stride_tricks.sliding_window_view(fits, (5, 4)).sum(axis=(2, 3))
    counts *= fits[1:-3, 2:-1]
    best = np.argwhere(counts == counts.max()) + np.array((1, 2))
    row, column = min(best, key=lambda at: np.hypot(*at - 64))
    x, y = int(column - 64) * SPACING, int(row - 64) * SPACING
    sim.teleport((x + 0.5, y + 0.5, int(sim.terrain.surface(x, y, 4).height[0, 0])))
    run.do("wait 0.1")
    for dx, z in enumerate(sim.terrain.surface(x, y, 24).height[0].tolist()):
        if not cast(sim.land, (x + dx + 0.5, y + 0.5, z + 1.6), (0, 1, 0), 10):
            sim.teleport((x + dx + 0.5, y + 0.5, z))
            break
    run.do("wait 20", "frames 20")  # creatures come, and shaders compile


def go_to_village(run: Session, play: PlayScreen) -> None:
    """At its southern side, looking across it."""
    x, y, _ = map(int, re.findall(r"-?\d+", console.run(play.sim, "locate village"))[:3])
    play.sim.teleport(
        (
            x + 0.5,
            y - 19.5,
            int(play.sim.terrain.surface(x // 4 * 4, (y - 20) // 4 * 4, 4).height.max()),
        )
    )
    run.do("wait 20", "frames 20")


def measure(scene: str, seed: int, view: int, shadows: bool, shot: Path) -> Figures:
    with world(seed, view, f"sandbox.shadows={'on' if shadows else 'off'}") as (run, play):
        if scene == "village":
            go_to_village(run, play)
        else:
            go_to(run, play, scene)
        figures = Figures(frame=run.frame_cost(180), megabytes=peak_megabytes(psutil.Process()))
        run.do(f"shot {shot}")
    return figures
