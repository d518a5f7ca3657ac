"""Settings for glibc's allocator, for the programs that own their process."""

import contextlib
import ctypes
import sys

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8


def tune_allocator() -> None:
    """Reuse a batch's buffers instead of mapping them afresh, and keep one heap for all threads.

    By default each of a server's threads gets a heap of its own, and memory never levels off.
    """
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError, OSError):  # another C library
            mallopt = ctypes.CDLL(None).mallopt
            mallopt(_MMAP_THRESHOLD, 16 << 20)
            mallopt(_TRIM_THRESHOLD, 128 << 20)
            mallopt(_ARENA_MAX, 1)
