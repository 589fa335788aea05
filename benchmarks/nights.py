"""Nights on real land: how long someone idle lasts outdoors, and that a lit, shut house is safe.

`python -m benchmarks.nights [SEED...]`
"""

import itertools
import sys

from game.sandbox.common.clock import TICK
from game.sandbox.common.player import FULL
from game.sandbox.common.sky import DAYLIGHT
from game.sandbox.world.features.creatures.wildlife import Wildlife
from tests.sandbox.worlds import Seat, new_store, open_world, settle

SEEDS = (1, 2, 3, 4)


def _build_house(seat: Seat) -> None:
    (x, y, z), blocks = seat.actor.body.cell, seat.realm.blocks
    house = {}
    for dx, dy, dz in itertools.product(range(-3, 4), range(-3, 4), range(-1, 4)):
        wall = max(abs(dx), abs(dy)) == 3 or dz in (-1, 3)
        house[x + dx, y + dy, z + dz] = blocks["planks" if wall else "air"]
    house |= {(x, y + 3, z + up): blocks.get("door", upper=up) for up in (0, 1)}
    house |= {(x + 3, y, z + 1): blocks["glass"], (x + 1, y + 1, z): blocks["torch"]}
    seat.realm.set_blocks(house)
    settle(seat, 48)


def _night(seat: Seat, day: int) -> str:
    sky, character = seat.realm.sky, seat.actor.character
    for creature in seat.realm.system(Wildlife).awake:
        seat.realm.entities.remove(creature)
    sky.days, lowest, met = day + DAYLIGHT, FULL, set()
    character.health, character.hunger, character.death = FULL, FULL, None
    seat.actor.effects.clear()
    while sky.days < day + 1 and not character.death:
        for _ in range(3):
            seat.move()
        seat.world.advance(TICK)
        seat.actor.events.clear()
        lowest = min(lowest, character.health)
        met |= {each.kind_id for each in seat.realm.system(Wildlife).awake if each.hostile}
    end = f"killed at {sky.clock}" if character.death else f"lived, lowest health {lowest:g}"
    return f"night {day + 1} {end} ({' '.join(sorted(met))})"


def main() -> None:
    for seed in map(int, sys.argv[1:] or SEEDS):
        seat = open_world(seed, new_store(seed, difficulty="normal", land="continents", height=384))
        settle(seat, 48)
        seat.world.advance(TICK)
        start = seat.actor.body.position
        for day in (0, 1):
            print(f"seed {seed}, outdoors: {_night(seat, day)}", flush=True)
            seat.actor.teleport(start)
        _build_house(seat)
        print(f"seed {seed}, indoors:  {_night(seat, 3)}", flush=True)
        seat.close()


if __name__ == "__main__":
    main()
