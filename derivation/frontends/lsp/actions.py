"""Code actions: apply a repair, add a directive, or dismiss a remark by a comment or in the companion file."""

import os
import re
from collections.abc import Iterator

from lsprotocol import types

from derivation.frontends.lsp.diagnostics import Shown, shown
from derivation.frontends.lsp.pages import Checked
from derivation.frontends.report.wording import as_comment, in_words
from derivation.results import Edit, Mark, Step
from derivation.review import companion_path
from derivation.rules.catalogue import Rule
from derivation.syntax.notes import scan
from derivation.syntax.notes.document import Directive, Document, Formula

DISMISS = "derivation.dismiss"  # its arguments: the URI of a buffer, its version, a rule, and an offset into its cell

_LINES_TRIED = 6  # above a formula, to get past the fence and the options that open it
_INDENT = re.compile(r"[ \t>]*")
_OPENER = re.compile(r"(\$\$?|\\[(\[])?\s*$")


def actions(checked: Checked, uri: str, start: int, end: int) -> Iterator[types.CodeAction]:
    """For each remark whose lines meet that stretch of the buffer."""
    for each in shown(checked):
        if checked.page.touches(each.remark.cell, _lines_of(each, checked), uri, start, end):
            yield from _actions(each, checked)


def _lines_of(each: Shown, checked: Checked) -> Mark:
    """The line of its mark, and of its repair."""
    text, edit = dict(checked.report.sources).get(each.remark.cell, ""), each.remark.edit or each.mark
    first, last = min(each.mark.start, edit.start), max(each.mark.end, edit.end)
    return Mark(text.rfind("\n", 0, first) + 1, f"{text}\n".find("\n", min(last, len(text))) + 1)


def _actions(each: Shown, checked: Checked) -> Iterator[types.CodeAction]:
    remark, page = each.remark, checked.page
    buffer = page.buffer(remark.cell)

    def editing(title: str, edit: Edit, *, is_preferred: bool = False) -> types.CodeAction:
        target = types.OptionalVersionedTextDocumentIdentifier(uri=buffer.uri, version=buffer.version)
        change = types.WorkspaceEdit(
            document_changes=[types.TextDocumentEdit(target, [*page.text_edits(remark.cell, edit)])]
        )
        return types.CodeAction(title, types.CodeActionKind.QuickFix, [each.diagnostic], is_preferred, edit=change)

    if remark.edit:
        advice = remark.help if isinstance(remark, Step) else None
        yield editing(f"Repair: {advice or in_words(remark.edit)}", remark.edit, is_preferred=remark.edit.is_sole_best)
    if isinstance(remark, Step) and remark.directive and (edit := _comment(remark.directive, each, checked)):
        yield editing(f"Add the directive `{remark.directive}`", edit)
    if remark.rule in (None, Rule.STALE_ENTRY, Rule.INTERNAL_ERROR):
        return
    is_hint = each.diagnostic.severity == types.DiagnosticSeverity.Hint
    if not is_hint and (edit := _comment(f"ignore {remark.rule}", each, checked)):
        yield editing(f"Dismiss {remark.rule} here, with a comment", edit)
    if page.path:
        title = f"Dismiss {remark.rule} here, in {os.path.basename(companion_path(page.path))}"
        command = types.Command(title, DISMISS, arguments=[buffer.uri, buffer.version, remark.rule, each.mark.start])
        yield types.CodeAction(title, types.CodeActionKind.QuickFix, [each.diagnostic], command=command)


def _comment(directive: str, each: Shown, checked: Checked) -> Edit | None:
    """The first insertion after which the scanner finds the directive just before the remark's formula."""
    kind = "markdown" if checked.page.kind == "notebook" else checked.page.kind
    text, comment = dict(checked.report.sources)[each.remark.cell], as_comment(directive, kind)
    own = _formulas(before := scan(text, kind=kind, path=checked.page.path))
    count = sum(formula.end <= each.mark.start for formula in own)
    if count == len(own) or own[count].start > each.mark.start:
        return None
    for at, new in _insertions(text, own[count], comment, kind):
        after = scan(text[:at] + new + text[at:], kind=kind, path=checked.page.path)
        blocks = [block for block in after.blocks if block.source is after.sources[0]]
        found = any(isinstance(block, Directive) and at <= block.start < at + len(new) for block in blocks)
        is_harmless = [one.text for one in _formulas(after)] == [one.text for one in _formulas(before)]
        if found and is_harmless and sum(formula.start < at for formula in own) == count:
            return Edit(at, at, "", new)
    return None


def _formulas(document: Document) -> list[Formula]:
    return [block for block in document.blocks if isinstance(block, Formula) and block.source is document.sources[0]]


def _insertions(text: str, formula: Formula, comment: str, kind: str) -> Iterator[tuple[int, str]]:
    """A line of its own above the formula, or else within its line."""
    line = text.rfind("\n", 0, formula.start) + 1
    opener = _OPENER.search(text, line, formula.start)
    within = (opener.start() if opener else formula.start), comment + ("\n" if kind == "latex" else " ")
    if not _INDENT.fullmatch(text, line, within[0]) and kind == "markdown":
        yield within  # a line of its own would end the paragraph
    for _ in range(_LINES_TRIED):
        indent = _INDENT.match(text, line)
        yield line, f"{indent[0] if indent else ''}{comment}\n" + "\n" * (kind == "rst")
        line = text.rfind("\n", 0, max(line - 1, 0)) + 1
    yield within
