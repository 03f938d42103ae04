import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.meaning import read_problem
from derivation.terms.typeset import latex
from derivation.writing.calculus import grad, solve
from derivation.writing.calculus.signs import NOT_NEGATIVE, POSITIVE, UNKNOWN, Sign, Signs
from derivation.writing.handout import Handout
from derivation.writing.handout.pieces import Prose
from tests.soundness import oracle
from tests.soundness.generator import random_term
from tests.writing.calculus.objectives import BASIS, DATA, Objective, real

SHAPES = real(A="n n", C="n n", P="n n", B="n c", x="n", y="n", a="", b="").split("; ")
SMOOTH = {t.Add, t.Neg, t.Mul, t.Div, t.Transpose, t.Trace, t.Inner, t.Hadamard, t.Inverse, t.Sum, t.Slice, t.Block}


def solved(equation, unknown, assume=()):
    problem = read_problem(unknown, wrt=[unknown], let=SHAPES, assume=assume, subject_to=[equation])
    return solve(*problem.constraints, problem.expression, problem.facts)


@pytest.mark.parametrize(
    ("equation", "unknown", "value", "needs"),
    [
        ("A x = y", "x", "A^{-1} y", [r"A \text{ is invertible}"]),
        ("A^{-1} x = y", "x", "A y", []),
        ("x^T A = y^T", "x", "(A^{-1})^T y", [r"A \text{ is invertible}"]),
        ("P A + P = C", "P", "C (A + I)^{-1}", [r"A + I \text{ is invertible}"]),
        ("P^{-1} = A", "P", "A^{-1}", [r"A \text{ is invertible}"]),
        ("a b = 2 - a", "a", r"\frac{2}{b + 1}", [r"b + 1 \ne 0"]),
        (r"\exp(2 a) = b", "a", r"\frac{1}{2} \log(b)", []),
    ],
)
def test_solve_says_what_it_needs(equation, unknown, value, needs):
    solution = solved(equation, unknown)
    assert latex(solution.value) == latex(read_problem(value, let=SHAPES).expression)
    assert [latex(need) for need in solution.needs] == needs
    assert Handout(solution.parts).failures == ()


@pytest.mark.parametrize(
    ("equation", "unknown"),
    [
        ("A P + P C = I", "P"),
        ("a^2 + a = b", "a"),
        (r"\tanh(x) + x = y", "x"),
        ("B^T x = B^T y", "x"),
        ("y y^T x = A y", "x"),
    ],
)
def test_solve_invents_no_solution(equation, unknown):
    assert solved(equation, unknown).value is None


@pytest.mark.parametrize(
    ("term", "assume", "sign"),
    [
        ("B^T B", [], NOT_NEGATIVE),
        ("B^T B + a I", ["a > 0"], POSITIVE),
        ("B^T B + a I", [], UNKNOWN),
        ("B^T P B", [r"P \succ 0"], NOT_NEGATIVE),
        ("-P^{-1}", [r"P \succ 0"], Sign(-1, True)),
        ("P C", [r"P \succ 0", r"C \succ 0"], UNKNOWN),
        (r"\operatorname{tr}(P C)", [r"P \succ 0", r"C \succeq 0"], NOT_NEGATIVE),
        ("A", ["A > 0"], UNKNOWN),
        (r"\exp(A)", [], UNKNOWN),
        (r"\mathbf{1} \mathbf{1}^T + A^T A", [], NOT_NEGATIVE),
        ("I - B B^T", ["B^T B = I"], NOT_NEGATIVE),
        ("a", ["a > 1"], POSITIVE),
        ("a", ["a > -1"], UNKNOWN),
        ("x^T P x", [r"P \succ 0"], NOT_NEGATIVE),
    ],
)
def test_a_sign_is_told_only_where_the_form_shows_it(term, assume, sign):
    problem = read_problem(term, let=SHAPES, assume=assume)
    assert Signs(problem.facts).of(problem.expression) == sign


@pytest.mark.parametrize(
    ("objective", "complaint"),
    [
        (Objective("minimize", "X w", "w", given=DATA), "must be a scalar"),
        (Objective("minimize", "y^T y", "w", given=DATA), "does not depend on w"),
        (Objective("grad", "B^T B", "B", given=BASIS), "is not a matrix"),
        (Objective("grad", "x^T x", "2 x", given=BASIS), "must be a symbol"),
    ],
)
def test_a_task_that_cannot_be_done_says_why(objective, complaint):
    with pytest.raises(DerivationError, match=complaint):
        objective.derive()


@settings(max_examples=60)
@given(st.integers(0, 10**6))
def test_every_line_of_a_random_gradient_has_the_value_of_the_derivative(seed):
    term = random_term(seed, depth=2, operators=SMOOTH)
    objective = t.Inner(t.Var(r"\Omega", *term.shape), term)
    variable = [each for each in t.variables(objective) if not each.indices][-1]
    *rewritings, last = (part for part in grad(objective, variable).parts if not isinstance(part, Prose))
    sides = [(objective, link.term) for chain in rewritings for link in chain.links]  # blocks are multiplied out first
    sides += [(t.Derivative(objective, variable), link.term) for link in last.links]
    for pair in sides:
        assert all(holds for _, holds in oracle.points(t.Claim(t.equal(*pair)), {}, seed, 2))
