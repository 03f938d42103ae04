"""`check --watch`: a new report whenever a file is saved.

It stays in one process, where each check of a file borrows from the one before. Blind to a change in a book's preamble
while only a chapter is watched.
"""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from derivation.frontends.cli.batch import Checked, check_one, gather
from derivation.results import Report
from derivation.review import companion_path
from derivation.rules import Memory, Options

_PAUSE = 0.01  # seconds between looks
_Stamps = dict[str, tuple[int, int, int] | None]


def reports(roots: Sequence[str], find: Callable[[], Sequence[str]], options: Options) -> Iterator[Report]:
    """The first report, then one for each change. `find` lists the notes under the roots."""
    checked: dict[str, Checked] = {}
    memories: dict[str, Memory] = {}
    seen: _Stamps = {}
    first = True
    while True:
        # Stamps are taken before the files are read, so a save during a check is noticed afterwards.
        now = _stamps([*seen, *_folders(roots), *options.macros])
        paths = find()
        now = _stamps([*paths, *map(companion_path, paths)]) | now
        changed = {path for path in now if path not in seen or now[path] != seen[path]}
        stale = [path for path in paths if path not in checked or changed & {*_files(checked[path]), *options.macros}]
        news = first or stale or list(checked) != list(paths)
        memories = {path: Memory(memories.get(path)) if path in stale else memories[path] for path in paths}
        checked = {path: check_one(path, options, memories[path]) if path in stale else checked[path] for path in paths}
        seen = _stamps(file for result in checked.values() for file in _files(result)) | now
        first = False
        if news:
            yield gather(checked)
        while _stamps(seen) == seen:
            time.sleep(_PAUSE)


def _files(checked: Checked) -> list[str]:
    """The notes, and their companion files whether or not these exist."""
    return [name for file in checked if file.path for name in (file.path, companion_path(file.path))]


def _folders(roots: Sequence[str]) -> Iterator[str]:
    """A folder's stamp changes when a file in it comes or goes."""
    for root in roots:
        for folder, subfolders, _ in os.walk(root):
            subfolders[:] = [name for name in subfolders if not name.startswith(".")]
            yield folder


def _stamps(paths: Iterable[str]) -> _Stamps:
    return {path: _stamp(path) for path in paths}


def _stamp(path: str) -> tuple[int, int, int] | None:
    try:
        status = Path(path).stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
