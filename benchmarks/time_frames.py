"""The sandbox beside Luanti: CPU for each frame, and memory, along one path through one land.

Luanti is given our blocks, as its nearest nodes. Pictures of both sides are saved.
"""

import argparse
import statistics
import tempfile
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks import luanti
from benchmarks.harness import peak_megabytes, report
from benchmarks.luanti_map import write_map
from benchmarks.sandbox_scenes import apart, realm_of, set_view, stand_in, walk
from benchmarks.scene_paths import BUILDS, LANDSCAPES, SCENES, Scene, find_scene

SEEDS = (2718, 31415, 16180)
MEMORY_LIMIT = 0.7


class Case(NamedTuple):
    title: str
    view: int
    their_view: int
    shadows: bool
    limit: float
    scenes: tuple[str, ...]

    @property
    def equal_detail(self) -> bool:
        return self.view == self.their_view


# In the order that one launch takes them. The peak of memory only rises, so the nearest is first.
CASES = {
    "96": Case("View 96, equal detail", 96, 96, False, 0.5, SCENES),
    "192": Case("View 192, equal detail", 192, 192, False, 0.5, LANDSCAPES),
    "far": Case("View 1,024, coarse past 72, against 192", 1024, 192, False, 0.6, LANDSCAPES[:2]),
    "shadows": Case("View 96, equal detail, shadows", 96, 96, True, 0.33, LANDSCAPES[:2]),
}


class Figures(NamedTuple):
    frame: float  # CPU milliseconds
    megabytes: float  # the peak since launch


Pair = tuple[dict[str, Figures], dict[str, Figures]]  # ours and theirs, by case


def _ours(scene: Scene, cases: list[str], pictures: Path, land: Path) -> dict[str, Figures]:
    """Leaves its land in that file, as far as Luanti will see."""
    figures, reach = {}, max(CASES[name].their_view for name in cases)
    with stand_in(scene, CASES[cases[0]].their_view) as (run, game):
        for name in cases:
            case = CASES[name]
            if name not in ("96", "192") and not land.exists():
                set_view(run, reach)
                run.do("wait 0.5")
                write_map(realm_of(game).land, scene.path[0].feet, land)
            set_view(run, case.view, equal_detail=case.equal_detail)
            run.do(f"set sandbox.shadows={'on' if case.shadows else 'off'}")
            frame = walk(run, game, scene, pictures / f"{_label(scene)}-{name}-fangcun.png")
            figures[name] = Figures(frame, peak_megabytes(psutil.Process()))
        if not land.exists():
            write_map(realm_of(game).land, scene.path[0].feet, land)
    return figures


def _theirs(scene: Scene, cases: list[str], pictures: Path, land: Path | str) -> dict[str, Figures]:
    figures = {}
    for shadows in sorted({CASES[name].shadows for name in cases}):
        alike = [name for name in cases if CASES[name].shadows == shadows]
        with luanti.running(scene.seed, scene.path, land, shadows=shadows) as peer:
            for view in sorted({CASES[name].their_view for name in alike}):
                side = "luanti" + "-shadows" * shadows + "-own" * isinstance(land, str)
                frame = peer.walk(view, pictures / f"{_label(scene)}-{view}-{side}.png")
                for name in alike:
                    if CASES[name].their_view == view:
                        figures[name] = Figures(frame, peer.megabytes)
    return figures


def _label(scene: Scene) -> str:
    return f"{scene.name}-{scene.seed}"


def _report(measure: str, pairs: list[tuple[float, float]], unit: str, limit: float) -> None:
    ours, theirs = (statistics.mean(side) for side in zip(*pairs, strict=True))
    report(measure, ours, unit, theirs, "Luanti", limit)
    if len(pairs) > 1:
        print("    by seed:", ", ".join(f"{a:.1f} / {b:.1f}" for a, b in pairs))


def _pair(scene: Scene, cases: list[str], pictures: Path, own_land: bool) -> Pair:
    with tempfile.TemporaryDirectory() as folder:
        land = Path(folder) / "map.sqlite"
        ours = apart(_ours, scene, cases, pictures, land)
        if scene.name == "starsea":  # Luanti has no such sky
            return ours, {}
        return ours, _theirs(scene, cases, pictures, scene.name if own_land else land)


def _summarize(name: str, pairs: list[Pair]) -> None:
    for key in pairs[0][0]:
        case, each = CASES[key], [(ours[key], theirs[key]) for ours, theirs in pairs]
        frames = [(ours.frame, theirs.frame) for ours, theirs in each]
        _report(f"{case.title}: {name}", frames, "ms", case.limit)
        if key in ("96", "192") and name in LANDSCAPES:
            peaks = [(ours.megabytes, theirs.megabytes) for ours, theirs in each]
            _report("    peak memory", peaks, "MB", MEMORY_LIMIT)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks frames", description=__doc__)
    parser.add_argument("--scenes", nargs="+", choices=SCENES, default=SCENES)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=CASES)
    parser.add_argument("--seeds", nargs="+", type=int, default=SEEDS)
    parser.add_argument("--pictures", type=Path, help="a folder for them")
    parser.add_argument(
        "--own-land",
        action="store_true",
        help="Luanti walks on its own savanna and forest instead, in those two scenes alone",
    )
    options = parser.parse_args()
    pictures = options.pictures or Path(tempfile.mkdtemp(prefix="fangcun-frames-"))
    pictures.mkdir(parents=True, exist_ok=True)
    wanted = {*options.scenes, *["open"] * ("starsea" in options.scenes)}
    measured: dict[str, list[Pair]] = {}
    for name in SCENES:
        cases = [key for key, case in CASES.items() if key in options.cases and name in case.scenes]
        if name not in wanted or not cases or (options.own_land and name not in luanti.BIOMES):
            continue
        seeds = options.seeds[:1] if name in BUILDS else options.seeds  # flat land is all alike
        pairs = [_pair(find_scene(name, seed), cases, pictures, options.own_land) for seed in seeds]
        if name == "starsea":
            pairs = [(a, b) for (a, _), (_, b) in zip(pairs, measured["open"], strict=True)]
        measured[name] = pairs
        _summarize("starsea, against open" if name == "starsea" else name, pairs)
    print(f"Pictures are in {pictures}")


if __name__ == "__main__":
    main()
