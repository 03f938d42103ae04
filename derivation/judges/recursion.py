"""Room on the stack for a long chain of definitions, each of which nests a term a few levels deeper."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

FRAMES = 4_000


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Allow at least FRAMES frames inside the block."""
    if (before := sys.getrecursionlimit()) >= FRAMES:
        yield
        return
    sys.setrecursionlimit(FRAMES)
    try:
        yield
    finally:
        sys.setrecursionlimit(before)
