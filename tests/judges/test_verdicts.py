"""Ordinary claims: which verdict the two judges' answers add up to."""

import pytest
import sympy

from derivation.judges import judge, ordinary_claims, plausible, recorded_errors, relevant, satisfiable
from derivation.judges.crosscheck import Agreement, Undecided
from derivation.judges.proof import prove
from derivation.results import Verdict
from derivation.terms import (
    Add,
    Claim,
    Constant,
    Eigenvalue,
    Expectation,
    Fact,
    Identity,
    Mul,
    Optimum,
    Random,
    Relation,
    Trace,
    Transpose,
    Var,
    Zeros,
    equal,
)

n, c = sympy.symbols("n c")
A, B, x, y = Var("A", n, n), Var("B", n, c), Var("x", n), Var("y", n)
ORTHONORMAL = Fact(equal(Mul(Transpose(B), B), Identity(c)), "B^T B = I", 3)
SYMMETRIC = Fact(equal(Transpose(A), A), "A^T = A", 5)
TRUE = Claim(equal(Mul(Transpose(x), y), Mul(Transpose(y), x)))
FALSE = Claim(equal(Mul(A, x), Mul(Transpose(A), x)))


@pytest.fixture(autouse=True)
def _forget():
    ordinary_claims._judge.cache_clear()
    yield
    ordinary_claims._judge.cache_clear()


def test_a_proof_and_agreement_make_proved():
    judgement = judge(Claim(FALSE.goal, (ORTHONORMAL, SYMMETRIC)), seed=0)
    assert judgement.verdict is Verdict.PROVED
    assert [fact.line for fact in judgement.uses] == [5]


def test_a_fact_is_cited_by_its_own_line_when_the_claim_was_judged_before():
    judge(Claim(FALSE.goal, (SYMMETRIC,)), seed=0)
    again = judge(Claim(FALSE.goal, (Fact(SYMMETRIC.proposition, "A is symmetric", 90),)), seed=0)
    assert [(fact.text, fact.line) for fact in again.uses] == [("A is symmetric", 90)]


def test_agreement_alone_makes_tested(monkeypatch):
    monkeypatch.setattr(ordinary_claims, "prove", lambda claim, **_: None)
    assert judge(TRUE, seed=0).verdict is Verdict.TESTED


def test_unconfirmed_agreement_is_no_pass(monkeypatch):
    monkeypatch.setattr(ordinary_claims, "prove", lambda claim, **_: None)
    monkeypatch.setattr(ordinary_claims, "crosscheck", lambda *args, **options: Agreement(3, confirmed=False))
    assert judge(TRUE, seed=0).verdict is Verdict.UNREAD


def test_a_proof_alone_is_no_pass(monkeypatch):
    monkeypatch.setattr(ordinary_claims, "crosscheck", lambda *args, **options: Undecided("too large to evaluate"))
    judgement = judge(TRUE, seed=0)
    assert (judgement.verdict, judgement.reason) == (Verdict.UNREAD, "too large to evaluate")


def test_a_false_claim_costs_no_proof_search(monkeypatch):
    monkeypatch.delenv("DERIVATION_AUDIT", raising=False)
    monkeypatch.setattr(ordinary_claims, "prove", lambda claim, **_: pytest.fail("the prover was asked"))
    judgement = judge(FALSE, seed=0)
    assert judgement.verdict is Verdict.REFUTED
    assert judgement.counterexample.lhs != judgement.counterexample.rhs


@pytest.mark.parametrize(("centre", "sign", "bound", "expected"), [(0, "<=", 40, []), (7, ">=", 0.001, [True])])
def test_an_inequality_that_seldom_fails_costs_a_brief_proof_search_at_most(centre, sign, bound, expected, monkeypatch):
    monkeypatch.delenv("DERIVATION_AUDIT", raising=False)
    searches, x = [], Add(Var("x", 1, 1), Constant(-centre))
    monkeypatch.setattr(ordinary_claims, "prove", lambda claim, briefly=False: searches.append(briefly))
    judgement = judge(Claim(Relation(sign, Mul(x, x), Constant(sympy.Rational(str(bound))))), seed=0)
    assert (judgement.verdict, searches) == (Verdict.REFUTED, expected)


def test_an_audit_shows_a_prover_that_proves_what_is_false(monkeypatch):
    proof = prove(TRUE)
    monkeypatch.setattr(ordinary_claims, "prove", lambda claim, **_: proof)
    judgement = judge(FALSE, seed=0, audit=True)
    assert judgement.disagreement
    assert not judgement.passed


def test_an_internal_error_is_a_reason_and_in_an_audit_an_exception(monkeypatch):
    monkeypatch.delenv("DERIVATION_AUDIT", raising=False)
    monkeypatch.setattr(ordinary_claims, "prove", lambda claim, **_: 1 / 0)
    judgement = judge(TRUE, seed=0)
    assert judgement.verdict is Verdict.UNREAD
    assert "ZeroDivisionError" in judgement.reason
    assert judgement.internal_error
    monkeypatch.setenv("DERIVATION_AUDIT", "1")
    with pytest.raises(ZeroDivisionError):
        judge(TRUE, seed=0)


def test_a_crash_in_a_first_look_is_recorded_each_time_or_else_raised(monkeypatch):
    monkeypatch.delenv("DERIVATION_AUDIT", raising=False)
    monkeypatch.setattr(ordinary_claims, "screen", lambda claim, seed: 1 / 0)
    for _ in range(2):
        with recorded_errors() as outer, recorded_errors() as inner:
            assert plausible(TRUE, seed=77) is None
        assert len(outer) == len(inner) == 1
    with pytest.raises(ZeroDivisionError):
        plausible(TRUE, seed=77)


@pytest.mark.parametrize("claim", [TRUE, FALSE])
def test_contradictory_assumptions_decide_nothing_even_if_unrelated(claim):
    facts = (ORTHONORMAL, Fact(equal(B, Zeros(n, c))))
    assert not satisfiable(facts, seed=0)
    judgement = judge(Claim(claim.goal, facts), seed=0)
    assert judgement.verdict is Verdict.UNREAD
    assert judgement.vacuous


def test_only_connected_facts_are_relevant():
    link, sizes = Fact(equal(y, Mul(A, x))), Fact(Relation("<", Constant(c), Constant(n)))
    claim = Claim(equal(y, y), (ORTHONORMAL, SYMMETRIC, link, sizes))
    assert relevant(claim).facts == (SYMMETRIC, link, sizes)


def test_a_fact_about_another_matrix_still_restricts_the_sizes():
    goal = Relation("<=", Trace(Identity(c)), Trace(Identity(n)))
    assert judge(Claim(goal), seed=0).failed
    assert judge(Claim(goal, (ORTHONORMAL,)), seed=0).passed


def test_a_step_that_may_rest_on_an_optimum_is_not_accused():
    best = Fact(equal(y, Optimum("argmin", Mul(Transpose(x), x), (x,), ())))
    assert judge(Claim(equal(Add(y, y), y), (best,)), seed=0).verdict is Verdict.UNREAD


def test_a_first_look():
    assert plausible(TRUE, seed=0) is True
    assert plausible(FALSE, seed=0) is False
    assert plausible(Claim(Relation(">=", Eigenvalue(Mul(A, Transpose(A)), 1), Constant(0))), seed=0) is True


def test_a_pass_at_all_sizes_covers_sizes_too_large_to_evaluate():
    W = Var("W", 784, 100)
    orthonormal = Fact(equal(Mul(Transpose(W), W), Identity(100)), "W^T W = I")
    mean = Mul(Constant(sympy.Rational(1, 100)), Trace(Mul(W, Transpose(W))))
    judgement = judge(Claim(equal(mean, Constant(1)), (orthonormal,)), seed=0)
    assert (judgement.verdict, judgement.uses) == (Verdict.PROVED, (orthonormal,))
    assert not judge(Claim(equal(Mul(W, Transpose(W)), Identity(784)), (orthonormal,)), seed=0).passed


def test_large_sizes_that_contradict_an_assumption_pass_nothing():
    W = Var("W", 100, 784)
    impossible = Fact(equal(Mul(Transpose(W), W), Identity(784)))
    assert not judge(Claim(equal(Trace(Mul(W, Transpose(W))), Constant(784)), (impossible,)), seed=0).passed


def test_a_cited_step_is_tested_without_the_prover(monkeypatch):
    monkeypatch.setattr(ordinary_claims, "prove", lambda claim, **_: pytest.fail("the prover was asked"))
    assert judge(TRUE, seed=0, cited=True).verdict is Verdict.TESTED


def test_a_first_look_accuses_nothing_under_contradictory_assumptions_about_other_symbols():
    assert plausible(Claim(FALSE.goal, (ORTHONORMAL,)), seed=0) is False
    assert plausible(Claim(FALSE.goal, (ORTHONORMAL, Fact(equal(B, Zeros(n, c))))), seed=0) is None


def test_a_claim_that_the_numeric_judge_cannot_decide_costs_no_proof_search(monkeypatch):
    monkeypatch.delenv("DERIVATION_AUDIT", raising=False)
    monkeypatch.setattr(ordinary_claims, "crosscheck", lambda *args, **options: Undecided("too large to evaluate"))
    monkeypatch.setattr(ordinary_claims, "prove", lambda claim, **_: pytest.fail("the prover was asked"))
    assert judge(TRUE, seed=0).reason == "too large to evaluate"


def test_a_counterexample_keeps_apart_two_random_variables_of_one_name():
    small, large = Var("V", 2, 2), Var("V", 3, 3)
    goal = equal(Trace(Expectation(small)), Trace(Expectation(large)))
    facts = tuple(Fact(Random(each), "V is random") for each in (small, large))
    assert judge(Claim(goal, facts), seed=0).failed
