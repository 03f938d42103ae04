"""Precise linear algebra, structured draws, cubature and the solvers, against NumPy and closed forms."""

from itertools import product
from math import prod
from random import Random

import numpy as np
import pytest
from flint import arb, fmpq

from numeric import cubature, floats, precise, solve, structured
from numeric.arrays import Undefined

POOL = [fmpq(k, 8) for k in range(-20, 21) if k]


@pytest.fixture(autouse=True)
def precision():
    with precise.working_precision():
        yield


def source(seed, **options):
    return structured.Source(Random(seed), POOL, **options)


def exact(rows):
    return precise.each(fmpq, np.array(rows, dtype=object))


def test_orthonormal_draws_are_exact_and_include_reflections():
    frames = [structured.orthonormal(source(seed), 3, 3) for seed in range(12)]
    assert all((frame.T @ frame == precise.identity(3)).all() for frame in frames)
    assert {precise.det(frame).item() for frame in frames} == {fmpq(1), fmpq(-1)}


def test_projectors_have_every_rank_and_may_be_oblique():
    draws = [structured.projector(source(seed, deficient=True), 3, orthogonal=False) for seed in range(20)]
    assert all((p @ p == p).all() for p in draws)
    assert {int(p.trace()) for p in draws} == {0, 1, 2, 3}
    assert not all(map(precise.is_symmetric, draws))


def test_definiteness():
    assert precise.definiteness(structured.semidefinite(source(0), 4, definite=True)) == 1
    assert precise.definiteness(structured.semidefinite(source(0, deficient=True), 4, definite=False)) == 0
    assert precise.definiteness(exact([[0, 1], [1, 5]])) == -1


@pytest.mark.parametrize("as_numbers", [precise.convert, precise.balls])
def test_rank_and_pseudo_inverse_of_a_deficient_matrix(as_numbers):
    x = as_numbers(structured.of_rank(source(1), 4, 3, 2) / 3)
    assert precise.rank(x).item() == 2
    np.testing.assert_allclose(floats.convert(precise.pseudo_inverse(x)), np.linalg.pinv(floats.convert(x), 1e-10))


def test_repeated_eigenvalues_are_enclosed_narrowly():
    frame = structured.orthonormal(source(2), 4, 4)
    values, _ = precise.eigen(frame * exact([[2, -1, 2, 0]]) @ frame.T)
    assert all(true in ball and ball.rad() < 1e-50 for true, ball in zip((2, 2, 0, -1), values[0], strict=True))


def test_what_does_not_exist_is_nan_in_floats_and_an_error_in_precise_numbers():
    singular = exact([[1, 2], [2, 4]])
    both = floats.inverse(np.stack([floats.convert(singular), np.eye(2)]))
    assert np.isnan(both[0]).all()
    assert (both[1] == np.eye(2)).all()
    with pytest.raises(Undefined, match="an inverse"):
        precise.inverse(singular)
    with pytest.raises(Undefined, match="a quotient"):
        precise.entrywise("reciprocal", precise.filled(1, 1, arb(2).sqrt() ** 2 - 2))


def test_large_products_of_stacks_match_numpy():
    stack, matrix = source(3).entries(40, 5).reshape(8, 5, 5), source(4).entries(5, 5)
    assert (precise.matmul(stack, matrix) == stack @ matrix).all()
    assert (precise.matmul(matrix, stack) == matrix @ stack).all()


@pytest.mark.parametrize(("dimension", "degree"), [(1, 10), (2, 6), (3, 4), (4, 3)])
def test_cubature_gives_every_moment_up_to_its_degree(dimension, degree):
    points, weights = cubature.normal_rule(dimension, degree)
    assert len(points) == cubature.point_count(dimension, degree)
    for powers in product(range(degree + 1), repeat=dimension):
        if sum(powers) <= degree:
            moment = prod(0 if power % 2 else prod(range(1, power, 2)) for power in powers)
            assert weights @ (points ** np.array(powers, dtype=object)).prod(axis=1) == moment


def test_a_linear_step_moves_the_earliest_unknowns_or_says_that_there_is_none():
    assert solve.linear_step(exact([[2, 1]]), exact([3])).tolist() == [fmpq(-3, 2), 0]
    assert solve.linear_step(exact([[1, 1], [1, 1]]), exact([0, 1])) is None


def test_a_simple_root_is_refined_and_a_double_one_is_not():
    root, length = solve.least_squares(lambda x: x * x - 2, np.array([5.0]), 30)
    assert length < solve.SOLVED
    assert arb(2).sqrt() in solve.refine(lambda x: x * x - 2, lambda x: x * x - 2, root)[0]
    assert solve.refine(lambda x: x * x, lambda x: x * x, np.array([1e-7])) is None
