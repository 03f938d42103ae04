"""What the facts already guarantee, so that a derivation assumes no more than it needs."""

from derivation import terms as t
from derivation.judges import judge, plausible
from derivation.terms import SCALAR, Claim, Fact, Proposition, Term
from derivation.terms.algebra import Algebra
from derivation.writing.calculus.dependence import is_zero, zero
from derivation.writing.calculus.setting import ranges
from derivation.writing.calculus.signs import Signs

SEED = 0  # The text of a derivation does not depend on the seed with which its steps are heard.
_SIGNS = {  # by whether the term is a scalar, its direction, and whether the sign is strict
    (True, 1, True): ">",
    (True, 1, False): ">=",
    (True, -1, True): "<",
    (True, -1, False): "<=",
    (False, 1, True): "succ",
    (False, 1, False): "succeq",
    (False, -1, True): "prec",
    (False, -1, False): "preceq",
}


def signed(term: Term, direction: int = 1, strict: bool = True) -> t.Relation:
    """That a scalar is positive or a matrix definite; with the direction -1, negative."""
    return t.Relation(_SIGNS[term.shape == SCALAR, direction, strict], term, zero(term.shape))


def invertible(term: Term) -> Proposition:
    return t.Relation("!=", term, t.Constant(0)) if term.shape == SCALAR else t.Is("invertible", term)


def closed(proposition: Proposition, *context: t.Node) -> Proposition:
    for span in reversed(ranges(proposition, *context)):
        proposition = t.ForAll(proposition, span.index, span.low, span.high)
    return proposition


def has_sign(term: Term, direction: int, facts: tuple[Fact, ...]) -> bool:
    """Whether a scalar or a symmetric matrix has this sign or is zero: by its form, or else as the judges find."""
    if known := Signs(facts).of(term).direction:
        return known == direction
    claim = _claim(signed(term, direction, strict=False), facts)
    return bool(plausible(claim, seed=SEED)) and judge(claim, seed=SEED).verdict.is_pass


def is_indefinite(matrix: Term) -> bool:
    """Whether a matrix of numbers curves both ways."""
    claims = (_claim(signed(matrix, direction, strict=False), ()) for direction in (1, -1))
    return not t.variables(matrix) and all(judge(claim, seed=SEED).verdict.is_finding for claim in claims)


def is_singular(matrix: Term, facts: tuple[Fact, ...]) -> bool:
    """Whether it is an outer product, has the determinant 0 in numbers, or sends one of its own parts to zero."""
    algebra = Algebra(facts)
    whole = algebra.monomial(matrix)
    if not whole or any(factor.opens_right for factor in whole.first[0].word):
        return True
    if not t.variables(matrix):
        return is_zero(algebra.simplify(t.Det(matrix)))
    parts = (part for part in t.subterms(matrix) if isinstance(part, t.Var | t.Ones) and part.shape != SCALAR)
    sides = (side for part in parts for side in (part, t.Transpose(part)) if side.shape.rows == matrix.shape.cols)
    return any(algebra.is_zero(t.Mul(matrix, side)) for side in sides)


def _claim(proposition: Proposition, facts: tuple[Fact, ...]) -> Claim:
    return Claim(closed(proposition, *(fact.proposition for fact in facts)), facts)
