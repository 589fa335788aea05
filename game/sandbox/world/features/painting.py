"""Paint, for wood and plaster in any shape."""

from game.sandbox.common.inventory import Stack
from game.sandbox.protocol.events import Sound, debris, notice
from game.sandbox.voxels.blocks import Blocks, State
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.building import Door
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
KINDS |= {kind: kind for kind in ("door", "paper_door", "gate", "trapdoor")}
KINDS |= {kind: kind for kind in ("lattice_window", "lattice_pane", "paper_wall")}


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
    return _like(blocks, blocks[wanted], state)


def _like(blocks: Blocks, coat: State, old: State) -> State:
    """The coat's block, in the old one's state."""
    new = blocks[coat.id]
    new = blocks.changed(new, **{k: v for k, v in old.props.items() if k in new.props})
    return blocks.soak(new) if old.soaked else new


def _colour(pot: Stack) -> str:
    return pot.item.removesuffix("_paint")


class Paint(Use):
    sweeps = True

    def comes_first(self, realm: Realm, actor: Actor, state: State) -> bool:
        """A door opens only once it has the pot's colour."""
        pot = actor.character.held.stack
        return bool(pot and painted(realm.blocks, state, _colour(pot)) not in (None, state))

    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        if not ((hit := actor.hit) and (pot := actor.character.held.stack)):
            return False
        state = painted(realm.blocks, hit.state, _colour(pot))
        if not state:
            actor.emit(notice("takes_no_paint"))
        if not state or state is hit.state:
            return False
        door = realm.behaviour(state)
        cells = door.leaves(realm, hit.cell) if isinstance(door, Door) else [hit.cell]
        olds = {cell: realm.land.get(*cell) for cell in cells}
        coats = {c: _like(realm.blocks, state, s) for c, s in olds.items() if s.id == hit.state.id}
        realm.set_blocks(coats, actor)
        actor.wear_out()
        actor.emit(Sound("place", "cloth", hit.point), debris(hit.point, state, 6))
        return True


FEATURE = Feature(uses={"paint": Paint()})
