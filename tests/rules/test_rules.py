"""Named rules: which decides a failure, and whether that is a finding, a warning or silence."""

import re
from pathlib import Path

import pytest

from derivation.judges import ordinary_claims
from derivation.rules import Options, check_text, manual, weights
from derivation.rules.catalogue import UNWEIGHED, Rule

SQUARE = r"Let $A, B \in \mathbb{R}^{n \times n}$ and $x \in \mathbb{R}^n$." + "\n\n"
WRONG = r"$$(A B)^T = A^T B^T$$"


def check(text, **options):
    return check_text(text, options=Options(**options))


def test_the_page_of_rules_is_written_from_the_rules():
    assert (Path(__file__).parents[2] / "docs/rules.md").read_text(encoding="utf-8") == manual.page()


def test_each_rule_is_either_weighed_or_described():
    assert sorted([*weights.WEIGHTS, *UNWEIGHED]) == sorted(Rule)


@pytest.mark.parametrize(
    ("text", "rule", "repaired"),
    [
        (r"$$\frac{d}{du} \tanh(u) = 1 + \tanh^2(u)$$", "typo", r"1 - \tanh^2(u)"),
        (r"$$\frac{d}{dz} \tanh(z) = 1 - \tanh(z)$$", "typo", r"1 - \tanh(z)^2"),
        (r"We have $$v = a u + b.$$ Rearranging, $$u = \frac{v + b}{a}.$$", "typo", r"\frac{v - b}{a}"),
        (r"Then $x^T C^T x = -x^T C x$.", "typo", "x^T C x$"),
        (r"We have $$z_t = c z_0 + e.$$ Rearranging, $$z_0 = \frac{z_t + e}{c}.$$", "typo", r"\frac{z_t - e}{c}"),
        (SQUARE + WRONG, "slip", "B^T A^T"),
        (r"For invertible $C$ and $D$, $$(CD)^{-1} = C^{-1} D^{-1}.$$", "slip", "D^{-1} C^{-1}"),
        (r"Let $X \in \mathbb{R}^{m \times n}$. Then $$X X = (X^T X)^T$$", "shape-clash", "X^T X"),
    ],
)
def test_a_finding_names_its_rule_and_its_edit_mends_the_source(text, rule, repaired):
    step = check(text).steps[-1]
    assert (step.verdict.is_finding, step.rule) == (True, rule)
    assert text[step.edit.start : step.edit.end] == step.edit.old
    mended = text[: step.edit.start] + step.edit.new + text[step.edit.end :]
    assert re.sub(r"\s", "", repaired) in re.sub(r"\s", "", mended)
    assert check(mended).steps[-1].verdict.is_pass


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (r"We look for $u$ such that $$S u = \lambda u$$", "condition"),
        ("# One\n$$L = a^2 + b$$\n# Two\nNow let $$L = c - d$$", "new-definition"),
        (SQUARE + "True or false? " + WRONG, "not-asserted"),
        (r"$$\sum_i (u^T x_i)^2 = \sum_i u^T x_i x_i^T u = m u^T C u + \|v\|^2$$", "not-understood"),
        (r"$$\frac{2}{3} + \frac{1}{7} = 0.81$$", "rounding"),
        (r"$$\nabla_x (x^T \Sigma x) = 2 \Sigma x$$", "custom"),
    ],
)
def test_a_failure_that_is_set_aside_names_its_rule(text, rule):
    report = check(text)
    step = report.steps[-1]
    assert (step.rule, step.set_aside, step.verdict.is_finding, report.warnings) == (rule, True, False, ())


def test_every_step_that_does_not_pass_has_a_rule():
    text = SQUARE + r"$$C = A B$$ $$w \leftarrow w - g$$ $$A x = 0 \Rightarrow B A x = 0$$ $$\foo{x} = 1$$" + WRONG
    assert all(step.rule in set(Rule) for step in check(text).steps if not step.verdict.is_pass)


def test_an_unknown_function_earns_a_warning_at_most():
    report = check(r"We have $$\omega(a, b) (a + b)^2 = \omega(b, a) (a^2 + 2 a b + b^2)$$")
    assert not any(step.verdict.is_finding for step in report.steps)
    assert [warning.rule for warning in report.warnings] == ["slip"]


def test_a_suspected_condition_passes_no_later_step(monkeypatch):
    monkeypatch.setattr(weights, "FINDING", 100)
    report = check(r"$$(a + b)^2 = a^2 - 2 a b + b^2$$ so $$4 a b = 0$$")
    assert [warning.rule for warning in report.warnings] == ["typo"]
    assert not any(step.verdict.is_pass for step in report.steps)


def test_a_repair_leaves_alone_a_side_that_has_passed():
    text = r"$$(a - b)^2 = a^2 - 2 a b + b^2 = a^2 + b^2 + 2 a b$$"
    step = check(text).steps[-1]
    assert step.edit.start > step.sign.start


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        (r"s = \sum_{i=1}^n x_j", "the sum runs over i, but its terms have the index j and no i"),
        (r"L = \prod_{k=1}^n p(x_i)", "the product runs over k, but its terms have the index i and no k"),
        (r"s = \sum_i \sum_i a_{ij}", "two sums in a row run over the same index i"),
        (r"s_j = \sum_{i=1}^n x_j", None),
        (r"s = \sum_{i=1}^n \mu", None),
        (r"s = \sum_i \sum_j x_j", None),
        (r"s = \sum_i x_j + y_i", None),
        (r"s = \sum_i a_i \sum_i b_i", None),
    ],
)
def test_an_unused_index_is_warned_of(formula, message):
    found = [each.message for each in check(f"$${formula}$$").warnings if each.rule == "unused-index"]
    assert found == [message] * bool(message)


@pytest.mark.parametrize(("rule", "dismissed"), [("slip", True), ("typo, slip", True), ("typo", False)])
def test_ignore_dismisses_the_remarks_of_its_rule_on_the_next_formula(rule, dismissed):
    first, second = check(f"{SQUARE}<!-- derivation: ignore {rule} -->\n{WRONG}\n\n$$(B x)^T = B^T x^T$$").steps[-2:]
    assert (first.verdict.is_finding, first.dismissed, second.dismissed) == (True, dismissed, False)


def test_ignore_needs_a_rule_that_exists():
    assert "no rule named slipp" in check("<!-- derivation: ignore slipp -->\n$$a = b$$").steps[0].reason


@pytest.mark.parametrize(("order", "verdicts"), [("skip", ["proved"]), ("given", ["proved", "given"])])
def test_a_directive_may_speak_of_one_link(order, verdicts):
    text = f"<!-- derivation: link 2 {order} -->\n$$(a + b)^2 = (b + a)^2 = a^2 - 2 a b + b^2$$"
    assert [step.verdict for step in check(text).steps] == verdicts


def test_a_crash_of_a_judge_marks_the_step(monkeypatch):
    monkeypatch.delenv("DERIVATION_DEBUG")
    monkeypatch.setattr(ordinary_claims, "crosscheck", lambda *_, **__: 1 / 0)
    step = check(r"$$(p + 17)^2 = p^2 + 34 p + 289$$").steps[-1]
    assert (step.verdict, step.rule, step.internal_error) == ("unread", "internal-error", True)


def test_the_symbol_table_has_a_stretch_for_each_meaning():
    text = r"Let $A \in \mathbb{R}^{n \times n}$ be symmetric. $$A^T = A$$" + "\n\n"
    text += r"Now let $A \in \mathbb{R}^{p \times q}$. $$(A^T)^T = A$$"
    first, second = (entry for entry in check(text, symbols=True).symbols if entry.name == "A")
    assert {(fact.topic, fact.standing) for fact in first.facts} >= {("shape", "declared"), ("assumption", "said")}
    assert [fact.text for fact in second.facts if fact.topic != "kind"] == ["A is p×q"]
    assert [text[mark.start] for _, mark in second.mentions] == ["A"] * 3


def test_a_row_goes_on_from_the_main_chain_and_not_from_the_reason_beside_it():
    rows = r"(a + b)^2 &= (b + a)^2 && \text{because} \ u = 2 v \implies v = u / 2 \\ &= a^2 + 2 a b + b^2"
    steps = check(rf"$$\begin{{aligned}} {rows} \end{{aligned}}$$").steps
    assert (steps[-1].lhs, steps[-1].verdict) == ("(b + a)^2", "proved")


def test_the_end_of_a_proof_by_contradiction_is_not_accused():
    report = check(r"Assume for contradiction that $c = 0$. Then $$c d = 1 \implies 0 = 1$$")
    assert (report.warnings, [step for step in report.steps if step.verdict.is_finding]) == ((), [])


def test_an_expectation_of_nothing_is_no_internal_error():
    report = check(r"$$\mathbb{E}[a X + b] = a \mathbb{E}(X) + b * 1$$ $$\mathbb{E} \cdot = 1$$")
    assert not any(step.internal_error for step in report.steps)
