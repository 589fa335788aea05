"""An item as a fist holds it: the fist is at the origin, +z runs up the haft and +y is ahead."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import Any

from panda3d.core import NodePath

from game.sandbox.client.render.context import SceneContext, set_shown
from game.sandbox.client.render.models import sprite_model, voxel_prop
from game.sandbox.common.player import WORN
from game.sandbox.content.items import Item, Items
from models_procedural.sandbox import figure

STEEL = "#c5ccd6"  # for what names no colour in its icon
BACKING = "#8f6238"  # of a shield
# By a weapon's motion: its size in blocks, and how far below its middle it is held, in sizes.
HAFTS = {
    "chop": (0.75, 0.33),
    "slash": (0.9, 0.42),
    "sweep": (0.9, 0.42),
    "thrust": (1.5, 0.25),
    "whirl": (1.35, 0.1),
    "smash": (1.0, 0.42),
}
BOW_VOXEL, FULL_DRAW = 1 / 30, 0.36  # blocks


def colours(item: Item) -> list[str]:
    """At least three, from its icon."""
    return re.findall(r"#\w{6}", item.icon + 3 * STEEL)


def armour_colours(items: Items, worn: Sequence[str]) -> dict[str, list[str]]:
    """By part of the body, the colour and the trim of what is worn there."""
    pieces = zip(WORN[:-1], worn, strict=True)
    return {part: colours(items[item])[:2] for part, item in pieces if item}


def grip_of(item: Item) -> str:
    if item.guard or not item.icon:
        return "shield" if item.guard else "block"
    if item.use in ("shoot", "crank"):
        return "bow" if item.use == "shoot" else "crossbow"
    return "haft" if item.tool or item.use in ("angle", "dart") else "thing"


class Held:
    def __init__(self, context: SceneContext, parent: NodePath[Any], item_id: str) -> None:
        content = context.client.content
        self.item_id, item = item_id, content.items[item_id]
        self.grip = grip_of(item) if item_id else ""
        self.node = parent.attach_new_node("held")
        self._strings: list[NodePath[Any]] = []
        if self.grip == "bow":
            self._string_bow(*colours(item)[:3])
        elif item_id:
            turned = self.node.attach_new_node("turned")
            model = turned.attach_new_node("model")
            context.models[item_id].instance_to(model)
            self._seat(turned, model, item, content.weapon_of(item).motion)

    def _seat(self, turned: NodePath[Any], model: NodePath[Any], item: Item, motion: str) -> None:
        """Sprites of tools lie along their diagonal."""
        if self.grip == "haft":
            size, below = HAFTS[motion] if item.durability else (0.45, 0.25)
            model.set_r(-45)
            turned.set_pos_hpr_scale((0, 0, below * size), (-90, 0, 0), (0.7, 0.75, size))
        elif self.grip == "crossbow":
            model.set_r(-45)
            turned.set_pos_hpr_scale((0, 0.22, 0.1), (0, -90, 0), (0.75, 1.3, 0.75))
        elif self.grip == "shield":
            turned.set_pos_hpr_scale((0, 0.13, 0), (0, 0, 0), (0.85, 0.9, 0.85))
            back = sprite_model(re.sub(r"#\w{6}", BACKING, item.icon), shines=False)
            back.reparent_to(turned)
            back.set_pos_hpr_scale((0, -0.04, 0), (0, 0, 0), (0.9, 0.5, 0.9))
        elif self.grip == "block":
            turned.set_pos_hpr_scale((0, 0.06, 0.18), (20, 0, 0), (0.3, 0.3, 0.3))
        else:
            turned.set_pos_hpr_scale((0, 0.02, 0.19), (-40, 0, 0), (0.5, 0.7, 0.5))

    def _string_bow(self, wood: str, string: str, binding: str) -> None:
        voxel_prop(figure.bow(wood, binding), BOW_VOXEL, figure.BOW_GRIP).reparent_to(self.node)
        for _ in "ab":
            self._strings.append(voxel_prop(figure.cord(string), 1, (0.5, 0, 0.5)))
            self._strings[-1].reparent_to(self.node)
        self._arrow = voxel_prop(figure.arrow(), 1 / 50, (2.5, 0, 2.5))
        self._arrow.reparent_to(self.node)
        self.draw(0)

    def draw(self, share: float) -> None:
        """Pull a bow's string back, with an arrow on it."""
        if not self._strings:
            return
        _, back, up = (part * BOW_VOXEL for part in figure.BOW_TIP)
        pull, rest = FULL_DRAW * share, 0.13  # the arrow lies above the fist
        for rise, string in zip((up - rest, -up - rest), self._strings, strict=True):
            pitch, length = math.degrees(math.atan2(rise, pull)), math.hypot(rise, pull)
            string.set_pos_hpr_scale((0, back - pull, rest), (0, pitch, 0), (0.012, length, 0.012))
        self._arrow.set_pos(-0.05, back - pull, rest)
        set_shown(self._arrow, share > 0)


def holding(held: Held, context: SceneContext, item_id: str) -> Held:
    """The same, or another in its place."""
    if held.item_id == item_id:
        return held
    parent = held.node.get_parent()
    held.node.remove_node()
    return Held(context, parent, item_id)
