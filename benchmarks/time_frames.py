"""The sandbox beside Luanti: launch, fast travel, and CPU for each frame and memory in scenes.

In a scene both walk one path through one land: Luanti is given our blocks, as like nodes.
Pictures of both sides are saved.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks import luanti
from benchmarks.flights import report_flight
from benchmarks.frame_floors import measure_floors
from benchmarks.harness import PROGRAM, peak_megabytes, report
from benchmarks.launches import SEEDS, compare_launches, fill_caches
from benchmarks.luanti_map import write_map
from benchmarks.sandbox_scenes import apart, hold, realm_of, set_view, stand_in, walk
from benchmarks.scene_paths import BUILDS, LANDSCAPES, SCENES, Scene, find_scene
from game.sandbox.client.render.quality import PRESETS

ROWS = ("launch", "flight", "floor", *SCENES)
FAR = f"View 1,024, coarse past {PRESETS['medium'].detail}, against 192"
MEMORY_LIMIT = 0.7


class Case(NamedTuple):
    title: str
    view: int
    their_view: int
    style: str  # one of Luanti's `STYLES`
    limit: float
    scenes: tuple[str, ...]

    @property
    def equal_detail(self) -> bool:
        return self.view == self.their_view


# In the order that one launch takes them. The peak of memory only rises, so the nearest is first.
CASES = {
    "96": Case("View 96, equal detail", 96, 96, "usual", 0.5, SCENES),
    "leaves96": Case("View 96, against its simple leaves", 96, 96, "leaves", 0.5, ("forest",)),
    "192": Case("View 192, equal detail", 192, 192, "usual", 0.5, LANDSCAPES),
    "leaves192": Case("View 192, against its simple leaves", 192, 192, "leaves", 0.5, ("forest",)),
    "far": Case(FAR, 1024, 192, "usual", 0.6, LANDSCAPES[:2]),
    "shadows": Case("View 96, equal detail, shadows", 96, 96, "shadows", 0.33, LANDSCAPES[:2]),
}


class Figures(NamedTuple):
    frame: float  # CPU milliseconds
    megabytes: float  # the peak since launch
    serving: float = 0  # the part of a frame that is Luanti's server, loading and meshing


Pair = tuple[dict[str, Figures], dict[str, Figures]]  # ours and theirs, by case


def _ours(scene: Scene, cases: list[str], pictures: Path, land: Path | None) -> dict[str, Figures]:
    """Last, not to swell the peak, it leaves its land in that folder as far as Luanti will see."""
    figures, walks = {}, dict[tuple[int, bool], Figures]()
    with stand_in(scene, CASES[cases[0]].their_view) as (run, game):
        for name in cases:
            case = CASES[name]
            if (key := (case.view, shadows := case.style == "shadows")) not in walks:
                set_view(run, case.view, equal_detail=case.equal_detail)
                run.do(f"set sandbox.shadows={'on' if shadows else 'off'}")
                side = "fangcun" + "-shadows" * shadows
                frame = walk(run, game, scene, pictures / f"{_label(scene)}-{case.view}-{side}.png")
                walks[key] = Figures(frame, peak_megabytes(psutil.Process()))
            figures[name] = walks[key]
        if land:
            set_view(run, max(CASES[name].their_view for name in cases))
            hold(run, game, scene.path[0], 0.3)
            write_map(realm_of(game).land, scene.path[0].feet, land)
    return figures


def _theirs(scene: Scene, cases: list[str], pictures: Path, land: Path | str) -> dict[str, Figures]:
    figures = {}
    for style in dict.fromkeys(CASES[name].style for name in cases):
        alike = [name for name in cases if CASES[name].style == style]
        with luanti.running(scene.seed, scene.path, land, style) as peer:
            for view in sorted({CASES[name].their_view for name in alike}):
                side = "luanti" + f"-{style}" * (style != "usual") + "-own" * isinstance(land, str)
                spent = peer.walk(view, pictures / f"{_label(scene)}-{view}-{side}.png")
                for name in alike:
                    if CASES[name].their_view == view:
                        figures[name] = Figures(spent.frame, peer.megabytes, spent.serving)
    return figures


def _label(scene: Scene) -> str:
    return f"{scene.name}-{scene.seed}"


def _report(
    measure: str, pairs: list[tuple[float, float]], unit: str, limit: float | None = None
) -> None:
    ours, theirs = (statistics.mean(side) for side in zip(*pairs, strict=True))
    report(measure, ours, unit, theirs, "Luanti", limit)
    if len(pairs) > 1:
        print("    by seed:", ", ".join(f"{a:.1f} / {b:.1f}" for a, b in pairs))


def _pair(scene: Scene, cases: list[str], pictures: Path, options: argparse.Namespace) -> Pair:
    with tempfile.TemporaryDirectory() as folder:
        if options.ours or scene.name == "starsea":  # Luanti has no such sky
            return apart(_ours, scene, cases, pictures, None), {}
        land = None if options.own_land else Path(folder) / "map"
        ours = apart(_ours, scene, cases, pictures, land)
        return ours, _theirs(scene, cases, pictures, land or scene.name)


def _summarize(name: str, pairs: list[Pair], floor: float | None) -> None:
    for key in pairs[0][0]:
        case, each = CASES[key], [(ours[key], theirs[key]) for ours, theirs in pairs]
        frames = [(ours.frame, theirs.frame) for ours, theirs in each]
        _report(f"{case.title}: {name}", frames, "ms", case.limit)
        drawing = [(ours.frame, theirs.frame - theirs.serving) for ours, theirs in each]
        _report("    against its drawing alone", drawing, "ms")
        if floor:  # a limit under this ratio is out of any program's reach
            _report("    the floor, one wall", [(floor, theirs) for _, theirs in frames], "ms")
        if key in ("96", "192") and name in LANDSCAPES:
            peaks = [(ours.megabytes, theirs.megabytes) for ours, theirs in each]
            _report("    peak memory", peaks, "MB", MEMORY_LIMIT)


def _list_ours(name: str, pairs: list[Pair]) -> None:
    for ours, _ in pairs:
        for key, (frame, megabytes, _) in ours.items():
            print(f"{CASES[key].title}: {name}: {frame:.2f} ms, {megabytes:.0f} MB", flush=True)


def _report_floors() -> float:
    cleared, wall = apart(measure_floors)
    report("Floor: one textured wall fills the window", wall, "ms", cleared, "clear and swap alone")
    return wall


def _compare_scenes(options: argparse.Namespace, pictures: Path) -> None:
    floor = _report_floors() if "floor" in options.rows else None
    wanted = {*options.rows, *["open"] * ("starsea" in options.rows and not options.ours)}
    measured: dict[str, list[Pair]] = {}
    for name in SCENES:
        cases = [key for key, case in CASES.items() if key in options.cases and name in case.scenes]
        if name not in wanted or not cases or (options.own_land and name not in luanti.BIOMES):
            continue
        seeds = options.seeds[:1] if name in BUILDS else options.seeds  # flat land is all alike
        pairs = [_pair(find_scene(name, seed), cases, pictures, options) for seed in seeds]
        measured[name] = pairs
        if options.ours:
            _list_ours(name, pairs)
        elif name == "starsea":
            pairs = [(a, b) for (a, _), (_, b) in zip(pairs, measured["open"], strict=True)]
            _summarize("starsea, against open", pairs, floor)
        else:
            _summarize(name, pairs, floor)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks frames", description=__doc__)
    parser.add_argument("--rows", "--scenes", nargs="+", choices=ROWS, default=ROWS)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=CASES, help="for scenes")
    parser.add_argument("--seeds", nargs="+", type=int, default=SEEDS[:1], help="not for launch")
    parser.add_argument("--launches", type=int, default=6, help="how many of each are timed")
    parser.add_argument("--pictures", type=Path, help="a folder for them")
    parser.add_argument("--ours", action="store_true", help="scenes are timed without Luanti")
    parser.add_argument(
        "--own-land",
        action="store_true",
        help="Luanti walks on its own savanna and forest instead, in those two scenes alone",
    )
    options, start = parser.parse_args(), time.perf_counter()
    pictures = options.pictures or Path(tempfile.mkdtemp(prefix="fangcun-frames-"))
    pictures.mkdir(parents=True, exist_ok=True)
    print(f"Pictures go to {pictures}", flush=True)
    if "launch" in options.rows:
        compare_launches(options.launches)
    fill_caches(PROGRAM)  # or the first scene's peak would be that of a first launch
    if "flight" in options.rows:
        for seed in options.seeds:
            report_flight(seed, pictures)
    _compare_scenes(options, pictures)
    print(f"That took {time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    main()
