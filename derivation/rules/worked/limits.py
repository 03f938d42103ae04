r"""`a_n \to L` claims a limit: where `n \to \infty` or `x \to 0` stands beside it, or else as n grows.

An arrow has many other uses, so one that fails is accused only where the notes say what tends where.
A function of numbers that is approximated by a polynomial claims a Taylor expansion.
"""

from dataclasses import replace

from derivation.meaning.names import Name, letter_of
from derivation.meaning.readings import Goal
from derivation.meaning.scope import Scope
from derivation.rules import steps
from derivation.rules.conclusions import warned_if_mended, weighed
from derivation.rules.decisions import Decision
from derivation.rules.failure import Failure
from derivation.rules.judging import Effort, judge_step
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.outcomes import Result
from derivation.rules.worked.values import bracketed, unknowns_in
from derivation.syntax.latex import parse_expression
from derivation.syntax.latex import syntax as s

_GROWING = s.Relation((s.Symbol("n"), s.Symbol("infty")), ("->",))


def is_tending(node: s.Node) -> bool:
    """Whether it takes a letter to a number or to infinity."""
    if not (isinstance(node, s.Relation) and node.signs == ("->",) and letter_of(node.sides[0])):
        return False
    return all(each == s.Symbol("infty") for each in s.walk(node.sides[1]) if isinstance(each, s.Symbol | s.Word))


def as_limit(link: Link, scope: Scope, options: Options) -> Decision | None:
    statement = link.statement
    if statement.sign != "->" or is_tending(s.Relation((statement.lhs, statement.rhs), ("->",))):
        return None
    noted = [parse_expression(statement.note)] if statement.note else []
    said = next(filter(is_tending, (*noted, *statement.qualifiers)), None)
    tending = said or _GROWING
    letter = Name(letter_of(s.children(tending)[0]) or "")
    left, right = (scope.survey.names(each) for each in (statement.lhs, statement.rhs))
    is_written = s.children(tending)[0] in s.walk(statement.lhs) or letter in scope.closure(left)
    if (noted and not said) or not is_written or letter in right or isinstance(statement.lhs, s.Sequence | s.Matrix):
        return None
    limit = s.Juxtaposition((s.Script(s.Word("lim"), tending), bracketed(statement.lhs)), span=statement.lhs.span)
    own = replace(statement, lhs=limit, sign="=", qualifiers=tuple(x for x in statement.qualifiers if x is not said))
    outcome = judge_step(Goal(own), scope, seed=options.seed, effort=Effort.FULL if said else Effort.BRIEF)
    if outcome.passed:
        return Decision(steps.passed(link, outcome, options), scope, outcome)
    if not said or outcome.result is not Result.FAILED:
        return None
    claimed = replace(link, statement=own, left=replace(link.left, node=limit))
    decision = weighed(Failure(claimed, scope, outcome, options.seed), options)
    return replace(decision, scope=scope) if decision.is_remark else None


def as_truncated_series(link: Link, scope: Scope, options: Options) -> Decision | None:
    r"""`e^x \approx 1 + x` passes if it is a Taylor polynomial, and is accused only if a small edit makes it one."""
    statement, shown = link.statement, link.statement.rhs
    if statement.sign != "approx" or not (isinstance(shown, s.Sum) and shown.terms[1:] and unknowns_in(shown, scope)):
        return None
    dotted = replace(shown, terms=(*shown.terms, s.Dots()), signs=(*shown.signs, "+"))
    own = replace(link, statement=replace(statement, sign="=", rhs=dotted), right=replace(link.right, node=dotted))
    outcome = judge_step(Goal(own.statement), scope, seed=options.seed, effort=Effort.BRIEF)
    if outcome.passed:
        return Decision(steps.passed(link, outcome, options), scope, outcome)
    if outcome.result is not Result.FAILED or not outcome.reading or outcome.reading.doubts:
        return None
    return warned_if_mended(Failure(own, scope, outcome, options.seed), scope)
