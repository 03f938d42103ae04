"""Hover and go to definition: what the notes say of a symbol, and the verdict on a step."""

import re

from lsprotocol import types

from derivation.frontends.lsp.pages import Checked
from derivation.frontends.report.snippet import printable
from derivation.frontends.report.wording import Detail, Place, Remark, culprits, remarks, statement
from derivation.results import Mark, Step, SymbolEntry, SymbolFact

_DEFINING = ("definition", "shape", "kind")  # the topics to go to, best first


def hover(checked: Checked, uri: str, offset: int) -> types.Hover | None:
    """Of the step whose sign is there, or of the symbol, or else of the nearest step on that line."""
    page, steps = checked.page, [each for each in checked.report.steps if each.sign]
    step = next((each for each in steps if each.sign and page.touches(each.cell, each.sign, uri, offset, offset)), None)
    if step is None and (found := _symbol_at(checked, uri, offset)):
        entry, cell, mark = found
        lines = [f"{fact.topic}: {fact.text} ({_origin(fact)})" for fact in entry.facts]
        return _hover(checked, cell, mark, "symbol", [entry.name, *(lines or ["the notes say nothing of it"])])
    step = step or _step_round(checked, uri, offset)
    if step is None or step.sign is None:
        return None
    place = Place(checked.report, step)
    details = [Remark("why", (step.reason,)), culprits(place), *remarks(place, Detail(proofs=True))]
    return _hover(checked, step.cell, step.sign, step.verdict, [statement(step), *_lines(details)])


def definition(checked: Checked, uri: str, offset: int) -> types.Location | None:
    """Where the symbol is defined, or else declared or described, or else first written."""
    if (found := _symbol_at(checked, uri, offset)) is None:
        return None
    entry = found[0]
    stated = [*(fact for topic in _DEFINING for fact in entry.facts if fact.topic == topic), *entry.facts]
    for fact in stated:
        if fact.mark:
            inside = (
                at for cell, at in entry.mentions if cell == fact.cell and fact.mark.start <= at.start < fact.mark.end
            )
            return checked.page.location(fact.cell, next(inside, fact.mark))
    return checked.page.location(*entry.mentions[0])


def _symbol_at(checked: Checked, uri: str, offset: int) -> tuple[SymbolEntry, int | None, Mark] | None:
    """The shortest mention that holds the offset, or else one that ends there."""
    for at in (offset, offset - 1):
        mentions = ((entry, *mention) for entry in checked.report.symbols for mention in entry.mentions)
        if found := [each for each in mentions if checked.page.touches(each[1], each[2], uri, at, at)]:
            return min(found, key=lambda each: each[2].end - each[2].start)
    return None


def _step_round(checked: Checked, uri: str, offset: int) -> Step | None:
    """In the formula at the offset, the last step whose sign comes before it, or else the first."""
    page, blocks = checked.page, checked.document.blocks if checked.document else ()
    for block in (each for each in blocks if each.source.path == checked.report.path):
        cell = block.source.cell
        if page.touches(cell, Mark(block.start, block.end), uri, offset, offset):
            signs = ((each, each.sign) for each in checked.report.steps if each.cell == cell and each.sign)
            own = [(each, sign) for each, sign in signs if block.start <= sign.start < block.end]
            before = [each for each, sign in own if page.span(cell, sign)[0] <= offset]
            return before[-1] if before else own[0][0] if own else None
    return None


def _origin(fact: SymbolFact) -> str:
    cell = f", cell {fact.cell}" if fact.cell else ""
    return f"{fact.standing}{cell}, line {fact.line}" if fact.line else fact.standing


def _lines(details: list[Remark]) -> list[str]:
    lines = []
    for each in details:
        is_short = len(each.lines) == 1
        if each.lines:
            lines += (
                [f"{each.label}: {each.lines[0]}"]
                if is_short
                else [f"{each.label}:", *(f"  {line}" for line in each.lines)]
            )
    return lines


def _hover(checked: Checked, cell: int | None, mark: Mark, title: str, lines: list[str]) -> types.Hover:
    """The author's text stands in a fence that it cannot close, so none of it is taken for markup."""
    body = "\n".join(map(printable, lines))
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", body)))
    content = types.MarkupContent(types.MarkupKind.Markdown, f"**{title}**\n\n{fence}text\n{body}\n{fence}")
    return types.Hover(content, checked.page.location(cell, mark).range)
