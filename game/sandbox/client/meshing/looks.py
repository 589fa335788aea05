"""Tables that tell the mesher how each state looks, and the format of a vertex.

A vertex is three 32-bit words, unpacked by `render/shaders/land.vert`:

    place  x, y (10 bits each) and z (12), in sixteenths of a block from the mesh's corner
    look   texture (12), face (3), motion (3), texture shift u, v (4 each), turn (2),
           corner (2), mirrored (1)
    light  a byte each of sky, red, green and blue, 0 to 60; the top two bits count blocked corners

Texture coordinates follow from the place, so faces can be merged freely.
"""

from collections.abc import Hashable, Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any

import numpy as np

from game.engine.cache import cached
from game.engine.errors import PlayerError
from game.sandbox.client.meshing.faces import (
    FACE_AXES,
    FACE_CORNERS,
    NO_RUN,
    buried,
    planes,
    run_axes,
    turned,
    wall_masks,
    with_bars,
)
from game.sandbox.voxels.arrays import DOWN, FACING_FACES, UP, Array, expand
from game.sandbox.voxels.blocks import MAX_TEXTURES, SOAKED, Blocks, State
from game.sandbox.voxels.shapes import unturned
from models_procedural.sandbox.textures import texture

FACE_SHIFT, MOTION_SHIFT, SLIDE_SHIFT, TURN_SHIFT, CORNER_SHIFT = 12, 15, 18, 26, 28
MIRROR_SHIFT = 30  # only for shapes
CROSSED_FACE = 6
OVERRIDES = ("top", "bottom", "front")  # textures that a part of a shape can ask for
ANY_SIDE = 6  # the group of quads that cannot be dropped for facing away
PLACE_WEIGHTS = np.array([1, 1 << 10, 1 << 20])


class Pass(IntEnum):
    SOLID = 0
    CUTOUT = 1  # has holes
    PLANT = 2  # has holes, and is seen from both sides
    WATER = 3
    LEAVES = 4  # drawn as CUTOUT nearby, and as SOLID further off


class Motion(IntEnum):
    STILL = 0
    ROOTED = 1  # its upper end sways
    FLOWING = 2
    GLOWING = 3
    MOLTEN = 4
    RUSHING = 5  # water that is not a source; it foams
    DRIFTING = 7  # a sea plant; all of it moves, so that a stack of them stays joined


def face_texture(state: State, face: int, override: str = "") -> str:
    block = state.block
    front = FACING_FACES[state.props.get("facing", 0)]
    up = (UP, 0, 2)[state.props.get("axis", 0) % 3]
    sides = {front: block.front, up: block.top, up ^ 1: block.bottom or block.top}
    recipe: str = (getattr(block, override) if override else sides.get(face)) or block.texture
    return recipe.format_map(state.props) if "{" in recipe else recipe


def _is_cube(state: State) -> bool:
    if state.liquid:
        return state.props["level"] == 0 or bool(state.props["falling"])
    return state.block.shape == "cube" and state.block.look != "none"


def _pass(state: State) -> Pass:
    if state.liquid and not any(state.light):
        return Pass.WATER
    if state.shape.crossed:
        return Pass.PLANT
    return {"cutout": Pass.CUTOUT, "leaves": Pass.LEAVES}.get(state.block.look, Pass.SOLID)


def _motion(state: State) -> Motion:
    if state.liquid:
        moving = Motion.RUSHING if any(state.props.values()) else Motion.FLOWING
        return Motion.MOLTEN if any(state.light) else moving
    if any(state.light):
        return Motion.GLOWING
    if state.block.sways and state.block.aquatic:
        return Motion.DRIFTING
    return Motion.ROOTED if state.block.sways and state.shape.crossed else Motion.STILL


def turn_of(state: State, face: int) -> int:
    """The quarter turns of a face's texture: with its block's facing, or along its axis."""
    if axis := state.props.get("axis"):
        return int(FACE_AXES[face][0] == axis - 1)
    return state.props.get("facing", 0) if face in (UP, DOWN) else 0


def is_mirrored(state: State, face: int) -> bool:
    """A door's picture has its handle on the right, where the hinge must not be."""
    if face >= UP or not (state.props.get("handle") and "hinge" in state.props):
        return False
    side = (FACING_FACES.index(face) - state.props.get("facing", 0)) % 4
    return side in (3, 2 * state.props["hinge"])


def _facing_bits(state: State, face: int) -> int:
    mirrored = is_mirrored(state, face)
    return face << FACE_SHIFT | turn_of(state, face) << TURN_SHIFT | mirrored << MIRROR_SHIFT


def _places(corners: Iterable[Sequence[float]]) -> list[int]:
    return [int(x) + (int(y) << 10) + (int(z) << 20) for x, y, z in corners]


def _is_solid(state: State) -> bool:
    return _pass(state) is Pass.SOLID and not state.liquid


def _box_quads(states: list[State]) -> tuple[Array, Array, Array]:
    """For all these states at once: their quads, how many each has, and the walls that each covers.

    A quad is a row: four places, look bits, which of the state's textures it wears, its side, the
    axis along which it can be joined, the mask of the cell's wall that it lies in, and whether it
    ends a box that goes from wall to wall, and so is hidden by the same state next door.
    """
    northward: dict[Hashable, Array] = {}
    parts = []
    for state in states:
        key = (state.block.shape, _is_solid(state), *(state.props | {"facing": 0}).items())
        if key not in northward:
            found = unturned(state.shape, state.props)
            found = with_bars(found) if _is_solid(state) else found
            rows = [(*box, *unslid, ("", *OVERRIDES).index(coat)) for box, unslid, coat in found]
            northward[key] = np.array(rows, np.float32).reshape(-1, 13)
        parts.append(northward[key])
    counts, table = np.array([len(each) for each in parts]), np.concatenate(parts)
    owners = np.repeat(np.arange(len(states)), counts)
    facts = [(s.props.get("facing", 0), _is_solid(s), s.liquid) for s in states]
    quarters, solid, liquid = np.array(facts)[owners].T
    bits = np.array([[_facing_bits(state, face) for face in range(6)] for state in states])
    boxes, unslid = turned(table[:, :6], quarters), turned(table[:, 6:12], quarters)
    shifts, coats = (unslid - boxes).astype(int) % 16, table[:, 12].astype(int)
    hidden, covers = buried(boxes, counts) & (solid > 0), np.zeros((len(states), 6), np.uint64)
    quads, drawn = np.zeros((len(boxes), 6, 10), np.uint64), np.zeros((len(boxes), 6), bool)
    for face, (u, v) in enumerate(FACE_AXES):
        level = planes(boxes, face).astype(int) * PLACE_WEIGHTS[face // 2]
        for corner, (right, up) in enumerate(FACE_CORNERS[face]):
            ends = boxes[:, [u + 3 * right, v + 3 * up]].astype(int)
            quads[:, face, corner] = level + ends @ PLACE_WEIGHTS[[u, v]]
        quads[:, face, 4] = bits[owners, face] | (shifts[:, u] | shifts[:, v] << 4) << SLIDE_SHIFT
        quads[:, face, 5] = np.where(coats, 5 + coats, face)
        quads[:, face, 6] = np.where(liquid, ANY_SIDE, face)
        quads[:, face, 7] = np.where(liquid, NO_RUN, run_axes(boxes, face))
        quads[:, face, 8] = walls = wall_masks(boxes, face, covered=False)
        through = (boxes[:, face // 2] == 0) & (boxes[:, face // 2 + 3] == 16)
        quads[:, face, 9] = through & (solid > 0)
        flat = (boxes[:, u] == boxes[:, u + 3]) | (boxes[:, v] == boxes[:, v + 3])
        drawn[:, face] = ~flat & ((walls > 0) | ~hidden[face])
        hides = drawn[:, face] & (solid > 0)
        covered = wall_masks(boxes[hides], face, covered=True)
        np.bitwise_or.at(covers[:, face], owners[hides], covered)
    return quads[drawn], np.bincount(owners, drawn.sum(axis=1), len(states)).astype(int), covers


def _cards(state: State) -> Array:
    """A plant's two cards, cut down to what is drawn on them, for empty pixels cost as much."""
    drawn = texture(face_texture(state, 0))[..., 3] > 127
    columns, top = np.flatnonzero(drawn.any(axis=0)), 16 - int(drawn.any(axis=1).argmax())
    left, right = (int(columns[0]), int(columns[-1]) + 1) if len(columns) else (0, 16)
    cards = (
        ((left, near, 0), (right, far, 0), (right, far, top), (left, near, top))
        for near, far in ((left, right), (16 - left, 16 - right))
    )
    rest = CROSSED_FACE << FACE_SHIFT, 0, ANY_SIDE, NO_RUN, 0, False
    return np.array([(*_places(card), *rest) for card in cards], np.uint64)


class Looks:
    """Tables by state number, and by quad for what is not a cube."""

    def __init__(self, blocks: Blocks) -> None:
        self.layers: dict[str, int] = {"plain #ffffff": 0}  # texture recipe to array layer
        self.water, self.darkness = blocks["water"].number, blocks["darkness"].number
        self.rock = blocks["stone"].number
        size = 1 << 16
        self.faces = np.zeros((size, 6), np.uint32)  # a cube's look words
        self.family = np.zeros(size, np.uint16)  # cubes of one family hide each other; 0: no cube
        self.passes = np.zeros(size, np.uint8)
        self.liquid = np.zeros(size, np.uint16)  # the number of its source state
        self.fill = np.zeros(size, np.uint8)  # of a liquid's top cell, in sixteenths
        self.soaked = np.zeros(size, bool)
        self.first_quad, self.quad_count = np.zeros(size, np.int32), np.zeros(size, np.int32)
        self.covers = np.zeros((size, 6), np.uint64)
        self._coats: dict[Hashable, list[int]] = {}
        leaves = next(s.number for s in blocks.states.values() if s.block.look == "leaves")
        shaped: list[State] = []
        twins: dict[int, int] = {}  # a soaked state looks like its dry one
        for number, state in blocks.states.items():
            self.soaked[number] = state.soaked
            if SOAKED in state.props:
                twins[number] = blocks.dry[number]
                continue
            self.passes[number] = _pass(state)
            if state.liquid:
                self.liquid[number] = blocks[state.id].number
                self.fill[number] = state.pieces[0].box[5]
            if _is_cube(state):
                kin = leaves if state.block.look == "leaves" else blocks[state.id].number
                self.family[number] = kin
                self.faces[number] = [
                    coat | _facing_bits(state, face)
                    for face, coat in enumerate(self._coat(state)[:6])
                ]
            elif state.block.look != "none":
                shaped.append(state)
        self._add_quads(shaped)
        for table in (self.faces, self.family):
            table[blocks.spare_numbers] = table[blocks["unknown"].number]
        for column in (self.passes, self.covers, self.first_quad, self.quad_count):
            column[list(twins)] = column[list(twins.values())]
        del self._coats  # what is left is cached on disk, so it must be arrays and plain values

    def _add_quads(self, states: list[State]) -> None:
        """States of one shape share an outline, whatever they are made of."""
        states = sorted(states, key=lambda state: state.shape.crossed)
        boxed, chosen = [state for state in states if not state.shape.crossed], []
        outlines: dict[Hashable, int] = {}
        models: list[State] = []
        for state in boxed:
            key = (state.block.shape, state.block.look, *state.props.items())
            if key not in outlines:
                outlines[key] = len(models)
                models.append(state)
            chosen.append(outlines[key])
        rows, counts, covers = _box_quads(models)
        self.covers[[state.number for state in boxed]] = covers[chosen]
        cards = [_cards(state) for state in states[len(boxed) :]]
        chosen += range(len(models), len(models) + len(cards))
        rows, counts = np.concatenate([rows, *cards]), np.append(counts, [2] * len(cards))
        owners, quads = expand((np.cumsum(counts) - counts)[chosen], counts := counts[chosen])
        numbers = [state.number for state in states]
        self.quad_count[numbers], self.first_quad[numbers] = counts, np.cumsum(counts) - counts
        look, coat, sides, runs, walls, ends = rows[:, 4:].T
        self.quad_ends = ends.astype(bool)[quads]
        self.quad_places, self.quad_walls = (
            rows[:, :4].astype(np.uint32).take(quads, 0),
            walls[quads],
        )
        self.quad_sides, self.quad_runs = (each.astype(np.uint8)[quads] for each in (sides, runs))
        coats = np.array([self._coat(state) for state in states], np.uint32)
        self.quad_looks = (
            look.astype(np.uint32)[quads] | coats[owners, coat.astype(np.uint8)[quads]]
        )

    def layer(self, recipe: str) -> int:
        if recipe not in self.layers and len(self.layers) == MAX_TEXTURES:
            raise PlayerError(f"方块贴图太多了，最多 {MAX_TEXTURES} 张。")
        return self.layers.setdefault(recipe, len(self.layers))

    def _coat(self, state: State) -> list[int]:
        """Layer and motion for each of the six faces, then for each of OVERRIDES."""
        block, props = state.block, state.props
        varies = state.liquid or "{" in block.texture + block.top + block.bottom + block.front
        pose = props.get("facing") if block.front else 0, props.get("axis"), state.light
        if (key := state.name if varies else (state.id, pose)) not in self._coats:
            self._coats[key] = self._new_coat(state)
        return self._coats[key]

    def _new_coat(self, state: State) -> list[int]:
        block, motion = state.block, _motion(state) << MOTION_SHIFT
        if not (block.top or block.bottom or block.front):
            return [self.layer(face_texture(state, 0)) | motion] * (6 + len(OVERRIDES))
        recipes = [face_texture(state, face) for face in range(6)]
        recipes += [face_texture(state, 0, override) for override in OVERRIDES]
        return [self.layer(recipe) | motion for recipe in recipes]


@lru_cache(1)
def looks_of(blocks: Blocks) -> Looks:
    looks, sources = Looks.__new__(Looks), (blocks.declared, blocks.shapes)
    vars(looks).update(cached("looks", dict[str, Any], lambda: vars(Looks(blocks)), sources))
    return looks
