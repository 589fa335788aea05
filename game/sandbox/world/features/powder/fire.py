"""Fire: it feeds on what is near, grows weaker as it spreads, and goes out."""

import heapq
import math
from itertools import islice
from typing import Annotated

import msgspec

from game.sandbox.common.bounds import SavedCell
from game.sandbox.common.climate import Climate
from game.sandbox.protocol.events import Burst, FlamesChanged, Sound
from game.sandbox.voxels.arrays import UP, Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import middle
from game.sandbox.world.actor import Actor
from game.sandbox.world.effects import BURNING, apply_effect
from game.sandbox.world.features.powder.blasts import Explosive
from game.sandbox.world.features.powder.builds import Builds, has_use
from game.sandbox.world.realm import Realm, System

FIRE = "fire"
BEAT = 10  # ticks; changes come in batches, since each costs new light and a new mesh
MOST_FLAMES, TENDED_A_BEAT = 128, 64
VIGOUR, WILD_VIGOUR = 20, 7  # how many times over it can spread
STARVED_BEATS, LONGEST_BEATS = 10, 40
TINDER, TIMBER = 0.16, 0.05  # the chance that a flame takes such a block in a beat
LEAP = 0.5  # the chance that it tries a cell nearby
DOUSED = 0.2  # the chance that rain puts it out, for each beat that it has burnt
OPEN_TO_RAIN = 13  # sky light
SCORCH_SECONDS, SEEN_WITHIN = 5, 64
Small = Annotated[int, msgspec.Meta(ge=0, le=1000)]


class Flame(msgspec.Struct, array_like=True):
    cell: SavedCell
    deliberate: bool
    vigour: Small
    beats: Small = 0


class Fires(System):
    key, record = "fires", list[Flame]

    def __init__(self, realm: Realm, saved: list[Flame] | None) -> None:
        super().__init__(realm, saved)
        self.flames = {flame.cell: flame for flame in saved or []}
        self._climates: dict[tuple[int, int], Climate] = {}
        self._shown: dict[int, FlamesChanged] = {}  # by actor, until the next beat
        self._lava: list[Cell] = []  # that has come since the last beat
        self._ticks = 0

    def kindle(self, cell: Cell, *, deliberate: bool = False) -> bool:
        """Start a fire in an empty cell. One that is not `deliberate` spares what was built."""
        realm, state = self.realm, self.realm.land.get(*cell)
        if not (realm.land.holds(cell) and state.block.replaceable) or state.fluid:
            return False
        if not deliberate and (len(self.flames) >= MOST_FLAMES or realm.system(Builds).built(cell)):
            return False
        self.flames[cell] = Flame(cell, deliberate, VIGOUR if deliberate else WILD_VIGOUR)
        realm.set_block(cell, realm.blocks[FIRE])
        return True

    def rains_on(self, cell: Cell) -> bool:
        realm = self.realm
        if not realm.sky.overcast or realm.land.light(*cell)[0] < OPEN_TO_RAIN:
            return False
        if (key := (cell[0] >> 4, cell[1] >> 4)) not in self._climates:
            sky = realm.content.sky_of(realm.id)
            self._climates[key] = Climate(realm.terrain, sky, middle(cell))
        return self._climates[key].downpour(realm.sky) > 0.2

    def block_changed(self, cell: Cell, old: State, new: State, actor: Actor | None) -> None:
        if new.id == "lava" and len(self._lava) < TENDED_A_BEAT:
            self._lava.append(cell)
        if new.id == FIRE:
            self.flames.setdefault(cell, Flame(cell, actor is not None, WILD_VIGOUR))
            self._shown.clear()
        elif old.id == FIRE:
            self.flames.pop(cell, None)
            self._shown.clear()

    def _appetite(self, cell: Cell, flame: Flame) -> float:
        """The chance that the flame takes this block."""
        realm, state = self.realm, self.realm.land.get(*cell)
        if not state.number:
            return 0
        block = state.block
        if isinstance(realm.behaviour(state), Explosive):
            chance = 1.0
        elif (
            block.hardness < 0
            or any(state.light)
            or state.fluid
            or has_use(realm, state)
            or not realm.options.rules.fire_spreads
        ):
            return 0
        elif block.sways or block.look == "leaves" or block.sound == "cloth":
            chance = TINDER
        else:
            chance = TIMBER * (block.sound == "wood")
        return (
            chance if chance and (flame.deliberate or not realm.system(Builds).spares(cell)) else 0
        )

    def tick(self) -> None:
        self._ticks += 1
        if self._ticks % BEAT:
            return
        while self._lava:
            self._scorch(self._lava.pop())
        if not self.flames:
            return
        realm, changes = self.realm, dict[Cell, State]()
        ready = (flame for flame in self.flames.values() if realm.land.ready(*flame.cell[:2]))
        for flame in list(islice(ready, TENDED_A_BEAT)):
            if self.flames.pop(flame.cell, None) and realm.land.get(*flame.cell).id == FIRE:
                self.flames[flame.cell] = flame  # to the back of the line
                self._tend(flame, changes)
        realm.set_blocks(changes)
        self._shown.clear()
        for actor in realm.actors:
            for target in realm.targets_near(actor.body.position, SEEN_WITHIN):
                if target.body.cell in self.flames:
                    apply_effect(realm, target, BURNING, SCORCH_SECONDS)

    def _scorch(self, lava: Cell) -> None:
        """Lava lights what it has come to touch. Nobody steers its flow, so the fire is wild."""
        realm, heat = self.realm, Flame(lava, False, 0)
        for cell in (beside(lava, face) for face in range(6)):
            if realm.land.get(*lava).id != "lava" or not self._appetite(cell, heat):
                continue
            if isinstance(explosive := realm.behaviour(realm.land.get(*cell)), Explosive):
                explosive.light(realm, cell, deliberate=False)
                continue
            near = (beside(cell, face) for face in (UP, *range(4)))
            if spot := next((each for each in near if not realm.land.get(*each).number), None):
                self.kindle(spot)

    def _tend(self, flame: Flame, changes: dict[Cell, State]) -> None:
        realm, rng, land = self.realm, self.realm.rng, self.realm.land
        around = [beside(flame.cell, face) for face in range(6)]
        flame.beats = min(LONGEST_BEATS, flame.beats + 1)
        wet = any(land.get(*cell).fluid == "water" for cell in around)
        if wet or (self.rains_on(flame.cell) and rng.random() < DOUSED * flame.beats):
            changes[flame.cell], at = realm.blocks.air, middle(flame.cell)
            realm.emit(Sound("hiss", at=at, volume=0.4), Burst(at, "grain #d8dce4", 6, 1, True))
            return
        fuels = {cell: chance for cell in around if (chance := self._appetite(cell, flame))}
        if flame.beats >= (LONGEST_BEATS if fuels else STARVED_BEATS):
            changes[flame.cell] = realm.blocks.air
        for cell, chance in fuels.items():
            if cell in changes or rng.random() >= chance:
                continue
            if isinstance(explosive := realm.behaviour(land.get(*cell)), Explosive):
                explosive.light(realm, cell, deliberate=flame.deliberate)
            elif not self._spread(flame, cell, changes):
                changes[cell] = realm.blocks.air
        if flame.vigour and rng.random() < LEAP:
            x, y, z = flame.cell
            cell = x + rng.randint(-1, 1), y + rng.randint(-1, 1), z + rng.randint(-1, 2)
            empty = land.holds(cell) and not land.get(*cell).number and cell not in changes
            if empty and any(self._appetite(beside(cell, face), flame) for face in range(6)):
                self._spread(flame, cell, changes)

    def _spread(self, flame: Flame, cell: Cell, changes: dict[Cell, State]) -> bool:
        spreads = flame.vigour > 0 and len(self.flames) < MOST_FLAMES
        if spreads := spreads and self.realm.options.rules.fire_spreads:
            self.flames[cell] = Flame(cell, flame.deliberate, flame.vigour - 1)
            changes[cell] = self.realm.blocks[FIRE]
        return spreads

    def show(self, actor: Actor) -> FlamesChanged:
        if actor.id not in self._shown:
            here = actor.body.cell
            near = (cell for cell in self.flames if math.dist(cell, here) < SEEN_WITHIN)
            cells = heapq.nsmallest(MOST_FLAMES, near, key=lambda cell: math.dist(cell, here))
            self._shown[actor.id] = FlamesChanged(tuple(sorted(cells)))
        return self._shown[actor.id]

    def describe(self, actor: Actor) -> dict[str, object]:
        return {"flames": len(self.flames)}

    def snapshot(self) -> list[Flame]:
        return list(self.flames.values())
