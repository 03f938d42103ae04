"""The ordinary assumptions that authors leave out: one row for each, weakest and commonest first."""

from collections.abc import Callable, Iterator
from itertools import combinations

import sympy

from derivation.frozen import frozen
from derivation.terms import (
    ONE,
    SCALAR,
    Binder,
    Claim,
    Constant,
    Delta,
    Expectation,
    ForAll,
    Identity,
    Independent,
    Is,
    Mul,
    Normal,
    Ones,
    Proposition,
    Random,
    Relation,
    Sum,
    Term,
    Transpose,
    Var,
    Zeros,
    equal,
    free_symbols,
    fresh_index,
    reindex,
    subterms,
    variables,
)


@frozen
class Subject:
    """A variable of the step. A family comes with the ranges over which the step runs it."""

    variable: Var
    ranges: tuple[Binder, ...]
    random: bool

    @property
    def square(self) -> bool:
        return self.variable.shape.rows == self.variable.shape.cols != ONE

    @property
    def matrix(self) -> bool:
        return ONE not in self.variable.shape

    @property
    def vector(self) -> bool:
        return self.variable.shape.cols == ONE != self.variable.shape.rows

    def always(self, proposition: Proposition) -> Proposition:
        for span in self.ranges:
            proposition = ForAll(proposition, span.index, span.low, span.high)
        return proposition


@frozen
class Quality:
    words: str  # with a place for each subject
    says: Callable[..., Proposition | None]  # of as many subjects, or None where it does not apply
    common: bool = False  # worth offering even where a small edit would also mend the step
    of_random: bool = False  # it is said of random variables, and the others never are


def _each(applies: Callable[[Subject], bool], says: Callable[[Var], Proposition]) -> Callable[..., Proposition | None]:
    return lambda subject: subject.always(says(subject.variable)) if applies(subject) else None


def _both(
    applies: Callable[[Subject], bool], says: Callable[[Var, Var], Proposition]
) -> Callable[..., Proposition | None]:
    def of(first: Subject, second: Subject) -> Proposition | None:
        alike = first.variable.shape == second.variable.shape and not first.ranges and not second.ranges
        return says(first.variable, second.variable) if alike and applies(first) and applies(second) else None

    return of


def _versus_zero(sign: str) -> Callable[[Term], Proposition]:
    return lambda term: Relation(sign, term, Constant(0) if term.shape == SCALAR else Zeros(*term.shape))


def _orthonormal(matrix: Term) -> Proposition:
    cols = matrix.shape.cols
    return equal(Mul(Transpose(matrix), matrix), Constant(1) if cols == ONE else Identity(cols))


def _square(subject: Subject) -> Proposition | None:
    rows, cols = subject.variable.shape
    return equal(Constant(rows), Constant(cols)) if rows.is_Symbol and cols.is_Symbol and rows != cols else None


def _centred_family(subject: Subject) -> Proposition | None:
    if len(subject.ranges) != 1 or subject.matrix:
        return None
    (span,) = subject.ranges
    return _vanishes(Sum(subject.variable, span.index, span.low, span.high))


def _orthonormal_family(subject: Subject) -> Proposition | None:
    if len(subject.ranges) != 1 or not subject.vector:
        return None
    (span,) = subject.ranges
    other = fresh_index(sympy.Symbol("j" if span.index.name != "j" else "i"), free_symbols(subject.variable))
    product = Mul(Transpose(subject.variable), reindex(subject.variable, {span.index: other}))
    return subject.always(ForAll(equal(product, Delta(span.index, other)), other, span.low, span.high))


def _mean_zero(subject: Subject) -> Proposition:
    return subject.always(_vanishes(Expectation(subject.variable)))


def _independent(first: Subject, second: Subject) -> Proposition:
    return Independent(first.variable, second.variable)


def _independent_family(subject: Subject) -> Proposition | None:
    return Independent(subject.variable) if subject.ranges else None


def _column_sums(matrix: Term) -> Term:
    return Mul(Transpose(matrix), Ones(matrix.shape.rows, 1))


def _is_square(subject: Subject) -> bool:
    return subject.square


def _is_matrix(subject: Subject) -> bool:
    return subject.matrix


def _is_oblong(subject: Subject) -> bool:
    return subject.matrix and not subject.square


def _is_vector(subject: Subject) -> bool:
    return subject.vector


def _is_scalar(subject: Subject) -> bool:
    return subject.variable.shape == SCALAR


_vanishes = _versus_zero("=")

QUALITIES = (
    Quality("{} is symmetric", _each(_is_square, lambda a: equal(Transpose(a), a)), common=True),
    Quality("{} is positive", _each(_is_scalar, _versus_zero(">")), common=True),
    Quality("{} has mean zero", _mean_zero, common=True, of_random=True),
    Quality("{} and {} are independent", _independent, common=True, of_random=True),
    Quality("the {} are independent", _independent_family, common=True, of_random=True),
    Quality("{} is invertible", _each(_is_square, lambda a: Is("invertible", a)), common=True),
    Quality("{} is square", _square),
    Quality("{} has full column rank", _each(_is_oblong, lambda a: Is("full column rank", a)), common=True),
    Quality("{} has full row rank", _each(_is_oblong, lambda a: Is("full row rank", a)), common=True),
    Quality("{} is not zero", _each(_is_vector, _versus_zero("!=")), common=True),
    Quality("{} is positive semidefinite", _each(_is_square, _versus_zero("succeq")), common=True),
    Quality("{} is positive definite", _each(_is_square, _versus_zero("succ")), common=True),
    Quality("{} has unit length", _each(_is_vector, _orthonormal)),
    Quality("{} has orthonormal columns", _each(_is_oblong, _orthonormal), common=True),
    Quality("{} is orthogonal", _each(_is_square, _orthonormal)),
    Quality(
        "{} has orthonormal rows", _each(_is_oblong, lambda a: equal(Mul(a, Transpose(a)), Identity(a.shape.rows)))
    ),
    Quality("the {} are orthonormal", _orthonormal_family, common=True),
    Quality("the {} are centred", _centred_family),
    Quality("the columns of {} are centred", _each(_is_matrix, lambda a: _vanishes(_column_sums(a)))),
    Quality("the rows of {} are centred", _each(_is_matrix, lambda a: _vanishes(Mul(a, Ones(a.shape.cols, 1))))),
    Quality("{} and {} commute", _both(_is_square, lambda a, b: equal(Mul(a, b), Mul(b, a)))),
    Quality("{} and {} are orthogonal", _both(_is_vector, lambda x, y: _vanishes(Mul(Transpose(x), y)))),
    Quality("{} has positive entries", _each(lambda s: not _is_scalar(s), _versus_zero(">"))),
    Quality(
        "the entries of {} sum to 1",
        _each(_is_vector, lambda p: equal(Mul(Transpose(Ones(*p.shape)), p), Constant(1))),
    ),
    Quality("{} is diagonal", _each(_is_square, lambda a: Is("diagonal", a))),
)


def subjects(claim: Claim) -> list[Subject]:
    """The variables of the goal, then those that only its facts mention."""
    nodes = (claim.goal, *(fact.proposition for fact in claim.facts))
    parts = [part for node in nodes for part in subterms(node)]
    random = {part.variable.name for part in parts if isinstance(part, Random | Normal)}
    random |= {variable.name for part in parts if isinstance(part, Independent) for variable in part.variables}
    binders = [part for part in parts if isinstance(part, Binder)]
    found: dict[object, Subject] = {}
    for variable in (part for part in parts if isinstance(part, Var)):
        running = [index for index in variable.indices if not index.is_number]
        ranges = tuple(_ranges(variable, running, binders))
        if len(ranges) == len(running):
            key = variable.name if running else variable
            found.setdefault(key, Subject(variable, ranges, variable.name in random))
    return list(found.values())


def instances(quality: Quality, among: list[Subject]) -> Iterator[tuple[tuple[Subject, ...], Proposition]]:
    for chosen in combinations(among, quality.words.count("{}")):
        suited = all(subject.random == quality.of_random for subject in chosen)
        if suited and (proposition := quality.says(*chosen)) is not None:
            yield chosen, proposition


def _ranges(variable: Var, indices: list[sympy.Expr], binders: list[Binder]) -> Iterator[Binder]:
    bound = {binder.index for binder in binders}
    for index in indices:
        around = (binder for binder in binders if binder.index == index and variable in variables(binder))
        span = next(around, None)
        if span is not None and bound.isdisjoint(free_symbols(span.low) | free_symbols(span.high)):
            yield span
