"""Sifting and fishing."""

from collections.abc import Iterator

from game.sandbox.sim.body import middle
from game.sandbox.sim.content import Content
from game.sandbox.sim.events import Burst, Edited, Notice, Sound, Swing, debris
from game.sandbox.sim.hooks import Source, Use
from game.sandbox.sim.inventory import Stack
from game.sandbox.sim.raycast import Hit, cast
from game.sandbox.sim.simulation import Simulation

Odds = dict[str, int]  # weights, by item; "" for nothing

# By block or group: what it is called, what it leaves, and what may be in it.
SIFTINGS: dict[str, tuple[str, str, Odds]] = {
    "turf": (
        "草地",
        "dirt",
        {"": 5, "rice": 2, "soybean": 2, "tea_leaf": 1, "cotton": 2, "chilli": 1},
    ),
    "sand": ("沙子", "air", {"": 5, "salt": 3, "gold_dust": 1, "clay_ball": 1}),
    "gravel": ("砂砾", "air", {"": 3, "flint": 3, "cinnabar": 2, "gold_dust": 2}),
}
CATCHES: Odds = {"raw_fish": 14, "": 3, "reed": 1, "bone": 1, "pearl": 1}
LINE = 12  # blocks


def _draw(sim: Simulation, odds: Odds) -> str:
    return sim.random.choices(list(odds), list(odds.values()))[0]


class Sift(Use):
    seconds = 0.8

    def ready(self, sim: Simulation) -> bool:
        return bool(sim.hands.hit and any(map(sim.hands.hit.state.is_a, SIFTINGS)))

    def act(self, sim: Simulation, charge: float) -> bool:
        if not ((hit := sim.hands.hit) and self.ready(sim)):
            return False
        _, remains, odds = SIFTINGS[next(filter(hit.state.is_a, SIFTINGS))]
        sim.set_block(hit.cell, sim.blocks[remains])
        if found := _draw(sim, odds):
            sim.drop(Stack(found), hit.point)
        sim.vitals.wear_out(sim.player.held)
        sim.emit(
            Sound("break", "sand"), debris(hit.point, hit.state, 10), Swing(), Edited(hit.cell)
        )
        return True


class Angle(Use):
    seconds = 5.0

    def _water(self, sim: Simulation) -> Hit | None:
        hit = cast(sim.land, sim.walking.eye, sim.hands.ray, LINE, sources=True)
        return hit if hit and hit.state.id == "water" else None

    def ready(self, sim: Simulation) -> bool:
        return self._water(sim) is not None

    def act(self, sim: Simulation, charge: float) -> bool:
        if not (water := self._water(sim)):
            return False
        x, y, z = middle(water.cell)
        sim.emit(
            Sound("splash", at=water.point), Burst((x, y, z + 0.5), "ripples #bfe4f8"), Swing()
        )
        if caught := _draw(sim, CATCHES):
            sim.give(Stack(caught))
        sim.emit(Notice(f"钓到了{sim.items[caught].name}" if caught else "鱼脱钩了"))
        sim.vitals.wear_out(sim.player.held)
        return True


def sources(content: Content) -> Iterator[Source]:
    for ground, _, odds in SIFTINGS.values():
        yield from (Source(item, f"用筛子筛{ground}", ["sieve"]) for item in odds if item)
    yield from (Source(item, "钓鱼", ["fishing_rod"]) for item in CATCHES if item)
