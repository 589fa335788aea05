"""What a block's state becomes when it is turned or mirrored.

A few property names say it outright. The rest is read from the block's shape, so that corner
pieces, bent rails and the blocks of packs need no table.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from itertools import product

import numpy as np

from game.sandbox.voxels.blocks import Blocks, State
from game.sandbox.voxels.shapes import Box

Props = dict[str, int]
Pose = tuple[int, ...]  # the values of the properties that say how a block lies

SIDES = ("north", "west", "south", "east")  # each a quarter turn on from the last
NAMED = ("facing", *SIDES, "axis", "hinge", "left", "right", "half")
# What a block is doing. A mirrored open door may look like a shut one, but is not one.
CONDITIONS = ("open", "lit", "on", "out", "thrown", "head", "tilt", "wall", "age")
MARGIN = 8  # sixteenths that a shape may reach out of its cell


def _turn_props(props: Props) -> Props:
    if "facing" in props:
        return props | {"facing": (props["facing"] + 1) % 4}
    if set(SIDES) <= props.keys():
        return props | {side: props[SIDES[n - 1]] for n, side in enumerate(SIDES)}
    return props | ({"axis": -props["axis"] % 3} if "axis" in props else {})


def _flip_props(props: Props) -> Props:
    new = {name: -props[name] % n for name, n in (("facing", 4), ("half", 3)) if name in props}
    new |= {name: props[name] ^ 1 for name in ("hinge", "left") if name in props}
    for one, other in (("east", "west"), ("left", "right")):
        if one in props and other in props:
            new |= {one: props[other], other: props[one]}
    return props | new


def turn_box(box: Box) -> Box:
    return 16 - box[4], box[0], box[2], 16 - box[1], box[3], box[5]


def flip_box(box: Box) -> Box:
    return 16 - box[3], box[1], box[2], 16 - box[0], box[4], box[5]


@lru_cache(4096)
def volume(boxes: tuple[Box, ...]) -> int:
    """A bit for each sixteenth that the boxes touch, however the shape is cut into them."""
    filled = np.zeros((16 + 2 * MARGIN,) * 3, bool)
    for box in boxes:
        starts = (max(0, math.floor(side) + MARGIN) for side in box[:3])
        stops = (max(0, math.ceil(side) + MARGIN) for side in box[3:])
        filled[tuple(map(slice, starts, stops))] = True
    return int.from_bytes(np.packbits(filled).tobytes())


@lru_cache(4096)
def _moves(blocks: Blocks, block_id: str, flip: bool) -> tuple[list[str], dict[Pose, Pose]]:
    """The properties of a pose, and the pose that each one becomes."""
    plain = blocks[block_id]
    counts = plain.shape.props | plain.block.props
    shaping = {name for part in plain.shape.parts for name in part.when}
    shaping |= {"cut"} if plain.shape.fits == "roof" else set()
    names = [n for n in counts if n in NAMED or (n in shaping and n not in CONDITIONS)]
    doing = [n for n in counts if n in shaping and n in CONDITIONS]
    poses = list(product(*(range(counts[name]) for name in names)))
    by_name: Callable[[Props], Props]
    by_name, move_box = (_flip_props, flip_box) if flip else (_turn_props, turn_box)

    def guess(pose: Pose) -> Pose:
        return tuple(by_name(dict(zip(names, pose, strict=True))).values())

    def figure(pose: Pose, move: Callable[[Box], Box]) -> list[int]:
        """In every condition, so that a shut door shows where its hinge is."""
        values = product(*(range(counts[name]) for name in doing))
        props = (dict(zip(names + doing, pose + each, strict=True)) for each in values)
        states = (blocks.get(block_id, **each) for each in props)
        return [volume(tuple(move(piece.box) for piece in state.pieces)) for state in states]

    def nearest(pose: Pose) -> Pose:
        wanted, first = figure(pose, move_box), guess(pose)

        def misfit(other: Pose) -> int:
            return sum((a ^ b).bit_count() for a, b in zip(wanted, figures[other], strict=True))

        def changes(other: Pose) -> list[str]:
            return [name for name, a, b in zip(names, other, first, strict=True) if a != b]

        if not misfit(first):
            return first
        best = min(poses, key=lambda p: (misfit(p), "facing" in changes(p), len(changes(p))))
        return best if 2 * misfit(best) < misfit(first) else first

    def closes(moves: dict[Pose, Pose]) -> bool:
        twice = {pose: moves.get(moves[pose], ()) for pose in poses}
        return all((twice[p] if flip else twice.get(twice[p])) == p for p in poses)

    # A pack may give one of the names another meaning, which shows in its count of values.
    if not closes(guesses := {pose: guess(pose) for pose in poses}):
        by_name, guesses = (lambda props: props), {pose: pose for pose in poses}
    if not shaping and not flip:
        return names, guesses
    figures = {pose: figure(pose, lambda box: box) for pose in poses}
    found = {pose: nearest(pose) for pose in poses}
    return names, found if closes(found) else guesses


def _moved(blocks: Blocks, state: State, flip: bool) -> State:
    if not state.props:
        return state
    if "facing" in state.props and not flip and state.block.props.get("facing", 4) == 4:
        return blocks.changed(state, **_turn_props(state.props))  # shapes are drawn by it
    names, moves = _moves(blocks, state.id, flip)
    pose = moves[tuple(state.props[name] for name in names)]
    return blocks.changed(state, **dict(zip(names, pose, strict=True)))


def turned(blocks: Blocks, state: State, quarters: int = 1) -> State:
    """Anticlockwise, seen from above."""
    for _ in range(quarters % 4):
        state = _moved(blocks, state, flip=False)
    return state


def flipped(blocks: Blocks, state: State, axis: int = 0) -> State:
    """East for west; or, with `axis` 1, north for south."""
    return turned(blocks, _moved(blocks, state, flip=True), 2 * axis)
