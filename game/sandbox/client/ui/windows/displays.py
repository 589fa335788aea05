"""Writing on a board, and choosing a photo for a frame."""

import io
from pathlib import Path
from typing import cast

from PIL import Image, ImageOps

from game.engine.errors import PlayerError
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label, Panel
from game.engine.ui.controls.field import TextField
from game.engine.ui.controls.values import Dropdown, Stepper
from game.engine.ui.dialogs.dialog import toast
from game.engine.ui.dialogs.files import FileBrowser
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.sandbox.client.client import Client
from game.sandbox.client.ui.windows.base import WindowScreen
from game.sandbox.common.displays import (
    LONGEST_TEXT,
    PHOTO_BYTES,
    PHOTO_SIDE,
    WIDEST_PHOTO,
    Ink,
    Layout,
)
from game.sandbox.protocol.commands import HangPhoto, WriteSign
from game.sandbox.protocol.views import FrameView, SignView

WIDTH = 380
LAYOUTS = {"across": "横写，从左起", "leftward": "横写，从右起", "down": "竖写"}
INKS = {"gold": "泥金", "black": "浓墨", "red": "朱砂", "white": "铅白", "green": "石绿"}
PHRASES = {
    "plaque": ("天地方寸", "紫气东来", "宁静致远", "听雨轩", "揽月楼", "耕读传家", "惠风和畅"),
    "couplet": (
        *("明月松间照", "清泉石上流", "海内存知己", "天涯若比邻"),
        *("书山有路勤为径", "学海无涯苦作舟"),
    ),
    "signboard": ("欢迎光临", "前方有村", "小心脚下", "仓库", "茶", "酒"),
}
SUFFIXES, FORMATS = (".png", ".jpg", ".jpeg", ".webp", ".bmp"), ("PNG", "JPEG", "WEBP", "BMP")
LARGEST_PICTURE = 64_000_000  # pixels


def photo_from(file: Path) -> bytes:
    """Small enough to be saved with the world, and without the camera's notes."""
    try:
        with Image.open(file, formats=FORMATS) as image:
            if image.width * image.height > LARGEST_PICTURE:
                raise Image.DecompressionBombError
            image.thumbnail((PHOTO_SIDE, PHOTO_SIDE))
            small = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise PlayerError(f"这张图太大了，最多 {LARGEST_PICTURE // 10_000} 万像素") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise PlayerError(f"{file.name} 不是图片，或者已经损坏") from error
    picture = Image.new("RGB", small.size, "white")
    picture.paste(small, mask=small)
    while True:
        for quality in (88, 75, 60):
            picture.save(packed := io.BytesIO(), "JPEG", quality=quality, optimize=True)
            if packed.tell() <= PHOTO_BYTES:
                return packed.getvalue()
        picture.thumbnail((max(picture.size) * 3 // 4,) * 2)


class _Form(WindowScreen):
    def __init__(self, name: str, client: Client, *rows: Row | Label | TextField) -> None:
        super().__init__(name, client)
        self._panel = self.add(Panel(Column(*rows), padding=10).anchored(0.5, 0, 0, 8))

    def on_resize(self) -> None:
        self._panel.sized(min(WIDTH, self.bounds.w - 8))


class SignScreen(_Form):
    def __init__(self, client: Client, view: SignView) -> None:
        block = client.content.blocks.declared[view.block]
        self._phrases = PHRASES.get(block.shape, PHRASES["signboard"])
        self._text = TextField(
            view.text, name="words", hint="写点什么", limit=LONGEST_TEXT, submit=self._write
        )
        self._layout = Dropdown("排法", LAYOUTS, view.layout, len, name="layout")
        self._ink = Dropdown("墨色", INKS, view.ink, len, name="ink")
        super().__init__(
            "sign",
            client,
            Row(self._text.growing(), Button("拟一句", self._suggest, name="suggest")),
            Row(self._layout.growing(), self._ink.growing()),
            Row(
                Label(f"给{block.name}题字", wraps=False).growing(),
                Button("取消", self.destroy, name="close"),
                Button("写上", self._write, name="write", tone=Tone.PRIMARY),
            ),
        )
        self.set_focus(self._text)

    def _suggest(self) -> None:
        phrases, text = self._phrases, self._text.value
        self._text.value = phrases[
            (phrases.index(text) + 1) % len(phrases) if text in phrases else 0
        ]

    def _write(self) -> None:
        layout, ink = cast(Layout, self._layout.value), cast(Ink, self._ink.value)
        self.client.send(WriteSign(self._text.value, layout, ink))
        self.destroy()


class FrameScreen(_Form):
    def __init__(self, client: Client, view: FrameView) -> None:
        self._span = Stepper(
            view.span, (1, WIDEST_PHOTO), self._resize, name="span", describe="{} 格大".format
        )
        latest = Button("刚拍的照片", self._hang_latest, name="latest", tone=Tone.PRIMARY)
        take_down = Button("取下", lambda: self._hang(b""), name="remove", tone=Tone.DANGER)
        take_down.visible = view.has_photo
        super().__init__(
            "frame",
            client,
            Row(Label("给画框装照片", wraps=False).growing(), self._span),
            Row(
                latest.growing(),
                Button("选一张…", self._browse, name="browse").growing(),
                take_down,
                Button("关闭", self.destroy, name="close"),
            ),
        )
        self.set_focus(latest)

    def _resize(self, span: int) -> None:
        self.client.send(HangPhoto(None, span))

    def _hang(self, photo: bytes) -> None:
        self.client.send(HangPhoto(photo, self._span.value))
        self.destroy()

    def _hang_file(self, file: Path) -> None:
        try:
            self._hang(photo_from(file))
        except PlayerError as error:
            toast(self, str(error))

    def _hang_latest(self) -> None:
        taken = self.desktop.services.folders.screenshots.glob("*.png")
        if latest := max(taken, key=lambda file: file.lstat().st_mtime, default=None):
            self._hang_file(latest)
        else:
            toast(self, "还没有拍过照片。先在暂停菜单里拍一张吧")

    def _browse(self) -> None:
        self.add(
            FileBrowser(self, "选一张图片", SUFFIXES, self._hang_file, purpose="sandbox.frame")
        )
