"""Tables that tell the mesher how each state looks, and the format of a vertex.

A vertex is three 32-bit words, unpacked by `render/shaders/land.vert`:

    place  x, y (10 bits each) and z (12), in sixteenths of a block from the tile's corner
    look   texture layer (10), face (3), motion (3), texture shift u, v (4 each), turn (2),
           corner (2), not a cube (1)
    light  a byte each of sky, red, green and blue, 0 to 60; the top two bits count blocked corners

Texture coordinates follow from the place, so faces can be merged freely.
"""

from collections.abc import Hashable, Iterable, Sequence
from enum import IntEnum

import numpy as np

from game.engine.errors import PlayerError
from game.sandbox.world.arrays import DOWN, FACING_FACES, UP, Array
from game.sandbox.world.blocks import Blocks, State
from game.sandbox.world.shapes import Box
from models_procedural.sandbox.textures import texture

MAX_TEXTURES = 1024
FACE_SHIFT, MOTION_SHIFT, SLIDE_SHIFT, TURN_SHIFT, CORNER_SHIFT = 10, 13, 16, 24, 26
CROSSED_FACE = 6
OVERRIDES = ("top", "bottom", "front")  # textures that a part of a shape can ask for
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


def _facing_bits(state: State, face: int) -> int:
    turn = state.props.get("facing", 0) if face in (UP, DOWN) else 0
    return face << FACE_SHIFT | turn << TURN_SHIFT


def _places(corners: Iterable[Sequence[float]]) -> list[int]:
    return [int(x) + (int(y) << 10) + (int(z) << 20) for x, y, z in corners]


def _cards(state: State) -> Array:
    """A plant's two cards, cut down to what is drawn on them, for empty pixels cost as much."""
    drawn = texture(face_texture(state, 0))[..., 3] > 127
    columns, top = np.flatnonzero(drawn.any(axis=0)), 16 - int(drawn.any(axis=1).argmax())
    left, right = (int(columns[0]), int(columns[-1]) + 1) if len(columns) else (0, 16)
    cards = (
        ((left, near, 0), (right, far, 0), (right, far, top), (left, near, top))
        for near, far in ((left, right), (16 - left, 16 - right))
    )
    return np.array(
        [(*_places(card), CROSSED_FACE << FACE_SHIFT, 0, -1, ANY_SIDE) for card in cards]
    )


class Looks:
    """Tables by state number, and by quad for what is not a cube.

    While they are built, a quad is a row: four places, look bits, which of the state's textures it
    wears, the face of the cell that it touches, and its side.
    """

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
        self._outlines: dict[Hashable, Array] = {}
        leaves = next(s.number for s in blocks.states.values() if s.block.look == "leaves")
        shaped: list[Array] = []
        coats: list[list[int]] = []
        quads = 0
        for number, state in blocks.states.items():
            self.passes[number] = _pass(state)
            if state.liquid:
                self.liquid[number] = blocks[state.id].number
                self.fill[number] = 16 if _is_cube(state) else state.pieces[0].box[5]
            if _is_cube(state):
                kin = leaves if state.block.look == "leaves" else blocks[state.id].number
                self.family[number] = kin
                self.faces[number] = [
                    coat | _facing_bits(state, face)
                    for face, coat in enumerate(self._coat(state)[:6])
                ]
            elif state.block.look != "none":
                shaped.append(_cards(state) if state.shape.crossed else self._outline(state))
                coats.append(self._coat(state))
                self.quad_count[number], self.first_quad[number] = len(shaped[-1]), quads
                quads += len(shaped[-1])
        for table in (self.faces, self.family):
            table[blocks.spare_numbers] = table[blocks["unknown"].number]
        places, look, coat, self.quad_touching, sides = np.split(
            np.concatenate(shaped), [4, 5, 6, 7], axis=1
        )
        self.quad_touching = self.quad_touching.ravel()  # the cell's face that it lies in, or -1
        owners = np.repeat(np.arange(len(shaped)), [len(each) for each in shaped])
        self.quad_places, self.quad_sides = places.astype(np.uint32), sides.ravel().astype(np.uint8)
        self.quad_looks = (look.ravel() | np.array(coats)[owners, coat.ravel()]).astype(np.uint32)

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

    def _outline(self, state: State) -> Array:
        """A shape's quads, whatever it is made of; many blocks share each."""
        key = (state.block.shape, *state.props.items())
        if key not in self._outlines:
            rows = []
            for box, unslid, override in state.pieces:
                for face, (u, v) in enumerate(FACE_AXES):
                    if box[u] == box[u + 3] or box[v] == box[v + 3]:
                        continue
                    shift_u, shift_v = (int(unslid[axis] - box[axis]) % 16 for axis in (u, v))
                    look = _facing_bits(state, face) | (shift_u | shift_v << 4) << SLIDE_SHIFT
                    coat = 6 + OVERRIDES.index(override) if override else face
                    gap = box[face // 2] if face % 2 else 16 - box[face // 2 + 3]
                    side = ANY_SIDE if state.liquid else face
                    rows.append(
                        (*_places(face_corners(box, face)), look, coat, -1 if gap else face, side)
                    )
            self._outlines[key] = np.array(rows, np.int64).reshape(-1, 8)
        return self._outlines[key]
