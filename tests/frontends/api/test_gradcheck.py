from functools import cache

import numpy as np
import pytest

from derivation import DerivationError, grad, gradcheck


@cache
def quadratic():
    return grad("x^T A x", "x")


def test_a_right_function_passes():
    checked = gradcheck(lambda A, x: (A + A.T) @ x, "x^T A x", "x")
    assert checked
    assert f"in {checked.cases} cases" in repr(checked)


def test_the_case_shown_is_the_smallest():
    checked = gradcheck(lambda x, A: 2 * A @ x, quadratic())
    x, A = checked.arguments.values()
    assert not checked
    assert A.shape == (2, 2)
    assert (A == A.round()).all()
    assert checked.expected == pytest.approx((A + A.T) @ x)
    assert f"actual = np.array({(2 * A @ x).tolist()})" in repr(checked)


def test_the_data_meet_the_assumptions():
    assert gradcheck(lambda x, A: 2 * A @ x, "x^T A x", "x", assume="A = A^T")
    assert gradcheck(
        lambda S: np.linalg.inv(np.linalg.cholesky(S) @ np.linalg.cholesky(S).T),
        r"\log \det S",
        "S",
        assume=r"S \succ 0",
    )


def test_nothing_is_compared_at_a_kink():
    assert gradcheck(lambda x: np.where(x >= 0, 1.0, -1.0), r"\|x\|_1", "x", let=r"x \in R^n")


def test_a_function_that_works_only_for_square_matrices_is_caught():
    checked = gradcheck(lambda w, X: 2 * X.T @ (w @ X.T @ np.eye(len(w))), r"\|X w\|^2", "w")
    assert isinstance(checked.error, ValueError)
    assert "raised ValueError" in repr(checked)


@pytest.mark.parametrize("answer", [None, "text", np.nan, np.zeros(7)])
def test_an_answer_that_is_no_gradient_fails(answer):
    assert not gradcheck(lambda x, A: answer, quadratic())


def test_a_function_cannot_spoil_the_data():
    def in_place(x, A):
        A += A.T.copy()
        return 3 * A @ x

    x, A = (checked := gradcheck(in_place, quadratic())).arguments.values()
    assert checked.expected == pytest.approx((A + A.T) @ x)


def test_unknown_parameters_get_the_right_names():
    with pytest.raises(DerivationError, match="has no M: name the parameters x, A"):
        gradcheck(lambda M, x, verbose=False: M @ x, quadratic())


def test_a_torch_function_is_given_tensors():
    torch = pytest.importorskip("torch")
    assert gradcheck(lambda x, A: torch.func.grad(lambda x: x @ A @ x)(x), quadratic(), library="torch")
