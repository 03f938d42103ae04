"""Asks each rule about a formula, and turns what they suspect into warnings."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from derivation.results import Caution, Edit, Mark
from derivation.rules.catalogue import Rule
from derivation.rules.proofreading.broken_pattern import broken_patterns
from derivation.rules.proofreading.limits import MOST_NODES
from derivation.rules.proofreading.misplaced_sign import misplaced_signs
from derivation.rules.proofreading.missing_arg import missing_args
from derivation.rules.proofreading.missing_index import missing_indices
from derivation.rules.proofreading.odd_entry import odd_entries
from derivation.rules.proofreading.standard import misquoted_formulas
from derivation.rules.proofreading.stray_index import stray_indices
from derivation.rules.proofreading.unchanged_copy import unchanged_copies
from derivation.rules.proofreading.unused_index import unused_indices
from derivation.rules.proofreading.written import Notes, Suspicion, Written
from derivation.rules.proofreading.wrong_limit import wrong_limits
from derivation.rules.proofreading.wrong_variable import wrong_variables
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.notes.document import Source

RULES: Mapping[Rule, Callable[[Written, Notes], Iterator[Suspicion]]] = {
    Rule.UNUSED_INDEX: unused_indices,
    Rule.WRONG_LIMIT: wrong_limits,
    Rule.STRAY_INDEX: stray_indices,
    Rule.MISSING_INDEX: missing_indices,
    Rule.BROKEN_PATTERN: broken_patterns,
    Rule.ODD_ENTRY: odd_entries,
    Rule.UNCHANGED_COPY: unchanged_copies,
    Rule.WRONG_VARIABLE: wrong_variables,
    Rule.MISPLACED_SIGN: misplaced_signs,
    Rule.MISSING_ARG: missing_args,
    Rule.MISQUOTED_FORMULA: misquoted_formulas,
}
_LOOKING_ROUND = (Rule.WRONG_LIMIT, Rule.MISQUOTED_FORMULA)  # the others see their own formula alone
_NO_NOTES = Notes((), {})
_HABIT = 4  # places
_ONE_TOKEN = re.compile(r"\w|\\[A-Za-z]+")


def proofread(written: Written, notes: Notes, remarked: Sequence[s.Span] = ()) -> list[Caution]:
    """At most one warning for a line, and none inside the stretches that the judges have `remarked` on."""
    found: dict[int, Caution] = {}
    for rule in _rules_for(written) if len(written.nodes) <= MOST_NODES else ():
        for each in RULES[rule](written, notes if rule in _LOOKING_ROUND else _NO_NOTES):
            if not any(span.start <= each.node.span.start < span.end for span in remarked):
                warning = _warning(rule, each, written)
                found.setdefault(warning.line, warning)
    return list(found.values())


def _rules_for(written: Written) -> Iterable[Rule]:
    """A formula in which nothing is suspect by itself is not searched again after an edit elsewhere."""

    def is_suspect() -> bool:
        return any(any(suspect(written, _NO_NOTES)) for rule, suspect in RULES.items() if rule not in _LOOKING_ROUND)

    return RULES if written.survey.once((_rules_for, written.statements), is_suspect) else _LOOKING_ROUND


def without_repeats(warnings: Sequence[tuple[Source, Caution]]) -> list[tuple[Source, Caution]]:
    """A warning that recurs often is about a habit of the author's, and is given at the first place alone."""
    alike: dict[tuple[str, str], list[tuple[Source, Caution]]] = {}
    for source, each in warnings:
        alike.setdefault((each.rule, each.message), []).append((source, each))
    kept = []
    for found in alike.values():
        (source, first), *others = found
        told = replace(first, message=f"{first.message}; likewise in {len(others)} more places")
        kept += [(source, told)] if len(found) >= _HABIT else found
    return kept


def _warning(rule: Rule, suspicion: Suspicion, written: Written) -> Caution:
    source, (start, end) = written.formula.source, suspicion.node.span
    line, column = source.position(start)
    where = source.cell, line, column, line, max(line, source.position(end - 1)[0])
    edit = _edit(suspicion, source.text)
    tried = (
        source.text[start : edit.start] + edit.new + source.text[edit.end : end] if edit and suspicion.part else None
    )
    return Caution(rule, suspicion.message, *where, tried, edit, Mark(start, end), rule in written.ignored)


def _edit(suspicion: Suspicion, text: str) -> Edit | None:
    """Only of one token for another, which needs no braces and touches no macro."""
    node = suspicion.part or suspicion.node
    start, end = node.span
    old, new = text[start:end], unparse(suspicion.replacement) if suspicion.replacement else ""
    if old != unparse(node) or not (_ONE_TOKEN.fullmatch(old) and _ONE_TOKEN.fullmatch(new)):
        return None
    return Edit(start, end, old, new + " " * (len(new) > 1 and text[end : end + 1].isalpha()))
