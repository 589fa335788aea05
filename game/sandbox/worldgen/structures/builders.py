"""What builds each kind of structure. `config/sandbox/structures/` names these."""

from collections.abc import Callable

from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.depths import lair, mine, palace, sinkhole, wreck
from game.sandbox.worldgen.structures.kinds import earthen, frontier, landmarks, waterside
from game.sandbox.worldgen.structures.kinds.grottoes import build_grottoes
from game.sandbox.worldgen.structures.kinds.temple import build_temple
from game.sandbox.worldgen.structures.kinds.tomb import build_princes_tomb
from game.sandbox.worldgen.structures.plot import Plot, Structure
from game.sandbox.worldgen.structures.relics import build_ruin, build_tomb
from game.sandbox.worldgen.structures.routes.course import Routes
from game.sandbox.worldgen.structures.routes.long_wall import LongWalls
from game.sandbox.worldgen.structures.routes.roads import Roads
from game.sandbox.worldgen.structures.village import build_road_village, build_village

# It returns None if the land, seen from close by, does not suit after all.
Builder = Callable[[Plot, Chooser], Structure | None]

ROUTES: dict[str, type[Routes]] = {"road": Roads, "long_wall": LongWalls}
BUILDERS: dict[str, Builder] = {
    "village": build_village,
    "ruin": build_ruin,
    "tomb": build_tomb,
    "road_village": build_road_village,
    "princes_tomb": build_princes_tomb,
    "temple": build_temple,
    "grottoes": build_grottoes,
    "pagoda": landmarks.build_pagoda,
    "pavilion": landmarks.build_pavilion,
    "stupa": landmarks.build_stupa,
    "arches": landmarks.build_arches,
    "tulou": earthen.build_tulou,
    "cave_homes": earthen.build_cave_homes,
    "inn": frontier.build_inn,
    "stockade": frontier.build_stockade,
    "camp": frontier.build_camp,
    "garden": waterside.build_garden,
    "hamlet": waterside.build_hamlet,
    "mine": mine.build_mine,
    "sinkhole": sinkhole.build_sinkhole,
    "wreck": wreck.build_wreck,
    "palace": palace.build_palace,
    "lair": lair.build_lair,
}
