import pytest

from derivation.errors import DerivationError
from derivation.typeset import Notation, notation_like

NOTES = [
    ("a.md", "Nothing but words.", Notation()),
    ("a.md", r"$\mathbf{x}^\top \mathbf{y}$ and $\sum_{t=1}^T a_t + \sum_t^T b_t$", Notation(True, "top")),
    ("a.md", r"$A^{\mathsf T} \mathbf{1}$ and $B^\mathsf{T}$ but `x^\top y^\top z^\top`", Notation(False, "mathsf")),
    ("a.tex", r"\newcommand{\T}{^{\intercal}}\newcommand{\vx}{\bm{x}} Then $\vx\T \vx$.", Notation(True, "intercal")),
    ("a.md", "<!-- derivation: layout rows -->\n\n$x^T$", Notation(layout="rows")),
    ("a.md", "We use the numerator layout, so the gradient is a row vector. $x^T$", Notation(layout="rows")),
]


@pytest.mark.parametrize(("name", "notes", "notation"), NOTES)
def test_notation_is_taken_from_notes(tmp_path, name, notes, notation):
    (tmp_path / name).write_text(notes, encoding="utf-8")
    assert notation_like(str(tmp_path / name)) == notation


def test_missing_notes_are_an_error(tmp_path):
    with pytest.raises(DerivationError):
        notation_like(str(tmp_path / "none.md"))
