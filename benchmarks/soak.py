"""The monkey's long run: an hour of game time in each game, watching for exceptions and growth."""

import argparse
import json
import os
import subprocess
import sys
from statistics import median

from game.engine.paths import ROOT
from tests.monkey import PLACES

STRETCHES = 12
MOST_GROWTH = 1.1  # from the third quarter to the last; before that, caches are still filling


def soak(place: str, minutes: float, seed: int) -> bool:
    """Whether all went well."""
    options = f"--seed={seed}", f"--seconds={60 * minutes / STRETCHES}", f"--stretches={STRETCHES}"
    run = subprocess.run(
        [sys.executable, "-m", "tests.monkey", place, *options],
        cwd=ROOT,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "ALSOFT_LOGLEVEL": "0"},
        stdout=subprocess.PIPE,
        check=False,
    )
    if run.returncode:
        print(f"{place}: the process ended with status {run.returncode}", flush=True)
        return False
    stretches = [json.loads(line) for line in run.stdout.splitlines()]
    last, megabytes = stretches[-1], [round(each["megabytes"]) for each in stretches]
    quarter = STRETCHES // 4
    growth = median(megabytes[-quarter:]) / median(megabytes[-2 * quarter : -quarter])
    print(
        f"{place}: {last['seconds'] / 60:.0f} min on {len(last['screens'])} screens,"
        f" {len(last['faults'])} exceptions; late growth {growth:.2f} × (limit {MOST_GROWTH});"
        f" {last['closed_games']} closed games kept; MB {' '.join(map(str, megabytes))}",
        *last["faults"],
        *(f"too small to tap: {name} {size}" for name, size in last["small_targets"].items()),
        sep="\n",
        flush=True,
    )
    return not (last["faults"] or last["small_targets"] or growth > MOST_GROWTH)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.soak", description=__doc__)
    parser.add_argument("places", nargs="*", metavar="PLACE", help=", ".join(PLACES))
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    passed = [soak(each, arguments.minutes, arguments.seed) for each in arguments.places or PLACES]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
