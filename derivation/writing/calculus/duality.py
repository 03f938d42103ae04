"""The dual problem: the Lagrangian at its stationary point, under what stationarity asks of the multipliers."""

from dataclasses import replace

from derivation import terms as t
from derivation.terms import SCALAR, Named, Proposition, Relation, Term, equal
from derivation.terms.algebra import Algebra, size, unshadowed
from derivation.writing.calculus import case_phrases, phrases
from derivation.writing.calculus.conditions import closed
from derivation.writing.calculus.dependence import degree, depends, is_zero, put_all, zero
from derivation.writing.calculus.equations import sides, solve
from derivation.writing.calculus.kkt import Conditions
from derivation.writing.calculus.obligations import plainest
from derivation.writing.calculus.phrases import say
from derivation.writing.calculus.problem import Dual, Extremum, Posed
from derivation.writing.calculus.setting import displayed
from derivation.writing.handout import Assumption, Chain, Definition, Link, Prose, Scope


def dual(found: Extremum, conditions: Conditions, problem: Posed) -> Extremum:
    """`found` gives the unknowns in terms of the multipliers. Those in which the Lagrangian is linear drop out."""
    task, function = conditions.task, conditions.task.objective
    linear = [slope for slope in conditions.slopes if slope.unknown not in found.solutions]
    equations = [slope.condition for slope in linear if not is_zero(slope.condition.lhs)]
    there = put_all(
        function.body, {**found.solutions, **{slope.unknown: zero(slope.unknown.shape) for slope in linear}}
    )
    links = _dual_function(there, conditions)
    given = (*(equal(*pair) for pair in found.solutions.items()), *equations)
    chain = Scope((*(Assumption(closed(each, function), shown=False) for each in given), Chain(function, links)))
    name = Named(task.letters.fresh("g", "D", "q"), links[-1].term)
    found = found.then(Prose(case_phrases.DUAL_FUNCTION), chain, say(phrases.CALL_IT, f=name), Definition(name))
    multipliers, signs = list(conditions.multipliers), {each.multiplier: each.sign for each in conditions.inequalities}
    for multiplier in [each for each in signs if not depends(name, each)]:
        holding = [each for each in equations if depends(each, multiplier)]
        is_alone = len(holding) == 1 and degree(holding[0].lhs, multiplier) == 1
        solution = solve(holding[0], multiplier) if is_alone else None
        if solution and solution.value is not None and not solution.needs and solution.singular is None:
            found = found.then(say(case_phrases.SLACK_MULTIPLIER, m=multiplier, value=solution.value))
            signs[multiplier] = _bound(put_all(signs[multiplier], {multiplier: solution.value}), multipliers)
            multipliers.remove(multiplier)
            equations.remove(holding[0])
    limits = (*signs.values(), *(_tidy(each, multipliers) for each in equations))
    kind = "max" if problem.direction > 0 else "min"
    result = Dual(name.body, tuple(multipliers), tuple(closed(each, function) for each in limits), kind)
    stated = replace(result, objective=name).problem
    found = found.then(
        Prose(case_phrases.DUAL_PROBLEM), *displayed(stated), say(task.either(case_phrases.STRONG_DUALITY))
    )
    if found.solutions and any(each.over for each in conditions.inequalities):
        found = found.then(say(case_phrases.ONLY_ACTIVE, u=next(iter(found.solutions))))
    return replace(found, dual=result)


def _dual_function(there: Term, conditions: Conditions) -> tuple[Link, ...]:
    algebra = Algebra(conditions.task.facts, conditions.task.names)
    opened = algebra.spelled(algebra.polynomial(there, lambda part: not isinstance(part, Named), gather=True))
    value = min(algebra.tidy(opened), algebra.simplify(opened), algebra.simplify(there), key=size)
    double = unshadowed(_double_sums(value))
    more = (Link(double, case_phrases.DOUBLE_SUM),) if double != unshadowed(value) else ()
    return Link(value, case_phrases.IS_STATIONARY), *more


def _double_sums(term: Term) -> Term:
    """With the inner product of two sums as one double sum, in which the data meet only in inner products."""
    match term:
        case t.Mul((*before, t.Transpose(t.Sum() as left), t.Sum() as right)) if term.shape == SCALAR:
            inner = unshadowed(right, t.free_symbols(term) | {left.index})
            product = Algebra().tidy(t.Mul(t.Transpose(left.body), inner.body))
            factors = product.factors if isinstance(product, t.Mul) else (product,)
            weights = sorted((f for f in factors if isinstance(f, t.Var) and f.shape == SCALAR), key=lambda f: f.name)
            product = t.Mul(*weights, *(factor for factor in factors if factor not in weights))
            return t.Mul(*before, t.Sum(t.Sum(product, *inner.args[1:]), *left.args[1:]))
    return t.rebuild(term, lambda child: _double_sums(child) if isinstance(child, t.Add | t.Neg | t.Mul) else child)


def _bound(sign: Relation, multipliers: list[t.Var]) -> Proposition:
    """With the multipliers on the left, as in alpha <= C."""
    plain = plainest(sign, ())
    is_backwards = isinstance(plain, Relation) and not any(depends(plain.lhs, each) for each in multipliers)
    if is_backwards and isinstance(plain, Relation) and plain.sign in ("<=", ">="):
        return Relation("<=" if plain.sign == ">=" else ">=", plain.rhs, plain.lhs)
    return plain


def _tidy(equation: Relation, multipliers: list[t.Var]) -> Relation:
    algebra = Algebra()
    first = next((each for each in multipliers if depends(equation, each)), multipliers[0])
    moving, fixed = sides(algebra.polynomial(equation.lhs, lambda _: False), first)
    return equal(algebra.spelled(moving), algebra.spelled(fixed))
