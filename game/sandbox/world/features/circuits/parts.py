"""The kinds of part, and through which faces each takes and gives power."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from game.sandbox.voxels.arrays import DOWN, FACING_FACES, UP
from game.sandbox.voxels.blocks import Blocks, State

STRONGEST = 15
DELAYS = (1, 2, 4, 8)  # beats, by a delay's `setting`
SHUT, MAIN, SECOND = -1, 0, 1  # what a face leads to
FACES = range(6)
MOMENTARY = ("lit", "on", "out", "open")  # properties that do not change how a part is wired


class Kind(IntEnum):
    WIRE = 0
    SWITCH = 1  # gives power while its `on` is set
    SENSOR = 2
    INVERTER = 3
    DELAY = 4
    AND = 5
    XOR = 6
    COMPARE = 7  # a scale, in its two settings
    SUBTRACT = 8
    LAMP = 9
    DOOR = 10  # this and those after it do something in the world when their power changes
    PISTON = 11
    NOTE = 12
    MACHINE = 13


KINDS = {  # by behaviour
    "wire": Kind.WIRE,
    "lever": Kind.SWITCH,
    "button": Kind.SWITCH,
    "plate": Kind.SWITCH,
    "sensor": Kind.SENSOR,
    "inverter": Kind.INVERTER,
    "delay": Kind.DELAY,
    "and_gate": Kind.AND,
    "xor_gate": Kind.XOR,
    "lamp": Kind.LAMP,
    **dict.fromkeys(("drive_rail", "brake_rail", "switch_rail"), Kind.LAMP),
    "detector_rail": Kind.SWITCH,
    "door": Kind.DOOR,
    "piston": Kind.PISTON,
    "note": Kind.NOTE,
    "scale": Kind.COMPARE,
    **dict.fromkeys(("hopper", "sorter", "dropper", "mill", "reaper"), Kind.MACHINE),
    "keg": Kind.DOOR,
    "fuse": Kind.DOOR,
}


class Wiring(NamedTuple):
    kind: Kind
    inlets: tuple[int, ...]  # by face
    outlets: tuple[bool, ...]
    mount: int  # the face against the block that a switch also gives power through, or SHUT
    beats: int  # how long a gate takes


@lru_cache(1024)
def front(state: State) -> int:
    return (FACING_FACES[state.props.get("facing", 0)], UP, DOWN)[state.props.get("tilt", 0)]


@lru_cache(1024)
def wiring(state: State) -> Wiring:
    kind, ahead = KINDS[state.block.behaviour], front(state)
    inlets, outlets, mount = [SHUT] * 6, [False] * 6, SHUT
    if kind in (Kind.SWITCH, Kind.SENSOR):
        outlets, mount = [True] * 6, ahead ^ 1 if state.props.get("wall") else DOWN
    elif kind in (Kind.INVERTER, Kind.DELAY):
        inlets[ahead ^ 1], outlets[ahead] = MAIN, True
    elif kind is Kind.COMPARE:
        kind = Kind.SUBTRACT if state.props["minus"] else kind
        inlets[ahead ^ 1], inlets[ahead ^ 2], inlets[ahead ^ 3] = MAIN, SECOND, SECOND
        outlets[ahead] = True
    elif kind in (Kind.AND, Kind.XOR):
        inlets[ahead ^ 2], inlets[ahead ^ 3], outlets[ahead] = MAIN, SECOND, True
    else:
        inlets = [SHUT if kind is Kind.PISTON and face == ahead else MAIN for face in FACES]
        outlets = [kind is Kind.WIRE] * 6
    beats = DELAYS[state.props["setting"]] if kind is Kind.DELAY else 1
    return Wiring(kind, tuple(inlets), tuple(outlets), mount, beats)


def joins(state: State, face: int) -> bool:
    """Whether a wire against this face would be connected."""
    if state.block.behaviour not in KINDS:
        return False
    return wiring(state).inlets[face] != SHUT or wiring(state).outlets[face]


@lru_cache(1024)
def at_rest(blocks: Blocks, state: State) -> State:
    return blocks.changed(state, **{name: 0 for name in MOMENTARY if name in state.props})


@lru_cache(256)
def head_of(blocks: Blocks, piston: State) -> State:
    return blocks.get(
        piston.block.becomes, facing=piston.props["facing"], tilt=piston.props["tilt"]
    )
