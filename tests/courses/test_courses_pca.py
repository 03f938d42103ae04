import sys
from dataclasses import replace
from pathlib import Path

import pytest

from derivation import terms as t
from derivation.courses import derive
from derivation.courses.lecture import Lecture, norm
from derivation.courses.pca import objective
from derivation.courses.pca.figures import Pictures
from derivation.errors import DerivationError
from derivation.terms.typeset import Notation
from derivation.writing.handout import Argument, Chain, Handout
from derivation.writing.handout.scopes import placed


@pytest.fixture(scope="module")
def pca():
    return derive("pca")


def test_every_step_is_proved_but_those_that_cite_a_theorem(pca):
    assert pca.report.summary["proved"] >= 30
    assert not pca.failures
    assert all("theorem" in step.reason for step in pca.steps if step.verdict == "tested")


@pytest.mark.parametrize(
    "result",
    [
        r"\lambda = (B^T B)^{-1} B^T x",
        r"\lambda_k = B^T x_k",
        r"\operatorname{tr}(S) - \operatorname{tr}(B^T S B)",
        r"S B = B \Lambda",
        "n - c",
        "u^T S u",
        r"m \gamma",
    ],
)
def test_the_textbook_results_are_computed(pca, result):
    assert result in [step.rhs for step in pca.steps if step.verdict == "proved"]


def slipped(term, value):
    """Doubled, or where its value is zero, plus one."""
    is_zero = value in (t.Zeros(*value.shape), t.Constant(0))
    return t.Add(term, t.Ones(*term.shape)) if is_zero else t.Mul(t.Constant(2), term)


def slips(piece):
    """Each line of the piece alone, with a factor of two or with its inequality turned round."""
    if isinstance(piece, Chain):
        for above, link in zip((piece.start, *(link.term for link in piece.links)), piece.links, strict=False):
            term = slipped(link.term, piece.links[-1].term)
            wrong = replace(link, term=term) if link.sign == "=" else replace(link, sign="<=")
            yield replace(piece, start=above, links=(wrong,))
    if isinstance(piece, Argument):
        lines = piece.inferences
        for above, line in zip((piece.premise, *(line.conclusion for line in lines)), lines, strict=False):
            wrong = t.equal(line.conclusion.lhs, slipped(line.conclusion.rhs, line.conclusion.rhs))
            yield replace(piece, premise=above, inferences=(replace(line, conclusion=wrong),))


def test_a_slip_planted_in_any_step_is_caught(pca, monkeypatch):
    monkeypatch.setattr("derivation.rules.hints.advise", lambda step, *_, **__: step)  # the search for a cure is slow
    planted = [
        Handout((*place.standing, slip)).steps[-1]
        for place in placed(pca.pieces, Notation())
        for slip in slips(place.piece)
    ]
    assert len(planted) == pca.report.summary["proved"] + pca.report.summary["tested"]
    assert [(step.lhs, step.rhs, step.verdict) for step in planted if step.verdict != "refuted"] == []


def test_a_penalty_on_the_codes_changes_the_solution(monkeypatch):
    lecture = Lecture("Regularised PCA")
    alpha = lecture.let(r"\alpha")
    lecture.assume(alpha > 0)
    monkeypatch.setattr(objective, "loss", lambda x, rebuilt, code: norm(x - rebuilt) ** 2 + alpha * norm(code) ** 2)
    objective.write(lecture, Pictures())
    steps = lecture.handout().steps
    (solved,) = [step for step in steps if step.relation == r"\iff" and step.rhs.startswith(r"\lambda_k =")]
    assert solved.verdict == "proved"
    assert solved.rhs in (r"\lambda_k = \frac{B^T x_k}{1 + \alpha}", r"\lambda_k = \frac{1}{1 + \alpha} B^T x_k")


def test_the_page_in_the_docs_is_current(pca):
    page = Path(__file__).parents[2] / "docs" / "pca.md"
    assert page.read_text(encoding="utf-8") == pca.markdown(), "run: derivation derive pca -o docs/pca.md"


def test_figures_are_drawn_and_shown(tmp_path):
    pytest.importorskip("matplotlib")
    page = derive("pca", figures=tmp_path / "my figures").markdown()
    drawn = sorted((tmp_path / "my figures").iterdir())
    assert [path.name for path in drawn] == ["pca-directions.png", "pca-projection.png", "pca-spectrum.png"]
    assert all(path.read_bytes().startswith(b"\x89PNG") and f"my%20figures/{path.name})" in page for path in drawn)


def test_figures_cannot_go_into_a_file(tmp_path):
    pytest.importorskip("matplotlib")
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(DerivationError, match="cannot write figures"):
        derive("pca", figures=tmp_path / "taken")
    assert (tmp_path / "taken").read_text() == "mine"


def test_figures_without_matplotlib_say_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    with pytest.raises(DerivationError, match=r"derivation\[figures\]"):
        derive("pca", figures=tmp_path)
