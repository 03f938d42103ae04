"""Each row of the table of named laws, against scipy.stats."""

from math import inf

import numpy as np
import pytest
import sympy
from scipy import stats

from derivation import terms as t
from derivation.judges.crosscheck.evaluate import environment_at
from derivation.judges.crosscheck.limits import Meter
from derivation.judges.crosscheck.points import Point
from derivation.judges.crosscheck.styles import TYPICAL, Draw
from derivation.terms.distributions import LAWS, law_of
from numeric import floats, precise

MEAN, SPREAD, SHARES = [0.5, -1], [[2, 0.5], [0.5, 1]], [0.25, 0.125, 0.625]
CASES = [
    # the law, its parameters, a point, and SciPy's own
    ("normal", (1.5, 4), 0.25, stats.norm(1.5, 2)),
    ("normal", (MEAN, SPREAD), [1, 0.25], stats.multivariate_normal(MEAN, SPREAD)),
    ("bernoulli", (0.25,), 1, stats.bernoulli(0.25)),
    ("binomial", (7, 0.25), 2, stats.binom(7, 0.25)),
    ("categorical", (SHARES,), [0, 1, 0], stats.multinomial(1, SHARES)),
    ("multinomial", (6, SHARES), [1, 2, 3], stats.multinomial(6, SHARES)),
    ("poisson", (2.5,), 4, stats.poisson(2.5)),
    ("geometric", (0.25,), 3, stats.geom(0.25)),
    ("failures", (0.25,), 3, stats.nbinom(1, 0.25)),
    ("equally-likely", (2, 7), 3, stats.randint(2, 8)),
    ("uniform", (-1, 2.5), 0.5, stats.uniform(-1, 3.5)),
    ("exponential", (4,), 0.75, stats.expon(scale=0.25)),
    ("laplace", (1, 2.5), -0.5, stats.laplace(1, 2.5)),
    ("gamma", (2.5, 4), 0.75, stats.gamma(2.5, scale=0.25)),
    ("chi-squared", (5,), 1.5, stats.chi2(5)),
    ("beta", (2.5, 4), 0.25, stats.beta(2.5, 4)),
    ("dirichlet", ([1.5, 2, 4],), SHARES, stats.dirichlet([1.5, 2, 4])),
    ("student", (5, 1, 4), 0.25, stats.t(5, 1, 2)),
    ("wishart", (SPREAD, 5), [[3, 1], [1, 2]], stats.wishart(5, SPREAD)),
]


def term(numbers):
    if np.ndim(numbers) == 0:
        return t.Constant(sympy.Rational(numbers))
    return t.Block(*([term(each) for each in np.atleast_1d(row)] for row in numbers))


def value(node):
    with precise.working_precision():
        return np.squeeze(floats.convert(environment_at(Point({}, Draw(0, TYPICAL)), precise, Meter(inf))(node)))


def moment(frozen, *names):
    found = next(getattr(frozen, name) for name in names if hasattr(frozen, name))
    return found() if callable(found) else found


def test_every_law_has_a_case():
    assert {name for name, *_ in CASES} == set(LAWS)


@pytest.mark.parametrize(("name", "parameters", "point", "frozen"), CASES, ids=[case[0] for case in CASES])
def test_a_law_has_the_density_the_moments_and_the_support_that_scipy_gives_it(name, parameters, point, frozen):
    law, values = LAWS[name], list(map(term, parameters))
    density = law.at(term(point), *values)
    assert law_of(density) is law
    assert value(density) == pytest.approx((frozen.pmf if hasattr(frozen, "pmf") else frozen.pdf)(point))
    assert value(law.mean(*values)) == pytest.approx(np.array(moment(frozen, "mean")))
    if law.covariance:
        assert value(law.covariance(*values)) == pytest.approx(np.array(moment(frozen, "cov", "var")))
    if np.ndim(point) == 0:
        assert not law.below or value(law.below(term(point), *values)) == pytest.approx(frozen.cdf(point))
        support = law.support(*values)
        ends = [end if own is None else value(own) for own, end in ((support.low, -inf), (support.high, inf))]
        assert (ends, support.is_whole) == (list(frozen.support()), hasattr(frozen, "pmf"))


def test_a_student_vector_has_the_density_that_scipy_gives_it():
    density = LAWS["student"].at(term([1, 0.25]), term(5), term(MEAN), term(SPREAD))
    assert value(density) == pytest.approx(stats.multivariate_t(MEAN, SPREAD, df=5).pdf([1, 0.25]))
