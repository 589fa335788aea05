"""Paint, for wood and plaster in any shape."""

from game.sandbox.protocol.events import Sound, debris, notice
from game.sandbox.voxels.blocks import Blocks, State
from game.sandbox.world.actor import Actor
from game.sandbox.world.realm import Feature, Realm, Use

# Blocks that are older than paint, with what they would be called.
ALIASES = {
    "lacquer_planks": "red_planks",
    "vermilion_pillar": "red_pillar",
    "vermilion_wall": "red_plaster",
    "plaster": "white_plaster",
}
KINDS = {"beam": "beam", "whitewash": "plaster"}  # of what is unpainted, by id or by group
KINDS |= {"planks": "planks", "logs": "pillar"}


def painted(blocks: Blocks, state: State, colour: str) -> State | None:
    """The same piece in that colour, if it takes paint."""
    cut = state.block.becomes and state.id.startswith(f"{state.block.becomes}_")
    material = blocks[state.block.becomes] if cut else state
    coat, _, kind = ALIASES.get(material.id, material.id).partition("_")
    if kind != "plaster" and (f"{coat}_beam" not in blocks.declared or kind not in KINDS.values()):
        kind = next((KINDS[each] for each in KINDS if material.is_a(each)), "")
    wanted = f"{colour}_{kind}"
    wanted = next((old for old, new in ALIASES.items() if new == wanted), wanted)
    wanted += state.id.removeprefix(material.id)
    if not kind or wanted not in blocks.declared:
        return None
    new = blocks[wanted]
    new = blocks.changed(new, **{k: v for k, v in state.props.items() if k in new.props})
    return blocks.soak(new) if state.soaked else new


class Paint(Use):
    sweeps = True

    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        if not ((hit := actor.hit) and (pot := actor.character.held.stack)):
            return False
        state = painted(realm.blocks, hit.state, pot.item.removesuffix("_paint"))
        if not state:
            actor.emit(notice("takes_no_paint"))
        if not state or state is hit.state:
            return False
        realm.set_block(hit.cell, state, actor)
        actor.wear_out()
        actor.emit(Sound("place", "cloth", hit.point), debris(hit.point, state, 6))
        return True


FEATURE = Feature(uses={"paint": Paint()})
