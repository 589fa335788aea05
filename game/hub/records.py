"""One page for the play time and achievements of all the games."""

from collections.abc import Callable
from functools import partial

from game.engine.achievements import Achievement
from game.engine.geometry import Rect, clamp
from game.engine.journal import JournalPage
from game.engine.services import Listing, Services
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.controls.display import Label, Picture
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.controls.values import Tabs
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.layout import Column, Responsive, Row
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from models_procedural.color import CLEAR

TAB_WIDTH, TAB = 160, 42
STAR = ("....#....", "...###...", "#########", ".#######.", "..#####..", ".###.###.", ".##...##.")


def duration(seconds: float) -> str:
    hours, minutes = divmod(int(seconds // 60), 60)
    if hours:
        return f"{hours} 小时 {minutes} 分"
    return f"{minutes} 分钟" if minutes else f"{seconds:.0f} 秒"


class _GameTab(Control):
    def __init__(self, listing: Listing, page: JournalPage, choose: Callable[[], object]) -> None:
        cover = Widget(Row(Picture(listing.cover).sized(28)), padding=3)
        super().__init__(listing.title, choose, cover, name=f"tab.{listing.id}")
        self._page, self.chosen = page, False
        self.sized(TAB_WIDTH, TAB)

    def paint(self, pen: Canvas) -> None:
        theme, area, page = self.theme, self.bounds, self._page
        theme.draw_well(
            pen, area, theme.raised if self.chosen or self.look is not Look.READY else None
        )
        if self.chosen or self.ringed:
            color = theme.ink if self.ringed else theme.accent
            pen.box(area, CLEAR, border=1.5, border_color=color)
        pen.text(self.text, 37, area.h / 2 - 8, theme.ink)
        if page.achievements:
            count = f"{len(page.earned)}/{len(page.achievements)}"
            pen.text(count, area.w - 6, area.h / 2 - 8, theme.accent, align=RIGHT)
        pen.text(
            duration(page.seconds) if page.seconds else "还没玩过", 37, area.h / 2 + 8, theme.muted
        )


class _AchievementRow(Widget):
    def __init__(self, feat: Achievement) -> None:
        title = Row(Label(feat.title, muted=not feat.earned).growing(), Widget().sized(60))
        words = Column(title, Label(feat.how, muted=True), gap=-2)
        super().__init__(Row(Widget().sized(27), words.growing()), padding=2)
        self._feat = feat

    def paint(self, pen: Canvas) -> None:
        theme, area, feat = self.theme, self.bounds, self._feat
        theme.draw_well(pen, area)
        color = theme.accent if feat.earned else theme.raised
        for y, row in enumerate(STAR):
            for x in (x for x, mark in enumerate(row) if mark == "#"):
                pen.box(Rect(8 + 2 * x, 10 + 2 * y, 2, 2), color)
        if feat.earned:
            pen.text("已达成", area.w - 6, 10, theme.accent, align=RIGHT)
        elif feat.goal > 1:
            bar = Rect(area.w - 60, 8, 54, 4)
            pen.box(bar, theme.raised)
            pen.box(bar._replace(w=bar.w * clamp(feat.reached / feat.goal, 0, 1)), theme.accent)


class RecordsDialog(Dialog):
    """The games stand beside the list; where there is no room, they are tabs above it."""

    def __init__(self, services: Services, first: str) -> None:
        self._catalog, self._chosen = services.catalog, first
        self._pages = {each.id: services.journal[each.id] for each in services.catalog}
        self._tabs: dict[str, _GameTab] = {}
        self._rows, self._summary = Column(gap=2), Label(muted=True, align=CENTER)
        self._list = ScrollView(self._rows)
        pages = self._pages.values()
        title = (
            f"共玩了 {duration(sum(page.seconds for page in pages))}，"
            f"达成 {sum(len(page.earned) for page in pages)} 个成就"
        )
        body = Responsive(self._has_room, self._build)
        super().__init__(title, body, cancel="返回", name="records", span=44, tall=True)

    def _has_room(self, body: Widget) -> bool:
        tabs = len(self._catalog) * (max(TAB, body.finger) + 3)
        return body.bounds.w > 2.5 * TAB_WIDTH and body.bounds.h >= tabs + 18

    def _build(self, roomy: bool) -> Widget:
        self._tabs = {
            each.id: _GameTab(each, self._pages[each.id], partial(self._show, each.id))
            for each in self._catalog
            if roomy
        }
        self._show(self._chosen)
        if roomy:
            sides = Row(Column(*self._tabs.values(), gap=3), self._list.growing())
            return Column(sides.growing(), self._summary)
        titles = {each.id: each.title for each in self._catalog}
        return Column(Tabs(titles, self._chosen, self._show), self._summary, self._list.growing())

    def _show(self, game_id: str) -> None:
        self._chosen, page = game_id, self._pages[game_id]
        feats = sorted(page.achievements, key=lambda each: not each.earned)
        self._rows.replace(*map(_AchievementRow, feats))
        if not feats:
            self._rows.add(
                Label("玩过之后，这里会列出它的成就。", muted=True, align=CENTER).growing()
            )
        self._list.scroll_to(0)
        self._summary.text = (
            "在方寸世界里玩小游戏，成就还能换来奖杯和装饰。"
            if self._tabs
            else f"玩了 {duration(page.seconds)}，达成 {len(page.earned)}/{len(feats)}"
        )
        for each, tab in self._tabs.items():
            tab.chosen = each == game_id
            tab.repaint()
