"""The console's `count`: a tally of the blocks in a box, whether or not it is loaded."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

import numpy as np

from game.sandbox.protocol.messages import Message, message
from game.sandbox.voxels.chunks import CHUNK, Chunk, Key
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.answers import Answers, Steps
from game.sandbox.world.features.console import RefusedError, box
from game.sandbox.world.loader import read_batch
from game.sandbox.world.realm import Feature, Realm

MOST_CELLS = 4_194_304
MOST_BATCHES = 4_225  # as a square 2,048 wide needs; a long, thin box would need far more
LISTED = 5


def _batches(cells: range) -> range:
    """The first chunk of each batch that holds some of them."""
    return range((cells[0] // CHUNK - 1) | 1, cells[-1] // CHUNK + 1, 2)


def _chunks(realm: Realm, xs: range, ys: range) -> Iterator[tuple[Key, Chunk]]:
    for left, top in product(_batches(xs), _batches(ys)):
        yield from read_batch(realm, left, top).items()


def _within(cells: range, start: int) -> slice:
    return slice(max(0, cells.start - start), max(0, cells.stop - start))


def _count(realm: Realm, actor: Actor, words: list[str]) -> Message:
    answers = realm.system(Answers)
    answers.forget(actor, "counted")
    xs, ys, zs = box(realm, actor, words)
    size = len(xs) * len(ys) * len(zs)
    if size > MOST_CELLS or len(_batches(xs)) * len(_batches(ys)) > MOST_BATCHES:
        raise RefusedError(message("count_too_large", MOST_CELLS))
    return answers.ask(actor, "counted", _tally(realm, xs, ys, zs))


def _tally(realm: Realm, xs: range, ys: range, zs: range) -> Steps:
    size = len(xs) * len(ys) * len(zs)
    tally: Counter[str] = Counter()
    for (x, y), chunk in _chunks(realm, xs, ys):
        yield None
        states = chunk.dense()[_within(zs, 0), _within(ys, y * CHUNK), _within(xs, x * CHUNK)]
        for number, count in zip(*np.unique(states, return_counts=True), strict=True):
            tally[realm.blocks.states[number].id] += int(count)
    tally["air"] += size - tally.total()  # the sky above the highest sections
    commonest = (+tally).most_common()
    listed = (message("so_many", block, count) for block, count in commonest[:LISTED])
    yield dict(commonest), message("counted", size, len(commonest), message("listed", *listed))


FEATURE = Feature(console={"count": _count})
