"""What the crafting tree's tools, charms and furniture do."""

from game.sandbox.world.features.crafts import area_tools, furniture, navigation, sifting
from game.sandbox.world.features.crafts.charms import Charms, Grapple
from game.sandbox.world.features.crafts.fireworks import Fireworks, Launch
from game.sandbox.world.realm import Feature

FEATURE = Feature(
    [Charms, Fireworks],
    {
        "switchable": furniture.Switchable(),
        "rope": furniture.Rope(),
        "cupboard": furniture.Cupboard(),
        "whetstone": furniture.Whetstone(),
        "water_jar": furniture.WaterJar(),
        "sundial": furniture.Sundial(),
        "rain_drum": furniture.RainDrum(),
        "gong": furniture.Gong(),
        "censer": furniture.Censer(),
    },
    {
        "smash": area_tools.Smash(),
        "fell": area_tools.Fell(),
        "reap": area_tools.Reap(),
        "sprinkle": area_tools.Sprinkle(),
        "turn": area_tools.Turn(),
        "extend": area_tools.Extend(),
        "dye": area_tools.Dye(),
        "sift": sifting.Sift(),
        "point_home": navigation.PointHome(),
        "dowse": navigation.Dowse(),
        "recall": navigation.Recall(),
        "grapple": Grapple(),
        "launch": Launch(),
    },
)
