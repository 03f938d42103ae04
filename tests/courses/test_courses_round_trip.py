"""All that the courses print must pass the checker, from the text alone."""

import re
import subprocess
import sys

import pytest

from derivation.courses import COURSES, derive
from derivation.errors import DerivationError
from derivation.rules import Options, check_text


def passes_the_checker(handout, kind):
    page = handout.markdown() if kind == "markdown" else handout.latex(standalone=True)
    file = check_text(page, kind=kind, path=None, options=Options())
    steps, claimed = file.steps, [step for step in handout.steps if step.verdict != "given"]
    assert [(step.lhs, step.rhs, step.reason) for step in handout.failures] == []
    assert [(step.line, step.reason) for step in steps if not step.verdict.is_pass and step.verdict != "given"] == []
    assert file.warnings == ()
    assert sum(step.verdict.is_pass for step in steps) >= len(claimed)
    if kind == "markdown":
        assert {step.line for step in claimed} <= {step.line for step in steps if step.verdict.is_pass}


@pytest.mark.parametrize(("style", "kind"), [("plain", "markdown"), ("chinese", "latex")])
def test_the_checker_passes_every_step(handout, course, style, kind):
    passes_the_checker(handout(course, style), kind)


@pytest.mark.parametrize("name", ["pca", "softmax-regression", "backprop"])
def test_the_checker_passes_the_main_steps_with_row_gradients(handout, name):
    passes_the_checker(handout(name, "rows"), "markdown")


def test_the_chinese_has_no_english_sentence(handout, course):
    page = re.sub(r"(?s)<!--.*?-->|```.*?```|\\[A-Za-z]+(\{[a-z]+\})?", "", handout(course, "chinese").markdown())
    assert re.findall(r"\b[a-z]{2,} [a-z]{2,}\b", page) == []


def test_in_bold_the_prose_is_bold_too(handout, course):
    page = handout(course, "chinese").markdown()
    prose = re.sub(r"(?s)<!--.*?-->", "", page)
    bold = set(re.findall(r"\\mathbf\{([A-Z])\}", page))
    assert [
        found
        for found in re.findall(r"(?<!\$)\$([^$\n]+)\$", prose)
        if bold & set(re.findall(r"(?<![{\\\w])[A-Z]", found))
    ] == []


def test_listing_the_courses_loads_no_sympy():
    program = "import sys, derivation.courses as c; print(len(c.COURSES), 'sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.split() == [
        str(len(COURSES)),
        "False",
    ]


def test_an_unknown_course_names_the_others():
    with pytest.raises(DerivationError, match="choose from pca, least-squares"):
        derive("pac")


def test_only_some_courses_have_figures(tmp_path):
    with pytest.raises(DerivationError, match="ridge has no figures"):
        derive("ridge", figures=tmp_path)
