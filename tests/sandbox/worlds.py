"""Worlds for tests of the rules, with no window."""

import functools
import itertools
import random

import msgspec
import numpy as np

from game.engine.saves.storage import Store
from game.sandbox.client.wording import Wording
from game.sandbox.common.clock import STEP, TICK
from game.sandbox.common.movement import Controls
from game.sandbox.content.loading import load_content
from game.sandbox.protocol.commands import Move, RunConsole, SetView
from game.sandbox.protocol.events import Notice
from game.sandbox.storage.character import HOST, Character, SavedActor
from game.sandbox.storage.worlds import Meta
from game.sandbox.voxels.chunks import Chunk, TileLight
from game.sandbox.world.arrivals import complete_arrival
from game.sandbox.world.controls import hands_of
from game.sandbox.world.features import RULES
from game.sandbox.world.world import World
from game.sandbox.worldgen.realms import Terrains

FLOOR = 10  # the height of feet on a flat world


@functools.cache
def content():
    return load_content()


class Seat:
    """One actor's place in a world, with no client."""

    def __init__(self, world, name=HOST):
        self.world, self.actor = world, world.join(name)
        self._moves = itertools.count(1)

    @property
    def realm(self):
        return self.world.realm_of(self.actor)

    @property
    def hands(self):
        return hands_of(self.realm, self.actor)

    def send(self, *commands):
        for command in commands:
            self.world.apply(self.actor, command)

    def move(self, **controls):
        motion = self.actor.motion
        self.send(Move(next(self._moves), Controls(**controls), motion.heading, motion.pitch))

    def say(self, line):
        """What the console answers."""
        self.send(RunConsole(line))
        return notices(self)[-1]

    def use_block(self, cell):
        state = self.realm.land.get(*cell)
        return self.realm.behaviour(state).use(self.realm, self.actor, cell, state)

    def close(self):
        self.world.close()


class StillLoader:
    """Leaves the land as the test has made it."""

    def __getattr__(self, name):
        return lambda *arguments, **options: None


def even_light(word):
    return TileLight.of(range(8), np.full((130, 34, 34), word, np.uint16))


DAYLIGHT = even_light(15)


def flat_world(ground="grass", saved=None, at=(0, 0), difficulty="peaceful", sky=None):
    """64×64 level blocks around `at`, all in full daylight whatever is built on them."""
    start, store = (at[0] + 0.5, at[1] + 0.5, FLOOR), new_store(difficulty=difficulty)
    store.save({f"actor/{HOST}": SavedActor(Character(start), start)})
    store.save({f"home/{key}": record for key, record in (saved or {}).items()})
    store.save({"sky": sky} if sky else {})
    seat = open_world(store=store)
    seat.close()
    seat.world.loaders["home"] = StillLoader()
    blocks, land = content().blocks, seat.realm.land
    column = np.zeros((FLOOR, 16, 16), np.uint16)
    column[:], column[FLOOR - 1] = blocks["stone"].number, blocks[ground].number
    for dx, dy in itertools.product(range(-2, 2), repeat=2):
        x, y = at[0] // 32 * 2 + dx, at[1] // 32 * 2 + dy
        land.chunks[x, y], land.lights[x // 2, y // 2] = Chunk.of(column), DAYLIGHT
    complete_arrival(seat.realm, seat.actor)
    return seat


def run(seat, seconds, **controls):
    for _ in range(round(seconds / STEP)):
        seat.move(**controls)
        seat.world.advance(STEP)


def ticks(seat, seconds):
    """Time passes, and no command comes."""
    for _ in range(round(seconds / TICK)):
        seat.world.advance(TICK)


def fill(seat, low, high, block):
    cells = itertools.product(*(range(a, b + 1) for a, b in zip(low, high, strict=True)))
    seat.realm.set_blocks(dict.fromkeys(cells, seat.realm.blocks[block]))


def words(said):
    return Wording(content()).say(said)


def notices(seat):
    wording = Wording(seat.realm.content)
    return [wording.say(each.message) for each in seat.actor.events if isinstance(each, Notice)]


def new_store(seed=1, **meta):
    store = Store(None)
    store.save({"meta": Meta("测试", seed, **meta)})
    return store


def open_world(seed=1, store=None, loaded=None):
    """A real world; `settle` loads it. Close it when done."""
    return Seat(World(store or new_store(seed), loaded or content(), RULES, random.Random(seed)))


def settle(seat, view=32):
    seat.send(SetView(view, view + 16))
    seat.world.load(wait=True)


def reloaded(system):
    """Its record, as another run of the game would read it."""
    return msgspec.json.decode(msgspec.json.encode(system.snapshot()), type=system.record)


def terrain(seed, height=128, realm="home", land="classic"):
    return Terrains(content(), seed, height, land)[realm]
