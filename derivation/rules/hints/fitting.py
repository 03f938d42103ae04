"""Edits that are computed and not guessed: an unusual factor such as -4/m, a wrong number, a term that was lost."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import TypeAlias

import numpy as np

from derivation.judges import judge
from derivation.judges.crosscheck import Counterexample
from derivation.rules.hints import limits
from derivation.rules.hints.differences import simplified_difference
from derivation.rules.hints.edits import Candidate, Remark
from derivation.rules.hints.sites import Sides
from derivation.rules.hints.slips import Option
from derivation.rules.hints.trees import ONE, added, bracketed, rescaled, signed
from derivation.rules.hints.vocabulary import Vocabulary
from derivation.syntax.latex import parse_expression, unparse
from derivation.syntax.latex.syntax import Fraction as Quotient
from derivation.syntax.latex.syntax import Matrix, Node, Number, Sum, walk
from derivation.terms import Add, Claim, Named, Relation, variables
from derivation.terms.traversal import subterms_outside
from derivation.terms.typeset import latex

ReadStep: TypeAlias = Callable[[Sides], tuple[Claim, ...]]

_MULTIPLY = "multiply {} by {}"
_RARITIES = {"value": 2.0, "factor": 2.6, "missing term": 3.0}
_LARGEST = 12  # in a numerator or a denominator


def fitted(sides: Sides, read: ReadStep, known: Vocabulary, seed: int) -> Iterator[Candidate]:
    """Edits of the right side that would make up the difference."""
    claim = read(sides)[0]
    if isinstance(claim.goal, Relation) and not variables(claim.goal):
        yield from _recomputed(sides[1], judge(claim, seed=seed).counterexample)
    yield from _rescalings(sides, read, known, seed)
    if variables(claim.goal):
        yield from _lost_term(sides[1], claim, seed)


def _lost_term(rhs: Node, claim: Claim, seed: int) -> Iterator[Candidate]:
    """The edit that adds the difference of the two sides, if that is one short term."""
    gap = simplified_difference(claim, seed=seed)
    if gap is not None and not any(isinstance(part, Add) for part in subterms_outside(gap, Named)):
        lost = signed(parse_expression(latex(gap)))
        kept = [] if rhs == Number(Fraction(0)) else signed(rhs)
        if len(lost) == 1 and kept and all(term != lost[0][1] for _, term in kept):
            yield _edit("missing term", added(kept + lost), "add the term {}", added(lost))


def _recomputed(rhs: Node, example: Counterexample | None) -> Iterator[Candidate]:
    """A result in numbers, replaced by the value of the left side."""
    cells = [cell for row in rhs.rows for cell in row] if isinstance(rhs, Matrix) else [rhs]
    literal = all(isinstance(node, Number | Sum | Quotient) for cell in cells for node in walk(cell))
    if example is None or not example.exact or not literal:
        return
    values = [
        Fraction(number).limit_denominator(limits.DENOMINATOR) for number in np.ravel(example.lhs.numbers).tolist()
    ]
    if len(values) == len(cells):
        numerals = iter([rescaled(ONE, value) for value in values])
        rows = [tuple(next(numerals) for _ in row) for row in rhs.rows] if isinstance(rhs, Matrix) else []
        yield _edit("value", Matrix(tuple(rows)) if rows else next(numerals), "write the value, {new}")


def _rescalings(sides: Sides, read: ReadStep, known: Vocabulary, seed: int) -> Iterator[Candidate]:
    lhs, rhs = sides
    terms = signed(rhs)
    for factor, size, divide in _factors(read(sides), known, seed):
        yield _edit(
            "factor",
            rescaled(rhs, factor, size, divide=divide),
            _MULTIPLY,
            rhs,
            rescaled(ONE, factor, size, divide=divide),
        )
    for i, term in enumerate(terms if 1 < len(terms) <= limits.FITTED_TERMS else ()):
        wanted = added([("+", bracketed(lhs)), ("-", bracketed(added(terms[:i] + terms[i + 1 :])))])
        for factor, size, divide in _factors(read((wanted, added([term]))), known, seed):
            mended = signed(rescaled(added([term]), factor, size, divide=divide))
            yield _edit(
                "factor",
                added(terms[:i] + mended + terms[i + 1 :]),
                _MULTIPLY,
                term[1],
                rescaled(ONE, factor, size, divide=divide),
            )


def _edit(kind: str, rhs: Node, words: str, *quoted: Node) -> Candidate:
    return Candidate(_RARITIES[kind], kind, (((1,), rhs),), (Remark(Option(rhs, words, quoted), rhs),))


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
    if left.size != right.size:  # one side is random, with a value for each outcome
        return None
    with np.errstate(all="ignore"):
        ratio = float(left @ right / (right @ right))
        return ratio if np.isfinite(ratio) and np.allclose(left, ratio * right) else None
