"""Sharing without a network: a picture saved as a PNG, and a challenge code to copy."""

import io
from collections.abc import Callable
from functools import cache
from pathlib import Path

from PIL import Image

from game.engine.errors import PlayerError, explain
from game.engine.paths import ASSETS
from game.engine.system import clipboard
from game.engine.text.fonts import Face
from game.engine.ui.controls.display import Picture
from game.engine.ui.dialogs.dialog import alert, toast
from game.engine.ui.dialogs.files import FileBrowser
from game.engine.ui.layout import Row
from game.engine.ui.widget import Widget
from game.pod.courses import GAMES, courses
from game.pod.rules.challenges import Result, code_of
from game.pod.ui.page import App, AppPage, Bar, NavBar, Tool
from game.pod.ui.theme import TAB_BAR
from models_procedural.pod.card import Wording, score_card


def save_picture(page: AppPage, title: str, make: Callable[[], Image.Image]) -> None:
    """Ask for a folder, and write a PNG there under a name that is not taken."""

    def write(path: Path) -> OSError | None:
        data = io.BytesIO()
        make().save(data, "PNG", compress_level=3)
        try:
            file = path.open("xb")
        except OSError as error:
            return error
        try:
            with file:
                file.write(data.getvalue())
        except OSError as error:
            path.unlink(missing_ok=True)
            return error
        return None

    def save(path: Path) -> None:
        def report(error: OSError | None) -> None:
            if page.alive and error:
                alert(page, "没能保存", f"{explain(error)}。")
            elif page.alive:
                toast(page, f"已保存到 {path}")

        page.system.services.jobs.run(lambda: write(path), report)

    page.push(
        FileBrowser(page, "保存为 PNG 图片", [".png"], save, save_as=title, purpose="pod.export")
    )


class SharePage(AppPage):
    dark = True

    def __init__(self, app: App, result: Result) -> None:
        course = courses(app.system)[result.course]
        self._words = Wording(
            GAMES[result.game].title, course.title, result.score_text(), code_of(result)
        )
        self._card = cache(
            lambda: score_card(course.picture, self._words, ASSETS / "fonts" / Face.BOLD.value)
        )
        preview = Picture(lambda width, height: self._card().resize((width, height)))
        tools = Row(
            Tool("复制挑战码", "write", self._copy, "copy"),
            Tool("保存为 PNG", "send", self._save, "export"),
            Tool("存到照片", "picture", self._keep, "keep"),
            gap=0,
        )
        body = Widget(preview.sized(520, 624).anchored(0.5, 0.5))
        super().__init__(app, "share", NavBar("分享成绩"), body, Bar(tools).sized(height=TAB_BAR))

    def describe(self) -> dict[str, object]:
        return {"code": self._words.code}

    def _copy(self) -> None:
        game, course, score, code = self._words
        if clipboard.copy(self, f"我在方寸的{game}（{course}）里拿到 {score}，挑战码：{code}"):
            toast(self, "挑战码已复制，发给朋友吧")

    def _save(self) -> None:
        save_picture(self, f"{self._words.game}成绩", self._card)

    def _keep(self) -> None:
        try:
            self.system.album.add(f"{self._words.game} {self._words.score}", self._card())
            toast(self, "已存到“照片”")
        except PlayerError as refusal:
            alert(self, "相册满了", str(refusal))
