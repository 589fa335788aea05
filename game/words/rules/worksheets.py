"""What goes on paper: the options of a worksheet, and a different puzzle for each pupil."""

import itertools
from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

import msgspec
from msgspec.structs import replace

from game.words.rules.generation.generator import CrowdedError, generate
from game.words.rules.generation.vocabulary import Vocabulary
from game.words.rules.puzzle import SEEDS, Puzzle, Recipe

PUPILS = range(2, 81)
MOST_REPEATS = 200  # of a grid already made, before giving up


class Clues(StrEnum):
    BOTH = "both"
    PICTURES = "pictures"
    CHINESE = "chinese"


class PrintOptions(msgspec.Struct, frozen=True):
    clues: Clues = Clues.BOTH
    word_bank: bool = False
    answer_key: bool = True
    individual: bool = False  # each pupil gets a version of their own
    pupils: Annotated[int, msgspec.Meta(ge=PUPILS[0], le=PUPILS[-1])] = 40

    @property
    def versions(self) -> int:
        return self.pupils if self.individual else 1


def versions(recipe: Recipe, vocabulary: Vocabulary) -> Iterator[Puzzle]:
    """Puzzles with the same words, so that the task is fair, and never the same grid."""
    yield (first := generate(recipe, vocabulary))
    words, seen = {answer.entry.word for answer in first.answers}, {first.letters}
    for tried in itertools.count(1):
        puzzle = generate(
            replace(recipe, seed=(recipe.seed + tried) % len(SEEDS)), vocabulary, only=words
        )
        if puzzle.letters not in seen:
            seen.add(puzzle.letters)
            yield puzzle
        elif tried - len(seen) > MOST_REPEATS:
            raise CrowdedError
