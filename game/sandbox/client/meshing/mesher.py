"""Turns a box of states and its light into quads, with no loop over cells.

Boxes come with one cell of padding on every side. All six directions go through each step together.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.engine.turns import give_way
from game.sandbox.client.meshing.faces import FACE_AXES, FACE_CORNERS, WHOLE_WALL
from game.sandbox.client.meshing.flooding import flooded
from game.sandbox.client.meshing.looks import (
    ANY_SIDE,
    CORNER_SHIFT,
    FACE_SHIFT,
    PLACE_WEIGHTS,
    Looks,
    Pass,
)
from game.sandbox.client.meshing.slopes import slope
from game.sandbox.voxels.arrays import DOWN, UP, Array, Cell, expand, filled_height, flat_steps
from game.sandbox.voxels.blocks import AIR, OPAQUE

# Quads are sorted into groups, so that a tile draws only those that can face the camera. Each pass
# has the six faces, ANY_SIDE, and four lids that close its caves towards +x, -x, +y and -y.
FIRST_LID = 7
SIDES = 11
GROUPS = len(Pass) * SIDES
SURFACE_DROP = 2  # sixteenths: a liquid does not quite fill its top cell
AT_SURFACE = 1 << 31  # a mark in the look word while merging
OCCLUSION_SHIFT = 30
WALL_LIGHT = 10

_U, _V = np.array(FACE_AXES).T
_W = np.arange(6) // 2
_CORNER_U, _CORNER_V = np.array(FACE_CORNERS).transpose(2, 0, 1)
_CORNER_NUMBERS = _CORNER_U + 2 * _CORNER_V
_BOTH_WAYS = np.vstack((_CORNER_NUMBERS, np.roll(_CORNER_NUMBERS, 1, axis=1))).T.astype(np.uint32)
_SHAPE_CORNERS = _CORNER_NUMBERS[[*range(6), UP]]  # a plant's cards come after the six faces


class Mesh(NamedTuple):
    vertices: Array  # [quad, corner, word]
    starts: list[int]  # of each group, and the end
    low: int  # the heights between which it lies
    high: int
    base: int  # the height that all of them count from, since a vertex has room for only 256


class _Quads(NamedTuple):
    vertices: Array
    groups: Array


def mesh_box(
    volume: Array,
    light: Array,
    looks: Looks,
    base: int = 0,
    *,
    sealed: bool,
    smooth: bool = True,
    shapes: bool = True,
) -> Mesh:
    """A `sealed` box shows only what daylight reaches, and closes cave mouths with darkness.

    Without `smooth` light and occlusion, far more faces merge.
    """
    sunless = (light & 15) == 0
    floor, ceiling = 0, filled + 1 if (filled := filled_height(volume)) else 3
    if sealed:
        floor = max(0, int(np.argmin(sunless.reshape(len(volume), -1).all(axis=1))) - 2)
    crop = slice(max(0, min(floor, ceiling - 3)), ceiling)
    volume, light, sunless = volume[crop], light[crop], sunless[crop]
    caves = sunless & (volume < OPAQUE)
    shown = np.where(caves, np.uint16(looks.darkness), volume) if sealed else volume
    wet = flooded(shown, looks)
    cubes = _cubes(wet, volume, light, looks) if smooth else _plain_cubes(wet, light, looks)
    parts = [cubes, _shapes(shown, wet, light, looks)] if shapes else [cubes]
    if not sealed:
        parts.append(_lids(caves, looks))
    return _finish(parts, base + crop.start)


def mesh_shapes(volume: Array, light: Array, looks: Looks, corner: Cell, *, sealed: bool) -> Mesh:
    """What `mesh_box` leaves out without `shapes`, for the part of its box from `corner`."""
    if sealed:
        volume = np.where(
            ((light & 15) == 0) & (volume < OPAQUE), np.uint16(looks.darkness), volume
        )
    quads = _shapes(volume, flooded(volume, looks), light, looks)
    quads.vertices[:, :, 0] += np.uint32(16 * PLACE_WEIGHTS[:2] @ corner[:2])
    return _finish([quads], corner[2])


def mesh_far(volume: Array, light: Array, looks: Looks, base: int, skirt: Array) -> Mesh:
    """Distant land: plain cubes only. Faces that look into the `skirt` are sorted with the lids."""
    return _finish([_plain_cubes(volume, light, looks, skirt), _walls(volume, looks)], base)


def _plain_cubes(volume: Array, light: Array, looks: Looks, skirt: Array | None = None) -> _Quads:
    cells, faces = _exposed(volume, looks)
    beyond = cells + flat_steps(volume)[faces]
    corners = np.repeat(_spread_bytes(light.ravel()[beyond])[:, None] * np.uint32(4), 4, axis=1)
    sides = faces if skirt is None else faces + FIRST_LID * skirt.ravel()[beyond]
    return _merged_cubes(volume, cells, faces, sides, corners, looks)


def _finish(parts: list[_Quads], base: int) -> Mesh:
    groups = np.concatenate([part.groups for part in parts]).astype(np.uint8)
    order = np.argsort(groups, kind="stable")
    vertices = np.concatenate([part.vertices for part in parts]).take(order, axis=0)
    starts = np.searchsorted(groups[order], np.arange(GROUPS + 1)).tolist()
    places = vertices[:, :, 0] if len(vertices) else np.zeros(1, np.uint32)
    return Mesh(vertices, starts, int(places.min()) >> 24, (int(places.max()) >> 24) + 1, base)


def _locate(volume: Array, cells: Array) -> Array:
    """Flat indices as [x, y, z] without the padding."""
    layer, row = volume[0].size, volume.shape[2]
    z = cells // layer
    y = (cells - z * layer) // row
    return np.stack((cells - z * layer - y * row - 1, y - 1, z - 1))


def _inside(volume: Array) -> Array:
    inside = np.zeros(volume.shape, bool)
    inside[1:-1, 1:-1, 1:-1] = True
    return inside.ravel()


def _exposed(volume: Array, looks: Looks) -> tuple[Array, Array]:
    """The cube faces that can be seen: their cells and their face numbers."""
    give_way()
    flat, steps = volume.ravel(), flat_steps(volume)
    clear = flat < OPAQUE
    found = []
    for step in steps[::2]:
        seams = np.flatnonzero((flat[:-step] != flat[step:]) & (clear[:-step] | clear[step:]))
        found += [seams, seams + step]
    cells, faces = np.concatenate(found), np.repeat(np.arange(6), [len(each) for each in found])
    family, beyond = looks.family.take(flat[cells]), flat[cells + steps[faces]]
    seen = (family != 0) & (beyond < OPAQUE) & (looks.family.take(beyond) != family)
    seen = np.flatnonzero(seen & _inside(volume)[cells])
    seen = seen[looks.covers[beyond[seen], faces[seen] ^ 1] != WHOLE_WALL]
    seen = seen[looks.liquid.take(beyond[seen]) != family[seen]]  # its source is a liquid's family
    return cells[seen], faces[seen]


def _spread_bytes(light: Array) -> Array:
    """Four nibbles to four bytes, so that lights can be added as whole words."""
    words: Array = light.astype(np.uint32)
    words = (words | words << 8) & 0x00FF00FF
    spread: Array = (words | words << 4) & 0x0F0F0F0F
    return spread


def _cubes(shown: Array, volume: Array, light: Array, looks: Looks) -> _Quads:
    cells, faces = _exposed(shown, looks)
    steps = flat_steps(volume)
    # The nine cells that each face looks at, as [v, u, face].
    around = np.arange(-1, 2)
    offsets = steps + around[:, None, None] * steps[2 * _V] + around[:, None] * steps[2 * _U]
    near = offsets.take(faces, axis=2) + cells
    blocked = volume.ravel()[near] >= OPAQUE
    lights = _spread_bytes(light.ravel()[near])
    ends = np.s_[::2]
    side_u, side_v = blocked[1:2, ends], blocked[ends, 1:2]
    blocked[ends, ends] |= side_u & side_v  # light does not squeeze between two blocks
    lights = np.where(blocked, lights[1, 1], lights)
    smooth = lights[1, 1] + lights[1:2, ends] + lights[ends, 1:2] + lights[ends, ends]
    occlusion = blocked[ends, ends].astype(np.uint32) + side_u + side_v
    corners = np.ascontiguousarray((smooth | occlusion << OCCLUSION_SHIFT).reshape(4, -1).T)
    # Leaves are too busy for smooth light to show, and without it far more of them merge.
    leafy = np.flatnonzero(looks.passes[shown.ravel()[cells]] == Pass.LEAVES)
    corners[leafy] = 4 * lights[1, 1, leafy, None]
    return _merged_cubes(shown, cells, faces, faces, corners, looks)


def _merged_cubes(
    volume: Array, cells: Array, faces: Array, sides: Array, corners: Array, looks: Looks
) -> _Quads:
    flat = volume.ravel()
    states = flat[cells].astype(np.intp)
    look = looks.faces[states, faces]
    liquid = looks.liquid[states]
    topmost = (liquid != 0) & (looks.liquid[flat[cells + volume[0].size]] != liquid)
    look[topmost & (faces != DOWN)] |= AT_SURFACE
    passes = looks.passes[states]
    groups = passes * SIDES + np.where(passes == Pass.WATER, ANY_SIDE, sides)
    return _merge(_locate(volume, cells), faces, look, corners, groups)


def _runs(joined: Array) -> tuple[Array, Array]:
    """Starts and lengths of runs, given for each item but the first whether it joins the last."""
    bounds = np.concatenate(([True], ~joined, [True])).nonzero()[0]
    return bounds[:-1], bounds[1:] - bounds[:-1]


def _sorted(keys: Array) -> tuple[Array, Array]:
    """Their order, and themselves in it. NumPy sorts far quicker than it finds an order."""
    both = keys << 32 | np.arange(len(keys))
    both.sort()
    return both & 0xFFFFFFFF, both >> 32


def _merge(xyz: Array, faces: Array, look: Array, corners: Array, groups: Array) -> _Quads:
    """Join faces into strips along u, and equal strips along v, wherever no light would change.

    `corners` holds each face's light at (0, 0), (1, 0), (0, 1) and (1, 1) in u and v.
    """
    if not len(faces):
        return _Quads(np.empty((0, 4, 3), np.uint32), groups)
    give_way()
    number = np.arange(len(faces))
    u, v, w = (xyz.take((axis * len(faces))[faces] + number) + 1 for axis in (_U, _V, _W))
    plane = (faces << 9 | np.where(faces & 1, w, 511 - w)) << 18  # the nearest planes come first
    near_pair, far_pair = corners.view(np.uint64).T
    even_u = (corners[:, 0] == corners[:, 1]) & (corners[:, 2] == corners[:, 3])
    kind = look.astype(np.int64) << 8 | groups

    def alike(items: Array, key: Array, even: Array, *others: Array) -> Array:
        joined: Array = (key[1:] == key[:-1] + 1) & even[items[1:]]
        for values in (kind[items], near_pair[items], far_pair[items], *others):
            joined &= values[1:] == values[:-1]
        return joined

    order, key = _sorted(plane | v << 9 | u)
    starts, widths = _runs(alike(order, key, even_u))
    strips = order[starts]
    order, key = _sorted((plane | u << 9 | v)[strips])
    strips, widths = strips[order], widths[order]
    starts, heights = _runs(alike(strips, key, near_pair == far_pair, widths))
    first = strips[starts]
    sizes = (widths[starts], heights)
    vertices = _vertices(
        xyz.take(first, 1), faces[first], sizes, look[first], corners.take(first, 0)
    )
    return _Quads(vertices, groups[first])


def _vertices(
    xyz: Array, faces: Array, sizes: tuple[Array, Array], look: Array, corners: Array
) -> Array:
    # Start at the corner that puts the quad's diagonal across its shading, or AO shows as streaks.
    shade = corners >> OCCLUSION_SHIFT
    turned = shade[:, 0] + shade[:, 3] > shade[:, 1] + shade[:, 2]
    corner = _BOTH_WAYS.take(faces + 6 * turned, axis=1)  # [corner, quad], for long inner loops
    along_u, along_v = corner & 1, corner >> 1
    weights = 16 * PLACE_WEIGHTS
    origin = xyz[0] * weights[0] + xyz[1] * weights[1] + xyz[2] * weights[2]
    origin += (weights[_W] * (1 - np.arange(6) % 2))[faces]
    words = np.empty((4, 3, len(faces)), np.uint32)
    place = words[:, 0]
    place[:] = origin.astype(np.uint32)
    place += along_u * (sizes[0] * weights[_U][faces]).astype(np.uint32)
    place += along_v * (sizes[1] * weights[_V][faces]).astype(np.uint32)
    if (surface := look >= AT_SURFACE).any():
        place -= (along_v | (faces == UP)) * (surface * np.uint32(SURFACE_DROP << 20))
    words[:, 1] = look & AT_SURFACE - 1 | corner << CORNER_SHIFT
    words[:, 2] = corners.take(corner + np.arange(0, corners.size, 4))
    return np.ascontiguousarray(words.transpose(2, 0, 1))


def _shapes(volume: Array, wet_volume: Array, light: Array, looks: Looks) -> _Quads:
    """Everything that is not a cube is copied from its state's ready-made quads."""
    flat, steps = volume.ravel(), flat_steps(volume)
    cells = np.flatnonzero(
        (flat != AIR) & (flat < OPAQUE) & (flat != looks.water) & _inside(volume)
    )
    owners, quads = expand(looks.first_quad[flat[cells]], looks.quad_count[flat[cells]])
    cells = cells[owners]
    states, walls = flat[cells], looks.quad_walls[quads]
    faces = np.minimum(looks.quad_looks[quads] >> FACE_SHIFT & 7, DOWN)
    beyond, liquid = flat[cells + steps[faces]], looks.liquid[states]
    drowned = (liquid != 0) & (looks.liquid[beyond] == liquid)
    drowned |= (liquid == looks.water) & looks.soaked[beyond]
    hidden = (beyond >= OPAQUE) | drowned | (walls & ~looks.covers[beyond, faces ^ 1] == 0)
    hidden |= (beyond == states) & looks.quad_ends[quads]
    seen = np.flatnonzero((walls == 0) | ~hidden)
    cells, quads, lengths = _rows(volume, light, cells[seen], quads[seen], looks)
    look, places = looks.quad_looks[quads], looks.quad_places[quads]
    weights = 16 * np.append(PLACE_WEIGHTS, 0)[looks.quad_runs[quads], None]
    stretch = (places & weights) * (lengths[:, None] - 1)  # of the corners at 16 along the row
    origin = (_locate(volume, cells) * 16 * PLACE_WEIGHTS[:, None]).sum(axis=0)
    vertices = np.empty((len(cells), 4, 3), np.uint32)
    vertices[:, :, 0] = origin[:, None] + places + stretch
    vertices[:, :, 1] = look[:, None] | _SHAPE_CORNERS[look >> FACE_SHIFT & 7] << CORNER_SHIFT
    vertices[:, :, 2] = 4 * _spread_bytes(light.ravel()[cells])[:, None]
    if len(wet := np.flatnonzero(looks.liquid[flat[cells]])):
        vertices[wet] = slope(vertices[wet], cells[wet], origin[wet], wet_volume, looks)
    return _Quads(vertices, looks.passes[flat[cells]] * SIDES + looks.quad_sides[quads])


def _rows(
    volume: Array, light: Array, cells: Array, quads: Array, looks: Looks
) -> tuple[Array, Array, Array]:
    """Join a quad to its like in the next cells, as along a roof: first cell, quad and length."""
    if not len(cells):
        return cells, quads, cells
    strides = np.append(flat_steps(volume)[::2], 0)[looks.quad_runs[quads]]
    order = np.lexsort((cells % np.maximum(strides, 1), quads))  # stable, so cells ascend
    cells, quads, strides = cells[order], quads[order], strides[order]
    lights = light.ravel()[cells]
    joined = (quads[1:] == quads[:-1]) & (lights[1:] == lights[:-1])
    starts, lengths = _runs(joined & (cells[1:] == cells[:-1] + strides[1:]))
    return cells[starts], quads[starts], lengths


def _lids(caves: Array, looks: Looks) -> _Quads:
    """Black faces where caves leave the box, for when the next tile does not draw its own."""
    inner = caves[1:-1, 1:-1, 1:-1]
    edges = inner[:, :, -1], inner[:, :, 0], inner[:, -1], inner[:, 0]
    return _sides(edges, looks.faces[looks.darkness, 0], 0, inwards=True)


def _walls(volume: Array, looks: Looks) -> _Quads:
    """Distant land has no caves, so its buried sides close those of the near tile beside it."""
    views, pairs = (volume.swapaxes(1, 2), volume), ((-1, -2), (0, 1))
    edges = [
        np.minimum(view[1:-1, outer, 1:-1], view[1:-1, inner, 1:-1]) >= OPAQUE
        for view in views
        for outer, inner in pairs
    ]
    return _sides(edges, looks.faces[looks.rock, 0], 4 * WALL_LIGHT, inwards=False)


def _sides(edges: Sequence[Array], coat: int, light: int, *, inwards: bool) -> _Quads:
    """Faces on the box's four sides, where `edges` say so."""
    layers, side = edges[0].shape
    rows = np.zeros((len(edges), layers, side + 2), bool)
    rows[..., 1:-1] = edges
    # Strips along each row, and then those of them that lie exactly one over another.
    row, along = np.divmod((rows[..., 1:] != rows[..., :-1]).ravel().nonzero()[0], side + 1)
    if not len(row):
        return _Quads(np.empty((0, 4, 3), np.uint32), row)
    (sides, z), starts, widths = np.divmod(row[::2], layers), along[::2], along[1::2] - along[::2]
    order, key = _sorted(((sides ^ inwards) << 9 | starts) << 9 | z)
    widths = widths[order]
    firsts, heights = _runs((key[1:] == key[:-1] + 1) & (widths[1:] == widths[:-1]))
    sides, z, starts = (each[order[firsts]] for each in (sides, z, starts))
    across, faces = np.where(sides & 1, -inwards, side - 1 + inwards), sides ^ inwards
    xyz = np.where(sides < 2, (across, starts, z), (starts, across, z))
    look = coat | (faces << FACE_SHIFT).astype(np.uint32)
    corners = np.full((len(faces), 4), light, np.uint32)
    vertices = _vertices(xyz, faces, (widths[firsts], heights), look, corners)
    return _Quads(vertices, FIRST_LID + sides)
