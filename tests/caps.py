"""Caps for fuzzing: an input that makes a reader swell or spin fails its test, not the machine."""

import signal
import sys
from contextlib import contextmanager

import psutil

MEGABYTES, CPU_SECONDS = 1024, 10


class OverrunError(BaseException):
    """Not an Exception, so that no reader takes it for a fault of the input."""


def _overrun(*_):
    raise OverrunError("it took too long")


@contextmanager
def capped(megabytes=MEGABYTES, seconds=CPU_SECONDS):
    """For one input: so much more memory, and so much CPU time. Only Linux enforces both."""
    if sys.platform != "linux":
        yield
        return
    import resource

    limits, used = resource.getrlimit(resource.RLIMIT_DATA), psutil.Process().memory_info().data
    handler = signal.signal(signal.SIGPROF, _overrun)
    resource.setrlimit(resource.RLIMIT_DATA, (used + (megabytes << 20), limits[1]))
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    except Exception as error:
        cause = error
        while cause and not isinstance(cause, MemoryError):
            cause = cause.__cause__ or cause.__context__
        if cause:  # even if the reader has turned it into a refusal
            raise OverrunError("it took too much memory") from error
        raise
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, handler)
        resource.setrlimit(resource.RLIMIT_DATA, limits)
