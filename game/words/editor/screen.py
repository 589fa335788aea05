"""The editor. It works on a draft, which is kept in the profile until it is applied or given up."""

from collections.abc import Callable

from msgspec.structs import replace

from game.engine.storage import Store
from game.engine.ui.control import Button
from game.engine.ui.dialog import Dialog, alert, confirm, toast
from game.engine.ui.display import Label
from game.engine.ui.layout import Column, Row
from game.engine.ui.scroll import ScrollView
from game.engine.ui.theme import Tone
from game.engine.ui.values import Tabs
from game.engine.ui.widget import Widget
from game.words.editor.options import Options
from game.words.editor.word_list import WordList
from game.words.readouts import Heading
from game.words.rules.design import Design
from game.words.rules.feasibility import Refusal, plain_obstacle, refusal
from game.words.rules.vocabulary import Vocabulary
from game.words.scenery import Scenery
from game.words.style import THEME, Card, IconButton, Page, is_wide

DRAFT = "words/draft"
PAGES = {"words": "词表", "options": "谜题与颜色"}
WIDEST = 1700


class EditorScreen(Page):
    def __init__(
        self,
        applied: Design,
        profile: Store,
        apply: Callable[[Design], object],
        close: Callable[[], object],
    ) -> None:
        self._applied, self._profile, self._apply, self._close = applied, profile, apply, close
        self._draft = profile.load(DRAFT, Design) or applied
        self._words = WordList(lambda entries: self._change(self._draft.with_entries(entries)))
        self._options = Options(self._draft, self._change)
        self._sheets = {
            "words": Card(self._words, padding=20).growing(),
            "options": Card(ScrollView(self._options), padding=14).growing(),
        }
        self._tabs = Tabs(PAGES, "words", lambda _: self._turn_page())
        self._problem = Label(size=24, color=THEME.danger)
        self._heading = Heading("编辑")
        self._header = Row(
            IconButton("返回", "back", self._leave, name="back"), self._heading.growing()
        )
        self._actions = Row(
            Button("重置为默认", self._ask_reset, name="reset").growing(),
            Button("应用更改", self._try_apply, name="apply", tone=Tone.PRIMARY).growing(),
        )
        body = Row(*self._sheets.values()).growing()
        self._column = Column(
            self._header, self._tabs, body, self._problem, self._actions, padding=18
        )
        super().__init__("editor", Scenery(Widget(self._column)), back=self._leave)
        self.set_focus(self._words.add_button)
        self._show()

    def on_resize(self) -> None:
        area = self.bounds
        wide = is_wide(area)
        self._column.sized(min(area.w, WIDEST if wide else 900), area.h).anchored(0.5, 0)
        self._tabs.visible = not wide
        (self._header if wide else self._column).add(self._actions.sized(560 if wide else None))
        self._turn_page()

    def _turn_page(self) -> None:
        for name, sheet in self._sheets.items():
            sheet.visible = is_wide(self.bounds) or name == self._tabs.value

    def _change(self, draft: Design) -> None:
        self._draft = draft
        self._profile.save({DRAFT: None if draft == self._applied else draft})
        self._show()

    def _show(self) -> None:
        draft = self._draft
        self._words.show(draft.entries)
        self._options.show(draft)
        longest = max(
            (entry.word for entry in draft.entries), key=lambda word: (len(word), word), default=""
        )
        obstacle = plain_obstacle(len(draft.entries), longest, draft.size, draft.count)
        faults = [fault for fault in (obstacle, *draft.palette.faults()) if fault]
        self._problem.text, self._problem.visible = f"⚠️ {''.join(faults[:2])}", bool(faults)
        changed = draft != self._applied
        self._heading.subtitle = "有还没应用的更改" if changed else "用自己的单词和颜色出题"
        self._heading.repaint()

    def _try_apply(self) -> None:
        draft = self._draft
        if faults := draft.palette.faults():
            alert(self, "这样的颜色看不清", "\n".join(faults))
        elif refused := refusal(Vocabulary(draft.entries), draft.size, draft.count):
            self._refuse(refused)
        else:
            self._apply(draft)

    def _refuse(self, refused: Refusal) -> None:
        def follow_advice() -> None:
            assert refused.remedy
            dialog.destroy()
            self._change(replace(self._draft, size=refused.remedy[0], count=refused.remedy[1]))
            self._try_apply()

        remedy = (
            Button("就这样改", follow_advice, name="remedy", tone=Tone.PRIMARY)
            if refused.remedy
            else None
        )
        body = Label(str(refused), muted=True)
        dialog = Dialog(
            "这样出不了题", body, *filter(None, [remedy]), cancel="返回", name="refusal"
        )
        self.push(dialog)

    def _ask_reset(self) -> None:
        def reset() -> None:
            self._change(Design())
            toast(self, "已重置，点“应用更改”后生效")

        if self._draft.own_entries:
            message = f"你的 {len(self._draft.entries)} 个单词会换回默认词表，其他设置也会复原。"
            confirm(self, "重置为默认", message, "重置", reset)
        else:
            reset()

    def _leave(self) -> None:
        def give_up() -> None:
            self._profile.save({DRAFT: None})
            self._close()

        if self._draft == self._applied:
            give_up()
        else:
            confirm(self, "还没有应用更改", "现在离开，刚才的更改就没有了。", "放弃更改", give_up)
