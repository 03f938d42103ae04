"""Unknown functions, chance, families, limits, and the counterexamples that come out."""

import contextlib
import io
import json
from fractions import Fraction

import numpy as np
import pytest
import sympy

from derivation import terms as t
from derivation.judges.crosscheck import (
    Agreement,
    Counterexample,
    Undecided,
    crosscheck,
    drawing,
    numpy_code,
    screen,
    shrink,
    solving,
)
from derivation.meaning import read_claim
from derivation.terms import Add, Constant, Covariance, Derivative, Expectation, Mul, Transpose, equal, minus
from tests.soundness.cases import case

n, m, c, i, j, k = sympy.symbols("n m c i j k")
A, Q, R, S = (t.Var(name, n, n) for name in "AQRS")
u, v, w, x, y = (t.Var(name, n, 1) for name in "uvwxy")
a, b = t.Var("a"), t.Var("b")
ZERO, ORIGIN, NOTHING = Constant(0), t.Zeros(n, 1), t.Zeros(n, n)


def claim(goal, *facts):
    return t.Claim(goal, tuple(map(t.Fact, facts)))


def outer(left, right):
    return Mul(left, Transpose(right))


def f(*arguments, name="f"):
    return t.Opaque(name, 1, 1, arguments)


def phi(operand, order=0):
    return t.Activation("phi", order, operand)


def log(operand):
    return t.Apply("log", operand)


def member(name, index, rows=n):
    return t.Var(name, rows, 1, (index,))


def every(body, *indices, high=c):
    for index in indices:
        body = t.ForAll(body, index, 1, high)
    return body


RANDOM = t.Random(x), t.Random(y), t.Random(w)
NOISE = (*RANDOM, equal(Expectation(w), ORIGIN), equal(Expectation(outer(w, w)), Q))
STEP = equal(y, Add(Mul(A, x), w))
PREDICTED = equal(Covariance(y, y), Add(Mul(A, Covariance(x, x), Transpose(A)), Q))
MEAN = t.Div(t.Sum(member("x", k), k, 1, m), Constant(m))
SAMPLE = every(t.Normal(member("x", k), u, S), k, high=m)
MEAN_VARIES_LESS = equal(Covariance(MEAN, MEAN), t.Div(S, Constant(m)))
BASIS = every(equal(t.Inner(member("b", i), member("b", j)), t.Delta(i, j)), i, j)
EIGEN = every(equal(Mul(S, member("b", i)), Mul(member("l", i, 1), member("b", i))), i)
SPECTRAL = equal(S, t.Sum(Mul(member("l", i, 1), outer(member("b", i), member("b", i))), i, 1, c))
RECURRENCE = every(equal(member("h", k), t.Apply("tanh", Mul(A, member("h", k - 1)))), k, high=m)
UNCORRELATED = t.Normal(w, ORIGIN, Q), t.Normal(v, ORIGIN, R), equal(Expectation(outer(w, v)), NOTHING)
SPREAD = Expectation(outer(Add(v, w), Add(v, w)))

TRUE = {
    "chain rule": claim(equal(Derivative(f(Mul(A, x)), x), Mul(Transpose(A), t.At(Derivative(f(y), y), y, Mul(A, x))))),
    "activation": claim(equal(Derivative(phi(Mul(A, x)), x), Mul(t.Diag(phi(Mul(A, x), 1)), A))),
    "log of densities": claim(equal(log(Mul(f(x), f(y, name="g"))), Add(log(f(x)), log(f(y, name="g"))))),
    "fact about densities": claim(
        equal(log(f(x, y, name="joint")), Add(log(f(x)), log(f(y)))), equal(f(x, y, name="joint"), Mul(f(x), f(y)))
    ),
    "stationary point": claim(equal(Derivative(Mul(f(x), f(x)), x), ORIGIN), equal(Derivative(f(x), x), ORIGIN)),
    "independent": claim(equal(Covariance(x, y), NOTHING), t.Independent(x, y)),
    "prediction": claim(PREDICTED, *NOISE, STEP, t.Independent(x, w)),
    "prediction, uncorrelated": claim(PREDICTED, *NOISE, STEP, equal(Expectation(outer(x, w)), NOTHING)),
    "white noise": claim(
        equal(Expectation(t.Inner(w, w)), Constant(n)), t.Random(w), equal(Expectation(outer(w, w)), t.Identity(n))
    ),
    "uncorrelated Gaussians": claim(equal(SPREAD, Add(Q, R)), *UNCORRELATED),
    "sample mean": claim(MEAN_VARIES_LESS, SAMPLE, t.Independent(member("x", k))),
    "Jensen": claim(t.Relation("<=", t.Apply("exp", Expectation(a)), Expectation(t.Apply("exp", a))), t.Random(a)),
    "affine Gaussian": claim(
        t.Normal(y, Mul(A, u), Mul(A, S, Transpose(A))), t.Normal(x, u, S), t.Random(y), equal(y, Mul(A, x))
    ),
    "a mean follows its parameter": claim(equal(Derivative(Expectation(x), u), t.Identity(n)), t.Normal(x, u, S)),
    "a score has mean zero": claim(
        equal(Expectation(Derivative(t.Inner(minus(x, u), minus(x, u)), u)), ORIGIN), t.Normal(x, u, S)
    ),
    "spectral theorem": claim(SPECTRAL, BASIS, EIGEN, equal(Constant(c), Constant(n))),
    "recurrence": claim(t.Relation("<=", t.Norm(member("h", m), "inf"), Constant(1)), RECURRENCE),
    "premise under an index": claim(
        every(t.Implies(equal(member("b", i), ORIGIN), equal(Mul(A, member("b", i)), ORIGIN)), i)
    ),
    "premise about indices": claim(
        every(t.Implies(t.Relation("!=", Constant(i), Constant(j)), equal(t.entry(A, i, j), ZERO)), i, j, high=n),
        t.Is("diagonal", A),
    ),
    "triangular": claim(t.Is("lower triangular", t.Inverse(A)), t.Is("lower triangular", A)),
    "rank one": claim(equal(Mul(A, A), Mul(t.Trace(A), A)), equal(t.Rank(A), Constant(1))),
}

FALSE = {
    "functions are not linear": claim(equal(f(Add(x, y)), Add(f(x), f(y)))),
    "functions are not symmetric": claim(equal(f(x, y), f(y, x))),
    "functions may be negative": claim(equal(t.Apply("sqrt", Mul(f(x), f(x))), f(x))),
    "a derivative is not the function": claim(equal(Derivative(phi(x), x), t.Diag(phi(x)))),
    "dependent": claim(equal(Covariance(x, y), NOTHING), *RANDOM),
    "a whole family is random": claim(equal(Expectation(member("x", 2)), member("x", 2)), t.Random(member("x", 1))),
    "independence is not transitive": claim(equal(Covariance(x, y), NOTHING), t.Independent(x, w), t.Independent(w, y)),
    "uncorrelated is not independent": claim(
        equal(Covariance(Mul(a, a), b), ZERO), t.Random(a), t.Random(b), equal(Covariance(a, b), ZERO)
    ),
    "prediction with dependent noise": claim(PREDICTED, *NOISE, STEP),
    "correlated Gaussians": claim(equal(SPREAD, Add(Q, R)), *UNCORRELATED[:2]),
    "a Gaussian may depend on the rest": claim(equal(Covariance(x, y), NOTHING), t.Normal(x, u, S), t.Random(y)),
    "dependent sample": claim(MEAN_VARIES_LESS, SAMPLE),
    "not every variable is Gaussian": claim(t.Normal(x, Expectation(x), Covariance(x, x)), t.Random(x)),
    "too few eigenvectors": claim(SPECTRAL, BASIS, EIGEN),
    "recurrence": claim(equal(member("h", m), member("h", 1)), RECURRENCE),
    "premise under an index": claim(
        every(t.Implies(equal(Mul(A, member("b", i)), ORIGIN), equal(member("b", i), ORIGIN)), i)
    ),
    "relu of a ball is exactly zero": claim(
        equal(t.Apply("sign", t.Apply("relu", t.Apply("tanh", a))), t.Apply("sign", t.Apply("tanh", a)))
    ),
    "a sign may be zero": claim(equal(t.Power(t.Apply("sign", Add(Constant(7 / n), a)), Constant(2)), Constant(1))),
    "a rank may drop": claim(equal(t.Rank(Add(A, Mul(Constant(17), t.Identity(n)))), Constant(n))),
    "one exact tie among balls": claim(
        t.Relation("<", t.Apply("cos", t.Identity(n)), t.Ones(n, n)), t.Relation(">", Constant(n), Constant(1))
    ),
    "a strict bound that is tight at size one": claim(
        t.Relation(">", Add(Constant(n), t.Inner(Mul(A, Q), Mul(A, Q))), Mul(Constant(2), t.Trace(Mul(A, Q))))
    ),
    "one factor of a rank is zero": claim(equal(t.Rank(Mul(a, a, t.Div(A, Q))), t.Rank(t.Div(A, Q)))),
    "invertible": claim(t.Is("invertible", Add(A, t.Identity(n)))),
    "unequal": claim(t.Relation("!=", Mul(Constant(7), a), Constant(3))),
    "by a column": claim(equal(Derivative(t.Inner(A, A), t.column(A, 1)), t.column(A, 1))),
    "by a member": claim(every(equal(Derivative(t.Inner(MEAN, u), member("x", j)), u), j, high=m)),
    "by a name": claim(equal(Derivative(t.Inner(z := t.Named("z", Mul(A, x)), z), z), z)),
    "at a point": claim(equal(t.At(Derivative(t.Inner(x, x), x), x, y), y)),
    "spectra": claim(equal(t.Eigenvalue(t.MatrixExp(S), 1), t.Norm(t.Power(S, Constant(sympy.S.Half)), "2"))),
}


@pytest.mark.parametrize("name", TRUE)
def test_true_claims_are_confirmed(name):
    outcome = crosscheck(TRUE[name], seed=0)
    assert isinstance(outcome, Agreement)
    assert outcome.confirmed
    assert screen(TRUE[name], seed=0) is not False


def assert_code_shows_both_sides(false_claim, found):
    space, printed = {}, io.StringIO()
    with contextlib.redirect_stdout(printed):
        exec(numpy_code(false_claim, found), space)  # noqa: S102
    assert printed.getvalue().startswith("lhs =")
    for side, value in (("lhs", found.lhs), ("rhs", found.rhs)):
        outcomes = np.reshape(value.numbers, (-1, np.size(space[side])))
        assert np.isclose(np.ravel(space[side]), outcomes, rtol=1e-4, atol=1e-4).all(axis=1).any()


@pytest.mark.parametrize(
    "false_claim",
    [*FALSE.values(), *(case(number).claim for number in range(1, 80, 2))],
    ids=[*FALSE, *range(1, 80, 2)],
)
def test_false_claims_have_counterexamples_that_numpy_reproduces(false_claim):
    found = crosscheck(false_claim, seed=0)
    assert isinstance(found, Counterexample)
    small = shrink(false_claim, found, seed=0)
    assert sum(dict(small.sizes).values()) <= sum(dict(found.sizes).values())
    for example in (found, small):
        json.dumps(example.as_json(), allow_nan=False)
        assert_code_shows_both_sides(false_claim, example)


def test_a_shrunk_counterexample_is_small_exact_and_meets_the_facts():
    oblique = claim(equal(Transpose(A), A), equal(Mul(A, A), A))
    small = shrink(oblique, crosscheck(oblique, seed=0), seed=0)
    matrix = np.array(small.as_json()["A"])
    assert small.exact
    assert small.sizes == (("n", 2),)
    assert matrix.dtype == int
    assert np.abs(matrix).max() <= 2
    assert (matrix @ matrix == matrix).all()
    assert small.lhs.numbers == matrix.T.tolist() != small.rhs.numbers


def test_a_counterexample_names_its_indices():
    found = crosscheck(claim(every(equal(t.Inner(member("b", i), member("b", j)), ZERO), i, j), BASIS), seed=0)
    assert dict(found.indices)["i"] == dict(found.indices)["j"]
    assert (found.lhs.text, found.rhs.text) == ("1", "0")
    assert "b_{1}" in found.as_json()


def test_exact_text_keeps_what_floats_lose():
    found = crosscheck(claim(equal(Add(a, Constant(sympy.Rational(1, 10**18))), a)), seed=0)
    assert Fraction(found.lhs.text) - Fraction(found.rhs.text) == Fraction(1, 10**18)


@pytest.mark.parametrize("name", [r"\lambda", "np", r"\hat{x}'", "2", "数", "x\nimport os#", '"'])
def test_any_name_becomes_an_identifier(name):
    named = claim(equal(t.Var(name, n, 1), Add(t.Var(name + " ", n, 1), x)))
    assert_code_shows_both_sides(named, crosscheck(named, seed=0))


def test_the_outcome_does_not_depend_on_what_was_asked_before():
    eigen = claim(equal(t.Inner(u, u), a), equal(Mul(Transpose(A), A, u), Mul(a, u)))
    looks = screen(eigen, seed=3), crosscheck(eigen, seed=3)
    drawing._solution.cache_clear()
    assert (crosscheck(eigen, seed=3), screen(eigen, seed=3)) == looks[::-1]
    assert crosscheck(eigen, seed=4) != looks[1]


def test_a_proved_claim_is_still_refuted_or_found_vacuous():
    assert isinstance(crosscheck(claim(equal(Mul(A, S), Mul(S, A))), seed=0, proved=True), Counterexample)
    assert crosscheck(claim(equal(x, x), equal(t.Inner(x, x), Constant(-1))), seed=0, proved=True).vacuous
    assert crosscheck(claim(equal(x, x)), seed=0, proved=True) == Agreement(2, confirmed=False)


@pytest.mark.parametrize(
    "facts",
    [
        (equal(x, ORIGIN), equal(t.Norm(x, "2"), Constant(1))),
        (t.Relation(">", f(x), a), t.Relation(">=", a, f(x))),
        (BASIS, every(equal(t.Inner(member("b", i), member("b", j)), ZERO), i, j)),
    ],
)
def test_plain_contradictions_are_seen_without_a_search(facts, monkeypatch):
    monkeypatch.setattr(solving.System, "solve", lambda *_: pytest.fail("the solver was asked"))
    assert crosscheck(claim(equal(x, x), *facts), seed=0).vacuous


def test_a_fact_about_a_log_density_is_met_at_a_first_look():
    stated = equal(log(f(x)), minus(Constant(-40), t.Inner(x, x)))
    assert screen(claim(stated, stated), seed=0)


def test_sizes_are_fitted_to_a_range_that_picks_columns():
    columns = t.Sum(t.column(t.Var("X", n, c), i), i, 1, m)
    assert screen(claim(equal(t.Div(columns, Constant(m)), t.Div(columns, Constant(2)))), seed=0) is False


def test_nested_indices_do_not_share_values_that_differ():
    swapped = t.Sum(t.Sum(Mul(member("p", i, 1), Constant(j)), j, 1, n), i, 1, m)
    shadowed = t.Sum(Mul(member("p", i, 1), t.Sum(Constant(i), i, 1, n)), i, 1, m)
    assert isinstance(crosscheck(claim(equal(swapped, shadowed)), seed=0), Agreement)


def test_a_claim_that_exists_only_at_size_one_is_not_tested():
    outcome = crosscheck(claim(equal(Mul(t.Inverse(outer(x, x)), x), t.Div(x, t.Inner(x, x)))), seed=0)
    assert "only where every size is 1" in outcome.reason


def test_an_inequality_that_fails_by_less_than_floats_show_is_not_tested():
    nearly = Mul(Constant(1 + sympy.Rational(1, 10**12)), R)
    bound = Add(t.Norm(A, "inf"), t.Norm(minus(Q, nearly), "inf"))
    assert not isinstance(crosscheck(claim(t.Relation("<=", t.Norm(minus(Q, R), "inf"), bound)), seed=0), Agreement)


def test_cubature_refutes_nothing_but_polynomials():
    half = Constant(sympy.S.Half)
    lognormal = claim(equal(Expectation(t.Apply("exp", a)), t.Apply("exp", half)), t.Normal(a, ZERO, Constant(1)))
    assert isinstance(crosscheck(lognormal, seed=0), Agreement)  # one Gaussian is integrated against its density
    b = t.Var("b")
    laws = (t.Normal(each, ZERO, Constant(1)) for each in (a, b))
    of_two = claim(equal(Expectation(t.Apply("exp", t.Add(a, b))), t.Apply("exp", Constant(1))), *laws)
    assert "polynomials" in crosscheck(of_two, seed=0).reason
    assert screen(of_two, seed=0) is None


LARGE = [r"W \in \mathbb{R}^{50000 \times 784}", r"x \in \mathbb{R}^{784}"]


def test_large_stated_sizes_are_tried_at_small_ones():
    assert isinstance(crosscheck(read_claim(r"\|W x\|^2 = x^T W^T W x", let=LARGE), seed=0), Agreement)


@pytest.mark.parametrize(
    ("text", "assume"),
    [(r"\|W x\|^2 = x^T x", []), ("x = x", ["W W^T = I"]), ("9^{9^{9^9}} = 1", []), (r"\sum_{i=1}^{5000} i = 1", [])],
)
def test_what_is_too_large_is_refused_by_name(text, assume):
    outcome = crosscheck(read_claim(text, let=LARGE, assume=assume), seed=0)
    assert isinstance(outcome, Undecided)
    assert "limit of" in outcome.reason


def test_nested_sums_and_long_chains_of_inverses_end():
    deep, chain = a, A
    for level in range(25):
        index = sympy.Symbol(f"i{level}")
        deep = t.Sum(Mul(member("p", index, 1), deep), index, 1, n)
        chain = t.Named(f"P{level}", t.Inverse(Add(Mul(chain, S, chain), A)))
    assert isinstance(crosscheck(claim(equal(deep, a)), seed=0), Counterexample)
    assert isinstance(crosscheck(claim(equal(chain, A)), seed=0), Counterexample)
