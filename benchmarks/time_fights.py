"""What a boss costs the world's tick, and what a wide swing costs in a crowd."""

import time

from benchmarks.harness import report
from game.sandbox.common.clock import TICK
from game.sandbox.common.inventory import Stack
from game.sandbox.world.features.bosses.altars import Altars
from game.sandbox.world.features.creatures.wildlife import Wildlife
from tests.sandbox.worlds import FLOOR, flat_world

TICKS, SWINGS = 1200, 20


def _boss(kind: str) -> float:
    """Milliseconds a tick, in its last phase."""
    seat = flat_world()
    seat.actor.character.mode, altars = "creative", seat.realm.system(Altars)
    altars.wake(kind, (0, 2, FLOOR), seat.actor)
    altars.fights[kind].boss.health = 1
    start = time.process_time()
    for _ in range(TICKS):
        altars.tick()
        seat.actor.events.clear()
    return 1000 * (time.process_time() - start) / TICKS


def _swing(crowd: int) -> float:
    seat = flat_world(difficulty="normal")
    seat.actor.character.held.set(Stack("iron_staff"))
    for number in range(crowd):
        spot = number % 15 * 0.5 - 3, 1.5 + number // 15 * 0.5, FLOOR
        seat.realm.system(Wildlife).spawn("stiff", spot).health = 1e6
    start = time.process_time()
    for _ in range(SWINGS):
        seat.hands.melee.step(1)
        seat.hands.melee.swing(pressed=False)
    return 1000 * (time.process_time() - start) / SWINGS


def main() -> None:
    for kind in ("taotie", "flood_king"):
        report(f"{kind}, last phase", _boss(kind), "ms", 1000 * TICK, "a tick", 0.05)
    for crowd in (5, 200):
        report(f"a staff among {crowd}", _swing(crowd), "ms", 1000 * TICK, "a tick", 0.25)


main()
