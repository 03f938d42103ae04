import inspect
import re
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from derivation import terms as t
from derivation.courses import derive
from derivation.courses.lecture import Lecture, norm
from derivation.courses.pca import figures, listing, objective
from derivation.courses.pca.figures import Pictures
from derivation.errors import DerivationError
from derivation.terms.typeset import Notation
from derivation.writing.handout import Argument, Chain, Handout, Text
from derivation.writing.handout.scopes import placed


@pytest.fixture(scope="module")
def pca(handout):
    return handout("pca")


def test_every_step_is_proved_from_the_spectral_theorem(pca):
    assert {step.verdict for step in pca.steps} == {"proved", "given"}
    assert [step.verdict for step in pca.steps if "spectral theorem" in step.reason] == ["given"]


def test_lambda_names_only_the_coordinates(pca):
    assert set(re.findall(r"\\[Ll]ambda[_ {ikc1]*\(?", pca.latex(clean=True))) <= {
        f"\\lambda{rest}" for rest in ("", " ", "_k", "_k ", "_{ik")
    }


@pytest.mark.parametrize("standardise", [False, True])
def test_the_printed_program_agrees_with_scikit_learn(pca, standardise):
    decomposition = pytest.importorskip("sklearn.decomposition")
    Y = np.random.default_rng(0).standard_normal((30, 5)) * [5, 1, 3, 2, 9] + 7
    scale = Y.std(axis=0) if standardise else 1
    theirs = decomposition.PCA(2).fit(Y / scale)
    B, codes, rebuilt, share = listing.pca(Y, 2, standardise)
    assert inspect.getsource(listing.pca) in pca.markdown()
    assert abs(B.T) == pytest.approx(abs(theirs.components_))
    assert abs(codes) == pytest.approx(abs(theirs.transform(Y / scale)))
    assert rebuilt == pytest.approx(theirs.inverse_transform(theirs.transform(Y / scale)) * scale)
    assert share == pytest.approx(theirs.explained_variance_ratio_.sum())


@pytest.mark.parametrize(
    "result",
    [
        r"\lambda = (B^T B)^{-1} B^T x",
        r"\lambda_k = B^T x_k",
        r"\operatorname{tr}(S) - \operatorname{tr}(B^T S B)",
        r"2 (B B^T - I) S b_i",
        r"S b = (b^T S b) b",
        "n - c",
        "b_i^T S b_i",
        r"m \gamma",
    ],
)
def test_the_textbook_results_are_computed(pca, result):
    assert result in [step.rhs for step in pca.steps if step.verdict == "proved"]


SLIP = Text("a slip")
TURNED = {"<=": ">=", ">=": "<="}


def slipped(term, value):
    """Doubled, or where its value is zero, plus one."""
    is_zero = value in (t.Zeros(*value.shape), t.Constant(0))
    return t.Add(term, t.Ones(*term.shape)) if is_zero else t.Mul(t.Constant(2), term)


def slips(piece):
    """Each line of the piece alone, with a factor of two or with its inequality turned round."""
    if isinstance(piece, Chain):
        for above, link in zip((piece.start, *(link.term for link in piece.links)), piece.links, strict=False):
            term = slipped(link.term, piece.links[-1].term)
            link = replace(link, reason=SLIP)
            wrong = replace(link, term=term) if link.sign == "=" else replace(link, sign=TURNED[link.sign])
            yield replace(piece, start=above, links=(wrong,))
    if isinstance(piece, Argument):
        lines = piece.inferences
        for above, line in zip((piece.premise, *(line.conclusion for line in lines)), lines, strict=False):
            wrong = t.equal(line.conclusion.lhs, slipped(line.conclusion.rhs, line.conclusion.rhs))
            yield replace(piece, premise=above, inferences=(replace(line, conclusion=wrong, reason=SLIP),))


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


def test_figures_follow_the_language(tmp_path, monkeypatch):
    figure = pytest.importorskip("matplotlib.figure")
    words = []
    monkeypatch.setattr(figures, "_chinese_font", lambda: "DejaVu Sans")
    monkeypatch.setattr(
        figure.Figure,
        "savefig",
        lambda self, *_, **__: words.extend(self.findobj(lambda part: hasattr(part, "get_text"))),
    )
    figures.draw(tmp_path, "zh")
    labels = [word.get_text() for word in words]
    assert "均方误差" in labels
    assert [label for label in labels if re.search("[a-z]{2}", label)] == []


def test_figures_cannot_go_into_a_file(tmp_path):
    pytest.importorskip("matplotlib")
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(DerivationError, match="cannot write figures"):
        derive("pca", figures=tmp_path / "taken")
    assert (tmp_path / "taken").read_text() == "mine"


def test_figures_without_matplotlib_say_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    with pytest.raises(DerivationError, match=r"pip install '\.\[figures\]'"):
        derive("pca", figures=tmp_path)
