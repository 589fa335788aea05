"""Deals rounds: the next of the chosen level and pack, the day's, or the one in a code."""

import datetime
import random
from collections.abc import Mapping

import msgspec

from game.words.rules import codes
from game.words.rules.design import Design
from game.words.rules.generator import generate
from game.words.rules.library import CUSTOM, MIXED, NORMAL, Level, Pack, custom_pack, levels, packs
from game.words.rules.progress import DAILY, Progress
from game.words.rules.puzzle import SEEDS, Recipe
from game.words.rules.round import Round

DAILY_LEVEL = Level("每日挑战", size=9, count=6, stages=(8, 8))


class Choice(msgspec.Struct, frozen=True):
    """The editor's list brings its own size and count, so `level` then waits unused."""

    pack: str = MIXED
    level: str = NORMAL


class Dealer:
    def __init__(self, design: Design, choice: Choice, rng: random.Random) -> None:
        self.design, self._rng = design, rng
        self.packs: Mapping[str, Pack] = packs() | {CUSTOM: custom_pack(design.entries)}
        self.choice = choice if choice.pack in self.packs and choice.level in levels() else Choice()

    def redesigned(self, design: Design) -> "Dealer":
        """Applying a design plays it, unless only its looks have changed."""
        if design != self.design and design.same_puzzles(self.design):
            return Dealer(design, self.choice, self._rng)
        choice = Choice() if design.same_puzzles(Design()) else Choice(CUSTOM, self.choice.level)
        return Dealer(design, choice, self._rng)

    @property
    def custom_board(self) -> str:
        return f"{CUSTOM}/{self.design.size}/{self.design.count}"

    def next_round(self, progress: Progress) -> Round:
        pack, board = self.choice.pack, self.choice.level
        level = levels()[board]
        if pack == CUSTOM:
            board = self.custom_board
            level = Level("", self.design.size, self.design.count, levels()[NORMAL].stages)
        stage = min(level.stages[0] + progress.wins(board), level.stages[1])
        return self._round(
            Recipe(pack, level.size, level.count, stage, self._rng.choice(SEEDS)), board
        )

    def daily_round(self, day: datetime.date) -> Round:
        """The same for everyone. The packs take turns."""
        names, level = list(packs()), DAILY_LEVEL
        pack = names[day.toordinal() % len(names)]
        recipe = Recipe(pack, level.size, level.count, level.stages[0], day.toordinal())
        return self._round(recipe, DAILY, day.isoformat())

    def coded_round(self, code: str) -> Round:
        return Round(*codes.read(code, self.packs))

    def short_code(self, playing: Round) -> str | None:
        """None if the puzzle has no recipe."""
        recipe = playing.recipe
        if not recipe or recipe.pack not in self.packs:
            return None
        return codes.short_code(recipe, self.packs[recipe.pack].number, playing.puzzle)

    def _round(self, recipe: Recipe, board: str, day: str = "") -> Round:
        return Round(generate(recipe, self.packs[recipe.pack].vocabulary), recipe, board, day)
