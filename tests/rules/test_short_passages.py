"""Slips in a few lines of notes, where the whole setting is in view."""

# ruff: noqa: E501

import pytest

from derivation.rules import Options, check_text
from tests.notes import CHAPTER, last

SLIPS = {
    "a definition, words, and an inline law": r"Softplus is $g(u) = \ln(1 + e^u)$. A handy fact: $g(u) <-|+> g(-u) = u$.",
    "an optimum that loses an unknown": r"For $p > 0$, $\arg\min_u (p u^2 + q u + r) = -\frac{q}{<2 p|p>}$.",
    "the last equation, solved": r"It must satisfy $\frac{1}{w} = \frac{1}{p} + \frac{1}{q}$. Hence $$w = <\frac{p q}{p + q}|p + q>$$",
    "a law under an if": r"If $Y \sim N(m, s^2)$, then $E[Y^2] = s^2 <+|-> m^2$.",
    "what any vectors satisfy": r"Any two vectors $u$, $w$ satisfy $\|u + w\|^2 \le <2 (\|u\|^2 + \|w\|^2)|\|u\|^2 + \|w\|^2>$.",
    "no edit mends it": r"Remember that $(e^{u/3})^2 = e^{<2 u / 3|u^2 / 9>}$.",
}


def versions(text):
    start = text.rindex("<")
    end = text.index(">", start)
    right, wrong = text[start + 1 : end].replace(r"\|", "‖").split("|")
    return [text[:start] + each.replace("‖", r"\|") + text[end + 1 :] for each in (right, wrong)]


def is_flagged(text):
    report = check_text(text, options=Options())
    return bool(report.warnings) or any(step.verdict.is_finding for step in report.steps)


@pytest.mark.parametrize("text", SLIPS.values(), ids=SLIPS)
def test_the_slip_is_flagged_and_its_correction_passes(text):
    right, wrong = versions(text)
    assert is_flagged(wrong)
    assert not is_flagged(right)
    assert check_text(right, options=Options()).steps[-1].verdict.is_pass


def test_a_chapter_needs_more_than_a_failure():
    assert not is_flagged(CHAPTER + versions(SLIPS["no edit mends it"])[1])


def test_a_slip_is_found_by_an_assumption_that_the_definitions_cannot_meet():
    text = (
        "We assume that $$u_j > 0$$ and $$\\sum_{j=1}^{M} u_j = 1$$\n\n## Shares\n\n"
        r"Let $$u_j = \left(1 - \sum_{i=1}^{j-1} u_i\right) \sigma(c_j + \log(M - j))$$ "
        r"Then $$u_M = 1 + \sum_{j=1}^{M-1} u_j$$"
    )
    assert last(text).suggestion == r"u_M = 1 - \sum_{j=1}^{M-1} u_j"
