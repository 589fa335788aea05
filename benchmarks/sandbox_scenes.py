"""Stands the real sandbox in a scene like Luanti's, and times it in a process of its own."""

import multiprocessing
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import psutil

from benchmarks.harness import Session, peak_megabytes, session
from benchmarks.luanti import Figures
from game.sandbox.game import SandboxGame
from game.sandbox.voxels.rays import cast
from game.sandbox.world.arrivals import send
from game.sandbox.world.features.villages.locating import locate
from game.sandbox.world.realm import Realm

T = TypeVar("T")

BIOMES = {"open": ("grassland", "steppe"), "forest": ("forest",)}
SPACING = 32


def apart(work: Callable[..., T], *arguments: Any) -> T:
    """Panda allows one ShowBase to a process, and memory is measured from a fresh one."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def sandbox_of(run: Session) -> SandboxGame:
    return next(each for each in run.app.desktop.walk() if isinstance(each, SandboxGame))


def realm_of(game: SandboxGame) -> Realm:
    assert game.world
    return game.world.realm_of(game.actor)


@contextmanager
def world(
    seed: int, view: int, *settings: str, scripted: bool = True
) -> Iterator[tuple[Session, SandboxGame]]:
    chosen = ("sandbox.quality=medium", f"sandbox.view_distance={view}", *settings)
    with session("sandbox", *chosen, seed=seed, scripted=scripted) as run:
        run.do("tap 新建世界", "tap 创建")
        game = sandbox_of(run)
        realm_of(game).sky.set_time("noon")
        yield run, game


def go_to(run: Session, game: SandboxGame, scene: str) -> None:
    """The nearest spot with the most of that biome around and ahead, facing north through a gap."""
    realm, actor = realm_of(game), game.actor
    starts = range(-64 * SPACING, 64 * SPACING, 16 * SPACING)  # in pieces, not to swell the peak
    biomes = np.block(
        [[realm.terrain.surface(x, y, 16, SPACING).biome for x in starts] for y in starts]
    )
    fits = np.isin(biomes, [realm.terrain.biome_ids.index(name) for name in BIOMES[scene]])
    counts = np.lib.stride_tricks.sliding_window_view(fits, (5, 4)).sum(axis=(2, 3))
    counts *= fits[1:-3, 2:-1]
    best = np.argwhere(counts == counts.max()) + np.array((1, 2))
    row, column = min(best, key=lambda at: np.hypot(*at - 64))
    x, y = int(column - 64) * SPACING, int(row - 64) * SPACING
    send(realm, actor, (x + 0.5, y + 0.5, int(realm.terrain.surface(x, y, 4).height[0, 0])))
    run.do("wait 0.1")
    for dx, z in enumerate(realm.terrain.surface(x, y, 24).height[0].tolist()):
        if not cast(realm.land, (x + dx + 0.5, y + 0.5, z + 1.6), (0, 1, 0), 10):
            send(realm, actor, (x + dx + 0.5, y + 0.5, z))
            break
    run.do("wait 20", "frames 20")  # creatures come, and shaders compile


def go_to_village(run: Session, game: SandboxGame) -> None:
    """At its southern side, looking across it."""
    realm = realm_of(game)
    x, y, _ = (
        int(part)
        for part in locate(realm, game.actor, ["village"]).args[1:4]
        if isinstance(part, int)
    )
    ground = realm.terrain.surface(x // 4 * 4, (y - 20) // 4 * 4, 4).height.max()
    send(realm, game.actor, (x + 0.5, y - 19.5, int(ground)))
    run.do("wait 20", "frames 20")


def measure(scene: str, seed: int, view: int, shadows: bool, shot: Path) -> Figures:
    with world(seed, view, f"sandbox.shadows={'on' if shadows else 'off'}") as (run, game):
        if scene == "village":
            go_to_village(run, game)
        else:
            go_to(run, game, scene)
        figures = Figures(frame=run.frame_cost(180), megabytes=peak_megabytes(psutil.Process()))
        run.do(f"shot {shot}")
    return figures
