"""Failures that the player is told about."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# Windows's own codes, which say more than the `errno` that Python makes of them.
WINDOWS_REASONS = {
    **dict.fromkeys((32, 33), "文件正被别的程序占用"),
    **dict.fromkeys((53, 64, 67), "连不上网络文件夹"),
    **dict.fromkeys((362, 386, 388, 389, 426), "文件还在云端，没能下载下来"),
    19: "磁盘是只读的",
    21: "磁盘没有插好",
    206: "路径太长",
}
# What a refusal most often is. Python's `open` gives no Windows code.
REFUSAL_HINTS = {
    ("win32", errno.EACCES): "，或者文件正被别的程序占用",
    ("darwin", errno.EPERM): "，请在“系统设置 → 隐私与安全性”里允许方寸访问",
}


class PlayerError(Exception):
    """A failure whose message is a Chinese sentence, fit to show as it is."""


class DriverError(PlayerError):
    """The machine lacks something that the game needs. The log says more."""


class ScriptError(Exception):
    """A line of a script failed. Its cause says why."""

    def __init__(self, line: int) -> None:
        super().__init__(f"脚本第 {line} 行")


def explain(error: OSError) -> str:
    """Why a file could not be read or written."""
    if reason := WINDOWS_REASONS.get(getattr(error, "winerror", 0)):
        return reason
    code = error.errno or 0
    return {
        errno.ENOTDIR: "那个位置不是文件夹",
        errno.EDQUOT: "磁盘空间不足",
        errno.EFBIG: "这个磁盘存不下这么大的文件",
        errno.ENOSPC: "磁盘空间不足",
        errno.EACCES: "没有访问权限",
        errno.EPERM: "没有访问权限",
        errno.EROFS: "磁盘是只读的",
        errno.ENOENT: "文件或文件夹不存在",
        errno.ENAMETOOLONG: "文件名太长",
    }.get(code, "磁盘读写出错") + REFUSAL_HINTS.get((sys.platform, code), "")


@contextmanager
def explained() -> Iterator[None]:
    """Turn the system's file errors into ones for the player."""
    try:
        yield
    except OSError as error:
        raise PlayerError(explain(error)) from error
