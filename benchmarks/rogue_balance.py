"""Let the bot play seeded runs, and report how long they last and what each upgrade is worth."""

import argparse
import itertools
import math
from collections import Counter
from statistics import mean, median, quantiles

from msgspec.structs import replace

from benchmarks.rogue_bot import Outcome, play_run
from game.rogue.rules.content import Content, load_content
from game.rogue.rules.offers import BUILDS

# Winners live to take more cards, so only the first few, which nearly every run reaches, are fair.
EARLY_PICKS = 8


def win_rate(runs: list[Outcome]) -> float:
    return 100 * mean(run.won for run in runs)


def report_pace(runs: list[Outcome]) -> None:
    minutes = [run.seconds / 60 for run in runs]
    firsts = [run.picks[0][0] for run in runs if run.picks]
    gaps = [b[0] - a[0] for run in runs for a, b in itertools.pairwise(run.picks)]
    print(f"{len(runs)} runs, {win_rate(runs):.1f}% won (aim: 25 to 50)")
    print("minutes a run, quartiles:", *(f"{each:.1f}" for each in quantiles(minutes)))
    print(
        "runs lost in each stage:", sorted(Counter(r.stage + 1 for r in runs if not r.won).items())
    )
    print(
        f"first pick: median {median(firsts):.0f} s, 95% within {quantiles(firsts, n=20)[-1]:.0f} s"
    )
    print(f"between picks: median {median(gaps):.0f} s; {median(len(r.picks) for r in runs)} a run")


def report_upgrades(runs: list[Outcome], content: Content) -> None:
    print(f"win rate when among the first {EARLY_PICKS} picks, against all runs (aim: within 15)")
    rows = []
    for key, upgrade in content.upgrades.items():
        took = [run for run in runs if any(key == each for _, each in run.picks[:EARLY_PICKS])]
        if took and not upgrade.needs:
            rows.append((win_rate(took) - win_rate(runs), key, win_rate(took), len(took)))
    for change, key, rate, count in sorted(rows, reverse=True):
        error = math.sqrt(rate * (100 - rate) / count)
        print(f"  {key:<18}{rate:5.1f}%  {change:+5.1f} ± {error:.1f}  ({count} runs)")


def prerequisites(content: Content, key: str) -> list[str]:
    needs = content.upgrades[key].needs
    return list(dict.fromkeys(k for need in needs for k in (*prerequisites(content, need), need)))


def report_late_upgrades(seeds: range, content: Content) -> None:
    """One with prerequisites is seldom taken early, so runs begin with it, or never see it."""
    print("win rate when owned from the start, against only its prerequisites (aim: within 15)")
    for key in (key for key, upgrade in content.upgrades.items() if upgrade.needs):
        base = prerequisites(content, key)
        others = {k: u for k, u in content.upgrades.items() if k != key}
        without = win_rate(
            [play_run(replace(content, upgrades=others), s, gifts=base) for s in seeds]
        )
        rate = win_rate([play_run(content, seed, gifts=[*base, key]) for seed in seeds])
        error = math.sqrt((rate * (100 - rate) + without * (100 - without)) / len(seeds))
        print(f"  {key:<18}{rate:5.1f}%  {rate - without:+5.1f} ± {error:.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.rogue_balance", description=__doc__)
    parser.add_argument("--runs", type=int, default=600)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--build-runs", type=int, default=60, help="for each of the three builds")
    parser.add_argument("--late-runs", type=int, default=60, help="for each late upgrade, twice")
    options, content = parser.parse_args(), load_content()
    seeds = range(options.first_seed, options.first_seed + options.runs)
    runs = [play_run(content, seed) for seed in seeds]
    report_pace(runs)
    report_upgrades(runs, content)
    if options.late_runs:
        report_late_upgrades(seeds[: options.late_runs], content)
    for build in BUILDS if options.build_runs else ():
        runs = [play_run(content, seed, build) for seed in seeds[: options.build_runs]]
        score = median(run.score for run in runs)
        print(f"favouring {build}: {win_rate(runs):.0f}% won, median score {score:.0f}")


if __name__ == "__main__":
    main()
