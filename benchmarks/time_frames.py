"""The sandbox beside Luanti: CPU for each frame, and memory, in like scenes.

Pictures of each pair are saved, so that the likeness can be checked.
"""

import argparse
import statistics
import tempfile
from pathlib import Path

from benchmarks import luanti, sandbox_scenes
from benchmarks.harness import report

SEEDS = (2718, 31415, 16180)
# Our view and Luanti's, shadows, and the highest ratios allowed for CPU and for memory.
# Luanti has no villages, so ours stands beside its open ground.
CASES = {
    "view 96": (96, 96, False, 0.5, 1.0),
    "view 192": (192, 192, False, 0.5, 0.7),
    "view 96, shadows": (96, 96, True, 0.33, 1.0),
    "view 1024 against 192": (1024, 192, False, 1.0, 1.0),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="*", type=int, default=SEEDS)
    seeds = parser.parse_args().seeds
    pictures = Path(tempfile.mkdtemp(prefix="fangcun-frames-"))
    peers: dict[tuple[str, int, int, bool], luanti.Figures] = {}
    for case, (view, their_view, shadows, limit, memory_limit) in CASES.items():
        peaks = []
        for scene in ("open", "forest", *["village"] * (view == 192)):
            pairs = []
            for seed in seeds:
                name, like = f"{scene}-{seed}-{view}-{shadows:d}", scene.replace("village", "open")
                key = (like, seed, their_view, shadows)
                if key not in peers:
                    shot = pictures / f"{name}-luanti.png"
                    peers[key] = luanti.measure(like, seed, their_view, shadows=shadows, shot=shot)
                shot = pictures / f"{name}-fangcun.png"
                ours = sandbox_scenes.apart(
                    sandbox_scenes.measure, scene, seed, view, shadows, shot
                )
                pairs.append((ours.frame, peers[key].frame))
                peaks.append((ours.megabytes, peers[key].megabytes))
            mine, theirs = (statistics.mean(side) for side in zip(*pairs, strict=True))
            report(f"CPU a frame, {case}, {scene}", mine, "ms", theirs, "Luanti", limit)
            print("    by seed:", ", ".join(f"{a:.1f} / {b:.1f}" for a, b in pairs))
        mine, theirs = (statistics.mean(side) for side in zip(*peaks, strict=True))
        report(f"Peak memory, {case}", mine, "MB", theirs, "Luanti", memory_limit)
    print(f"Pictures are in {pictures}")


if __name__ == "__main__":
    main()
