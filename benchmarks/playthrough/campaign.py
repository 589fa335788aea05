"""The way through the game, tier by tier, and the record of how it went."""

import logging
import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from benchmarks.playthrough.avatar import Avatar, DiedError, StuckError
from benchmarks.playthrough.crafting import Crafter
from benchmarks.playthrough.fighting import HUMAN, Fighter, Skill
from benchmarks.playthrough.gathering import Gatherer
from benchmarks.playthrough.living import Needs
from benchmarks.playthrough.paths import near
from benchmarks.playthrough.walking import Walker
from game.sandbox.content.nature import HOME_REALM
from game.sandbox.content.realms import STAR_SEA
from game.sandbox.protocol.commands import Respawn, SetView, UseHeld
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.body import middle
from game.sandbox.world.features.bosses.altars import Altars
from game.sandbox.world.features.realms.boss_ai import CENTRE
from game.sandbox.world.features.realms.gates import Gates
from game.sandbox.world.features.realms.guardian import Guardian
from game.sandbox.worldgen.moongate import Gate
from game.sandbox.worldgen.moonway import CENSER
from game.sandbox.worldgen.overworld import Overworld
from game.sandbox.worldgen.structures.plot import Structure
from tests.sandbox.worlds import Seat

log = logging.getLogger(__name__)
Task = Callable[[], object]

VIEW = SetView(32, 48)  # the least that a player can choose
ARMOUR = ("cuirass", "greaves", "helmet", "boots")
SPOILS = ("forge_ember", "gold_ingot", "tide_scale", "tide_pearl", "pearl")
RETRIES = 12  # of a task that gets stuck
DEATH_SCREEN = 3  # seconds
FAR = 100  # blocks, beyond which it goes over the surface


@dataclass
class Leg:
    """One tier's share of a run."""

    tier: str
    seconds: float = 0.0
    lost: float = 0.0  # health
    deaths: list[str] = field(default_factory=list)  # their causes
    ended: str = ""  # the day and the time, if it was finished


class Campaign:
    def __init__(self, seat: Seat, seed: int, limit: float, skill: Skill = HUMAN) -> None:
        rng = random.Random(seed)
        self.avatar = avatar = Avatar(seat, limit)
        self._walker, self._fighter = Walker(avatar), Fighter(avatar, skill, rng)
        self._gatherer = Gatherer(avatar, self._walker, self._fighter, rng)
        self._crafter = Crafter(avatar, self._walker, self._gatherer)
        self._needs = Needs(avatar, self._walker, self._fighter, self._gatherer, self._crafter)
        self._gatherer.useful.update(SPOILS)
        self._places: dict[str, Structure] = {}
        self._gate: Gate | None = None
        self._bundles: list[tuple[str, Cell]] = []  # that it has left, by realm
        self.legs: list[Leg] = []

    def tiers(self) -> dict[str, list[Task]]:
        def get(*items: str, count: int = 1) -> Iterator[Task]:
            return (partial(self._crafter.obtain, item, count) for item in items)

        def gear(metal: str) -> Iterator[Task]:
            return get(*(f"{metal}_{part}" for part in ("sword", *ARMOUR)))

        provision, camp = self._needs.provision, self._needs.make_camp
        return {
            "wood": [*get("group:logs", count=4), *get("wooden_pick")],
            "stone": [*get("stone_pick", "stone_sword", "stone_axe", "furnace")],
            "first iron": [*get("bed"), *get("group:logs", count=10), *get("iron_pick")],
            "iron": [*get("iron_ingot", count=32), *gear("iron"), *get("iron_shield", "anvil")],
            "jade": [
                partial(provision, 90),
                *get("bed", count=3),
                *get("group:logs", count=8),
                *get("water_bucket"),
                self._go_under_ground,
                camp,
                *get("jade_pick"),
                *get("jade", count=25),
                *gear("jade"),
            ],
            "forge boss": [partial(self._beat, "taotie", "lair")],
            "darksteel": [*gear("darksteel"), *get("obsidian", count=8)],
            "voyage": [self._enter_palace, camp],
            "sea boss": [partial(self._beat, "flood_king", "palace")],
            "gate": [
                *gear("tide"),
                *get("gate_sill"),
                *get("gate_stone", count=15),
                self._build_gate,
            ],
            "dragon": [self._cross, *get("moon_incense"), self._free_moon],
        }

    def play(self, last: str = "dragon") -> None:
        """To the end of that tier. It raises `StuckError` or `TimeoutError` if it cannot."""
        avatar = self.avatar
        avatar.send(VIEW)
        avatar.wait(0.2)
        for tier, tasks in self.tiers().items():
            self.legs.append(leg := Leg(tier))
            began, lost = avatar.seconds, avatar.lost
            try:
                for task in tasks:
                    self._see_through(task)
            finally:
                leg.seconds, leg.lost = avatar.seconds - began, avatar.lost - lost
            leg.ended = f"day {int(avatar.realm.sky.days) + 1} {avatar.realm.sky.clock}"
            if tier == last:
                return

    def _see_through(self, task: Task) -> None:
        stuck = 0
        while True:
            try:
                self._recover()
                task()
            except DiedError:
                self._respawn()
            except StuckError as error:
                self._note(f"stuck: {error}")
                if (stuck := stuck + 1) > RETRIES:
                    raise
            else:
                self._note(f"done: {getattr(task, 'args', None) or getattr(task, '__name__', '')}")
                return

    def _note(self, what: str) -> None:
        avatar, me = self.avatar, self.avatar.me
        about = avatar.seconds, avatar.realm.sky.clock, avatar.body.cell, me.health, me.hunger
        log.info("%5.0f s %s at %s, health %.0f, hunger %.0f: %s", *about, what)

    # Deaths

    def _respawn(self) -> None:
        avatar, me = self.avatar, self.avatar.me
        assert me.death and me.last_death
        self.legs[-1].deaths.append(me.death.subject or me.death.id)
        self._note(f"killed by {self.legs[-1].deaths[-1]}")
        if me.left_bundle and not self._bundles:  # a later one holds only makeshift tools
            realm, (x, y, z) = me.last_death
            self._bundles.append((realm, (math.floor(x), math.floor(y), math.floor(z))))
        avatar.lie_dead(DEATH_SCREEN)
        avatar.send(Respawn())

    def _recover(self) -> None:
        avatar = self.avatar
        avatar.wait(5, lambda: not avatar.me.arrival)
        while self._bundles:
            realm, cell = self._bundles[0]
            if realm == STAR_SEA:
                self._cross()
            elif (
                math.dist(cell, avatar.body.cell) > FAR / 2
                and avatar.body.z >= avatar.realm.terrain.sea
            ):
                for tool in ("stone_pick", "stone_sword"):
                    self._crafter.obtain(tool)
            self._approach(cell)
            self._gatherer.unpack(cell)
            avatar.dress()
            self._bundles.pop()
            self._note("has its things again")

    # Places

    def _place(self, kind: str) -> Structure:
        if kind not in self._places:
            terrain, (x, y, _) = self.avatar.realm.terrain, self.avatar.body.cell
            assert isinstance(terrain, Overworld)
            if not (place := terrain.atlas.nearest(kind, x, y, 4096)):
                raise StuckError(f"no {kind} within reach")
            self._places[kind] = place
        return self._places[kind]

    def _outside(self, kind: str, blocks: float) -> Cell:
        """So far from the place's altar, on its level, and on the side of the way in."""
        place = self._place(kind)
        (x, y, z), (door_x, door_y, _) = place.marked("altar")[0], place.arrival
        share = blocks / math.dist((x, y), (door_x, door_y))
        return round(x + share * (door_x - x)), round(y + share * (door_y - y)), z

    def _approach(self, cell: Cell) -> None:
        if (
            math.dist(cell[:2], self.avatar.body.cell[:2]) > FAR
            and self.avatar.realm.id == HOME_REALM
        ):
            self._walker.travel(cell)

    def _go_under_ground(self) -> None:
        """Beside the lair, where jade lies too."""
        self._approach(spot := self._outside("lair", 38))
        self._walker.go(near(spot, 6))

    def _enter_palace(self) -> None:
        avatar, walker, needs = self.avatar, self._walker, self._needs
        place, (x, y, z) = self._place("palace"), self._outside("palace", 32)
        if math.dist(avatar.body.cell, place.arrival) > 10:
            self._approach((x, y, z))
            walker.go(near((x, y, avatar.realm.terrain.sea - 1), 1))
            needs.rest()
            walker.go(near((x, y, avatar.realm.terrain.sea - 1), 1))
            needs.diving = True
            try:
                walker.dive()
                walker.go(near(place.arrival))
            finally:
                needs.diving = False
        walker.go(near(place.marked("altar")[0], 19))

    # Bosses

    def _beat(self, boss: str, home: str) -> None:
        avatar, place = self.avatar, self._place(home)
        altars, altar = avatar.realm.system(Altars), place.marked("altar")[0]
        if boss not in altars.fights:
            self._walker.go(near(altar, 8))
            self._needs.rest()
            self._gatherer.make_room()
            self._walker.reach(altar)
            avatar.use(altar)
        self._fighter.duel((*middle(altar)[:2], altar[2]), lambda: boss not in altars.fights)
        if not (boss in altars.progress and altars.progress[boss].beaten):
            raise StuckError(f"{boss} is not beaten")
        bundles = [avatar.realm.blocks["bundle"]]  # of spoils that did not fit into the bag
        if cell := self._gatherer.find(bundles, lambda at: math.dist(at, avatar.body.cell) < 6):
            self._bundles.append((HOME_REALM, cell))

    def _build_gate(self) -> None:
        """In the palace's dome, where there is room."""
        avatar, gates = self.avatar, self.avatar.realm.system(Gates)
        if not gates.all:
            x, y, z = self._place("palace").marked("altar")[0]
            self._walker.go(near((x + 3, y, z)))
            self._walker.stop()
            if not avatar.put("gate_sill", (x + 6, y, z)):
                raise StuckError("no room for the gate")
        self._gate = gate = gates.all[0]
        for _ in gates.missing(gate):
            avatar.hold(avatar.slot_of("gate_stone"))
            avatar.aim_at(gate.sill)
            avatar.send(UseHeld())
            avatar.wait(0.5)
        if not gates.is_open(gate):
            raise StuckError("the gate is shut")

    def _cross(self) -> None:
        avatar = self.avatar
        if self._gate and avatar.realm.id == HOME_REALM:
            self._walker.go(near(self._gate.cell(0, 0, 2)))
            avatar.face(middle(self._gate.cell(0, 1)))
            if not avatar.wait(3, lambda: avatar.realm.id == STAR_SEA, forward=1, auto_jump=True):
                raise StuckError("the gate leads nowhere")
            avatar.wait(1)

    def _free_moon(self) -> None:
        avatar = self.avatar
        guardian = avatar.realm.system(Guardian)
        if not (guardian.health or guardian.beaten):
            self._walker.go(near(CENSER, 4))
            self._needs.rest()
            self._walker.reach(CENSER)
            avatar.hold(avatar.slot_of("moon_incense"))
            avatar.use(CENSER)
        self._fighter.duel(CENTRE, lambda: not guardian.health)
        if not avatar.wait(20, lambda: avatar.me.ending == "seen"):
            raise StuckError("no ending")
