"""Single fights on level ground, in given gear: `python -m benchmarks.playthrough.duels`."""

import contextlib
import random
import statistics
import sys
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from benchmarks.playthrough.avatar import Avatar, DiedError
from benchmarks.playthrough.fighting import HEEDLESS, HUMAN, Fighter, Skill
from game.sandbox.common.inventory import Stack
from game.sandbox.common.player import FULL
from game.sandbox.common.sky import TIMES
from game.sandbox.world.actor import Target
from game.sandbox.world.features.bosses.altars import Altars
from game.sandbox.world.features.creatures.spawning import Spawner
from game.sandbox.world.features.creatures.wildlife import Wildlife
from game.sandbox.world.features.realms.attacks import BossAttack
from tests.sandbox.worlds import FLOOR, Seat, flat_world

ALTAR = (0, 2, FLOOR)
TRIALS = 8
MONSTERS = ("stiff", "blot", "spider", "centipede", "huodou")
BOSSES = {"taotie": ("iron", "jade"), "flood_king": ("jade", "darksteel")}


class Outcome(NamedTuple):
    won: bool
    seconds: float
    lost: float  # health


def equip(seat: Seat, tier: str) -> None:
    """With that tier's sword, and its armour if it has any; and with nothing else about."""
    realm, me = seat.realm, seat.actor.character
    realm.system(Spawner).habitats.clear()
    parts = (f"{tier}_{part}" for part in ("helmet", "cuirass", "greaves", "boots"))
    me.worn[:4] = [Stack(part) if part in realm.items else None for part in parts]
    me.bag[0] = Stack(f"{tier}_sword")


def _outcome(avatar: Avatar, fight: Callable[[], None]) -> Outcome:
    won = False
    with contextlib.suppress(DiedError, TimeoutError):
        fight()
        won = True
    return Outcome(won, avatar.seconds, avatar.lost)


def fight_boss(seat: Seat, skill: Skill, seconds: float = 400) -> Outcome:
    """The one that is awake at `ALTAR`."""
    avatar, fights = Avatar(seat, seconds), seat.realm.system(Altars).fights
    (fight,) = fights.values()
    fighter = Fighter(avatar, skill, random.Random(seat.realm.rng.random()))
    return _outcome(avatar, partial(fighter.duel, fight.boss.centre, lambda: fight.won))


def fight_monster(seat: Seat, skill: Skill, kind: str) -> Outcome:
    avatar, monster = Avatar(seat, 60), seat.realm.system(Wildlife).spawn(kind, (0.5, 5.5, FLOOR))
    fighter = Fighter(avatar, skill, random.Random(seat.realm.rng.random()))
    return _outcome(avatar, partial(fighter.attack, monster))


def _trial(seat: Seat, foe: str, tier: str, skill: Skill) -> Outcome:
    realm, me, altars = seat.realm, seat.actor.character, seat.realm.system(Altars)
    for each in (*realm.entities.of(Target), *realm.entities.of(BossAttack)):
        realm.entities.remove(each)
    altars.fights.clear()
    altars.progress.clear()
    me.effects.clear()
    me.health, me.hunger, me.death, realm.sky.days = FULL, FULL, None, TIMES["night"]
    seat.actor.teleport((0.5, 0.5, FLOOR))
    equip(seat, tier)
    if foe not in BOSSES:
        return fight_monster(seat, skill, foe)
    me.off_hand.set(Stack("iron_shield"))
    altars.wake(foe, ALTAR, seat.actor)
    return fight_boss(seat, skill)


def _summary(foe: str, tier: str, difficulty: str, skill: Skill) -> str:
    seat = flat_world(difficulty=difficulty)
    trials = [_trial(seat, foe, tier, skill) for _ in range(TRIALS)]
    won, seconds, lost = map(statistics.fmean, zip(*trials, strict=True))
    return f"won {won:4.0%} in {seconds:5.1f} s, lost {lost:4.1f}"


def main() -> None:
    for foe in sys.argv[1:] or (*MONSTERS, *BOSSES):
        for tier in BOSSES.get(foe, ("stone", "iron", "jade")):
            if foe in BOSSES:
                cases = {each: (each, HUMAN) for each in ("easy", "normal", "hard")}
            else:
                cases = {"heedless": ("normal", HEEDLESS), "guarding": ("normal", HUMAN)}
            cells = (f"{name}: {_summary(foe, tier, *case)}" for name, case in cases.items())
            print(f"{foe:11}{tier:10}", " | ".join(cells), flush=True)


if __name__ == "__main__":
    main()
