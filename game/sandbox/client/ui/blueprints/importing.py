"""The preview of an import, where the player can change which block stands for which."""

from collections.abc import Callable
from functools import partial

from game.engine.geometry import Rect
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.field import TextField
from game.engine.ui.controls.scroll import ListView
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.dialogs.work import work
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Size
from game.sandbox.blueprints.colors import likeness_order
from game.sandbox.blueprints.conversion import Conversion
from game.sandbox.blueprints.matching import BARE_COLOR
from game.sandbox.client.blueprints.choices import remember_matches
from game.sandbox.client.blueprints.library import folded
from game.sandbox.client.ui.blueprints.widgets import ModelView, draw_block, draw_row
from game.sandbox.common.sites import LONGEST_TITLE
from game.sandbox.content.catalogue import catalogue
from game.sandbox.content.registry import Content
from game.sandbox.voxels.clips import Clip
from models_procedural.color import rgb

MATCH_ROW, CHOICE_WIDTH = 32, 120
NOTHING = "不放方块"


def _name(content: Content, block_id: str) -> str:
    return NOTHING if block_id == "air" else content.blocks[block_id].block.name


class _Choice(Control):
    def __init__(self, content: Content, block_id: str, choose: Callable[[str], object]) -> None:
        label = _name(content, block_id)
        super().__init__(label, partial(choose, block_id), name=f"block.{block_id}")
        self._content, self._block_id = content, block_id

    def paint(self, pen: Canvas) -> None:
        area = draw_row(self, pen)
        draw_block(pen, self._content, self._block_id, (14, area.h / 2))
        pen.text(self.text, 28, area.h / 2, self.theme.ink, width=area.w - 30)


class _Choices(ListView):
    def cell_size(self, room: float) -> Size:
        return room / max(1, room // CHOICE_WIDTH), max(26, self.finger + 1)


class BlockPicker(Dialog):
    """Those most like the present block come first."""

    def __init__(self, content: Content, present: str, then: Callable[[str], object]) -> None:
        blocks = content.blocks
        usable = (blocks[key] for key in blocks.declared)
        states = [s for s in usable if s.block.item or s.liquid or s.id == present != "air"]
        self._all = ["air", *(state.id for state in likeness_order(states, blocks[present]))]
        self._content, self._found = content, self._all

        def choose(block_id: str) -> None:
            self.close_then(partial(then, block_id))

        self._list = _Choices(len(self._all), 0, lambda n: _Choice(content, self._found[n], choose))
        search = TextField(
            name="search", hint="名字、拼音、首字母", change=self._search, latin=True, filters=True
        )
        body = Column(search, self._list.growing())
        super().__init__("换成哪种方块", body, cancel="取消", name="blocks", span=42, tall=True)

    def _search(self, text: str) -> None:
        """As in the catalogue, which lacks only what cannot be held."""
        words, listed = folded(text).strip(), set(catalogue(self._content).search(text))
        self._found = [
            key
            for key in self._all
            if key in listed or words in f"{key} {_name(self._content, key)}"
        ]
        self._list.reload(len(self._found))
        self._list.scroll_to(0)


class _Match(Control):
    def __init__(
        self, content: Content, conversion: Conversion, theirs: str, change: Callable[[], object]
    ) -> None:
        super().__init__(theirs.rpartition(":")[2], change, name=f"match.{theirs}")
        self._content, self._conversion, self._theirs = content, conversion, theirs

    def paint(self, pen: Canvas) -> None:
        theme, area, left = self.theme, draw_row(self, pen), 5
        ours, y = self._conversion.matches[self._theirs], area.h / 2
        if bare := BARE_COLOR.fullmatch(self._theirs):
            pen.box(Rect(left, y - 8, 16, 16), rgb(bare[2]), border=1, border_color=theme.muted)
            left += 21
        count, right = f"{self._conversion.counts[self._theirs]} 块", area.w - 28
        room = right - left
        pen.text(self.text, left, y - 7, theme.muted, width=room)
        pen.text(count, right, y + 7, theme.muted, align=RIGHT)
        room -= pen.text_width(count) + 4
        pen.text(f"→ {_name(self._content, ours)}", left, y + 7, theme.ink, width=room)
        draw_block(pen, self._content, ours, (area.w - 14, y))


class ImportPreview(Dialog):
    def __init__(
        self,
        content: Content,
        conversion: Conversion,
        clip: Clip,
        keep: Callable[[Clip, str], object],
    ) -> None:
        self._content, self.conversion, self._clip, self._keep = content, conversion, clip, keep
        self._changed: dict[str, str] = {}
        theirs = [name for name, _ in conversion.counts.most_common()]
        self._model = ModelView(content.blocks, clip.numbers(content.blocks))
        title = conversion.schematic.title
        self._title = TextField(title, name="title", hint="起个名字", limit=LONGEST_TITLE)
        self._list = ListView(
            len(theirs),
            MATCH_ROW,
            lambda n: _Match(content, conversion, theirs[n], partial(self._pick, theirs[n])),
        )
        note = f"{len(theirs)} 种方块，点一行可以更换" if theirs else "全是方寸的方块，不用更换"
        body = Row(
            Column(self._model.growing(), self._title).growing(),
            Column(Label(note, muted=True, wraps=False), self._list.growing()).growing(),
        )
        accept = Button("存入蓝图库", self._accept, name="confirm", tone=Tone.PRIMARY)
        super().__init__(
            "导入蓝图", body, accept, cancel="取消", name="blueprint_import", span=46, tall=True
        )

    def _pick(self, theirs: str) -> None:
        present = self.conversion.matches[theirs]
        self.push(BlockPicker(self._content, present, partial(self._change, theirs)))

    def _change(self, theirs: str, ours: str) -> None:
        """The match is kept only if the blueprint can be made with it."""
        matches = self.conversion.matches | {theirs: ours}

        def show(clip: Clip) -> None:
            self._clip, self.conversion.matches = clip, matches
            self._changed[theirs] = ours
            self._model.show(clip.numbers(self._content.blocks))
            for row in self._list.walk():
                row.repaint()

        work(self, "更换方块", lambda _: self.conversion.clip(matches), show)

    def _accept(self) -> None:
        title = self._title.value.strip() or self.conversion.schematic.title
        remember_matches(self.desktop.services.profile, self._changed)
        self.close_then(partial(self._keep, self._clip, title))
