"""Tables that tell the mesher how each state looks, and the format of a vertex.

A vertex is three 32-bit words, unpacked by `render/shaders/land.vert`:

    place  x, y (10 bits each) and z (12), in sixteenths of a block from the tile's corner
    look   texture layer (10), face (3), motion (3), texture shift u, v (4 each), turn (2),
           corner (2), not a cube (1)
    light  a byte each of sky, red, green and blue, 0 to 60; the top two bits count blocked corners

Texture coordinates follow from the place, so faces can be merged freely.
"""

from enum import IntEnum

import numpy as np

from game.engine.errors import PlayerError
from game.sandbox.world.arrays import DOWN, FACING_FACES, UP
from game.sandbox.world.blocks import Blocks, State
from game.sandbox.world.shapes import Box
from models_procedural.sandbox.textures import texture

MAX_TEXTURES = 1024
FACE_SHIFT, MOTION_SHIFT, SLIDE_SHIFT, TURN_SHIFT, CORNER_SHIFT = 10, 13, 16, 24, 26
CROSSED_FACE = 6
ANY_SIDE = 6  # the group of quads that cannot be dropped for facing away
PLACE_WEIGHTS = np.array([1, 1 << 10, 1 << 20])

# The axes along which a face's u and v run, and its corners in them, anticlockwise from outside.
FACE_AXES = ((1, 2), (1, 2), (0, 2), (0, 2), (0, 1), (0, 1))
FORWARDS, BACKWARDS = ((0, 0), (1, 0), (1, 1), (0, 1)), ((0, 0), (0, 1), (1, 1), (1, 0))
FACE_CORNERS = (FORWARDS, BACKWARDS, BACKWARDS, FORWARDS, FORWARDS, BACKWARDS)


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


def face_texture(state: State, face: int, override: str = "") -> str:
    block = state.block
    front = FACING_FACES[state.props.get("facing", 0)]
    sides = {UP: block.top, DOWN: block.bottom or block.top, front: block.front}
    recipe: str = (getattr(block, override) if override else sides.get(face)) or block.texture
    return recipe.format_map(state.props) if "{" in recipe else recipe


def face_corners(box: Box, face: int) -> list[list[float]]:
    corners = []
    for ends in FACE_CORNERS[face]:
        corner = [box[face // 2 + (0 if face % 2 else 3)]] * 3
        for axis, end in zip(FACE_AXES[face], ends, strict=True):
            corner[axis] = box[axis + 3 * end]
        corners.append(corner)
    return corners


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
        return Motion.MOLTEN if any(state.light) else Motion.FLOWING
    if any(state.light):
        return Motion.GLOWING
    return Motion.ROOTED if state.block.sways and state.shape.crossed else Motion.STILL


class Looks:
    """Every table is indexed by state number."""

    def __init__(self, blocks: Blocks) -> None:
        self.layers: dict[str, int] = {"plain #ffffff": 0}  # texture recipe to array layer
        self.water, self.darkness = blocks["water"].number, blocks["darkness"].number
        size = 1 << 16
        self.faces = np.zeros((size, 6), np.uint32)  # a cube's look words
        self.family = np.zeros(size, np.uint16)  # cubes of one family hide each other; 0: no cube
        self.passes = np.zeros(size, np.uint8)
        self.liquid = np.zeros(size, np.uint16)  # the number of its source state
        self.fill = np.zeros(size, np.uint8)  # of a liquid, in sixteenths
        self.first_quad, self.quad_count = np.zeros(size, np.int32), np.zeros(size, np.int32)
        self._quads: list[tuple[list[list[float]], int, int, int]] = []
        leaves = next(s.number for s in blocks.states.values() if s.block.look == "leaves")
        for number, state in blocks.states.items():
            self.passes[number] = _pass(state)
            if state.liquid:
                self.liquid[number] = blocks[state.id].number
                self.fill[number] = 16 if _is_cube(state) else state.pieces[0].box[5]
            if _is_cube(state):
                kin = leaves if state.block.look == "leaves" else blocks[state.id].number
                self.family[number] = kin
                self.faces[number] = [self._look(state, face) for face in range(6)]
            elif state.block.look != "none":
                self.first_quad[number] = len(self._quads)
                self._add_shape(state)
                self.quad_count[number] = len(self._quads) - self.first_quad[number]
        for table in (self.faces, self.family):
            table[blocks.spare_numbers] = table[blocks["unknown"].number]
        corners, look, touching, side = zip(*self._quads, strict=True)
        self.quad_corners = np.array(corners, np.int64)  # [quad, corner, axis], in sixteenths
        self.quad_places = (self.quad_corners * PLACE_WEIGHTS).sum(axis=2).astype(np.uint32)
        self.quad_looks = np.array(look, np.uint32)
        self.quad_touching = np.array(touching)  # the cell's face that it lies in, or -1
        self.quad_sides = np.array(side, np.uint8)

    def layer(self, recipe: str) -> int:
        if recipe not in self.layers and len(self.layers) == MAX_TEXTURES:
            raise PlayerError(f"方块贴图太多了，最多 {MAX_TEXTURES} 张。")
        return self.layers.setdefault(recipe, len(self.layers))

    def _look(self, state: State, face: int, override: str = "") -> int:
        turn = state.props.get("facing", 0) if face in (UP, DOWN) else 0
        layer = self.layer(face_texture(state, face, override))
        return layer | face << FACE_SHIFT | _motion(state) << MOTION_SHIFT | turn << TURN_SHIFT

    def _add_shape(self, state: State) -> None:
        if state.shape.crossed:
            look = self._look(state, CROSSED_FACE)
            # The cards are cut down to what is drawn on them, for empty pixels cost as much.
            drawn = texture(face_texture(state, CROSSED_FACE))[..., 3] > 127
            columns, top = np.flatnonzero(drawn.any(axis=0)), 16 - int(drawn.any(axis=1).argmax())
            left, right = (int(columns[0]), int(columns[-1]) + 1) if len(columns) else (0, 16)
            for near, far in ((left, right), (16 - left, 16 - right)):
                card: list[list[float]] = [
                    [left, near, 0],
                    [right, far, 0],
                    [right, far, top],
                    [left, near, top],
                ]
                self._quads.append((card, look, -1, ANY_SIDE))
            return
        for box, unslid, override in state.pieces:
            for face, (u, v) in enumerate(FACE_AXES):
                if box[u] == box[u + 3] or box[v] == box[v + 3]:
                    continue
                shift_u, shift_v = (int(unslid[axis] - box[axis]) % 16 for axis in (u, v))
                look = self._look(state, face, override) | (shift_u | shift_v << 4) << SLIDE_SHIFT
                plane = box[face // 2] if face % 2 else 16 - box[face // 2 + 3]
                side = ANY_SIDE if state.liquid else face
                self._quads.append((face_corners(box, face), look, -1 if plane else face, side))
