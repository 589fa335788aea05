"""The codex: every card and every foe that the player has seen."""

from collections.abc import Callable

from game.engine.geometry import Point, Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.controls.values import Tabs
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.layout import Column, Flow, Grid, Row
from game.engine.ui.widget import Widget
from game.rogue import look
from game.rogue.figure import Portrait
from game.rogue.rules.content import BUILDS, Content, effect_text
from game.rogue.saves import SavedState
from models_procedural.color import Color, rgb

CARD_SIDE, FOE_SIDE = 58, 106
TWO_COLUMNS_WIDTH, TWO_COLUMNS_PIXELS = 1100, 44  # smaller tiles are enlarged for fingers
RANKS = {"opener": "妖怪", "foe": "妖怪", "boss": "首领", "finale": "最终首领"}

Groups = dict[tuple[str, Color], list[str]]  # ids, by their heading


def _card_groups(content: Content) -> Groups:
    """The builds, then the cards that suit any."""
    groups = {}
    for category in sorted(look.CATEGORIES, key=lambda category: category not in BUILDS):
        name, color = look.CATEGORIES[category]
        keys = [key for key, card in content.upgrades.items() if card.category == category]
        groups[name + "流" * (category in BUILDS), color] = keys
    return groups


def _foe_groups(content: Content) -> Groups:
    groups: Groups = {}
    for key, foe in content.foes.items():
        groups.setdefault((RANKS[foe.rank], look.GOLD), []).append(key)
    return groups


class _Entry(Control):
    """A tile. Pointing at it in any way shows its page."""

    def __init__(self, saved: SavedState, key: str, show: Callable[[str], object]) -> None:
        self._upgrade, self._show = saved.content.upgrades.get(key), show
        self._seen = key in (saved.records.seen if self._upgrade else saved.records.met)
        self._locked = key in saved.locked_cards
        name = (self._upgrade or saved.content.foes[key]).name
        super().__init__(name if self._seen else "？", self._choose, name=key)
        side = CARD_SIDE if self._upgrade else FOE_SIDE
        self.sized(side, side)
        if self._seen and not self._upgrade:
            self.add(Widget(Portrait(key), padding=5))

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
        side, faint = min(self.bounds[2:]) - 6, look.THEME.outline
        tile = Rect.around(*self.bounds.center, side, side)
        if self._locked or not self._seen:
            look.draw_tile(pen, tile, faint)
        if self._locked:
            look.draw_icon(pen, "lock", tile.center, 0.6 * side, faint)
        elif not self._seen:
            pen.text("?", *tile.center, faint, size=28, face=Face.BOLD, align=CENTER)
        elif self._upgrade:
            look.draw_badge(pen, self.name, self._upgrade, tile)
        if self.screen.focus is self:
            self.theme.draw_focus(pen, tile.inset(1))


class Codex(Dialog):
    def __init__(self, saved: SavedState) -> None:
        self._saved, content, kept = saved, saved.content, saved.records
        self._name, self._text = Label(face=Face.BOLD), Label(size=18)
        self._grid = Grid(1, gap=6, padding=3)
        self._cards = True  # which tab is open
        seen = sum(key in kept.seen for key in content.upgrades)
        met = sum(key in kept.met for key in content.foes)
        names = {"cards": "强化", "foes": f"妖怪 {met} / {len(content.foes)}"}
        page = ScrollView(Column(self._name, self._text, gap=2)).growing(1)
        grid = ScrollView(self._grid).growing(2.6)
        body = Column(Tabs(names, "cards", self._turn_to), grid, page, gap=8)
        title = f"图鉴　{seen} / {len(content.upgrades)}"
        super().__init__(title, body, cancel="返回", name="codex", span=52, tall=True)
        self._turn_to("cards")

    def _turn_to(self, tab: str) -> None:
        content, cards = self._saved.content, tab == "cards"
        show = self._show_card if cards else self._show_foe
        known = self._saved.records.seen if cards else self._saved.records.met
        sections, flows = [], []
        for (title, color), keys in (_card_groups if cards else _foe_groups)(content).items():
            found = Label(f"{sum(key in known for key in keys)} / {len(keys)}", muted=True, size=16)
            heading = Row(Label(title, color=color, face=Face.BOLD, size=19), found, align=0.5)
            tiles = Flow(*(_Entry(self._saved, key, show) for key in keys), gap=2)
            sections.append(Column(heading, tiles, gap=2))
            flows.append(tiles)
        self._cards = cards
        # A grid's cells are equal, which suits the builds but not the ranks of foes.
        self._grid.replace(*(sections if cards else [Column(*sections, gap=6)]))
        self._fit_columns()
        self.set_focus(flows[0].children[0])

    def on_resize(self) -> None:
        super().on_resize()
        self._fit_columns()

    def _fit_columns(self) -> None:
        roomy = self.bounds.w >= TWO_COLUMNS_WIDTH and self.scale * CARD_SIDE >= TWO_COLUMNS_PIXELS
        self._grid.columns = 2 if self._cards and roomy else 1

    def _show(self, title: str, color: Color, lines: list[str]) -> None:
        self._name.text, self._text.text = title, "\n".join(lines)
        self._name.recolor(color)

    def _show_card(self, key: str) -> None:
        content = self._saved.content
        card, seen = content.upgrades[key], key in self._saved.records.seen
        lines = [effect_text(card, 1) if seen else "在升级时见到它，就会收录进图鉴。"]
        if key in self._saved.locked_cards:
            feat = next(f for f in content.tuning.achievements.values() if f.unlocks == key)
            lines = [*lines[: int(seen)], f"尚未解锁：{feat.how}（成就「{feat.title}」）"]
        if seen and card.most > 1:
            lines.append(f"满 {card.most} 层：{effect_text(card, card.most)}")
        if card.needs:
            lines.append(f"需要：{'、'.join(content.upgrades[need].name for need in card.needs)}")
        kind = f"{look.CATEGORIES[card.category][0]}　{look.RARITIES[card.rarity][0]}"
        self._show(f"{card.name if seen else '？？？'}　{kind}", look.color_of(card), lines)

    def _show_foe(self, key: str) -> None:
        foe, met = self._saved.content.foes[key], key in self._saved.records.met
        lines = [f"{form.title}：{form.text}" for form in foe.forms] if met else ["还没有交过手。"]
        self._show(f"{foe.name if met else '？？？'}　{RANKS[foe.rank]}", rgb(foe.tint), lines)
