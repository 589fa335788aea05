"""Words on boards, and the items and photos in frames and on shelves."""

from __future__ import annotations

import math
from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
from panda3d.core import NodePath, TransparencyAttrib
from PIL import Image, ImageOps

from game.engine.rendering.graphics import make_texture
from game.sandbox.client.render.context import Part, SceneContext, shader
from game.sandbox.client.render.models import prop_node
from game.sandbox.client.render.pieces.lettering import CELL, EM, PAGE, Glyphs, lay_out
from game.sandbox.common.displays import Display, board_of, open_photo
from game.sandbox.protocol.events import Edited, Event
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import Vector
from game.sandbox.voxels.joins import STEPS
from game.sandbox.voxels.shapes import unturned

INKS = {  # red, green, blue, and how much it shines
    "gold": (1.0, 0.8, 0.32, 0.45),
    "black": (0.08, 0.07, 0.08, 0.0),
    "red": (0.78, 0.14, 0.1, 0.1),
    "white": (0.97, 0.95, 0.9, 0.25),
    "green": (0.3, 0.78, 0.6, 0.25),
}
CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
MARGIN, PROUD = 0.07, 0.008  # blocks: around the words, and in front of their board
MOULDING, MOUNT = "#5a2c22", "#e6dcc0"
ITEMS_WITHIN = 40  # blocks
NEW_AT_ONCE, MOST_PAGES = 12, 48  # boards lettered in a frame; pages of glyphs kept
LOOK_SECONDS = 0.5  # between looks at land that has changed far from the player's hands


class _Shown(NamedTuple):
    """All that decides how something is drawn, but for the light."""

    cells: tuple[Cell, ...]
    state: State
    display: Display


class _Face(NamedTuple):
    """The front of a board. Its middle is measured from the corner of its first cell."""

    middle: Array
    right: Array
    out: Array
    width: float
    height: float

    @staticmethod
    def of(shown: _Shown) -> _Face:
        state, run = shown.state, np.subtract(shown.cells[-1], shown.cells[0])
        x0, _, z0, x1, y1, z1 = (side / 16 for side in unturned(state.shape, state.props)[0].box)
        dx, dy = STEPS[state.props.get("facing", 0)]
        out, right = np.array([dx, dy, 0.0]), np.array([-dy, dx, 0.0])
        middle = (0.5, 0.5, (z0 + z1) / 2) + run / 2 + (y1 - 0.5) * out
        return _Face(middle, right, out, x1 - x0 + abs(run[:2].sum()), z1 - z0 + abs(run[2]))

    def quads(self, points: Array, uvs: Array, paint: tuple[float, ...], proud: float) -> Array:
        """From [quad, corner, 2] of places on it and in a texture."""
        quads = np.zeros((len(points), 4, 13), np.float32)
        quads[..., :3] = self.middle + proud * self.out + points[..., :1] * self.right
        quads[..., 2] += points[..., 1]
        quads[..., 3:6], quads[..., 6:8], quads[..., 9:] = self.out, uvs, paint
        return quads


class DisplaysView(Part):
    """All words in one light, and on one page of glyphs, are drawn together."""

    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._glyphs = Glyphs()
        self._words: NodePath[Any] | None = None
        self._lettered: dict[_Shown, dict[int, Array]] = {}  # quads, by page
        self._things: dict[_Shown, NodePath[Any]] = {}
        self._drawn: dict[_Shown, tuple[int, ...]] = {}  # the words, with their light
        self._seen: tuple[object, ...] = ()
        self._land_version, self._wait, self._behind = -1, 0.0, False

    def on_event(self, event: Event) -> None:
        if isinstance(event, Edited):
            self._wait = 0.0

    def update(self, dt: float) -> None:
        client, context = self.client, self.context
        self.asleep = not (client.displays or self._things or self._drawn)
        if self.asleep:
            return
        self._wait -= dt
        seen = client.displays_version, context.origin, *(at // 8 for at in context.eye)
        stale = client.land.version != self._land_version and self._wait <= 0
        if seen == self._seen and not stale and not self._behind:
            return
        moved = seen[1:2] != self._seen[1:2]
        self._seen, self._land_version, self._wait = seen, client.land.version, LOOK_SECONDS
        words, things = self._survey()
        self._show_things(things)
        if words != self._drawn or moved:
            self._show_words(words)

    def settle(self) -> None:
        self._wait = 0.0
        self.update(0)
        while self._behind:
            self.update(0)

    def _survey(self) -> tuple[dict[_Shown, tuple[int, ...]], list[_Shown]]:
        land, things = self.client.land, []
        words: dict[_Shown, tuple[int, ...]] = {}
        done: set[Cell] = set()
        for cell, display in self.client.displays.items():
            state = land.get(*cell)
            if cell in done or not land.ready(*cell[:2]):
                continue
            if state.block.behaviour == "sign" and display.text.strip():
                done.update(cells := tuple(board_of(land, cell)))
                words[_Shown(cells, state, display)] = land.light(*cells[len(cells) // 2])
            elif state.block.behaviour in ("frame", "shelf") and (
                display.photo
                or (display.stack and math.dist(cell, self.context.eye) < ITEMS_WITHIN)
            ):
                things.append(_Shown((cell,), state, display))
        return words, things

    def _show_words(self, words: dict[_Shown, tuple[int, ...]]) -> None:
        if self._words is None:
            self._words = self.context.branch("sky", shader("prop", "display", "GLYPHS"), 100)
            self._words.set_transparency(TransparencyAttrib.M_alpha)
            self._words.set_depth_write(False)
        if len(self._glyphs.pages) > MOST_PAGES and not words.keys() >= self._lettered.keys():
            self._glyphs, self._lettered = Glyphs(), {}
        kept = {each: self._lettered[each] for each in words if each in self._lettered}
        waiting = [each for each in words if each not in kept]
        waiting.sort(key=lambda each: math.dist(each.cells[0], self.context.eye))
        self._lettered = kept | {each: self._letter(each) for each in waiting[:NEW_AT_ONCE]}
        self._behind = len(waiting) > NEW_AT_ONCE
        self._drawn = {each: words[each] for each in self._lettered}
        self._glyphs.upload()
        batches: defaultdict[tuple[int, tuple[int, ...]], list[tuple[Array, Vector]]]
        batches = defaultdict(list)
        for each, light in self._drawn.items():
            for page, quads in self._lettered[each].items():
                batches[page, light].append((quads, self.context.local(each.cells[0])))
        self._words.node().remove_all_children()
        for (page, light), batch in batches.items():
            boards, places = zip(*batch, strict=True)
            quads = np.concatenate(boards)
            quads[..., :3] += np.repeat(places, [len(each) for each in boards], axis=0)[:, None]
            node = prop_node(quads)
            node.reparent_to(self._words)
            node.set_texture(self._glyphs.pages[page])
            node.set_shader_input("levels", tuple(level / 15 for level in light))

    def _letter(self, shown: _Shown) -> dict[int, Array]:
        face, display = _Face.of(shown), shown.display
        room = face.width - 2 * MARGIN, face.height - 2 * MARGIN
        if shown.state.block.shape == "couplet":  # it has no rim at its sides
            room = face.width - MARGIN, face.height - 3 * MARGIN
        letters = lay_out(display.text, display.layout, *room)
        places = np.array([each[1:] for each in letters])[:, None]
        glyphs = np.array([self._glyphs[each.char] for each in letters])[:, None]
        points = places[..., :2] + CORNERS * places[..., 2:] * CELL / EM
        uvs = glyphs[..., 1:] + np.add(CORNERS, (0.5, -0.5)) * CELL / PAGE
        quads, pages = face.quads(points, uvs, INKS[display.ink], PROUD), glyphs[:, 0, 0]
        return {int(page): quads[pages == page] for page in set(pages)}

    def _show_things(self, things: list[_Shown]) -> None:
        old, self._things = self._things, {}
        for each in things:
            node = self._things[each] = old.pop(each) if each in old else self._make(each)
            node.set_pos(self.context.local(each.cells[0]))
            self.context.light(node, each.cells[0])
        for node in old.values():
            node.remove_node()

    def _make(self, shown: _Shown) -> NodePath[Any]:
        node, face, display = (
            self.context.props.attach_new_node("shown"),
            _Face.of(shown),
            shown.display,
        )
        if display.stack:
            flat, stands = (
                self.client.items[display.stack.item].icon,
                shown.state.block.behaviour == "shelf",
            )
            item, size = node.attach_new_node("item"), 0.66 if flat else 0.56 if stands else 0.44
            model = self.context.models[display.stack.item].instance_to(item)
            item.set_scale(size, size if stands or flat else size / 3, size)
            item.set_h(90 * shown.state.props["facing"] + 180)
            place = face.middle + face.out * (-0.24 if stands else 0.04)
            if stands and (bounds := model.get_tight_bounds()):
                place[2] += face.height / 2 - size * bounds[0].z
            item.set_pos(*place)
        elif picture := open_photo(display.photo):
            mounted = _mounted(picture)
            sides = np.array(mounted.size) / max(mounted.size) * display.span
            sides *= max(1, 0.9 / sides.min()) if display.span > 1 else 0.9 / sides.max()
            quad = face.quads(
                (CORNERS * sides)[None], CORNERS + 0.5, (1, 1, 1, 0.3), 1 / 16 + PROUD
            )
            photo = prop_node(quad)
            photo.reparent_to(node)
            photo.set_shader(shader("prop", "display"))
            photo.set_texture(make_texture(mounted, mipmap=True))
        return node


def _mounted(picture: Image.Image) -> Image.Image:
    edge = max(2, max(picture.size) // 40)
    return ImageOps.expand(ImageOps.expand(picture, edge, MOUNT), edge, MOULDING)
