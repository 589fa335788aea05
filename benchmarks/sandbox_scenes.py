"""Stands the real sandbox in a scene, and walks its path."""

import multiprocessing
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from benchmarks.harness import Session, session
from benchmarks.scene_paths import FRAME_SECONDS, FRAMES, HEIGHT, Pose, Scene, middle_of_biome
from game.sandbox.game import SandboxGame
from game.sandbox.voxels.rays import cast
from game.sandbox.world.arrivals import send
from game.sandbox.world.realm import Realm

T = TypeVar("T")

LEAST_VIEW = 32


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
    """Into the middle of that biome, facing north through a gap."""
    realm, actor = realm_of(game), game.actor
    x, y = middle_of_biome(realm.terrain, scene)
    send(realm, actor, (x + 0.5, y + 0.5, int(realm.terrain.surface(x, y, 4).height[0, 0])))
    run.do("wait 0.1")
    for dx, z in enumerate(realm.terrain.surface(x, y, 24).height[0].tolist()):
        if not cast(realm.land, (x + dx + 0.5, y + 0.5, z + 1.6), (0, 1, 0), 10):
            send(realm, actor, (x + dx + 0.5, y + 0.5, z))
            break
    run.do("wait 20", "frames 20")  # creatures come, and shaders compile


@contextmanager
def stand_in(scene: Scene, view: int) -> Iterator[tuple[Session, SandboxGame]]:
    """At the start of its path at noon, with real blocks as far as the view."""
    settings = f"sandbox.land={scene.land}", f"sandbox.height={HEIGHT}", "sandbox.weather=clear"
    with world(scene.seed, LEAST_VIEW, "sandbox.shadows=off", *settings) as (run, game):
        send(realm_of(game), game.actor, scene.path[0].feet, to=scene.realm)
        run.do("wait 0.2")
        set_view(run, view)
        for line in scene.console:
            run.do("key /", f"type {line}", "key enter")
        run.do("wait 12")  # creatures come, and notices go
        yield run, game


def set_view(run: Session, view: int, *, equal_detail: bool = True) -> None:
    detail = view if equal_detail else 0
    run.do(f"set sandbox.detail_distance={detail}", f"set sandbox.view_distance={view}")


def take_pose(game: SandboxGame, pose: Pose) -> None:
    game.actor.teleport(pose.feet)
    game.actor.turn_to(pose.heading, 0)


def walk(run: Session, game: SandboxGame, scene: Scene, shot: Path | None = None) -> float:
    """CPU milliseconds a frame over the path, in all threads. The picture is of its start."""
    start = scene.path[0]
    take_pose(game, start)
    run.do("wait 1")
    for pose in scene.path[:: FRAMES // 6]:  # shaders compile
        take_pose(game, start._replace(heading=pose.heading))
        run.do("frames 1")
    take_pose(game, start)
    run.do("frames 1", *[f"shot {shot}"] * bool(shot))
    began = time.process_time()
    for pose in scene.path:
        take_pose(game, pose)
        run.app.step(FRAME_SECONDS)
        run.app.window.draw()
    return 1000 * (time.process_time() - began) / len(scene.path)
