"""What `prove` promises its callers, on claims that are built as terms."""

import ast
import re
from pathlib import Path

import pytest
import sympy
import textbook

import derivation.judges.proof
from derivation import terms as t
from derivation.judges.proof import differential, prove
from derivation.judges.proof.analysis.rules import RULES
from derivation.judges.proof.kernel.lemmas import LEMMAS

n, m, i, j, k = sympy.symbols("n m i j k")
A, B, x, y, a = t.Var("A", n, n), t.Var("B", n, n), t.Var("x", n), t.Var("y", n), t.Var("a")
KERNEL = Path(derivation.judges.proof.__file__).parent / "kernel"


def proof_of(goal, *facts):
    return prove(t.Claim(goal, tuple(map(t.Fact, facts))))


def member(index):
    return t.Var("x", n, 1, [index])


@pytest.mark.parametrize(
    ("line", "used"),
    [
        (r"\|U z\|^2 = \|z\|^2 | U^T U = I; c < n; S \succ 0; S U = U W; \alpha > 0", ["U^T U = I"]),
        (r"x^T S y = y^T S x | x^T x = 1; S = S^T; S x = \lambda x", ["S = S^T"]),
        (r"\operatorname{tr}(S A) = \operatorname{tr}(A S) | S \succ 0; A = A^T", []),
        (r"\sqrt{\alpha^2 \beta^2} = \alpha |\beta| | \alpha > 0; \beta \neq 0", [r"\alpha > 0"]),
    ],
)
def test_only_the_facts_that_were_needed_are_listed(line, used):
    assert [fact.text for fact in prove(textbook.claim_of(line)).uses] == used


def test_the_explanation_says_where_an_assumption_was_used():
    sentences = prove(textbook.claim_of(r"\|U z\|^2 = \|z\|^2 | U^T U = I")).explain()
    assert "By $U^T U = I$: $z^T U^T U z = z^T z$." in sentences


def test_lemmas_are_named():
    assert prove(textbook.claim_of("B A = I | A B = I")).lemmas == ("one-sided inverse",)


def test_what_the_prover_cannot_read_gives_none():
    assert proof_of(t.equal(t.Optimum("min", t.Inner(x, x), [x], []), t.Constant(0))) is None
    assert proof_of(t.Proportional(x, x, [x])) is None


def test_an_assumption_that_cannot_be_read_is_passed_over():
    assert proof_of(
        t.equal(t.Inner(x, y), t.Constant(0)), t.Proportional(x, y, [x]), t.equal(t.Inner(y, x), t.Constant(0))
    )


def test_a_power_too_long_to_multiply_out_gives_none():
    half = t.Power(t.Add(A, B), t.Constant(30))
    assert proof_of(t.equal(t.Power(t.Add(A, B), t.Constant(60)), t.Mul(half, half))) is None


def test_long_definitions_stay_closed_where_they_can():
    term = A
    for depth in range(12):
        term = t.Named(f"C_{depth}", t.Add(t.Mul(term, term), B))
    assert proof_of(t.equal(t.Trace(t.Mul(term, B)), t.Trace(t.Mul(B, term))))


def test_a_random_variable_is_never_taken_for_a_constant():
    assert proof_of(t.equal(t.Expectation(x), x))
    assert proof_of(t.equal(t.Expectation(x), x), t.Random(x)) is None
    hidden = t.Named("r", t.Mul(A, x))
    assert proof_of(t.equal(t.Expectation(hidden), hidden), t.Random(x)) is None


def test_expectations_split_only_over_independent_variables():
    goal = t.equal(t.Expectation(t.Inner(x, y)), t.Inner(t.Expectation(x), t.Expectation(y)))
    assert proof_of(goal, t.Independent(x, y))
    assert proof_of(goal, t.Random(x), t.Random(y)) is None


def test_the_mean_of_independent_gaussians_has_a_smaller_covariance():
    mean = t.Div(t.Sum(member(k), k, 1, m), t.Constant(m))
    goal = t.equal(t.Covariance(mean, mean), t.Div(A, t.Constant(m)))
    law = t.ForAll(t.Normal(member(k), y, A), k, 1, m)
    assert proof_of(goal, law, t.ForAll(t.Independent(member(k)), k, 1, m))
    assert proof_of(goal, law) is None


def test_a_fact_holds_only_in_its_range():
    zero = t.equal(t.Inner(member(k), y), t.Constant(0))
    assert proof_of(t.ForAll(zero, k, 2, m), t.ForAll(zero, k, 1, m))
    assert proof_of(t.ForAll(zero, k, 1, m), t.ForAll(zero, k, 2, m)) is None


def test_a_fact_over_a_range_that_may_be_empty_says_nothing():
    positive = t.Relation(">", a, t.Constant(0))
    assert proof_of(positive, t.ForAll(positive, k, 1, m))
    assert proof_of(positive, t.ForAll(positive, k, 2, m)) is None


def test_indices_may_meet_unless_they_are_said_to_differ():
    zero, apart = t.equal(t.entry(A, i, j), t.Constant(0)), t.Relation("!=", t.Constant(i), t.Constant(j))
    everywhere = [t.ForAll(t.ForAll(own, j, 1, n), i, 1, n) for own in (t.Implies(apart, zero), zero)]
    assert proof_of(everywhere[0], t.Is("diagonal", A))
    assert proof_of(everywhere[1], everywhere[0]) is None


def test_the_chain_rule_goes_through_unknown_functions():
    def f(argument):
        return t.Opaque("f", 1, 1, [argument])

    slope = t.At(t.Derivative(f(y), y), y, t.Mul(A, x))
    assert proof_of(t.equal(t.Derivative(f(t.Mul(A, x)), x), t.Mul(t.Transpose(A), slope)))
    assert proof_of(t.equal(t.Derivative(f(t.Mul(A, x)), x), t.Mul(A, slope))) is None
    hessian = t.Derivative(t.Derivative(f(x), x), x)
    assert proof_of(t.equal(hessian, t.Transpose(hessian)))
    layer = t.Derivative(t.Activation("g", 0, t.Mul(A, x)), x)
    assert proof_of(t.equal(layer, t.Mul(t.Diag(t.Activation("g", 1, t.Mul(A, x))), A)))


def test_a_differential_drops_the_parts_that_do_not_move():
    assert differential(t.Add(t.Mul(A, x), y), {x: y}) == t.Mul(A, y)
    assert differential(t.Mul(A, y), {x: y}) == t.Zeros(n, 1)


def test_the_kernel_imports_nothing_from_the_search():
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in KERNEL.glob("*.py")]
    modules = {node.module for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    inside = {module for module in modules if module.startswith("derivation.judges.proof.")}
    assert inside
    assert all(module.startswith("derivation.judges.proof.kernel") for module in inside)


def test_the_manual_lists_every_lemma_and_law():
    manual = (Path(__file__).parents[3] / "docs" / "lemmas.md").read_text(encoding="utf-8")
    laws = re.findall(r'return "([^"]+)", ', (KERNEL / "laws.py").read_text(encoding="utf-8"))
    assert set(re.findall(r"^\| \*\*(.+?)\*\* \|", manual, re.MULTILINE)) == {*LEMMAS, *laws, *RULES}


def test_an_explanation_does_not_depend_on_where_its_assumptions_were_made():
    symmetric = t.equal(t.Transpose(A), A)
    goal = t.equal(t.Mul(A, x), t.Mul(t.Transpose(A), x))
    first, second = (prove(t.Claim(goal, (t.Fact(symmetric, "symmetric", line),))).explain() for line in (1, 9))
    assert first == second


def nested(wrap, term, depth):
    return term if not depth else wrap(nested(wrap, term, depth - 1))


@pytest.mark.parametrize(
    "term",
    [
        nested(lambda f: t.Derivative(f, a), t.Opaque("f", 1, 1, (a,)), 14),
        nested(lambda f: t.Derivative(f, a), t.Div(t.Apply("tanh", t.Mul(a, a)), t.Apply("log", a)), 30),
        t.Power(a, nested(lambda e: t.Add(e, e), t.Constant(1), 60)),
        t.Power(t.Add(t.Mul(t.Constant(3**9000), a), t.Div(t.Var("b"), t.Constant(7**5000))), t.Constant(60)),
    ],
    ids=["partial derivatives", "nested derivatives", "shared subterms", "long coefficients"],
)
def test_work_that_would_never_end_is_given_up(term):
    assert proof_of(t.equal(term, a)) is None


def test_a_family_stays_closed_only_if_its_members_have_one_definition():
    def long(index, start):
        return t.Named(
            "P", nested(lambda e: t.Add(t.Mul(e, e), B), t.Mul(start, t.Var("F", n, n, [index])), 8), [index]
        )

    known = t.ForAll(t.equal(t.Mul(long(j, A), x), y), j, 1, m)
    for start, holds in ((A, True), (B, False)):
        goal = t.ForAll(t.equal(t.Mul(A, long(k, start), x), t.Mul(A, y)), k, 1, m)
        assert bool(proof_of(goal, known)) is holds


def test_a_name_for_a_moment_stays_closed_and_one_for_a_random_term_does_not():
    square = t.Mul(x, t.Transpose(x))
    for body, holds in ((t.Expectation(square), True), (square, False)):
        name = t.Named("P", nested(lambda e: t.Add(t.Mul(e, e), B), body, 8))
        assert bool(proof_of(t.equal(t.Expectation(name), name), t.Random(x))) is holds


def test_literal_matrices_of_size_five_are_multiplied_out():
    left, right = ([[t.Var(name, 1, 1, (row, col)) for col in range(5)] for row in range(5)] for name in "ab")
    columns = list(zip(*right, strict=True))
    product = [[t.Add(*map(t.Mul, row, column)) for column in columns] for row in left]
    assert proof_of(t.equal(t.Mul(t.Block(*left), t.Block(*right)), t.Block(*product)))
