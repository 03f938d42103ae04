"""Special functions, integrals and sums, against SciPy and closed forms."""

import numpy as np
import pytest
import scipy.special
from flint import arb, fmpq

from numeric import extrapolation, floats, precise, quadrature
from numeric.arrays import Imprecise, Undefined
from numeric.dual import Dual
from numeric.functions import entrywise, power, reciprocal
from numeric.special import special


@pytest.fixture(autouse=True)
def _precision():
    with precise.working_precision():
        yield


def one(value):
    return precise.filled(1, 1, fmpq(value) if isinstance(value, int) else value)


@pytest.mark.parametrize(
    ("name", "value", "slope"),
    [
        ("gamma", scipy.special.gamma, lambda x: scipy.special.gamma(x) * scipy.special.digamma(x)),
        ("digamma", scipy.special.digamma, lambda x: scipy.special.polygamma(1, x)),
        ("erf", scipy.special.erf, lambda x: 2 / np.sqrt(np.pi) * np.exp(-x * x)),
        ("arcsin", np.arcsin, lambda x: 1 / np.sqrt(1 - x * x)),
    ],
)
def test_a_special_function_and_its_slope(name, value, slope):
    x = np.array([[0.3, 0.8]])
    found = special(name, Dual(1, x, np.ones((1, 2))))
    np.testing.assert_allclose(found.value, value(x))
    np.testing.assert_allclose(found.slope, slope(x))


def test_a_pole_has_no_value():
    with pytest.raises(Undefined):
        special("gamma", one(-2))
    assert np.isnan(special("gamma", np.array([[-2.0]]))).all()


@pytest.mark.parametrize(
    ("function", "low", "high", "value"),
    [
        (lambda x: x * x, 0, 3, lambda: arb(9)),
        (lambda x: power(x, one(fmpq(-1, 2))), 0, 1, lambda: arb(2)),
        (lambda x: entrywise("log", x), 0, 1, lambda: arb(-1)),
        (lambda x: reciprocal(x * x + 1), None, None, arb.pi),
        (lambda x: entrywise("exp", -(x - 2) * (x - 2) * 400), None, None, lambda: arb.pi().sqrt() / 20),
        (lambda x: entrywise("exp", x), None, 0, lambda: arb(1)),
    ],
    ids=["polynomial", "root", "logarithm", "heavy tails", "narrow peak", "half line"],
)
def test_an_integral_is_a_narrow_ball_round_its_value(function, low, high, value):
    ends = (None if end is None else one(end) for end in (low, high))
    ball = quadrature.integrate(function, *ends, precise, 2).item()
    assert ball.overlaps(value())
    assert ball.rad() < 1e-19


@pytest.mark.parametrize(
    ("function", "low", "high"),
    [(reciprocal, 0, 1), (reciprocal, 1, None), (lambda x: x, None, None), (lambda x: entrywise("sin", x), 0, None)],
)
def test_a_divergent_integral_has_no_value(function, low, high):
    with pytest.raises(Undefined):
        quadrature.integrate(function, *(None if end is None else one(end) for end in (low, high)), precise, 2)


def test_a_jump_that_was_not_announced_gives_no_value():
    with pytest.raises(Imprecise):
        quadrature.integrate(lambda x: entrywise("side", x - fmpq(1, 3)), one(0), one(1), precise, 2)


def test_an_end_that_moves_gives_the_integrand():
    high = Dual(1, np.array([[2.0]]), np.ones((1, 1)))
    found = quadrature.integrate(lambda x: x * x * x, np.zeros((1, 1)), high, floats, 4)
    np.testing.assert_allclose([found.value.item(), found.slope.item()], [4, 8])


@pytest.mark.parametrize("term", [lambda n: fmpq(1, n), lambda n: fmpq((-1) ** n), lambda n: fmpq(-3, 2) ** n])
def test_a_divergent_series_is_not_summed(term):
    with pytest.raises(Undefined):
        extrapolation.accelerated([one(term(n + 1)) for n in range(extrapolation.LEVIN_TERMS)])
