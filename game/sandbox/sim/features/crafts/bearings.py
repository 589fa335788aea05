"""Things that tell the way, or take it."""

import math

import numpy as np

from game.sandbox.sim.body import Vector, middle
from game.sandbox.sim.events import Burst, Notice, Sound
from game.sandbox.sim.hooks import Use
from game.sandbox.sim.player import HOME_REALM
from game.sandbox.sim.simulation import Simulation
from game.sandbox.world.chunks import CHUNK

SIDES = ("正前方", "左前方", "左边", "左后方", "身后", "右后方", "右边", "右前方")
DOWSING_REACH = 12


def _way(sim: Simulation, place: Vector) -> str:
    dx, dy, dz = (
        place[0] - sim.body.x,
        place[1] - sim.body.y,
        math.floor(place[2]) - sim.body.cell[2],
    )
    side = SIDES[round((math.degrees(math.atan2(-dx, dy)) - sim.player.heading) / 45) % 8]
    across = round(math.hypot(dx, dy))
    level = f"，{'高' if dz > 0 else '低'} {abs(dz)} 格" if dz else ""
    return (f"{side} {across} 格" if across else "原地") + level


class PointHome(Use):
    def act(self, sim: Simulation, charge: float) -> bool:
        lost = sim.realm != HOME_REALM
        sim.emit(Notice("勺柄转个不停" if lost else f"家在{_way(sim, sim.player.home)}"))
        return True


class Dowse(Use):
    def act(self, sim: Simulation, charge: float) -> bool:
        x, y, z = sim.body.cell
        box = sim.land.box(x // CHUNK - 1, y // CHUNK - 1, 3)[1:-1]
        ores = [state for state in tuple(sim.blocks.states.values()) if state.is_a("ores")]
        corner = (0, (y // CHUNK - 1) * CHUNK, (x // CHUNK - 1) * CHUNK)
        places = np.argwhere(found := np.isin(box, [ore.number for ore in ores])) + corner
        near = [
            (sim.blocks.states[number], (column, row, height))
            for (height, row, column), number in zip(
                places.tolist(), box[found].tolist(), strict=True
            )
            if math.dist((column, row, height), (x, y, z)) <= DOWSING_REACH
        ]
        if near:
            ore, cell = min(near, key=lambda o: (-o[0].block.level, math.dist(o[1], (x, y, z))))
            sim.emit(Notice(f"{ore.block.name}在{_way(sim, middle(cell))}"), Sound("note", "石磬"))
        else:
            sim.emit(Notice("指针不动：附近没有矿"))
        sim.vitals.wear_out(sim.player.held)
        return True


class Recall(Use):
    seconds = 2.0

    def act(self, sim: Simulation, charge: float) -> bool:
        sim.hands.use_up()
        sim.arrivals.go_home()
        sim.emit(Sound("chime"), Burst(sim.walking.eye, "grain #ffc850", 24, 2, True))
        return True
