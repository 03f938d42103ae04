"""Evidence that the text is ill-formed, whatever its values, and that the edit is well formed.

None of these faults is sure enough for `check` to report by itself. Here a reviewer has pointed at the very place.
"""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from derivation.meaning import learning
from derivation.meaning.ellipsis import Run, contract, has_dots
from derivation.meaning.faults import Unreadable
from derivation.meaning.names import as_relation, items_of, letters_in, rebuilt
from derivation.meaning.records import Statement
from derivation.meaning.sums import bound_letters, free_letters, operator_of
from derivation.results import Step, Verdict
from derivation.review.changes import Change, Part, Suspicion
from derivation.review.evidence.findings import confirmed, moved
from derivation.review.premises import Setting, as_chain
from derivation.review.proposals import tokens
from derivation.review.rules_adapter import first_look
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_UNBALANCED = ("is never closed", "was never opened")
_BRACKETS = frozenset(("(", ")", "[", "]", "{", "}", r"\{", r"\}"))
_MOST_PARTS = 6  # that are read for their shapes


def by_shapes(suspicion: Suspicion, setting: Setting) -> Step | str | None:
    """The largest expression round the edit that can be read is ill-shaped, and with the edit it is not."""
    link = suspicion.place.link
    for part in [each for each in suspicion.parts if each.is_whole and s.children(each.written)][:_MOST_PARTS]:
        text = first_look(part.written, setting.scope, setting.options)
        if text.is_well_shaped:
            break
        if text.is_ill_shaped and first_look(part.edited, setting.scope, setting.options).is_well_shaped:
            if setting.unsupported:
                cure = "must cite with `@` another line that has its symbol"
                return f"its shapes do not fit, but `{setting.unsupported[0]}` {cure}"
            step = text.finding(link)
            return step and confirmed(moved(step, link), step.reason, None, setting)
    return None


def by_indices(suspicion: Suspicion, setting: Setting) -> Step | None:
    r"""An index stands on one side of a definition alone, as in `y_i = w x_j`, or a sum runs over one in vain."""
    survey = suspicion.place.scope.survey
    sides = [side for statement in suspicion.before.statements for side in statement.sides]
    faults = (
        *(_sum_in_vain(each) for each in suspicion.parts if each.written in sides),
        *(_stray_index(each, {*survey.indices, "i", "j", "k"}) for each in suspicion.changes),
    )
    return next((_malformed(suspicion, setting, each, "that is mended") for each in faults if each), None)


def _sum_in_vain(part: Part) -> str | None:
    """The edit must bind an index that was free, or only hand the sum's index to its terms."""
    is_rebound = free_letters(part.written) - free_letters(part.edited)
    is_handed = set(letters_in(part.edited)) == set(letters_in(part.written))
    if (idle := _idle(part.written)) and not _idle(part.edited) and (is_rebound or is_handed):
        return f"a sum or a product runs over {min(idle)}, which its terms lack"
    return None


def _stray_index(change: Change, indices: set[str]) -> str | None:
    """The edit must bring in an index that is bound, and no other."""
    written, edited = as_chain(change.written), as_chain(change.edited)
    if written.sign not in ("=", "<-") or not learning.head_of(written.lhs, change.relation.scope):
        return None
    before, after = (_unbound(each) & indices for each in (written, edited))
    old, new = (Counter(letters_in(each.lhs) + letters_in(each.rhs)) for each in (written, edited))
    added = (new - old).keys() & (indices - after)
    if not added or after - before or _is_broken(written.rhs):
        return None
    if cured := [each for each in sorted(before) if each not in after or new[each] < old[each]]:
        return f"the index {cured[0]} is free on the right, and the left side has none"
    lacking = free_letters(written.lhs) - set(letters_in(written.rhs))
    if lacking and lacking == added == (new - old).keys() and written.lhs == edited.lhs:
        return f"the left side has the index {min(lacking)}, and the right side lacks it"
    return None


def _unbound(statement: Statement) -> set[str]:
    explained = {letter for each in (statement.lhs, *statement.qualifiers) for letter in letters_in(each)}
    heads = (each for each in s.walk(statement.rhs) if operator_of(each) not in (None, "sum", "prod"))
    return free_letters(statement.rhs) - explained.union(*map(bound_letters, heads))


def _idle(node: s.Node) -> set[str]:
    """The letters that a sum or a product in the expression runs over, and that nothing after it has."""
    found = set()
    for head in (each for each in s.walk(node) if operator_of(each) in ("sum", "prod")):
        later = {letter for each in s.walk(node) if each.span.start >= head.span.end for letter in letters_in(each)}
        if len(bound := bound_letters(head)) == 1 and later:
            found |= bound - later
    return found


def by_dots(suspicion: Suspicion, setting: Setting) -> Step | None:
    r"""The terms round some dots follow no pattern, as in `a_1 x_0 + \dots + a_n x_n`, and with the edit they do."""
    for part in (each for each in suspicion.parts if each.is_whole and has_dots(s.children(each.written))):
        before, after = _runs(part.written), _runs(part.edited)
        is_indexed = all(any(isinstance(node, s.Script) for node in s.walk(each.template)) for each in after)
        if after and is_indexed and not before:
            return _malformed(suspicion, setting, "the terms round its dots follow no pattern", "they do")
    return None


def _runs(node: s.Node) -> list[Run]:
    """What the dots among a node's children stand for, where they count something."""
    try:
        return [each for each in contract(s.children(_undecorated(node))) if isinstance(each, Run) and each.high]
    except Unreadable:
        return []


def _undecorated(node: s.Node) -> s.Node:
    if isinstance(node, s.Symbol):
        return replace(node, font="", accents=tuple(each for each in node.accents if each != "vec"))
    return rebuilt(node, _undecorated)


def by_arguments(suspicion: Suspicion, setting: Setting) -> Step | None:
    """A function has a number of arguments that it has nowhere else, and the edit gives it that of a used line."""
    old, new = (_calls(*map(as_relation, each.statements)) for each in (suspicion.before, suspicion.after))
    for line, statement in suspicion.cited:
        cited = _calls(as_relation(statement))
        for function, count in sorted(old - new - cited, key=str):
            usual = [each for name, each in cited & new if name == function]
            if len(usual) == 1 and not _may_vary(function, count, suspicion):
                reason = f"{unparse(function)} has {count} arguments here, and {usual[0]} on line {line}"
                return _malformed(suspicion, setting, reason, "they agree")
    return None


def _may_vary(function: s.Node, count: int, suspicion: Suspicion) -> bool:
    """Whether it is a density, which takes any variables, or has so many arguments in another formula too."""
    call = s.Juxtaposition((function, s.Fence("(", ")", (s.Symbol("x"),))))
    others = (each.link.statement for each in suspicion.relations if each.link.formula is not suspicion.formula)
    return learning.is_density(call, suspicion.place.scope) or any(
        (function, count) in _calls(each.lhs, each.rhs) for each in others
    )


def _calls(*nodes: s.Node) -> set[tuple[s.Node, int]]:
    """Each name that stands before round brackets, with the number of items in them."""
    pairs = (pair for node in nodes for each in s.walk(node) for pair in pairwise(items_of(each)))
    return {
        (name, len(fence.items))
        for name, fence in pairs
        if isinstance(name, s.Symbol | s.Word)
        and isinstance(fence, s.Fence)
        and fence.open == "("
        and not has_dots(fence.items)
    }


def by_grammar(suspicion: Suspicion, setting: Setting) -> Step | None:
    """A bracket has no partner, or encloses what cannot be an operand, and with the edit the expression is read."""
    for part in suspicion.parts:
        if isinstance(part.written, s.Broken):
            is_whole = not any(_is_broken(as_relation(each)) for each in suspicion.after.statements)
            if part.written.cause.endswith(_UNBALANCED) and part.written.cause.startswith("the bracket") and is_whole:
                return _malformed(suspicion, setting, part.written.cause, "the brackets match")
        elif (fault := _non_operand(part)) and first_look(part.edited, setting.scope, setting.options).is_well_shaped:
            return _malformed(suspicion, setting, fault, "it has one")
    return None


def _non_operand(part: Part) -> str | None:
    """A relation that stands as a term of a sum, or a list that only a misplaced bracket makes."""
    old, new = (
        [each for each in tokens(unparse(side)) if each not in _BRACKETS] for side in (part.written, part.edited)
    )
    match part.written:
        case s.Sum(terms) if any(
            isinstance(item, s.Relation)
            for each in terms
            if isinstance(each, s.Fence) and each.open == "("
            for item in each.items
        ):
            return "a relation stands as a term of a sum, which then has no value"
        case s.Fence("(", _, (_, _, *_)) if old == new and not isinstance(part.edited, s.Fence):
            return "its brackets make a list, which has no value"
    return None


def _is_broken(node: s.Node) -> bool:
    return any(isinstance(each, s.Broken) for each in s.walk(node))


def _malformed(suspicion: Suspicion, setting: Setting, reason: str, result: str) -> Step:
    step = suspicion.place.link.step(Verdict.ILL_SHAPED, reason)
    return confirmed(step, reason, None, replace(setting, premises=(), used=()), result)
