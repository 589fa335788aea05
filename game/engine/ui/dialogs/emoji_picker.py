"""A dialog that picks one emoji, by group or by search. Only the rows in view exist."""

from collections.abc import Callable, Iterable
from functools import cache, partial

from game.engine.geometry import Rect
from game.engine.text import emoji_names
from game.engine.text.emoji import emoji_groups
from game.engine.text.emoji_names import SKIN_TONE, bare
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.field import TextField
from game.engine.ui.controls.scroll import ListView
from game.engine.ui.dialogs.backdrop import FrozenBackdrop
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.layout import Column, Flow, Row
from game.engine.ui.theme import Look
from game.engine.ui.widget import Size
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
ROOMY = 9  # the height, in controls, below which the emoji need the heading's room
SKIN_TONES = ("", *map(chr, range(0x1F3FB, 0x1F400)))


@cache
def _toned(tone: str) -> dict[str, str]:
    """The emoji that come in this skin tone, by their bare form."""
    members = (emoji for group in emoji_groups().values() for emoji, _ in group)
    return {bare(emoji): emoji for emoji in members if set(SKIN_TONE.findall(emoji)) == {tone}}


@cache
def in_group(group: str, tone: str = "") -> list[str]:
    """Each emoji of a group once, in that skin tone where it has one."""
    plain = (emoji for emoji, _ in emoji_groups()[group] if not SKIN_TONE.search(emoji))
    return [_toned(tone).get(bare(emoji), emoji) for emoji in plain]


def search(query: str, tone: str = "") -> list[str]:
    """The emoji of that name, then those of a group of that name."""
    found = [_toned(tone).get(bare(emoji), emoji) for emoji in emoji_names.search(query)]
    for group, (_, title) in GROUPS.items():
        if len(query.strip()) > 1 and query.strip() in title:
            found += in_group(group, tone)
    return list(dict.fromkeys(found))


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
    def __init__(self, pick: Callable[[str], object]) -> None:
        self.emoji: list[str] = []
        super().__init__(0, 0, lambda at: _Cell(self.emoji[at], partial(pick, self.emoji[at])))

    def show(self, emoji: list[str]) -> None:
        self.emoji = emoji
        self.offset = 0
        self.reload(len(emoji))

    def cell_size(self, room: float) -> Size:
        side = max(self.finger, min(1.1 * self.theme.control_height, 3.2 * self.theme.text_size))
        return room / max(1, int(room // side)), side


class EmojiPicker(Dialog):
    """Calls `then` with the emoji that is tapped. Enter in the search takes the first match.

    It opens on a search for the first of `queries` that finds anything.
    """

    def __init__(self, then: Callable[[str], object], queries: Iterable[str] = ()) -> None:
        self._then, self._group, self._tone = then, next(iter(GROUPS)), ""
        self._query = TextField(
            next((query for query in queries if query.strip() and search(query)), ""),
            name="search",
            filters=True,
            hint="搜索，如 猫 或 cat",
            limit=32,
            change=self._show,
            submit=self._first,
        )
        self._query.select_all()
        self._skin = _Cell("✋", self._next_tone, name="skin")
        self._tabs = {
            group: _Cell(icon, partial(self._open, group), name=title)
            for group, (icon, title) in GROUPS.items()
        }
        self._heading = Label(muted=True, wraps=False)
        self._list = _EmojiList(self._pick)
        body = Column(
            Row(self._query.growing(), self._skin),
            Flow(*(tab.growing() for tab in self._tabs.values()), gap=0),
            self._heading,
            self._list.growing(),
        )
        super().__init__("选择表情", body, cancel="取消", name="emoji", span=34, tall=True)
        FrozenBackdrop(self)
        self.set_focus(self._tabs[self._group])
        self._show(self._query.value)

    def on_resize(self) -> None:
        super().on_resize()
        self._heading.visible = self.bounds.h > ROOMY * self.theme.control_height

    def _open(self, group: str) -> None:
        self._group, self._query.value = group, ""
        self._show()

    def _next_tone(self) -> None:
        self._tone = SKIN_TONES[(SKIN_TONES.index(self._tone) + 1) % len(SKIN_TONES)]
        self._skin.text = "✋" + self._tone
        self._show(self._query.value)

    def _show(self, query: str = "") -> None:
        searching = bool(query.strip())
        found = search(query, self._tone) if searching else in_group(self._group, self._tone)
        title = "搜索结果" if searching else GROUPS[self._group][1]
        self._heading.text = f"{title} · {len(found)} 个" if found else "没有找到，换个词试试"
        self._list.show(found)
        for group, tab in self._tabs.items():
            tab.chosen = group == self._group and not searching
            tab.repaint()

    def _first(self) -> None:
        if self._list.emoji and self._query.value.strip():
            self._pick(self._list.emoji[0])

    def _pick(self, emoji: str) -> None:
        self.close_then(partial(self._then, emoji))
