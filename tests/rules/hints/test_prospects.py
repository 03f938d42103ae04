"""Edits that cannot work are told without a reading."""

import pytest
import sympy

from derivation.errors import DerivationError
from derivation.meaning import read_claim
from derivation.rules.hints import repair
from derivation.rules.hints.scalars import Images
from derivation.rules.hints.shapes import Shapes
from derivation.rules.hints.trees import ONE
from derivation.syntax.latex import parse, unparse
from derivation.syntax.latex import parse_expression as tree
from derivation.terms import SCALAR, Shape

LET = (r"A, B \in \mathbb{R}^{n \times n}", r"X \in \mathbb{R}^{m \times n}", r"u, v \in \mathbb{R}^n")
M, N = sympy.symbols("m n")


def search(source, budget=150):
    """The repair, and the steps that were read for it."""
    asked = []

    def reread(lhs, rhs):
        asked.append((lhs, rhs))
        try:
            return [read_claim(f"{unparse(lhs)} = {unparse(rhs)}", let=LET)]
        except DerivationError:
            return []

    return repair(parse(source)[0].sides, source, reread, seed=0, budget=budget), asked


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        (r"\frac{1}{2} u^T X^T X u + \|X u\|^2 + \operatorname{tr}(X^T X)", True),
        (r"\sum_i (X x_i)^T X u", True),
        (r"f(u) X + \det X^T X", True),
        (r"X^T u", False),
        (r"\|u + X u\|", False),
        (r"(2 X)^{-1}", False),
        (r"x_i^T + u", False),
    ],
)
def test_shapes_are_worked_out_from_the_symbols(text, fits):
    column = Shape(N, SCALAR.cols)
    shapes = Shapes({(tree("X"), 0): Shape(M, N), (tree("u"), 0): column, (tree("x"), 1): column})
    assert shapes.fit(tree(text)) is fits


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("A B^T u", "u^T B A", True),
        (r"\frac{1}{n} A^{-T} x_i", "x_n A^{-1}", True),
        (r"n \log(A B)", r"\log(B A)", True),
        ("A - B", "A + B", False),
        ("A A B", "A B", False),
        (r"A \log B", r"B \log A", False),
        ("x_k", "x_i", False),
        ("x_i", "x^i", False),
    ],
)
def test_what_is_the_same_among_scalars(one, other, alike):
    images = Images({tree("n"): ONE, tree("i"): ONE})
    assert (images[tree(one)] == images[tree(other)]) is alike


def test_no_transpose_is_tried_where_the_step_fails_among_scalars():
    found, asked = search(r"A^T (A + B) = A^T A + B")
    assert found.rhs == "A^T A + A^T B"
    assert "A A + B" not in [unparse(rhs) for _, rhs in asked]


def test_only_the_term_that_is_ill_shaped_is_edited():
    found, asked = search(r"(A + X^T X) u = A u + X X u")
    assert found.rhs == "A u + X^T X u"
    assert "A^T u + X X u" not in [unparse(rhs) for _, rhs in asked]


def test_only_an_exhaustive_search_comes_back_to_the_long_shots():
    source = r"\exp(7 b) = \exp(b)"
    long_shot = tree(r"\exp(\frac{1}{2} b)")
    assert long_shot in [rhs for _, rhs in search(source, budget=300)[1]]
    assert long_shot not in [rhs for _, rhs in search(source, budget=299)[1]]
