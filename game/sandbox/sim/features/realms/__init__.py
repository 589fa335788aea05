"""The Star Sea: the gate that leads there, its winds, its creatures and its guardian."""

from game.sandbox.sim.features.realms import gates, isles
from game.sandbox.sim.features.realms.crossing import Crossing, realm_command
from game.sandbox.sim.features.realms.dwellers import Dwellers
from game.sandbox.sim.features.realms.guardian import Censer, Guardian, gifts
from game.sandbox.sim.features.realms.winds import Gust, Winds
from game.sandbox.sim.hooks import Command, Feature

FEATURE = Feature(
    systems=[Crossing, gates.Gates, Winds, Guardian, Dwellers],
    behaviours={**gates.BEHAVIOURS, "moon_censer": Censer(), "star_sapling": isles.StarSapling()},
    uses={"gust": Gust()},
    commands={"realm": Command("realm home|starsea", "去人间或星海", realm_command)},
    sources=lambda content: (*isles.gathered(content), *gifts(content)),
    realms={isles.STAR_SEA: isles.generator},
)
