"""Animals and monsters, the bow, the talisman and the `summon` command."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from game.engine.errors import PlayerError
from game.sandbox.sim.body import Body, direction
from game.sandbox.sim.content import Content
from game.sandbox.sim.events import Notice, Sound
from game.sandbox.sim.features.console import UsageError, choose, point
from game.sandbox.sim.features.creatures import animals, monsters
from game.sandbox.sim.features.creatures.creature import Creature
from game.sandbox.sim.features.creatures.kinds import kinds
from game.sandbox.sim.features.creatures.mind import Mind
from game.sandbox.sim.features.creatures.missiles import Missiles, Shoot
from game.sandbox.sim.features.creatures.wildlife import MOST_AWAKE, Fauna, Wildlife
from game.sandbox.sim.hooks import Command, Feature, Source, Use
from game.sandbox.sim.simulation import Simulation

SUMMONED_AT = (3, 2, 1, 0)  # blocks ahead: the first with room
SPELL_SECONDS = 10


class HomeFauna(Fauna):
    minds: ClassVar[Mapping[str, type[Mind]]] = {
        "stroller": Mind,
        "grazer": animals.Grazer,
        "hen": animals.Hen,
        "sheep": animals.Sheep,
        "pig": animals.Pig,
        "buffalo": animals.Buffalo,
        "hare": animals.Hare,
        "crane": animals.Crane,
        "panda": animals.Panda,
        "hunter": monsters.Hunter,
        "stiff": monsters.Stiff,
        "spider": monsters.Spider,
        "lantern": monsters.Lantern,
        "blot": monsters.Blot,
        "droplet": monsters.Droplet,
        "statue": monsters.Statue,
    }


class Bind(Use):
    """A talisman holds a monster still."""

    def act(self, sim: Simulation, charge: float) -> bool:
        target = sim.hands.target
        if not (isinstance(target, Creature) and target.kind.hostile):
            return False
        if target.kind.stays:
            sim.emit(Notice(f"定身符镇不住{target.name}"))
        else:
            target.spellbound = SPELL_SECONDS
            sim.hands.use_up()
            sim.emit(Sound("chime", at=target.eye))
        return True


def _summon(sim: Simulation, words: list[str]) -> str:
    if len(words) not in (1, 4):
        raise UsageError
    wildlife = sim.system(Wildlife)
    key = choose(words[0], {key: kind.name for key, kind in wildlife.kinds.items()}, "生物")
    kind, (x, y, z) = wildlife.kinds[key], sim.body.position
    if kind.hostile and sim.options.difficulty == "peaceful":
        raise PlayerError("和平难度下不会有妖怪")
    if len(wildlife.awake) >= MOST_AWAKE:
        raise PlayerError(f"附近最多只能有 {MOST_AWAKE} 只生物")
    dx, dy, _ = direction(sim.player.heading)
    ahead = [(x + dx * away, y + dy * away, z + up) for away in SUMMONED_AT for up in (0, 1)]
    for spot in [point(sim, words[1:])] if words[1:] else ahead:
        if Body(spot, kind.size[0] / 2, kind.size[1]).fits(sim.land):
            creature = wildlife.spawn(key, spot)
            creature.heading = (sim.player.heading + 180) % 360
            creature.kept |= not kind.hostile
            return f"召来了{kind.name}"
    raise PlayerError(f"那里容不下{kind.name}，或者离你太远了")


def _sources(content: Content) -> Iterator[Source]:
    for kind in kinds().values():
        verb = "击败" if kind.hostile else "猎取"
        yield from (Source(each.item, verb + kind.name) for each in kind.drops)
        yield from (Source(item, how) for item, how in kind.gives.items())


FEATURE = Feature(
    [Wildlife, Missiles, HomeFauna],
    uses={"shoot": Shoot(), "bind": Bind()},
    commands={"summon": Command("summon 生物 [x y z]", "召来一只生物", _summon)},
    sources=_sources,
)
