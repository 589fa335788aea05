"""Things to read: the help, the codex of upgrades, the records and the achievements."""

from collections.abc import Callable
from functools import partial

from game.engine.geometry import Point, Rect
from game.engine.input.keymap import Keymap
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, LEFT, RIGHT, Canvas
from game.engine.ui.control import Control
from game.engine.ui.dialog import Dialog
from game.engine.ui.display import Drawing, Label
from game.engine.ui.layout import Column, Grid, Row
from game.engine.ui.scroll import ScrollView
from game.engine.ui.values import Tabs
from game.engine.ui.widget import Widget
from game.rogue import look
from game.rogue.memory import Memory
from game.rogue.modes import TITLES
from game.rogue.rules.content import Achievement, effect_text
from game.rogue.rules.records import has_won
from models_procedural.color import fade

HELP = {
    "触屏": "左右拖动移动，点按旋转，向下拖动软降，向下快划直落，向上划暂存。也可以用屏幕按键。",
    "经典模式": "填满一行就消除。每消 10 行升一级，方块落得更快，得分也随等级成倍增加。",
    "竞速": "消完 40 行比用时，或两分钟比分数。T 旋、背靠背和全消都有加分。最佳的一局可以回放。",
    "Rogue 模式": (
        "消行获得经验，一次消得越多越划算。每升一级，从三张强化里选一张；不满意可以重抽，"
        "每闯过一个首领关再得一次重抽。\n"
        "从第 2 关起，岩层会从底部上涨，棋盘下方的细条是它的倒计时。"
        "撑过全部 8 关（约 15 分钟）即通关，之后可以挑战无尽模式。"
    ),
    "流派": (
        "爆破、连击、四消三类强化彼此配合，选过的那一类会更常出现。特定的两张凑齐后，"
        "下一次升级会出现它们的进化。被强化清除的行不给分数和经验。"
    ),
}
COLUMNS = ((0.0, LEFT), (0.28, RIGHT), (0.41, RIGHT), (0.54, RIGHT), (0.7, RIGHT), (1.0, RIGHT))
ROW_HEIGHT = 38


def _heading(text: str) -> Label:
    return Label(text, color=look.CYAN, face=Face.BOLD)


def help_dialog(keymap: Keymap) -> Dialog:
    keys = (
        Row(
            Label(binding.label, muted=True, size=18).sized(64),
            Label(keymap.label(action), size=18),
        )
        for action, binding in keymap.defaults.items()
    )
    page = Column(_heading("键盘"), Grid(3, *keys, gap=4), gap=6)
    for title, text in HELP.items():
        page.add(_heading(title))
        page.add(Label(text, size=18))
    return Dialog("帮助", page, cancel="返回", name="help", span=44)


class _Entry(Control):
    """An upgrade's tile in the codex. Pointing at it in any way shows its page."""

    def __init__(self, memory: Memory, key: str, show: Callable[[str], object]) -> None:
        self._upgrade, self._seen = memory.content.upgrades[key], key in memory.records.seen
        super().__init__(self._upgrade.name if self._seen else "？", self._choose, name=key)
        self._show = show
        self.sized(height=66)

    def _choose(self) -> None:
        self.screen.set_focus(self)

    def on_hover(self, point: Point | None) -> None:
        if point:
            self._choose()

    def on_focus(self, focused: bool) -> None:
        self.repaint()
        if focused:
            self._show(self.name)

    def paint(self, pen: Canvas) -> None:
        side = min(self.bounds[2:]) - 6
        tile = Rect.around(*self.bounds.center, side, side)
        if self._seen:
            look.draw_badge(pen, self.name, self._upgrade, tile)
        else:
            look.draw_tile(pen, tile, fade(look.THEME.outline, 1))
            pen.text("?", *tile.center, look.THEME.outline, size=28, face=Face.BOLD, align=CENTER)
        if self.screen.focus is self:
            self.theme.draw_focus(pen, tile.inset(1))


class Codex(Dialog):
    def __init__(self, memory: Memory) -> None:
        self._memory, upgrades = memory, memory.content.upgrades
        self._name, self._effect = _heading(""), Label(size=19)
        self._more = Label(size=17, muted=True)
        entries = [_Entry(memory, key, self._show) for key in upgrades]
        page = Column(self._name, self._effect, self._more, gap=4).sized(height=150)
        seen = sum(key in memory.records.seen for key in upgrades)
        body = Column(Grid(10, *entries, gap=2), page)
        super().__init__(
            f"图鉴　{seen} / {len(upgrades)}", body, cancel="返回", name="codex", span=40
        )
        self.set_focus(entries[0])

    def _show(self, key: str) -> None:
        upgrades = self._memory.content.upgrades
        upgrade, seen = upgrades[key], key in self._memory.records.seen
        kind = f"{look.CATEGORIES[upgrade.category][0]}　{look.RARITIES[upgrade.rarity][0]}"
        self._name.text = f"{upgrade.name if seen else '？？？'}　{kind}"
        self._name.recolor(look.color_of(upgrade))
        self._effect.text = effect_text(upgrade, 1) if seen else "在升级时见到它，就会收录进图鉴。"
        notes = [f"需要：{'、'.join(upgrades[need].name for need in upgrade.needs)}"] * bool(
            upgrade.needs
        )
        if seen and upgrade.most > 1:
            notes.append(f"满 {upgrade.most} 层：{effect_text(upgrade, upgrade.most)}")
        elif seen:
            notes.append("只能获得一次" if upgrade.most else "可以反复获得")
        self._more.text = "\n".join(notes)


class RecordsDialog(Dialog):
    def __init__(self, memory: Memory) -> None:
        self._memory, self._page = memory, Column(gap=8, padding=3)
        tabs = Tabs(
            {"rogue": TITLES["rogue"], "classic": TITLES["classic"], "feats": "成就"},
            "rogue",
            self._show,
        )
        body = Column(tabs, ScrollView(self._page).growing())
        super().__init__("记录与成就", body, cancel="返回", name="records", span=40, tall=True)
        self.set_focus(tabs.children[0])
        self._show(tabs.value)

    def _show(self, tab: str) -> None:
        if tab == "feats":
            feats = self._memory.content.tuning.achievements.values()
            tiles = (Drawing(partial(self._paint_feat, feat)).sized(height=66) for feat in feats)
            self._page.replace(Grid(2, *tiles, gap=8))
        else:
            self._page.replace(*self._results(tab))

    def _results(self, mode: str) -> list[Widget]:
        kept = self._memory.records
        if not (results := kept.results.get(mode)):
            return [Label("还没有记录，去玩一局吧。", muted=True, align=CENTER).sized(height=200)]
        rows = [["名次", "分数", "等级", "消行", "用时", "日期"]]
        for rank, game in enumerate(results, 1):
            figures = (f"{game.score:,}", game.level, game.lines, look.clock_text(game.seconds))
            rows.append([f"{rank}{' ★' * game.won}", *map(str, figures), game.date.isoformat()])
        wins = f"，通关（★）{kept.games.get('wins', 0)} 局" * (mode == "rogue")
        table = Drawing(partial(_paint_table, rows)).sized(height=ROW_HEIGHT * len(rows))
        return [Label(f"共 {kept.games.get(mode, 0)} 局{wins}", muted=True, size=18), table]

    def _paint_feat(self, feat: Achievement, pen: Canvas, area: Rect) -> None:
        kept = self._memory.records
        won = has_won(kept, feat)
        color = look.GOLD if won else look.MUTED
        pen.box(
            area,
            fade(color, 0.12 if won else 0.04),
            radius=10,
            border=1,
            border_color=fade(color, 0.4),
        )
        look.draw_icon(pen, feat.icon, (34, area.h / 2), 48, fade(color, 1 if won else 0.4))
        pen.text(feat.name, 66, 22, look.GOLD if won else look.INK, size=19, face=Face.BOLD)
        pen.text(feat.how, 66, 47, look.MUTED, size=16)
        tally = "已达成" if won else f"{kept.progress.get(feat.measure, 0):,} / {feat.goal:,}"
        pen.text(tally, area.w - 12, 22, color, size=16, align=RIGHT)


def _paint_table(rows: list[list[str]], pen: Canvas, area: Rect) -> None:
    for number, row in enumerate(rows):
        band = Rect(0, number * ROW_HEIGHT, area.w, ROW_HEIGHT)
        pen.box(band, fade(look.MUTED, 0.08 * (number % 2)), radius=6)
        color = (look.MUTED, look.GOLD, look.INK)[min(number, 2)]
        for text, (share, align) in zip(row, COLUMNS, strict=True):
            pen.text(text, 12 + share * (area.w - 24), band.center[1], color, size=18, align=align)
