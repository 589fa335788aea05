"""Stands the real sandbox in a scene, and walks its path."""

import multiprocessing
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from benchmarks.harness import Session, session
from benchmarks.scene_paths import FRAME_SECONDS, HEIGHT, LOOKS, Pose, Scene, middle_of_biome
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
        hold(run, game, scene.path[0], 0.2)
        set_view(run, view)
        hold(run, game, scene.path[0], 0.2)
        if scene.build:
            low, high, block = scene.build
            run.do("key /", f"type fill {' '.join(map(str, low + high))} {block}", "key enter")
        hold(run, game, scene.path[0], 12)  # creatures come, and notices go
        if scene.build:
            assert all(realm_of(game).land.get(*cell).id == block for cell in (low, high))
        yield run, game


def hold(run: Session, game: SandboxGame, pose: Pose, seconds: float) -> None:
    """Waits there, without falling or sinking."""
    for _ in range(round(10 * seconds)):
        game.actor.teleport(pose.feet)
        run.do("wait 0.1")


def set_view(run: Session, view: int, *, equal_detail: bool = True) -> None:
    detail = view if equal_detail else 0
    run.do(f"set sandbox.detail_distance={detail}", f"set sandbox.view_distance={view}")


def take_pose(game: SandboxGame, pose: Pose) -> None:
    game.actor.teleport(pose.feet)
    game.actor.turn_to(pose.heading, 0)


def walk(run: Session, game: SandboxGame, scene: Scene, shot: Path | None = None) -> float:
    """CPU milliseconds a frame over the path, in all threads. Pictures are from its start."""
    start = scene.path[0]
    hold(run, game, start, 1)
    for pose in scene.path[:: len(scene.path) // 6]:  # shaders compile
        take_pose(game, start._replace(heading=pose.heading))
        run.do("frames 1")
    for look, turn in LOOKS.items():
        take_pose(game, start._replace(heading=start.heading + turn))
        run.do("frames 1", *[f"shot {shot.with_stem(f'{shot.stem}-{look}')}"] if shot else [])
    began = time.process_time()
    for pose in scene.path:
        take_pose(game, pose)
        run.app.step(FRAME_SECONDS)
        run.app.window.draw()
    return 1000 * (time.process_time() - began) / len(scene.path)
