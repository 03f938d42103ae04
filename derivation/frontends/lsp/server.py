"""The server's messages. Checks run one at a time on a thread of their own, and a newer text cancels an older one."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.metadata import version

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from derivation import review
from derivation.errors import DerivationError
from derivation.frontends.lsp import actions, diagnostics, lookup
from derivation.frontends.lsp.buffers import Buffer
from derivation.frontends.lsp.pages import Checked, Checker, Page

_STACK_BYTES = 16 * 2**20  # a thread's default on macOS is too small for nested formulas
_NOTEBOOKS = types.NotebookDocumentSyncOptions([types.NotebookDocumentFilterWithNotebook(notebook="*")], save=True)


@dataclass
class _Open:
    """A page that is open, and its newest check."""

    page: Page
    checker: Checker = field(default_factory=Checker)
    task: "asyncio.Task[Checked | None] | None" = None
    with_symbols: "asyncio.Future[Checked | None] | None" = None


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__(
            "derivation",
            version("derivation"),
            text_document_sync_kind=types.TextDocumentSyncKind.Full,
            notebook_document_sync=_NOTEBOOKS,
        )
        self.buffers: dict[str, Buffer] = {}
        self.pages: dict[str, _Open] = {}
        self.is_shut_down = False
        self._worker = ThreadPoolExecutor(1)  # the judges' caches are shared

    def opened(self, item: types.TextDocumentItem) -> None:
        language = getattr(item.language_id, "value", item.language_id)
        self.buffers[item.uri] = Buffer(item.uri, item.version, language, item.text, self.workspace.position_codec)

    def edited(
        self, target: types.VersionedTextDocumentIdentifier, change: types.TextDocumentContentChangeEvent
    ) -> None:
        self.buffers[target.uri] = self.buffers[target.uri].changed(change, target.version)

    def closed(self, uri: str) -> None:
        self.buffers.pop(uri, None)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def check(self, uri: str) -> None:
        """Starts a check of the file or the notebook as it now stands."""
        buffers: dict[int | None, Buffer]
        if notebook := self.workspace.get_notebook_document(notebook_uri=uri):
            cells = (self.buffers[cell.document] for cell in notebook.cells)
            buffers = dict(enumerate(cells, 1))
        else:
            buffers = {None: self.buffers[uri]}
        page = Page(uri, to_fs_path(uri) if uri.startswith("file:") else None, buffers)
        earlier = self.pages.get(uri)
        self.pages[uri] = own = replace(earlier, page=page, with_symbols=None) if earlier else _Open(page)
        own.task = asyncio.ensure_future(self._published(own))

    def check_all(self) -> None:
        for uri in list(self.pages):
            self.check(uri)

    async def checked(self, uri: str, *, symbols: bool = False) -> Checked | None:
        """The check of the page that holds the buffer, or None if the text changes before that is done."""
        own = next((each for each in self.pages.values() for at in each.page.buffers.values() if at.uri == uri), None)
        if own is None or own.task is None:
            return None
        if symbols and own.with_symbols is None:  # diagnostics come sooner without them
            own.with_symbols = self._run(own, symbols=True)
        return await asyncio.shield(own.with_symbols if symbols and own.with_symbols else own.task)

    def _run(self, own: _Open, *, symbols: bool) -> "asyncio.Future[Checked | None]":
        check = partial(own.checker.check, own.page, lambda: self.pages.get(own.page.uri) is not own, symbols=symbols)
        return asyncio.get_running_loop().run_in_executor(self._worker, check)

    async def _published(self, own: _Open) -> Checked | None:
        checked = await self._run(own, symbols=False)
        if checked is None or self.pages.get(own.page.uri) is not own:
            return None
        for uri, found in diagnostics.by_uri(checked).items():
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(uri, found, self.buffers[uri].version)
            )
        self._worker.submit(own.checker.rest)
        return checked


def serve() -> bool:
    """Serves until the editor leaves, and tells whether it asked for a shutdown first."""
    threading.stack_size(_STACK_BYTES)
    # The cells of a notebook come as partial changes even so. `Buffer` applies them, and pygls need not complain.
    logging.getLogger("pygls.workspace.text_document").disabled = True
    server = Server()
    for method, handler in _HANDLERS.items():
        server.feature(method)(handler)
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))(_actions)
    server.command(actions.DISMISS)(_dismiss)
    server.start_io()
    return server.is_shut_down


def _open(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    ls.opened(params.text_document)
    ls.check(params.text_document.uri)


def _change(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    for change in params.content_changes:
        ls.edited(params.text_document, change)
    ls.check(params.text_document.uri)


def _close(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    ls.pages.pop(params.text_document.uri, None)
    ls.closed(params.text_document.uri)


def _open_notebook(ls: Server, params: types.DidOpenNotebookDocumentParams) -> None:
    for item in params.cell_text_documents:
        ls.opened(item)
    ls.check(params.notebook_document.uri)


def _change_notebook(ls: Server, params: types.DidChangeNotebookDocumentParams) -> None:
    cells = params.change.cells
    if cells is None or not (cells.structure or cells.text_content):
        return
    if cells.structure:
        for gone in cells.structure.did_close or ():
            ls.closed(gone.uri)
        for item in cells.structure.did_open or ():
            ls.opened(item)
    for content in cells.text_content or ():
        for change in content.changes:
            ls.edited(content.document, change)
    ls.check(params.notebook_document.uri)


def _close_notebook(ls: Server, params: types.DidCloseNotebookDocumentParams) -> None:
    ls.pages.pop(params.notebook_document.uri, None)
    for cell in params.cell_text_documents:
        ls.closed(cell.uri)


def _files_changed(ls: Server, _: object) -> None:
    """What was saved may be the macros, an input or the settings of any open page."""
    ls.check_all()


def _shutdown(ls: Server, _: object) -> None:
    ls.is_shut_down = True
    ls.pages.clear()


async def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    buffer = ls.buffers.get(params.text_document.uri)
    checked = await ls.checked(params.text_document.uri, symbols=True)
    return lookup.hover(checked, buffer.uri, buffer.offset(params.position)) if buffer and checked else None


async def _definition(ls: Server, params: types.DefinitionParams) -> types.Location | None:
    buffer = ls.buffers.get(params.text_document.uri)
    checked = await ls.checked(params.text_document.uri, symbols=True)
    return lookup.definition(checked, buffer.uri, buffer.offset(params.position)) if buffer and checked else None


async def _actions(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    buffer = ls.buffers.get(params.text_document.uri)
    if not (buffer and (checked := await ls.checked(buffer.uri))):
        return []
    return list(
        actions.actions(checked, buffer.uri, buffer.offset(params.range.start), buffer.offset(params.range.end))
    )


async def _dismiss(ls: Server, uri: str, version: int, rule: str, offset: int) -> None:
    checked = await ls.checked(uri)
    try:
        if not (checked and checked.document and checked.page.path) or ls.buffers[uri].version != version:
            raise DerivationError("the text has changed, so nothing was dismissed")
        own = (each for each in diagnostics.shown(checked) if checked.page.buffer(each.remark.cell).uri == uri)
        chosen = [each.remark for each in own if (each.remark.rule, each.mark.start) == (rule, offset)]
        review.dismiss(checked.document, checked.page.path, chosen)
        ls.check(checked.page.uri)
    except DerivationError as error:
        ls.window_show_message(types.ShowMessageParams(types.MessageType.Error, f"derivation: {error}"))


_HANDLERS: dict[str, Callable[..., object]] = {
    types.TEXT_DOCUMENT_DID_OPEN: _open,
    types.TEXT_DOCUMENT_DID_CHANGE: _change,
    types.TEXT_DOCUMENT_DID_CLOSE: _close,
    types.TEXT_DOCUMENT_DID_SAVE: _files_changed,
    types.NOTEBOOK_DOCUMENT_DID_OPEN: _open_notebook,
    types.NOTEBOOK_DOCUMENT_DID_CHANGE: _change_notebook,
    types.NOTEBOOK_DOCUMENT_DID_CLOSE: _close_notebook,
    types.NOTEBOOK_DOCUMENT_DID_SAVE: _files_changed,
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES: _files_changed,
    types.TEXT_DOCUMENT_HOVER: _hover,
    types.TEXT_DOCUMENT_DEFINITION: _definition,
    types.SHUTDOWN: _shutdown,
}
