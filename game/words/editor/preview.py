"""An import's preview: every entry and every dropped line, each of which can be corrected."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.scroll import ListView
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Size, Widget
from game.words.editor.entry_dialog import BLANK, EntryDialog
from game.words.editor.rows import TEXT_LEFT, Removable, RowControl, draw_entry, focus_row
from game.words.rules.entries import Entry, abridged
from game.words.rules.importing.preview import Dropped, Found, Preview
from game.words.rules.puzzle import COUNTS
from game.words.style import ACCENT, INK, MUTED, RADIUS, SMALL, SUNNY, THEME, fitted
from models_procedural.color import WHITE, fade, mix, rgb

ROW_HEIGHT = 88
NARROWEST_COLUMN = 640
WARNING = rgb("#a86400")
DESTINATIONS = {"append": "追加", "replace": "替换词表", "new_list": "存为新词表"}


def _note(found: Found) -> str:
    if found.doubt:
        return f"第 {found.line} 行：{found.doubt}"
    suggested = (("图片", found.suggested_emoji), ("释义", found.suggested_meaning))
    guesses = "和".join(part for part, guessed in suggested if guessed)
    notes = (
        guesses and f"{guesses}是建议的",
        "" if found.entry.emoji else "用释义当线索",
        found.left_out and f"略去了 {abridged(found.left_out, 14)}",
    )
    return "；".join(filter(None, notes))


class _FoundRow(RowControl):
    def __init__(self, found: Found, edit: Callable[[], object]) -> None:
        super().__init__(found.entry.word, edit, name=f"word.{found.entry.word}")
        self._found = found

    def paint(self, pen: Canvas) -> None:
        area, found, note = self.bounds, self._found, _note(self._found)
        if found.doubt:
            pen.box(area.inset(0, 3), mix(SUNNY.top, WHITE, 0.6), radius=RADIUS)
        super().paint(pen)
        draw_entry(pen, found.entry, area, area.h / 2 - 16 * bool(note))
        ink = WARNING if found.doubt else ACCENT if "建议" in note else MUTED
        room = area.w - TEXT_LEFT - 4
        size = fitted(pen, note, SMALL, room, least=18)
        pen.text(note, TEXT_LEFT, area.h / 2 + 20, ink, size=size, width=room)
        if found.suggested_emoji:
            pen.circle((64, area.h / 2 + 22), 13, ACCENT, border=2, border_color=WHITE)
            pen.text("?", 64, area.h / 2 + 22, WHITE, size=18, face=Face.BOLD, align=CENTER)


class _DroppedRow(RowControl):
    def __init__(self, dropped: Dropped, mend: Callable[[], object]) -> None:
        super().__init__(abridged(dropped.text, 80), mend, name=f"line.{dropped.line}")
        self._dropped = dropped

    def paint(self, pen: Canvas) -> None:
        area, dropped = self.bounds.inset(0, 3), self._dropped
        ink = MUTED if dropped.routine else THEME.danger
        super().paint(pen)
        pen.box(area._replace(w=area.w - 8), fade(ink, 0.08), radius=RADIUS)
        (_, y), room = area.center, area.w - TEXT_LEFT - 20
        pen.text("略去", 42, y, ink, size=SMALL, face=Face.BOLD, align=CENTER)
        pen.text(
            self.text, TEXT_LEFT, y - 16, MUTED if dropped.routine else INK, size=26, width=room
        )
        reason = f"第 {dropped.line} 行：{dropped.reason}" if dropped.line else dropped.reason
        size = fitted(pen, reason, SMALL, room, least=18)
        pen.text(reason, TEXT_LEFT, y + 20, ink, size=size, width=room)


class _Columns(ListView):
    def cell_size(self, room: float) -> Size:
        return room / max(1, int(room // NARROWEST_COLUMN)), super().cell_size(room)[1]


class PreviewDialog(Dialog):
    """What needs a look comes first. `take` has a command for each of the `DESTINATIONS`."""

    def __init__(
        self,
        preview: Preview,
        listed: Collection[str],
        take: Mapping[str, Callable[[], object]],
        caption: str = "",
    ) -> None:
        self.preview, self._listed = preview, listed
        self._items: list[Found | Dropped] = [
            *(each for each in preview.dropped if not each.routine),
            *sorted(preview.found, key=lambda found: not found.doubt),
            *(each for each in preview.dropped if each.routine),
        ]
        self._summary = Label(size=26)
        self._rows = _Columns(0, ROW_HEIGHT, self._row)
        self._add = Button("补一个", self._ask_new, name="add")
        self._takers = [Button(text, take[name], name=name) for name, text in DESTINATIONS.items()]
        self._takers[-1].tone = Tone.PRIMARY
        body = Column(Row(self._summary.growing(), self._add), self._rows.growing(), gap=10)
        super().__init__(
            f"导入预览{caption}",
            body,
            *self._takers,
            cancel="取消",
            name="report",
            span=54,
            tall=True,
        )
        self._show()

    def _show(self) -> None:
        found, dropped = self.preview.found, self.preview.dropped
        faults = sum(not each.routine for each in dropped)
        counts = {
            "{} 个要核对": sum(bool(each.doubt) for each in found),
            "{} 个的图片是建议的": sum(each.suggested_emoji for each in found),
            "{} 个已在当前词表里": sum(each.entry.word in self._listed for each in found),
            "{} 条读不了": faults,
            "略去标题等 {} 条": len(dropped) - faults,
        }
        few = 0 < len(found) < COUNTS[0]
        advice = f"词表里至少要有 {COUNTS[0]} 个才能出题。" if few else "点一条就能修改。"
        details = "，".join(text.format(count) for text, count in counts.items() if count)
        self._summary.text = f"读到 {len(found)} 个单词。{details}{'。' * bool(details)}{advice}"
        for button in self._takers:
            button.enabled = bool(found)
        self._rows.reload(len(self._items))

    def _row(self, index: int) -> Widget:
        item = self._items[index]
        if isinstance(item, Dropped):
            return _DroppedRow(item, partial(self._mend, index, item))
        row = _FoundRow(item, partial(self._edit, item))
        return Removable(row, partial(self._drop, index, item), item.entry.word)

    def _ask(
        self, title: str, entry: Entry, then: Callable[[Entry], object], source: str = ""
    ) -> None:
        def done(new: Entry) -> None:
            then(new)
            self._show()
            focus_row(self._rows, f"word.{new.word}", self._add)

        taken = {each.entry.word for each in self.preview.found if each.entry is not entry}
        self.push(EntryDialog(title, entry, taken, done, source))

    def _edit(self, found: Found) -> None:
        self._ask("修改单词", found.entry, found.confirm, found.source)

    def _mend(self, index: int, dropped: Dropped) -> None:
        def restore(entry: Entry) -> None:
            self._items[index] = self.preview.restore(dropped, entry)

        self._ask("改成一个单词", dropped.attempt, restore, dropped.text)

    def _ask_new(self) -> None:
        def add(entry: Entry) -> None:
            self.preview.found.append(found := Found(entry))
            self._items.insert(0, found)
            self._rows.scroll_to(0)

        self._ask("添加单词", BLANK, add)

    def _drop(self, index: int, found: Found) -> None:
        self._items[index] = self.preview.drop(found)
        self._show()
        focus_row(self._rows, f"line.{found.line}", self._add)
