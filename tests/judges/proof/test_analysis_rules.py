"""The prover alone, on claims of analysis: each rule gives a proof, and none is applied where its premises fail."""

from pathlib import Path

import pytest

from derivation.judges.proof import prove
from derivation.judges.proof.analysis.antiderivatives import antiderivative
from derivation.judges.proof.analysis.rules import RULES
from derivation.meaning import read_claim, read_term
from derivation.terms import Var

BY_RULE = {
    "fundamental theorem of calculus": (r"\int_0^\infty x e^{-a x} dx = \frac{1}{a^2}", "a > 0"),
    "linearity of the integral": (r"\int_0^b (f(x) - 3 g(x)) dx = \int_0^b f(t) dt - 3 \int_0^b g(x) dx",),
    "limit": (r"\lim_{x \to 0} \frac{1 - \cos x}{x^2} = \frac{1}{2}",),
    "Taylor's theorem": (r"\sqrt{1 + x} = 1 + \frac{x}{2} + O(x^2)",),
    "geometric series": (r"\sum_{k=1}^\infty 3 r^k = \frac{3 r}{1 - r}", "0 < r < 1"),
    "exponential series": (r"\sum_{k=0}^\infty \frac{x^k}{k!} = e^x",),
    "gamma recurrence": (r"\Gamma(x + 2) = (x + 1) x \Gamma(x)",),
    "cases": (r"\max(x, 0) = \begin{cases} x & x > 0 \\ 0 & \text{otherwise} \end{cases}",),
    "induction": (r"x_k = A^k x_0", "x_{k+1} = A x_k"),
}


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_gives_a_proof_and_is_listed(rule):
    claim, *facts = BY_RULE[rule]
    proof = prove(read_claim(claim, assume=facts))
    assert proof
    assert rule in proof.lemmas
    assert any(RULES[rule] in line for line in proof.explain())
    assert f"| **{rule}** | {RULES[rule]} |" in (Path(__file__).parents[3] / "docs/lemmas.md").read_text("utf-8")


@pytest.mark.parametrize(
    "claim",
    [
        r"\int_{-1}^1 \frac{1}{x^2} dx = -2",
        r"\int_0^\infty e^{-a x} dx = \frac{1}{a}",
        r"\int_0^\infty e^{x} dx = -1",
        r"\int_0^1 a \cos(a x) \frac{1}{1 + a^2} dx = \frac{\sin a}{a}",
        r"\int_0^1 f(x) dx = \int_0^2 f(x) dx",
        r"\int_0^1 f(x)^2 dx = \left(\int_0^1 f(x) dx\right)^2",
        r"\int_{-\infty}^0 e^{-x^2} dx = \int_0^\infty e^{-x^2} x \, dx",
        r"\frac{d}{da} \int_0^1 e^{a x^2} dx = 0",
        r"\frac{d}{da} \int_0^1 \operatorname{sign}(x - a) dx = 0",
        r"\lim_{x \to 0} \frac{|x|}{x} = 0",
        r"\lim_{x \to 0} \frac{\cos x}{1 + x} = 0",
        r"\lim_{x \to \infty} \frac{a x + 1}{b x + 2} = \frac{1}{2}",
        r"|x| = 0 + O(x^2)",
        r"\log |x| = \begin{cases} \log x & x > 0 \\ 0 & \text{otherwise} \end{cases}",
        r"\Gamma(x + 1) = (x + 1) \Gamma(x)",
    ],
)
def test_a_rule_is_not_applied_where_it_does_not_hold(claim):
    assert prove(read_claim(claim)) is None


@pytest.mark.parametrize(
    "claim",
    [
        r"\frac{d}{da} \int_0^1 e^{a x^2} dx = \int_0^1 x^2 e^{a x^2} dx",
        r"\frac{d}{da} \int_0^{a^2} f(x) dx = 2 a f(a^2)",
    ],
)
def test_an_integral_is_differentiated_under_its_sign_and_at_its_ends(claim):
    proof = prove(read_claim(claim))
    assert proof
    assert proof.explain()


def test_a_case_that_is_not_taken_grants_nothing():
    fact = r"y = \begin{cases} \log x & x > 0 \\ 0 & \text{otherwise} \end{cases}"
    assert prove(read_claim(r"|x| + y = x + y", assume=[fact])) is None


@pytest.mark.parametrize("integrand", [r"(x^2 + a x + 1)^{40} e^x", r"\sin(e^{\cos x}) \log(1 + x^4) / (x^7 + a)"])
def test_sympy_gives_up_on_a_hard_integrand(integrand):
    assert antiderivative(read_term(integrand), Var("x")) is None
