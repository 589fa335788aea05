"""Blueprints for other programs: coloured voxels, and a textured glTF model."""

import io
import struct
from typing import Any

import msgspec
import numpy as np
from PIL import Image

from game.engine.errors import PlayerError
from game.engine.jobs import Progress
from game.sandbox.blueprints import vox
from game.sandbox.blueprints.colors import appearance
from game.sandbox.blueprints.schematic import renumbered
from game.sandbox.client.meshing.looks import looks_of
from game.sandbox.client.meshing.surfaces import FACE_NORMALS, surface
from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.blocks import Blocks
from models_procedural.sandbox.textures import texture

FLOAT, UNSIGNED_INT = 5126, 5125
VERTICES, INDICES = 34962, 34963
NEAREST, NEAREST_MIPMAP_LINEAR, REPEAT = 9728, 9986, 10497
Y_UP = np.array([(1, 0, 0), (0, 0, -1), (0, 1, 0)], np.float32)
TRIANGLES = np.array((0, 1, 2, 0, 2, 3))


def png(image: Image.Image) -> bytes:
    data = io.BytesIO()
    image.save(data, "PNG")
    return data.getvalue()


def as_vox(numbers: Array, blocks: Blocks) -> bytes:
    """Each block becomes one voxel of its mean colour."""
    used, cells = renumbered(numbers)
    states = [blocks.states[number] for number in used]
    drawn = np.array([state is not blocks.air for state in states])
    colors = np.array([appearance(state)[0] for state in states]).round().astype(np.uint8)
    palette, places = np.unique(colors, axis=0, return_inverse=True)
    if len(palette) > vox.COLORS:
        fewer = Image.fromarray(colors[None]).quantize(vox.COLORS)
        palette = np.array(fewer.getpalette()).reshape(-1, 3)[: vox.COLORS]
        places = np.asarray(fewer)
    return vox.write(((places.ravel() + 1) * drawn).astype(np.uint8)[cells], palette)


class _Gltf:
    def __init__(self) -> None:
        self.lists: dict[str, list[Any]] = {}
        self._binary = bytearray()

    def add(self, kind: str, **fields: object) -> int:
        self.lists.setdefault(kind, []).append(fields)
        return len(self.lists[kind]) - 1

    def view(self, data: bytes, **fields: object) -> int:
        start = len(self._binary)
        self._binary += data + bytes(-len(data) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=start, byteLength=len(data), **fields)

    def vectors(self, rows: Array) -> int:
        rows = rows.reshape(-1, rows.shape[-1]).astype("<f4")
        return self.add(
            "accessors",
            bufferView=self.view(rows.tobytes(), target=VERTICES),
            componentType=FLOAT,
            count=len(rows),
            type=f"VEC{rows.shape[1]}",
            min=rows.min(axis=0).tolist(),
            max=rows.max(axis=0).tolist(),
        )

    def indices(self, quads: int) -> int:
        rows = (4 * np.arange(quads)[:, None] + TRIANGLES).astype("<u4")
        view = self.view(rows.tobytes(), target=INDICES)
        return self.add(
            "accessors", bufferView=view, componentType=UNSIGNED_INT, count=rows.size, type="SCALAR"
        )

    def material(self, name: str, pixels: Array, *, glows: bool, cards: bool) -> int:
        view = self.view(png(Image.fromarray(pixels)))
        image = self.add("images", name=name, bufferView=view, mimeType="image/png")
        picture = {"index": self.add("textures", source=image, sampler=0)}
        alpha = pixels[..., 3]
        return self.add(
            "materials",
            name=name,
            pbrMetallicRoughness={"baseColorTexture": picture, "metallicFactor": 0},
            alphaMode="OPAQUE"
            if alpha.min() == 255
            else "BLEND"
            if (alpha % 255).all()
            else "MASK",
            doubleSided=cards,
            **({"emissiveTexture": picture, "emissiveFactor": [1, 1, 1]} if glows else {}),
        )

    def packed(self) -> bytes:
        self.add("buffers", byteLength=len(self._binary))
        about = {"asset": {"version": "2.0", "generator": "Fangcun"}, "scene": 0}
        text = msgspec.json.encode(about | self.lists)
        chunks = ((b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", bytes(self._binary)))
        body = b"".join(struct.pack("<I4s", len(data), kind) + data for kind, data in chunks)
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def as_glb(numbers: Array, blocks: Blocks, title: str, progress: Progress) -> bytes:
    """A block is a metre. The model stands on the origin, with a material for each texture."""
    looks = looks_of(blocks)
    quads = surface(numbers, looks)
    if not len(quads.looks):
        raise PlayerError("这份蓝图里没有看得见的方块。")
    _, length, width = numbers.shape
    positions = (quads.corners - np.array((width / 2, length / 2, 0), np.float32)) @ Y_UP
    normals = np.broadcast_to((FACE_NORMALS @ Y_UP)[quads.faces][:, None], positions.shape)
    uvs = quads.uvs() * (1, -1) + (0, 1)  # their v runs downwards
    gltf, recipes, primitives = _Gltf(), list(looks.layers), []
    gltf.add(
        "samplers", magFilter=NEAREST, minFilter=NEAREST_MIPMAP_LINEAR, wrapS=REPEAT, wrapT=REPEAT
    )
    layers, glowing, cards = quads.layers, quads.glowing, quads.cards
    for layer in progress.over(np.unique(layers).tolist()):
        chosen = np.flatnonzero(layers == layer)
        columns = {"POSITION": positions, "NORMAL": normals, "TEXCOORD_0": uvs}
        material = gltf.material(
            f"{recipes[layer].split()[0][:20]}_{layer}",
            texture(recipes[layer]),
            glows=bool(glowing[chosen].all()),
            cards=bool(cards[chosen].any()),
        )
        attributes = {name: gltf.vectors(rows[chosen]) for name, rows in columns.items()}
        primitives.append(
            {"attributes": attributes, "indices": gltf.indices(len(chosen)), "material": material}
        )
    mesh = gltf.add("meshes", name=title, primitives=primitives)
    gltf.add("scenes", nodes=[gltf.add("nodes", name=title, mesh=mesh)])
    return gltf.packed()
