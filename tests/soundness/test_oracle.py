"""The oracle against autograd and NumPy, and the generator against the term language."""

import random

import autograd
import autograd.numpy as np
import pytest
import sympy

from derivation import terms as t
from tests.soundness import oracle, probability
from tests.soundness.arithmetic import Undefined
from tests.soundness.cases import case
from tests.soundness.generator import OPERATORS, number
from tests.soundness.shrinking import shrink

n = sympy.Symbol("n")
X = t.Var("X", n, n)
GRAM = t.Add(t.Mul(X, t.Transpose(X)), t.Identity(n))


def gram(x):
    return x @ x.T + np.eye(3)


@pytest.mark.parametrize(
    ("term", "function"),
    [
        (t.Apply("log", t.Det(GRAM)), lambda x: np.linalg.slogdet(gram(x))[1]),
        (t.Trace(t.Mul(t.Inverse(GRAM), X)), lambda x: np.trace(np.linalg.inv(gram(x)) @ x)),
        (t.Norm(t.Apply("tanh", t.Kron(X, X)), "F"), lambda x: np.linalg.norm(np.tanh(np.kron(x, x)))),
        (t.entry(t.Softmax(t.Vec(X)), 2), lambda x: np.exp(x[1, 0]) / np.sum(np.exp(x))),
    ],
)
def test_values_and_gradients_agree_with_autograd(term, function):
    point = oracle.Point(random.Random(0), {n: 3}, {}, spread=2)
    x = point.value(X).astype(float)
    assert float(point.value(term)[0, 0]) == pytest.approx(function(x))
    assert point.value(t.Derivative(term, X)).astype(float) == pytest.approx(autograd.grad(function)(x))


@pytest.mark.parametrize(("kind", "order"), [("2", 2), ("F", "fro"), ("1", 1), ("inf", np.inf), ("nuclear", "nuc")])
def test_norms_agree_with_numpy(kind, order):
    point = oracle.Point(random.Random(1), {n: 3}, {})
    assert float(point.value(t.Norm(X, kind))[0, 0]) == pytest.approx(
        np.linalg.norm(point.value(X).astype(float), order)
    )


@pytest.mark.parametrize("term", [t.Inverse(t.Ones(n, n)), t.Apply("log", number(-1)), t.entry(X, n + 1)])
def test_what_does_not_exist_has_no_value(term):
    with pytest.raises(Undefined):
        oracle.Point(random.Random(0), {n: 2}, {}).value(term)


def test_the_generator_and_the_oracle_know_every_operator():
    kinds = {kind for name in t.__all__ if isinstance(kind := getattr(t, name), type) and issubclass(kind, t.Term)}
    operators = kinds - {
        t.Term,
        t.Unary,
        t.Binary,
        t.Optimum,
        t.Largest,
        t.Spectrum,
        t.Nonstrict,
        *t.Nonstrict.__subclasses__(),
    }
    of_densities = {t.Density, t.Total, t.Mean}  # probability.py makes these, and its own oracle evaluates each case
    assert of_densities <= {type(own) for seed in range(16) for own in t.subterms(probability.case(seed)[0].goal)}
    assert operators - of_densities <= {*oracle.OF_VALUES, *oracle.IN_SCOPE}
    leaves = {t.Var, t.Constant, t.Identity, t.Zeros, t.Ones}
    listed = {t.ConditionalExpectation}  # test_random_probability.py has a list of claims about it
    assert operators - of_densities - {row[0] for row in OPERATORS} == leaves | listed


def test_a_false_claim_comes_with_its_counterexample():
    for made in map(case, range(1, 40, 2)):
        assert not made.truth
        assert all(made.counterexample.holds(fact.proposition) for fact in made.claim.facts)
        assert not made.counterexample.holds(made.claim.goal)


def test_shrinking_keeps_a_claim_false():
    made = max(map(case, range(1, 20, 2)), key=lambda made: len(t.subterms(made.claim.goal)))
    small = shrink(made, lambda claim: True)
    assert len(t.subterms(small.claim.goal)) < len(t.subterms(made.claim.goal))
    assert not small.counterexample.holds(small.claim.goal)
