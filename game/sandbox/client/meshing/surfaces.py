"""The outside of a loose box of blocks, as textured quads: for ghosts, thumbnails and exports."""

from typing import NamedTuple

import numpy as np

from game.engine.errors import PlayerError
from game.sandbox.client.meshing.faces import FACE_AXES, face_corners
from game.sandbox.client.meshing.looks import (
    CROSSED_FACE,
    FACE_SHIFT,
    MIRROR_SHIFT,
    MOTION_SHIFT,
    SLIDE_SHIFT,
    TURN_SHIFT,
    Looks,
    Motion,
)
from game.sandbox.voxels.arrays import NORMALS, UP, Array, expand, flat_steps
from game.sandbox.voxels.blocks import MAX_TEXTURES, OPAQUE

MOST_QUADS = 2_000_000
# By face; a plant's cards are lit as if they faced up.
FACE_NORMALS = np.array([*NORMALS, NORMALS[UP]], np.float32)
TEXTURE_AXES = np.array([*FACE_AXES, (0, 2)])
MIRRORED = (1, 2)  # faces on which u would run leftwards


class TooDetailedError(PlayerError):
    def __init__(self) -> None:
        super().__init__(f"这份蓝图的表面太复杂了，最多 {MOST_QUADS // 10_000} 万个面。")


class Surface(NamedTuple):
    corners: Array  # [quad, corner, xyz] in blocks, anticlockwise from outside
    looks: Array  # each quad's look word, as in `looks.py`
    states: Array  # the number of the block that each belongs to

    @property
    def layers(self) -> Array:
        return self.looks & MAX_TEXTURES - 1

    @property
    def faces(self) -> Array:
        return self.looks >> FACE_SHIFT & 7

    @property
    def cards(self) -> Array:
        """Those that are seen from both sides."""
        return np.equal(self.faces, CROSSED_FACE)

    @property
    def glowing(self) -> Array:
        return np.isin(self.looks >> MOTION_SHIFT & 7, (Motion.GLOWING, Motion.MOLTEN))

    def uvs(self) -> Array:
        """[quad, corner, uv], with v upwards. Textures repeat."""
        uvs = np.take_along_axis(self.corners, TEXTURE_AXES[self.faces][:, None], axis=2)
        slides = self.looks[:, None] >> np.array((SLIDE_SHIFT, SLIDE_SHIFT + 4)) & 15
        uvs += slides[:, None] / 16
        for turn in (1, 2, 3):
            turned = (self.looks >> TURN_SHIFT & 3) >= turn
            uvs[turned] = uvs[turned, :, ::-1] * (1, -1)
        uvs[np.isin(self.faces, MIRRORED) ^ (self.looks >> MIRROR_SHIFT & 1 > 0), :, 0] *= -1
        return uvs


def _rectangles(states: Array, at: Array, face: int, looks: Looks) -> Surface:
    """Joins cubes' faces into runs, and runs that lie side by side into rectangles."""
    (u, v), w = FACE_AXES[face], face // 2
    size = np.ones_like(at)
    for along, across in ((u, v), (v, u)):
        order = np.lexsort((at[:, along], at[:, across], at[:, w]))
        states, at, size = states[order], at[order], size[order]
        step = np.eye(3, dtype=at.dtype)[along]
        joined = (at[1:] - at[:-1] == step).all(axis=1) & (states[1:] == states[:-1])
        starts = np.flatnonzero(np.append(True, ~joined | (size[1:, across] != size[:-1, across])))
        lengths = np.diff(starts, append=len(at))
        states, at, size = states[starts], at[starts], size[starts]
        size[:, along] = lengths
    unit = np.array(face_corners((0, 0, 0, 1, 1, 1), face), np.float32)
    corners = (at[:, None] + unit * size[:, None]).astype(np.float32)
    return Surface(corners, looks.faces[states, face], states)


def surface(numbers: Array, looks: Looks) -> Surface:
    """Of state numbers as [z, y, x]. Faces that are hidden by a neighbour are left out."""
    volume = np.pad(numbers, 1)
    flat, steps = volume.ravel(), flat_steps(volume)
    family = looks.family[flat]

    def positions(cells: Array) -> Array:
        return np.stack(np.unravel_index(cells, volume.shape)[::-1], axis=1).astype(np.int32) - 1

    parts, total = [], 0
    for face, step in enumerate(steps.tolist()):
        bare = (family != 0) & (np.roll(flat, -step) < OPAQUE) & (np.roll(family, -step) != family)
        if np.count_nonzero(bare) > MOST_QUADS:
            raise TooDetailedError
        if len(cells := np.flatnonzero(bare)):
            parts.append(_rectangles(flat[cells], positions(cells), face, looks))
            total += len(parts[-1].looks)
    cells = np.flatnonzero((looks.quad_count > 0)[flat])
    counts = looks.quad_count[flat[cells]]
    if total + counts.sum() > MOST_QUADS:
        raise TooDetailedError
    owners, rows = expand(looks.first_quad[flat[cells]], counts)
    words, walls = looks.quad_looks[rows], looks.quad_walls[rows]
    faces = np.minimum(words >> FACE_SHIFT & 7, 5)
    beyond = flat[cells[owners] + steps[faces]]
    seen = (walls == 0) | ((beyond < OPAQUE) & (walls & ~looks.covers[beyond, faces ^ 1] != 0))
    places = looks.quad_places[rows[seen]][..., None] >> np.array((0, 10, 20), np.uint32) & 1023
    corners = places / np.float32(16) + positions(cells[owners[seen]])[:, None]
    parts.append(Surface(corners.astype(np.float32), words[seen], flat[cells[owners[seen]]]))
    return Surface(*(np.concatenate(column) for column in zip(*parts, strict=True)))
