"""What structures add to the cost of land, near and far; and the slowest `locate`."""

import time
from collections.abc import Callable
from functools import partial

from benchmarks.harness import report
from game.sandbox.content.loading import load_content
from game.sandbox.voxels.chunks import TILE
from game.sandbox.voxels.tiles import Tile, TileTree, View
from game.sandbox.world.features.villages.locating import REACH
from game.sandbox.worldgen.land.continents import Continents

SEEDS, HEIGHT = (1, 2, 3), 384
VIEW, DETAIL = 1024, 96
JOURNEY = 96  # tiles, three abreast


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _generating(land: Continents, tiles: list[Tile], *, built: bool) -> list[float]:
    make = partial(land.generate, count=TILE, built=built)
    return [_seconds(partial(make, *tile.corner, step=1 << tile.level)) for tile in tiles]


def main() -> None:
    content = load_content()
    costs: dict[tuple[str, bool], list[float]] = {}
    locating = []
    for seed in SEEDS:
        x, y, _ = Continents(content, seed, HEIGHT).spawn()
        walk = [Tile(0, x // TILE + n, y // TILE + m) for n in range(JOURNEY) for m in range(3)]
        far = [tile for tile in TileTree(View(x, y, VIEW, DETAIL)).wanted if tile.level]
        for built in (False, True):
            for name, tiles in (("a batch on a journey", walk), ("a tile of the view", far)):
                land = Continents(content, seed, HEIGHT)
                land.spawn()
                costs.setdefault((name, built), []).extend(_generating(land, tiles, built=built))
        for kind in content.structures:
            land = Continents(content, seed, HEIGHT)
            land.spawn()
            locating.append((_seconds(partial(land.atlas.nearest, kind, x, y, REACH)), kind))
    for name, limit in (("a batch on a journey", 2), ("a tile of the view", 6)):
        ours, bare = (1000 * sum(costs[name, b]) / len(costs[name, b]) for b in (True, False))
        report(f"{name}, with structures", ours, "ms", bare, "bare land", limit)
    seconds, kind = max(locating)
    report(f"the slowest locate ({kind})", seconds, "s", 1, "a second", 1)


if __name__ == "__main__":
    main()
