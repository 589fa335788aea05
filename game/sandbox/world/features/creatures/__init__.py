"""Animals and monsters, the talisman and the `summon` command."""

from typing import ClassVar

from game.sandbox.protocol.events import Sound, notice
from game.sandbox.protocol.messages import Message, message
from game.sandbox.voxels.body import Body, direction
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.console import RefusedError, UsageError, choose, point
from game.sandbox.world.features.creatures import (
    air,
    animals,
    caves,
    guards,
    monsters,
    predators,
    water,
    wilds,
)
from game.sandbox.world.features.creatures.creature import Creature
from game.sandbox.world.features.creatures.mind import Mind
from game.sandbox.world.features.creatures.missiles import Missiles
from game.sandbox.world.features.creatures.ranks import RANKS
from game.sandbox.world.features.creatures.spawning import Spawner
from game.sandbox.world.features.creatures.wildlife import MOST_AWAKE, Fauna, Wildlife
from game.sandbox.world.realm import Feature, Realm, Use

SUMMONED_AT = (3, 2, 1, 0)  # blocks ahead: the first with room
SPELL_SECONDS = 10


class HomeFauna(Fauna):
    minds: ClassVar = {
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
        **air.MINDS,
        **caves.MINDS,
        **guards.MINDS,
        **predators.MINDS,
        **water.MINDS,
        **wilds.MINDS,
    }


class Bind(Use):
    """A talisman holds a monster still."""

    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        target = actor.target
        if not (isinstance(target, Creature) and target.kind.hostile):
            return False
        if target.kind.stays:
            actor.emit(notice("cannot_bind", target.name))
        else:
            target.spellbound = SPELL_SECONDS
            actor.use_up()
            actor.emit(Sound("chime", at=target.eye))
        return True


def _summon(realm: Realm, actor: Actor, words: list[str]) -> Message:
    *words, rank = words if len(words) in (2, 5) else (*words, "0")
    if len(words) not in (1, 4) or rank not in map(str, range(len(RANKS))):
        raise UsageError
    wildlife = realm.system(Wildlife)
    key = choose(words[0], {key: kind.name for key, kind in wildlife.kinds.items()}, "creature")
    kind, (x, y, z) = wildlife.kinds[key], actor.body.position
    if kind.hostile and realm.options.difficulty == "peaceful":
        raise RefusedError(message("too_peaceful"))
    if len(wildlife.awake) >= MOST_AWAKE:
        raise RefusedError(message("too_many_creatures", MOST_AWAKE))
    dx, dy, _ = direction(actor.motion.heading)
    ahead = [(x + dx * away, y + dy * away, z + up) for away in SUMMONED_AT for up in (0, 1)]
    for spot in [point(realm, actor, words[1:])] if words[1:] else ahead:
        if Body(spot, kind.size[0] / 2, kind.size[1]).fits(realm.land):
            creature = wildlife.spawn(key, spot, rank=int(rank) * kind.hostile)
            creature.heading = (actor.motion.heading + 180) % 360
            creature.kept |= not kind.hostile
            return message("summoned", key)
    raise RefusedError(message("no_room_to_summon", key))


FEATURE = Feature(
    [Wildlife, Spawner, Missiles, HomeFauna],
    uses={"bind": Bind()},
    console={"summon": _summon},
)
