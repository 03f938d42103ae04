"""Objectives with kinks: each kink is replaced by a subgradient times its argument, which leaves a smooth function."""

from dataclasses import replace

from derivation import terms as t
from derivation.terms import SCALAR, Named, Node, Proposition, Term
from derivation.writing.calculus import case_phrases, phrases
from derivation.writing.calculus.conditions import closed, signed
from derivation.writing.calculus.curvature import has_convex_domain
from derivation.writing.calculus.dependence import unfolded, whole
from derivation.writing.calculus.kinks import rough_parts
from derivation.writing.calculus.kkt import Conditions
from derivation.writing.calculus.obligations import Standing, holds, plainest, standing
from derivation.writing.calculus.phrases import filled, say
from derivation.writing.calculus.problem import Extremum, Outcome, Posed, Task
from derivation.writing.calculus.setting import OBJECTIVE_LETTERS, ranges
from derivation.writing.calculus.stationary import Slope, stationary_point
from derivation.writing.calculus.thresholds import Subgradient, threshold
from derivation.writing.handout import Assumption, Definition, Piece, Prose, Scope

_ONE = t.Constant(1)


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
    found = found.then(*(piece for each in subgradients.values() for piece in _introduction(each, smooth)))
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
        if first.outcome is Outcome.GLOBAL and (solved := threshold(first, inside, *subgradients.values())):
            parts, conditions = (*found.parts, *solved.parts, suffices), (*first.conditions, *own)
            return replace(solved, parts=parts, needs=(*found.needs, *solved.needs), conditions=conditions)
    slopes = [Slope.of(inside, unknown) for unknown in problem.unknowns]
    stationary = Scope(tuple(Assumption(each.condition, ranges(each.condition, smooth)) for each in slopes))
    found = found.then(*(part for each in slopes for part in each.parts))
    found = found.then(say(task.either(case_phrases.SUBGRADIENT_CONDITION)), stationary)
    if needs is not None and (convexity := _convexity(slopes, inside, problem)) is not None:
        found = found.then(*convexity, suffices)
    return replace(found.then(Prose(case_phrases.KKT_STOP)), conditions=(*(each.condition for each in slopes), *own))


def _introduction(subgradient: Subgradient, smooth: Named) -> tuple[Piece, ...]:
    is_scalar, spans = subgradient.gap.shape == SCALAR, ranges(subgradient.variable, smooth)
    words = case_phrases.SUBGRADIENT_OF_SCALAR if is_scalar else case_phrases.SUBGRADIENT_OF_ENTRIES
    words = case_phrases.SUBGRADIENT if subgradient.low is None else words
    words = filled(words, kink=subgradient.kink, gap=subgradient.gap, high=_ONE, low=t.Constant(subgradient.low or 0))
    lines = Scope(tuple(Assumption(line, spans) for line in subgradient.conditions))
    return *phrases.introduce(words, subgradient.variable, over=spans), lines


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
    linear = {child: part for child, part in parts.items() if part is not None}
    return t.rebuild(term, linear.__getitem__) if len(linear) == len(parts) else None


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
