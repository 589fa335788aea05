"""Makes a puzzle from a recipe: choose the words, lay them out, fill the rest."""

import itertools
import math
import random
from collections.abc import Collection

from game.engine.errors import PlayerError
from game.words.rules.directions import Step, usable
from game.words.rules.generation.choosing import fits, gather, search
from game.words.rules.generation.grid_builder import GridBuilder
from game.words.rules.generation.packing import Run, Space, pack, runs
from game.words.rules.generation.vocabulary import Candidate, Vocabulary
from game.words.rules.puzzle import STAGES, Answer, Puzzle, Recipe

EFFORT = 60_000  # letters tried before giving up; an ordinary puzzle takes about a hundred
FILL_EFFORT = 12  # for each cell, on one layout
SETUP_EFFORT = 4  # what choosing and laying a word is counted as
DRAWN = 64  # words drawn from a long list to make one team from
TEAM_TRIES = 12
SCATTER_TRIES = 3  # before falling back on the packer
RUN_TRIES = 4  # in one direction
MOST_DECOYS = 0.5


class CrowdedError(PlayerError):
    def __init__(self) -> None:
        super().__init__("网格太挤或者短单词太多，怎么摆都会意外拼出别的单词。")


def space_of(recipe: Recipe) -> Space:
    return Space.of(recipe.size, _direction_weights(recipe))


def generate(
    recipe: Recipe,
    vocabulary: Vocabulary,
    lead: Candidate | None = None,
    effort: int = EFFORT,
    only: Collection[str] = (),
) -> Puzzle:
    """One word, the lead, is kept through every retry: so hard words get their turn too.

    Given `only` some words, it chooses among those, and still keeps the others out.
    """
    rng = random.Random(recipe.seed)
    pool = [each for each in vocabulary.candidates if len(each.word) <= recipe.size]
    pool = [each for each in pool if each.word in only] if only else pool
    if not (recipe.stage or only or lead):
        common = [each for each in pool if each.word not in vocabulary.rare]
        pool = common if len(common) >= 2 * recipe.count else pool
    if len(pool) < recipe.count:
        raise CrowdedError
    hardness = recipe.stage / STAGES[-1]
    # Towards long words. A teacher's words all get the same chance.
    bias = 0.6 * (hardness - 0.35) if pool[0].curated else 0
    lead = lead or _draw(pool, bias, rng)[0]
    grid, space = GridBuilder(recipe.size, vocabulary), space_of(recipe)
    weights = _direction_weights(recipe)
    for attempt in itertools.count():
        team = _choose(lead, pool, recipe.count, space, bias - 0.1 * attempt, rng)
        if not team or grid.effort > effort:
            break
        grid.effort += SETUP_EFFORT * recipe.count
        rng.shuffle(team)
        team.sort(key=lambda member: -len(member.word))
        words = [member.word for member in team]
        tries = (_scatter(grid, words, dict(weights), rng) for _ in range(SCATTER_TRIES))
        laid = next(filter(None, tries), None) or _squeeze(grid, words, space, list(weights), rng)
        if laid and grid.fill(rng, MOST_DECOYS * hardness, FILL_EFFORT * recipe.size**2):
            answers = [Answer(each.entry, run.cells) for each, run in zip(team, laid, strict=True)]
            rng.shuffle(answers)
            return Puzzle(recipe.size, "".join(grid.letters), tuple(answers))
    raise CrowdedError


def _draw(pool: list[Candidate], bias: float, rng: random.Random) -> list[Candidate]:
    """Words in random order, the longer ones sooner if `bias` is positive."""
    by_length = [math.exp(max(-2.0, bias) * length) for length in range(len(pool[-1].word) + 1)]
    if len(pool) <= DRAWN:
        return sorted(pool, key=lambda each: rng.expovariate(by_length[len(each.word)]))
    return rng.choices(pool, [by_length[len(each.word)] for each in pool], k=DRAWN)


def _choose(
    lead: Candidate,
    pool: list[Candidate],
    count: int,
    space: Space,
    bias: float,
    rng: random.Random,
) -> list[Candidate] | None:
    """Random company for the lead, of shorter and shorter words until they fit."""
    for attempt in range(TEAM_TRIES):
        team = gather(lead, _draw(pool, bias - 0.25 * attempt, rng), count)
        if len(team) == count and fits(space, team):
            return team
    shuffled = sorted(rng.sample(pool, len(pool)), key=lambda each: len(each.word))
    return search(lead, shuffled, count, space)


def _direction_weights(recipe: Recipe) -> dict[Step, float]:
    hardness = recipe.stage / STAGES[-1]
    slant, reversal = 0.6 + 1.4 * hardness if recipe.stage else 0.4, 0.4 + hardness
    steps = (direction.step for direction in usable(recipe.directions, recipe.stage))
    return {
        (dx, dy): (slant if dx and dy else 1) * (reversal if (dx or dy) < 0 else 1)
        for dx, dy in steps
    }


def _scatter(
    grid: GridBuilder, words: list[str], weights: dict[Step, float], rng: random.Random
) -> list[Run] | None:
    """Drop each word on a random free run."""
    grid.clear(words)
    laid = []
    for word in words:
        options = (
            run
            for step in sorted(weights, key=lambda each: rng.expovariate(weights[each]))
            if (free := [r for r in runs(grid.size, len(word), step) if not r.mask & grid.taken])
            for run in rng.sample(free, min(RUN_TRIES, len(free)))
        )
        chosen = next((run for run in options if grid.write(word, run)), None)
        if not chosen:
            return None
        laid.append(chosen)
        weights[chosen.direction] /= 3  # for variety
    return laid


def _turned(layout: tuple[Run, ...], space: Space, rng: random.Random) -> list[tuple[int, int]]:
    """The length and mask of each run, mirrored in a random way that keeps to the axes."""
    size, used = space.size, {run.direction for run in layout}

    def turn(x: int, y: int, flip_x: int, flip_y: int, swap: int, last: int = 0) -> Step:
        x, y = last - x if flip_x else x, last - y if flip_y else y
        return (y, x) if swap else (x, y)

    mirrors = [
        mirror
        for mirror in itertools.product((0, 1), (0, 1), (0, 1))
        if set(Space.of(size, [turn(*step, *mirror) for step in used]).axes) <= set(space.axes)
    ]
    mirror = rng.choice(mirrors)
    places = ([turn(c % size, c // size, *mirror, size - 1) for c in run.cells] for run in layout)
    return [(len(run), sum(1 << y * size + x for x, y in run)) for run in places]


def _squeeze(
    grid: GridBuilder, words: list[str], space: Space, steps: list[Step], rng: random.Random
) -> list[Run] | None:
    """For a grid with no room for luck: take the packer's layout, then turn and stir it."""
    layout = pack(space, tuple(map(len, words)))
    if not layout:
        return None
    slots = _turned(layout, space, rng)
    rng.shuffle(slots)
    slots.sort(key=lambda slot: -slot[0])
    reserved = sum(mask for _, mask in slots)
    grid.clear(words)
    laid = []
    for word, (length, mask) in zip(words, slots, strict=True):
        reserved -= mask
        blocked = reserved | grid.taken
        free = [r for step in steps for r in runs(space.size, length, step) if not r.mask & blocked]
        rng.shuffle(free)
        chosen = next((run for run in free if grid.write(word, run)), None)
        if not chosen:
            return None
        laid.append(chosen)
    return laid
