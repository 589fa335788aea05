"""A dialog that picks one emoji, by group or by search. Only the rows in view exist."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, partial

from game.engine.content import load_config
from game.engine.geometry import Rect
from game.engine.text.emoji import VARIATION_SELECTOR, emoji_groups
from game.engine.ui.canvas import Canvas
from game.engine.ui.control import Control
from game.engine.ui.dialog import Dialog
from game.engine.ui.display import Label
from game.engine.ui.field import TextField
from game.engine.ui.layout import Column, Grid, Row
from game.engine.ui.scroll import ListView
from game.engine.ui.theme import Look
from game.engine.ui.widget import Size, Widget
from models_procedural.color import fade

GROUPS = {
    "Smileys & Emotion": ("😀", "笑脸与情感"),
    "People & Body": ("👋", "人物与身体"),
    "Animals & Nature": ("🐼", "动物与自然"),
    "Food & Drink": ("🍎", "食物与饮料"),
    "Travel & Places": ("🚀", "旅行与地点"),
    "Activities": ("⚽", "运动与活动"),
    "Objects": ("💡", "物品"),
    "Symbols": ("🔣", "符号"),
    "Flags": ("🏁", "旗帜"),
}
SKIN_TONES = ("", *map(chr, range(0x1F3FB, 0x1F400)))
SKIN_TONE = re.compile(f"[{''.join(SKIN_TONES)}]")


def _bare(emoji: str) -> str:
    return SKIN_TONE.sub("", emoji).replace(VARIATION_SELECTOR, "")


@cache
def in_group(group: str, tone: str = "") -> list[str]:
    """Each emoji of a group once, in that skin tone where it has one."""
    chosen: dict[str, str] = {}
    for emoji, _ in emoji_groups()[group]:
        tones = set(SKIN_TONE.findall(emoji))
        if not tones or (tones == {tone} and _bare(emoji) in chosen):
            chosen[_bare(emoji)] = emoji
    return list(chosen.values())


@cache
def _keywords() -> dict[str, str]:
    """Unicode's English name of each emoji, then our Chinese words for it, between spaces."""
    chinese = {_bare(e): text for e, text in load_config("emoji.toml", dict[str, str]).items()}
    return {
        _bare(emoji): f" {name.casefold()} {chinese.get(_bare(emoji), '')} "
        for entries in emoji_groups().values()
        for emoji, name in entries
        if not SKIN_TONE.search(emoji)
    }


def search(query: str, tone: str = "") -> list[str]:
    """The emoji that match every word of the query; whole words and short names come first."""
    words, keywords = unicodedata.normalize("NFKC", query).casefold().split(), _keywords()
    ranked = []
    for group, (_, title) in GROUPS.items():
        for emoji in in_group(group, tone):
            text = keywords[_bare(emoji)]
            if all(word in text or _bare(word) == _bare(emoji) for word in words):
                ranked.append((sum(f" {word} " not in text for word in words), len(text), emoji))
            elif all(len(word) > 1 and word in title for word in words):
                ranked.append((len(words) + 1, 0, emoji))
    return [emoji for *_, emoji in sorted(ranked, key=lambda entry: entry[:2])]


class _Cell(Control):
    def __init__(self, emoji: str, command: Callable[[], object], *, name: str = "") -> None:
        super().__init__(emoji, command, name=name)
        self.chosen = False

    def measure(self, room: float) -> Size:
        return self.theme.control_height, self.theme.control_height

    def paint(self, pen: Canvas) -> None:
        theme, area = self.theme, self.bounds
        if self.chosen or self.ringed or self.look is not Look.READY:
            pen.box(area, fade(theme.accent, 0.2), radius=0.7 * theme.radius)
        if self.chosen:
            bar = Rect.around(area.w / 2, area.h - theme.line, area.w / 2, 2 * theme.line)
            pen.box(bar, theme.accent, radius=theme.radius)
        if self.ringed:
            theme.draw_focus(pen, area.inset(3 * theme.line))
        size = 0.74 * min(area.w, area.h)
        pen.emoji(self.text, Rect.around(*area.center, size, size))


class _EmojiList(ListView):
    def __init__(self, side: float, pick: Callable[[str], object]) -> None:
        self.emoji: list[str] = []
        self._side, self._pick, self._columns = side, pick, 1
        super().__init__(0, side, self._row)

    def show(self, emoji: list[str]) -> None:
        self.emoji = emoji
        self.reload(-(-len(emoji) // self._columns))
        self.scroll_to(0)

    def on_resize(self) -> None:
        columns = max(1, int((self.bounds.w - self.theme.gap) / self._side))
        if columns != self._columns:
            self._columns = columns
            self.show(self.emoji)

    def _row(self, index: int) -> Widget:
        run = self.emoji[index * self._columns : (index + 1) * self._columns]
        return Grid(self._columns, *(_Cell(e, partial(self._pick, e)) for e in run), gap=0)


class EmojiPicker(Dialog):
    """Calls `then` with the emoji that is tapped. Enter in the search takes the first match."""

    def __init__(self, then: Callable[[str], object]) -> None:
        self._then, self._group, self._tone = then, next(iter(GROUPS)), ""
        self._query = TextField(
            name="search",
            hint="搜索，如 猫 或 cat",
            limit=32,
            change=self._show,
            submit=self._first,
        )
        self._skin = _Cell("✋", self._next_tone, name="skin")
        self._tabs = {
            group: _Cell(icon, partial(self._open, group), name=title)
            for group, (icon, title) in GROUPS.items()
        }
        self._heading = Label(muted=True, wraps=False)
        self._list: _EmojiList | None = None  # its cells are sized by the theme, not yet known
        self._body = Column(
            Row(self._query.growing(), self._skin),
            Grid(len(GROUPS), *self._tabs.values(), gap=0),
            self._heading,
        )
        super().__init__("选择表情", self._body, cancel="取消", name="emoji", span=34, tall=True)
        self.set_focus(self._tabs[self._group])

    def on_resize(self) -> None:
        super().on_resize()
        if not self._list:
            side = round(1.1 * self.theme.control_height)
            self._list = self._body.add(_EmojiList(side, self._pick).growing())
            self._show()

    def _open(self, group: str) -> None:
        self._group, self._query.value = group, ""
        self._show()

    def _next_tone(self) -> None:
        self._tone = SKIN_TONES[(SKIN_TONES.index(self._tone) + 1) % len(SKIN_TONES)]
        self._skin.text = "✋" + self._tone
        self._show(self._query.value)

    def _show(self, query: str = "") -> None:
        assert self._list
        searching = bool(query.strip())
        found = search(query, self._tone) if searching else in_group(self._group, self._tone)
        title = "搜索结果" if searching else GROUPS[self._group][1]
        self._heading.text = f"{title} · {len(found)} 个" if found else "没有找到，换个词试试"
        self._list.show(found)
        for group, tab in self._tabs.items():
            tab.chosen = group == self._group and not searching
            tab.repaint()

    def _first(self) -> None:
        if self._list and self._list.emoji and self._query.value.strip():
            self._pick(self._list.emoji[0])

    def _pick(self, emoji: str) -> None:
        self.close_then(partial(self._then, emoji))
