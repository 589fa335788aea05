"""What the blueprint screens share: the drawing paper, the model on it, and lists of blocks."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from panda3d.core import Texture
from PIL import Image

from game.engine.geometry import Rect
from game.engine.rendering.graphics import make_texture
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.controls.scroll import ListView
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.sandbox.client.blueprints.thumbnail import SIZE, thumbnail
from game.sandbox.client.client import Client
from game.sandbox.client.meshing.looks import looks_of
from game.sandbox.client.ui.icons import ICON, draw_item, sign
from game.sandbox.common.inventory import totals
from game.sandbox.content.registry import Content
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.voxels.blocks import Blocks
from models_procedural.color import rgb

# Old silk ruled in vermilion: dark enough for whitewash to show on it, and pale enough for tiles.
PAPER, PAPER_FOOT, RULING = rgb("#d3b886"), rgb("#bd9d68"), rgb("#a82a1f", 0.14)
INK, ENOUGH, LACKING = rgb("#2b211b"), rgb("#5cb85c"), rgb("#f0604c")
RULE, ROW = 12, 24  # units


def dimensions(size: Cell) -> str:
    return "{}×{}×{}".format(*size)


def draw_paper(pen: Canvas, area: Rect, picture: Texture | None) -> None:
    pen.box(area, PAPER, to=PAPER_FOOT)
    hair = 1 / pen.scale
    for x in range(RULE, int(area.w), RULE):
        pen.box(Rect(pen.snap(area.x + x), area.y, hair, area.h), RULING)
    for y in range(RULE, int(area.h), RULE):
        pen.box(Rect(area.x, pen.snap(area.y + y), area.w, hair), RULING)
    if picture:
        zoom = min(area.w / SIZE[0], area.h / SIZE[1])
        pen.image(picture, Rect.around(*area.center, zoom * SIZE[0], zoom * SIZE[1]))


def draw_block(pen: Canvas, content: Content, block_id: str, at: tuple[float, float]) -> None:
    """Even one that cannot be held."""
    if block_id in content.items:
        draw_item(pen, content, block_id, at)
    elif block_id != "air":
        state = content.blocks[block_id]
        pen.image(sign(state.block.texture.format_map(state.props)), Rect.around(*at, ICON, ICON))


def draw_row(control: Control, pen: Canvas) -> Rect:
    theme, area = control.theme, control.bounds._replace(h=control.bounds.h - 2)
    theme.draw_well(pen, area, None if control.look is Look.READY else theme.raised)
    if control.ringed:
        theme.draw_focus(pen, area)
    return area


class ModelView(Control):
    """A blueprint on drawing paper. A tap turns it."""

    def __init__(self, blocks: Blocks, numbers: Array) -> None:
        super().__init__("转一转", self._turn, name="turn_view")
        self._looks, self._numbers, self._turns = looks_of(blocks), numbers, 0
        self._picture: Texture | None = None
        self._stale_picture, self._drawing = True, False

    def show(self, numbers: Array) -> None:
        self._numbers, self._stale_picture = numbers, True

    def _turn(self) -> None:
        self._turns, self._stale_picture = self._turns + 1, True

    def step(self, dt: float) -> None:
        if self._stale_picture and not self._drawing:
            self._stale_picture, self._drawing = False, True
            drawing = partial(thumbnail, self._numbers, self._looks, self._turns, zoom=2)
            self.desktop.services.jobs.run(drawing, self._take)

    def _take(self, image: Image.Image) -> None:
        self._drawing = False
        if self.alive:
            self._picture = make_texture(image, mipmap=True)
            self.repaint()

    def paint(self, pen: Canvas) -> None:
        area = self.bounds
        draw_paper(pen, area, self._picture)
        if not self._picture:
            pen.text("正在画图…", *area.center, INK, align=CENTER)
        pen.text(dimensions(self._numbers.shape[::-1]), 4, area.h - 9, INK)
        pen.text(self.text, area.w - 4, area.h - 9, INK, align=RIGHT)
        if self.ringed:
            self.theme.draw_focus(pen, area)


class _Material(Widget):
    def __init__(self, content: Content, item: str, have: int, need: int) -> None:
        super().__init__()
        self._content, self._item, self._have, self._need = content, item, have, need

    def paint(self, pen: Canvas) -> None:
        theme, area = self.theme, self.bounds._replace(h=self.bounds.h - 2)
        enough, y = self._have >= self._need, area.h / 2
        theme.draw_well(pen, area, None)
        share = 1 if enough else self._have / self._need
        pen.box(Rect(1, area.h - 2.5, (area.w - 2) * share, 1.5), ENOUGH)
        draw_item(pen, self._content, self._item, (13, y))
        tally = f"有 {self._have} / 需 {self._need}" if self._need else "已齐"
        ink = theme.readable(ENOUGH if enough else LACKING)
        room = area.w - 34 - pen.text_width(tally)
        pen.text(self._content.items[self._item].name, 26, y, theme.ink, width=room)
        pen.text(tally, area.w - 4, y, ink, align=RIGHT)


class Materials(ListView):
    """What the player has of each block, beside what is needed; the most needed first."""

    def __init__(
        self, client: Client, total: Counter[str], needed: Callable[[], Counter[str]]
    ) -> None:
        self._client, self._total, self._needed_now = client, total, needed
        self._rows_shown = self._tallies()
        super().__init__(len(total), ROW, lambda n: _Material(client.content, *self._rows_shown[n]))

    def cell_size(self, room: float) -> tuple[float, float]:
        return room, ROW

    def _tallies(self) -> list[tuple[str, int, int]]:
        status, needed = self._client.status, self._needed_now()
        have = totals((*status.bag, status.off_hand))
        return sorted(((i, have[i], needed[i]) for i in self._total), key=lambda row: -row[2])

    def step(self, dt: float) -> None:
        super().step(dt)
        if (rows := self._tallies()) != self._rows_shown:
            self._rows_shown = rows
            self.reload(len(rows))
