"""Tempting claims that hold at most points, or at some sizes. With lucky terms one is true, so the oracle decides."""

from derivation import terms as t
from derivation.terms import ONE, Add, Det, Hadamard, Identity, Inner, Mul, Neg, Relation, Trace, equal, minus
from derivation.terms import PseudoInverse as Plus
from derivation.terms import Transpose as T
from tests.soundness.generator import number
from tests.soundness.laws import norm, squared, zero


def fallacy(g):
    k, l = g.size(), g.size()
    a, b, r, x, y, s = g.term(k, k), g.term(k, k), g.term(k, l), g.term(k), g.term(k), g.term()
    member, i = g.bind(k, lambda i: g.member(ONE, ONE, i))
    one, nought, gap = number(1), number(0), t.Constant(k - g.pick(l, 1, 2))

    def assumed(kind, cols=k):
        return g.structured(kind, k, cols)

    return g.pick(
        lambda: equal(g.pick(t.Apply("sqrt", squared(s)), t.Power(squared(s), number(0.5)), norm(s)), s),
        lambda: equal(squared(t.Apply("sign", s)), one),
        lambda: equal(t.Apply("sign", t.Apply("relu", s)), t.Apply("sign", s)),
        lambda: equal(norm(Mul(s, x)), Mul(s, norm(x))),
        lambda: equal(Mul(Plus(a), a), Identity(k)),
        lambda: equal(Plus(Mul(a, b)), Mul(Plus(b), Plus(a))),
        lambda: equal(t.Rank(g.pick(a, Mul(a, T(a)), assumed("semidefinite"))), t.Constant(k)),
        lambda: equal(t.Rank(Mul(s, a)), t.Rank(a)),
        lambda: equal(Det(Neg(a)), g.pick(Det(a), Neg(Det(a)))),
        lambda: equal(Det(g.pick(assumed("skew"), Mul(x, T(y)), Mul(r, T(r)))), nought),
        lambda: equal(Det(assumed("orthonormal")), one),
        lambda: equal(Mul(q := assumed("orthonormal", l), T(q)), Identity(k)),
        lambda: equal(Add(squared(a), Mul(Det(a), Identity(k))), Mul(Trace(a), a)),
        lambda: equal(Trace(Mul(a, a, b, b, a, b)), Trace(Mul(b, a, b, b, a, a))),
        lambda: equal(t.MatrixExp(Add(u := g.variable(k, k, 0), T(u))), Mul(t.MatrixExp(u), t.MatrixExp(T(u)))),
        lambda: equal(t.Delta(1, k), nought),
        lambda: equal(t.Derivative(t.entry(v := g.variable(k, ONE), 1), t.entry(v, k)), nought),
        lambda: Relation(g.pick(">", "!="), g.pick(Inner(x, x), norm(r), t.Apply("abs", s), Det(Mul(a, T(a)))), nought),
        lambda: Relation(">", t.Sum(t.Apply("exp", member), i, 2, k), nought),
        lambda: Relation(">", g.pick(Trace, Det)(assumed(g.pick("semidefinite", "projector"))), nought),
        lambda: Relation(">", Mul(T(x), assumed("definite"), x), nought),
        lambda: Relation("<", t.entry(t.Softmax(x), 1), one),
        lambda: Relation(g.pick(">=", "!="), gap, nought),
        lambda: Relation("succ", Mul(T(r), assumed("definite"), r), t.Zeros(l, l)),
        lambda: Relation("succeq", Mul(assumed("definite"), assumed("semidefinite")), zero(a)),
        lambda: Relation("succeq", g.pick(squared(a), Hadamard(a, T(a)), assumed("idempotent")), zero(a)),
        lambda: t.Implies(equal(Mul(g.pick(gap, s, a, assumed("semidefinite")), x), zero(x)), equal(x, zero(x))),
        lambda: t.Implies(equal(squared(a), zero(a)), equal(a, zero(a))),
        lambda: t.Implies(equal(squared(s), one), equal(s, one)),
        lambda: t.Implies(
            equal(t.Sum(squared(member), i, 1, k - 1), nought), equal(t.reindex(member, {i: ONE}), nought)
        ),
        lambda: t.Implies(Relation("!=", x, zero(x)), Relation("!=", t.entry(x, 1), nought)),
        lambda: t.Implies(Relation("<", s, one), Relation("<", squared(s), one)),
        lambda: t.Implies(equal(Mul(a, minus(x, y)), zero(x)), equal(Mul(T(a), x), Mul(T(a), y))),
    )()
