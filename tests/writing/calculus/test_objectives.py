"""Each objective gives the textbook's result, no longer than the textbook writes it, by steps that the judges prove."""

from dataclasses import replace
from functools import cache

import pytest

from derivation import terms as t
from derivation.judges import judge, plausible
from derivation.rules import Options, check_text
from derivation.terms.algebra import size
from derivation.terms.typeset import Notation, latex
from derivation.writing.handout import Handout
from tests.writing.calculus.objectives import DERIVATIVES, EXTREMA

ALL = {f"{objective.verb}: {name}": objective for table in (DERIVATIVES, EXTREMA) for name, objective in table.items()}
BEYOND_THE_PROVER = {
    "maximize: a Gaussian": 2,
    "maximize: a precision": 1,
    "maximize: a deviation": 1,
    "maximize: a cubic": 1,
    "minimize: logistic": 1,
}
STYLES = [
    ("markdown", {}),
    ("latex", {"language": "zh", "notation": Notation(bold=True, transpose="top")}),
    ("markdown", {"language": "zh", "detail": "main", "notation": Notation(layout="rows")}),
    ("latex", {"detail": "main"}),
]


@cache
def derived(objective):
    return objective.derive()


def assert_same(found, expected, objective, needs=()):
    claim = t.Claim(t.equal(found, expected), (*objective.problem().facts, *needs))
    assert judge(claim, seed=0).verdict.is_pass, latex(found)
    assert size(found) <= size(expected) + 2, latex(found)


@pytest.mark.parametrize("name", DERIVATIVES)
def test_the_derivative_is_the_textbooks(name):
    objective = DERIVATIVES[name]
    assert_same(derived(objective).result, *objective.textbook(), objective)


@pytest.mark.parametrize("name", EXTREMA)
def test_the_extremum_is_the_textbooks(name):
    objective = EXTREMA[name]
    found = derived(objective)
    assert (found.outcome, len(found.needs)) == (objective.outcome, objective.needs)
    assert found.verified != (name == "a cubic")  # which has a local maximum, and no global one
    results = list(found.solutions.values())
    if found.eigenproblem:
        assert found.eigenproblem.wanted == objective.wanted
        results = filter(None, (found.eigenproblem.matrix, found.eigenproblem.metric))
    for result, expected in zip(results, objective.textbook(), strict=True):
        assert_same(result, expected, objective)


@pytest.mark.parametrize("name", ALL)
def test_every_step_is_proved(name):
    steps = Handout(derived(ALL[name]).pieces).steps
    assert all(step.verdict in ("proved", "tested", "given") for step in steps)
    tested = [step.reason for step in steps if step.verdict == "tested"]
    if name == "minimize: Procrustes":  # the prover does not find the root of a matrix from its singular vectors
        tested.remove("the root is V D V^T")
    assert len(tested) <= BEYOND_THE_PROVER.get(name, 0)


@pytest.mark.parametrize(("name", "style"), [(name, STYLES[place % len(STYLES)]) for place, name in enumerate(ALL)])
def test_the_page_passes_a_strict_check_from_its_text_alone(name, style):
    kind, options = style
    handout = replace(Handout(derived(ALL[name]).pieces), **options)
    report = check_text(handout.markdown() if kind == "markdown" else handout.latex(), kind=kind, options=Options())
    assert [step for step in report.steps if not step.verdict.is_pass and step.verdict != "given"] == []
    assert sum(step.verdict.is_pass for step in report.steps) >= sum(step.verdict.is_pass for step in handout.steps)


@pytest.mark.parametrize("name", [name for name, objective in EXTREMA.items() if objective.outcome == "global"])
def test_no_point_beats_a_global_extremum(name):
    objective = EXTREMA[name]
    problem, found = objective.problem(), derived(objective)
    bound = t.Relation(">=" if objective.verb == "minimize" else "<=", problem.expression, found.value)
    facts = (*problem.facts, *found.needs, *map(t.Fact, problem.constraints))
    look = plausible(t.Claim(bound, facts), seed=0)
    assert look or (look is None and problem.constraints)  # a quick look may find no feasible point
