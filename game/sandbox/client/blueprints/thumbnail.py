"""A picture of a box of blocks, seen from a corner. It is drawn without a window, on any thread."""

import math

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
BATCH = 1 << 19  # points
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


def _fill(nearest: Array, points: Array, tiles: Array, kinds: Array, shades: Array) -> None:
    """`points` are [quad, corner, (x, y, depth, u, v)]. A pixel packs depth above colour."""
    origin, edges = points[:, 0], points[:, (1, 3)] - points[:, :1]
    counts = np.ceil(np.hypot(edges[..., 0], edges[..., 1]) / SPACING).astype(np.int32).clip(1)
    totals = counts.prod(axis=1)
    batches = np.cumsum(totals) // BATCH
    for batch in np.split(np.arange(len(points)), np.flatnonzero(np.diff(batches)) + 1):
        owners, numbers = expand(np.zeros(len(batch), int), totals[batch])
        quads = batch[owners]
        steps = np.stack(np.divmod(numbers, counts[quads, 1]), axis=1)
        shares = ((steps + 0.5) / counts[quads]).astype(np.float32)
        spots = origin[quads] + shares[:, :1] * edges[quads, 0] + shares[:, 1:] * edges[quads, 1]
        x, y, depth, u, v = np.floor(spots * UNITS).astype(np.int64).T
        texels = tiles[kinds[quads], 15 - (v & 15), u & 15]
        red, green, blue = (texels[:, :3] * shades[quads, None]).astype(np.int64).T
        drawn = texels[:, 3] > 64
        packed = depth << 24 | blue << 16 | green << 8 | red
        np.minimum.at(nearest.ravel(), (y * nearest.shape[1] + x)[drawn], packed[drawn])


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
