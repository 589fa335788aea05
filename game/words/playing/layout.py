"""Where the playing screen's controls lie, in the portrait layout and in the wide one."""

from collections.abc import Callable, Mapping

from game.engine.geometry import Rect
from game.engine.ui.layout import Row
from game.words.playing.grid_layout import GridLayout, cut, cut_grid, is_low
from game.words.playing.readouts import Heading, Stopwatch
from game.words.style import BOLD, SUNNY, IconButton
from models_procedural.color import rgb

TOOLS = (
    ("modes", "玩法", "tiles", "#5a67f2"),
    ("daily", "每日挑战", "calendar", "#ff5f8f"),
    ("review", "复习", "review", "#17b362"),
    ("edit", "编辑", "pencil", "#a35cf0"),
    ("print", "打印", "printer", "#2f93e8"),
    ("classroom", "课堂", "screen", "#f2703c"),
    ("records", "成绩", "trophy", "#f59b00"),
    ("share", "分享", "share", "#12b5a5"),
    ("settings", "设置", "cog", "#6f7fb3"),
)
# A portrait row has room for only some. The pause menu, behind 更多, has all.
PORTRAIT_TOOLS = ("modes", "daily", "records", "share", "edit", "settings")
TALL_COLUMN, TALLEST_COLUMN = 880, 1040
NARROWEST_TOOL = 90
LARGEST_ROOMY_FINGER = 104


class PlayLayout(GridLayout):
    def __init__(self, commands: Mapping[str, Callable[[], object]], leave_label: str) -> None:
        self.heading = Heading("表情猎手")
        back = IconButton(leave_label, "back", commands["back"], name="back")
        self.stopwatch = Stopwatch(commands["pause"])
        self.tools = {
            name: IconButton(text, symbol, commands[name], name=name, tint=rgb(tint), stacked=True)
            for name, text, symbol, tint in TOOLS
        }
        self._more = IconButton("更多", "more", commands["pause"], name="more", stacked=True)
        self.hint = IconButton("提示", "bulb", commands["hint"], name="hint", finish=SUNNY)
        self.new = IconButton("新谜题", "refresh", commands["new"], name="new", finish=BOLD)
        super().__init__(
            Row(back, self.heading.growing()),
            self.new, self.hint, *self.tools.values(), self._more, self.stopwatch,
        )  # fmt: skip

    def flag(self, tool: str, waiting: bool) -> None:
        """Show, or stop showing, that something waits behind a tool."""
        self.tools[tool].badge = waiting
        self._more.badge = self.tools["review"].badge
        self.tools[tool].repaint()
        self._more.repaint()

    def arrange_wide(self, area: Rect) -> Rect:
        self.heading.visible = True
        tray, right = self.columns(area, margin=28, least_right=330)
        right = Rect.around(*right.center, right.w, min(right.h, TALLEST_COLUMN))
        if right.h >= TALL_COLUMN:
            watch, banner, tools, hint, new = cut(right, [176, 144, 378, 90, 104], down=True)
        else:
            watch, banner, tools, main = cut(right, [96, 116, 312, 92], down=True)
            hint, new = cut(main, [4, 5], down=False)
        self._place(banner, watch, hint, new, list(self.tools.values()), cut_grid(tools, 3, 3))
        return tray

    def arrange_portrait(self, area: Rect) -> Rect:
        self.heading.visible = self.finger <= LARGEST_ROOMY_FINGER and not is_low(area)
        if not self.heading.visible:  # one row of controls leaves the grid its room
            tray, (banner,) = self.rows(area, [56])
            widths = [max(least, self.finger) for least in (80, 150, 96, 96)]
            back, watch, hint, new = cut(self.header.rect, widths, down=False, gap=8)
            self.header.place(back)
            self._place(banner, watch, hint, new, [], [])
            return tray
        tray, (banner, main, tools) = self.rows(
            area, [56, max(92, self.finger), max(96, self.finger)]
        )
        watch, hint, new = cut(main, [200, 204, 260], down=False)
        room = int((tools.w + 8) // (max(NARROWEST_TOOL, self.finger) + 8))
        shown = [*(self.tools[name] for name in PORTRAIT_TOOLS[: room - 1]), self._more]
        self._place(
            banner, watch, hint, new, shown, cut(tools, [1] * len(shown), down=False, gap=8)
        )
        return tray

    def _place(
        self,
        banner: Rect,
        watch: Rect,
        hint: Rect,
        new: Rect,
        tools: list[IconButton],
        spots: list[Rect],
    ) -> None:
        for tool in (*self.tools.values(), self._more):
            tool.visible = tool in tools
        widgets = (self.banner, self.stopwatch, self.hint, self.new, *tools)
        for widget, rect in zip(widgets, (banner, watch, hint, new, *spots), strict=True):
            widget.place(rect)
