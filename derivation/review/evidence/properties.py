r"""Evidence from a property that the reviewer names, such as `\sum_i ? = 1`: the text lacks it, and the edit has it.

`?` stands for the quotation, which is taken from the author's file. With no `?`, the property is tested where the
author's relation holds.
"""

from dataclasses import replace

from derivation.meaning.chains import COMPARISONS, chains
from derivation.meaning.names import bare
from derivation.meaning.records import Statement
from derivation.meaning.sums import operator_of
from derivation.results import Step
from derivation.review.anchors import excerpt
from derivation.review.changes import Suspicion, runs_of, terms_of
from derivation.review.evidence.findings import confirmed, moved
from derivation.review.notation import defines_a_macro
from derivation.review.premises import Setting, as_chain
from derivation.syntax.latex import parse, parse_expression, unparse
from derivation.syntax.latex import syntax as s

HOLE = "?"

_IN_THE_HOLE: s.Node = s.Symbol("Q", "fraktur")  # marks the hole in a parsed property
_WORDS = frozenset(("lim", "sup", "inf", "Var", "Cov", "E", "Pr", "det", "tr"))
_AVERAGES = frozenset(s.Symbol(letter, font) for letter in "EVP" for font in ("blackboard", "roman")) | {s.Symbol("E")}
_SMALL = 3  # nodes of an expression that any property may hold by chance


def by_property(suspicion: Suspicion, setting: Setting) -> Step | str | None:
    reasons = []
    for said in suspicion.mistake.grounds.properties:
        if isinstance(result := _tested(said, suspicion, setting), Step):
            return result
        reasons.append(f"`must: {said}`: {result}")
    return "; ".join(reasons) or None


def _tested(said: str, suspicion: Suspicion, setting: Setting) -> Step | str:
    link, quotations = suspicion.place.link, _quotations(suspicion)
    form = _statement(said.replace(HOLE, f" {unparse(_IN_THE_HOLE)} "), suspicion)
    if form is None or defines_a_macro(said):
        return "it is not one equation or inequality that can be parsed"
    if HOLE in said:
        old, new = (_expression(each, suspicion) for each in quotations)
        written, edited = (_statement(said.replace(HOLE, f" ({each}) "), suspicion) for each in quotations)
        if not (old and new and written and edited):
            return "`?` stands for `old` and for `new`, so each must be one whole expression, with no relation sign"
        as_written, as_edited, tested = setting, setting, _IN_THE_HOLE
    elif change := next((each for each in suspicion.changes if each.relation is suspicion.place), None):
        as_written, as_edited = (setting.holding(as_chain(each)) for each in (change.written, change.edited))
        written, edited, new, tested = form, form, change.edited.rhs, as_chain(change.written).lhs
    else:
        return "it has no `?`, and the formula defines nothing"
    if objection := _objection(form, new, tested, setting):
        return objection
    admitted, mended = as_edited.passing(edited)
    if not mended.passed:
        return "; ".join([*admitted.refusals[len(setting.refusals) :], f"with the edit, {mended.reason}"])
    text = replace(as_written, premises=admitted.premises).test(written)
    if not (step := text.finding(link, mended)):
        return f"the edit has it, but the text is not refuted: {text.reason}"
    reading = (*step.reading, f"the reviewer adds: it must be that {said} (background knowledge)")
    reason = f"{said.replace(HOLE, f'({excerpt(quotations[0], 200)})')} should hold, and does not"
    return confirmed(replace(moved(step, link), reading=reading), reason, mended.passing_step(link), admitted)


def _quotations(suspicion: Suspicion) -> tuple[str, str]:
    """What fills the hole: the quotation if it is an expression, and else the side that holds the edit."""
    quotations = suspicion.mistake.quotations
    if all(_expression(each, suspicion) for each in quotations) or not suspicion.parts:
        return quotations
    return unparse(suspicion.parts[0].written), unparse(suspicion.parts[0].edited)


def _expression(text: str, suspicion: Suspicion) -> s.Node | None:
    node = parse_expression(suspicion.notation.plain(text, suspicion.formula), suspicion.formula.macros)
    return None if isinstance(node, s.Broken | s.Relation | s.Sequence | s.Label | s.Empty) else node


def _statement(text: str, suspicion: Suspicion) -> Statement | None:
    statements = parse(suspicion.notation.plain(text, suspicion.formula), suspicion.formula.macros)
    found = [chain for chain in chains(statements, suspicion.place.scope.survey) if not chain.is_aside]
    is_one = len(found) == 1 and len(found[0].statement.signs) == 1
    return found[0].link(0) if is_one and found[0].link(0).sign in COMPARISONS else None


def _objection(form: Statement, new: s.Node, tested: s.Node, setting: Setting) -> str | None:
    """Why a property may be only the edit again. `tested` is what stands in it for the edited expression."""
    sides = [form.lhs, form.rhs, *(side for each in setting.stated for side in (each.lhs, each.rhs))]
    runs = (run for side in sides for node in s.walk(side) for run in runs_of(node))
    if len(s.walk(bare(new))) > _SMALL and bare(new) in runs:
        return "it or a premise holds the edited formula itself, which shows nothing"
    terms = [term for side in (form.lhs, form.rhs) for term in terms_of(side)]
    stem = next(each for each in s.walk(tested) if not s.children(each))
    own = [term for term in terms if stem in s.walk(term)]
    is_operated_on = any(map(_operations, own)) or any(s.walk(term).count(stem) > 1 for term in own)
    is_solved_for = _divides(new) and any(len(s.walk(term)) > len(s.walk(tested)) + 1 for term in own)
    if is_operated_on or is_solved_for or set().union(*map(_operations, terms)) - _operations(new):
        return None
    return "it only rearranges a formula: name a property with a sum, an integral, a derivative, a limit or an average"


def _operations(node: s.Node) -> set[str]:
    """The kinds of operation in an expression that are more than arithmetic."""
    return {kind for each in s.walk(node) if (kind := _operation(each))}


def _operation(node: s.Node) -> str | None:
    match node:
        case s.Dots():
            return "sum"
        case s.Word(text) if text in _WORDS:
            return str(text)
        case s.Fence("||") | s.Fraction(s.Symbol("d") | s.Juxtaposition((s.Symbol("d"), *_))) | s.Label("'"):
            return "norm" if isinstance(node, s.Fence) else "partial"
    return "E" if node in _AVERAGES else operator_of(node)


def _divides(node: s.Node) -> bool:
    """Whether it has a quotient, an inverse or a root, as the solution of an equation does."""
    return any(
        isinstance(each, s.Fraction | s.Root)
        or (isinstance(each, s.Infix) and "/" in each.operators)
        or (isinstance(each, s.Script) and isinstance(each.sup, s.Sum) and each.sup.signs[0] == "-")
        for each in s.walk(node)
    )
