"""Every edit of any formula is a formula, and can be spelled."""

from hypothesis import given, settings
from hypothesis import strategies as st

from derivation.rules.hints.edits import edits
from derivation.rules.hints.sites import sites
from derivation.rules.hints.spelling import Speller
from derivation.rules.hints.vocabulary import vocabulary
from derivation.syntax.latex import NO_MACROS, parse, parse_expression, syntax, unparse

ATOMS = [
    "x",
    "0",
    "1",
    "0.5",
    r"\mathbf{1}",
    r"\mathbf{W}",
    r"\Sigma",
    "x_{ij}",
    r"\hat{y}_k",
    "x^{(i)}",
    r"\dots",
    "w^*",
]
FORMS = [
    *("@ + @", "@ - @", "-@", "@ @", r"@ \cdot @", "@ / @", r"@ \otimes @", r"\frac{@}{@}", r"\sqrt{@}", "e^{@}"),
    *("{@}^T", r"\left(@\right)^{-1}", "(@)^2", r"\|@\|_2^2", "|@|", r"\det(@)", r"\log @", r"\sum_{i=1}^{n-1} @"),
    *(
        r"\frac{\partial}{\partial x} @",
        r"\min_x @",
        r"\begin{bmatrix} @ & @ \\ 0 \end{bmatrix}",
        r"\bm{A^T A} @",
        "f()",
    ),
]


def filled(form, first, second):
    return form.replace("@", first, 1).replace("@", second, 1)


FORMULAS = st.recursive(
    st.sampled_from(ATOMS), lambda inner: st.builds(filled, st.sampled_from(FORMS), inner, inner), max_leaves=6
)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(FORMULAS, FORMULAS, st.booleans())
def test_an_edit_is_spelled_so_that_it_means_the_same(lhs, rhs, ill_shaped):
    source = f"{lhs} = {rhs}"
    sides = parse(source)[0].sides
    found = sites(sides)
    speller = Speller(sides, source, NO_MACROS)
    for edit in edits(found, vocabulary(found, (), ["y"]), ill_shaped=ill_shaped)[::17]:
        for old, new in zip(sides, edit.applied(sides), strict=True):
            meant = parse_expression(unparse(new))
            if not isinstance(meant, syntax.Broken):
                assert parse_expression(speller.edited(old, meant)) == meant
