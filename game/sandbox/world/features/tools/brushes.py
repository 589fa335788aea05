"""Brushes that raise, lower, smooth and level the ground, and keep its turf and plants on top.

What has been built stays as it is, and so does the ground that it stands on.
"""

from functools import lru_cache

import numpy as np

from game.sandbox.content.registry import Content
from game.sandbox.content.sources import natural_blocks
from game.sandbox.protocol.tools import Sculpt
from game.sandbox.voxels.arrays import Array, tops
from game.sandbox.voxels.blocks import AIR
from game.sandbox.voxels.clips import Region, shifted
from game.sandbox.world.features.tools.edits import Stroke

HEADROOM = 8  # blocks above and below, besides its radius, in which a brush finds the ground
BLUR = 2  # blocks each way
DUG, RIVERBED = "cobblestone", "clay"  # built though it has no recipe; ground though it has one


@lru_cache(1)
def _kinds(content: Content) -> Array:
    """By state: whether it is built, ground, a plant that rides on it, or sinks along with it."""
    natural = {block for realm in content.realms for block in natural_blocks(content, realm)}
    made = {DUG, *(recipe.makes for recipe in content.recipes)} - natural - {RIVERBED}
    kinds = np.zeros((4, 1 << 16), bool)
    for number, state in tuple(content.blocks.states.items()):
        trunk = state.is_a("logs")
        plant = bool(state.block.support) and not state.block.solid
        built = state.id in made and not plant
        ground = state.opaque and not (trunk or built)
        kinds[:, number] = built, ground, plant, trunk or state.liquid
    return kinds


def _lifts(order: Sculpt, heights: Array, aimed: int) -> Array:
    offsets = np.arange(len(heights)) - len(heights) // 2
    away = np.hypot(offsets, offsets[:, None]) / (order.radius + 0.5)
    if order.brush == "smooth":
        padded = np.pad(heights, BLUR, "edge")
        around = np.lib.stride_tricks.sliding_window_view(padded, (2 * BLUR + 1,) * 2)
        lifts = around.mean(axis=(2, 3)) - heights
    elif order.brush == "level":
        lifts = np.clip(aimed - heights, -3, 3)
    else:
        mound = 0.4 + (0.4 + order.radius / 5) * np.cos(np.minimum(away, 1) * np.pi / 2) ** 2
        lifts = mound if order.brush == "raise" else -mound
    found: Array = np.rint(lifts).astype(int) * (away < 1)
    return found


def sculpting(content: Content, order: Sculpt) -> Stroke:
    wide, tall = order.radius + BLUR, order.radius + HEADROOM
    reach = (wide, wide, tall)
    region = Region.between(shifted(order.spot, reach, -1), shifted(order.spot, reach))
    built, ground, plant, reaches_down = _kinds(content)

    def paint(old: Array) -> Array:
        def at(levels: Array) -> Array:
            return np.take_along_axis(old, np.clip(levels, 0, len(old) - 1)[None], 0).squeeze(0)

        before = tops(ground[old]).astype(int)
        lowest = max(2, 2 - region.low[2])  # the world's floor stays
        found = (before >= lowest) & (before < len(old))
        lifts = _lifts(order, np.where(found, before, tall + 1), tall + 1) * found
        after = np.clip(before + lifts, lowest, len(old) - 1)
        levels, above = np.arange(len(old))[:, None, None], at(before)
        soil = np.where(ground[at(before - 2)], at(before - 2), at(before - 1))
        new = np.where((levels >= before - 1) & (levels < after), soil, old)
        vacated = (levels >= after) & (levels < before + plant[above])
        new = np.where(vacated, np.where(reaches_down[above], above, AIR), new)
        new = np.where(levels == after - 1, at(before - 1), new)
        new = np.where((levels == after) & plant[above] & (new == AIR), above, new)
        return np.where(found & (lifts != 0) & ~built[above] & ~built[old], new, old)

    return Stroke(region, paint)
