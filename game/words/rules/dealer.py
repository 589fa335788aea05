"""Deals rounds: the next of the chosen level and pack, the day's, a review, or a code's."""

import datetime
import random
from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from game.engine.errors import PlayerError
from game.words.rules import codes
from game.words.rules.directions import ALL_DIRECTIONS
from game.words.rules.generation.choosing import gather
from game.words.rules.generation.feasibility import comfortable_size, refusal
from game.words.rules.generation.generator import generate
from game.words.rules.generation.vocabulary import Vocabulary, vocabulary_of
from game.words.rules.library import CUSTOM, MIXED, NORMAL, Level, Pack, levels, packs
from game.words.rules.lists import FIRST_LIST, WordList
from game.words.rules.progress import DAILY, REVIEW, Progress
from game.words.rules.puzzle import COUNTS, SEEDS, Recipe
from game.words.rules.round import Round

DAILY_LEVEL = Level("每日挑战", size=9, count=6, stages=(8, 8))
REVIEW_COUNT = 8
SMALLEST_REVIEW_GRID = 7


class Choice(msgspec.Struct, frozen=True):
    """For the `CUSTOM` pack, `number` says which list; a list brings its own size and count."""

    pack: str = MIXED
    level: str = NORMAL
    number: int = FIRST_LIST


class Dealer:
    """`lists` is read afresh each time, so it may change meanwhile."""

    def __init__(self, lists: Mapping[int, WordList], rng: random.Random) -> None:
        self.lists, self._rng = lists, rng

    def valid(self, choice: Choice) -> Choice:
        """The choice, with the default in place of whatever no longer exists."""
        listed = choice.number in self.lists
        return Choice(
            choice.pack if choice.pack in packs() or (choice.pack == CUSTOM and listed) else MIXED,
            choice.level if choice.level in levels() else NORMAL,
            choice.number if listed else min(self.lists),
        )

    def pack(self, choice: Choice) -> Pack:
        return self.lists[choice.number].pack if choice.pack == CUSTOM else packs()[choice.pack]

    def next_round(self, choice: Choice, progress: Progress) -> Round:
        level, board = levels()[choice.level], choice.level
        size, count, directions = level.size, level.count, ALL_DIRECTIONS
        if choice.pack == CUSTOM:
            words = self.lists[choice.number]
            size, count, directions = words.size, words.count, words.directions
            board = f"{CUSTOM}/{size}/{count}" + (f"/{board}" if board != NORMAL else "")
        stage = min(level.stages[0] + progress.wins(board), level.stages[1])
        recipe = Recipe(choice.pack, size, count, stage, self._rng.choice(SEEDS), directions)
        if choice.pack == CUSTOM and len(self.pack(choice).entries) < count:
            raise PlayerError(str(self.lists[choice.number].refusal()))
        return _round(recipe, self.pack(choice), board)

    def most_words(self, choice: Choice) -> int:
        """How many words of a pack or list can share a puzzle, whichever of them is among them."""
        pool = vocabulary_of(self.pack(choice)).candidates
        leads = pool if len(pool) < 3 * COUNTS[-1] else pool[:1]  # a long list has company enough
        return min((len(gather(lead, pool, COUNTS[-1])) for lead in leads), default=0)

    def lesson_recipe(self, choice: Choice, count: int) -> Recipe:
        """For paper and the projector: any number of words, on a grid that grows to hold them."""
        pack, level = self.pack(choice), levels()[choice.level]
        size, directions = comfortable_size(pack.entries, count), ALL_DIRECTIONS
        if choice.pack == CUSTOM:
            words = self.lists[choice.number]
            size = words.size if count == words.count else max(size, words.size)
            directions = words.directions
        stage, seed = level.stages[0], self._rng.choice(SEEDS)
        recipe = Recipe(choice.pack, size, count, stage, seed, directions)
        if refused := refusal(vocabulary_of(pack), recipe):
            if not refused.remedy or refused.remedy[1] < count:
                raise PlayerError(refused.reason)
            recipe = replace(recipe, size=refused.remedy[0])
        return recipe

    def lesson_round(self, choice: Choice, count: int) -> Round:
        return _round(self.lesson_recipe(choice, count), self.pack(choice), "")

    def daily_round(self, day: datetime.date) -> Round:
        """The same for everyone. The packs take turns."""
        names, level = list(packs()), DAILY_LEVEL
        pack = names[day.toordinal() % len(names)]
        recipe = Recipe(pack, level.size, level.count, level.stages[0], day.toordinal())
        return _round(recipe, packs()[pack], DAILY, day.isoformat())

    def review_round(self, choice: Choice, progress: Progress) -> Round:
        """The words that have waited longest, with default ones for company if they are few."""
        entries = list(progress.to_review.values())[:REVIEW_COUNT]
        while len(entries) < COUNTS[0]:
            extra = self._rng.choice(packs()[MIXED].entries)
            if all(extra.word != each.word and extra.emoji != each.emoji for each in entries):
                entries.append(extra)
        size = max(SMALLEST_REVIEW_GRID, comfortable_size(entries, len(entries)))
        stage, seed = levels()[choice.level].stages[0], self._rng.choice(SEEDS)
        recipe = Recipe("", size, len(entries), stage, seed)
        puzzle = generate(recipe, Vocabulary(entries, curated=False))
        return Round(puzzle, board=REVIEW, captioned=True)

    def coded_round(self, code: str) -> Round:
        puzzle, recipe = codes.read(code, self._packs_named)
        pack = packs().get(recipe.pack) if recipe else None
        return Round(puzzle, recipe, captioned=bool(pack and pack.lesson))

    def short_code(self, playing: Round) -> str | None:
        """None if the puzzle has no recipe, or if its words have changed since it was made."""
        recipe = playing.recipe
        if not recipe:
            return None
        return codes.short_code(recipe, self._packs_named(recipe.pack), playing.puzzle)

    def _packs_named(self, name: str) -> list[Pack]:
        if name == CUSTOM:
            return [words.pack for words in self.lists.values()]
        return [packs()[name]] if name in packs() else []


def _round(recipe: Recipe, pack: Pack, board: str, day: str = "") -> Round:
    puzzle = generate(recipe, vocabulary_of(pack))
    return Round(puzzle, recipe, board, day, captioned=pack.lesson)
