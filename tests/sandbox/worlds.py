"""Worlds for tests of the rules, with no window."""

import functools
import itertools
import random

import numpy as np

from game.engine.storage import Store
from game.sandbox.saves import Meta
from game.sandbox.session import Session
from game.sandbox.sim.content import Content
from game.sandbox.sim.events import Notice
from game.sandbox.sim.features import FEATURES
from game.sandbox.sim.player import Controls, Player
from game.sandbox.sim.simulation import STEP, Rules, Simulation
from game.sandbox.sim.sky import Sky
from game.sandbox.world.chunks import Chunk, Land

FLOOR = 10  # the height of feet on a flat world
RULES = Rules(FEATURES)


@functools.cache
def content():
    return Content()


def flat_world(ground="grass", saved=None, at=(0, 0), difficulty="peaceful"):
    """64×64 level blocks around `at`, all in full daylight whatever is built on them."""
    blocks = content().blocks
    land = Land(blocks, 128)
    column = np.zeros((128, 16, 16), np.uint16)
    column[:FLOOR], column[FLOOR - 1] = blocks["stone"].number, blocks[ground].number
    for dx in range(-2, 2):
        for dy in range(-2, 2):
            x, y = at[0] // 32 * 2 + dx, at[1] // 32 * 2 + dy
            land.chunks[x, y] = Chunk(column.copy())
            land.lights[x // 2, y // 2] = np.broadcast_to(np.uint16(15), (130, 34, 34))
    start = (at[0] + 0.5, at[1] + 0.5, FLOOR)
    terrain = RULES.realms["home"](content(), 1, 128)
    load = (saved or {}).get
    player, dice = Player(start, start), random.Random(1)
    sim = Simulation(content(), RULES, land, terrain, player, Sky(), dice, lambda key, _: load(key))
    sim.options.difficulty = difficulty
    sim.arrivals.complete()
    return sim


def run(sim, seconds, **controls):
    for _ in range(round(seconds / STEP)):
        sim.advance(Controls(**controls), STEP)


def fill(sim, low, high, block):
    cells = itertools.product(*(range(a, b + 1) for a, b in zip(low, high, strict=True)))
    sim.set_blocks(dict.fromkeys(cells, sim.blocks[block]))


def notices(sim):
    return [event.text for event in sim.events if isinstance(event, Notice)]


def open_session(seed=1, store=None, loaded=None):
    """A real world; `settle` loads it. Close it when done."""
    if store is None:
        store = Store(None)
        store.save({"meta": Meta("测试", seed)})
    return Session(store, loaded or content(), RULES, random.Random(seed))


def settle(session, view=32, caves=32):
    session.streamer.follow(session.sim.body.x, session.sim.body.y, view, view + 16, caves)
    session.streamer.settle()
