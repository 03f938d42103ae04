import pytest
import sympy

from derivation import terms as t
from tests.soundness import oracle
from tests.soundness.generator import OPERATORS, random_term

n, m, j, k = sympy.symbols("n m j k")
A, y = t.Var("A", n, n), t.Var("y", n)


def x(index):
    return t.Var("x", n, 1, (index,))


def test_subterms_come_once_each_and_parents_first():
    name = t.Named("z", t.Mul(A, y))
    assert t.subterms(t.Add(name, y)) == (t.Add(name, y), name, name.body, A, y)


def test_a_binder_binds_its_index_in_its_body_alone():
    assert t.free_symbols(t.Sum(t.Add(x(k), x(j)), k, 1, m)) == {n, m, j}
    assert k in t.free_symbols(t.Sum(x(k), k, 1, k))


def test_reindex_leaves_a_bound_index_alone():
    assert t.reindex(t.Add(x(k), t.Sum(x(k), k, 1, k)), {k: m}) == t.Add(x(m), t.Sum(x(k), k, 1, m))


def test_reindex_renames_an_index_that_would_capture():
    total = t.reindex(t.Sum(t.Inner(x(k), x(j)), k, 1, m), {j: k})
    assert total.index != k
    assert total.body == t.Inner(x(total.index), x(k))


def test_reindex_sets_sizes():
    assert t.reindex(t.Vec(A), {n: m + 1}).shape == (m**2 + 2 * m + 1, 1)


def test_substitution_is_simultaneous():
    w = t.Var("w", n)
    assert t.substitute(t.minus(y, w), {y: w, w: y}) == t.minus(w, y)


def test_a_member_with_a_letter_stands_for_its_family():
    term = t.Add(x(j + 1), t.Sum(x(k), k, 1, m))
    assert t.substitute(term, {x(k): t.Mul(A, x(k))}) == t.Add(t.Mul(A, x(j + 1)), t.Sum(t.Mul(A, x(k)), k, 1, m))
    assert t.substitute(t.Add(x(1), x(2)), {x(1): y}) == t.Add(y, x(2))


def test_substitution_renames_an_index_that_would_capture():
    total = t.substitute(t.Sum(t.Inner(x(k), y), k, 1, m), {y: x(k)})
    assert total.index != k
    assert total.body == t.Inner(x(total.index), x(k))


def test_substitution_keeps_shapes_honest():
    with pytest.raises(t.ShapeError):
        t.substitute(t.Mul(A, y), {y: t.Var("w", m)})


def test_substitution_means_evaluation_at_the_value():
    operators = {row[0] for row in OPERATORS} - {t.Derivative, t.Differential, t.At, t.Expectation, t.Covariance}
    compared = 0
    for seed in range(60):
        term = random_term(seed, operators=operators)
        for variable in [variable for variable in t.variables(term) if not variable.indices][:1]:
            value = t.Add(variable, t.Var("new", *variable.shape))
            claim = t.Claim(t.equal(t.substitute(term, {variable: value}), t.At(term, variable, value)))
            results = [holds for _, holds in oracle.points(claim, {}, seed, 2)]
            assert all(results), claim
            compared += len(results)
    assert compared > 50
