"""What the crafting tree's tools, charms and fixtures do."""

from game.sandbox.sim.features.crafts import bearings, fixtures, gleaning, labour
from game.sandbox.sim.features.crafts.charms import Charms, Grapple
from game.sandbox.sim.features.crafts.fireworks import Fireworks, Launch
from game.sandbox.sim.hooks import Feature

FEATURE = Feature(
    [Charms, Fireworks],
    {
        "switchable": fixtures.Switchable(),
        "rope": fixtures.Rope(),
        "cupboard": fixtures.Cupboard(),
        "whetstone": fixtures.Whetstone(),
        "water_jar": fixtures.WaterJar(),
        "sundial": fixtures.Sundial(),
        "rain_drum": fixtures.RainDrum(),
        "gong": fixtures.Gong(),
        "censer": fixtures.Censer(),
    },
    {
        "smash": labour.Smash(),
        "fell": labour.Fell(),
        "reap": labour.Reap(),
        "sprinkle": labour.Sprinkle(),
        "turn": labour.Turn(),
        "extend": labour.Extend(),
        "dye": labour.Dye(),
        "sift": gleaning.Sift(),
        "angle": gleaning.Angle(),
        "point_home": bearings.PointHome(),
        "dowse": bearings.Dowse(),
        "recall": bearings.Recall(),
        "grapple": Grapple(),
        "launch": Launch(),
    },
    sources=gleaning.sources,
)
