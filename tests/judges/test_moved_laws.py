"""A moment changes with the parameters of its law, although it does not mention them."""

import pytest

from derivation import terms as t
from derivation.judges import judge
from derivation.judges.proof import prove

x, y, e, mu, m, s, c = map(t.Var, ("x", "y", "e", r"\mu", "m", "s", "c"))
ZERO, ONE, TWO = map(t.Constant, range(3))
MEAN, SQUARE = t.Expectation(x), t.Expectation(t.Mul(x, x))
GAUSSIAN = t.Normal(x, mu, t.Power(s, TWO))


def claim(goal, *facts):
    return t.Claim(goal, tuple(map(t.Fact, facts)))


def is_flat(term, by=mu):
    return t.equal(t.Derivative(term, by), ZERO)


FALSE = [
    claim(is_flat(MEAN), GAUSSIAN),
    claim(t.Relation("<=", t.Derivative(SQUARE, mu), t.Constant(100)), GAUSSIAN),
    claim(is_flat(t.Covariance(x, x), s), GAUSSIAN),
    claim(t.Implies(GAUSSIAN, is_flat(MEAN))),
    claim(t.equal(t.At(MEAN, mu, ZERO), MEAN), GAUSSIAN),
    claim(t.equal(t.Differential(MEAN, mu, c), ZERO), GAUSSIAN),
    claim(is_flat(t.Expectation(y)), GAUSSIAN, t.Normal(y, x, ONE)),
    claim(is_flat(MEAN), t.Random(x), t.Random(e), t.equal(x, t.Add(mu, e))),
    claim(is_flat(MEAN), t.Random(x), t.equal(MEAN, mu)),
    claim(t.Implies(t.equal(MEAN, mu), is_flat(MEAN)), t.Random(x)),
    claim(is_flat(MEAN), t.Normal(x, m, ONE), t.equal(m, t.Mul(TWO, mu))),
    claim(t.UpToConstant(SQUARE, ZERO, (mu,)), GAUSSIAN),
]


@pytest.mark.parametrize("false", FALSE)
def test_a_law_is_never_held_still(false):
    assert prove(false) is None
    assert not judge(false, seed=0).passed


def test_a_written_law_is_followed():
    assert judge(claim(t.equal(t.Derivative(SQUARE, mu), t.Mul(TWO, mu)), GAUSSIAN), seed=0).passed
    assert judge(claim(is_flat(MEAN), GAUSSIAN), seed=0).failed


def test_a_law_that_is_known_only_by_a_moment_accuses_nothing():
    judgement = judge(claim(t.equal(t.Derivative(MEAN, mu), ONE), t.Random(x), t.equal(MEAN, mu)), seed=0)
    assert not judgement.failed
    assert "the law of x" in judgement.reason


def test_a_derivative_by_what_no_law_depends_on_is_still_proved():
    slope = t.Derivative(t.Expectation(t.Power(t.minus(x, c), TWO)), c)
    assert judge(claim(t.equal(slope, t.Mul(TWO, t.minus(c, mu))), GAUSSIAN), seed=0).proof
    assert judge(claim(t.Iff(t.equal(slope, ZERO), t.equal(c, MEAN)), t.Random(x)), seed=0).proof
