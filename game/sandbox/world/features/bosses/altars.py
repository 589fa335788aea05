"""Altars, and the fights at them: from waking a boss to its spoils."""

from itertools import product
from typing import Annotated

import msgspec

from game.sandbox.common.bounds import Place, SavedCell, Text
from game.sandbox.common.clock import TICK
from game.sandbox.content.combat import BossKind
from game.sandbox.content.goals import Slew
from game.sandbox.content.nature import HOME_REALM
from game.sandbox.protocol.events import BossChanged, Notice, Sound, notice
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import direction, middle
from game.sandbox.voxels.rays import Hit
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.bosses.boss import Boss
from game.sandbox.world.features.bosses.flood_king import FloodKing
from game.sandbox.world.features.bosses.moves import Routine
from game.sandbox.world.features.bosses.taotie import Taotie
from game.sandbox.world.realm import Behaviour, Realm, System

ROUTINES: dict[str, type[Routine]] = {"taotie": Taotie, "flood_king": FloodKing}
ROOM, HEADROOM, CLUTTER = 5, 5, 0.1  # around a placed altar; and the share that may be filled
DEEP = 0.45  # of the sea's level
SEA_SPAN, SEA_SHARE = 24, 0.6  # so much of the land within this many blocks lies under the sea
RISES_AT = 4.5  # blocks beyond the altar


class Progress(msgspec.Struct):
    """With one kind of boss. It has health from its waking until it is beaten."""

    health: Annotated[float, msgspec.Meta(ge=0, le=1e6)] = 0
    beaten: bool = False
    altar: SavedCell | None = None  # while it is awake
    position: Place | None = None


Saved = Annotated[dict[Text, Progress], msgspec.Meta(max_length=100)]


class Fight:
    def __init__(self, boss: Boss) -> None:
        self.boss, self.routine, self.phase = boss, ROUTINES[boss.kind_id](boss), boss.phase
        self.moves, self.advice, self.won = self.routine.enter(), "", False
        self.fought: set[str] = set()  # actors' names; the fallen share the spoils

    def tick(self) -> bool:
        """False when it is over."""
        boss, routine, realm = self.boss, self.routine, self.boss.realm
        if boss.health and (boss.phase != self.phase or boss.poise <= 0):
            routine.call_off()
            boss.body.glide((boss.body.x, boss.body.y, boss.centre[2]))
            self.moves = routine.reel() if boss.phase == self.phase else routine.rage()
            self.phase, boss.poise = boss.phase, 1.0
        routine.attacks = [each for each in routine.attacks if each in realm.entities]
        for attack in routine.attacks:
            attack.tick(realm)
        boss.sting, boss.body.previous = max(0.0, boss.sting - TICK), boss.body.position
        advice = next(self.moves, None)
        self.advice = advice or ""
        boss.shove()
        return advice is not None and bool(self.won or boss.fighters())


class Altars(System):
    """If all who fight die or leave, the boss sinks back, and the phase in hand is lost."""

    key, record = "bosses", Saved

    def __init__(self, realm: Realm, saved: Saved | None) -> None:
        super().__init__(realm, saved)
        self.progress, self.kinds = saved or {}, realm.content.tables.bosses
        self.fights: dict[str, Fight] = {}

    def tick(self) -> None:
        for key, progress in self.progress.items():
            if fight := self.fights.get(key):
                self._follow(fight, progress)
            elif progress.altar and progress.health and key in self.kinds:
                self._begin(key, progress.altar)

    def wake(self, key: str, altar: Cell, actor: Actor) -> None:
        kind, progress = self.kinds[key], self.progress.setdefault(key, Progress())
        (x, y, _), (dx, dy, _) = middle(altar), direction(actor.motion.heading)
        progress.health = progress.health or kind.phase_health * len(kind.phases)
        progress.altar, progress.position = altar, (x + RISES_AT * dx, y + RISES_AT * dy, altar[2])
        self.realm.emit(Sound("gate", "open", middle(altar)))
        self._begin(key, altar)

    def _begin(self, key: str, altar: Cell) -> None:
        kind, progress = self.kinds[key], self.progress[key]
        health = min(progress.health, kind.phase_health * len(kind.phases))
        boss = self.realm.entities.add(
            Boss(self.realm, key, (*middle(altar)[:2], altar[2]), health)
        )
        if progress.position and boss.may_stand(*progress.position[:2]):
            boss.body.put((*progress.position[:2], altar[2]))
        self.fights[key] = Fight(boss)

    def _follow(self, fight: Fight, progress: Progress) -> None:
        boss, kind = fight.boss, fight.boss.kind
        fight.fought.update(actor.name for actor in boss.fighters())
        if not (boss.health or fight.won):
            self._win(fight, progress)
        going = fight.tick()
        progress.health, progress.position = boss.health, boss.body.position
        for actor in boss.fighters() if kind.element == "water" else ():
            actor.character.breath = max(actor.character.breath, 2.0)
        if going:
            return
        fight.routine.call_off()
        self.realm.entities.remove(boss)
        del self.fights[boss.kind_id]
        progress.altar = progress.position = None
        if not fight.won:
            progress.health = (len(kind.phases) - boss.phase) * kind.phase_health
            self.realm.emit(notice("boss_withdrew", boss.kind_id))

    def _win(self, fight: Fight, progress: Progress) -> None:
        """The spoils come in the tick that records the victory, so that one save holds both."""
        realm, boss = self.realm, fight.boss
        fight.routine.call_off()
        fight.won, fight.moves = True, fight.routine.fall()
        progress.beaten, progress.altar = True, None
        for actor in (each for each in realm.everyone if each.name in fight.fought):
            actor.give(*realm.roll(realm.content.loot[boss.kind_id].holds))
            actor.report(Slew(boss.kind_id))
            actor.emit(Sound("moonrise"), notice(f"beaten_{boss.kind_id}"))

    def _fight_of(self, actor: Actor) -> Fight | None:
        going = (fight for fight in self.fights.values() if not fight.won)
        return next((fight for fight in going if fight.boss.is_near(actor)), None)

    def snapshot(self) -> Saved:
        return {key: msgspec.structs.replace(each) for key, each in self.progress.items()}

    def show(self, actor: Actor) -> BossChanged:
        if not (fight := self._fight_of(actor)):
            return BossChanged()
        boss, kind = fight.boss, fight.boss.kind
        bars = (boss.health / kind.phase_health - number for number in range(len(kind.phases)))
        shares = tuple(max(0.0, min(1.0, bar)) for bar in bars)
        return BossChanged(boss.kind_id, shares, boss.phase, fight.advice, max(0.0, boss.poise))

    def describe(self, actor: Actor) -> dict[str, object]:
        if not (fight := self._fight_of(actor)):
            return {"boss": None}
        boss, perils = fight.boss, [each.describe() for each in fight.routine.attacks]
        about = {"id": boss.kind_id, "health": round(boss.health, 2), "phase": boss.phase + 1}
        return {
            "boss": about | {"pose": boss.pose, "position": boss.body.position, "perils": perils}
        }


def _objection(realm: Realm, kind: BossKind, cell: Cell) -> Notice | None:
    """To the place where a player has put an altar."""
    (x, y, z), sea, land = cell, realm.terrain.sea, realm.land
    if kind.element == "fire":
        if realm.id != HOME_REALM or z > DEEP * sea:
            return notice("altar_too_high", int(DEEP * sea))
    else:
        around = list(product(range(-SEA_SPAN, SEA_SPAN + 1, 8), repeat=2))
        wet = sum(land.get(x + dx, y + dy, sea - 2).fluid == "water" for dx, dy in around)
        if realm.id != HOME_REALM or z > sea + 3 or wet < SEA_SHARE * len(around):
            return notice("altar_too_dry")
    room = list(product(range(-ROOM, ROOM + 1), range(-ROOM, ROOM + 1), range(1, HEADROOM)))
    filled = sum(bool(land.get(x + dx, y + dy, z + dz).boxes) for dx, dy, dz in room)
    return notice("altar_cramped", 2 * ROOM + 1, HEADROOM) if filled > CLUTTER * len(room) else None


class Altar(Behaviour):
    def plan(
        self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit
    ) -> dict[Cell, State]:
        return {cell: realm.blocks.changed(state, placed=1)}

    def dig(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        return any(each.altar == cell for each in realm.system(Altars).progress.values())

    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        altars, held = realm.system(Altars), actor.character.held.stack
        key, kind = next(each for each in altars.kinds.items() if each[1].altar == state.id)
        progress = altars.progress.get(key, Progress())
        if key in altars.fights:
            return False
        if state.props["placed"] and (objection := _objection(realm, kind, cell)):
            actor.emit(objection)
        elif progress.health or not progress.beaten:
            altars.wake(key, cell, actor)
        elif held and held.item == kind.offering:
            actor.use_up()
            altars.wake(key, cell, actor)
        else:
            actor.emit(notice("altar_wants", kind.offering, key))
        return True
