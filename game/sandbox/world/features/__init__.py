"""Everything that plugs into a realm. Each feature is one module or package."""

import operator
from functools import reduce

from game.sandbox.world import controls, vitals
from game.sandbox.world.features import (
    bag,
    blueprints,
    bosses,
    building,
    chests,
    circuits,
    company,
    console,
    containers,
    counting,
    crafts,
    creative,
    creatures,
    directions,
    displays,
    drops,
    fighting,
    goals,
    growing,
    growth,
    liquids,
    machines,
    maps,
    markers,
    missing_packs,
    nian,
    painting,
    pastimes,
    pets,
    powder,
    realms,
    sleep,
    tools,
    travel,
    uses,
    villages,
    weather,
    wild_growth,
    world_rules,
)
from game.sandbox.world.realm import Feature

# Their systems tick in this order.
_FEATURES = (
    *(console, creative, company, counting),
    *(controls, vitals, drops, bag, building, containers, growing, liquids, uses, weather),
    *(wild_growth, chests),
    *(growth, powder, world_rules),
    *(creatures, circuits, realms, villages, pastimes, crafts, goals, maps, missing_packs),
    *(markers, directions, travel),
    *(machines, pets),
    *(displays, painting),
    *(nian, tools),
    *(fighting, bosses, sleep),
    blueprints,
)
RULES: Feature = reduce(operator.or_, (module.FEATURE for module in _FEATURES))
