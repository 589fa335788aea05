"""The console's `locate`."""

import numpy as np

from game.sandbox.protocol.messages import Message, message
from game.sandbox.voxels.arrays import Cell
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.console import Answers, RefusedError, UsageError, choose
from game.sandbox.world.features.villages.leads import way
from game.sandbox.world.realm import Realm
from game.sandbox.worldgen.caves.finding import nearest_cave
from game.sandbox.worldgen.overworld import Overworld
from game.sandbox.worldgen.terrain import Terrain

REACH = 4096
PATCH, STEP = 1024, 16  # biomes are looked for a patch at a time, in columns this far apart


def nearest_biome(terrain: Terrain, biome: str, x: int, y: int) -> Cell | None:
    """Somewhere to stand in it; away from its frayed edge, if it is wide enough."""
    if isinstance(terrain, Overworld) and terrain.caves and terrain.biomes[biome].role == "cave":
        return nearest_cave(terrain, terrain.caves, biome, x, y)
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


def locate(realm: Realm, actor: Actor, words: list[str]) -> Message:
    words = [word for word in words if word not in ("biome", "structure")]
    if len(words) != 1:
        raise UsageError
    terrain, (x, y, _) = realm.terrain, actor.body.cell
    kinds, styles = realm.content.structures, realm.content.styles
    aliases = {alias: key for key, kind in kinds.items() for alias in kind.aliases}
    names = {key: each.name for key, each in (kinds | terrain.biomes).items()}
    names |= {key: style.name for key, style in styles.items() if key not in names}
    wanted = choose(aliases.get(words[0], words[0]), names, "place")
    style = "" if wanted in kinds or wanted in terrain.biomes else wanted
    kind = styles[style].kind if style else wanted if wanted in kinds else ""
    name = message("structure", kind) if kind else message("biome", wanted)
    spot, answers = None, realm.system(Answers).given[actor.name]
    answers["located"] = None
    if not kind:
        spot = nearest_biome(terrain, wanted, x, y)
    elif not isinstance(terrain, Overworld) or terrain.land not in kinds[kind].lands:
        raise RefusedError(message("not_in_this_realm", name))
    elif structure := terrain.atlas.nearest(kind, x, y, REACH, style):
        spot = structure.arrival
        if style or structure.name != styles[structure.style].name:
            name = message("named_place", name, structure.name)
    if not spot:
        raise RefusedError(message("not_found", REACH, name))
    answers["located"] = spot
    return message("located", name, *spot, way(actor.body.cell, spot))
