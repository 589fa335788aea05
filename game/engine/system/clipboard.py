"""The system's clipboard. Where there is none, text can still be moved within the program."""

import os
import sys

from game.engine.ui.dialogs.dialog import toast
from game.engine.ui.widget import Widget

UNAVAILABLE = "无法使用系统剪贴板" + (
    "（需要安装 xclip 或 wl-clipboard）" if sys.platform == "linux" else "（别的程序可能正占用它）"
)


def _ask_for_utf8() -> None:
    """Finder starts programs without a locale, and `pbcopy` then uses a legacy encoding."""
    if sys.platform == "darwin":
        os.environ["LC_ALL"] = os.environ["LANG"] = "en_US.UTF-8"


def copy(source: Widget, text: str) -> bool:
    """Whether the text reached the system's clipboard. If not, the player has been told."""
    import pyperclip  # slow to import, seldom needed

    _ask_for_utf8()
    source.desktop.services.window.copied = text
    if sys.platform == "linux":  # xclip stays behind, and would hold a script's output open
        for stream in (1, 2):
            os.set_inheritable(stream, False)
    try:
        pyperclip.copy(text)
    except pyperclip.PyperclipException:
        toast(source, f"{UNAVAILABLE}，只能在方寸里粘贴")
        return False
    return True


def paste(source: Widget) -> str:
    """The clipboard's text. If there is none, the player has been told why."""
    import pyperclip

    _ask_for_utf8()
    try:
        text, reason = str(pyperclip.paste()), "剪贴板里没有文字"
    except UnicodeDecodeError:
        text, reason = "", "剪贴板里的内容不是文字"
    except pyperclip.PyperclipException:
        text, reason = source.desktop.services.window.copied, UNAVAILABLE
    if not text:
        toast(source, reason)
    return text
