"""The book that a file belongs to: where its inputs are, how far they may reach, and the macros that it defines.

An input is read only inside the file's repository. With no repository, it is read only inside the folder of the
book's root file, or of the site's configuration.
"""

import os
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from derivation.errors import DerivationError
from derivation.frozen import frozen
from derivation.syntax.latex import NO_MACROS, Macros, define
from derivation.syntax.notes import files, limits, tex_source
from derivation.syntax.notes.mathjax import configured_macros
from derivation.syntax.notes.stream import Input

_ROOT = re.compile(r"^[^%\n]*\\documentclass(?!.*\{subfiles\})", re.MULTILINE)
_LEVELS = 3  # how many folders above a chapter its book's root or configuration may be
_SITES = ("_config.yml", "myst.yml", "conf.py", "_quarto.yml", "_output.yml")
_SHARED_MACROS = (
    *_SITES,
    *("mathjax.js", "javascripts/mathjax.js"),
    *("_includes/*.html", "_layouts/*.html", "preamble.sty", "preamble.tex", "macros.tex", "macros.md"),
)
_NAMED_IN_CONFIGURATION = re.compile(r"^[^#\n]*?([\w./-]{1,200}\.(?:tex|sty|jax|html|js))\b", re.MULTILINE)


@frozen
class Book:
    folder: Path  # of the root file, from which inputs are named
    boundary: Path
    macros: Macros
    site: Path | None = None  # the folder of the site's configuration, from which a name that starts with / is named

    def locate(self, wanted: Input, beside: Path, *, imported: bool = False) -> Path:
        """The file that an input names, in the file `beside`, which may have been imported."""
        name, folders = wanted.name, [self.folder, beside.parent]
        if self.site and name.startswith("/"):
            name, folders = name[1:], [self.site]
        elif wanted.is_beside or imported:
            folders.reverse()
        names = (name,) if self.site else (name + ".tex", name)
        paths = [Path(os.path.normpath(folder / each)) for folder in folders for each in names]
        inside = [path for path in paths if Path(os.path.realpath(path)).is_relative_to(self.boundary)]
        if found := next(filter(os.path.isfile, inside), None):
            return found
        raise DerivationError("there is no such file" if inside == paths else "it lies outside the repository or book")

    def contents(self, path: Path, seen: set[str], depth: int = 0, *, imported: bool = False) -> Iterator[str | Path]:
        """The definitions in a file and the files that it reads, in order and in depth."""
        seen.add(os.path.realpath(path))
        for item in _outline(path)[1]:
            if isinstance(item, str):
                yield item
                continue
            try:
                found = self.locate(item, path, imported=imported)
            except DerivationError:
                continue
            if os.path.realpath(found) not in seen and depth < limits.INPUT_DEPTH:
                yield found
                yield from self.contents(found, seen, depth + 1, imported=imported or item.is_import)


def own_book(path: Path) -> Book:
    """The book whose root is this file."""
    folder = Path(os.path.realpath(path.parent))
    return Book(path.parent, _repository(folder) or folder, NO_MACROS)


def book_of(path: Path) -> Book:
    """The book of a file, with the macros that are in force where the file starts."""
    own = own_book(path)
    if files.kind_of(path) != "latex":
        sites = (folder for folder in _folders_above(path) if any(os.path.isfile(folder / name) for name in _SITES))
        site = next(sites, path.parent)
        boundary = own_book(site / path.name).boundary
        return Book(own.folder, boundary, _shared_macros(path, boundary), site)
    if is_root(path):
        return own
    nearest = None
    for root in (file for folder in _folders_above(path) for file in sorted(folder.glob("*.tex")) if is_root(file)):
        book, definitions = own_book(root), []
        for item in book.contents(root, set()):
            if isinstance(item, str):
                definitions.append(item)
            elif os.path.realpath(item) == os.path.realpath(path):
                return Book(book.folder, book.boundary, define("\n".join(definitions)))
        if nearest is None and book.boundary in (own.boundary, own.boundary.parent):
            nearest = Book(book.folder, book.boundary, define("\n".join(definitions)))
    return nearest or Book(own.folder, own.boundary, _shared_macros(path, own.boundary))


def macros_in(path: Path, macros: Macros) -> Macros:
    """The table after the definitions in a file of macros, of any kind, and in the files that it inputs."""
    text = files.read(path)
    if files.kind_of(path) == "latex":
        return define("\n".join(item for item in own_book(path).contents(path, set()) if isinstance(item, str)), macros)
    if files.kind_of(path) == "notebook":
        text = "\n".join(cell for _, cell in files.markdown_cells(text))
    return define(text, {**macros, **configured_macros(text)})


def is_root(path: Path) -> bool:
    return _outline(path)[0]


def _shared_macros(path: Path, boundary: Path) -> Macros:
    macros = NO_MACROS
    for folder in reversed(_folders_above(path)):
        if not Path(os.path.realpath(folder)).is_relative_to(boundary):
            continue
        found = [
            file for name in _SHARED_MACROS for file in (sorted(folder.glob(name)) if "*" in name else [folder / name])
        ]
        for file in found:  # grows with the headers that a Quarto or R Markdown configuration names
            if os.path.isfile(file) and Path(os.path.realpath(file)).is_relative_to(boundary):
                try:
                    macros = macros_in(file, macros)
                    if file.name in ("_quarto.yml", "_output.yml"):
                        found.extend(folder / name for name in _NAMED_IN_CONFIGURATION.findall(files.read(file)))
                except DerivationError:
                    continue  # it was not asked for; the macros that it would define are reported as unknown
    return macros


def _folders_above(path: Path) -> list[Path]:
    """The file's folder and a few above it, nearest first, within its repository."""
    folders = [path.parent]
    while len(folders) <= _LEVELS and not os.path.exists(folders[-1] / ".git"):
        folders.append(Path(os.path.normpath(folders[-1] / "..")))
    return folders


def _repository(folder: Path) -> Path | None:
    return next((above for above in (folder, *folder.parents) if os.path.exists(above / ".git")), None)


def _outline(path: Path) -> tuple[bool, list[str | Input]]:
    """Whether a file is a root, and its outline. A file that cannot be read has none."""
    try:
        status = path.stat()
        return _read_outline(os.path.realpath(path), status.st_mtime_ns, status.st_size)
    except (OSError, DerivationError):
        return False, []


@lru_cache(maxsize=1024)
def _read_outline(path: str, modified: int, size: int) -> tuple[bool, list[str | Input]]:
    text = files.read(Path(path))
    return bool(_ROOT.search(text)), tex_source.outline(text)
