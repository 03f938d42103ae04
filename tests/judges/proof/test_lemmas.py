"""Each lemma, at terms that meet its premises, before the numeric judge."""

import pytest
import sympy

from derivation import terms as t
from derivation.judges.crosscheck import Agreement, crosscheck
from derivation.judges.proof.kernel.conditions import NowhereZero
from derivation.judges.proof.kernel.lemmas import LEMMAS

n, c, p, k = sympy.symbols("n c p k")
A, B, W, U, V = t.Var("A", n, n), t.Var("B", n, n), t.Var("W", c, c), t.Var("U", n, c), t.Var("V", c, n)
a, b, x = t.Var("a"), t.Var("b"), t.Var("x", n)
PRODUCT = t.Product(t.entry(x, k), k, 1, n)

ARGUMENTS = {
    "inverse": [A],
    "one-sided inverse": [A, B],
    "unique inverse": [A, B],
    "Penrose equations": [U],
    "unique pseudo-inverse": [U, t.PseudoInverse(U)],
    "equal determinants": [A, B],
    "Sylvester's determinant identity": [U, V],
    "Schur complement": [A, U, V, W],
    "block triangular determinant": [A, U, t.Zeros(c, n), W],
    "triangular determinant": [A],
    "narrow product": [U, V],
    "matrix root": [A, 2],
    "unique root": [t.Mul(B, B), B, False],
    "zero form": [t.Mul(U, t.Transpose(U)), t.minus(x, t.Mul(U, t.PseudoInverse(U), x))],
    "geometric sum": [a, c, p],
    "triangle inequality": [t.Norm(A, "1"), t.Norm(B, "1")],
    "powers of similar matrices": [A, x, a, p],
    "sum of exponents": [A, p, c],
    "exponential of a sum": [A, t.Mul(a, A)],
    "exponentials of similar matrices": [A, x, a],
    "reversed sum": [t.Sum(t.Mul(t.Constant(k), t.entry(x, k)), k, 1, n)],
    "norm of a multiple": [a, t.Norm(U, "nuclear")],
    "norm of a product": [U, V, True],
    "shifted eigenvalues": [t.Eigenvalue(A, 1), a, b],
    "zero norm": [t.minus(x, x)],
    "equal squares": [a, t.Apply("abs", a)],
    "absolute value of a product": [a, b],
    "split product": [PRODUCT, c],
    "one factor of a product": [PRODUCT],
    "equal logarithms": [a, t.Apply("abs", a)],
    "logarithms of equals": [a, b],
    "equal exponentials": [a, t.Neg(t.Neg(a))],
    "Pythagorean identity": [x],
    "absolute value": [x],
    "order of indices": [n],
    "order of squares": [a, b],
    "tangent of the exponential": [x],
    "increasing logarithm": [a, b, True],
    "increasing exponential": [a, b, False],
    "definite determinant": [A, True],
    "definite inverse": [A],
    "trace of semidefinite matrices": [A, B],
    "rank of a product": [U, V],
    "rank after an injection": [U, V],
    "rank of a Gram matrix": [U],
    "rank of a projection": [A],
    "full rank": [U, False],
    "sum of eigenvalues": [A],
    "Rayleigh quotient": [A],
    "spectral norm": [U],
    "equal expectations": [t.Add(x, x), t.Mul(t.Constant(2), x)],
    "nonnegative expectation": [t.Inner(x, x)],
    "semidefinite covariance": [x],
}


def stated(proposition):
    return t.Relation("!=", proposition.subject, t.Constant(0)) if isinstance(proposition, NowhereZero) else proposition


@pytest.mark.parametrize("name", LEMMAS)
def test_a_lemma_holds_in_numbers(name):
    premises, conclusions = LEMMAS[name].statement(*ARGUMENTS[name])
    random = [t.Random(x)] if "expectation" in name or "covariance" in name else []
    facts = tuple(t.Fact(stated(premise)) for premise in (*premises, *random))
    for conclusion in conclusions:
        assert isinstance(crosscheck(t.Claim(conclusion, facts), seed=0, proved=True), Agreement)
