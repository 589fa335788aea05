"""Giving memory back after something large has been closed.

Threads must keep glibc's heaps of their own. Panda's allocator also calls `sbrk`, under another
lock, so a thread that grew the main heap at the same moment would corrupt it.
"""

import ctypes
import gc
import sys


def release() -> None:
    gc.unfreeze()  # start-up and each world freeze what they have made
    gc.collect()
    if sys.platform == "linux":  # glibc otherwise keeps its largest heap for good
        ctypes.CDLL(None).malloc_trim(0)
