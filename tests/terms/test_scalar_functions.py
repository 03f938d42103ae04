"""The table of scalar functions and the splitting of complex terms, against SciPy and NumPy."""

from math import inf

import numpy as np
import pytest
import scipy.linalg
import scipy.special as sp
import sympy
from flint import fmpq

from derivation import terms as t
from derivation.judges.crosscheck.evaluate import environment_at
from derivation.judges.crosscheck.limits import Meter
from derivation.judges.crosscheck.points import Key, Point
from derivation.judges.crosscheck.styles import TYPICAL, Draw
from derivation.terms.complex_numbers import Splitting
from numeric import floats, precise

REFERENCES = {
    **{name: getattr(np, name, None) for name in t.SCALAR_FUNCTIONS},
    **{name: getattr(sp, name) for name in ("gamma", "digamma", "beta", "erf", "erfc", "logit", "factorial")},
    "arsinh": np.arcsinh,
    "arcosh": np.arccosh,
    "artanh": np.arctanh,
    "Phi": sp.ndtr,
    "lgamma": sp.gammaln,
    "sigmoid": sp.expit,
    "binomial": sp.binom,
    "relu": lambda x: max(x, 0),
    "softplus": lambda x: np.logaddexp(0, x),
    "cot": lambda x: 1 / np.tan(x),
    "sec": lambda x: 1 / np.cos(x),
    "csc": lambda x: 1 / np.sin(x),
    "coth": lambda x: 1 / np.tanh(x),
    "sech": lambda x: 1 / np.cosh(x),
    "csch": lambda x: 1 / np.sinh(x),
    "arccot": lambda x: np.arctan(1 / x),
    "arcsec": lambda x: np.arccos(1 / x),
    "arccsc": lambda x: np.arcsin(1 / x),
    "trigamma": lambda x: sp.polygamma(1, x),
}
X = t.Var("x")


def value(term, values):
    exact = {
        Key(name, (), *matrix.shape): np.frompyfunc(lambda entry: fmpq(*float(entry).as_integer_ratio()), 1, 1)(matrix)
        for name, matrix in values.items()
    }
    with precise.working_precision():
        return environment_at(Point({"n": 3}, Draw(0, TYPICAL), exact), floats, Meter(inf))(term)


@pytest.mark.parametrize("name", t.SCALAR_FUNCTIONS)
def test_a_function_has_its_value_and_its_slope(name):
    function, point = t.SCALAR_FUNCTIONS[name], 1.5 if name in ("arcosh", "arcsec", "arccsc") else 0.625
    others = [0.25] * (function.arity - 1)
    term, at = t.scalar_function(name, X, *[t.Constant(sympy.Rational(1, 4))] * len(others)), {"x": np.array([[point]])}
    assert value(term, at).item() == pytest.approx(REFERENCES[name](point, *others))
    if function.slope:
        assert value(function.slope(X, term), at).item() == pytest.approx(value(t.Derivative(term, X), at).item())


n = sympy.Symbol("n")
A, B = t.Var("A", n, n), t.Var("B", n, n)
Z = t.entry(A, 1, 2)


@pytest.mark.parametrize(
    ("term", "reference"),
    [
        (t.Mul(A, t.Transpose(t.Apply("conj", B))), lambda a, b: a @ b.conj().T),
        (t.Inverse(t.Add(A, B)), lambda a, b: np.linalg.inv(a + b)),
        (t.PseudoInverse(t.Slice(A, 1, 2, 1, n)), lambda a, b: np.linalg.pinv(a[:2])),
        (t.MatrixExp(A), lambda a, b: scipy.linalg.expm(a)),
        (t.Power(A, t.Constant(n)), lambda a, b: a @ a @ a),
        (t.Det(A), lambda a, b: np.linalg.det(a)),
        (t.Det(t.Slice(A, 1, 2, 1, 2)), lambda a, b: np.linalg.det(a[:2, :2])),
        (t.Kron(A, B), np.kron),
        (t.Div(A, B), np.divide),
        (t.Inner(A, B), np.vdot),
        (t.Apply("sin", Z), lambda a, b: np.sin(a[0, 1])),
        (t.Apply("cos", t.Mul(t.Constant(2 + sympy.I), Z)), lambda a, b: np.cos((2 + 1j) * a[0, 1])),
        (t.Apply("exp", A), lambda a, b: np.exp(a)),
        *(
            (t.Norm(A, kind), lambda a, b, order=order: np.linalg.norm(a, order))
            for kind, order in {"2": 2, "F": "fro", "1": 1, "inf": inf, "nuclear": "nuc"}.items()
        ),
    ],
)
def test_a_complex_term_is_split_into_its_parts(term, reference):
    a, b, c, d = np.random.default_rng(0).normal(size=(4, 3, 3))
    parts = {r"\Re A": a, r"\Im A": b, r"\Re B": c, r"\Im B": d}
    real, imaginary = (value(part, parts) for part in Splitting({"A", "B"}).pair(term))
    np.testing.assert_allclose(real + 1j * imaginary, np.atleast_2d(reference(a + 1j * b, c + 1j * d)), atol=1e-9)
