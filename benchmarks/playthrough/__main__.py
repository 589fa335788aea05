"""Play whole games, and print the minutes of play and the deaths for each tier."""

import argparse
import logging
import sys
import time
from typing import get_args

from benchmarks.playthrough.avatar import StuckError
from benchmarks.playthrough.campaign import Campaign, Leg
from game.sandbox.common.player import Difficulty
from tests.sandbox.worlds import new_store, open_world


def describe(leg: Leg) -> str:
    deaths = f"  killed by {', '.join(dict.fromkeys(leg.deaths))}" if leg.deaths else ""
    spent = f"{leg.seconds / 60:5.1f} min {len(leg.deaths):2} deaths {leg.lost:4.0f} health lost"
    return f"  {leg.tier:11}{spent}  {leg.ended or 'NOT FINISHED'}{deaths}"


def play(seed: int, difficulty: Difficulty, last: str, hours: float) -> bool:
    seat = open_world(seed, new_store(seed, difficulty=difficulty, land="continents", height=384))
    campaign, began, failure = Campaign(seat, seed, hours * 3600), time.process_time(), ""
    try:
        campaign.play(last)
    except (StuckError, TimeoutError) as error:
        failure = f"; gave up: {str(error) or 'out of time'}"
    finally:
        seat.close()
    deaths, cpu = sum(len(leg.deaths) for leg in campaign.legs), time.process_time() - began
    total = f"{campaign.avatar.seconds / 60:.1f} min, {deaths} deaths ({cpu:.0f} s of CPU)"
    print(f"seed {seed}, {difficulty}: {total}{failure}")
    print(*map(describe, campaign.legs), sep="\n", flush=True)
    return not failure


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.playthrough", description=__doc__)
    difficulties = get_args(Difficulty)
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2])
    parser.add_argument("--difficulties", nargs="+", choices=difficulties, default=difficulties)
    parser.add_argument("--until", default="dragon", metavar="TIER", help="the last to play")
    parser.add_argument("--hours", type=float, default=4, help="of play, before it gives up")
    parser.add_argument("--verbose", action="store_true", help="tell each task and death")
    options = parser.parse_args()
    logging.basicConfig(format="%(message)s", level="INFO" if options.verbose else "WARNING")
    runs = [(seed, each) for seed in options.seeds for each in options.difficulties]
    finished = [play(seed, each, options.until, options.hours) for seed, each in runs]
    sys.exit(not all(finished))


if __name__ == "__main__":
    main()
