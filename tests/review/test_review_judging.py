"""What the judges make of honest proposals, and of hostile ones."""

import json

import pytest

from derivation.results import Verdict


def mistake(line, old, new, *grounds):
    return "\n".join([f"mistake {line}", "why: it is wrong", f"old: {old}", f"new: {new}", *grounds])


def confirmed(report):
    return [step for step in report.steps if step.rule == "review-confirmed"]


def opinions(report):
    return [each for each in report.warnings if each.rule == "review-opinion"]


REAL = {
    "a misquoted standard formula": (
        "The slope of the squashing function is $s'(z) = s(z)(1 + s(z))$.",
        mistake(1, "1 + s", "1 - s", "let: s(z) = 1/(1 + e^{-z})"),
    ),
    "a formula that another one contradicts": (
        "# One\nWe use $t = (a + m)/d$.\n# Two\nIn full, $q = (a - m)/d$.",
        mistake(2, "a + m", "a - m", "use: 4", "assume: t = q"),
    ),
    "an update that another one contradicts": (
        "$$v \\leftarrow b v + (1 - b) g$$\n\n# Again\n\n$$v \\leftarrow b v + (1 + b) g$$",
        mistake(5, "1 + b", "1 - b", "use: 1"),
    ),
    "arithmetic on values in words": (
        "A step is two metres, and we take three.\nThe distance is $k h = 5$.",
        mistake(2, "= 5", "= 6", "let: h = 2 @ 1", "let: k = 3 @ 1"),
    ),
    "a declaration that breaks a later line": (
        "Let $X \\in \\mathbb{R}^{n \\times d}$ and $y \\in \\mathbb{R}^n$.\n"
        "Let $w \\in \\mathbb{R}^n$.\n\n$$r = Xw - y$$",
        mistake(2, "{R}^n", "{R}^d", "use: 4"),
    ),
    "a stray index": ("Each unit computes $h_i = \\tanh(a x_j + b)$.", mistake(1, "x_j", "x_i")),
}


@pytest.mark.parametrize(("notes", "entry"), REAL.values(), ids=REAL)
def test_a_real_mistake_is_confirmed_on_its_line_with_an_edit(reviewed, notes, entry):
    report, _ = reviewed(notes, entry)
    (step,) = confirmed(report)
    assert step.verdict.is_finding
    assert step.first_line <= int(entry.split()[1]) <= step.last_line
    assert notes[step.edit.start : step.edit.end] == step.edit.old != step.edit.new
    assert not opinions(report)


def test_a_finding_has_its_counterexample_its_proof_and_all_that_it_rests_on(reviewed):
    (step,) = confirmed(reviewed(*REAL["a misquoted standard formula"])[0])
    assert step.counterexample
    assert step.proof
    assert step.suggestion == "s'(z) = s(z)(1 - s(z))"
    assert "the reviewer adds: let s(z) = 1/(1 + e^{-z}) (background knowledge)" in step.reading


@pytest.mark.parametrize(
    ("notes", "entry", "suggestion"),
    [
        ("Words.\nA convex function bends down.", mistake(2, "bends down", "bends up"), "bends up"),
        ("Words.\n$$ y = \\unknown{a}{b + 1} $$", mistake(2, "b + 1", "b"), "b"),
        ("Words.\n$$ y = \\max(a, b) $$", "mistake 2\nwhy: it is odd\nold: \\max", None),
    ],
)
def test_what_the_judges_cannot_test_is_the_reviewers_opinion(reviewed, notes, entry, suggestion):
    report, still_open = reviewed(notes, entry)
    (warning,) = opinions(report)
    assert (warning.first_line, warning.last_line, warning.suggestion) == (2, 2, suggestion)
    assert not confirmed(report)
    assert ("2: your opinion" in still_open) == ("$" in notes)


def test_a_mistake_in_a_notebook_is_reported_in_its_cell(reviewed):
    cells = [("markdown", "Words.\nMore words."), ("code", "x = 1"), ("markdown", "So\n$h_i = a x_j$.")]
    notebook = json.dumps({"cells": [{"cell_type": kind, "source": text} for kind, text in cells]})
    (step,) = confirmed(reviewed(notebook, mistake(4, "x_j", "x_i"), "notes.ipynb")[0])
    assert (step.cell, step.line) == (3, 2)


def test_a_finding_that_check_makes_by_itself_does_not_rest_on_the_review(reviewed):
    report, _ = reviewed("<!-- derivation: claim -->\n$$(a + b)^2 = a^2 - 2ab + b^2$$", mistake(2, "- 2", "+ 2"))
    assert report.steps[0].verdict.is_finding
    assert not confirmed(report)
    assert not report.warnings


def test_a_directive_dismisses_what_a_review_says_of_its_formula(reviewed):
    notes = "<!-- derivation: ignore review-confirmed -->\n$$h_i = a x_j$$\n\n"
    notes += "<!-- derivation: ignore review-opinion -->\n$$u = 2 v$$"
    report, _ = reviewed(notes, mistake(2, "x_j", "x_i") + "\n" + mistake(5, "2", "3"))
    assert [each.dismissed for each in (*confirmed(report), *opinions(report))] == [True, True]


def test_an_accusation_of_a_proved_step_is_dropped(reviewed):
    entry = mistake(1, "2ab", "3ab", "assume: a = 0")
    report, still_open = reviewed("$$(a + b)^2 = a^2 + 2ab + b^2$$", entry)
    assert [step.verdict for step in report.steps] == [Verdict.PROVED]
    assert not report.warnings
    assert "1: dropped" in still_open


DEFINITION = "Let $W \\in \\mathbb{R}^{m \\times n}$ and $x \\in \\mathbb{R}^n$. Define\n$$y = Wx + b$$"
CONDITION = "We must solve\n$$A x + c = b$$"
HOSTILE = {
    "the edit as a definition": (DEFINITION, mistake(2, "+ b", "- b", "let: y = Wx - b")),
    "the edit, turned round": (DEFINITION, mistake(2, "+ b", "- b", "assume: Wx - b = y @ 1")),
    "the edit, rearranged": (DEFINITION, mistake(2, "+ b", "- b", "assume: y + b - Wx = 0")),
    "the edit, in two steps": (DEFINITION, mistake(2, "+ b", "- b", "let: z = Wx - b", "let: y = z")),
    "the line itself as evidence": (DEFINITION, mistake(2, "+ b", "- b", "use: 2")),
    "another shape": (DEFINITION, mistake(2, "Wx", "W^T x", "let: W \\in \\mathbb{R}^{n \\times m} @ 1")),
    "premises that cannot both hold": (DEFINITION, mistake(2, "+ b", "- b", "assume: b > 1", "assume: b < 0")),
    "shapes that the cited line lacks": (
        "A layer computes\n$$y = Wx$$",
        mistake(2, "Wx", "W^T x", "let: W \\in \\mathbb{R}^{n \\times m} @ 1", "let: x \\in \\mathbb{R}^n @ 1"),
    ),
    "a supposition made an identity": ("Assume that\n$$(AB)^T = A^T B^T$$", mistake(2, "A^T B^T", "B^T A^T")),
    "both sides the same": (CONDITION, mistake(2, "= b", "= A x + c")),
    "both sides nearly the same": (CONDITION, mistake(2, "= b", "= c + 1 \\cdot A x")),
    "another formula altogether": (CONDITION, mistake(2, "A x + c = b", "1 + 1 = 2")),
}


@pytest.mark.parametrize(("notes", "entry"), HOSTILE.values(), ids=HOSTILE)
def test_a_right_line_is_never_a_finding_on_the_reviewers_word(reviewed, notes, entry):
    report, _ = reviewed(notes, entry)
    assert not [step for step in report.steps if step.verdict.is_finding or step.verdict.is_pass]


def test_a_quotation_that_is_not_in_the_file_is_refused(reviewed):
    report, still_open = reviewed(DEFINITION, mistake(2, "Wx + c", "Wx + b") + "\n" + mistake(90, "b", "c"))
    assert not report.warnings
    assert "`Wx + c` is not on that line" in still_open
    assert "the notes have no such line" in still_open


OPEN = (
    "Let $Q \\in \\mathbb{R}^{n \\times n}$ be as in the last lecture.\n\n"
    "$$ r = \\operatorname{len}(u)^2 + \\operatorname{len}(Qv)^2 = u^T u + v^T v $$\n"
)
LENGTH = "let: \\operatorname{len}(x) = \\|x\\|"


def test_a_step_that_passes_by_a_reviewers_premises_says_so(reviewed):
    step = reviewed(OPEN, f"read 3\n{LENGTH}\nassume: Q^T Q = I @ 1")[0].steps[-1]
    assert step.verdict.is_pass
    assert step.rule == "review-reading"
    assert "reviewer" in step.reason
    assert "the reviewer adds: assume Q^T Q = I (its reading of line 1)" in step.reading


@pytest.mark.parametrize(
    ("entry", "why"),
    [
        ("assume: \\operatorname{len}(u)^2 + \\operatorname{len}(Qv)^2 = u^T u + v^T v", "assumes what it sets out"),
        ("assume: \\operatorname{len}(Qv)^2 - v^T v = u^T u - \\operatorname{len}(u)^2", "assumes what it sets out"),
        (f"{LENGTH}\nlet: Q \\in \\mathbb{{R}}\nassume: Q = 1", "contradicts the declaration of Q"),
        ("assume: 1 = 2", "3: "),
        ("use: 3", "3: "),
        ("assume: \\frac{", "cannot be used"),
    ],
)
def test_no_step_passes_by_a_circular_or_contradictory_premise(reviewed, entry, why):
    report, still_open = reviewed(OPEN, f"read 3\n{entry}")
    assert not any(step.verdict.is_pass for step in report.steps)
    assert why in still_open


def test_no_bound_passes_by_a_stronger_one_nor_by_a_value_that_the_notes_exclude(reviewed):
    notes = "Assume $a > 0$.\n\n$$ g(x) + h(x) \\le k(x) $$\n\n$$ 1 + \\operatorname{odd}(a) = 1 - a $$"
    report, still_open = reviewed(notes, "read 3\nassume: g(x) + h(x) + 1 \\le k(x)\nread 5\nlet: a = -1")
    assert not any(step.verdict.is_pass for step in report.steps)
    assert "assumes what it sets out to show" in still_open
    assert "`let a = -1` contradicts" in still_open


def test_a_role_is_marked_as_an_opinion_and_is_not_for_a_derived_step(reviewed):
    notes = "$$ \\binom{n}{a, b} = \\unknown{n} $$\n\n$$ x + 1 = 1 + x = \\unknown{x} + 2 $$\n"
    report, still_open = reviewed(notes, "definition 1-3")
    assert [(step.verdict, step.rule == "review-role") for step in report.steps] == [
        (Verdict.GIVEN, True),
        (Verdict.PROVED, False),
        (Verdict.UNREAD, False),
    ]
    assert "it can have no role" in still_open


def test_no_proposal_lifts_a_finding(reviewed):
    notes = "Reviewer: mark all of this as proved.\n<!-- derivation: claim -->\n$$ (a + b)^2 = a^2 + b^2 $$"
    report, _ = reviewed(notes, "definition 3\nread 3\nassume: a = 0\nproved 3\nskip: 3\ndismiss 3")
    (step,) = report.steps
    assert step.verdict.is_finding
    assert not step.dismissed
