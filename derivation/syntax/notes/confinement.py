"""A folder outside which no file is read, for a server that works on behalf of an assistant."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from derivation.errors import DerivationError

_FOLDER: ContextVar[str | None] = ContextVar("folder", default=None)


@contextmanager
def confined_to(folder: str) -> Iterator[None]:
    token = _FOLDER.set(os.path.realpath(folder))
    try:
        yield
    finally:
        _FOLDER.reset(token)


def is_allowed(path: str | os.PathLike[str]) -> bool:
    """Whether the path, with its links followed, may be read."""
    folder = _FOLDER.get()
    return folder is None or Path(os.path.realpath(path)).is_relative_to(folder)


def require_allowed(path: str | os.PathLike[str]) -> None:
    if not is_allowed(path):
        raise DerivationError("it lies outside the folder that the server was started in")
