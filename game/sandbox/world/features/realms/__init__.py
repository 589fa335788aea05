"""The Star Sea: the gate that leads there, its winds, its creatures and its guardian."""

from game.sandbox.protocol.commands import GoHome
from game.sandbox.world.features.realms import gates
from game.sandbox.world.features.realms.creatures import StarFauna
from game.sandbox.world.features.realms.crossing import Crossing, go_home, realm_command
from game.sandbox.world.features.realms.guardian import Guardian, Incense
from game.sandbox.world.features.realms.winds import Gust, Winds
from game.sandbox.world.realm import Feature

FEATURE = Feature(
    systems=[Crossing, gates.Gates, Winds, Guardian, StarFauna],
    behaviours={**gates.BEHAVIOURS, "moon_censer": Incense()},
    uses={"gust": Gust()},
    handlers={GoHome: go_home},
    console={"realm": realm_command},
)
