"""From a polynomial back to a term, written as a person would write it, and the length of a term in print."""

from fractions import Fraction
from functools import lru_cache
from itertools import groupby

import sympy

from derivation.terms import (
    Add,
    Apply,
    Binder,
    Constant,
    Div,
    Identity,
    Inverse,
    Mul,
    Named,
    Neg,
    Node,
    Norm,
    Ones,
    Power,
    Shape,
    Slice,
    Sum,
    Term,
    Trace,
    Transpose,
    Var,
    Zeros,
    children,
    column,
    entry,
    row,
)
from derivation.terms.algebra.polynomials import (
    Factor,
    Monomial,
    Number,
    Polynomial,
    Scalars,
    Word,
    is_scalar,
    raised,
    transposed,
)

_LEAVES = {Var: 4, Named: 4, Identity: 4, Ones: 2, Zeros: 2}
_SIGNS = {Neg: 0, Transpose: 1, Slice: 1, Div: 1, Power: 0, Inverse: 2, Sum: 10}


@lru_cache(maxsize=16384)
def size(node: Node) -> int:
    """About how long the node is in print. A letter counts 4."""
    if isinstance(node, Constant):
        return 3 + len(node.value.free_symbols)
    if type(node) in _LEAVES:
        return _LEAVES[type(node)]
    if isinstance(node, Mul):  # a bracket is read once, as in (x - a)^T A (x - a)
        bare = [factor.operand if isinstance(factor, Transpose) else factor for factor in node.factors]
        repeats = [factor for place, factor in enumerate(bare) if isinstance(factor, Add) and factor in bare[:place]]
        return sum(map(size, node.factors)) - sum(size(factor) - 2 for factor in repeats)
    own = 2 * len(node.summands) if isinstance(node, Add) else _SIGNS.get(type(node), 3)
    return own + sum(map(size, children(node)))


def number(value: Number) -> Constant:
    return Constant(sympy.Rational(value.numerator, value.denominator))


def product(factors: list[Term]) -> Term:
    return Mul(*factors) if len(factors) > 1 else factors[0] if factors else number(1)


def spell(polynomial: Polynomial) -> Term:
    if not polynomial:
        return number(0) if is_scalar(polynomial.shape) else Zeros(*polynomial.shape)
    summands = [_signed(monomial, coefficient, polynomial.shape) for monomial, coefficient in polynomial]
    return Add(*summands) if len(summands) > 1 else summands[0]


def positive_first(polynomial: Polynomial) -> Polynomial:
    """The same polynomial, starting without a minus sign if it can."""
    lead = next((monomial for monomial, coefficient in polynomial if coefficient > 0), None)
    return polynomial if lead is None else Polynomial(polynomial.shape, {lead: 0} | polynomial.terms)


def _signed(monomial: Monomial, coefficient: Number, shape: Shape) -> Term:
    unsigned = _unsigned(monomial, -coefficient if coefficient < 0 else coefficient, shape)
    return Neg(unsigned) if coefficient < 0 else unsigned


def _unsigned(monomial: Monomial, coefficient: Number, shape: Shape) -> Term:
    constant = sympy.Rational(coefficient.numerator, coefficient.denominator)
    scalars = []
    for scalar, exponent in monomial.scalars:
        if isinstance(scalar.term, Constant) and exponent.denominator == 1 and not scalar.term.value.has(sympy.pi):
            constant *= scalar.term.value ** int(exponent)
        else:
            scalars.append((scalar, exponent))
    above = _powers(tuple(pair for pair in scalars if pair[1] > 0))
    below = _powers(raised(tuple(pair for pair in scalars if pair[1] < 0), -1))
    word = spell_word(monomial.word) if monomial.word or is_scalar(shape) else [Identity(shape.rows)]
    if not below:
        if not word and above and isinstance(above[-1], Mul) and (len(above) == 1 or not isinstance(above[-2], Mul)):
            above[-1:] = above[-1].factors
        return product(_shown(constant) + above + word)
    top, bottom = sympy.fraction(constant)
    is_normalised = (
        shape.cols == 1 and not above and any(s.cycle or isinstance(s.term, Sum | Apply) for s, _ in scalars)
    )
    above, below = _shown(top) + above, _shown(bottom) + below
    if not word or is_normalised:
        return Div(product(above + word), product(below))
    return Mul(Div(product(above), product(below)), *word)


def _shown(constant: sympy.Expr) -> list[Term]:
    return [] if constant is sympy.S.One else [Constant(constant)]


def _powers(scalars: Scalars) -> list[Term]:
    """Letters first, and last whatever reaches to the right."""

    def lateness(pair: tuple[Factor, Number]) -> int:
        term = pair[0].term
        if isinstance(term, Var) and term.name.startswith("["):  # an indicator, which a sum takes for its range
            return -1
        return 0 if isinstance(term, Constant | Var | Named | Slice) else 3 if isinstance(term, Binder) else 1

    return [_power(scalar, exponent) for scalar, exponent in sorted(scalars, key=lateness)]


def _power(scalar: Factor, exponent: Number) -> Term:
    base = scalar.term
    if exponent.denominator == 2:
        if norm := _norm(scalar.cycle):
            base, exponent = norm, 2 * exponent
        elif exponent.numerator == 1:
            return Apply("sqrt", base)
    elif isinstance(base, Power) and isinstance(base.base, Norm) and scalar.cycle:
        base, exponent = base.base, 2 * exponent
    return base if exponent == 1 else Power(base, number(exponent))


def _norm(cycle: Word) -> Norm | None:
    """The norm whose square this closed word is."""
    if not cycle or len(cycle) % 2 or cycle != transposed(cycle):
        return None
    return Norm(product(spell_word(cycle[len(cycle) // 2 :])), "2" if cycle[0].opens_left else "F")


def spell_cycle(cycle: Word) -> Term:
    """A form such as x^T A y, or else a trace."""
    if len(cycle) == 2 and cycle[0].inside and (norm := _norm(cycle)):
        return Power(norm, number(2))
    form = product(spell_word(cycle))
    return form if cycle[0].opens_left else Trace(form)


def spell_word(word: Word) -> list[Term]:
    """Unit vectors turn their neighbours into rows, columns and entries, and equal neighbours make a power."""
    terms: list[Term] = []
    start = 0
    for end, factor in enumerate(word, 1):
        if factor.opens_right or end == len(word):
            terms += _sliced(word[start:end])
            start = end
    runs = [(term, len(list(run))) for term, run in groupby(terms)]
    return [term if count == 1 else _matrix_power(term, count) for term, count in runs]


def _matrix_power(term: Term, count: int) -> Term:
    return Power(term.operand, number(-count)) if isinstance(term, Inverse) else Power(term, number(count))


def _sliced(word: Word) -> list[Term]:
    terms = [_root_inverted(factor.term) for factor in word]
    i = word[0].unit if word[0].opens_left else None
    j = word[-1].unit if word[-1].opens_right else None
    if i is not None and j is not None and len(word) == 3:
        return [entry(word[1].T.term, j, i) if word[1].flipped else entry(word[1].term, i, j)]
    if i is not None and len(word) > 1:
        terms[:2] = [flip(_column(word[1].T, i))]
    if j is not None and len(terms) > 1:
        terms[-2:] = [_column(word[-2], j)]
    return terms


def _root_inverted(term: Term) -> Term:
    match term:
        case Inverse(Power(base, Constant(exponent))):
            return Power(base, Constant(-exponent))
    return term


def _column(factor: Factor, j: sympy.Expr) -> Term:
    return flip(row(factor.T.term, j)) if factor.flipped else column(factor.term, j)


def flip(term: Term) -> Term:
    """The transpose, with no needless sign."""
    return term if is_scalar(term.shape) else term.operand if isinstance(term, Transpose) else Transpose(term)


def fraction(value: sympy.Rational) -> Number:
    return int(value.p) if value.q == 1 else Fraction(value.p, value.q)
