"""The signs that a relation is meant as an identity. They count for every rule that accuses a false step."""

from dataclasses import replace

from derivation import terms as t
from derivation.judges import plausible
from derivation.meaning import learning
from derivation.meaning.names import ZERO, is_numeral
from derivation.meaning.readings import Goal
from derivation.meaning.reasons import Gravity
from derivation.meaning.records import Assumption, Statement
from derivation.meaning.scope import Scope
from derivation.rules import forms, stipulations
from derivation.rules.failure import Evidence, Failure
from derivation.rules.judging import Effort, judge_step
from derivation.rules.sides import sides_of, unknowns
from derivation.rules.stationarity import is_constrained, written_derivative
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Quality, Role

_IMPLICIT = (t.Opaque, t.Activation, t.Density, t.Expectation, t.Covariance, t.Derivative, t.Optimum, t.UpToConstant)
_NEAR = 2  # paragraphs
_OPERATORS = (t.Sum, t.Product, t.Integral, t.Limit, t.Series, t.Inverse, t.Det, t.Trace, t.Norm, t.Vec, t.Eigenvalue)


def evidence(failure: Failure) -> Evidence:
    link, claim = failure.link, failure.claim
    sides = (link.left.node, link.right.node)
    has_unknowns = bool(failure.left | failure.right)
    is_numeric = not (has_unknowns or t.free_symbols(claim.goal))
    solves, rewrites = _solves_for_zero(failure), _rewrites_numbers(failure)
    return {
        "it is inline": not link.formula.display,
        "it is a link of a chain": not link.is_alone,
        "the link before it passed": link.left_is_sound,
        "the chain holds without its right side": _is_bridged(failure),
        "an arrow leads to it": link.is_implied,
        "a word calls it a fact": link.role is Role.CLAIM,
        "a word calls it a consequence": link.role is Role.CONSEQUENCE,
        "it is put as a solution": failure.is_solution,
        "words say that it makes a known derivative zero": solves,
        "it solves a recent definition for one of its symbols": _rearranges(failure),
        "it solves the equation just before it, in all the same symbols": _solves_the_last_equation(failure),
        "it is an inequality": link.statement.sign not in ("=", "propto"),
        "it stands alone, and its sides differ in one sign only": link.is_alone and _differ_in_a_sign(*sides),
        "it has no unknown": not has_unknowns and (is_numeric or not link.is_alone),
        "its numbers are all given in this passage": is_numeric
        and not (failure.has_moved_on or failure.rests_on_the_past),
        "its sides have the same unknowns": has_unknowns and failure.left == failure.right,
        "neither side is a name or a number": not any(
            is_numeral(side) or learning.head_of(side, failure.scope) for side in sides
        ),
        "it works out a derivative": forms.works_out(claim, t.Derivative, t.Differential),
        "it holds fixed what the notes have just made vary": holds_fixed(failure),
        "it takes for additive a function that the notes call nonlinear": _takes_for_additive(failure),
        "it works out a moment": forms.works_out(claim, t.Expectation, t.Covariance),
        "it is a law of probability": _is_law(failure),
        "it works out a sum, an integral or a matrix function": forms.works_out(claim, *_OPERATORS),
        "it opens brackets": forms.opens_brackets(claim),
        "it rewrites a formula of numbers that nothing constrains": rewrites,
        "it works out the optimum of a formula": failure.optimises_a_formula,
        "it compares two optima": all(isinstance(side, t.Optimum) for side in sides_of(claim)),
        "one is a minimum and one a maximum, over the same variable": _turns_an_optimum(failure),
        "it evaluates definitions that were just given": failure.is_worked,
        "its unknowns were all declared nearby": failure.is_declared,
        "a symbol of it is called arbitrary": any(
            failure.scope.recent_trait(name, Quality.ARBITRARY) for name in failure.goal.names(failure.scope)
        ),
        "its symbols are all new": link.has_new_symbols and not (failure.may_be_another_case and _is_offhand(failure)),
        "a symbol of it stands in an undecided step": link.has_undecided_symbols and not (solves or rewrites),
    }


def _differ_in_a_sign(left: s.Node, right: s.Node) -> bool:
    """Whether one + for a - is all that parts the sides, as in the condition |u + v| = |u - v|."""
    one, other = unparse(left), unparse(right)
    changed = [{a, b} for a, b in zip(one, other, strict=False) if a != b]
    return len(one) == len(other) and changed == [{"+", "-"}]


def _turns_an_optimum(failure: Failure) -> bool:
    """Whether it sets a minimum equal to a maximum over the same variables. In duality the variables differ."""
    match sides_of(failure.claim):
        case t.Optimum() as one, t.Optimum() as other:
            return {one.kind, other.kind} == {"min", "max"} and one.variables == other.variables
    return False


def _is_law(failure: Failure) -> bool:
    """Whether both sides are made of densities, or one is a named law, and all of it was understood."""
    relates = (
        failure.is_law
        or failure.is_determined
        or _is_moment_of_a_law(failure)
        or all(t.holds_any(side, t.Density) for side in sides_of(failure.claim))
    )
    return relates and not (failure.doubts(Gravity.GRAVE) or failure.doubts(Gravity.MODERATE))


def _is_moment_of_a_law(failure: Failure) -> bool:
    """Whether it gives a moment of one variable with a named law, in that law's parameters."""
    left, stated = sides_of(failure.claim)[0], t.subterms(failure.claim.whole)
    laws = [each for each in stated if isinstance(each, t.Normal | t.Distributed) and each.args[0] in t.variables(left)]
    is_settled = bool(failure.right) or len(failure.left) == 1 == len({x for law in laws for x in t.unknown_names(law)})
    is_moment = isinstance(left, t.Expectation | t.Covariance) or (
        is_settled and t.holds_any(left, t.Expectation, t.Covariance)
    )
    is_moment &= failure.link.statement.sign == "="
    return is_moment and len(laws) == 1 and failure.left | failure.right <= t.unknown_names(laws[0])


def _rewrites_numbers(failure: Failure) -> bool:
    """Whether it goes on from a link or evaluates an integral, in the same scalars, of which no equation speaks."""
    link, scope, goal = failure.link, failure.scope, failure.claim.goal
    is_evaluated = isinstance(sides_of(failure.claim)[0], t.Integral | t.Series | t.Limit)
    if (
        (link.is_first and not (is_evaluated and failure.right))
        or not link.formula.display
        or link.statement.sign != "="
        or link.role is Role.APPROXIMATION
    ):
        return False
    is_explicit = not t.holds_any(goal, *_IMPLICIT) and all(each.shape == t.SCALAR for each in t.variables(goal))
    names, equations = failure.goal.names(scope), stipulations.equations(scope)
    is_free = all(names.isdisjoint(scope.names_in(each)) for each in equations) and _is_understood(failure)
    return (
        is_explicit
        and is_free
        and bool(failure.left)
        and (failure.right <= failure.left if is_evaluated else failure.left == failure.right)
    )


def _is_understood(failure: Failure) -> bool:
    """What is said of a symbol in words seldom bears on the value of an integral or a limit."""
    is_evaluated = isinstance(sides_of(failure.claim)[0], t.Integral | t.Series | t.Limit)
    return all(is_evaluated and each.gravity is Gravity.SLIGHT for each in failure.reading.doubts)


def _solves_for_zero(failure: Failure) -> bool:
    """Whether it follows "setting this to zero" or a chain from a derivative to 0, in that derivative's symbols."""
    link, scope = failure.link, failure.scope
    if not failure.is_solution or any(each.gravity > Gravity.SLIGHT for each in failure.reading.doubts):
        return False
    names = [name.unmarked for name in scope.survey.names(link.left.node)]
    if Role.CONSTRAINT in link.cues.roles or any(is_constrained(name, scope) for name in names):
        return False
    chains = {each.text for each in stipulations.equations(scope)[-1:] if _ends_a_derivative(each, scope)}
    is_said = Role.CONDITION in link.cues.roles and (
        link.has_new_symbols or any(written_derivative(each, scope) for each in names)
    )
    slopes = (
        fact.proposition
        for fact in failure.claim.facts
        if fact.text in chains or (is_said and t.holds_any(fact.proposition, t.Derivative))
    )
    return any(failure.right <= unknowns(each) for each in slopes)


def _ends_a_derivative(equation: Assumption, scope: Scope) -> bool:
    said = equation.content
    is_near = scope.place.paragraph - equation.place.paragraph <= _NEAR
    return (
        isinstance(said, Statement) and said.rhs == ZERO and is_near and scope.survey.varies(said.subject or said.lhs)
    )


def holds_fixed(failure: Failure) -> bool:
    """Whether it is right for a constant in place of a name that depends on the variable of its derivative.

    A partial derivative may well hold a defined name fixed, so there the dependence must have been said in words.
    """
    left, scope = sides_of(failure.claim)[0], failure.scope
    if not (isinstance(left, t.Derivative) and failure.link.has_new_symbols) or isinstance(left.operand, t.Named):
        return False
    is_partial = s.Operator("partial") in s.walk(failure.link.left.node)
    names = {
        name.latex
        for name in scope.survey.names(failure.link.left.node)
        if scope.recent_trait(name, Quality.DEPENDENT) or (not is_partial and name in scope.definitions)
    }
    moving = (each for each in t.subterms(left) if isinstance(each, t.Named) and each.name in names)
    constants: dict[t.Term, t.Term] = {
        each: t.Var(each.name, *each.shape, each.indices) for each in moving if not each.arguments
    }
    return bool(constants) and _seems_to_hold(failure, t.substitute(failure.claim.goal, constants))


def _takes_for_additive(failure: Failure) -> bool:
    """Whether it is the likes of g(a + b) = g(a) + g(b)."""
    scope, goal = failure.scope, failure.claim.goal
    names = {name.latex for name in failure.goal.names(scope) if scope.recent_trait(name, Quality.NONLINEAR)}
    calls = (each for each in t.subterms(goal) if isinstance(each, t.Opaque | t.Activation))
    own = (each for each in calls if any(each.name.startswith(name) for name in names))
    arguments = {each: t.children(each)[0] for each in own if len(t.children(each)) == 1}
    if not any(isinstance(each, t.Add) for each in arguments.values()):
        return False
    linear = {
        call: t.Mul(t.Ones(call.shape.rows, x.shape.rows), x, t.Ones(x.shape.cols, call.shape.cols))
        for call, x in arguments.items()
    }
    return _seems_to_hold(failure, t.substitute(goal, linear))


def _seems_to_hold(failure: Failure, goal: t.Proposition) -> bool:
    return bool(plausible(t.Claim(goal), seed=failure.seed))


def _is_bridged(failure: Failure) -> bool:
    """Whether it is the A = B of a chain A = B = C in which A = C holds, and B is more than a name.

    It says nothing that A = C holds because the notes announced it as the result to be shown.
    """
    link = failure.link
    if link.next_side is None or link.statement.sign != "=" or isinstance(link.right.node, s.Symbol | s.Number):
        return False
    bridge = Goal(replace(link.statement, rhs=link.next_side))
    outcome = judge_step(bridge, failure.scope, seed=failure.seed, effort=Effort.BRIEF)
    supposed = {each.text for each in stipulations.equations(failure.scope) if not each.is_stated}
    return (
        outcome.passed and outcome.judgement is not None and supposed.isdisjoint(x.text for x in outcome.judgement.uses)
    )


def _is_offhand(failure: Failure) -> bool:
    """Whether it is inline, or says again what a name is, so that the words before it may have changed the subject."""
    return not failure.link.formula.display or (failure.head is not None and failure.link.role is None)


def _rearranges(failure: Failure) -> bool:
    """Whether it is the u = (v - b) / a that a word such as "hence" draws from v = a u + b."""
    link, scope = failure.link, failure.scope
    written = {name.stem for name in failure.goal.names(scope)}
    used = (each for each in failure.reading.definitions if each.name.stem in written)
    recent = (each for each in used if not scope.is_stale(each.place))
    is_solved = scope.survey.mention(link.left.node) and any(link.left.node in s.walk(each.body) for each in recent)
    return bool(is_solved) and link.role is Role.CONSEQUENCE and not failure.unrelated


def _solves_the_last_equation(failure: Failure) -> bool:
    """Whether it is the v = b / (1 - a) that a word such as "hence" draws from v = a v + b."""
    link, scope = failure.link, failure.scope
    last = [each for each in stipulations.equations(scope)[-1:] if scope.place.paragraph - each.place.paragraph <= 1]
    if not (last and failure.head and link.role is Role.CONSEQUENCE and link.is_alone and not failure.reading.doubts):
        return False
    used = [unknowns(each.proposition) for each in failure.claim.facts if each.text == last[0].text]
    return len(failure.right) > 1 and used == [failure.left | failure.right] and link.has_new_symbols
