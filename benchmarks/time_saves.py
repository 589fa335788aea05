"""Saves: a huge world against a small one, a long list of worlds, and the slow file work."""

import io
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from unittest import mock

import msgspec
import numpy as np

from benchmarks.harness import Session, report, session
from benchmarks.sandbox_scenes import realm_of, sandbox_of
from game.engine.clock import STEP
from game.engine.jobs import Progress
from game.engine.saves import storage
from game.engine.saves.storefile import Record
from game.engine.ui.controls.control import Control
from game.hub import importing, transfer
from game.sandbox.client.render.screenshots import photograph
from game.sandbox.game import SandboxGame
from game.sandbox.storage.archive import CHUNK_KEY, REGION
from game.sandbox.storage.exchange import export_world, import_world
from game.sandbox.storage.worlds import THUMBNAIL, Meta, opened
from game.sandbox.trial import Inspector
from game.sandbox.world.features.maps import CHUNKS

SMALL, HUGE, MANY = 500, 50_000, 100
GROWTH_LIMIT = 1.5
AT_ONCE = 100  # milliseconds


def milliseconds(work: Callable[[], object]) -> float:
    """By the wall clock, since the disk counts."""
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def grown(played: dict[str, bytes], count: int) -> Iterator[Record]:
    """A played world, and beside it copies of its chunks: all built on, and all on the map."""
    chunks = [data for key, data in played.items() if CHUNK_KEY.fullmatch(key)]
    sheet = next(data for key, data in played.items() if "/map/" in key)
    yield from played.items()
    keys = [(64 + n % 224, n // 224) for n in range(count - len(chunks))]
    regions: dict[str, list[tuple[int, int]]] = {}
    for number, (x, y) in enumerate(keys):
        yield f"home/chunk/{x}/{y}", chunks[number % len(chunks)]
        regions.setdefault(f"home/built/{x // REGION}/{y // REGION}", []).append((x, y))
        if x % CHUNKS == y % CHUNKS == 0:
            yield f"home/map/{x // CHUNKS}/{y // CHUNKS}", sheet
    yield from ((name, msgspec.json.encode(built)) for name, built in regions.items())


def visit(run: Session, game: SandboxGame, path: Path) -> tuple[float, float]:
    """The time to open a world with all its land built, and to autosave after an edit."""

    def enter() -> None:
        game.open_world(path)
        run.do("frames 1")

    def autosave() -> None:
        game.save()
        world.store.flush()

    with mock.patch.object(storage, "CHECKED_ON_OPENING", 0):  # which only slows the small one
        opening = milliseconds(enter)
    assert game.world
    world, realm, saving = game.world, realm_of(game), []
    for step in range(9):
        x, y, _ = game.actor.body.cell
        realm.set_block((x, y, 120), realm.blocks[("stone", "planks")[step % 2]])
        saving.append(milliseconds(autosave))
    game.leave_world()
    return opening, statistics.median(saving)


def time_growth(run: Session, game: SandboxGame, small: Path, huge: Path) -> None:
    visits = np.median([[visit(run, game, path) for path in (small, huge)] for _ in range(7)], 0)
    for name, (little, large) in zip(("open", "autosave"), visits.T, strict=True):
        report(f"{name} {HUGE:,} chunks", large, "ms", little, f"{SMALL} chunks", GROWTH_LIMIT)


def time_map(run: Session, game: SandboxGame, huge: Path) -> None:
    game.open_world(huge)
    run.do("key /", "type tp 2800 1800 100", "key enter", "frames 2")
    report("open the map", milliseconds(partial(run.do, "key m")), "ms", AT_ONCE, "at once", 1)
    run.do("key -", "key -", "key -", "wait 1", "down arrow_left")
    panning = run.frame_cost(60)
    run.do("up arrow_left", "key m", "frames 2")
    report("pan the widest map, all explored", panning, "ms", 2000 * STEP, "two frames", 1)
    game.leave_world()


def open_list(run: Session) -> None:
    controls = (each for each in run.app.desktop.walk() if isinstance(each, Control))
    next(each for each in controls if each.name == "worlds").activate()
    run.do("frames 1")


def time_file_work(game: SandboxGame, huge: Path) -> None:
    def export(progress: Progress) -> None:
        with opened(huge) as store:
            export_world(store, file, progress)

    def export_everything(progress: Progress) -> None:
        transfer.export_all(game.services.profile, data, (), data / "all.zip", progress)

    def import_everything(progress: Progress) -> None:
        preview, other = (
            importing.inspect(data / "all.zip", {}, game.services.profile, progress),
            data / "elsewhere",
        )
        with closing(storage.open_profile(other / "profile.db")) as profile:
            importing.import_all(preview, (), profile, other, Inspector(other), progress)

    worlds, data = game.worlds, game.services.folders.data
    file = data / "huge.json"
    jobs: dict[str, Callable[[Progress], object]] = {
        "back up": partial(worlds.back_up, huge),
        "copy": partial(worlds.copy, huge),
        "export": export,
        "import": partial(import_world, file, worlds, game.try_world),
        "export all": export_everything,
        "import all": import_everything,
        "compact": partial(worlds.compact, huge),
    }
    size = huge.stat().st_size
    for name, job in jobs.items():
        seconds = milliseconds(partial(job, Progress())) / 1000
        what = f"of {len(worlds.paths())} worlds" if name.endswith("all") else f"{HUGE:,} chunks"
        report(f"{name} {what}", seconds, "s", 60, "a minute", 1)
    report("size after compaction", huge.stat().st_size / 2**20, "MB", size / 2**20, "before", 1)


def main() -> None:
    with session("sandbox", "sandbox.view_distance=64", "sandbox.difficulty=peaceful") as run:
        game = sandbox_of(run)
        run.do("tap 新建世界", "tap 创建", "wait 2")
        assert game.play
        photograph(game.play.scene, THUMBNAIL).save(picture := io.BytesIO(), "JPEG")
        game.leave_world()
        with opened(game.worlds.paths()[0]) as store:
            played = dict(store.records(Progress()))
        small, huge = (game.worlds.add(grown(played, count)) for count in (SMALL, HUGE))
        time_growth(run, game, small, huge)
        time_map(run, game, huge)
        for number in range(MANY - 3):
            meta = msgspec.json.encode(Meta(f"世界 {number}", number))
            game.worlds.add([("meta", meta), ("thumbnail", picture.getvalue())])
        times = []
        for _ in range(5):
            times.append(milliseconds(partial(open_list, run)))
            run.do("key escape")
        report(f"list {MANY} worlds", statistics.median(times), "ms", AT_ONCE, "at once", 1)
        time_file_work(game, huge)


if __name__ == "__main__":
    main()
