"""A file or a text to a Document, with the files that it inputs read in place, each once."""

import os
from collections.abc import Iterable
from pathlib import Path

from derivation.errors import DerivationError, LimitExceeded
from derivation.syntax.latex import NO_MACROS, Macros
from derivation.syntax.notes import files, limits, markdown, tex
from derivation.syntax.notes.book import Book, book_of, macros_in
from derivation.syntax.notes.document import Document, Omission, Source
from derivation.syntax.notes.stream import Stream


def load(path: str | os.PathLike[str], *, macros: Macros = NO_MACROS) -> Document:
    """Raises DerivationError, with a message that does not repeat the path, if the file cannot be read."""
    file = Path(path)
    return scan(files.read(file), kind=files.kind_of(file), path=os.fspath(path), macros=macros)


def scan(text: str, *, kind: str = "markdown", path: str | None = None, macros: Macros = NO_MACROS) -> Document:
    """`kind` is "markdown", "latex" or "notebook". A text with no path has no book, and inputs nothing."""
    book = book_of(Path(path)) if path is not None and os.path.isfile(path) else None
    loader = _Loader(book, Stream({**book.macros, **macros} if book else macros))
    loader.read(text, kind, path)
    if loader.sources:
        loader.stream.end_all(loader.sources[0])
    return Document(tuple(loader.sources), tuple(loader.stream.blocks))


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
    def __init__(self, book: Book | None, stream: Stream) -> None:
        self.book, self.stream = book, stream
        self.sources: list[Source] = []
        self.seen: set[str] = set()
        self.depth = 0

    def read(self, text: str, kind: str, path: str | None) -> None:
        if path is not None:
            self.seen.add(os.path.realpath(path))
        cells = files.markdown_cells(text) if kind == "notebook" else [(None, files.cleaned(text))]
        for cell, content in cells:
            self.sources.append(Source(path, cell, content))
            (tex if kind == "latex" else markdown).scan(self.sources[-1], self.stream, self.include)

    def include(self, source: Source, start: int, end: int, name: str) -> None:
        is_package = name.endswith((".sty", ".cls"))
        try:
            if self.book is None or source.path is None:
                raise DerivationError("the notes are not in a file")
            if self.depth >= limits.INPUT_DEPTH:
                raise LimitExceeded(f"inputs are nested past the limit of {limits.INPUT_DEPTH} files")
            path = self.book.locate(name, Path(source.path))
            if os.path.realpath(path) in self.seen:
                return
            if is_package:
                for item in self.book.contents(path, self.seen):
                    self.stream.define(item if isinstance(item, str) else "")
                return
            text = files.cleaned(files.read(path))
        except DerivationError as error:
            if not is_package:
                self.stream.add(Omission(source, start, end, f"{name} is not read: {error}"))
            return
        self.stream.paragraph(source, start)
        self.depth += 1
        in_latex = files.kind_of(Path(source.path)) == "latex" or path.suffix == ".tex"
        self.read(text, "latex" if in_latex else "markdown", str(path))
        self.depth -= 1
