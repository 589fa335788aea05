"""The contents of 144 chests on the ground: landing, lying about, and being drawn."""

import random
import statistics
import time
from collections.abc import Callable, Sequence
from itertools import cycle

from benchmarks.floors import unshaded
from benchmarks.harness import Session, report
from benchmarks.sandbox_scenes import go_to, realm_of, world
from game.sandbox.common.clock import TICK
from game.sandbox.common.inventory import Stack
from game.sandbox.game import SandboxGame
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.creatures.spawning import Spawner
from game.sandbox.world.features.creatures.wildlife import Wildlife
from tests.sandbox.worlds import FLOOR, Seat, content, fill, flat_world

SEED, VIEW, DROPS = 2718, 96, 144 * 27
FILLINGS: dict[str, Callable[[], Sequence[Stack]]] = {
    "dirt": lambda: [Stack("dirt", 64)],
    "every item": lambda: [Stack(key, item.limit) for key, item in content().items.items()],
}


def _ticks(seat: Seat, count: int) -> list[float]:
    """Milliseconds, with the events that a client would be sent."""
    costs = []
    for _ in range(count):
        start = time.process_time()
        seat.world.advance(TICK)
        seat.world.take_events(seat.actor)
        costs.append(1000 * (time.process_time() - start))
    return costs


def _heap(count: int, stack: Stack, *, wet: bool = False) -> tuple[float, float]:
    """Spilt beside an actor whose bag is full: all the ticks of landing, and one afterwards."""
    seat = flat_world()
    seat.realm.system(Spawner).habitats.clear()
    seat.actor.character.bag[:] = [Stack("stone", 64)] * len(seat.actor.character.bag)
    if wet:
        fill(seat, (-4, 2, FLOOR - 2), (4, 10, FLOOR - 1), "water")
    _ticks(seat, 20)
    for _ in range(count):
        seat.realm.drop(stack, (0.5, 4.5, FLOOR + 0.5))
    return sum(_ticks(seat, 70 if wet else 20)), statistics.median(_ticks(seat, 40))


def _landing() -> None:
    idle = _heap(0, Stack("dirt"))[1]
    for name, stack, wet in (
        ("full stacks", Stack("dirt", 64), False),
        ("odd stacks", Stack("dirt", 33), False),
        ("single items", Stack("dirt"), False),
        ("in water", Stack("dirt", 64), True),
    ):
        few, (many, lying) = _heap(DROPS // 8, stack, wet=wet)[0], _heap(DROPS, stack, wet=wet)
        each = 1000 * many / DROPS
        report(f"Landing, {name}", each, "µs", 8000 * few / DROPS, "each of an eighth", 1.25)
        report(f"A tick afterwards, {name}", lying, "ms", idle, "one with none", 1.5)


def _drawing(run: Session, game: SandboxGame, name: str, side: int) -> None:
    """In a square that begins six blocks ahead. They are taken away and put back by turns."""
    realm, body, rng = realm_of(game), game.actor.body, random.Random(1)
    stacks = cycle(FILLINGS[name]())
    for _ in range(DROPS):
        x, y = body.x + side * rng.uniform(-0.5, 0.5), body.y + 6 + side * rng.random()
        realm.drop(next(stacks), (x, y, realm.land.roof(int(x // 1), int(y // 1))), (0, 0, 0))
        realm.entities.of(Drop)[-1].age = 1
    run.do("wait 1")
    drops, empty, full, white = realm.entities.of(Drop), [], [], []
    for _ in range(3):  # since the machine's load drifts
        for drop in drops:
            realm.entities.remove(drop)
        run.do("wait 0.2", "frames 2")
        empty += run.frame_times(7)
        for drop in drops:
            realm.entities.add(drop)
        run.do("wait 0.2", "frames 2")
        full += run.frame_times(7)
        with unshaded(game, "drop"):
            white += run.frame_times(6)[1:]
    for drop in drops:
        realm.entities.remove(drop)
    cost, base = statistics.median(full), statistics.median(empty)
    report(f"A frame, {name}, {side} blocks square", cost, "ms", base, "an empty one", 1.5)
    print(f"    the same triangles in plain white: {statistics.median(white) / base:.2f}")


def main() -> None:
    _landing()
    with world(SEED, VIEW) as (run, game):
        go_to(run, game, "open")
        realm = realm_of(game)
        realm.system(Spawner).habitats.clear()
        for creature in realm.system(Wildlife).awake:
            realm.entities.remove(creature)
        for name in FILLINGS:
            for side in (12, 32):
                _drawing(run, game, name, side)


if __name__ == "__main__":
    main()
