"""Printed gradients against automatic differentiation of objectives that are written here, by other means."""

import ast
import doctest
import inspect
from functools import cache
from pathlib import Path

import autograd
import autograd.numpy as anp
import numpy as np
import pytest
import sympy

import derivation
from derivation import DerivationError
from derivation.frontends.cli import main

X, Y, W, A = r"X \in R^{m \times n}", r"y \in R^m", r"w \in R^n", r"A \in R^{n \times n}"
SHAPES = {"X": (5, 3), "y": (5,), "w": (3,), "v": (3,), "A": (3, 3), "x": (5, 3), "z": (5, 2), "B": (3, 2), "a": ()}
SHAPES |= {"lambda_": (), "W_1": (4, 3), "W_2": (5, 4)}
GRADIENTS = {  # the expression, its variable and declarations, and the same in a library `p`
    "ridge": (
        (r"\|y - X w\|^2 + \lambda \|w\|^2", "w", X, r"\lambda \in R"),
        lambda p, w, y, X, lambda_: p.sum((y - X @ w) ** 2) + lambda_ * w @ w,
    ),
    "logistic": (
        (r"\sum_{i=1}^m \log(1 + \exp(-y_i w^T x_i))", "w", r"x_i \in R^n", Y),
        lambda p, w, y, x: p.sum(p.log(1 + p.exp(-y * (x @ w)))),
    ),
    "sigmoid": (
        (r"\|\operatorname{sigmoid}(X w) - y\|^2", "X", X),
        lambda p, X, w, y: p.sum((1 / (1 + p.exp(-X @ w)) - y) ** 2),
    ),
    "softmax": (
        (r"-y^T \log \operatorname{softmax}(X w)", "w", X),
        lambda p, w, y, X: -y @ (X @ w - p.log(p.sum(p.exp(X @ w)))),
    ),
    "gaussian": (
        (r"\log \det A + w^T A^{-1} w", "A", A, W),
        lambda p, A, w: p.log(p.linalg.det(A)) + w @ p.linalg.inv(A) @ w,
    ),
    "codes": (
        (r"\frac{1}{m} \sum_{k=1}^m \|x_k - B z_k\|^2", "z_k", r"B \in R^{n \times c}", r"x_k \in R^n", r"z_k \in R^c"),
        lambda p, z, x, B: p.sum((x - z @ B.T) ** 2) / 5,
    ),
    "layers": (
        (r"\|W_2 h - y\|^2", "W_1", r"W_1 \in R^{d \times n}", r"W_2 \in R^{m \times d}", W, r"h = \tanh(W_1 w)"),
        lambda p, W_1, W_2, w, y: p.sum((W_2 @ p.tanh(W_1 @ w) - y) ** 2),
    ),
    "scalar": ((r"\sin(a) e^{2 a} + \sqrt{a}", "a", r"a \in R"), lambda p, a: p.sin(a) * p.exp(2 * a) + p.sqrt(a)),
    "shifted": (
        (r"\log \det(A + a I) + \operatorname{tr}(A^3) a", "a", A, r"a \in R"),
        lambda p, a, A: p.sum(p.log(p.linalg.det(A + a * p.diag(A[0] ** 0)))) + p.trace(A @ A @ A) * a,
    ),
    "entry": (
        (r"w^T \operatorname{diag}(v) A w + \|v\|", "v_i", A, W, r"v \in R^n"),
        lambda p, v, w, A: (w * v) @ A @ w + p.sqrt(v @ v),
    ),
}


@cache
def derived(name):
    expression, wrt, *let = GRADIENTS[name][0]
    return derivation.grad(expression, wrt, let=let)


def defined(source, name="gradient"):
    module = {}
    exec(source, module)  # noqa: S102
    return module[name]


def data(name):
    random = np.random.default_rng(1)
    values = {
        key: random.uniform(0.2, 1, SHAPES[key]) for key in list(inspect.signature(GRADIENTS[name][1]).parameters)[1:]
    }
    return {key: value + 2 * np.eye(3) if key == "A" else value for key, value in values.items()}


@pytest.mark.parametrize("name", GRADIENTS)
def test_numpy_code_and_the_call_agree_with_autograd(name):
    given = data(name)
    expected = autograd.grad(GRADIENTS[name][1], 1)(anp, *given.values())
    function = defined(derived(name).code())
    assert next(iter(inspect.signature(function).parameters)) == next(iter(given))
    for got in (function(**given), derived(name)(**given)):
        assert np.shape(got) == np.shape(expected)
        assert got == pytest.approx(expected)


@pytest.mark.parametrize("name", GRADIENTS)
def test_torch_code_agrees_with_torch(name):
    torch = pytest.importorskip("torch")
    given = {key: torch.tensor(value, requires_grad=True) for key, value in data(name).items()}
    (expected,) = torch.autograd.grad(GRADIENTS[name][1](torch, *given.values()), next(iter(given.values())))
    function = defined(derived(name).code("torch"))
    torch.testing.assert_close(function(**given), expected)
    plain = {key: value.float() if value.ndim else value.item() for key, value in given.items()}
    torch.testing.assert_close(torch.as_tensor(function(**plain)).double(), expected, rtol=1e-3, atol=1e-4)


@pytest.mark.parametrize("name", GRADIENTS)
def test_gradcheck_passes_autograd(name):
    def by_autograd(**given):
        return autograd.grad(GRADIENTS[name][1], 1)(anp, *(given[key] for key in data(name)))

    if name != "codes":  # its objective has the number of examples written in
        assert derivation.gradcheck(by_autograd, derived(name))
    assert derivation.gradcheck(defined(derived(name).code()), derived(name)).cases > 3


def test_a_solution_is_printed_as_a_linear_solve(capsys):
    assert (
        main(
            [
                "minimize",
                r"\|y - X w\|^2 + \lambda \|w\|^2",
                "--wrt",
                "w",
                "--assume",
                r"\lambda > 0",
                "--format",
                "numpy",
            ]
        )
        == 0
    )
    source, given = capsys.readouterr().out, data("ridge")
    assert "np.linalg.solve(" in source
    assert r"# assumes \lambda > 0" in source
    best = defined(source, "solution")(y=given["y"], X=given["X"], lambda_=given["lambda_"])
    assert autograd.grad(GRADIENTS["ridge"][1], 1)(anp, best, *list(given.values())[1:]) == pytest.approx(0, abs=1e-9)


def test_several_unknowns_come_back_in_order():
    line = derivation.minimize(r"\sum_{i=1}^m (y_i - a x_i - b)^2", ["a", "b"], let=[Y, r"x \in R^m", r"a, b \in R"])
    assert line(x=[0, 1, 2], y=[1, 3, 5]) == pytest.approx((2, 1))


def test_there_is_no_code_without_a_closed_form():
    with pytest.raises(DerivationError, match="no closed form"):
        derivation.minimize(r"e^a + a^2", "a", let=r"a \in R").code()


def test_columns_come_back_as_columns():
    given = data("ridge")
    assert derived("ridge")(**given | {"w": given["w"][:, None]}).shape == (3, 1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"w": np.ones(4)}, r"has the shape \(5, 3\), and should have \(m, n\) = \(5, 4\)"),
        ({"X": np.ones(3)}, r"X has the shape \(3,\), and should have \(m, n\)"),
        ({"lambda_": [1, 2]}, "should be a number"),
        ({"y": "text"}, "not an array of real numbers"),
        ({"y": [1j] * 5}, "not an array of real numbers"),
        ({"b": 1}, r"gradient\(w, y, X, lambda_\).*'b'"),
    ],
)
def test_arrays_that_do_not_fit_get_a_message(change, message):
    with pytest.raises(DerivationError, match=message):
        derived("ridge")(**data("ridge") | change)


def test_a_missing_array_and_a_singular_one_get_a_message():
    with pytest.raises(DerivationError, match="needs w"):
        derived("gaussian")(np.eye(2))
    with pytest.raises(DerivationError, match="does not exist at these values"):
        derived("gaussian")(np.zeros((2, 2)), np.ones(2))


def test_names_become_plain_identifiers():
    symbols = [sympy.Symbol(name) for name in ("np", "lambda", "print(1)", "x'", "class", "2")]
    source = derivation.grad(sympy.exp(sympy.Mul(*symbols)), symbols[0]).code()
    assert ast.parse(source).body[-1].args.args[0].arg == "np_"
    assert defined(source)(*[1.0] * 6) == pytest.approx(np.e)


def test_the_page_in_the_docs_is_right():
    page = Path(__file__).parents[3] / "docs" / "code.md"
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0
