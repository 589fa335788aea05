"""Our blocks as Luanti's nodes.

A cube or a plant is the node of its default game that is nearest in colour. Any other shape is a
node box with the same boxes as ours.
"""

from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.blocks import State
from models_procedural.sandbox.textures import texture

MODS = Path("/usr/share/games/minetest/games/minetest_game/mods")
WOODS = ("wood", "junglewood", "pine_wood", "acacia_wood", "aspen_wood")
MASONRY = (
    *("stone", "cobble", "mossycobble", "stone_block", "desert_stone", "desert_cobble", "brick"),
    *("sandstone", "desert_sandstone", "silver_sandstone", "obsidian_brick", "obsidian_block"),
)
SOILS = ("dirt", "dry_dirt", "clay", "gravel", "sand", "desert_sand", "silver_sand", "permafrost")
DYES = ("white", "grey", "black", "red", "orange", "yellow", "green", "cyan", "blue", "pink")
KELP, WATER = "default:sand_with_kelp", "default:water_source"


def _default(*names: str) -> dict[str, str]:
    """Each node, with its texture."""
    return {
        f"default:{name.replace('_brick', 'brick')}": f"default/textures/default_{name}.png"
        for name in names
    }


WOOLS = {f"wool:{dye}": f"wool/textures/wool_{dye}.png" for dye in DYES}
CUBES = _default(*WOODS, *MASONRY, *SOILS) | WOOLS
TURFS = {
    node.replace(":", ":dirt_with_"): file
    for node, file in _default("grass", "dry_grass", "snow", "coniferous_litter").items()
}
LOGS = _default("tree", "jungletree", "pine_tree", "acacia_tree", "aspen_tree")
LEAVES = _default("leaves", "jungleleaves", "pine_needles", "acacia_leaves", "aspen_leaves")
PLANTS = _default("grass_4", "dry_grass_4", "fern_2", "junglegrass", "dry_shrub") | {
    f"flowers:{name}": f"flowers/textures/flowers_{name}.png"
    for name in ("rose", "tulip", "viola", "geranium", "dandelion_white", "dandelion_yellow")
}


def _mean_color(pixels: Array) -> Array:
    pixels = pixels.reshape(-1, 4).astype(float)
    color: Array = np.average(pixels[:, :3], axis=0, weights=pixels[:, 3] + 1e-6)
    return color


@cache
def _their_color(file: str) -> Array:
    with Image.open(MODS / file) as image:
        return _mean_color(np.asarray(image.convert("RGBA")))


def _nearest(nodes: dict[str, str], recipe: str, state: State) -> str:
    color = _mean_color(texture(recipe.format(**state.props)))
    return min(nodes, key=lambda node: float(np.linalg.norm(_their_color(nodes[node]) - color)))


def _cube(state: State) -> str:
    block = state.block
    if block.look == "leaves":
        return _nearest(LEAVES, block.texture, state)
    if block.look == "cutout":
        return "default:glass"
    if any(state.light):
        return "default:meselamp"
    if state.is_a("logs"):
        return _nearest(LOGS, block.texture, state)
    turf = block.top and block.bottom and block.tool == "shovel"
    return _nearest(TURFS if turf else CUBES, block.top or block.texture, state)


def _node_box(state: State) -> dict[str, object]:
    """The argument of `register_node`, for a node of the same boxes."""
    glassy = state.block.look == "cutout"
    file = Path(CUBES[_nearest(CUBES, state.block.texture, state)])
    boxes = np.array([piece.box for piece in state.pieces])[:, [0, 2, 1, 3, 5, 4]] / 16 - 0.5
    return {
        "drawtype": "nodebox",
        "node_box": {"type": "fixed", "fixed": boxes.tolist()},
        "tiles": ["default_glass.png" if glassy else file.name],
        "use_texture_alpha": "clip" if glassy else "opaque",
        "paramtype": "light",
        "walkable": False,
    }


def nearest_node(state: State) -> tuple[str, dict[str, object] | None]:
    """Its name; and its definition, if it is not of the default game."""
    if state.fluid:
        return "default:lava_source" if state.fluid == "lava" else WATER, None
    if state.block.look == "none" or not state.outline:
        return "air", None
    if state.block.shape == "cube":
        return _cube(state), None
    if state.shape.crossed:
        return _nearest(PLANTS, state.block.texture, state), None
    return f"scene:state_{state.number}", _node_box(state)
