"""Crowds of creatures: the world's tick, the cost of drawing them, and the worst frames."""

import math
import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle

from msgspec.structs import replace

from benchmarks.floors import unshaded
from benchmarks.harness import Session, report
from benchmarks.sandbox_scenes import go_to, realm_of, world
from game.engine.clock import STEP
from game.sandbox.common.clock import TICK
from game.sandbox.game import SandboxGame
from game.sandbox.protocol.events import EntitiesChanged
from game.sandbox.world.features.creatures.spawning import Spawner
from game.sandbox.world.features.creatures.wildlife import Wildlife
from game.sandbox.world.realm import Realm
from tests.sandbox.worlds import FLOOR, fill, flat_world

SEED, VIEW, CROWD, FRAMES = 2718, 96, 50, 360  # the frames span an autosave
AWAKE, TICKS, DRAWN = 200, 600, 500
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


def _cpu(work: Callable[[], object], times: int) -> list[float]:
    """Milliseconds on all threads, for each time."""
    costs = []
    for _ in range(times):
        start = time.process_time()
        work()
        costs.append(1000 * (time.process_time() - start))
    return costs


def _drawing(run: Session, game: SandboxGame) -> None:
    """The world is held still and the herd walks on the spot, so that only the view is timed."""
    assert game.play
    realm, view = realm_of(game), game.play.client
    for creature in realm.system(Wildlife).awake:
        realm.entities.remove(creature)
    realm.system(Spawner).habitats.clear()
    run.do("frames 20")
    herd = []
    for number in range(DRAWN):
        x, y, z = _spot(realm, number % 25 / 20 - 0.6, 8 + number // 25 * 1.5)
        herd.append(realm.system(Wildlife).spawn(HERD[number % len(HERD)], (x + 0.5, y + 0.5, z)))
        realm.entities.remove(herd[-1])
    ticks = [
        EntitiesChanged(
            tuple(replace(each.view(), velocity=(0, speed, 0), grounded=True) for each in herd), ()
        )
        for speed in (1.0, 1.1)
    ]

    def three_frames(event: EntitiesChanged) -> None:
        view.apply(event)
        run.do("frames 3")

    nobody, empty, full, white = EntitiesChanged((), tuple(each.id for each in herd)), [], [], []
    for _ in range(3):  # by turns, since the machine's load drifts
        three_frames(nobody)
        empty += _cpu(lambda: three_frames(EntitiesChanged((), ())), 6)
        for tick in 4 * ticks:  # they swell into view
            three_frames(tick)
        for tick in 3 * ticks:
            full += _cpu(partial(three_frames, tick), 1)
        with unshaded(game, "creature"):
            for tick in 2 * ticks:
                white += _cpu(partial(three_frames, tick), 1)
    three_frames(nobody)
    cost, base = statistics.median(full) / 3, statistics.median(empty) / 3
    report(f"A frame with {DRAWN} animals in view", cost, "ms", base, "an empty one", 1.5)
    print(f"    the same triangles in plain white: {statistics.median(white) / 3 / base:.2f}")


def _ticking() -> None:
    """Every kind that appears by itself, round a pond, at night, with an actor to hunt."""
    seat = flat_world(difficulty="normal")
    realm, wildlife = seat.realm, seat.realm.system(Wildlife)
    realm.sky.set_time("night")
    realm.system(Spawner).habitats.clear()
    fill(seat, (-28, 6, FLOOR - 7), (28, 28, FLOOR - 1), "water")
    kinds = cycle(key for key, kind in wildlife.kinds.items() if kind.spawn)
    costs = []

    def tick() -> None:
        seat.world.advance(TICK)
        seat.world.take_events(seat.actor)

    for _ in range(TICKS):
        seat.actor.character.health = 20
        while len(wildlife.awake) < AWAKE:
            key, x, y = next(kinds), realm.rng.uniform(-24, 24), realm.rng.uniform(8, 26)
            wet = wildlife.kinds[key].swims
            wildlife.spawn(key, (x, y, FLOOR - 4) if wet else (x, 3 - y, FLOOR))
        costs += _cpu(tick, 1)
    costs = sorted(costs[40:])
    for name, cost in (("mean", statistics.mean(costs)), ("99%", costs[-len(costs) // 100])):
        report(f"Tick, {AWAKE} mixed creatures, {name}", cost, "ms", 250 * TICK, "a quarter", 1)


def main() -> None:
    _ticking()
    with world(SEED, VIEW) as (run, game):
        go_to(run, game, "open")
        _drawing(run, game)
        run.do("set sandbox.weather=rain", "wait 15")
        _crowds(run, game)


if __name__ == "__main__":
    main()
