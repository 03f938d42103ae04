"""A file or a text to a Document, with the files that it inputs read in place, each once."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from derivation.errors import DerivationError, LimitExceeded
from derivation.syntax.latex import NO_MACROS, Macros
from derivation.syntax.notes import files, limits, markdown, rst, tex
from derivation.syntax.notes.book import book_of, macros_in
from derivation.syntax.notes.document import Document, Omission, Source
from derivation.syntax.notes.stream import Input, Stream

_INCLUDES = re.compile(r"\{include\}|[<%]\s*include|\.\. include::")


def load(path: str | os.PathLike[str], *, macros: Macros = NO_MACROS) -> Document:
    """Raises DerivationError, with a message that does not repeat the path, if the file cannot be read."""
    file = Path(path)
    return scan(files.read(file), kind=files.kind_of(file), path=os.fspath(path), macros=macros)


def scan(
    text: str,
    *,
    kind: str = "markdown",
    path: str | None = None,
    macros: Macros = NO_MACROS,
    drafts: Mapping[str, str] | None = None,
) -> Document:
    """`kind` is "markdown", "latex", "rst" or "notebook". A text with no path has no book, and inputs nothing.

    `drafts` stand for the content of the files that it inputs, by their real paths.
    """
    loader = _Loader(path, macros, drafts)
    loader.read(text, kind, path)
    if loader.sources:
        loader.stream.end_all(loader.sources[0])
    return Document(tuple(loader.sources), tuple(loader.stream.blocks), tuple(loader.stream.layout))


def included_whole(path: str) -> set[str]:
    """The real paths of the other files that a page includes from start to end."""
    try:
        if not _INCLUDES.search(text := files.read(Path(path))):
            return set()
        loader = _Loader(path, NO_MACROS)
        loader.read(text, files.kind_of(Path(path)), path)
    except DerivationError:
        return set()
    return loader.seen - {os.path.realpath(path)}


def load_macros(paths: Iterable[str | os.PathLike[str]]) -> Macros:
    """The definitions in some files of macros. A later file wins."""
    macros = NO_MACROS
    for path in paths:
        try:
            macros = macros_in(Path(path), macros)
        except DerivationError as error:
            raise DerivationError(f"{os.fspath(path)}: {error}") from None
    return dict(macros)


class _Loader:
    def __init__(self, path: str | None, macros: Macros, drafts: Mapping[str, str] | None = None) -> None:
        self.drafts = drafts or {}
        self.book = book_of(Path(path)) if path is not None and os.path.isfile(path) else None
        self.stream = Stream({**self.book.macros, **macros} if self.book else macros)
        self.sources: list[Source] = []
        self.seen: set[str] = set()  # the files that have been read whole
        self.parts: set[tuple[str, int, int]] = set()
        self.open: list[Input] = []

    def read(self, text: str, kind: str, path: str | None) -> None:
        if path is not None:
            self.seen.add(os.path.realpath(path))
        cells = files.markdown_cells(text) if kind == "notebook" else [(None, files.cleaned(text))]
        for cell, content in cells:
            self.sources.append(Source(path, cell, content))
            {"latex": tex, "rst": rst}.get(kind, markdown).scan(self.sources[-1], self.stream, self.include)

    def include(self, source: Source, start: int, end: int, wanted: Input) -> None:
        is_package = wanted.name.endswith((".sty", ".cls"))
        try:
            if self.book is None or source.path is None:
                raise DerivationError("the notes are not in a file")
            if len(self.open) >= limits.INPUT_DEPTH:
                raise LimitExceeded(f"inputs are nested past the limit of {limits.INPUT_DEPTH} files")
            path = self.book.locate(wanted, Path(source.path), imported=any(each.is_import for each in self.open))
            if os.path.realpath(path) in self.seen:
                return
            if is_package:
                for item in self.book.contents(path, self.seen):
                    self.stream.define(item if isinstance(item, str) else "")
                return
            text = files.cleaned(self.drafts.get(os.path.realpath(path)) or files.read(path))
            span = _part(text, dict(wanted.options))
        except DerivationError as error:
            if not is_package:
                self.stream.add(Omission(source, start, end, f"{wanted.name} is not read: {error}"))
            return
        self.stream.paragraph(source, start)
        self.open.append(wanted)
        host = files.kind_of(Path(source.path))
        kind = host if host == "latex" or (host == "rst" and path.suffix != ".md") else files.kind_of(path)
        if span == (0, len(text)):
            self.read(text, kind, str(path))
        elif (part := (os.path.realpath(path), *span)) not in self.parts:
            self.parts.add(part)
            self.sources.append(Source(str(path), None, text))
            (rst if kind == "rst" else markdown).scan(self.sources[-1], self.stream, self.include, span)
        self.open.pop()


def _part(text: str, options: dict[str, str]) -> tuple[int, int]:
    """The stretch of a text that the options of an `include` directive choose."""
    if not options:
        return 0, len(text)
    edges = [0, *(match.end() for match in re.finditer(r"\n|\Z", text))]
    try:
        first, last = (int(options[name]) if name in options else None for name in ("start-line", "end-line"))
    except ValueError:
        raise DerivationError("start-line and end-line must be whole numbers") from None
    first, last, _ = slice(first, last).indices(len(edges) - 1 - text.endswith("\n"))
    start, end = edges[first], edges[max(first, last)]
    for name in ("start-after", "start-at", "end-before", "end-at"):
        if marker := options.get(name, "").strip("\"'"):
            if (at := text.find(marker, start, end)) < 0:
                raise DerivationError(f"it does not hold the text of its {name}")
            at += len(marker) * (name in ("start-after", "end-at"))
            start, end = (at, end) if name.startswith("start") else (start, at)
    return start, end
