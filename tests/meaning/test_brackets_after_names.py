"""Brackets after a declared or defined name may hold an argument or the place of an entry, and no factor."""

import pytest

from tests.notes import last

ARRAYS = r"Let $u, v \in \mathbb{R}^n$ and $M, K \in \mathbb{R}^{n \times n}$. "
NUMBERS = r"Let $w = (4, 8, 9)^T$ and $C = \begin{pmatrix} 1 & 5 \\ 3 & 7 \end{pmatrix}$. "


@pytest.mark.parametrize(
    "step",
    [
        r"u^T v = \sum_i u[i] v[i]",
        r"u^T v = \sum_i u(i) v(i)",
        r"(M K)[i, j] = \sum_k M[i, k] K[k, j]",
        r"(M K)(i, j) = \sum_k M(i, k) K(k, j)",
        r"\operatorname{tr} M = \sum_k M[k][k]",
        r"u(t)^T v(t) = v(t)^T u(t)",
        r"\frac{d}{dt} (M(t) K(t)) = \frac{d M(t)}{dt} K(t) + M(t) \frac{d K(t)}{dt}",
        r"u^T(t) u(t) = \|u(t)\|^2",
        "M^{-1}(t) M(t) = I",
        "u (v^{(l)})^T = (v^{(l)} u^T)^T",
        "u (v)^T v = (v^T v) u",
        "u(v)^T v = v^T u(v)",
        "M(u + v) = M(u) + M(v)",
        "w(2) = 8",
        "C(2, 1) = 3",
    ],
)
def test_a_right_step_passes(step):
    assert last(f"{ARRAYS}{NUMBERS}$${step}$$").verdict.is_pass


@pytest.mark.parametrize(
    "step",
    [
        r"(M K)[i, j] = \sum_k M[k, i] K[k, j]",
        r"\sum_k u(k) v(k)^T = \sum_k v(k) u(k)^T",
        r"M(t) K(t) = K(t) M(t)",
        r"\frac{d}{dt} (M(t) K(t)) = \frac{d M(t)}{dt} K(t)",
        "w(2) = 4",
    ],
)
def test_a_wrong_step_is_found(step):
    assert last(f"{ARRAYS}{NUMBERS}$${step}$$").verdict.is_finding


@pytest.mark.parametrize(
    "step",
    [
        "u[k + 1] - u[k] = u",
        "u(2 t) = 2 u(t)",
        "u(t + s) = u(t) + u(s)",
        "u(t) = u(k)",
        "u(0) = 0",
        "u(m + 1) - u(m) = u",
        r"M(\alpha + \beta) = M(\alpha) + M(\beta)",
        r"M(\theta) M(\phi) = M(\phi) M(\theta)",
        r"M(-\theta) = -M(\theta)",
        "u(2) = M^2 u(0)",
        "w[1] = 8",
        "w[1] = 4",
    ],
)
def test_a_step_that_depends_on_what_was_not_said_is_left_open(step):
    verdict = last(f"{ARRAYS}{NUMBERS}$${step}$$").verdict
    assert not verdict.is_pass
    assert not verdict.is_finding


ROTATION = r"Let $G = \begin{pmatrix} \cos \phi & -\sin \phi \\ \sin \phi & \cos \phi \end{pmatrix}$."


@pytest.mark.parametrize(
    ("setting", "step", "passes"),
    [
        (ROTATION, r"G(\alpha + \beta) = G(\alpha) G(\beta)", True),
        (ROTATION, r"G(\alpha + \beta) = G(\alpha) + G(\beta)", False),
        (ROTATION, r"G(-\phi) = G^T", True),
        (ROTATION, "G(u + v) = G(u) + G(v)", True),
        ("Let $v = u^3$.", "v(2) = 8", True),
        ("Let $v = u^3$.", "v(2) = 2 u^3", False),
        ("Let $v = u^3$.", "v(a + b) = v(a) + v(b)", False),
        ("Let $v = u^3$.", "v(k + 1) = v k + v", True),
        (r"Let $J = \|X w - y\|^2$.", "J(0) = 0", False),
        ("Let $b = 1 - a$.", "2 + b (3) = 5 - 3 a", True),
    ],
)
def test_a_defined_name_that_is_called_is_a_function_of_its_letter(setting, step, passes):
    assert last(f"{setting} $${step}$$").verdict.is_pass == passes


def test_a_declared_number_that_is_only_called_is_no_factor():
    assert not last(r"Let $g \in \mathbb{R}$. $$g(a + b) = g(a) + g(b)$$").verdict.is_pass


def test_an_array_at_one_time_keeps_its_properties():
    assert last(r"Let $Q \in \mathbb{R}^{n \times n}$ be orthogonal. $$\|Q(t) z\| = \|z\|$$").verdict.is_pass
