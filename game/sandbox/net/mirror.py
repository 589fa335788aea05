"""A guest's own copy of a realm: made from the seed, corrected by the host, and dug ahead of it.

The world's own rules foresee what the guest's hands will do. Each block that they change is a
guess, which stands until the host has had that command, and is then put right.
"""

import itertools
import random
from collections import defaultdict
from typing import Any

import numpy as np
from msgspec.structs import replace

from game.engine.saves.storage import Store
from game.sandbox.common.movement import Pose
from game.sandbox.common.sky import Sky
from game.sandbox.content.effects import Traits
from game.sandbox.content.registry import Content
from game.sandbox.protocol import commands as c
from game.sandbox.protocol.commands import Command, FetchChunk
from game.sandbox.protocol.events import (
    Aimed,
    ChunkEdits,
    Edited,
    Event,
    LandDiffers,
    SitesChanged,
    Status,
    Swing,
)
from game.sandbox.storage.archive import Archive, unpack
from game.sandbox.storage.character import Character, SavedActor
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.chunks import CHUNK, Chunk, Key
from game.sandbox.voxels.tiles import View
from game.sandbox.world.actor import Actor
from game.sandbox.world.controls import hands_of
from game.sandbox.world.features import RULES
from game.sandbox.world.features.blueprints.sites import BuildingSites
from game.sandbox.world.feeds import SharedFeed
from game.sandbox.world.loader import Loader, chunks_of
from game.sandbox.world.realm import Feature, Options, Realm, Shared, System
from game.sandbox.world.timers import Timers
from game.sandbox.worldgen.terrain import Terrain

DEEDS = (c.Move, c.Attack, c.UseHeld)  # they may change the land
PREPARATIONS = (c.Look, c.PointAt, c.Select, c.TurnPiece, c.CancelUse)  # for the next deed
GRACE = 15  # commands; the host may finish a dig a few steps later than the guest did
MOST_WAITING = 100_000  # corrections to land that is not made yet


class _NoArchive(Archive):
    """A guest keeps nothing."""

    def has(self, key: Key) -> bool:
        return True

    def keep(self, key: Key, chunk: Chunk | bytes, *, built: bool) -> None: ...


class _Guesses(System):
    def __init__(self, realm: Realm, saved: Any) -> None:
        super().__init__(realm, saved)
        self.all: dict[Cell, tuple[State, int]] = {}  # what the host last said, and the command
        self.command = 0

    def block_changed(self, cell: Cell, old: State, new: State, actor: Actor | None) -> None:
        self.all[cell] = self.all.get(cell, (old, 0))[0], self.command


class Mirror:
    def __init__(self, content: Content, realm: str, terrain: Terrain) -> None:
        rules = RULES | Feature([_Guesses])
        shared = Shared(content, rules, Sky(), Options(), random.Random(0), itertools.count(1))
        self._store = Store(None)
        archive = _NoArchive(self._store, realm, content.blocks, terrain.height)
        self.realm = Realm(realm, shared, terrain, archive)
        self.land, self._guesses = self.realm.land, self.realm.system(_Guesses)
        self._actor = Actor("", SavedActor(Character((0, 0, 0)), (0, 0, 0)), content.items)
        self._actor.character.arrival = None
        self.realm.admit(self._actor)
        self._loader, self._feed = Loader(self.realm), SharedFeed()
        self._keys: set[Key] = set()
        self._waiting: defaultdict[Key, list[ChunkEdits | bytes | int]] = defaultdict(list)
        self._edited: list[Event] = []
        self.wanted: list[FetchChunk] = []  # for the host

    def close(self) -> None:
        self._loader.close()
        self._store.close()

    # What the host says

    def follow(self, view: View) -> None:
        self._loader.follow([self._feed.follow(view)])
        self._keys = chunks_of(view.near_tiles())
        for key in self._waiting.keys() - self._keys:
            del self._waiting[key]
        for key in self.land.chunks.copy().keys() - self._keys:  # the thread may have just made it
            del self.land.chunks[key]

    def correct(self, news: LandDiffers) -> None:
        edits = ((each.key, each) for each in news.edits)
        changes: list[tuple[Key, ChunkEdits | bytes | int]] = [*edits, *news.whole, *news.checksums]
        for key, change in changes:
            if key in self._keys:
                self._waiting[key].append(change)
        if sum(map(len, self._waiting.values())) > MOST_WAITING:
            raise ValueError("too many corrections")

    def settle(self, applied: int) -> None:
        """Put right the guesses that the host has had time to make true."""
        guesses = self._guesses.all
        for cell in [cell for cell, (_, command) in guesses.items() if command + GRACE <= applied]:
            self._put(cell, guesses.pop(cell)[0])

    def _put(self, cell: Cell, state: State) -> None:
        if self.land.holds(cell) and self.land.get(*cell) is not state:
            self.land.set(cell, state)

    def _apply(self, key: Key, change: ChunkEdits | bytes | int) -> None:
        land, guesses = self.land, self._guesses.all
        if isinstance(change, int):
            if land.chunks[key].checksum() != change:
                self.wanted.append(FetchChunk(key))
        elif isinstance(change, bytes):
            land.replace(key, unpack(change, land.blocks, land.height))
            for cell in [cell for cell in guesses if (cell[0] >> 4, cell[1] >> 4) == key]:
                del guesses[cell]
        else:
            z, y, x = np.unravel_index(
                np.array(change.offsets, np.intp), (land.height, CHUNK, CHUNK)
            )
            cells = zip(
                (x + CHUNK * key[0]).tolist(),
                (y + CHUNK * key[1]).tolist(),
                z.tolist(),
                strict=True,
            )
            for cell, name in zip(cells, change.states, strict=True):
                if cell in guesses:
                    guesses[cell] = land.blocks.from_save(name), guesses[cell][1]
                else:
                    self._put(cell, land.blocks.from_save(name))

    def update(self, *, wait: bool = False) -> None:
        for _ in range(1 + wait):
            for key in [key for key in self._waiting if key in self.land.chunks]:
                for change in self._waiting.pop(key):
                    self._apply(key, change)
            self._loader.update(wait=wait)

    def news(self) -> list[Event]:
        """For the replica."""
        edited, self._edited = self._edited, []
        return [*self._feed.changes(self.realm), *edited]

    # What the guest does

    @property
    def aim(self) -> Aimed:
        return hands_of(self.realm, self._actor).view()

    def put_body(self, pose: Pose) -> None:
        """The mirror has no vehicles, so a rider hovers where they sit."""
        if pose.ride:
            pose = replace(pose, ride=None, seat=0, flying=True)
        self._actor.motion.take(pose)

    def take_traits(self, traits: Traits) -> None:
        self._actor.traits = self._actor.motion.traits = traits

    def take_status(self, status: Status) -> None:
        me = self._actor.character
        me.mode, me.selected, me.death = status.mode, status.selected, status.death
        me.bag[:], me.worn[:], me.hunger = status.bag, status.worn, status.hunger

    def take_sites(self, sites: SitesChanged) -> None:
        self.realm.system(BuildingSites).all = sites.all

    def foresee(self, command: Command, number: int) -> None:
        realm, actor = self.realm, self._actor
        self._guesses.command, actor.character.health = number, 20
        realm.rules.handlers[type(command)](realm, actor, command)
        for event in actor.events:
            if isinstance(event, Edited):
                self._loader.relight_now(*event.cell[:2])
            if isinstance(event, Edited | Swing):
                self._edited.append(event)
        if actor.events:  # all else that came of it is the host's to say
            actor.events.clear()
            actor.window = actor.destination = actor.bed = actor.character.arrival = None
            actor.character.riding = actor.motion.ride = None
            realm.timers = Timers(realm.land, None)
            for entity in [
                each for each in realm.entities.seen_from(actor.body.position) if each is not actor
            ]:
                realm.entities.remove(entity)
