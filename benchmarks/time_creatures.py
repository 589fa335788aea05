"""A crowded, wet sandbox: Python's share of a frame, and the worst frames beside the median."""

import math
import statistics
import time
from collections.abc import Callable

from benchmarks.harness import Session, report
from benchmarks.sandbox_scenes import realm_of, world
from game.engine.clock import STEP
from game.sandbox.game import SandboxGame
from game.sandbox.world.features.creatures.wildlife import Wildlife
from game.sandbox.world.realm import Realm

SEED, VIEW, CROWD, FRAMES = 2718, 96, 50, 360  # the frames span an autosave
PYTHON_BUDGET = 4.0  # milliseconds
HERD = ("hen", "sheep", "pig", "buffalo", "hare", "crane", "panda")
PACK = ("stiff", "spider", "blot", "lantern_ghost")


def _spot(realm: Realm, turn: float, away: float) -> tuple[int, int, int]:
    body = realm.actors[0].body
    x, y = body.x + away * math.sin(turn), body.y + away * math.cos(turn)
    return math.floor(x), math.floor(y), realm.land.roof(math.floor(x), math.floor(y))


def _gather(realm: Realm, kinds: tuple[str, ...]) -> None:
    """All in front of the player, where they are drawn."""
    wildlife = realm.system(Wildlife)
    for creature in wildlife.awake:
        realm.entities.remove(creature)
    for number in range(CROWD):
        x, y, z = _spot(realm, number % 10 / 7 - 0.65, 5 + number // 10 * 2)
        wildlife.spawn(kinds[number % len(kinds)], (x + 0.5, y + 0.5, z))


def _measure(run: Session, name: str, before: Callable[[int], object]) -> None:
    """Python's share is the main thread's time outside drawing; a frame is all threads' time."""
    run.do("frames 30")
    python, frames = [], []
    for number in range(FRAMES):
        start, main_start = time.process_time(), time.thread_time()
        before(number)
        run.app.step(STEP)
        python.append(1000 * (time.thread_time() - main_start))
        run.app.window.draw()
        frames.append(1000 * (time.process_time() - start))
    report(f"Python, {name}", statistics.mean(python), "ms", PYTHON_BUDGET, "the budget", 1)
    report(f"Worst frame, {name}", max(frames), "ms", statistics.median(frames), "the median", 2)
    print(f"    Python's worst frame: {max(python):.1f} ms")


def _crowds(run: Session, game: SandboxGame) -> None:
    realm = realm_of(game)

    def keep_going(number: int) -> None:
        game.actor.character.health = 20
        if number % 60 == 0:  # a new spring each second, so that water never stops flowing
            x, y, z = _spot(realm, realm.rng.uniform(-1, 1), realm.rng.uniform(14, 22))
            realm.set_block((x, y, z + 2), realm.blocks["water"])

    _gather(realm, HERD)
    _measure(run, "50 animals, rain, floods", keep_going)
    # Walled in, the player cannot be reached, so every search runs to its limit.
    realm.sky.set_time("night")
    x, y, z = game.actor.body.cell
    shell = ((x + dx, y + dy, z + dz) for dx in (-1, 0, 1) for dy in (-1, 0, 1) for dz in (0, 1, 2))
    realm.set_blocks({c: realm.blocks["glass"] for c in shell if c[:2] != (x, y) or c[2] == z + 2})
    _gather(realm, PACK)
    _measure(run, "50 monsters, rain, floods", keep_going)


def main() -> None:
    with world(SEED, VIEW, "sandbox.weather=rain") as (run, game):
        run.do("wait 15")
        _crowds(run, game)


if __name__ == "__main__":
    main()
