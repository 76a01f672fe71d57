"""Returns freed memory to the system, or what each large upload leaves would add up."""

import gc
import sys

_MMAP_THRESHOLD = -3  # glibc's number for that option


def give_back() -> None:
    gc.collect()  # a refusal's traceback holds the file in a cycle
    if sys.platform == "linux":
        import ctypes

        # glibc keeps what each thread has freed, and learns to keep ever larger blocks.
        if hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
            libc.mallopt(_MMAP_THRESHOLD, 1 << 20)
            libc.malloc_trim(0)
