"""A building site's card over the view, its list of materials, and the keys that move it."""

import math
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.engine.geometry import Rect, clamp
from game.engine.input.events import Gesture
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.display import Label, Live, Panel
from game.engine.ui.controls.values import Stepper
from game.engine.ui.dialogs.dialog import Dialog, confirm
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Size
from game.sandbox.client.blueprints.progress import SiteProgress
from game.sandbox.client.client import Client
from game.sandbox.client.ui.blueprints.widgets import ENOUGH, Materials, ModelView
from game.sandbox.client.ui.icons import draw_item
from game.sandbox.client.ui.overlays import LiveScreen
from game.sandbox.common.sites import Site, wanted
from game.sandbox.common.tracks import SIDES
from game.sandbox.protocol.commands import MoveSite, RemoveSite
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.clips import shifted
from models_procedural.color import BLACK, WHITE

NEAR = 24  # blocks from a site, within which its card shows
CARD_WIDTH, CARD_LINE, CARD_ITEMS = 116, 20, 3
GAP = 3  # blocks between the player and a new site


def percent(progress: SiteProgress) -> str:
    return f"{math.floor(100 * progress.share)}%" if progress.needed else "已落成"


def place_ahead(client: Client, size: Cell) -> tuple[Cell, int]:
    """A lowest corner in front of the player, and the turns that bring its south side to them."""
    turns, (x, y, z) = client.motion.facing, client.body.cell
    (dx, dy), (width, length) = SIDES[turns], size[1::-1] if turns % 2 else size[:2]
    gap = GAP + min(size[2] // 2, 12)  # a tall one stands further off, to be seen whole
    x += dx * (gap + (width + 1) // 2) - width // 2
    y += dy * (gap + (length + 1) // 2) - length // 2
    return (x, y, max(0, min(z, client.land.height - size[2]))), turns


def _distance(client: Client, site: Site) -> float:
    (low, high), here = site.region, client.body.position
    return math.hypot(*(at - clamp(at, a, b) for at, a, b in zip(here, low, high, strict=True)))


def _send(client: Client, site: Site) -> None:
    client.send(MoveSite(site.id, site.low, site.turns, site.layers))


class SiteCard(Control, Live):
    """The nearest site's progress, and what it needs most."""

    focusable = False

    def __init__(self, client: Client, open_site: Callable[[int], object]) -> None:
        super().__init__(
            "工地", lambda: self._progress and open_site(self._progress.site.id), name="site"
        )
        self._client = client
        self._progress: SiteProgress | None = None

    def follow(self) -> None:
        """Called even while it is hidden."""
        near = {_distance(self._client, each.site): each for each in self._client.sites.values()}
        self._progress = near[min(near)] if near and min(near) < NEAR else None
        self.visible = self._progress is not None

    def _items(self) -> list[tuple[str, int]]:
        """The one in hand comes first. A finger's keys leave room for no more."""
        assert self._progress
        needed, held = self._progress.needed, self._client.item.block
        most = 1 if self.desktop.input.finger else CARD_ITEMS
        return sorted(needed.most_common(), key=lambda pair: pair[0] != held)[:most]

    def showing(self) -> object:
        return self._progress and (self._progress, self._progress.share, self._items())

    def repaint(self) -> None:
        super().repaint()
        self.relayout()

    def measure(self, room: float) -> Size:
        return CARD_WIDTH, 24 + CARD_LINE * (len(self._items()) if self._progress else 0)

    def paint(self, pen: Canvas) -> None:
        if not (progress := self._progress):
            return
        area, content, done = self.bounds, self._client.content, percent(progress)
        pen.box(area, self.theme.glass)
        pen.text(progress.site.title, 4, 9, WHITE, width=area.w - 12 - pen.text_width(done))
        pen.text(done, area.w - 4, 9, self.theme.ink, align=RIGHT)
        pen.box(bar := Rect(4, 18, area.w - 8, 2), BLACK)
        pen.box(bar._replace(w=bar.w * progress.share), ENOUGH)
        for line, (item, count) in enumerate(self._items()):
            y, room = 32 + CARD_LINE * line, area.w - 32 - pen.text_width(str(count))
            draw_item(pen, content, item, (13, y))
            pen.text(content.items[item].name, 25, y, self.theme.ink, width=room)
            pen.text(str(count), area.w - 4, y, WHITE, align=RIGHT)


class SiteDialog(Dialog):
    def __init__(self, client: Client, progress: SiteProgress, move: Callable[[], object]) -> None:
        self._client, self._latest, site = client, progress, progress.site
        blocks, height = client.content.blocks, site.region.size[2]
        layers = Stepper(
            site.layers or height + 1,
            (1, height + 1),
            lambda n: _send(client, replace(self._progress().site, layers=n % (height + 1))),
            name="layers",
            describe=lambda n: "显示全部" if n > height else f"只显示 {n} 层",
        )
        materials = Materials(client, progress.total, lambda: self._progress().needed)
        body = Row(
            Column(ModelView(blocks, wanted(site, blocks)).growing(), layers).growing(),
            Column(Label(self._news, muted=True), materials.growing()).growing(),
        )
        buttons = (
            Button("收起虚影", self._ask_remove, name="remove", tone=Tone.DANGER),
            Button("挪动", move, name="move"),
        )
        super().__init__(site.title, body, *buttons, cancel="返回", name="site", span=46, tall=True)

    def _progress(self) -> SiteProgress:
        self._latest = self._client.sites.get(self._latest.site.id, self._latest)
        self._latest.update()
        return self._latest

    def _news(self) -> str:
        progress = self._progress()
        if not progress.surveyed:
            return "在 {}, {}, {}，走近些才能点清".format(*progress.site.low)
        total = progress.total.total()
        news = f"{percent(progress)}，放好了 {total - progress.needed.total()} / {total} 块"
        return news + f"；{progress.blocked} 处红色的要先挖掉" * bool(progress.blocked)

    def _ask_remove(self) -> None:
        remove = partial(self._client.send, RemoveSite(self._latest.site.id))
        note = "已经放好的方块都会留下，蓝图也还在蓝图库里。"
        confirm(self, "收起虚影", note, "收起", partial(self.close_then, remove))


class SiteMover(LiveScreen):
    """Left, right, near and far are as the player looks. A drag turns their head."""

    def __init__(self, client: Client, site: Site, drag: Callable[[Gesture], object]) -> None:
        self._client, self._site, self._drag = client, site, drag
        steps = {
            "left": ("向左", 1),
            "right": ("向右", 3),
            "away": ("推远", 0),
            "near": ("拉近", 2),
        }
        done = Button("就这里", self.destroy, name="done", tone=Tone.PRIMARY)
        row = Row(
            *(Button(text, partial(self._push, n), name=key) for key, (text, n) in steps.items()),
            Button("升高", partial(self._shift, (0, 0, 1)), name="up"),
            Button("降低", partial(self._shift, (0, 0, -1)), name="down"),
            Button("转向", self._turn, name="turn"),
            done,
            gap=2,
        )
        hint = Label("摆好虚影，再拿着方块对准它放置", align=CENTER, wraps=False)
        panel = Panel(Column(hint, row), padding=6).anchored(0.5, 1, 0, -4)
        super().__init__("site_mover", panel, back=self.destroy)
        self.set_focus(done)

    def on_move(self, gesture: Gesture) -> None:
        self._drag(gesture)

    def _push(self, turns: int) -> None:
        self._shift((*SIDES[(self._client.motion.facing + turns) % 4], 0))

    def _shift(self, by: Cell) -> None:
        self._put(replace(self._site, low=shifted(self._site.low, by)))

    def _turn(self) -> None:
        """About its middle."""
        site, (width, length, _) = self._site, self._site.region.size
        dx = int((width - length) / 2)
        self._put(replace(site, low=shifted(site.low, (dx, -dx, 0)), turns=(site.turns + 1) % 4))

    def _put(self, site: Site) -> None:
        if site.low[2] >= 0 and site.region.high[2] <= self._client.land.height:
            self._site = site
            _send(self._client, site)
