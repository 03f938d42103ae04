"""Missing assumptions, counterexamples and differences."""

import pytest

from derivation.judges import judge
from derivation.meaning import read_claim
from derivation.results import Step, Verdict
from derivation.rules.hints import advise, find_assumption

LET = (
    r"A, C \in \mathbb{R}^{n \times n}",
    r"B \in \mathbb{R}^{n \times c}",
    r"u, v \in \mathbb{R}^n",
    r"z \in \mathbb{R}^c",
    r"x_k \in \mathbb{R}^n",
    r"a \in \mathbb{R}",
)


@pytest.fixture(autouse=True)
def _audit(monkeypatch):
    monkeypatch.setenv("DERIVATION_AUDIT", "1")


def advised(text, *assume, suggestion=None):
    claim = read_claim(text, let=LET, assume=assume)
    judgement = judge(claim, seed=0)
    assert judgement.failed
    step = Step("", "=", "", judgement.verdict, judgement.reason, suggestion=suggestion)
    return advise(step, claim, judgement, seed=0)


@pytest.mark.parametrize(
    ("text", "assume", "words"),
    [
        (r"\nabla_u u^T A u = 2 A u", (), "A is symmetric"),
        (r"(A C)^T = C A", (), "A is symmetric and C is symmetric"),
        (r"\|B z\| = \|z\|", (), "B has orthonormal columns"),
        (r"B B^T u = u", ("B^T B = I",), "B is square"),
        (r"u = v", ("A u = A v",), "A is invertible"),
        (r"(A + C)^2 = A^2 + 2 A C + C^2", (), "A and C commute"),
        (r"u^T A u = a", ("A u = a u",), "u has unit length"),
        (r"\sqrt{a^2} = a", (), "a is positive"),
        (r"u^T A u \ge 0", (), "A is positive semidefinite"),
        (r"u^T u > 0", (), "u is not zero"),
        (r"\|u + v\|^2 = \|u\|^2 + \|v\|^2", (), "u and v are orthogonal"),
        (r"\sum_{k=1}^m \|x_k - u\|^2 = \sum_{k=1}^m \|x_k\|^2 + m \|u\|^2", (), "the x_k are centred"),
        (r"\|\sum_{k=1}^c z_k x_k\|^2 = \|z\|^2", (), "the x_k are orthonormal"),
        (r"\operatorname{tr}(A^2) = \sum_{i=1}^n A_{ii}^2", (), "A is diagonal"),
        (r"\mathbb{E}[u u^T] = A", (r"u \sim \mathcal{N}(v, A)",), "u has mean zero"),
    ],
)
def test_the_missing_assumption_is_named_and_its_directive_mends_the_step(text, assume, words):
    step = advised(text, *assume)
    assert step.verdict is Verdict.CONDITIONAL
    assert step.reason.endswith(f"true if {words}")
    assert step.directive == f"assume {step.holds_if}"
    assert judge(read_claim(text, let=LET, assume=(*assume, step.holds_if)), seed=1).passed


@pytest.mark.parametrize(
    ("text", "assume"),
    [
        ("A = A^T", ()),  # each of these says the claim over again
        ("C A = A C", ()),
        (r"\|u\| = 1", ()),
        ("B^T B - I = 0", ()),
        (r"A u = u", ("A^2 = A",)),  # an invertible projector is the identity
        (r"A u = 2 A u", ("A^T = -A",)),  # a symmetric skew matrix is zero
        (r"\arg\min_B \|B^T u\|^2 = \arg\max_B \|B^T u\|^2", ("B^T B = I",)),  # with a square B all are optimal
        (r"\arg\min_{B^T B = I} \|B^T u\|^2 = \arg\max_{B^T B = I} \|B^T u\|^2", ()),
        (r"u^T v = 2 u^T v", ()),  # orthogonal vectors leave 0 = 0
    ],
)
def test_no_assumption_restates_the_claim_or_empties_it(text, assume):
    assert find_assumption(read_claim(text, let=LET, assume=assume), seed=0, common_only=False) is None


def test_a_repair_outranks_a_rare_assumption():
    step = advised(r"\|u - v\|^2 = u^T u + 2 u^T v + v^T v", suggestion="a repair")
    assert (step.verdict, step.holds_if, step.difference) == (Verdict.REFUTED, None, None)


def test_a_refuted_step_has_a_small_witness_and_the_difference():
    step = advised(r"(a + 1)^3 = a^3 + 3 a^2 + 8")
    a = step.counterexample["a"]
    assert abs(a) <= 3
    assert (step.witness.lhs, step.witness.rhs) == (str((a + 1) ** 3), str(a**3 + 3 * a**2 + 8))
    assert step.difference == "3 a - 7"
