"""Paths to the files of notes that they name, in a fixed order, so that each file is checked once."""

import glob
import os
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from derivation.syntax.notes import files
from derivation.syntax.notes.book import is_root, own_book
from derivation.syntax.notes.loading import included_whole

_BUILT = frozenset("_build _site _book _freeze build dist node_modules __pycache__ site-packages venv __MACOSX".split())


def find_notes(
    paths: Iterable[str | os.PathLike[str]], *, exclude: Iterable[str] = (), rst: bool = False
) -> tuple[str, ...]:
    """Folders are expanded, and a file that another one inputs is left out. A missing path is returned as it is.

    An excluded pattern is a glob for a path, or for a name at any depth. It excludes all that is under a folder.
    Folders are searched for reStructuredText only if `rst` is set.
    """
    patterns = [_normal(pattern) for pattern in exclude]
    found: dict[str, str] = {}
    for path in (os.fspath(given) for given in paths):
        if not is_excluded(path, patterns):
            for file in _walk(path, patterns, {*files.KINDS, *[".rst"] * rst}) if os.path.isdir(path) else [path]:
                found.setdefault(os.path.realpath(file), file)
    latex = [Path(file) for file in found.values() if files.kind_of(Path(file)) == "latex"]
    for root in sorted(latex, key=lambda file: not is_root(file)):
        if os.path.realpath(root) in found:
            for item in own_book(root).contents(root, set()):
                if isinstance(item, Path):
                    found.pop(os.path.realpath(item), None)
    for real, file in list(found.items()):
        if real in found and files.kind_of(Path(file)) in ("markdown", "rst"):
            for included in included_whole(file):
                found.pop(included, None)
    return tuple(found.values())


def is_excluded(path: str, exclude: Iterable[str]) -> bool:
    """Whether a pattern matches the path, or a folder that it names on the way."""
    patterns = [_normal(pattern) for pattern in exclude]
    while not _matches(path, patterns):
        if (above := os.path.dirname(path)) in ("", path):
            return False
        path = above
    return True


def _normal(pattern: str) -> str:
    """A name, or else an absolute pattern. On Windows it has backslashes and no capitals."""
    pattern = pattern.rstrip("/" + os.path.sep)
    if os.path.dirname(pattern):
        pattern = os.path.normpath(os.path.join(glob.escape(os.getcwd()), pattern))
    return os.path.normcase(pattern)


def _walk(top: str, patterns: list[str], suffixes: set[str]) -> Iterator[str]:
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = [name for name in _wanted(folder, subfolders, patterns) if name not in _BUILT]
        for name in _wanted(folder, names, patterns):
            if os.path.splitext(name)[1].lower() in suffixes:
                yield os.path.normpath(os.path.join(folder, name))


def _wanted(folder: str, names: list[str], patterns: list[str]) -> list[str]:
    return sorted(name for name in names if name[0] != "." and not _matches(os.path.join(folder, name), patterns))


def _matches(path: str, patterns: list[str]) -> bool:
    name, whole = os.path.normcase(os.path.basename(path)), os.path.normcase(os.path.abspath(path))
    return any(
        fnmatchcase(whole, pattern) or fnmatchcase(whole, pattern.replace("**" + os.path.sep, ""))
        if os.path.isabs(pattern)
        else fnmatchcase(name, pattern)
        for pattern in patterns
    )
