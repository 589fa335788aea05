"""The console's `locate`."""

from game.sandbox.protocol.messages import Message, message
from game.sandbox.voxels.arrays import Cell
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.answers import Answer, Answers, Steps
from game.sandbox.world.features.console import RefusedError, UsageError, choose
from game.sandbox.world.features.villages.leads import way
from game.sandbox.world.realm import Realm
from game.sandbox.worldgen import finding
from game.sandbox.worldgen.overworld import Overworld
from game.sandbox.worldgen.structures.plot import Structure

REACH = 4096


def locate(realm: Realm, actor: Actor, words: list[str]) -> Message:
    words = [word for word in words if word not in ("biome", "structure")]
    if len(words) != 1:
        raise UsageError
    terrain, (x, y, _) = realm.terrain, actor.body.cell
    kinds, styles = realm.content.structures, realm.content.styles
    aliases = {alias: key for key, kind in kinds.items() for alias in kind.aliases}
    names = {key: each.name for key, each in (kinds | terrain.biomes).items()}
    names |= {key: style.name for key, style in styles.items() if key not in names}
    wanted = choose(aliases.get(words[0], words[0]), names, "place")
    style = "" if wanted in kinds or wanted in terrain.biomes else wanted
    kind = styles[style].kind if style else wanted if wanted in kinds else ""
    name = message("structure", kind) if kind else message("biome", wanted)
    answers, origin = realm.system(Answers), actor.body.cell
    answers.forget(actor, "located")
    atlas = terrain.atlas if isinstance(terrain, Overworld) else None
    if kind and not (isinstance(terrain, Overworld) and terrain.land in kinds[kind].lands):
        raise RefusedError(message("not_in_this_realm", name))

    def found(spot: Cell, title: Message) -> Answer:
        return spot, message("located", title, *spot, way(origin, spot))

    def found_built(structure: Structure) -> Answer:
        named = style or structure.name != styles[structure.style].name
        title = message("named_place", name, structure.name) if named else name
        return found(structure.arrival, title)

    def search() -> Steps:
        if not kind:
            for spot in finding.search_biome(terrain, wanted, x, y):
                yield found(spot, name) if spot else None
        elif atlas:
            for structure in atlas.search(kind, x, y, REACH, style):
                yield found_built(structure) if structure else None
        yield None, message("not_found", REACH if kind else finding.REACH, name)

    return answers.ask(actor, "located", search())
