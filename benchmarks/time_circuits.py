"""Circuits' share of a tick, busy and idle, and what an edit and a pack add."""

import random
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np

from benchmarks.harness import report
from game.engine.paths import ROOT
from game.engine.saves.storage import Store
from game.sandbox.common.inventory import Stack
from game.sandbox.content.loading import load_content
from game.sandbox.content.registry import Content
from game.sandbox.storage.worlds import Meta
from game.sandbox.voxels.chunks import Chunk, TileLight
from game.sandbox.world.features import RULES
from game.sandbox.world.features.circuits.system import BEAT, Circuits
from game.sandbox.world.features.containers import Containers
from game.sandbox.world.features.machines.parts import ROUND
from game.sandbox.world.features.machines.system import Machines
from game.sandbox.world.realm import Realm
from game.sandbox.world.world import World

BUDGET, FRAME = 2.0, 1000 / 60  # milliseconds
Part = tuple[int, int, str]

# Every part of these changes in every beat. Each is a tile of 4 by 4 cells.
CLOCK: list[Part] = [
    (0, 1, "inverter"),
    *((x, y, "wire") for x, y in ((0, 2), (1, 2), (1, 1), (1, 0), (0, 0))),
]
TILES: dict[str, list[Part]] = {
    "clocks and lamps": [*CLOCK, (2, 0, "lamp"), (2, 2, "lamp")],
    "clocks and notes": [*CLOCK, (2, 0, "note_block"), (2, 2, "note_block")],
}
RAMS: list[Part] = [*CLOCK, (2, 1, "piston[tilt=1]")]
RING: list[Part] = [
    (x, y, f"hopper[facing={facing},upper=1]".replace("facing=0,", ""))
    for facing, (x, y) in enumerate(((1, 0), (1, 1), (0, 1), (0, 0)))
]
STILL: list[Part] = [(0, 1, "lever[on=1]"), *CLOCK[1:], (2, 0, "lamp"), (2, 2, "lamp")]


def _world(content: Content, tiles: list[list[Part]]) -> Realm:
    store, blocks = Store(None), content.blocks
    store.save({"meta": Meta("电路", 1)})
    with closing(World(store, content, RULES, random.Random(1))) as world:
        actor = world.join()
    realm, side = world.realm_of(actor), int(len(tiles) ** 0.5) + 1
    daylight = TileLight.of([0], np.full((18, 34, 34), 15, np.uint16))
    for x, y in np.ndindex(12, 12):
        realm.land.chunks[x, y] = Chunk.of(np.full((10, 16, 16), blocks["stone"].number, np.uint16))
        realm.land.lights[x // 2, y // 2] = daylight
    actor.teleport((2 * side, 2 * side, 20))
    for number, parts in enumerate(tiles):
        left, top = 4 * (number % side) + 1, 4 * (number // side) + 1
        realm.set_blocks({(left + x, top + y, 10): blocks[name] for x, y, name in parts})
    return realm


def _milliseconds(work: Callable[[], object], times: int) -> list[float]:
    spans = []
    for _ in range(times):
        start = time.process_time()
        work()
        spans.append(1000 * (time.process_time() - start))
    return spans


def _ticks(name: str, realm: Realm, limit: float = 1) -> None:
    """The median of the ticks in which the circuit beats; those between cost next to nothing."""
    circuits = realm.system(Circuits)
    spans = _milliseconds(circuits.tick, 240)[40:]
    beats = sorted(spans)[-len(spans) // BEAT :]
    report(
        f"{len(circuits.parts)} parts: {name}",
        float(np.median(beats)),
        "ms",
        BUDGET,
        "the budget",
        limit,
    )


def _machines(content: Content, rings: int) -> None:
    """Four hoppers to a ring, which pass their items round for ever; and then the same, empty."""
    realm = _world(content, [RING] * rings)
    machines, containers = realm.system(Machines), realm.system(Containers)
    for name, stack, limit in (("idle", None, 0.01), ("busy", Stack("dirt", 9), rings / 50)):
        for hopper in filter(None, map(containers.find, machines.parts)):
            hopper.contents[0] = stack
            containers.changed(hopper)
        spans = _milliseconds(machines.tick, 12 * ROUND)[2 * ROUND :]
        report(
            f"{4 * rings} hoppers: {name}", float(np.mean(spans)), "ms", BUDGET, "the budget", limit
        )


def main() -> None:
    content = load_content()
    for rings in (25, 250):
        _machines(content, rings)
    for name, tile in TILES.items():
        _ticks(name, _world(content, [tile] * 125))
    lamps = TILES["clocks and lamps"]
    _ticks("with 10 pistons", _world(content, [lamps] * 117 + [RAMS] * 10))
    _ticks("with 143 pistons", _world(content, [RAMS] * 143))
    _ticks("clocks and lamps", _world(content, [lamps] * 1250), 10)
    _ticks("idle", _world(content, [STILL] * 1250), 0.01)
    watching = _world(content, [[(0, 0, "plate"), (2, 2, "sensor")]] * 500)
    for number in range(50):
        watching.drop(Stack("dirt"), (number, 0, 10))
    _ticks("idle plates and sensors", watching, 0.1)
    realm = _world(content, [lamps] * 125)

    def edit() -> None:
        for name in ("wire", "air"):
            realm.set_block((0, 0, 10), realm.blocks[name])
            for _ in range(BEAT):
                realm.system(Circuits).tick()

    report(
        "an edit among 1000 parts", min(_milliseconds(edit, 10)) / 2, "ms", FRAME, "a frame", 0.5
    )
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "docs" / "example-pack", Path(folder) / "packs" / "example")
        packed = min(_milliseconds(lambda: load_content(Path(folder)), 5))
    report(
        "loading with the example pack",
        packed,
        "ms",
        min(_milliseconds(load_content, 5)),
        "without",
        1.5,
    )


main()
