"""A picture of a box of blocks, seen from a corner. It is drawn without a window, on any thread."""

import math
from itertools import pairwise, starmap

import numpy as np
from PIL import Image

from game.sandbox.client.meshing.looks import Looks
from game.sandbox.client.meshing.surfaces import FACE_NORMALS, Surface, TooDetailedError, surface
from game.sandbox.voxels.arrays import Array, expand
from models_procedural.sandbox.textures import texture

SIZE = (320, 240)
FINENESS = 2  # it is drawn this much larger, and then shrunk
HEADING, PITCH = math.radians(32), math.radians(27)
SPACING = 0.7  # pixels between the points that fill a quad
BATCH = 1 << 15  # points; few enough to stay in the processor's cache
MOST_CELLS = 1 << 21  # of a larger box, only every so many cells are drawn
UNITS = np.array((1, 1, 64, 16, 16), np.float32)  # steps to a pixel, and texels to a block
EMPTY = np.iinfo(np.int64).max


def _camera(turns: int) -> Array:
    """Its rows point right, down and away."""
    heading = HEADING + turns * math.pi / 2
    right = np.array((math.cos(heading), math.sin(heading), 0))
    level = np.array((-right[1], right[0], 0))
    away = level * math.cos(PITCH) - (0, 0, math.sin(PITCH))
    return np.array((right, np.cross(away, right), away), np.float32)


def _outside(numbers: Array, looks: Looks) -> Surface:
    stride = math.ceil((numbers.size / MOST_CELLS) ** (1 / 3))
    while True:
        try:
            return surface(_coarser(numbers, stride), looks)
        except TooDetailedError:
            stride *= 2


def _coarser(numbers: Array, stride: int) -> Array:
    """Each cell takes the most solid of those that it stands for, so thin walls stay."""
    for axis in range(3 * (stride > 1)):
        numbers = np.maximum.reduceat(numbers, range(0, numbers.shape[axis], stride), axis)
    return numbers


def _rows(points: Array) -> tuple[Array, Array, Array, Array]:
    """Cuts quads lengthwise into rows, the nearest first: the quad, first point, step and count."""
    order = np.argsort(points[:, 0, 2] + points[:, 2, 2])
    origin, edges = points[order, 0], (points[:, (1, 3)] - points[:, :1])[order]
    counts = np.ceil(np.hypot(edges[..., 0], edges[..., 1]) / SPACING).astype(np.int32).clip(1)
    wide = counts[:, 0] > counts[:, 1]
    edges[wide], counts[wide] = edges[wide, ::-1], counts[wide, ::-1]
    across, step = (edges * UNITS / counts[..., None].astype(np.float32)).transpose(1, 2, 0)
    first = (origin * UNITS).T + (across + step) / 2
    quads, numbers = expand(np.zeros(len(points), int), counts[:, 0])
    firsts = first.take(quads, axis=1) + across.take(quads, axis=1) * numbers.astype(np.float32)
    return order[quads], firsts, step.take(quads, axis=1), counts[quads, 1]


def _fill(nearest: Array, points: Array, tiles: Array, kinds: Array, shades: Array) -> None:
    """`points` are [quad, corner, (x, y, depth, u, v)]. A pixel packs depth above colour."""
    quads, firsts, steps, counts = _rows(points)
    breaks = np.flatnonzero(np.diff(np.cumsum(counts) // BATCH)) + 1
    for batch in starmap(slice, pairwise((0, *breaks, len(quads)))):
        owners, numbers = expand(np.zeros_like(counts[batch]), counts[batch])
        first, step, along = firsts[:, batch], steps[:, batch], numbers.astype(np.float32)
        x, y, depth = _along(first[:3], step[:3], owners, along)
        pixels = y * nearest.shape[1] + x
        # Most points of a building are behind its walls, and need no colour.
        seen = np.flatnonzero(depth <= nearest.take(pixels) >> 24)
        u, v = _along(first[3:], step[3:], owners[seen], along[seen])
        shown = quads[batch][owners[seen]]
        texels = tiles.reshape(-1, 4).take(kinds[shown] << 8 | (~v & 15) << 4 | u & 15, axis=0)
        red, green, blue = (texels[:, :3].T * shades[shown]).astype(np.int64)
        drawn = texels[:, 3] > 64
        packed = depth[seen] << 24 | blue << 16 | green << 8 | red
        np.minimum.at(nearest.ravel(), pixels[seen][drawn], packed[drawn])


def _along(first: Array, step: Array, rows: Array, numbers: Array) -> Array:
    spots = first.take(rows, axis=1) + step.take(rows, axis=1) * numbers
    whole: Array = np.floor(spots).astype(np.int64)
    return whole


def thumbnail(numbers: Array, looks: Looks, turns: int = 0, zoom: int = 1) -> Image.Image:
    """From the south-east, or so many quarter turns further round. Its background is clear."""
    camera, whole = _camera(turns), _outside(numbers, looks)
    shown = whole.cards | (FACE_NORMALS[whole.faces] @ camera[2] < 0)
    quads = Surface(*(column[shown] for column in whole))
    if not len(quads.looks):
        return Image.new("RGBA", SIZE)
    room, points = zoom * FINENESS * np.array(SIZE), quads.corners @ camera.T
    low, high = points.min(axis=(0, 1)), points.max(axis=(0, 1))
    points = (points - (low + high) / 2) * float((0.92 * room / (high - low)[:2]).min())
    points[..., :2] += room / 2
    recipes = list(looks.layers)
    layers, kinds = np.unique(quads.layers, return_inverse=True)
    tiles = np.array([texture(recipes[layer]) for layer in layers])
    lit = FACE_NORMALS[quads.faces] @ ((0, 0, 0.27) - 0.13 * camera[0])
    nearest = np.full(room[::-1], EMPTY)
    shades = np.where(quads.glowing, 1, np.minimum(1, 0.73 + lit))
    _fill(nearest, np.concatenate((points, quads.uvs()), axis=2), tiles, kinds, shades)
    pixels = nearest.astype("<u4").view(np.uint8).reshape(*nearest.shape, 4)
    pixels[..., 3] = 255 * (nearest != EMPTY)
    _outline(pixels, (nearest >> 30) // zoom)
    return Image.fromarray(pixels).reduce(FINENESS)


def _outline(pixels: Array, depth: Array) -> None:
    """Darken what lies just behind an edge, so that like faces do not run together."""
    nearer = np.minimum.reduce([np.roll(depth, n, axis) for n in (-2, 2) for axis in (0, 1)])
    behind = (depth - nearer > 9) & (pixels[..., 3] > 0)
    pixels[behind, :3] = pixels[behind, :3] * 0.72
