"""Finds a wrong numeric factor from a counterexample, where it is none of the usual ones, such as -2 or 4/m."""

from collections.abc import Callable, Iterator
from fractions import Fraction

import numpy as np

from derivation.crosscheck import Counterexample
from derivation.hints import limits
from derivation.hints.edits import Edit, Remark
from derivation.hints.sites import Sides, added, bracketed, signed
from derivation.hints.slips import Option, rescaled
from derivation.hints.vocabulary import Vocabulary
from derivation.judge import judge
from derivation.latex import unparse
from derivation.latex.syntax import Node
from derivation.terms import Claim

_LARGEST = 12  # in a numerator or a denominator


def fitted(sides: Sides, read: Callable[[Sides], tuple[Claim, ...]], known: Vocabulary, seed: int) -> Iterator[Edit]:
    """Edits that scale the whole right side, or one of its terms, by what would make up the difference."""
    lhs, rhs = sides
    terms = signed(rhs)
    for factor, size, divide in _factors(read(sides), known, seed):
        yield _edit(rhs, rescaled(rhs, factor, size, divide=divide))
    for i, term in enumerate(terms if 1 < len(terms) <= limits.FITTED_TERMS else ()):
        wanted = added([("+", bracketed(lhs)), ("-", bracketed(added(terms[:i] + terms[i + 1 :])))])
        for factor, size, divide in _factors(read((wanted, added([term]))), known, seed):
            mended = signed(rescaled(added([term]), factor, size, divide=divide))
            yield _edit(rhs, added(terms[:i] + mended + terms[i + 1 :]), term[1], mended[0][1])


def _edit(rhs: Node, mended: Node, *about: Node) -> Edit:
    words = "change the factor of {0}" if about else "change the factor of the right side"
    return Edit(0, (((1,), mended),), (Remark(Option(mended, words, about), rhs),))


def _factors(readings: tuple[Claim, ...], known: Vocabulary, seed: int) -> Iterator[tuple[Fraction, Node | None, bool]]:
    """A number, perhaps times or over a size, that is the ratio of the sides at one counterexample."""
    example = judge(readings[0], seed=seed).counterexample if readings else None
    if example is None or (ratio := _ratio(example)) is None:
        return
    values = dict(example.sizes)
    options: list[tuple[float, Node | None, bool]] = [(ratio, None, False)]
    for size in known.sizes:
        if value := values.get(unparse(size)):
            options += (ratio / value, size, False), (ratio * value, size, True)
    for number, size_or_none, divide in options:
        factor = Fraction(number).limit_denominator(_LARGEST)
        if 0 < abs(factor.numerator) <= _LARGEST and abs(factor - number) < 1e-5 * abs(number):
            yield factor, size_or_none, divide


def _ratio(example: Counterexample) -> float | None:
    left, right = (np.ravel(np.array(side.numbers, dtype=float)) for side in (example.lhs, example.rhs))
    with np.errstate(all="ignore"):
        ratio = float(left @ right / (right @ right))
        return ratio if np.isfinite(ratio) and np.allclose(left, ratio * right) else None
