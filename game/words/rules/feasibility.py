"""Whether every word of a list can get into a puzzle; if not, why, and what would do."""

from dataclasses import dataclass

from game.words.rules.choosing import left_out
from game.words.rules.generator import EFFORT, CrowdedError, generate
from game.words.rules.puzzle import COUNTS, SIZES, STAGES, Recipe
from game.words.rules.vocabulary import Candidate, Vocabulary

TRIALS = 3
TRIAL_EFFORT = EFFORT // 10  # so that what passes here has a wide margin in play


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


def refusal(vocabulary: Vocabulary, size: int, count: int) -> Refusal | None:
    reason = _obstacle(vocabulary, size, count)
    if not reason:
        return None
    lasting = _obstacle(vocabulary, SIZES[-1], count)  # what no larger grid would cure
    reason += lasting if lasting != reason else ""
    for fewer in range(count - bool(lasting), COUNTS[0] - 1, -1):
        if not _obstacle(vocabulary, SIZES[-1], fewer):
            sizes = range(size, SIZES[-1] + 1)
            larger = next(each for each in sizes if not _obstacle(vocabulary, each, fewer))
            return Refusal(reason, (larger, fewer))
    return Refusal(reason)


def plain_obstacle(total: int, longest: str, size: int, count: int) -> str:
    """The faults that need no search, for the editor to show as the player types."""
    if total < count:
        return f"词表里只有 {total} 个单词，不够每题 {count} 个。"
    if len(longest) > size:
        return f"{longest} 有 {len(longest)} 个字母，{size}×{size} 的网格放不下。"
    return ""


def _obstacle(vocabulary: Vocabulary, size: int, count: int) -> str:
    pool = vocabulary.candidates
    if reason := plain_obstacle(len(pool), pool[-1].word if pool else "", size, count):
        return reason
    if left_out(pool, count, size):
        if lonely := left_out(pool, count, SIZES[-1]):
            return f"{_clash(lonely, pool)}，不能同时出现，因此凑不齐 {count} 个单词。"
        return f"单词之间不能共用格子，{size}×{size} 的网格摆不下 {count} 个这么长的单词。"
    try:
        for seed in range(TRIALS):
            recipe = Recipe("", size, count, STAGES[-1], seed)
            generate(recipe, vocabulary, pool[-1 - seed], TRIAL_EFFORT)
    except CrowdedError as error:
        return str(error)
    return ""


def _clash(lonely: Candidate, pool: list[Candidate]) -> str:
    """The first two words that keep each other out, beginning with the one that was left out."""
    one, other = next(
        (one, other)
        for one in (lonely, *pool)
        for other in pool
        if one is not other and one.clashes(other)
    )
    if one.overlaps(other):
        return f"{one.word} 和 {other.word} 正着或倒着读时，一个藏在另一个里"
    return f"{one.word} {one.entry.emoji} 和 {other.word} {other.entry.emoji} 的表情太像"
