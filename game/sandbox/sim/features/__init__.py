"""Everything that plugs into the simulation. Each feature is one module or package."""

from game.sandbox.sim.features import (
    building,
    circuits,
    console,
    containers,
    crafts,
    creatures,
    goals,
    growing,
    liquids,
    pastimes,
    realms,
    uses,
    villages,
    weather,
)

FEATURES = tuple(
    module.FEATURE
    for module in (
        building,
        containers,
        growing,
        liquids,
        uses,
        weather,
        creatures,
        circuits,
        realms,
        villages,
        pastimes,
        crafts,
        goals,
        console,
    )
)
