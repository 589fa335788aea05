"""Makes a puzzle from a recipe: choose the words, lay them out, fill the rest."""

import itertools
import math
import random

from game.engine.errors import PlayerError
from game.words.rules.choosing import fits, gather, search
from game.words.rules.packing import DIRECTIONS, Direction, Run, pack, runs
from game.words.rules.puzzle import STAGES, Answer, Puzzle, Recipe
from game.words.rules.sheet import Sheet
from game.words.rules.vocabulary import Candidate, Vocabulary

EFFORT = 30_000  # letters tried before giving up; an ordinary puzzle takes about a hundred
FILL_EFFORT = 1500  # on one layout
SETUP_EFFORT = 20  # what choosing and laying the words is counted as
DRAWN = 48  # words drawn to make one team from
TEAM_TRIES = 12
SCATTER_TRIES = 3  # before falling back on the packer
RUN_TRIES = 4  # in one direction
MOST_DECOYS = 0.5


class CrowdedError(PlayerError):
    def __init__(self) -> None:
        super().__init__("词表里的短单词太多，网格里怎么摆都会意外拼出别的单词。")


def generate(
    recipe: Recipe, vocabulary: Vocabulary, lead: Candidate | None = None, effort: int = EFFORT
) -> Puzzle:
    """One word, the lead, is kept through every retry: so hard words get their turn too."""
    rng = random.Random(recipe.seed)
    pool = [each for each in vocabulary.candidates if len(each.word) <= recipe.size]
    hardness = recipe.stage / STAGES[-1]
    bias = 0.6 * (hardness - 0.35)  # towards long words
    lead = lead or _draw(pool, bias, rng, 1)[0]
    sheet = Sheet(recipe.size, vocabulary)
    for attempt in itertools.count():
        team = _choose(lead, pool, recipe, bias - 0.1 * attempt, rng)
        if not team or sheet.effort > effort:
            break
        sheet.effort += SETUP_EFFORT
        team.sort(key=lambda member: -len(member.word))
        weights = _direction_weights(recipe.stage)
        tries = (_scatter(sheet, team, dict(weights), rng) for _ in range(SCATTER_TRIES))
        laid = next(filter(None, tries), None) or _squeeze(sheet, team, weights, rng)
        if laid and sheet.fill(rng, MOST_DECOYS * hardness, FILL_EFFORT):
            answers = [Answer(each.entry, run.cells) for each, run in zip(team, laid, strict=True)]
            rng.shuffle(answers)
            return Puzzle(recipe.size, "".join(sheet.letters), tuple(answers))
    raise CrowdedError


def _draw(pool: list[Candidate], bias: float, rng: random.Random, count: int) -> list[Candidate]:
    by_length = [math.exp(max(-2.0, bias) * length) for length in range(len(pool[-1].word) + 1)]
    return rng.choices(pool, [by_length[len(each.word)] for each in pool], k=count)


def _choose(
    lead: Candidate, pool: list[Candidate], recipe: Recipe, bias: float, rng: random.Random
) -> list[Candidate] | None:
    """Random company for the lead, of shorter and shorter words until they fit."""
    for attempt in range(TEAM_TRIES):
        team = gather(lead, _draw(pool, bias - 0.25 * attempt, rng, DRAWN), recipe.count)
        if len(team) == recipe.count and fits(recipe.size, team):
            return team
    shuffled = sorted(rng.sample(pool, len(pool)), key=lambda each: len(each.word))
    return search(lead, shuffled, recipe.count, recipe.size)


def _direction_weights(stage: int) -> dict[Direction, float]:
    if not stage:
        return {(1, 0): 1, (0, 1): 1, (1, 1): 0.4}
    hardness = stage / STAGES[-1]
    slant, reversal = 0.6 + 1.4 * hardness, 0.4 + hardness
    return {
        (dx, dy): (slant if dx and dy else 1) * (reversal if (dx or dy) < 0 else 1)
        for dx, dy in DIRECTIONS
    }


def _scatter(
    sheet: Sheet, team: list[Candidate], weights: dict[Direction, float], rng: random.Random
) -> list[Run] | None:
    """Drop each word on a random free run."""
    sheet.clear()
    laid = []
    for member in team:
        length = len(member.word)
        options = (
            run
            for direction in sorted(weights, key=lambda each: rng.expovariate(weights[each]))
            if (
                free := [r for r in runs(sheet.size, length, direction) if not r.mask & sheet.taken]
            )
            for run in rng.sample(free, min(RUN_TRIES, len(free)))
        )
        chosen = next((run for run in options if sheet.write(member.word, run)), None)
        if not chosen:
            return None
        laid.append(chosen)
        weights[chosen.direction] /= 3  # for variety
    return laid


def _squeeze(
    sheet: Sheet, team: list[Candidate], weights: dict[Direction, float], rng: random.Random
) -> list[Run] | None:
    """For a grid with no room for luck: take the packer's layout, then turn and stir it."""
    size, layout = sheet.size, pack(sheet.size, tuple(len(member.word) for member in team))
    if not layout:
        return None
    flip_x, flip_y, swap = (rng.random() < 0.5 for _ in range(3))

    def turned(cell: int) -> int:
        y, x = divmod(cell, size)
        x, y = size - 1 - x if flip_x else x, size - 1 - y if flip_y else y
        return x * size + y if swap else y * size + x

    slots = [(len(run.cells), sum(1 << turned(cell) for cell in run.cells)) for run in layout]
    rng.shuffle(slots)
    slots.sort(key=lambda slot: -slot[0])
    reserved = sum(mask for _, mask in slots)
    sheet.clear()
    laid = []
    for member, (length, mask) in zip(team, slots, strict=True):
        reserved -= mask
        blocked = reserved | sheet.taken
        free = [run for way in weights for run in runs(size, length, way) if not run.mask & blocked]
        rng.shuffle(free)
        chosen = next((run for run in free if sheet.write(member.word, run)), None)
        if not chosen:
            return None
        laid.append(chosen)
    return laid
