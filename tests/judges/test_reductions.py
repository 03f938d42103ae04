"""Steps up to a constant or a factor, and steps about optima. Each row gives the verdicts that would be right."""

import pytest
import sympy

from derivation.judges import judge, plausible
from derivation.terms import (
    Add,
    Apply,
    Claim,
    Constant,
    Div,
    Eigenvalue,
    Fact,
    ForAll,
    Identity,
    Inverse,
    Mul,
    Named,
    Neg,
    Norm,
    Optimum,
    Power,
    Product,
    Proportional,
    Relation,
    Sum,
    Trace,
    Transpose,
    UpToConstant,
    Var,
    Zeros,
    equal,
    minus,
)

m, n, c, i, k = sympy.symbols("m n c i k")
X, B, S, Q = Var("X", m, n), Var("B", n, c), Var("S", n, n), Var("Q", n, n)
y, w, x, u, z = Var("y", m), Var("w", n), Var("x", n), Var("u", n), Var("z", c)
a, s = Var("a"), Var("s")
ZERO, ONE, TWO = Constant(0), Constant(1), Constant(2)
PROVED, PASSED, REFUTED, UNREAD = {"proved"}, {"proved", "tested"}, {"refuted"}, {"unread"}
NOT_ACCUSED, NOT_PASSED = PASSED | UNREAD, REFUTED | UNREAD


def dot(left, *rest):
    return Mul(Transpose(left), *rest)


def square(vector):
    return Power(Norm(vector, "2"), TWO)


def exp(term):
    return Apply("exp", term)


def best(kind, objective, unknown, *constraints):
    return Optimum(kind, objective, (unknown,), constraints)


def member(name, rows, index):
    return Var(name, rows, 1, (index,))


RESIDUAL = minus(y, Mul(X, w))
LOSS = square(RESIDUAL)
SHORT = Add(dot(w, Transpose(X), X, w), Neg(Mul(TWO, dot(y, X, w))))
FIT = Mul(Inverse(dot(X, X)), Transpose(X), y)
UNIT, ORTHONORMAL, SYMMETRIC = equal(dot(x, x), ONE), equal(dot(B, B), Identity(c)), equal(Transpose(S), S)
FORM, KEPT = dot(x, S, x), Trace(dot(B, S, B))
LOST = square(minus(u, Mul(B, Transpose(B), u)))
NORMAL = equal(dot(X, X, w), dot(X, y))
GAP = minus(member("t", 1, i), dot(w, member("x", n, i)))
LIKELIHOOD = Product(Div(exp(Neg(Div(square(GAP), Mul(TWO, s, s)))), Apply("sqrt", Mul(TWO, s, s))), i, 1, m)
ERROR = {index: square(minus(member("x", n, index), Mul(B, member("z", c, index)))) for index in (i, k)}

CASES = {
    "a constant dropped": (UpToConstant(LOSS, SHORT, (w,)), (), PROVED),
    "a term dropped as if constant": (UpToConstant(LOSS, dot(w, Transpose(X), X, w), (w,)), (), REFUTED),
    "a solved equation does not make all constant": (
        UpToConstant(LOSS, dot(w, w), (w,)),
        (NORMAL, equal(w, u)),
        REFUTED,
    ),
    "a constant of nothing in particular": (UpToConstant(LOSS, SHORT, ()), (), PROVED),
    "a slip whatever is held constant": (UpToConstant(LOSS, Add(SHORT, dot(y, X, w)), ()), (), REFUTED),
    "a slip unless w is held constant": (UpToConstant(Add(LOSS, dot(w, w)), SHORT, ()), (), UNREAD),
    "a factor of nothing in particular": (Proportional(exp(Neg(LOSS)), exp(Neg(SHORT)), ()), (), PASSED),
    "a factor dropped": (Proportional(exp(Neg(LOSS)), exp(Neg(SHORT)), (w,)), (), PASSED),
    "a factor dropped from an exponent": (Proportional(exp(Mul(TWO, a)), exp(a), (a,)), (), REFUTED),
    "a zero factor": (Proportional(minus(a, a), a, (a,)), (), REFUTED),
    "parallel vectors": (Proportional(Mul(u, Transpose(u), w), u, ()), (), PROVED),
    "a factor that moves": (Proportional(Mul(u, Transpose(u), w), u, (w,)), (), REFUTED),
    "vectors that are not parallel": (Proportional(Mul(S, u), u, ()), (), REFUTED),
    "equal objectives": (equal(best("min", LOSS, w), best("min", Add(SHORT, dot(y, y)), w)), (), PROVED),
    "equal under the constraint": (
        equal(best("min", LOST, B, ORTHONORMAL), best("min", minus(dot(u, u), square(dot(B, u))), B, ORTHONORMAL)),
        (),
        PROVED,
    ),
    "equivalent constraints": (
        equal(best("max", FORM, x, UNIT), best("max", dot(u, S, u), u, equal(square(u), ONE))),
        (),
        PROVED,
    ),
    "other constraints": (
        equal(best("max", FORM, x, UNIT), best("max", FORM, x, equal(dot(x, x), TWO))),
        (),
        NOT_PASSED,
    ),
    "a rotation of the variable": (
        equal(best("max", dot(x, Q, S, Transpose(Q), x), x, UNIT), best("max", FORM, x, UNIT)),
        (equal(dot(Q, Q), Identity(n)),),
        PASSED,
    ),
    "a constant dropped under min": (equal(best("min", LOSS, w), best("min", SHORT, w)), (), REFUTED),
    "min of the negative is not max": (
        equal(best("min", Neg(KEPT), B, ORTHONORMAL), best("max", KEPT, B, ORTHONORMAL)),
        (),
        REFUTED,
    ),
    "min of the negative is not max, even where that is below zero": (
        equal(best("min", Add(square(x), ONE), x), best("max", Neg(Add(square(x), ONE)), x)),
        (),
        REFUTED,
    ),
    "a minimum above all that is maximised": (
        equal(best("min", Add(exp(square(x)), ONE), x), best("max", Neg(exp(square(x))), x)),
        (),
        REFUTED,
    ),
    "a minimum that meets a maximum": (equal(best("min", square(x), x), best("max", Neg(square(x)), x)), (), PASSED),
    "min of the negative is minus max": (
        equal(best("min", Neg(KEPT), B, ORTHONORMAL), Neg(best("max", KEPT, B, ORTHONORMAL))),
        (),
        PROVED,
    ),
    "different objectives with one minimum": (
        equal(best("min", square(x), x), best("min", Mul(TWO, square(minus(x, u))), x)),
        (),
        PASSED,
    ),
    "a factor under a minimum of zero": (
        equal(best("min", Norm(x, "1"), x), best("min", Mul(TWO, Norm(x, "1")), x)),
        (),
        NOT_ACCUSED,
    ),
    "argmin drops a constant": (equal(best("argmin", LOSS, w), best("argmin", SHORT, w)), (), PROVED),
    "argmin drops a size": (equal(best("argmin", Div(LOSS, Constant(m)), w), best("argmin", SHORT, w)), (), PASSED),
    "argmin squares a norm": (equal(best("argmin", Norm(RESIDUAL, "2"), w), best("argmin", SHORT, w)), (), PASSED),
    "argmin to argmax": (
        equal(best("argmin", LOST, B), best("argmax", square(dot(B, u)), B)),
        (ORTHONORMAL,),
        PROVED,
    ),
    "likelihood to least squares": (
        equal(best("argmax", LIKELIHOOD, w), best("argmin", Sum(square(GAP), i, 1, m), w)),
        (),
        PASSED,
    ),
    "argmax for argmin": (equal(best("argmax", exp(Neg(LOSS)), w), best("argmax", LOSS, w)), (), REFUTED),
    "a factor of unknown sign": (equal(best("argmin", Mul(a, LOSS), w), best("argmin", LOSS, w)), (), REFUTED),
    "a positive factor": (
        equal(best("argmin", Mul(a, LOSS), w), best("argmin", LOSS, w)),
        (Relation(">", a, ZERO),),
        PROVED,
    ),
    "a sign slip under argmin": (
        equal(best("argmin", LOSS, w), best("argmin", square(Add(y, Mul(X, w))), w)),
        (),
        REFUTED,
    ),
    "squaring what may be negative": (
        equal(best("argmin", FORM, x, UNIT), best("argmin", Power(FORM, TWO), x, UNIT)),
        (),
        NOT_PASSED,
    ),
    "unrelated objectives with one minimiser": (
        equal(best("argmin", square(x), x), best("argmin", Norm(x, "1"), x)),
        (),
        NOT_ACCUSED,
    ),
    "one member of a family": (
        ForAll(
            equal(
                best("argmin", Sum(ERROR[i], i, 1, m), member("z", c, k)), best("argmin", ERROR[k], member("z", c, k))
            ),
            k,
            1,
            m,
        ),
        (),
        PASSED,
    ),
    "least squares solved": (equal(best("argmin", LOSS, w), FIT), (), PROVED),
    "least squares solved wrongly": (equal(Named("v", best("argmin", LOSS, w)), Mul(TWO, FIT)), (), REFUTED),
    "a stationary point is no maximum": (equal(best("argmax", LOSS, w), FIT), (), REFUTED),
    "the normal equations give a minimiser": (equal(best("argmin", LOSS, w), w), (NORMAL,), PASSED),
    "a maximiser that is feasible wherever the objective exists": (
        equal(best("argmax", minus(Neg(Apply("log", s)), Div(dot(u, u), s)), s, Relation(">", s, ZERO)), dot(u, u)),
        (),
        PASSED,
    ),
    "the normal equations give no maximiser": (equal(best("argmax", LOSS, w), w), (NORMAL,), REFUTED),
    "nor do they make the loss constant": (UpToConstant(LOSS, square(Mul(X, w)), (w,)), (NORMAL,), REFUTED),
    "nor does a value": (equal(best("argmax", Mul(a, a), a), a), (equal(a, TWO),), REFUTED),
    "an objective rewritten at its stationary points": (
        equal(best("max", FORM, x, UNIT), best("max", Mul(a, dot(x, x)), x, UNIT)),
        (equal(Mul(S, x), Mul(a, x)),),
        PASSED,
    ),
    "objectives that do not mention the variable": (equal(best("argmin", a, w), best("argmin", s, w)), (), UNREAD),
    "an objective that may depend on it unseen": (equal(best("min", a, w), best("min", LOSS, w)), (), UNREAD),
    "min for max without constraints": (equal(best("min", Neg(KEPT), B), best("max", KEPT, B)), (), REFUTED),
    "a kink": (equal(best("argmin", Add(Mul(TWO, Apply("abs", a)), a), a), ZERO), (), NOT_ACCUSED),
    "an infeasible point": (equal(best("argmax", dot(u, x), x, UNIT), u), (), REFUTED),
    "the nearest unit vector": (equal(best("argmax", dot(u, x), x, UNIT), Div(u, Norm(u, "2"))), (), PASSED),
    "the least distance": (equal(best("min", square(minus(u, Mul(B, z))), z), LOST), (ORTHONORMAL,), PASSED),
    "a bound that is not reached": (equal(best("min", square(minus(u, Mul(B, z))), z), ZERO), (), REFUTED),
    "Rayleigh-Ritz": (equal(best("max", FORM, x, UNIT), Eigenvalue(S, 1)), (SYMMETRIC,), PASSED),
    "the wrong eigenvalue": (equal(best("min", FORM, x, UNIT), Eigenvalue(S, 1)), (SYMMETRIC,), REFUTED),
    "the Rayleigh quotient": (
        equal(best("min", Div(FORM, dot(x, x)), x, Relation("!=", x, Zeros(n, 1))), Eigenvalue(S, n)),
        (SYMMETRIC,),
        PASSED,
    ),
    "the spectral norm": (equal(best("max", Norm(Mul(X, x), "2"), x, UNIT), Norm(X, "2")), (), PASSED),
    "Ky Fan": (equal(best("max", KEPT, B, ORTHONORMAL), Sum(Eigenvalue(S, i), i, 1, c)), (SYMMETRIC,), PASSED),
    "the dual of the norm": (equal(best("max", dot(u, x), x, UNIT), Norm(u, "2")), (), PASSED),
    "a minimum is a lower bound": (
        Relation("<=", best("min", Norm(RESIDUAL, "1"), w), Norm(RESIDUAL, "1")),
        (),
        PASSED,
    ),
    "a minimum of squares": (Relation(">=", best("min", LOSS, w), ZERO), (), PROVED),
    "an optimum inside a function": (equal(exp(best("min", LOSS, w)), ONE), (), UNREAD),
}


def claim_of(name):
    goal, facts, _ = CASES[name]
    return Claim(goal, tuple(map(Fact, facts)))


@pytest.mark.parametrize("name", CASES)
def test_verdict(name):
    judgement = judge(claim_of(name), seed=0, audit=True)
    assert judgement.verdict in CASES[name][2], judgement.reason
    assert (judgement.counterexample is not None) == judgement.failed
    assert (judgement.proof is not None) == (judgement.verdict == "proved")


def test_a_theorem_is_named():
    assert "Ky Fan" in judge(claim_of("Ky Fan"), seed=0).reason


def test_a_reduction_explains_itself_and_cites_the_authors_fact():
    judgement = judge(claim_of("argmin to argmax"), seed=0)
    assert "constant" in judgement.proof.explain()[0]
    assert judgement.uses == (Fact(ORTHONORMAL),)


def test_a_first_look_at_a_reduction():
    assert plausible(claim_of("argmin drops a constant"), seed=0) is True
    assert plausible(claim_of("a term dropped as if constant"), seed=0) is False


def test_optima_over_contradictory_constraints_are_said_to_be_so():
    constraints = (ORTHONORMAL, equal(B, Zeros(n, c)))
    goal = equal(best("min", Neg(KEPT), B, *constraints), best("max", KEPT, B, *constraints))
    assert judge(Claim(goal), seed=0).vacuous
