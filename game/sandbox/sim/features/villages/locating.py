"""The console's `locate`."""

import math

import numpy as np

from game.engine.errors import PlayerError
from game.sandbox.sim.features.console import UsageError, choose
from game.sandbox.sim.hooks import Command
from game.sandbox.sim.simulation import Simulation
from game.sandbox.world.arrays import Cell
from game.sandbox.world.structures.catalogue import Kind
from game.sandbox.world.structures.countryside import Countryside
from game.sandbox.world.terrain import Terrain

REACH = 4096
PATCH, STEP = 1024, 16  # biomes are looked for a patch at a time, in columns this far apart
KINDS: dict[str, Kind] = {"village": "village", "ruin": "ruin", "dungeon": "tomb"}
NAMES = {"village": "村庄", "ruin": "遗迹", "dungeon": "古墓"}
ALIASES = {"ruins": "ruin", "tomb": "dungeon", "地牢": "dungeon", "村子": "village"}
BEARINGS = ("东", "东北", "北", "西北", "西", "西南", "南", "东南")


def nearest_biome(terrain: Terrain, biome: str, x: int, y: int) -> Cell | None:
    """Somewhere to stand in it; away from its frayed edge, if it is wide enough."""
    number, side = terrain.biome_ids.index(biome), PATCH // STEP
    x, y = x - x % STEP, y - y % STEP
    offsets = range(-REACH - PATCH // 2, REACH, PATCH)
    patches = [
        (max(abs(dx + PATCH // 2), abs(dy + PATCH // 2)), dx, dy)
        for dx in offsets
        for dy in offsets
    ]
    for ring in sorted({patch[0] for patch in patches}):
        found: list[tuple[float, int, int]] = []
        for _, dx, dy in (patch for patch in patches if patch[0] == ring):
            here = terrain.surface(x + dx, y + dy, side, STEP).biome == number
            inner = here & np.roll(here, 1, 0) & np.roll(here, -1, 0)
            inner &= np.roll(here, 1, 1) & np.roll(here, -1, 1)
            rows, columns = np.nonzero(here)
            across, along = dx + columns * STEP, dy + rows * STEP
            away = np.hypot(across, along) + 4 * STEP * ~inner[here]
            found += zip(away.tolist(), (x + across).tolist(), (y + along).tolist(), strict=True)
        for _, left, near in sorted(found)[:20]:
            if terrain.biome_at(left, near) == biome:
                column = terrain.generate(left, near)[:, 0, 0]
                if len(filled := np.flatnonzero(column)):
                    return left, near, int(filled[-1]) + 1
    return None


def _locate(sim: Simulation, words: list[str]) -> str:
    words = [word for word in words if word not in ("biome", "structure")]
    if len(words) != 1:
        raise UsageError
    terrain, (x, y, _) = sim.terrain, sim.body.cell
    names = NAMES | {key: biome.name for key, biome in terrain.biomes.items()}
    wanted = choose(ALIASES.get(words[0], words[0]), names, "地方")
    name, spot = names[wanted], None
    if wanted not in KINDS:
        spot = nearest_biome(terrain, wanted, x, y)
    elif not isinstance(terrain, Countryside):
        raise PlayerError(f"这个地方没有{name}")
    elif structure := terrain.atlas.nearest(KINDS[wanted], x, y, REACH):
        spot = structure.arrival
        name += f"（{structure.name}）" * (wanted == "village")
    if not spot:
        raise PlayerError(f"{REACH} 格以内没有找到{name}")
    dx, dy = spot[0] - x, spot[1] - y
    bearing = BEARINGS[round(math.atan2(dy, dx) / math.tau * 8) % 8]
    away = math.hypot(dx, dy)
    way = f"往{bearing}走 {away:.0f} 格" if away > STEP else "就在附近"
    return "最近的{}在 {} {} {}，{}".format(name, *spot, way)


LOCATE = Command("locate village|ruin|dungeon|群系", "找最近的地方", _locate)
