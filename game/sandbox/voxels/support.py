"""What a block must hang on or stand on."""

from game.sandbox.voxels.arrays import DOWN, FACING_FACES, UP
from game.sandbox.voxels.blocks import State

MOUNTED = ("torch", "ladder", "lever", "button")  # behaviours


def base_face(state: State) -> int | None:
    """The face towards the block that holds it, if it needs one."""
    behaviour = state.block.behaviour
    if behaviour in MOUNTED and state.props.get("wall", 1):
        return FACING_FACES[state.props["facing"]] ^ 1
    if behaviour == "hanging" or (behaviour == "clinging" and state.props["upper"]):
        return UP
    return DOWN if state.block.support or behaviour in (*MOUNTED, "clinging") else None


def in_line(one: State, other: State) -> bool:
    """Two lengths of one spike."""
    return one.id == other.id and one.props["upper"] == other.props["upper"]


def bears(base: State, state: State) -> bool:
    """Whether that block, at the other's `base_face`, holds it."""
    behaviour, needs = state.block.behaviour, state.block.support
    if behaviour in MOUNTED:
        return base.opaque if state.props.get("wall", 1) else base.firm_top
    if behaviour == "clinging":
        return base.opaque or ("girth" in state.props and in_line(base, state))
    if behaviour == "hanging":
        return base.opaque or base.id == state.id
    return base.unknown or any(base.firm_top if it == "solid" else base.is_a(it) for it in needs)
