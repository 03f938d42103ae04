"""All that the courses print must pass the checker, from the text alone."""

import re
import subprocess
import sys
from dataclasses import replace
from itertools import product

import pytest

from derivation.courses import derive
from derivation.errors import DerivationError
from derivation.rules import Options, check_text
from derivation.terms.typeset import Notation

NOTATIONS = {"plain": Notation(), "bold": Notation(True, "top"), "rows": Notation(False, "mathsf", "rows")}
STYLES = [*product(NOTATIONS, ("en", "zh"), ("markdown", "latex"), ("full",)), ("plain", "en", "markdown", "main")]


def test_every_step_passes(course):
    assert [(step.lhs, step.rhs, step.reason) for step in course.failures] == []


@pytest.mark.parametrize(("notation", "language", "kind", "detail"), STYLES)
def test_the_checker_passes_every_step(course, notation, language, kind, detail):
    handout = replace(course, notation=NOTATIONS[notation], language=language, detail=detail)
    page = handout.markdown() if kind == "markdown" else handout.latex(standalone=True)
    steps = check_text(page, kind=kind, path=None, options=Options()).steps
    assert [(step.line, step.reason) for step in steps if not step.verdict.is_pass and step.verdict != "given"] == []
    claimed = [step for step in handout.steps if step.verdict != "given"]
    assert not handout.failures
    assert sum(step.verdict.is_pass for step in steps) >= len(claimed)
    if kind == "markdown":
        assert {step.line for step in claimed} <= {step.line for step in steps if step.verdict.is_pass}


def test_the_chinese_has_no_english_sentence(course):
    page = re.sub(r"<!--.*?-->|\\[A-Za-z]+(\{[a-z]+\})?", "", replace(course, language="zh").markdown())
    assert re.findall(r"\b[a-z]{2,} [a-z]{2,}\b", page) == []


def test_in_bold_the_prose_is_bold_too(course):
    page = replace(course, notation=NOTATIONS["bold"]).markdown()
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
        "8",
        "False",
    ]


def test_an_unknown_course_names_the_others():
    with pytest.raises(DerivationError, match="choose from pca, least-squares"):
        derive("pac")


def test_only_some_courses_have_figures(tmp_path):
    with pytest.raises(DerivationError, match="ridge has no figures"):
        derive("ridge", figures=tmp_path)
