"""Failures that the player is told about."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager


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
    return {
        errno.ENOSPC: "磁盘空间不足",
        errno.EACCES: "没有访问权限",
        errno.EPERM: "没有访问权限",
        errno.EROFS: "磁盘是只读的",
        errno.ENOENT: "文件或文件夹不存在",
        errno.ENAMETOOLONG: "文件名太长",
    }.get(error.errno or 0, "磁盘读写出错")


@contextmanager
def explained() -> Iterator[None]:
    """Turn the system's file errors into ones for the player."""
    try:
        yield
    except OSError as error:
        raise PlayerError(explain(error)) from error
