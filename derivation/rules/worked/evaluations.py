r"""`\det A = 4` or `f(2, 1) = 3`, where the notes have given every symbol a number, is a calculation and no condition.

A step that is not decided gets a second look with those numbers put in. It passes if it then holds, and else earns a
warning, unless it has the form of an equation that is yet to be solved.
"""

from dataclasses import replace

from derivation import terms as t
from derivation.judges import plausible
from derivation.meaning.learning import definition_for, head_of
from derivation.meaning.names import UNIT, ZERO, bare, is_numeral, items_of
from derivation.meaning.probability.known_laws import has_laws
from derivation.meaning.probability.worked_moments import moment_name
from derivation.meaning.readings import Goal
from derivation.meaning.reasons import Gravity
from derivation.meaning.records import Assumption
from derivation.meaning.scope import Scope
from derivation.rules import steps, stipulations
from derivation.rules.catalogue import Rule
from derivation.rules.decisions import Decision, accused
from derivation.rules.explanations.rounding import is_in_other_units, is_rounding
from derivation.rules.judging import judge_step
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.outcomes import Outcome, Result
from derivation.rules.passing import spared
from derivation.rules.sides import sides_of, unknowns
from derivation.rules.worked.known_numbers import Filled, filled_in, is_literal
from derivation.rules.worked.values import has_decimals, unknowns_in
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Convention, Role

_ASSERTING = (None, Role.CLAIM, Role.CONSEQUENCE, Role.EXAMPLE, Role.APPROXIMATION, Role.UPDATE)


def _is_a_law(said: Assumption) -> bool:
    return getattr(said.content, "sign", "") == "sim"


def _is_closed(side: s.Node, scope: Scope) -> bool:
    """Whether it may be a number: it has no unknowns but the parameters of its functions, or is a moment."""
    parameters = (each for own in scope.definitions.values() for each in own[0].parameters or ())
    bound = frozenset().union(*map(scope.survey.names, parameters)) - scope.survey.names(side)
    entries = {each for each in unknowns_in(side, scope) if each.whole in scope.definitions}
    return unknowns_in(side, scope) <= bound | entries or (
        moment_name(side) is not None and has_laws(scope, [items_of(bare(side))[-1]])
    )


def _may_set_a_value(link: Link, scope: Scope) -> bool:
    """Whether it gives symbols a bare number among the words of long notes, where that mostly starts a new case."""
    is_bare = is_numeral(link.statement.rhs) and bool(scope.survey.names(link.statement.lhs))
    return is_bare and link.is_in_long_notes and not link.formula.display


def _is_a_calculation(link: Link, scope: Scope, filled: Filled) -> bool:
    """A name is being evaluated, and not defined anew, only where its inputs have just been given."""
    left = link.statement.lhs
    if _may_set_a_value(link, scope):
        return False
    if link.statement.sign in t.ORDERS:
        return link.role in (Role.CLAIM, Role.CONSEQUENCE, None) and not (link.is_in_long_notes or filled.values)
    if link.statement.sign == "approx" or not link.is_first:
        return True
    if (head := head_of(left, scope)) and head.parameters is None:
        said = definition_for(head, scope) or definition_for(head, filled.scope)
        is_just_given = any(scope.place.paragraph - each.place.paragraph <= 1 for each in filled.values)
        is_just_given |= link.role in (Role.CONSEQUENCE, Role.CLAIM) and not link.is_in_long_notes
        return said is not None and not is_literal(said.body, scope) and not said.parameters and is_just_given
    if is_literal(left, scope):
        return has_decimals(left) or has_decimals(link.statement.rhs)
    is_equation = link.statement.rhs in (ZERO, UNIT) or (isinstance(left, s.Sum) and link.role is None)
    return not (is_equation and link.is_alone and filled.values) and (link.statement.rhs != ZERO or not link.is_alone)


def _is_constant(claim: t.Claim, seed: int) -> bool:
    """Whether its unknowns cancel, as the v of the determinant of a reflection does, so that it is no equation."""
    left = sides_of(claim)[0]
    others: dict[t.Term, t.Term] = {x: t.Var(f"{x.name}''", *x.shape, x.indices) for x in t.variables(left)}
    is_plain = not t.holds_any(left, t.Opaque, t.Activation, t.Density, t.Expectation, t.Covariance, t.Derivative)
    if not (is_plain and t.holds_any(left, t.Named)):
        return False
    is_zero = plausible(t.Claim(t.equal(left, t.Zeros(*left.shape))), seed=seed)
    return not is_zero and bool(plausible(t.Claim(t.equal(left, t.substitute(left, others))), seed=seed))


def _is_a_number(claim: t.Claim, seed: int) -> bool:
    """Whether it has no unknowns but a variable with a law of its own, or those that cancel."""
    laws = [x for fact in claim.facts for x in t.subterms(fact.proposition) if isinstance(x, t.Normal | t.Distributed)]
    random = frozenset().union(*(unknowns(each.args[0]) for each in laws[:1]))
    return not unknowns(claim.goal).union(*map(unknowns, laws)) - random or _is_constant(claim, seed)


def _is_surely_false(link: Link, scope: Scope, outcome: Outcome, filled: Filled, seed: int) -> bool:
    reading, claim = outcome.reading, outcome.claim
    if outcome.result is not Result.FAILED or not (reading and claim) or outcome.is_partial:
        return False
    if reading.strains or any(each.gravity > Gravity.SLIGHT for each in reading.doubts):
        return False
    said = (*reading.definitions, *filled.values)
    if not all(scope.is_in_view(each.place) or not (link.is_in_long_notes or each.is_revised) for each in said):
        return False
    if any(each.parameters and each.is_revised for each in said):
        return False  # of two formulas for one function, each may be one case
    averages = (each for each in t.subterms(claim.goal) if isinstance(each, t.Expectation | t.Covariance))
    if not (_is_a_number(claim, seed) and all(map(unknowns, averages))):  # one observed value has no mean
        return False
    written = (filled.statement.lhs, link.right.node, *(each.body for each in said))
    is_excused = is_rounding(claim, written, seed) or (filled.values and is_in_other_units(claim, seed))
    is_excused = is_excused or Convention.MODULAR in scope.conventions
    return not is_excused and spared(outcome, seed) is None


def _is_asserted(link: Link, scope: Scope) -> bool:
    """Whether no word supposes it. "Since" gives a reason, and a supposition ends with the first link of a chain."""
    if not link.is_first or link.statement.sign == "approx":
        return True
    is_just_supposed = scope.supposing is not None and scope.supposing.assumptions == scope.assumptions
    is_reason = link.role is Role.ASSUMPTION and not (is_just_supposed or head_of(link.statement.lhs, scope))
    return not link.cues.hedged and (link.role in _ASSERTING or (is_reason and not link.is_in_long_notes))


def _may_be_evaluated(link: Link, scope: Scope, decision: Decision) -> bool:
    statement, step = link.statement, decision.step
    is_open = not decision.is_remark or (decision.ruling is not None and not step.verdict.is_finding)
    if step.verdict.is_pass or not is_open or link.order or link.is_questioned or is_numeral(statement.lhs):
        return False
    if link.chain.statement.join in (s.Join.IMPLIED_BY, s.Join.IFF):
        return False
    if statement.sign in t.ORDERS:  # a bound on a name that was only given a number is a condition
        head = head_of(statement.lhs, scope)
        said = definition_for(head, scope) if head else None
        return _is_asserted(link, scope) and not (head and (said is None or is_numeral(said.body)))
    is_judged = decision.outcome is not None or step.rule in (Rule.ASSUMPTION, Rule.DEFINITION)
    is_meant = _is_asserted(link, scope) or (link.role is Role.CONDITION and not link.cues.hedged)
    return is_judged and statement.sign in ("=", "approx") and is_meant


def with_numbers_put_in(link: Link, scope: Scope, decision: Decision, options: Options) -> Decision:
    if not _may_be_evaluated(link, scope, decision):
        return decision
    lasting = tuple(each for each in scope.assumptions if each.quality or each.shapes_only or _is_a_law(each))
    unsized = {name: each for name, each in scope.declarations.items() if name not in scope.definitions}
    filled = filled_in(link.statement, replace(scope, assumptions=lasting, declarations=unsized))
    is_order = link.statement.sign in t.ORDERS
    is_numeric = is_literal(link.statement.rhs, scope) or (is_order and not unknowns_in(link.statement.rhs, scope))
    is_iterate = any(each.indices and each.head for each in filled.values) and bool(head_of(link.statement.lhs, scope))
    if is_numeric:
        is_worth_a_look = (
            bool(filled.values)
            or _is_closed(link.statement.lhs, filled.scope)
            or _fails_in_numbers(decision, options.seed)
        )
    else:
        is_worth_a_look = (
            not is_order
            and bool(filled.values)
            and (is_iterate or not (link.is_first and unknowns_in(link.statement.rhs, scope)))
        )
    if not is_worth_a_look:
        return decision
    outcome = judge_step(Goal(filled.statement), filled.scope, seed=options.seed)
    if outcome.passed:
        step = steps.passed(link, outcome, options)
        cited = dict.fromkeys((*step.reading, *(f"{each.text}{each.place}" for each in filled.values)))
        return Decision(
            replace(step, reading=tuple(cited)), replace(scope, assumptions=decision.scope.assumptions), outcome
        )
    is_meant = (
        is_numeric
        and not decision.is_remark
        and not (link.cues.is_changed and link.is_first and filled.values)
        and _is_asserted(link, scope)
        and _is_a_calculation(link, scope, filled)
    )
    if not (is_meant and _is_surely_false(link, scope, outcome, filled, options.seed)):
        return decision
    if not (step := accused(link, scope, outcome, None, options.seed).step).verdict.is_finding:
        return decision
    shown = f"its left side is {step.witness.lhs}" if step.witness else "it is false"
    warning = link.warning(Rule.WORKED_EXAMPLE, f"with the numbers that are given, {shown}")
    after = stipulations.provisional(scope, decision.scope)
    return replace(decision, step=replace(decision.step, set_aside=False), scope=after, warning=warning)


def _fails_in_numbers(decision: Decision, seed: int) -> bool:
    outcome = decision.outcome
    return bool(outcome and outcome.result is Result.FAILED and outcome.claim and _is_a_number(outcome.claim, seed))
