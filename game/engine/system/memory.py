"""Giving memory back after something large has been closed."""

import ctypes
import gc
import sys


def release() -> None:
    gc.unfreeze()  # start-up and each world freeze what they have made
    gc.collect()
    if sys.platform == "linux":  # glibc otherwise keeps its largest heap for good
        ctypes.CDLL(None).malloc_trim(0)
