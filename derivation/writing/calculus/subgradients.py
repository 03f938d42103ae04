"""Objectives with kinks: each kink is replaced by a subgradient times its argument, which leaves a smooth function.

Where that function gives the unknown, and the argument of a single kink then falls evenly with the subgradient, the
solution is a threshold.
"""

from dataclasses import dataclass, replace

from derivation import terms as t
from derivation.terms import SCALAR, Named, Node, Proposition, Relation, Term, Var, equal
from derivation.terms.algebra import Algebra, single, size
from derivation.writing.calculus import case_phrases, phrases
from derivation.writing.calculus.conditions import closed, signed
from derivation.writing.calculus.curvature import has_convex_domain
from derivation.writing.calculus.dependence import depends, is_zero, put, unfolded, whole, written_out, zero
from derivation.writing.calculus.kinks import kink, rough_parts
from derivation.writing.calculus.kkt import Conditions, inner
from derivation.writing.calculus.obligations import Standing, holds, plainest, standing
from derivation.writing.calculus.phrases import filled, say
from derivation.writing.calculus.problem import Extremum, Outcome, Posed, Task
from derivation.writing.calculus.setting import OBJECTIVE_LETTERS, ranges
from derivation.writing.calculus.signs import Signs
from derivation.writing.calculus.stationary import Slope, stationary_point
from derivation.writing.handout import Assumption, Chain, Definition, Link, Piece, Prose, Recipe, Scope

_DUAL_NORMS = {"1": "inf", "inf": "1", "2": "2", "F": "F", "nuclear": "2"}
_LONGEST_UNNAMED = 24
_ZERO, _ONE = t.Constant(0), t.Constant(1)


@dataclass(frozen=True)
class Subgradient:
    kink: Term
    gap: Term
    variable: Var
    linear: Term  # what stands for the kink
    low: int | None  # the entries lie between this and 1; None for a norm that does not go entry by entry

    @classmethod
    def of(cls, part: Term, name: str, indices: tuple[t.Index, ...]) -> "Subgradient | None":
        if (sided := kink(part)) is not None and sided.below is not None:
            variable = Var(name, *part.shape, indices)
            times = t.Mul if part.shape == SCALAR else t.Hadamard
            if sided.below == t.Neg(sided.above):
                return cls(part, sided.gap, variable, times(variable, sided.gap), -1)
            rise = times(variable, sided.gap)
            rise = t.Neg(rise) if isinstance(part, t.Apply) and part.function == "min" else rise
            return cls(part, sided.gap, variable, rise if is_zero(sided.below) else t.Add(sided.below, rise), 0)
        if isinstance(part, t.Norm) and (1 in part.operand.shape or part.kind in ("F", "nuclear")):
            variable = Var(name, *part.operand.shape, indices)
            return cls(part, part.operand, variable, inner(variable, part.operand), -1 if part.kind == "1" else None)
        return None

    @property
    def range(self) -> tuple[Relation, ...]:
        variable = self.variable
        if isinstance(self.kink, t.Norm) and variable.shape != SCALAR:
            return (Relation("<=", t.Norm(variable, _DUAL_NORMS[self.kink.kind]), _ONE),)
        one = _ONE if variable.shape == SCALAR else t.Ones(*variable.shape)
        if self.low:
            return (Relation("<=", t.Apply("abs", variable), one),)
        return Relation(">=", variable, zero(variable.shape)), Relation("<=", variable, one)

    @property
    def conditions(self) -> tuple[Relation, ...]:
        return *self.range, equal(self.linear, self.kink)


def by_subgradients(task: Task, problem: Posed) -> Extremum | None:
    """None where a kink has no subgradient that can be written."""
    found = Extremum(Outcome.NO_CLOSED_FORM)
    body = _with_norms(task.objective.body)
    for unknown in problem.unknowns:
        body = unfolded(body, unknown) if any(rough_parts(body, problem)) else body
        if isinstance(unknown, t.Slice) and (norm := t.Norm(whole(unknown), "1")) in t.subterms(body):
            body = t.substitute(body, {norm: t.Apply("abs", unknown)})
            task = replace(task, objective=Named(task.letters.fresh(*OBJECTIVE_LETTERS), body))
            found = found.then(say(case_phrases.ONE_ENTRY, u=unknown), Definition(task.objective, ranges(body)))
    subgradients: dict[Term, Subgradient] = {}
    rough = set(rough_parts(body, problem))
    if (linear := _linearised(body, rough, (), subgradients, task)) is None:
        return None
    over = ranges(linear) if isinstance(problem.unknowns[0], t.Slice) else ()
    smooth = Named(task.letters.fresh(*OBJECTIVE_LETTERS[1:]), linear)
    needs = _weights(body, tuple(subgradients.values()), task, problem)
    found = found.assuming(say(phrases.ALSO_ASSUME), needs or ())
    for each in subgradients.values():
        by_sides = (
            case_phrases.SUBGRADIENT_OF_SCALAR if each.gap.shape == SCALAR else case_phrases.SUBGRADIENT_OF_ENTRIES
        )
        spans = ranges(each.variable, smooth)
        declared, told = phrases.introduce(
            case_phrases.SUBGRADIENT if each.low is None else by_sides, each.variable, over=spans
        )
        lines = Scope(tuple(Assumption(line, spans) for line in each.conditions))
        found = found.then(
            declared, say(told.words, kink=each.kink, gap=each.gap, high=_ONE, low=t.Constant(each.low or 0)), lines
        )
    found = found.then(Prose(case_phrases.LINEARISED), Definition(smooth, over))
    inside = replace(task, objective=smooth).assuming(*(needs or ()))
    own = tuple(line for each in subgradients.values() for line in each.conditions)
    if problem.equations or problem.inequalities:
        stated = Conditions.of(inside, problem).stated()
        return replace(found.then(*stated.parts, Prose(case_phrases.KKT_STOP)), conditions=(*stated.conditions, *own))
    letter = next(iter(subgradients.values())).variable
    suffices = say(task.either(case_phrases.SUBGRADIENT_SUFFICES), f=task.objective, g=smooth, s=letter)
    if needs is not None and len(subgradients) == len(problem.unknowns) == 1:
        first = stationary_point(inside, problem.unknowns[0])
        if first.outcome is Outcome.GLOBAL and (solved := _threshold(first, inside, *subgradients.values())):
            parts, conditions = (*found.parts, *solved.parts, suffices), (*first.conditions, *own)
            return replace(solved, parts=parts, needs=(*found.needs, *solved.needs), conditions=conditions)
    slopes = [Slope.of(inside, unknown) for unknown in problem.unknowns]
    stationary = Scope(tuple(Assumption(each.condition, ranges(each.condition, smooth)) for each in slopes))
    found = found.then(*(part for each in slopes for part in each.parts))
    found = found.then(say(task.either(case_phrases.SUBGRADIENT_CONDITION)), stationary)
    if needs is not None and (convexity := _convexity(slopes, inside, problem)) is not None:
        found = found.then(*convexity, suffices)
    return replace(found.then(Prose(case_phrases.KKT_STOP)), conditions=(*(each.condition for each in slopes), *own))


def _with_norms(term: Term) -> Term:
    """With the sum of the absolute values of a vector's entries as its 1-norm."""
    match term:
        case t.Sum(t.Apply("abs", (t.Slice(vector) as entry,)), index, low, high):
            if entry == t.entry(vector, index) and (low, high, 1) == (1, *vector.shape):
                return t.Norm(vector, "1")
    return t.rebuild(term, lambda child: _with_norms(child) if isinstance(child, Term) else child)


def _linearised(
    term: Term, rough: set[Term], bound: tuple[t.Index, ...], found: dict[Term, Subgradient], task: Task
) -> Term | None:
    """Fills `found`. `bound` are the indices of the sums around the term."""
    if rough.isdisjoint(t.subterms(term)):
        return term
    if term in rough:
        if term not in found:
            name = task.letters.fresh("s", "g", "u", "z")
            each = Subgradient.of(term, name, tuple(index for index in bound if index in t.free_symbols(term)))
            if each is None or not rough.isdisjoint(t.subterms(each.gap)):
                return None
            found[term] = each
        return found[term].linear
    bound = (*bound, term.index) if isinstance(term, t.Binder) else bound
    parts = {child: _linearised(child, rough, bound, found, task) for child in t.children(term)}
    return None if None in parts.values() else t.rebuild(term, parts.__getitem__)


def _weights(
    body: Term, subgradients: tuple[Subgradient, ...], task: Task, problem: Posed
) -> tuple[Proposition, ...] | None:
    """What must be assumed for each kink to bend the objective the right way, or None if one may not."""
    needs = []
    for each in subgradients:
        weight = _weight(body, each.kink)
        if weight is None or problem.moves(weight):
            return None
        is_concave = isinstance(each.kink, t.Apply) and each.kink.function == "min"
        positive = closed(signed(weight, -task.direction if is_concave else task.direction), body)
        weak = closed(signed(weight, -task.direction if is_concave else task.direction, strict=False), body)
        if not holds(weak, task.facts):
            if standing(positive, task.facts) is Standing.NEVER:
                return None
            needs.append(plainest(positive, task.facts))
    return tuple(dict.fromkeys(needs))


def _weight(term: Node, part: Term) -> Term | None:
    """The factor of the scalar part in the term, if it stands once and in nothing but sums and multiples."""
    holding = [child for child in t.children(term) if part in t.subterms(child)]
    if term == part or len(holding) != 1 or (weight := _weight(holding[0], part)) is None:
        return _ONE if term == part and part.shape == SCALAR else None
    match term:
        case t.Add() | t.Sum():
            return weight
        case t.Neg():
            return t.Neg(weight)
        case t.Mul(factors) if factors.count(holding[0]) == 1:
            return t.Mul(*(weight if factor == holding[0] else factor for factor in factors))
        case t.Div(numerator, denominator) if numerator == holding[0]:
            return t.Div(weight, denominator)
    return None


def _convexity(slopes: list[Slope], task: Task, problem: Posed) -> tuple[Piece, ...] | None:
    """The second derivatives that show the smooth function to be convex, where no two unknowns are coupled."""
    shown: list[Piece] = []
    for slope in (each for each in slopes if problem.moves(each.condition)):
        if slope.is_coupled(problem.unknowns):
            return None
        curvature = slope.curvature()
        if curvature is None or not has_convex_domain(task.objective, slope.unknown, task.facts):
            return None
        if not curvature.has_sign(task.direction):
            return None
        shown.append(curvature.convexity())
    return tuple(shown)


def _over(term: Term, scale: Term) -> Term:
    return term if scale == _ONE else t.Div(term, scale)


def _threshold(first: Extremum, task: Task, subgradient: Subgradient) -> Extremum | None:
    """Where the argument of the kink is `free` less `step` times the subgradient."""
    ((unknown, value),), variable, gap = first.solutions.items(), subgradient.variable, subgradient.gap
    facts = (*task.facts, *first.needs)
    algebra = Algebra(facts)
    there = algebra.simplify(put(gap, unknown, value))
    free = algebra.simplify(put(there, variable, zero(variable.shape)))
    one = _ONE if variable.shape == SCALAR else t.Ones(*variable.shape)
    fall = algebra.monomial(t.minus(free, put(there, variable, one)))
    if not fall or (subgradient.low is None and subgradient.range[0].lhs.kind not in ("2", "F")):
        return None
    step = algebra.simplify(algebra.spelled(single(SCALAR, fall.first[0].scalars, (), fall.first[1])))
    if not algebra.is_zero(t.Add(there, t.Neg(free), t.Mul(step, variable))):
        return None
    below = single(
        SCALAR, tuple((s, -e) for s, e in fall.first[0].scalars if e < 0 < Signs(facts).of(s.term).direction)
    )
    scale = algebra.spelled(below) if subgradient.low == -1 else _ONE
    free, step = (algebra.simplify(t.Mul(scale, each)) for each in (free, step))
    naming: tuple[Piece, ...] = ()
    if size(free) > _LONGEST_UNNAMED:
        over = ranges(unknown, task.objective)
        free = Named(task.letters.fresh("z", "c", "r"), free, tuple(span.index for span in over))
        naming = (Prose(phrases.NAME_SUM), Definition(free, over))
        there = _over(t.minus(free, t.Mul(step, variable)), scale)
    ratio, words = algebra.tidy(t.Div(free, step)), {"free": free, "gap": gap, "s": variable}
    if subgradient.low is None:
        length = t.Norm(free, subgradient.range[0].lhs.kind)
        best, cases = (
            t.Div(free, t.Apply("max", length, step)),
            [filled(case_phrases.BEYOND_THRESHOLD, **words, bound=step)],
        )
        shrunk: Term = t.Mul(t.Apply("max", t.minus(_ONE, t.Div(step, length)), _ZERO), free)
    else:
        low = t.Constant(subgradient.low)
        best = t.Apply("min", t.Apply("max", ratio, low), _ONE)
        cases = [
            filled(case_phrases.ABOVE_THRESHOLD, **words, bound=step, end=_ONE),
            filled(case_phrases.BELOW_THRESHOLD, **words, bound=algebra.tidy(t.Mul(low, step)), end=low),
        ]
        excess = t.Apply("max", t.minus(t.Apply("abs", free), step if one == _ONE else t.Mul(step, one)), _ZERO)
        shrunk = (t.Mul if one == _ONE else t.Hadamard)(t.Apply("sign", free), excess)
    name, over = task.letters.hat(variable, best), ranges(unknown, task.objective)
    offset = algebra.simplify(t.minus(unknown, gap)) if gap.shape == unknown.shape else unknown
    if subgradient.low == 0 or depends(offset, unknown):
        point = algebra.tidy(put(value, variable, best))
    else:
        point = _over(shrunk, scale) if is_zero(offset) else t.Add(offset, _over(shrunk, scale))
    is_entrywise = subgradient.low is not None and gap.shape != SCALAR
    parts = (
        *naming,
        say(case_phrases.THRESHOLD_OF_ENTRIES if is_entrywise else case_phrases.THRESHOLD, gap=gap, value=there),
        Recipe((*cases, filled(case_phrases.WITHIN_THRESHOLD, **words, end=ratio))),
        Prose(case_phrases.ALL_CASES),
        Definition(name, ranges(name, task.objective)),
        say(case_phrases.PUT_MULTIPLIER, u=unknown),
        Chain(put(value, variable, name), (Link(point, case_phrases.BY_CASES),), over),
    )
    return replace(
        first.then(*parts), solutions={unknown: written_out(point, (free,)) if naming else point}, is_only=False
    )
