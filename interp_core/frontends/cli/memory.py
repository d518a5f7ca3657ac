"""Settings that let a long-lived process's memory level off, for programs that own the process."""

import contextlib
import ctypes
import sys

# The numbers of mallopt's settings, from glibc's malloc.h.
_TRIM_THRESHOLD = -1
_MMAP_THRESHOLD = -3
_ARENA_MAX = -8


def tune_memory() -> None:
    """Tell the C library to reuse large buffers, and to give memory back."""
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError, OSError):  # a C library other than glibc
            mallopt = ctypes.CDLL(None).mallopt
            mallopt(_MMAP_THRESHOLD, 16 << 20)  # reuse a batch's buffers, and don't map them afresh
            mallopt(_TRIM_THRESHOLD, 128 << 20)
            mallopt(_ARENA_MAX, 1)  # by default each of a server's threads grows a heap of its own
