"""The one evaluator: its two number systems agree, and its derivatives are autograd's."""

from math import inf

import autograd
import autograd.numpy as anp
import numpy as np
import pytest
import sympy

from derivation import terms as t
from derivation.judges.crosscheck.evaluate import RULES, environment_at
from derivation.judges.crosscheck.limits import Meter
from derivation.judges.crosscheck.points import Key, Point
from derivation.judges.crosscheck.styles import TYPICAL, Draw
from numeric import floats, precise

n = sympy.Symbol("n")
X, A, v = t.Var("X", n, n), t.Var("A", n, n), t.Var("v", n, 1)
GRAM = t.Add(t.Mul(t.Transpose(X), X), t.Identity(n))
POINT = Point({"n": 3}, Draw(0, TYPICAL))
X0, A0, V0 = (floats.convert(POINT[key]) for key in (Key("X", (), 3, 3), Key("A", (), 3, 3), Key("v", (), 3, 1)))
i = sympy.Symbol("i")


def gram(x):
    return x.T @ x + np.eye(3)


def matrix_root(s):
    values, vectors = anp.linalg.eigh(s)
    return (vectors * anp.sqrt(values)) @ vectors.T


def matrix_exp(x):
    result = np.eye(3)
    for order in range(40, 0, -1):
        result = np.eye(3) + x @ result / order
    return result


FUNCTIONS = {
    "inverse": (t.Inverse(X), anp.linalg.inv),
    "pseudo-inverse": (t.PseudoInverse(t.Block((X, A))), lambda x: anp.linalg.pinv(anp.hstack([x, A0]))),
    "determinant": (t.Det(X), anp.linalg.det),
    "power": (t.Power(X, t.Constant(-3)), lambda x: anp.linalg.inv(x @ x @ x)),
    "root": (t.Power(GRAM, t.Constant(sympy.S.Half)), lambda x: matrix_root(gram(x))),
    "exponential": (t.MatrixExp(X), matrix_exp),
    "eigenvalue": (t.Eigenvalue(GRAM, 1), lambda x: anp.linalg.eigh(gram(x))[0][-1]),
    "spectral norm": (t.Norm(X, "2"), lambda x: anp.sqrt(anp.linalg.eigh(x.T @ x)[0][-1])),
    "nuclear norm": (t.Norm(X, "nuclear"), lambda x: anp.sum(anp.sqrt(anp.linalg.eigh(x.T @ x)[0]))),
    "Frobenius norm": (t.Norm(X, "F"), lambda x: anp.sqrt(anp.sum(x * x))),
    "1-norm": (t.Norm(X, "1"), lambda x: anp.max(anp.sum(anp.abs(x), axis=0))),
    "inf-norm": (t.Norm(X, "inf"), lambda x: anp.max(anp.sum(anp.abs(x), axis=1))),
    "1-norm of a row": (t.Norm(t.row(X, 2), "1"), lambda x: anp.sum(anp.abs(x[1]))),
    "softmax": (t.Softmax(t.Mul(X, v)), lambda x: anp.exp(x @ V0) / anp.sum(anp.exp(x @ V0))),
    "kron": (t.Kron(X, t.Mul(X, v)), lambda x: anp.kron(x, x @ V0)),
    "vec": (t.Vec(t.Hadamard(X, X)), lambda x: (x * x).T.reshape(-1, 1)),
    "diagonal": (t.Diag(t.Diagonal(t.Mul(X, X))), lambda x: (x @ x) * np.eye(3)),
    "quotient": (t.Div(X, t.Trace(GRAM)), lambda x: x / anp.trace(gram(x))),
    "product": (t.Product(t.entry(X, i, i), i, 1, n), lambda x: x[0, 0] * x[1, 1] * x[2, 2]),
    "columns": (t.Columns(t.Mul(t.entry(X, i, 1), t.column(X, i)), i, 2, n), lambda x: (x * x[:, 0])[:, 1:]),
    "scalar power": (t.Power(t.Trace(GRAM), t.entry(X, 1, 2)), lambda x: anp.trace(gram(x)) ** x[0, 1]),
    "log": (t.Apply("log", t.Diagonal(GRAM)), lambda x: anp.log(anp.diag(gram(x)))[:, None]),
    "sigmoid": (t.Apply("sigmoid", X), lambda x: 1 / (1 + anp.exp(-x))),
    "relu": (t.Apply("relu", t.Mul(X, X)), lambda x: anp.maximum(x @ x, 0)),
    "min": (t.Apply("min", t.Mul(X, X), A), lambda x: anp.minimum(x @ x, A0)),
    **{name: (t.Apply(name, X), getattr(anp, name)) for name in ("exp", "tanh", "sin", "cos", "abs")},
}


def value(term, numbers):
    with precise.working_precision():
        return environment_at(POINT, numbers, Meter(inf))(term).astype(float)


def test_every_term_but_an_optimum_has_a_row():
    kinds = {kind for kind in vars(t).values() if isinstance(kind, type) and issubclass(kind, t.Term)}
    assert {kind for kind in kinds if kind not in RULES and not kind.__subclasses__()} == {t.Optimum}


@pytest.mark.parametrize("numbers", [floats, precise], ids=["floats", "precise"])
@pytest.mark.parametrize("name", FUNCTIONS)
def test_values_gradients_and_second_derivatives_match_autograd(name, numbers):
    term, function = FUNCTIONS[name]
    np.testing.assert_allclose(value(term, numbers), np.atleast_2d(function(X0)), rtol=1e-9, atol=1e-12)

    scalar = t.Inner(t.Apply("sin", term), t.Ones(*term.shape))
    gradient = autograd.grad(lambda x: anp.sum(anp.sin(function(x))))
    np.testing.assert_allclose(value(t.Derivative(scalar, X), numbers), gradient(X0), rtol=1e-7, atol=1e-9)

    curvature = autograd.grad(lambda x: anp.sum(gradient(x) * A0) + 0 * anp.sum(x))(X0)
    for second in (t.Differential(t.Derivative(scalar, X), X, A), t.Derivative(t.Inner(t.Derivative(scalar, X), A), X)):
        np.testing.assert_allclose(value(second, numbers), curvature, rtol=1e-6, atol=1e-8)


def test_a_jacobian_has_a_row_for_each_output():
    np.testing.assert_allclose(value(t.Derivative(t.Mul(t.Slice(A, 1, 2, 1, n), v), v), floats), A0[:2])


def test_nested_derivatives_by_one_variable_keep_their_directions_apart():
    a, b = t.Var("a"), t.Var("b")
    inner = t.At(t.Derivative(t.Add(a, b), b), b, a)
    assert value(t.Derivative(t.Mul(a, inner), a), precise) == 1


def test_a_gradient_taken_at_a_point_differs_from_the_gradient_of_the_substitution():
    square, doubled = t.Inner(v, v), t.Mul(t.Constant(2), v)
    np.testing.assert_allclose(value(t.At(t.Derivative(square, v), v, doubled), floats), 4 * V0)
    np.testing.assert_allclose(value(t.Derivative(t.At(square, v, doubled), v), floats), 8 * V0)


def test_a_derivative_by_a_column_leaves_the_others_alone():
    np.testing.assert_allclose(value(t.Derivative(t.Inner(A, X), t.column(X, 2)), precise), A0[:, 1:2])


def test_a_derivative_by_a_defined_name_holds_its_ingredients_still():
    y = t.Named("y", t.Mul(A, v))
    np.testing.assert_allclose(value(t.Derivative(t.Inner(y, t.Add(y, v)), y), floats), 2 * A0 @ V0 + V0)
