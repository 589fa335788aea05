"""The editor. It works on a draft, which is kept in the profile until it is applied or given up."""

from collections.abc import Callable

from msgspec.structs import replace

from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.dialogs.dialog import Dialog, alert, confirm, toast
from game.engine.ui.theme import Tone
from game.words.editor.imports import Importer
from game.words.editor.lists_dialog import ListsDialog
from game.words.editor.options import Options
from game.words.editor.preview import PreviewDialog
from game.words.editor.word_list import WordRows
from game.words.exports import ask_export
from game.words.form_screen import FormScreen
from game.words.rules.generation.feasibility import Refusal, plain_obstacle
from game.words.rules.lists import Draft, Looks, WordList, unused_name
from game.words.saves import Shelf
from game.words.style import THEME, Card


class EditorScreen(FormScreen):
    def __init__(
        self, shelf: Shelf, apply: Callable[[Draft], object], close: Callable[[], object]
    ) -> None:
        self._shelf, self._apply, self._close = shelf, apply, close
        self._draft = shelf.draft()
        self.importer = Importer(self, self)
        self._words = WordRows(
            lambda entries: self._change(
                replace(self._draft, words=self.words.with_entries(entries))
            ),
            {
                "lists": lambda: self.push(ListsDialog(self)),
                "paste": self.importer.ask_text,
                "import": self.importer.ask_file,
                "packs": self.importer.ask_pack,
                "export": lambda: ask_export(self, self.words),
            },
        )
        self._options = Options(self._draft, self._change)
        self._problem = Label(size=24, color=THEME.danger)
        sheets = {
            "words": ("词表", Card(self._words, padding=20)),
            "options": ("谜题与颜色", Card(ScrollView(self._options), padding=14)),
        }
        actions = (
            Button("重置为默认", self._ask_reset, name="reset"),
            Button("应用更改", self._try_apply, name="apply", tone=Tone.PRIMARY),
        )
        super().__init__("editor", "编辑", sheets, actions, self._problem, back=self._leave)
        self.set_focus(self._words.add_button)
        self._show()

    def describe(self) -> dict[str, object]:
        """For a script's `state`."""
        state: dict[str, object] = {"editing": self.words.name}
        for dialog in self.walk():
            if isinstance(dialog, PreviewDialog):
                state["imported"] = [
                    {
                        "word": found.entry.word,
                        "emoji": found.entry.emoji,
                        "meaning": found.entry.meaning,
                        "written": found.entry.text(),
                        "suggested": found.suggested_emoji or found.suggested_meaning,
                    }
                    for found in dialog.preview.found
                ]
                state["dropped"] = [each.line for each in dialog.preview.dropped]
        return state

    # Lists

    @property
    def number(self) -> int:
        return self._draft.number

    @property
    def words(self) -> WordList:
        return self._draft.words

    @property
    def lists(self) -> dict[int, WordList]:
        return self._shelf.lists | {self.number: self.words}

    def set_words(self, words: WordList) -> None:
        self._change(replace(self._draft, words=words))
        self._words.show_from_top()

    def open_list(self, number: int, then: Callable[[], object]) -> None:
        if number == self.number:
            then()
        else:
            self._ask_switch(lambda: number, then)

    def add_list(self, words: WordList, then: Callable[[], object]) -> None:
        self._ask_switch(lambda: self._shelf.add(words), then)

    def rename_list(self, number: int, name: str) -> None:
        others = {words.name for each, words in self.lists.items() if each != number}
        name = unused_name(name, others)
        self._shelf.put(number, replace(self._shelf.lists[number], name=name))
        words = replace(self.words, name=name) if number == self.number else self.words
        self._change(replace(self._draft, words=words))

    def delete_list(self, number: int) -> None:
        self._shelf.delete(number)
        if number == self.number:
            self._switch(self._shelf.choice.number)
        self._show()

    def _switch(self, number: int) -> None:
        self._change(Draft(number, self._shelf.lists[number], self._draft.looks))
        self._words.show_from_top()

    def _ask_switch(self, number: Callable[[], int], then: Callable[[], object]) -> None:
        def go() -> None:
            self._switch(number())
            then()

        def save() -> None:
            self._shelf.put(self.number, self.words)
            dialog.close_then(go)

        if self.words == self._shelf.lists[self.number]:
            go()
            return
        buttons = (
            Button("不保存", lambda: dialog.close_then(go), name="discard"),
            Button("保存", save, name="confirm", tone=Tone.PRIMARY),
        )
        body = Label(f"“{self.words.name}”改过了，还没有保存。", muted=True)
        dialog: Dialog = self.push(
            Dialog("先保存吗？", body, *buttons, cancel="取消", name="unsaved")
        )

    # The draft

    @property
    def _changed(self) -> bool:
        return self._draft != self._shelf.saved(self.number)

    def _change(self, draft: Draft) -> None:
        self._draft = draft
        self._shelf.keep_draft(draft)
        self._show()

    def _show(self) -> None:
        words = self.words
        self._words.show(words, len(self._shelf.lists), lower=self._draft.looks.lower)
        self._options.show(self._draft)
        longest = max((e.word for e in words.entries), key=lambda w: (len(w), w), default="")
        obstacle = plain_obstacle(len(words.entries), longest, words.size, words.count)
        faults = [fault for fault in (obstacle, *self._draft.looks.palette.faults()) if fault]
        self._problem.text, self._problem.visible = f"⚠️ {''.join(faults[:2])}", bool(faults)
        self.set_subtitle("有还没应用的更改" if self._changed else "用自己的单词和颜色出题")

    def _try_apply(self) -> None:
        if faults := self._draft.looks.palette.faults():
            alert(self, "这样的颜色看不清", "\n".join(faults))
        elif refused := self.words.refusal():
            self._refuse(refused)
        else:
            self._apply(self._draft)

    def _refuse(self, refused: Refusal) -> None:
        def follow_advice() -> None:
            assert refused.remedy
            dialog.destroy()
            self.set_words(replace(self.words, size=refused.remedy[0], count=refused.remedy[1]))
            self._try_apply()

        remedy = Button("就这样改", follow_advice, name="remedy", tone=Tone.PRIMARY)
        body, buttons = Label(str(refused), muted=True), [remedy] * bool(refused.remedy)
        dialog = self.push(Dialog("这样出不了题", body, *buttons, cancel="返回", name="refusal"))

    def _ask_reset(self) -> None:
        def reset() -> None:
            self._change(Draft(self.number, WordList(self.words.name), Looks()))
            toast(self, "已重置，点“应用更改”后生效", down=1)

        if own := self.words.own_entries:
            message = f"“{self.words.name}”的 {len(own)} 个单词会换回默认词表，其他设置也会复原。"
            confirm(self, "重置为默认", message, "重置", reset)
        else:
            reset()

    def _leave(self) -> None:
        def give_up() -> None:
            self._shelf.keep_draft(None)
            self._close()

        def save() -> None:
            self._shelf.put(self.number, self.words)
            give_up()

        if not self._changed:
            give_up()
            return
        buttons = [Button("放弃更改", give_up, name="confirm", tone=Tone.DANGER)]
        if self.words != self._shelf.lists[self.number]:
            buttons.append(Button("只保存词表", save, name="save", tone=Tone.PRIMARY))
        body = Label("现在离开，没保存的更改就没有了。", muted=True)
        dialog = self.push(Dialog("还没有应用更改", body, *buttons, cancel="取消", name="confirm"))
        dialog.set_focus(next(widget for widget in dialog.walk() if widget.name == "close"))
