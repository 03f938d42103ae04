"""Crashes inside a judge or a search for a hint, which must reach the result however deep they happen.

Whoever reports on a step opens `recorded_errors` around all the work on it. In an audit, which DERIVATION_AUDIT in
the environment asks for, the exception is raised instead.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from derivation.errors import DerivationError
from derivation.judges.recursion import deep_recursion

_RECORDS: ContextVar[tuple[list[str], ...]] = ContextVar("internal errors", default=())


def auditing() -> bool:
    return bool(os.environ.get("DERIVATION_AUDIT"))


class recorded_errors:
    """A list that gains a message for each internal error inside the block. Blocks may nest, and all get it."""

    def __enter__(self) -> list[str]:
        messages: list[str] = []
        self._token = _RECORDS.set((*_RECORDS.get(), messages))
        return messages

    def __exit__(self, *_: object) -> None:
        _RECORDS.reset(self._token)


def record(error: Exception) -> str:
    """Tell the open `recorded_errors` blocks of an error, and return its message."""
    message = f"a judge failed on this step, which is a bug in derivation ({type(error).__name__}: {error})"
    for messages in _RECORDS.get():
        messages.append(message)
    return message


@contextmanager
def optional_work() -> Iterator[None]:
    """Work that a verdict can do without. It ends quietly at a limit; a crash is recorded, or else raised."""
    try:
        with deep_recursion():
            yield
    except (DerivationError, RecursionError):
        pass
    except Exception as error:
        if auditing() or not _RECORDS.get():
            raise
        record(error)
