r"""`\det A = 4` or `f(2, 1) = 3`, where the notes have given every symbol a number, is a calculation and no condition.

A step that was set aside gets a second look with those numbers put in. It passes if it then holds, and else earns a
warning, unless it has the form of an equation that is yet to be solved.
"""

from dataclasses import replace
from functools import reduce

from derivation import terms as t
from derivation.meaning.analysis.approximations import exact_value
from derivation.meaning.learning import definition_for, head_of
from derivation.meaning.names import UNIT, ZERO, Name, bare, is_numeral, items_of
from derivation.meaning.probability.known_laws import has_laws
from derivation.meaning.probability.worked_moments import moment_name
from derivation.meaning.readings import Goal
from derivation.meaning.reasons import Gravity
from derivation.meaning.scope import Assumption, Definition, Scope
from derivation.rules import steps, stipulations
from derivation.rules.catalogue import Rule
from derivation.rules.decisions import Decision, accused
from derivation.rules.explanations.rounding import is_rounding
from derivation.rules.judging import judge_step
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.outcomes import Outcome, Result
from derivation.rules.passing import spared
from derivation.rules.sides import unknowns
from derivation.rules.worked.values import given_values, has_decimals, unknowns_in
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Role

_ASSERTING = (None, Role.CLAIM, Role.CONSEQUENCE, Role.EXAMPLE, Role.APPROXIMATION)
_CONSTANTS = frozenset((Name("pi"), Name("e")))


def _is_a_law(said: Assumption) -> bool:
    return getattr(said.content, "sign", "") == "sim"


def _is_closed(side: s.Node, scope: Scope) -> bool:
    """Whether it may be a number: it has no unknowns but the parameters of its functions, or is a moment."""
    parameters = (each for own in scope.definitions.values() for each in own[0].parameters or ())
    bound = frozenset().union(*map(scope.survey.names, parameters)) - scope.survey.names(side)
    return unknowns_in(side, scope) <= bound or (
        moment_name(side) is not None and has_laws(scope, [items_of(bare(side))[-1]])
    )


def _is_a_calculation(link: Link, scope: Scope, values: list[Definition]) -> bool:
    """A name is being evaluated, and not defined anew, only where its inputs have just been given."""
    left, right = link.statement.lhs, link.statement.rhs
    if not scope.survey.names(right) <= _CONSTANTS or is_numeral(left):
        return False
    if link.statement.sign == "approx" or not link.is_first:
        return True
    if (head := head_of(left, scope)) and head.parameters is None:
        said = definition_for(head, scope)
        is_just_given = any(scope.place.paragraph - each.place.paragraph <= 1 for each in values)
        return said is not None and not said.parameters and exact_value(said.body) is None and is_just_given
    if scope.survey.names(left) <= _CONSTANTS:
        return has_decimals(left) or has_decimals(right)
    is_equation = right in (ZERO, UNIT) or (isinstance(left, s.Sum) and link.role is None)
    return not is_equation


def _is_surely_false(link: Link, scope: Scope, outcome: Outcome, seed: int) -> bool:
    reading, claim = outcome.reading, outcome.claim
    if outcome.result is not Result.FAILED or not (reading and claim) or outcome.is_partial:
        return False
    laws = [x for fact in claim.facts for x in t.subterms(fact.proposition) if isinstance(x, t.Normal | t.Distributed)]
    if unknowns(claim.goal).union(*map(unknowns, laws)) - frozenset().union(*(unknowns(x.args[0]) for x in laws[:1])):
        return False
    is_doubtful = reading.strains or any(each.gravity > Gravity.SLIGHT for each in reading.doubts)
    if is_doubtful or any(not scope.is_in_view(each.place) for each in reading.definitions):
        return False
    written = (link.left.node, link.right.node, *(each.body for each in reading.definitions))
    return not is_rounding(claim, written, seed) and spared(outcome, seed) is None


def with_numbers_put_in(link: Link, scope: Scope, decision: Decision, options: Options) -> Decision:
    statement, is_false = link.statement, decision.outcome and decision.outcome.result is Result.FAILED
    if not is_false or decision.is_remark or statement.sign not in ("=", "approx") or link.order:
        return decision
    is_arithmetic = statement.sign == "approx" and scope.survey.names(statement.lhs).isdisjoint(scope.definitions)
    is_arithmetic = is_arithmetic and not unknowns_in(statement.lhs, scope)
    if ((link.role not in _ASSERTING or link.cues.hedged) and not is_arithmetic) or link.is_questioned:
        return decision
    goal = Goal(statement)
    values = given_values(scope, goal.names(scope))
    lasting = tuple(each for each in scope.assumptions if each.quality or each.shapes_only or _is_a_law(each))
    valued = reduce(Scope.defining, values, replace(scope, assumptions=lasting))
    if not (_is_closed(statement.lhs, valued) and _is_a_calculation(link, scope, values)):
        return decision
    outcome = judge_step(goal, valued, seed=options.seed)
    if outcome.passed:
        return Decision(steps.passed(link, outcome, options), scope, outcome)
    if not _is_surely_false(link, scope, outcome, options.seed):
        return decision
    if not (step := accused(link, scope, outcome, None, options.seed).step).verdict.is_finding:
        return decision
    shown = f"its left side is {step.witness.lhs}" if step.witness else "it is false"
    warning = link.warning(Rule.WORKED_EXAMPLE, f"with the numbers that are given, {shown}")
    after = stipulations.provisional(scope, decision.scope)
    return replace(decision, step=replace(decision.step, set_aside=False), scope=after, warning=warning)
