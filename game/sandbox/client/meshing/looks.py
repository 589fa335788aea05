"""Tables that tell the mesher how each state looks, and the format of a vertex.

A vertex is three 32-bit words, unpacked by `render/shaders/land.vert`:

    place  x, y (10 bits each) and z (12), in sixteenths of a block from the mesh's corner
    look   texture (12), face (3), motion (3), texture shift u, v (4 each), turn (2),
           corner (2)
    light  a byte each of sky, red, green and blue, 0 to 60; the top two bits count blocked corners

Texture coordinates follow from the place, so faces can be merged freely.
"""

from collections.abc import Hashable, Iterable, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from game.engine.errors import PlayerError
from game.sandbox.client.meshing.faces import (
    FACE_AXES,
    NO_RUN,
    buried,
    face_corners,
    run_axis,
    wall_mask,
)
from game.sandbox.voxels.arrays import DOWN, FACING_FACES, UP, Array
from game.sandbox.voxels.blocks import MAX_TEXTURES, SOAKED, Blocks, State
from game.sandbox.voxels.shapes import Box
from models_procedural.sandbox.textures import texture

FACE_SHIFT, MOTION_SHIFT, SLIDE_SHIFT, TURN_SHIFT, CORNER_SHIFT = 12, 15, 18, 26, 28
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
    sides = {UP: block.top, DOWN: block.bottom or block.top, front: block.front}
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


def _facing_bits(state: State, face: int) -> int:
    turn = state.props.get("facing", 0) if face in (UP, DOWN) else 0
    return face << FACE_SHIFT | turn << TURN_SHIFT


def _places(corners: Iterable[Sequence[float]]) -> list[int]:
    return [int(x) + (int(y) << 10) + (int(z) << 20) for x, y, z in corners]


class _Outline(NamedTuple):
    """The quads of what is not a cube.

    Each is a row: four places, look bits, which of the state's textures it wears, its side, the
    axis along which it can be joined, and the mask of the cell's wall that it lies in.
    """

    quads: Array
    covers: Sequence[int] = (0,) * 6  # the mask of each wall that cannot be seen through


def _boxes(state: State, solid: bool) -> _Outline:
    rows, covers = [], [0] * 6
    hiding = [piece.box for piece in state.pieces] if solid else []
    for box, unslid, override in state.pieces:
        for face, places, slide, run, wall, cover in _box_faces(box, unslid):
            if wall or not buried(box, face, hiding):
                coat = 6 + OVERRIDES.index(override) if override else face
                look, side = _facing_bits(state, face) | slide, ANY_SIDE if state.liquid else face
                rows.append((*places, look, coat, side, NO_RUN if state.liquid else run, wall))
                covers[face] |= cover * solid
    return _Outline(np.array(rows, np.uint64).reshape(-1, 9), covers)


@cache
def _box_faces(box: Box, unslid: Box) -> list[tuple[int, list[int], int, int, int, int]]:
    faces = []
    for face, (u, v) in enumerate(FACE_AXES):
        if box[u] != box[u + 3] and box[v] != box[v + 3]:
            shift_u, shift_v = (int(unslid[axis] - box[axis]) % 16 for axis in (u, v))
            places = _places(face_corners(box, face))
            slide = (shift_u | shift_v << 4) << SLIDE_SHIFT
            wall, cover = (wall_mask(box, face, covered=wholly) for wholly in (False, True))
            faces.append((face, places, slide, run_axis(box, face), wall, cover))
    return faces


def _cards(state: State) -> _Outline:
    """A plant's two cards, cut down to what is drawn on them, for empty pixels cost as much."""
    drawn = texture(face_texture(state, 0))[..., 3] > 127
    columns, top = np.flatnonzero(drawn.any(axis=0)), 16 - int(drawn.any(axis=1).argmax())
    left, right = (int(columns[0]), int(columns[-1]) + 1) if len(columns) else (0, 16)
    cards = (
        ((left, near, 0), (right, far, 0), (right, far, top), (left, near, top))
        for near, far in ((left, right), (16 - left, 16 - right))
    )
    rows = [(*_places(card), CROSSED_FACE << FACE_SHIFT, 0, ANY_SIDE, NO_RUN, 0) for card in cards]
    return _Outline(np.array(rows, np.uint64))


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
        self._outlines: dict[Hashable, _Outline] = {}
        leaves = next(s.number for s in blocks.states.values() if s.block.look == "leaves")
        shaped: list[Array] = []
        coats: list[list[int]] = []
        quads = 0
        twins: dict[int, int] = {}  # a soaked state looks like its dry one
        for number, state in blocks.states.items():
            self.soaked[number] = state.soaked
            if SOAKED in state.props:
                twins[number] = blocks.changed(state, soaked=0).number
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
                outline = _cards(state) if state.shape.crossed else self._outline(state)
                shaped.append(outline.quads)
                self.covers[number] = outline.covers
                coats.append(self._coat(state))
                self.quad_count[number], self.first_quad[number] = len(shaped[-1]), quads
                quads += len(shaped[-1])
        for table in (self.faces, self.family):
            table[blocks.spare_numbers] = table[blocks["unknown"].number]
        for column in (self.passes, self.covers, self.first_quad, self.quad_count):
            column[list(twins)] = column[list(twins.values())]
        rows = np.concatenate(shaped)
        look, coat, sides, runs, walls = rows[:, 4:].T
        owners = np.repeat(np.arange(len(shaped)), [len(each) for each in shaped])
        self.quad_places, self.quad_walls = rows[:, :4].astype(np.uint32), walls.copy()
        self.quad_sides, self.quad_runs = sides.astype(np.uint8), runs.astype(np.uint8)
        self.quad_looks = look.astype(np.uint32) | np.array(coats, np.uint32)[owners, coat]

    def layer(self, recipe: str) -> int:
        if recipe not in self.layers and len(self.layers) == MAX_TEXTURES:
            raise PlayerError(f"方块贴图太多了，最多 {MAX_TEXTURES} 张。")
        return self.layers.setdefault(recipe, len(self.layers))

    def _coat(self, state: State) -> list[int]:
        """Layer and motion for each of the six faces, then for each of OVERRIDES."""
        block, motion = state.block, _motion(state) << MOTION_SHIFT
        if not (block.top or block.bottom or block.front):
            return [self.layer(face_texture(state, 0)) | motion] * (6 + len(OVERRIDES))
        recipes = [face_texture(state, face) for face in range(6)]
        recipes += [face_texture(state, 0, override) for override in OVERRIDES]
        return [self.layer(recipe) | motion for recipe in recipes]

    def _outline(self, state: State) -> _Outline:
        """Whatever it is made of, so many blocks share each."""
        solid = _pass(state) is Pass.SOLID and not state.liquid
        key = (state.block.shape, solid, *state.props.items())
        if key not in self._outlines:
            self._outlines[key] = _boxes(state, solid)
        return self._outlines[key]


@lru_cache(1)
def looks_of(blocks: Blocks) -> Looks:
    return Looks(blocks)
