import pickle

import pytest
import sympy

from derivation import terms as t
from derivation.terms import base
from tests.soundness.generator import random_term

n, m, c, i = sympy.symbols("n m c i")
A, B, x, z, s = t.Var("A", n, n), t.Var("B", n, c), t.Var("x", n), t.Var("z", c), t.Var("s")


@pytest.mark.parametrize(
    ("term", "shape"),
    [
        (t.Mul(t.Transpose(B), A, x), (c, 1)),
        (t.Mul(t.Transpose(x), x, B), (n, c)),
        (t.Mul(B, s, z), (n, 1)),
        (t.Div(B, s), (n, c)),
        (t.Softmax(B), (n, c)),
        (t.PseudoInverse(B), (c, n)),
        (t.Kron(B, x), (n**2, c)),
        (t.Vec(t.Block((A, B))), (n**2 + n * c, 1)),
        (t.Block((A, B), (t.Transpose(B), t.Identity(c))), (n + c, n + c)),
        (t.Slice(A, 1, n, c + 1, n), (n, n - c)),
        (t.row(B, i), (1, c)),
        (t.column(B, i), (n, 1)),
        (t.Columns(t.Var("x", n, 1, (i,)), i, 0, m), (n, m + 1)),
        (t.Apply("max", s, B), (n, c)),
        (t.Derivative(t.Trace(A), B), (n, c)),
        (t.Derivative(B, s), (n, c)),
        (t.Derivative(t.Mul(B, z), z), (n, c)),
        (t.Covariance(x, z), (n, c)),
        (t.Optimum("argmin", t.Norm(x, "2"), (x,), ()), (n, 1)),
    ],
    ids=str,
)
def test_the_shape_of_a_term(term, shape):
    assert term.shape == shape


@pytest.mark.parametrize(
    ("operator", "operands", "message"),
    [
        (t.Add, (A, B), "cannot add n×n and n×c"),
        (t.Add, (A, s), "cannot add n×n and 1×1"),
        (t.Mul, (B, A), "cannot multiply n×c by n×n"),
        (t.Mul, (A, t.Transpose(x), x), "cannot multiply n×n by 1×n"),
        (t.Div, (s, A), "cannot divide"),
        (t.Inverse, (B,), "not square"),
        (t.Trace, (B,), "not square"),
        (t.Power, (s, x), "exponent"),
        (t.Hadamard, (x, z), "pair the entries"),
        (t.Block, ((x, z),), "beside"),
        (t.Block, ((A,), (B,)), "under"),
        (t.Block, ((s, s), (s,)), "differ in length"),
        (t.Product, (A, i, 1, m), "scalars"),
        (t.Derivative, (A, x), "not a matrix"),
        (t.equal, (x, z), "cannot compare"),
        (t.Relation, ("succ", B, B), "not square"),
        (t.Normal, (x, x, B), "covariance"),
    ],
)
def test_operands_that_do_not_fit(operator, operands, message):
    with pytest.raises(t.ShapeError, match=message):
        operator(*operands)


def test_constructors_evaluate_nothing():
    assert t.Transpose(t.Transpose(A)) != A
    assert t.Add(A, t.Neg(A)).summands == (A, t.Neg(A))
    assert t.Mul(s, t.Var("r")) != t.Mul(t.Var("r"), s)


def test_sizes_fit_when_they_are_equal_as_polynomials():
    halves = t.Block((t.Slice(A, 1, n, 1, c), t.Slice(A, 1, n, c + 1, n)))
    assert t.Add(halves, A).shape == (n, n)


@pytest.mark.parametrize("seed", range(20))
def test_a_term_is_a_value(seed):
    term = random_term(seed)
    for copy in (pickle.loads(pickle.dumps(term)), term.func(*term.args), random_term(seed)):
        assert (copy, hash(copy), copy.shape) == (term, hash(term), term.shape)


def test_a_fact_is_its_proposition_whatever_its_words():
    symmetric = t.equal(A, t.Transpose(A))
    assert t.Fact(symmetric, "A is symmetric", 3) == t.Fact(symmetric, "A = A^T", 9)


def test_equal_terms_are_one_object_even_when_the_cache_has_forgotten_them():
    term = random_term(3)
    base._shared.cache_clear()
    sympy.core.cache.clear_cache()
    assert random_term(3) is term
