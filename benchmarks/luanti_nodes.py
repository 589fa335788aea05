"""For each of our blocks, the node of Luanti's default game that is nearest in shape and colour."""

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


CUT = _default(*WOODS, *MASONRY)  # these have stairs and slabs
CUBES = CUT | _default(*SOILS) | {f"wool:{dye}": f"wool/textures/wool_{dye}.png" for dye in DYES}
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
BY_SHAPE = {
    "lantern": "default:mese_post_light",  # one box, to our three
    "wire": "carts:rail",  # one quad, to our five boxes
    "rail": "carts:rail",
    "torch": "default:torch",
    "wall": "walls:cobble",
    "pane": "xpanes:pane",
}
FACEDIR = (2, 1, 0, 3)  # by our `facing`: our stairs rise to the south, and theirs to the north
UPSIDE_DOWN = (22, 23, 20, 21)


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


def nearest_node(state: State) -> tuple[str, int]:
    """Its name and `param2`. Furniture and ornaments become a post or a slab: one box each."""
    block, props = state.block, state.props
    if state.fluid:
        return "default:lava_source" if state.fluid == "lava" else WATER, 0
    if block.look == "none" or not state.outline:
        return "air", 0
    if block.shape == "cube":
        return _cube(state), 0
    if block.shape in BY_SHAPE:
        return BY_SHAPE[block.shape], int(block.shape == "torch")
    if block.shape == "door":  # the lower node draws both halves
        return "air" if props["upper"] else "doors:door_wood_a", FACEDIR[props["facing"]]
    if state.shape.crossed:
        return _nearest(PLANTS, block.texture, state), 0
    x0, y0, _, x1, y1, _ = state.outline
    if block.shape not in ("fence", "railing") and min(x1 - x0, y1 - y0) < 0.7:
        return "scene:post", 0
    if block.shape in ("fence", "railing"):
        return _nearest(_default(*WOODS), block.texture, state).replace(":", ":fence_"), 0
    form = "stair" if block.shape in ("stairs", "roof") else "slab"
    turns = UPSIDE_DOWN if props.get("upper") else FACEDIR
    material = _nearest(CUT, block.texture, state).removeprefix("default:")
    return f"stairs:{form}_{material}", turns[props.get("facing", 0)]
