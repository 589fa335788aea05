"""Counts puzzles that spell a forbidden word: `python -m tests.words.survey 100000`.

Half are default puzzles, and the rest go through every pack and level. A year of daily challenges
follows. It reads the finished grids, and shares no code with the generator.
"""

import datetime
import itertools
import random
import sys

from game.words.rules.dealer import Choice, Dealer
from game.words.rules.generation.vocabulary import blocked_words
from game.words.rules.library import built_in, levels, packs
from game.words.rules.progress import Progress
from tests.words.solver import readings


def strays(puzzle, forbidden):
    homes = [{puzzle.position(cell) for cell in answer.cells} for answer in puzzle.answers]
    return [
        text
        for text, cells in readings(puzzle.rows)
        if text in forbidden and not any(home.issuperset(cells) for home in homes)
    ]


def main(count):
    dealer, first = Dealer({}, random.Random(1)), datetime.date.today().replace(month=1, day=1)
    forbidden = {word for word in (*blocked_words(), *built_in()) if len(word) > 2}
    others = (Choice(pack, level) for pack in packs() for level in levels())
    choices = itertools.cycle(choice for other in others for choice in (Choice(), other))
    rounds = itertools.chain(
        (dealer.next_round(choice, Progress()) for choice in itertools.islice(choices, count)),
        (dealer.daily_round(first + datetime.timedelta(day)) for day in range(365)),
    )
    spoilt = sum(bool(strays(playing.puzzle, forbidden)) for playing in rounds)
    print(f"{spoilt} of {count} puzzles and 365 dailies spell one of {len(forbidden)} words")


if __name__ == "__main__":
    main(int(sys.argv[1]))
