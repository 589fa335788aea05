"""One page for the play time and achievements of all the games."""

from collections.abc import Callable
from functools import partial

from game.engine.geometry import Rect, clamp
from game.engine.journal import Achievement, Page
from game.engine.services import Listing, Services
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.control import Control
from game.engine.ui.dialog import Dialog
from game.engine.ui.display import Drawing, Label, Picture
from game.engine.ui.layout import Column, Row
from game.engine.ui.scroll import ListView
from game.engine.ui.theme import Look, Theme
from game.engine.ui.widget import Widget
from models_procedural.color import CLEAR

ROW, TAB = 36, 42
STAR = ("....#....", "...###...", "#########", ".#######.", "..#####..", ".###.###.", ".##...##.")


def duration(seconds: float) -> str:
    hours, minutes = divmod(int(seconds // 60), 60)
    if hours:
        return f"{hours} 小时 {minutes} 分"
    return f"{minutes} 分钟" if minutes else f"{seconds:.0f} 秒"


class _GameTab(Control):
    def __init__(self, listing: Listing, page: Page, choose: Callable[[], object]) -> None:
        cover = Picture(listing.cover).at(Rect(3, 3, 28, TAB - 6))
        super().__init__(listing.title, choose, cover, name=f"tab.{listing.id}")
        self._page, self.chosen = page, False
        self.sized(160, TAB)

    def paint(self, pen: Canvas) -> None:
        theme, area, page = self.theme, self.bounds, self._page
        theme.draw_well(
            pen, area, theme.raised if self.chosen or self.look is not Look.READY else None
        )
        if self.chosen or self.ringed:
            color = theme.ink if self.ringed else theme.accent
            pen.box(area, CLEAR, border=1.5, border_color=color)
        pen.text(self.text, 37, 13, theme.ink)
        if page.achievements:
            count = f"{len(page.earned)}/{len(page.achievements)}"
            pen.text(count, area.w - 6, 13, theme.accent, align=RIGHT)
        pen.text(duration(page.seconds) if page.seconds else "还没玩过", 37, 29, theme.muted)


def _paint_achievement(theme: Theme, feat: Achievement, pen: Canvas, area: Rect) -> None:
    theme.draw_well(pen, area._replace(h=area.h - 2))
    for y, row in enumerate(STAR):
        for x in (x for x, mark in enumerate(row) if mark == "#"):
            pen.box(
                Rect(8 + 2 * x, 10 + 2 * y, 2, 2), theme.accent if feat.earned else theme.raised
            )
    pen.text(feat.title, 34, 10, theme.ink if feat.earned else theme.muted, width=area.w - 110)
    pen.text(feat.how, 34, 24, theme.muted, width=area.w - 40)
    if feat.earned:
        pen.text("已达成", area.w - 6, 10, theme.accent, align=RIGHT)
    elif feat.goal > 1:
        bar = Rect(area.w - 66, 8, 60, 4)
        pen.box(bar, theme.raised)
        pen.box(bar._replace(w=bar.w * clamp(feat.reached / feat.goal, 0, 1)), theme.accent)


class RecordsDialog(Dialog):
    def __init__(self, services: Services, first: str) -> None:
        self._pages = {each.id: services.journal[each.id] for each in services.catalog}
        self._shown: list[Achievement] = []
        self._tabs = {
            each.id: _GameTab(each, self._pages[each.id], partial(self._show, each.id))
            for each in services.catalog
        }
        self._list = ListView(0, ROW, self._row)
        self._empty = Label("玩过之后，这里会列出它的成就。", muted=True, align=CENTER)
        pages = self._pages.values()
        title = (
            f"共玩了 {duration(sum(page.seconds for page in pages))}，"
            f"达成 {sum(len(page.earned) for page in pages)} 个成就"
        )
        body = Column(
            Row(
                Column(*self._tabs.values(), gap=3), Widget(self._list, self._empty).growing()
            ).growing(),
            Label("在方寸世界里玩小游戏，成就还能换来奖杯和装饰。", muted=True, align=CENTER),
        )
        super().__init__(title, body, cancel="返回", name="records", span=44, tall=True)
        self._show(first)

    def _row(self, index: int) -> Widget:
        return Drawing(partial(_paint_achievement, self.theme, self._shown[index]))

    def _show(self, game_id: str) -> None:
        self._shown = sorted(self._pages[game_id].achievements, key=lambda each: not each.earned)
        self._empty.visible = not self._shown
        self._list.reload(len(self._shown))
        self._list.offset = 0
        for each, tab in self._tabs.items():
            tab.chosen = each == game_id
            tab.repaint()
