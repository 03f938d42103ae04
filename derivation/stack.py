"""One large block of memory for the frames of work that recurses all the time."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

_SLOTS = 2**16  # a frame of just over half a megabyte gets a block of a whole one


def on_one_block(work: Callable[[], T]) -> T:
    """Does the work, whose frames lie in what this function's own vast frame leaves of its block.

    CPython keeps frames in blocks of 16 KB, and maps and unmaps a block whenever a call crosses the edge of one.
    """
    return work()


on_one_block.__code__ = on_one_block.__code__.replace(co_stacksize=_SLOTS)
