"""Brings in many words at once: from pasted text, from files, or from a built-in pack."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from game.engine.errors import PlayerError
from game.engine.system import clipboard
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.text_area import TextArea
from game.engine.ui.dialogs.dialog import Dialog, alert, toast
from game.engine.ui.dialogs.files import FileBrowser
from game.engine.ui.dialogs.work import work
from game.engine.ui.layout import Column
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.words.editor.preview import PreviewDialog
from game.words.rules.entries import merged
from game.words.rules.importing.files import SUFFIXES, read_file, read_text
from game.words.rules.importing.preview import Found, Preview
from game.words.rules.library import PAIRS, packs
from game.words.rules.lists import WordList
from game.words.tiles import SPAN, SourceTiles

FORMAT = "从 Excel、Word 或网页复制来就行，格式随意，只有英文也可以。"
EXAMPLE = "apple 苹果"
LONGEST_TYPED = 200_000  # characters
UNNAMED = "新词表"


class Destination(Protocol):
    """The editor, as far as an import needs it."""

    @property
    def words(self) -> WordList: ...
    def set_words(self, words: WordList) -> None: ...
    def add_list(self, words: WordList, then: Callable[[], object]) -> None: ...


class Importer:
    def __init__(self, host: Widget, destination: Destination) -> None:
        self._host, self._destination = host, destination

    def ask_file(self) -> None:
        def chosen(path: Path) -> None:
            self.from_files([path])

        host = self._host
        host.push(FileBrowser(host, "导入词表", SUFFIXES, chosen, purpose="words.import"))

    def from_files(self, files: Sequence[Path], done: int = 0) -> None:
        """One preview after another, for as long as each is accepted."""
        if done < len(files):
            caption = f"（第 {done + 1} 个文件，共 {len(files)} 个）" if len(files) > 1 else ""
            following = partial(self.from_files, files, done + 1)
            self._read(partial(read_file, files[done]), following, caption)

    def ask_text(self) -> None:
        """The text stays open under the preview, so that it can be changed and read again."""

        def paste() -> None:
            if text := clipboard.paste(dialog):
                self._read(partial(read_text, text), dialog.destroy)

        def accept() -> None:
            self._read(partial(read_text, area.value), dialog.destroy)

        area = TextArea(name="rows", hint=EXAMPLE, limit=LONGEST_TYPED)
        body = Column(Label(FORMAT, size=22, muted=True), area.growing())
        buttons = (
            Button("读取剪贴板", paste, name="clipboard"),
            Button("导入", accept, name="confirm", tone=Tone.PRIMARY),
        )
        dialog = Dialog("粘贴词表", body, *buttons, cancel="取消", name="paste", span=30, tall=True)
        self._host.push(dialog).set_focus(area)

    def ask_pack(self) -> None:
        def choose(name: str, _: int | None) -> None:
            pack = packs()[name]
            self._preview(Preview([*map(Found, pack.entries)], title=pack.title), dialog.destroy)

        tiles = SourceTiles({}, choose, without=PAIRS)
        dialog = self._host.push(
            Dialog("从词包取词", tiles, cancel="取消", name="packs", span=SPAN)
        )

    def _read(
        self, read: Callable[[], Preview], then: Callable[[], object], caption: str = ""
    ) -> None:
        def job(_: object) -> Preview:
            preview = read()
            if not preview.found and not preview.dropped:
                raise PlayerError("里面没有单词。")
            return preview

        work(self._host, "导入", job, lambda preview: self._preview(preview, then, caption))

    def _preview(self, preview: Preview, then: Callable[[], object], caption: str = "") -> None:
        editor = self._destination

        def finish(notice: str) -> None:
            dialog.destroy()
            toast(self._host, f"已导入 {len(preview.found)} 个单词，{notice}", down=1)
            then()

        def into_current(*, append: bool) -> None:
            try:
                entries = merged(editor.words.entries if append else (), preview.entries)
            except PlayerError as error:
                alert(dialog, "无法追加", str(error))
                return
            words = editor.words.with_entries(entries)
            editor.set_words(
                words.fitted() if editor.words.untouched and not append else words.grown()
            )
            finish("点“应用更改”后生效")

        def as_new_list() -> None:
            words = WordList(preview.title or UNNAMED, preview.entries).fitted()
            editor.add_list(words, partial(finish, "点“应用更改”就用它出题"))

        take: dict[str, Callable[[], object]] = {
            "append": partial(into_current, append=True),
            "replace": partial(into_current, append=False),
            "new_list": as_new_list,
        }
        listed = {entry.word for entry in editor.words.own_entries or ()}
        dialog = self._host.push(PreviewDialog(preview, listed, take, caption))
