"""Giving memory back after something large has been closed."""

import ctypes
import gc
import platform


def release() -> None:
    gc.collect()
    if platform.libc_ver()[0] == "glibc":  # which otherwise keeps its largest heap for good
        ctypes.CDLL(None).malloc_trim(0)
