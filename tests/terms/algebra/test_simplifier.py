import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from derivation import terms as t
from derivation.errors import LimitExceeded
from derivation.meaning import read_problem
from derivation.terms.algebra import expand, simplify, size
from derivation.terms.typeset import latex
from tests.soundness import oracle
from tests.soundness.generator import random_term

SHAPES = [
    *(rf"{name} \in \mathbb{{R}}^{{n \times n}}" for name in "ACM"),
    *(rf"{name} \in \mathbb{{R}}^{{n}}" for name in ("x", "y", "x_k", "u")),
    r"B \in \mathbb{R}^{n \times c}",
    r"z \in \mathbb{R}^{c}",
    r"a \in \mathbb{R}",
]
SCATTER = r"S = \frac{1}{m} \sum_{k=1}^m x_k x_k^T"


def read(before, after, let=(), assume=()):
    problem = read_problem(before, wrt=[after], let=[*SHAPES, *let], assume=assume)
    return problem.expression, problem.unknowns[0], problem.facts


@pytest.mark.parametrize(
    ("before", "after", "assume"),
    [
        ("2 A^T A x - 2 A^T y", "2 A^T (A x - y)", []),
        ("-2 A^T (y - A x)", "2 A^T (A x - y)", []),
        ("(A C)^T - C^T A^T + M", "M", []),
        ("x^T A y + y^T A^T x", "2 x^T A y", []),
        (r"\operatorname{tr}(A C M) - \operatorname{tr}(M A C) + a", "a", []),
        (r"\operatorname{tr}(x x^T)", "x^T x", []),
        ("A^{-1} A x", "x", []),
        ("(A + C)^{-1} A + (A + C)^{-1} C + M", "I + M", []),
        ("(A C)^{-1} A", "C^{-1}", []),
        (r"\frac{a}{1 + a} x + \frac{1}{1 + a} x", "x", []),
        (r"\sum_{i=1}^c z_i B_{:,i}", "B z", []),
        (r"\sum_{k=1}^m A x_k", r"A \sum_{k=1}^m x_k", []),
        (r"y \odot (x \oslash y)", "x", []),
        ("B^T (x - B B^T x) + z", "z", ["B^T B = I"]),
        ("(A^{-1})^T A x", "x", ["A = A^T"]),
        ("A A^T x", "x", ["A^T A = I"]),
        ("u^T A u", "a", ["A u = a u", "u^T u = 1"]),
        (r"\sum_{k=1}^m (x_k + u)", "m u", [r"\sum_{k=1}^m x_k = 0"]),
    ],
)
def test_simplify_writes_what_a_person_would(before, after, assume):
    term, expected, facts = read(before, after, assume=assume)
    assert latex(simplify(term, facts)) == latex(expected)


@pytest.mark.parametrize("term", ["A C - C A", "B B^T x", "A^T - A", "(A + C)^{-1} A", r"\sqrt{a^2}"])
def test_simplify_uses_no_law_that_matrices_lack(term):
    term, _, facts = read(term, "x", assume=["B^T B = I"])
    assert size(simplify(term, facts)) == size(term)


def test_a_name_is_put_back():
    term, name, facts = read(r"\frac{1}{m} \sum_{k=1}^m \|x_k - B B^T x_k\|^2", "S", [SCATTER], ["B^T B = I"])
    basis = next(variable for variable in t.variables(term) if variable.name == "B")
    expected = t.minus(t.Trace(name), t.Trace(t.Mul(t.Transpose(basis), name, basis)))
    assert simplify(term, facts, [name]) == expected


def test_expand_multiplies_out_in_the_order_written():
    term, expected, _ = read(r"\|y - A x\|^2", "y^T y - 2 y^T A x + x^T A^T A x")
    assert latex(expand(term)) == latex(expected)


def test_an_assumption_is_not_used_under_a_derivative():
    term, _, facts = read(r"\frac{\partial}{\partial B} \operatorname{tr}(B^T B)", "x", assume=["B^T B = I"])
    assert simplify(term, facts) == term


def test_a_term_that_is_too_large_is_left_by_simplify_and_refused_by_expand():
    term, _, _ = read("(A + C + M)^8", "x")
    assert size(simplify(term)) == size(term)
    with pytest.raises(LimitExceeded):
        expand(term)


def test_a_division_by_zero_is_left_as_it_is():
    term, _, _ = read(r"\frac{x}{a - a}", "x")
    assert simplify(term) == term


@settings(max_examples=150)
@given(st.integers(0, 10**6), st.sampled_from([simplify, expand]))
def test_a_random_term_keeps_its_value(seed, rewrite):
    term = random_term(seed, depth=2)
    claim = t.Claim(t.equal(term, rewrite(term)))
    assert all(holds for _, holds in oracle.points(claim, {}, seed, 2))


def test_an_expectation_is_worked_out_from_the_moments():
    noises = [r"x \sim \mathcal{N}(0, I)", r"y \sim \mathcal{N}(0, I)"]
    moments = [r"\mathbb{E}[x x^T] = C", r"\mathbb{E}[y y^T] = M", r"\mathbb{E}[x y^T] = 0"]
    error = "((I - A) x - A y)"
    term, expected, facts = read(
        rf"\mathbb{{E}}[{error} {error}^T]", "(I - A) C (I - A)^T + A M A^T", (), noises + moments
    )
    assert latex(simplify(term, facts)) == latex(expected)
