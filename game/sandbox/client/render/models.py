"""Models of items, for the hand and the ground, in the props' vertex format."""

from __future__ import annotations

from typing import Any

import numpy as np
from panda3d.core import BoundingSphere, GeomNode, NodePath

from game.engine.rendering.graphics import quad_geom, vertex_format
from game.sandbox.client.meshing.faces import FACE_AXES, face_corners
from game.sandbox.client.meshing.looks import face_texture, is_mirrored, looks_of, turn_of
from game.sandbox.content.registry import Content
from game.sandbox.voxels.arrays import NORMALS, Array
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.roofs import CUTS, Cut
from models_procedural.sandbox.textures import item_picture
from models_procedural.voxels import voxel_quads

PROP_FORMAT = vertex_format(vertex=3, facing=3, picture=3, paint=4)


def prop_node(vertices: Array) -> NodePath[Any]:
    """From [quad, corner, 13]: position, normal, texture (u, v, layer), colour and shine."""
    geom = quad_geom(PROP_FORMAT, np.ascontiguousarray(vertices, np.float32))
    geom.set_bounds(
        BoundingSphere((0, 0, 0), float(np.linalg.norm(vertices[..., :3], axis=2).max()))
    )
    node = GeomNode("prop")
    node.add_geom(geom)
    return NodePath(node)


def voxel_prop(voxels: Array, size: float, pivot: tuple[float, float, float]) -> NodePath[Any]:
    """A model from RGBA voxels [x, y, z], each `size` blocks wide. Alpha 254 makes one shine."""
    return prop_node(voxel_vertices(voxels, size, pivot))


def voxel_vertices(voxels: Array, size: float, pivot: tuple[float, float, float]) -> Array:
    corners, normals, colors = voxel_quads(voxels)
    vertices = np.zeros((len(corners), 4, 13), np.float32)
    vertices[..., :3], vertices[..., 3:6] = (corners - pivot) * size, normals[:, None]
    vertices[..., 9:12], vertices[..., 12] = colors[:, None, :3] / 255, colors[:, None, 3] == 254
    return vertices


def display_state(content: Content, block_id: str) -> State:
    """A block as its item shows it: facing south, and a fence with rails."""
    state = content.blocks[block_id]
    posed = {"facing": 2, "east": 1, "west": 1}
    if state.shape.fits == "roof":
        posed["cut"] = CUTS.index(Cut("slope", eave=True))
    return content.blocks.changed(state, **{k: v for k, v in posed.items() if k in state.props})


def block_model(content: Content, state: State) -> NodePath[Any]:
    vertices = []
    for box, _, override in state.pieces:
        for face, (u, v) in enumerate(FACE_AXES):
            layer = looks_of(content.blocks).layers.get(face_texture(state, face, override), 0)
            backwards = (face in (1, 2)) != is_mirrored(state, face)  # as the land's shader has it
            for corner in np.array(face_corners(box, face)) / 16:
                across, up = (v, u) if state.props.get("axis") and turn_of(state, face) else (u, v)
                right = 1 - corner[across] if backwards else corner[across]
                picture, paint = (right, corner[up], layer), (1, 1, 1, any(state.light))
                vertices.append((*corner - 0.5, *NORMALS[face], *picture, *paint))
    return prop_node(np.array(vertices).reshape(-1, 4, 13))


def sprite_model(recipe: str, shines: bool) -> NodePath[Any]:
    pixels = item_picture(recipe, outlined=False)[::-1].transpose(1, 0, 2).copy()
    pixels[..., 3] = np.where(pixels[..., 3] > 127, 255 - shines, 0)
    return voxel_prop(pixels[:, None], 1 / 16, (8, 0.5, 8))


class ItemModels(dict[str, "NodePath[Any]"]):
    """By item id; each is one unit across, around its middle. Use `instance_to`."""

    def __init__(self, content: Content) -> None:
        self._content = content

    def __missing__(self, item_id: str) -> NodePath[Any]:
        content, item = self._content, self._content.items[item_id]
        if item.use == "angle":  # its line and float are drawn when it is cast
            rod = sprite_model(f"bare_{item.icon}", False)
            rod.attach_new_node("rod_tip").set_pos(0.47, 0, 0.47)
            return self.setdefault(item_id, rod)
        if item.icon:
            return self.setdefault(item_id, sprite_model(item.icon, any(item.light)))
        return self.setdefault(item_id, block_model(content, display_state(content, item.block)))
