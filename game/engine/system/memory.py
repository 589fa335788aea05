"""Keeping the heap small, and giving memory back after something large has been closed."""

import ctypes
import gc
import sys

M_ARENA_MAX = -8  # an option of glibc's malloc


def share_heap() -> None:
    """glibc would give each thread a heap of its own, and each would stay at its largest."""
    if sys.platform == "linux":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def release() -> None:
    gc.unfreeze()  # start-up and each world freeze what they have made
    gc.collect()
    if sys.platform == "linux":  # glibc otherwise keeps its largest heap for good
        ctypes.CDLL(None).malloc_trim(0)
