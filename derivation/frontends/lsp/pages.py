"""A file or a notebook as the editor holds it at one moment, and its check."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from lsprotocol import types

from derivation import review
from derivation.errors import explain, is_internal
from derivation.frontends.cli.settings import find_settings
from derivation.frontends.lsp.buffers import Buffer
from derivation.frozen import frozen
from derivation.results import Edit, FileReport, Mark
from derivation.rules import Memory
from derivation.rules.options import Cancelled
from derivation.syntax.notes import load_macros, scan
from derivation.syntax.notes.document import Document
from derivation.syntax.notes.files import kind_of
from derivation.syntax.notes.folders import is_excluded

_KIND_OF_LANGUAGE = {
    **dict.fromkeys(("latex", "tex", "plaintex"), "latex"),
    **dict.fromkeys(("restructuredtext", "rst"), "rst"),
}


@frozen
class Page:
    """`buffers` has one for each cell of a notebook that the editor shows as cells, and else one under None."""

    uri: str
    path: str | None
    buffers: Mapping[int | None, Buffer]

    @cached_property
    def kind(self) -> str:
        if None not in self.buffers:
            return "notebook"
        whole, by_suffix = self.buffers[None], kind_of(Path(self.path or ""))
        is_converted = by_suffix == "notebook" and not whole.text.lstrip("\ufeff \t\r\n").startswith("{")  # by Jupytext
        return _KIND_OF_LANGUAGE.get(whole.language, "markdown" if is_converted else by_suffix)

    @cached_property
    def text(self) -> str:
        if None in self.buffers:
            return self.buffers[None].text
        cells = (
            {"cell_type": "markdown" if each.language == "markdown" else "code", "source": each.text}
            for each in self.buffers.values()
        )
        return json.dumps({"cells": list(cells)})

    def buffer(self, cell: int | None) -> Buffer:
        return self.buffers.get(cell) or next(iter(self.buffers.values()))

    def span(self, cell: int | None, mark: Mark) -> tuple[int, int]:
        """Where a stretch of a cell lies in the text of its buffer."""
        return self.buffer(cell).stored.span(self._within(cell), mark.start, mark.end)

    def location(self, cell: int | None, mark: Mark) -> types.Location:
        return types.Location(self.buffer(cell).uri, self.buffer(cell).range(*self.span(cell, mark)))

    def text_edits(self, cell: int | None, edit: Edit) -> Iterator[types.TextEdit]:
        buffer = self.buffer(cell)
        for start, end, new in buffer.stored.replacements(self._within(cell), edit):
            yield types.TextEdit(buffer.range(start, end), new)

    def touches(self, cell: int | None, mark: Mark, uri: str, start: int, end: int) -> bool:
        """Whether a stretch of a cell meets a stretch of the buffer at `uri`."""
        if self.buffer(cell).uri != uri:
            return False
        first, last = self.span(cell, mark)
        return first <= end and start < last

    def _within(self, cell: int | None) -> int | None:
        return cell if None in self.buffers else None


@frozen
class Checked:
    page: Page
    report: FileReport
    document: Document | None = None  # unless it is excluded, or could not be read


class Checker:
    """Checks one page again and again. Each check borrows from the one before, even from one that was cancelled."""

    def __init__(self) -> None:
        self._memory = Memory()

    def check(self, page: Page, is_stale: Callable[[], bool], *, symbols: bool) -> Checked | None:
        """None if the page went stale on the way."""
        try:
            return None if is_stale() else self._checked(page, is_stale, symbols)
        except Cancelled:
            self._memory.keep_unused()
            return None
        except Exception as error:
            return Checked(page, FileReport(page.path, error=explain(error), internal_error=is_internal(error)))

    def rest(self) -> None:
        """Does what can wait until the diagnostics are out."""
        self._memory.release()

    def _checked(self, page: Page, is_stale: Callable[[], bool], symbols: bool) -> Checked:
        settings = find_settings([page.path] if page.path else [])
        if page.path and is_excluded(page.path, settings.exclude):
            return Checked(page, FileReport(page.path))
        options = replace(settings.options(), symbols=symbols, is_cancelled=is_stale)
        document = scan(page.text, kind=page.kind, path=page.path, macros=load_macros(options.macros))
        self._memory = Memory(self._memory)
        return Checked(page, review.check_document(document, page.path, options, memory=self._memory)[0], document)
