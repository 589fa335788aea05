"""Every figure by its id."""

from collections.abc import Callable

from models_procedural.rogue.figures import beasts, bosses, finales, ghosts, heroes, ornaments
from models_procedural.rogue.figures.palette import ORANGE, RED
from models_procedural.rogue.figures.puppet import Part, Puppet

MAKERS: dict[str, Callable[[], Puppet]] = {
    make.__name__: make
    for make in (
        ghosts.lantern, ghosts.water_ghost, ghosts.jiangshi, ghosts.paper, ghosts.drought,
        ghosts.tree, beasts.shanxiao, beasts.fox, beasts.stone_lion, beasts.spider, beasts.rat,
        beasts.toad, bosses.nian, bosses.bone, bosses.bull, bosses.dragon, finales.zhulong,
        finales.taotie, heroes.taoist, heroes.firework, heroes.swordsman, heroes.drummer,
        heroes.merchant,
    )
}  # fmt: skip


def make_puppet(name: str, *, elite: bool = False) -> Puppet:
    """An elite's screen has a ring of red points."""
    puppet = MAKERS[name]()
    if elite:
        ring = Part()
        ornaments.halo(ring, RED, ORANGE)
        puppet.screen.marks[:0] = ring.marks
    return puppet
