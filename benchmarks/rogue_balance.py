"""Let bots play seeded Rogue runs, and report how often each wins and how long it takes."""

import argparse
import itertools
import math
from collections import Counter
from statistics import mean, median

from benchmarks.rogue_bot import POLICIES, Outcome, play_run
from game.rogue.rules.content import load_content, lockable
from game.rogue.rules.state import Setup


def summary(runs: list[Outcome]) -> str:
    rate = mean(run.won for run in runs)
    error = math.sqrt(rate * (1 - rate) / len(runs))
    minutes = median([run.seconds / 60 for run in runs if run.won] or [math.nan])
    return (
        f"won {100 * rate:3.0f} ± {100 * error:.0f}%, in {minutes:4.1f} min;"
        f" highest level {max(run.level for run in runs)};"
        f" most picks waiting {max(run.most_waiting for run in runs)}"
    )


def details(runs: list[Outcome]) -> str:
    fights = itertools.zip_longest(*(run.fights for run in runs))
    seconds = [round(median(filter(None, stage))) for stage in fights]
    lost = sorted(Counter(run.stage + 1 for run in runs if not run.won).items())
    return f"    seconds a fight {seconds}\n    runs lost at each stage {dict(lost)}"


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.rogue_balance", description=__doc__)
    parser.add_argument("--runs", type=int, default=100, help="for each line of the report")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--bots", nargs="+", choices=POLICIES, default=POLICIES)
    parser.add_argument("--paces", nargs="+", type=float, default=[0.6, 1.2, 3])
    parser.add_argument("--difficulties", nargs="+", type=int, default=[1, 10])
    parser.add_argument("--characters", nargs="+", default=["taoist"])
    parser.add_argument("--unlocked", action="store_true", help="with the cards that feats unlock")
    parser.add_argument("--details", action="store_true", help="add each stage's time and losses")
    options, content = parser.parse_args(), load_content()
    locked = () if options.unlocked else tuple(lockable(content.tuning))
    seeds = range(options.first_seed, options.first_seed + options.runs)
    cases = (options.difficulties, options.paces, options.characters, options.bots)
    for difficulty, pace, character, policy in itertools.product(*cases):
        setups = (Setup(seed, character, difficulty, locked) for seed in seeds)
        runs = [play_run(content, setup, policy, pace) for setup in setups]
        title = f"difficulty {difficulty:2}, {pace}/s, {character}, {policy}"
        print(f"{title:<42}{summary(runs)}", flush=True)
        if options.details:
            print(details(runs), flush=True)


if __name__ == "__main__":
    main()
