"""What builds each kind of structure. `config/sandbox/structures/` names these."""

from collections.abc import Callable

from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.plot import Plot, Structure
from game.sandbox.worldgen.structures.relics import build_ruin, build_tomb
from game.sandbox.worldgen.structures.village import build_village

# It returns None if the land, seen from close by, does not suit after all.
Builder = Callable[[Plot, Chooser], Structure | None]

BUILDERS: dict[str, Builder] = {
    "village": build_village,
    "ruin": build_ruin,
    "tomb": build_tomb,
}
