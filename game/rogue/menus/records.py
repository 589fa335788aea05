"""The records: past runs, the best results and the achievements."""

from collections.abc import Callable
from functools import partial

from game.engine.achievements import Achievement
from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, LEFT, RIGHT, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Drawing, Label
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.controls.values import Tabs
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.layout import Column, Row
from game.engine.ui.widget import Widget
from game.rogue import look, panels, wording
from game.rogue.figure import Portrait
from game.rogue.modes import TITLES
from game.rogue.rules import codes
from game.rogue.rules.records import PastRun
from game.rogue.saves import SavedState
from models_procedural.color import fade

COLUMNS = ((0.0, LEFT), (0.3, RIGHT), (0.43, RIGHT), (0.56, RIGHT), (0.7, RIGHT), (1.0, RIGHT))
ROW_HEIGHT = 38
PAGE = 10  # past runs that are shown at a time
NOTHING = "还没有记录，去玩一局吧。"


class RecordsDialog(Dialog):
    """`replay` is given the seed code of a past run."""

    def __init__(self, saved: SavedState, replay: Callable[[str], object]) -> None:
        self._saved, self._replay, self._page = saved, replay, Column(gap=8, padding=3)
        names = {"rogue": TITLES["rogue"], "history": "历程", "classic": TITLES["classic"]}
        tabs = Tabs(names | {"feats": "成就"}, "rogue", self._show)
        body = Column(tabs, ScrollView(self._page).growing())
        super().__init__("记录与成就", body, cancel="返回", name="records", span=44, tall=True)
        self.set_focus(tabs.children[0])
        self._show(tabs.value)

    def _show(self, tab: str) -> None:
        if tab == "feats":
            feats = self._saved.achievements()
            tiles = [Drawing(partial(self._paint_feat, feat)).sized(height=66) for feat in feats]
            self._page.replace(*tiles)
        elif tab == "history":
            self._page.replace()
            self._add_history(0)
        else:
            self._page.replace(*self._results(tab))

    def _add_history(self, start: int) -> None:
        history = self._saved.records.history
        if not history:
            self._page.add(Label(NOTHING, muted=True, align=CENTER).sized(height=200))
        for number, past in enumerate(history[start : start + PAGE], start + 1):
            entry = Drawing(partial(self._paint_past, past)).sized(height=108)
            if past.foe in self._saved.content.foes:
                entry.add(Portrait(past.foe)).at(Rect(8, 20, 68, 68))
            row = self._page.add(Row(entry.growing(), align=0.5))
            if past.setup and past.setup.character in self._saved.content.characters:
                replay = partial(self._replay, codes.encode(self._saved.content, past.setup))
                row.add(Button("种子码", partial(self.close_then, replay), name=f"replay{number}"))

        def more() -> None:
            button.destroy()
            self._add_history(start + PAGE)

        if len(history) > start + PAGE:
            button = self._page.add(Button("更早的", more, name="more"))

    def _paint_past(self, past: PastRun, pen: Canvas, area: Rect) -> None:
        content, result = self._saved.content, past.result
        color = look.GOLD if result.won else look.MUTED
        pen.box(area, fade(color, 0.07), radius=10, border=1, border_color=fade(color, 0.4))
        foe, left = content.foes.get(past.foe), 84
        fate = "通关" if result.won else f"止步{wording.place(content, past.stage)}"
        title, score = f"{fate}　{foe.name if foe else ''}", wording.number(result.score)
        room = area.w - left - 24 - pen.text_width(score, 19, Face.BOLD)
        pen.text(title, left, 20, look.INK, size=19, face=Face.BOLD, width=room)
        pen.text(score, area.w - 12, 20, look.GOLD, size=19, face=Face.BOLD, align=RIGHT)
        facts = [result.date.isoformat(), wording.start(content, past.setup) if past.setup else ""]
        facts += [look.clock_text(result.seconds), "每日挑战" * bool(past.daily)]
        line = "　".join(filter(None, facts))
        pen.text(line, left, 47, look.MUTED, size=16, width=area.w - left - 8)
        cards = [k for k in past.owned if k in content.upgrades and content.upgrades[k].most]
        tiles = panels.tile_grid(Rect(left - 2, 62, area.w - left - 8, 42), len(cards), 42)
        for key, tile in zip(cards, tiles, strict=True):
            panels.paint_owned(pen, tile, key, content.upgrades[key], past.owned[key])

    def _results(self, mode: str) -> list[Widget]:
        kept = self._saved.records
        if not (results := kept.results.get(mode)):
            return [Label(NOTHING, muted=True, align=CENTER).sized(height=200)]
        rows = [["名次", "分数", "等级", "消行", "用时", "日期"]]
        for rank, game in enumerate(results, 1):
            figures = (
                *map(wording.number, (game.score, game.level, game.lines)),
                look.clock_text(game.seconds),
            )
            rows.append([f"{rank}{' ★' * game.won}", *figures, game.date.isoformat()])
        wins = f"，通关（★）{kept.games.get('wins', 0)} 局" * (mode == "rogue")
        table = Drawing(partial(_paint_table, rows)).sized(height=ROW_HEIGHT * len(rows))
        return [Label(f"共 {kept.games.get(mode, 0)} 局{wins}", muted=True, size=18), table]

    def _paint_feat(self, feat: Achievement, pen: Canvas, area: Rect) -> None:
        won = feat.earned
        color = look.GOLD if won else look.MUTED
        pen.box(
            area,
            fade(color, 0.12 if won else 0.04),
            radius=10,
            border=1,
            border_color=fade(color, 0.4),
        )
        look.draw_icon(pen, feat.icon, (34, area.h / 2), 48, fade(color, 1 if won else 0.4))
        pen.text(feat.title, 66, 22, look.GOLD if won else look.INK, size=19, face=Face.BOLD)
        card = self._saved.content.upgrades.get(feat.unlocks)
        how = f"{feat.how}，解锁「{card.name}」" if card else feat.how
        pen.text(how, 66, 47, look.MUTED, size=16, width=area.w - 72)
        tally = "已达成" if won else f"{feat.reached:,} / {feat.goal:,}"
        pen.text(tally, area.w - 12, 22, color, size=16, align=RIGHT)


def _paint_table(rows: list[list[str]], pen: Canvas, area: Rect) -> None:
    for number, row in enumerate(rows):
        band = Rect(0, number * ROW_HEIGHT, area.w, ROW_HEIGHT)
        pen.box(band, fade(look.MUTED, 0.08 * (number % 2)), radius=6)
        color = (look.MUTED, look.GOLD, look.INK)[min(number, 2)]
        for text, (share, align) in zip(row, COLUMNS, strict=True):
            pen.text(text, 12 + share * (area.w - 24), band.center[1], color, size=18, align=align)
