"""The kernel refuses forged steps, and learns nothing from them."""

import pytest
import sympy

from derivation import terms as t
from derivation.judges.proof import Unsupported
from derivation.judges.proof.kernel.atoms import HOLE, constant, scaled
from derivation.judges.proof.kernel.errors import Rejected
from derivation.judges.proof.kernel.indices import plain
from derivation.judges.proof.kernel.ledger import Instance, Ledger, Summand
from derivation.judges.proof.kernel.meter import Meter
from derivation.judges.proof.kernel.sequents import sequents, theory_of
from derivation.judges.proof.kernel.space import scalar
from derivation.judges.proof.kernel.theory import Equation

n, c = sympy.symbols("n c")
a, b, A, B, U = t.Var("a"), t.Var("b"), t.Var("A", n, n), t.Var("B", n, n), t.Var("U", n, c)
ZERO, ONE = t.Constant(0), t.Constant(1)
WHOLE = (HOLE, (), 1)


class Bench:
    def __init__(self, goal, *facts):
        (sequent,) = sequents(t.Claim(goal, tuple(map(t.Fact, facts))))
        self.theory, _ = theory_of(sequent, Meter(20_000), unroll=False)
        self.goal, self.ledger, self.poly = goal, Ledger(self.theory), self.theory.translator.poly
        self.facts = list(self.theory.equations.values())

    def factor(self, term, power=1):
        (((_, ((atom, indices, own),)), _),) = self.poly(term).items()
        return atom, indices, own * power

    @property
    def proved(self):
        return self.theory.support(self.goal) is not None


def dividing_by_a(*facts):
    bench = Bench(t.equal(b, ZERO), t.equal(t.Mul(a, b), ZERO), *facts)
    return bench, [Instance(1, bench.facts[0], (), ((), (WHOLE, bench.factor(a, -1))))]


def test_a_division_by_what_is_not_zero_is_accepted():
    bench, certificate = dividing_by_a(t.Relation("!=", a, ZERO))
    assert not bench.proved
    bench.ledger.combine(certificate)
    assert bench.proved


def test_a_division_by_what_may_be_zero_is_rejected():
    bench, certificate = dividing_by_a()
    with pytest.raises(Rejected, match="denominator"):
        bench.ledger.combine(certificate)
    assert not bench.proved


def test_a_wrong_coefficient_proves_something_else():
    bench = Bench(t.equal(t.Mul(a, b), t.Constant(2)), t.equal(t.Mul(a, b), ONE))
    bench.ledger.combine([Instance(2, bench.facts[0], (), ((), (WHOLE,)))])
    assert not bench.proved


def test_an_inexact_coefficient_is_rejected():
    bench, _ = dividing_by_a()
    with pytest.raises(Rejected, match="exact"):
        bench.ledger.combine([Instance(0.5, bench.facts[0], (), ((), (WHOLE,)))])


def test_an_equation_that_was_never_established_is_rejected():
    bench = Bench(t.equal(a, b))
    forged = Equation(next(bench.theory.parts(bench.goal, ())), "trust me")
    with pytest.raises(Rejected, match="not in the theory"):
        bench.ledger.combine([Instance(1, forged, (), ((), (WHOLE,)))])
    with pytest.raises(Rejected, match="not established"):
        bench.ledger.combine([], forged)
    assert not bench.proved


@pytest.mark.parametrize("factors", [(), (WHOLE, WHOLE), ((HOLE, (), 2),), ((HOLE, (plain(5000),), 1),)])
def test_a_context_needs_one_hole_and_no_free_index(factors):
    bench, _ = dividing_by_a()
    with pytest.raises(Rejected, match="context"):
        bench.ledger.combine([Instance(1, bench.facts[0], (), ((), factors))])


def test_cancelling_what_may_be_zero_is_rejected():
    bench, _ = dividing_by_a()
    with pytest.raises(Rejected, match="may be zero"):
        bench.ledger.cancel(next(bench.theory.parts(bench.goal, ())), [bench.factor(a)])
    assert not bench.proved


def test_unequal_arguments_are_not_exchanged():
    bench = Bench(t.equal(t.Apply("exp", a), t.Apply("exp", b)))
    with pytest.raises(Rejected, match="not established"):
        bench.ledger.replace(bench.factor(t.Apply("exp", a)), [scalar(bench.poly(b))])
    assert not bench.proved


def test_a_sum_of_squares_must_add_up():
    bench = Bench(t.Relation(">=", t.Mul(a, b), ZERO))
    with pytest.raises(Rejected, match="not established"):
        bench.ledger.bound(bench.poly(t.Mul(a, b)), (), constant(1), [Summand((), (), bench.poly(t.Add(a, b)))])
    assert not bench.proved


def test_a_weight_of_unknown_sign_proves_no_sign():
    bench = Bench(t.Relation(">=", t.Mul(a, b, b), ZERO))
    bench.ledger.bound(bench.poly(t.Mul(a, b, b)), (), constant(1), [Summand((), (bench.poly(a),), bench.poly(b))])
    assert not bench.proved


def test_a_negative_multiplier_is_rejected():
    bench = Bench(t.Relation("<=", t.Mul(a, a), ZERO))
    with pytest.raises(Rejected, match="positive"):
        bench.ledger.bound(scaled(bench.poly(t.Mul(a, a)), -1), (), constant(-1), [Summand((), (), bench.poly(a))])
    assert not bench.proved


def test_a_lemma_needs_its_premises():
    bench = Bench(t.equal(t.Mul(B, A), t.Identity(n)))
    with pytest.raises(Rejected, match="premise"):
        bench.ledger.cite("one-sided inverse", A, B)
    assert not bench.proved


def test_a_lemma_cannot_smuggle_in_an_inverse():
    bench = Bench(t.Is("invertible", A))
    with pytest.raises(Rejected, match="may not exist"):
        bench.ledger.cite("Penrose equations", t.Inverse(A))
    with pytest.raises(Unsupported):
        bench.ledger.cite("sum of exponents", A, sympy.S.Half, sympy.S.Half)
    assert not bench.proved


def test_a_lemma_about_square_matrices_refuses_others():
    bench = Bench(t.equal(t.Mul(U, t.Transpose(U)), t.Identity(n)), t.equal(t.Mul(t.Transpose(U), U), t.Identity(c)))
    with pytest.raises(t.ShapeError):
        bench.ledger.cite("one-sided inverse", t.Transpose(U), U)
    assert not bench.proved
