"""The subgradient of a kink, and the threshold that solves a problem in which the kink's argument falls with it."""

from dataclasses import replace
from typing import NamedTuple

from derivation import terms as t
from derivation.frozen import frozen
from derivation.terms import SCALAR, Fact, Named, Relation, Term, Var, equal
from derivation.terms.algebra import Algebra, single, size
from derivation.writing.calculus import case_phrases, phrases
from derivation.writing.calculus.dependence import depends, is_zero, put, written_out, zero
from derivation.writing.calculus.kinks import kink
from derivation.writing.calculus.kkt import inner
from derivation.writing.calculus.phrases import filled, say
from derivation.writing.calculus.problem import Extremum, Task
from derivation.writing.calculus.setting import ranges
from derivation.writing.calculus.signs import Signs
from derivation.writing.handout import Chain, Definition, Link, Prose, Recipe, Text

_DUAL_NORMS = {"1": "inf", "inf": "1", "2": "2", "F": "F", "nuclear": "2"}
_LONGEST_UNNAMED = 24
_ZERO, _ONE = t.Constant(0), t.Constant(1)


@frozen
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


def threshold(first: Extremum, task: Task, subgradient: Subgradient) -> Extremum | None:
    """`first` gives the unknown in terms of the subgradient. None unless the kink's argument then falls evenly."""
    ((unknown, value),), variable, gap = first.solutions.items(), subgradient.variable, subgradient.gap
    facts = (*task.facts, *first.needs)
    algebra, over = Algebra(facts), ranges(unknown, task.objective)
    there = algebra.simplify(put(gap, unknown, value))
    if (line := _Line.of(there, subgradient, facts)) is None:
        return None
    short: tuple[Named, ...] = ()
    if size(line.free) > _LONGEST_UNNAMED:
        short = (Named(task.letters.fresh("z", "c", "r"), line.free, tuple(span.index for span in over)),)
        line = line._replace(free=short[0])
        there = line.scaled(t.minus(line.free, t.Mul(line.step, variable)))
    best, shrunk, cases = (_of_length if subgradient.low is None else _of_entries)(line, subgradient)
    name = task.letters.hat(variable, best)
    offset = algebra.simplify(t.minus(unknown, gap)) if gap.shape == unknown.shape else unknown
    if subgradient.low == 0 or depends(offset, unknown):
        point = algebra.tidy(put(value, variable, best))
    else:
        point = line.scaled(shrunk) if is_zero(offset) else t.Add(offset, line.scaled(shrunk))
    is_entrywise = subgradient.low is not None and gap.shape != SCALAR
    cases.append(filled(case_phrases.WITHIN_THRESHOLD, end=line.ratio))
    shared = {"free": line.free, "gap": gap, "s": variable}
    parts = (
        *(part for each in short for part in (Prose(phrases.NAME_SUM), Definition(each, over))),
        say(case_phrases.THRESHOLD_OF_ENTRIES if is_entrywise else case_phrases.THRESHOLD, gap=gap, value=there),
        Recipe(tuple(filled(case, **shared, **dict(case.parts)) for case in cases)),
        Prose(case_phrases.ALL_CASES),
        Definition(name, ranges(name, task.objective)),
        say(case_phrases.PUT_MULTIPLIER, u=unknown),
        Chain(put(value, variable, name), (Link(point, case_phrases.BY_CASES),), over),
    )
    return replace(first.then(*parts), solutions={unknown: written_out(point, short)}, is_only=False)


class _Line(NamedTuple):
    """The argument of a kink as (free - step s) / scale, in which s is the subgradient."""

    free: Term
    step: Term
    scale: Term

    @classmethod
    def of(cls, argument: Term, subgradient: Subgradient, facts: tuple[Fact, ...]) -> "_Line | None":
        algebra, signs, variable = Algebra(facts), Signs(facts), subgradient.variable
        free = algebra.simplify(put(argument, variable, zero(variable.shape)))
        fall = algebra.monomial(t.minus(free, put(argument, variable, _ones(variable))))
        if not fall or (subgradient.low is None and subgradient.kink.kind not in ("2", "F")):
            return None
        (scalars, _), number = fall.first
        step = algebra.spelled(single(SCALAR, scalars, (), number))
        if not algebra.is_zero(t.Add(argument, t.Neg(free), t.Mul(step, variable))):
            return None
        below = tuple((each, -power) for each, power in scalars if power < 0 < signs.of(each.term).direction)
        scale = algebra.spelled(single(SCALAR, below)) if subgradient.low == -1 else _ONE
        return cls(algebra.simplify(t.Mul(scale, free)), algebra.simplify(t.Mul(scale, step)), scale)

    @property
    def ratio(self) -> Term:
        return Algebra().tidy(t.Div(self.free, self.step))

    def scaled(self, term: Term) -> Term:
        return term if self.scale == _ONE else t.Div(term, self.scale)


def _ones(like: Term) -> Term:
    return _ONE if like.shape == SCALAR else t.Ones(*like.shape)


def _of_length(line: _Line, subgradient: Subgradient) -> tuple[Term, Term, list[Text]]:
    """The subgradient of a Euclidean norm, what is left of its argument, and the case in which something is."""
    length = t.Norm(line.free, subgradient.kink.kind)
    shrunk = t.Mul(t.Apply("max", t.minus(_ONE, t.Div(line.step, length)), _ZERO), line.free)
    beyond = filled(case_phrases.BEYOND_THRESHOLD, bound=line.step)
    return t.Div(line.free, t.Apply("max", length, line.step)), shrunk, [beyond]


def _of_entries(line: _Line, subgradient: Subgradient) -> tuple[Term, Term, list[Text]]:
    """The clipped subgradient, the soft threshold, and the two cases that lie off the kink."""
    low, is_scalar = t.Constant(subgradient.low), line.free.shape == SCALAR
    excess = t.minus(t.Apply("abs", line.free), line.step if is_scalar else t.Mul(line.step, _ones(line.free)))
    shrunk = (t.Mul if is_scalar else t.Hadamard)(t.Apply("sign", line.free), t.Apply("max", excess, _ZERO))
    cases = [
        filled(case_phrases.ABOVE_THRESHOLD, bound=line.step, end=_ONE),
        filled(case_phrases.BELOW_THRESHOLD, bound=Algebra().tidy(t.Mul(low, line.step)), end=low),
    ]
    return t.Apply("min", t.Apply("max", line.ratio, low), _ONE), shrunk, cases
