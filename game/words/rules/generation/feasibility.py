"""Whether every word of a list can get into a puzzle; if not, why, and what would do."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from game.words.rules.entries import Entry
from game.words.rules.generation.choosing import left_out
from game.words.rules.generation.generator import EFFORT, CrowdedError, generate, space_of
from game.words.rules.generation.vocabulary import Vocabulary
from game.words.rules.puzzle import COUNTS, SIZES, Recipe

TRIALS = 3
TRIAL_EFFORT = EFFORT // 10  # so that what passes here has a wide margin in play
COMFORTABLE = 0.58  # of the cells, taken by answers


@dataclass(frozen=True)
class Refusal:
    """A reason, and the nearest size and count that work, if any do."""

    reason: str
    remedy: tuple[int, int] | None = None

    def __str__(self) -> str:
        if not self.remedy:
            return f"{self.reason}请修改词表。"
        size, count = self.remedy
        return f"{self.reason}改成 {size}×{size}、每题 {count} 个单词就可以。"


def comfortable_size(entries: Iterable[Entry], count: int) -> int:
    """A grid that holds the longest word, and `count` average ones with room for filler."""
    lengths = [len(entry.word) for entry in entries] or [0]
    side = math.ceil(math.sqrt(count * sum(lengths) / len(lengths) / COMFORTABLE))
    return min(SIZES[-1], max(SIZES[0], side, *lengths))


def refusal(vocabulary: Vocabulary, recipe: Recipe) -> Refusal | None:
    reason = _obstacle(vocabulary, recipe)
    if not reason:
        return None
    for count in range(min(recipe.count, len(vocabulary.candidates)), COUNTS[0] - 1, -1):
        if not _obstacle(vocabulary, replace(recipe, size=SIZES[-1], count=count)):
            trials = (replace(recipe, size=size, count=count) for size in SIZES)
            size = next(
                trial.size
                for trial in trials
                if trial.size >= recipe.size and not _obstacle(vocabulary, trial)
            )
            return Refusal(reason, (size, count))
    return Refusal(reason)


def plain_obstacle(total: int, longest: str, size: int, count: int) -> str:
    """The faults that need no search, for the editor to show as the player types."""
    if total < count:
        return f"词表里只有 {total} 个单词，不够每题 {count} 个。"
    if len(longest) > size:
        return f"{longest} 有 {len(longest)} 个字母，{size}×{size} 的网格放不下。"
    return ""


def _obstacle(vocabulary: Vocabulary, recipe: Recipe) -> str:
    pool, size, count = vocabulary.candidates, recipe.size, recipe.count
    if reason := plain_obstacle(len(pool), pool[-1].word if pool else "", size, count):
        return reason
    if left_out(pool, count, space_of(recipe)):
        return f"单词之间不能共用格子，{size}×{size} 的网格摆不下 {count} 个这么长的单词。"
    try:
        for seed in range(TRIALS):
            generate(replace(recipe, seed=seed), vocabulary, pool[-1 - seed], TRIAL_EFFORT)
    except CrowdedError as error:
        return str(error)
    return ""
