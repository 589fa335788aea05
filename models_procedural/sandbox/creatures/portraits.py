"""Pictures of a model from any side, for the interface, which has no depth buffer."""

import math

import numpy as np
from PIL import Image

from models_procedural.sandbox.creatures.rig import Model, build

TILT = math.radians(12)
LIGHT = np.array([0.35, 0.75, 0.56])
DENSITY = 1.5  # points to a pixel each way, so that a slanting face has no gaps


class Portrait:
    """The model's surface as coloured points, `zoom` pixels to the block."""

    def __init__(self, model: Model, zoom: float) -> None:
        mesh, skin = build(model)
        self._normals, self._points, self._colours = mesh[:, 0, 3:6], [], []
        for quad in mesh[..., :8] * ((zoom,) * 3 + (1,) * 5):
            sides = quad[[1, 3]] - quad[0]
            counts = np.ceil(DENSITY * np.linalg.norm(sides[:, :3], axis=1)).astype(int)
            shares = (np.indices(counts).reshape(2, -1).T + 0.5) / counts
            points = quad[0] + shares @ sides
            column, row = points[:, 6:].astype(int).T
            seen = skin[row, column, 3] > 0
            self._points.append(points[seen, :3].astype(np.float32))
            self._colours.append(skin[row, column, :3][seen])

    def picture(self, heading: float, width: int, height: int, feet: int) -> Image.Image:
        """At a heading of 0 it faces the viewer. `feet` is the row that it stands on."""
        cos, sin = math.cos(math.radians(heading)), math.sin(math.radians(heading))
        turn = np.array([(cos, sin, 0), (-sin, cos, 0), (0, 0, 1)])
        lean, upright = math.sin(TILT), math.cos(TILT)
        view = turn @ np.array([(-1, 0, 0), (0, upright, lean), (0, lean, -upright)])
        faces = np.nonzero((self._normals @ view)[:, 1] > 0.01)[0]
        shades = 0.62 + 0.48 * (self._normals @ turn @ LIGHT).clip(0)
        across, near, down = (np.concatenate([self._points[n] for n in faces]) @ view).T
        colours = np.concatenate([self._colours[n] * np.float32(shades[n]) for n in faces])
        rows = (down + feet).astype(int).clip(0, height - 1)
        cells = rows * width + (across + width / 2).astype(int).clip(0, width - 1)
        nearest = np.full(width * height, -np.inf)
        np.maximum.at(nearest, cells, near)
        shown, pixels = near == nearest[cells], np.zeros((width * height, 4), np.uint8)
        pixels[cells[shown], :3], pixels[cells, 3] = colours[shown].clip(0, 255), 255
        return Image.fromarray(pixels.reshape(height, width, 4))
