"""Whole notes: roles, scopes, prose, and when a failure is a finding."""

import pytest

from derivation.rules import Options, check_text, linking, prove

SQUARE = r"Let $A, B \in \mathbb{R}^{n \times n}$ and $x, y \in \mathbb{R}^n$." + "\n\n"
DATA = r"Let $X \in \mathbb{R}^{m \times n}$, $y \in \mathbb{R}^m$ and $w \in \mathbb{R}^n$." + "\n\n"


def steps(text):
    """The steps that say something, in order."""
    return [step for step in check_text(text, options=Options()).steps if step.verdict != "given"]


def verdicts(text):
    return [step.verdict.value for step in steps(text)]


def rows(*lines):
    return "$$\n\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}\n$$\n"


@pytest.mark.parametrize(
    "text",
    [
        r"$$(AB)^T = B^T A^T$$",
        r"$$\sum_i (w^T x_i)^2 = \sum_i w^T x_i x_i^T w$$",
        r"$$\mathbf{A}\mathbf{x} = \sum_{j=1}^n x_j \mathbf{a}_j$$",
        r"$$\frac{1}{n}(x_1 + x_2 + \dots + x_n) = \frac{1}{n} \sum_{i=1}^n x_i$$",
        r"Let $S$ be symmetric. $$\nabla_x x^T S x = 2 S x$$",
        r"$$\nabla_x x^T S x = 2 S x$$ where $S$ is symmetric.",
        r"设 $S$ 是对称矩阵，则 $$\nabla_x x^T S x = 2 S x$$",
        r"$$u^T a a^T u = u^T M u$$ where $M = a a^T$.",
        r"$$\|\phi(x) - \phi(y)\|^2 = \|\phi(x)\|^2 - 2 \phi(x)^T \phi(y) + \|\phi(y)\|^2$$",
        r"Let $v$ be an eigenvector of $A$ with eigenvalue $\lambda$. $$A^2 v = \lambda^2 v$$",
        r"The vectors $u_1, \dots, u_k$ are orthonormal. $$\|\sum_{i=1}^k a_i u_i\|^2 = \sum_{i=1}^k a_i^2$$",
        r"$$\arg\min_w \|y - Xw\|^2 = \arg\min_w w^T X^T X w - 2 y^T X w$$",
        r"$$\mathbb{E}[(Ax)(Ax)^T] = A \mathbb{E}[x x^T] A^T$$",
        r"$$d(X^{-1}) = -X^{-1} (dX) X^{-1}$$",
        r"$$(X'X)' = X'X$$",
        "$$\\|x - y\\|^2$$\n\nwhich is\n\n$$= x^T x - 2 x^T y + y^T y$$",
    ],
)
def test_right_steps_pass(text):
    assert verdicts(text) in (["proved"], ["tested"])


@pytest.mark.parametrize(
    "text",
    [
        r"$$S u = \lambda u$$",
        SQUARE + r"$$A x = y$$",
        DATA + r"Set the gradient to zero: $$X^T (X w - y) = 0$$",
        DATA + r"$$w = w - \eta X^T (X w - y)$$",
        r"$$\max_u u^T S u \quad \text{s.t.} \quad u^T u = 1$$",
        r"$$z = W x + b$$",
        SQUARE + r"In general it is not true that $AB = BA$.",
        SQUARE + "<!-- derivation: skip -->\n$$(AB)^T = A^T B^T$$",
        SQUARE + "<!-- derivation: given -->\n$$(AB)^T = A^T B^T$$",
    ],
)
def test_definitions_and_conditions_are_not_accused(text):
    assert verdicts(text) == []


def test_a_step_that_needs_an_unknown_relation_is_unread():
    (step,) = steps(r"$$L = \sum_i (u^T x_i)^2 = m u^T C u + \|v\|^2 $$")
    assert step.verdict == "unread"
    assert "nothing relates C, m and v" in step.reason


def test_matrices_are_not_read_as_numbers_to_pass_a_step():
    assert "proved" not in verdicts(r"$$C = (A + B)^2 = A^2 + 2 A B + B^2$$")


def test_a_wrong_middle_line_is_one_finding():
    found = steps(SQUARE + rows(r"\|x - y\|^2 &= x^T x + 2 x^T y + y^T y", "&= (x - y)^T (x - y)"))
    assert [step.verdict.is_finding for step in found] == [True, False]
    assert not found[1].verdict.is_pass
    assert "- 2 x^T y" in found[0].suggestion


def test_stacked_equations_follow_from_each_other():
    stack = rows("X^T (X w - y) &= 0", "X^T X w &= X^T y", "w &= (X^T X)^{-1} X^T y")
    assert verdicts(DATA + "Setting the gradient to zero,\n" + stack) == ["proved", "proved"]


def test_a_slip_in_a_stack_is_found_once_and_not_assumed():
    stack = rows("X^T (X w - y) &= 0", "X^T X w &= -X^T y", "w &= -(X^T X)^{-1} X^T y")
    assert verdicts(DATA + "Setting the gradient to zero,\n" + stack) == ["refuted", "unread"]


def test_a_shape_error_names_both_shapes_and_their_origin():
    (step,) = steps(DATA + "$$L = (y - w X)^T (y - X w)$$")
    assert step.verdict == "ill-shaped"
    assert "n×1" in step.reason
    assert "m×n" in step.reason
    assert any("line 1" in line for line in step.reading)
    assert len(step.marks) == 2


def test_a_stray_index_is_named():
    (step,) = steps(SQUARE + r"$$L = \sum_{i=1}^n x_i y_i = \sum_{j=1}^n x_i y_j$$")
    assert step.verdict == "ill-shaped"
    assert "index i is free" in step.reason


def test_a_symbol_may_be_reused():
    later = "# Later\n\n" + r"Let $A \in \mathbb{R}^{p \times q}$. $$\operatorname{tr}(A^T A) = \|A\|_F^2$$"
    assert verdicts(SQUARE + "$$A = x y^T$$\n\n" + later) == ["proved"]


def test_reset_forgets_assumptions():
    claim = "<!-- derivation: claim -->\n$$A^T = A$$\n"
    text = f"<!-- derivation: assume A = A^T -->\n{claim}<!-- derivation: reset -->\n{claim}"
    assert [step.verdict.is_pass for step in steps(text)] == [True, False]


def test_row_gradients_need_a_sign():
    row = r"$$\frac{\partial (x^T A y)}{\partial y} = x^T A$$" + "\n"
    another = r"$$\frac{\partial (x^T x)}{\partial x} = 2 x^T$$"
    assert verdicts(SQUARE + row) == ["conditional"]
    assert verdicts("<!-- derivation: layout rows -->\n" + SQUARE + row) == ["proved"]
    assert verdicts(SQUARE + row + another) == ["proved", "proved"]


def test_one_bad_formula_does_not_stop_the_file():
    found = steps("$$\\foo x = x$$\n\n$$(AB)^T = B^T A^T$$")
    assert [step.verdict.value for step in found] == ["unread", "proved"]
    assert "\\foo" in found[0].reason


def test_a_bad_directive_is_reported():
    (step,) = steps("<!-- derivation: let x -->\n")
    assert step.verdict == "unread"


def test_an_implication_is_judged_at_its_arrow():
    found = prove(r"A x = A y \Rightarrow x = y", options=Options()).steps
    assert [(step.relation, step.verdict.is_finding) for step in found] == [
        ("=", False),
        (r"\Rightarrow", True),
        ("=", False),
    ]


@pytest.mark.parametrize(
    "words",
    [
        "We do not assume that $A$ is symmetric.",
        "Without assuming $A$ is symmetric,",
        "Is $A$ symmetric? No.",
        "我们不假设 $A$ 是对称矩阵。",
        "If $A$ is symmetric, life is easy. In the general case,",
    ],
)
def test_a_denied_adjective_is_no_assumption(words):
    assert verdicts(SQUARE + words + r" $$\nabla_x x^T A x = 2 A x$$") == ["conditional"]


def test_a_step_is_not_rescued_by_what_is_concluded_from_it():
    assert "proved" not in verdicts(r"Let $x \in \mathbb{R}$. $$(x+1)^2 = x^2+1$$ So we get $$x = 0$$")
    assert verdicts(r"Let $x \in \mathbb{R}$. Then $$x^2 = 4 \Rightarrow x = 2$$") == ["refuted"]


def test_repeating_a_condition_does_not_prove_it():
    assert verdicts("$$A x = B y$$ and again $$A x = B y$$") == []


def test_an_equivalence_must_hold_both_ways():
    assert verdicts(SQUARE + r"$$x - y = 0 \iff A x - A y = 0$$") == ["unread"]
    assert verdicts(SQUARE + r"$$x - y = 0 \iff 2 x = 2 y$$") == ["proved"]


def test_words_that_are_not_understood_spare_a_step():
    text = r"Let $u, v \in \mathbb{R}^n$ lie on the unit sphere. Then $$\|u - v\|^2 = 2 - 2 u^T v$$"
    assert verdicts(text) == ["unread"]


@pytest.mark.parametrize(("sign", "verdict"), [("+", "proved"), ("-", "refuted")])
def test_a_starred_name_solves_the_last_equation(sign, verdict):
    condition = r"Set the gradient to zero: $$(X^T X + \lambda I) w = X^T y$$"
    assert verdicts(DATA + condition + rf" Hence $$w^* = (X^T X {sign} \lambda I)^{{-1}} X^T y$$") == [verdict]


def test_a_case_in_words_qualifies_its_formula():
    softmax = r"Let $p_i = \frac{e^{z_i}}{\sum_k e^{z_k}}$. "
    assert verdicts(softmax + r"If $i \neq j$, $$\frac{\partial p_i}{\partial z_j} = -p_i p_j$$") == ["proved"]


def test_blocks_of_one_name_may_differ_in_shape():
    blocks = r"Let $x_1 \in \mathbb{R}^r$, $x_2 \in \mathbb{R}^s$ and $x \in \mathbb{R}^{r+s}$, for samples $x_i$."
    assert verdicts(blocks + r" $$x = \begin{bmatrix} x_1 \\ x_2 \end{bmatrix}$$") == []


def test_a_size_that_is_named_once_may_be_an_inferred_one():
    assert verdicts(r"$$L = \operatorname{tr}(A^{-1} A) = \operatorname{tr}(I_n)$$") == ["proved"]


@pytest.mark.parametrize(("slope", "holds"), [("2 a", True), ("0", False)])
def test_a_prime_differentiates_a_defined_function(slope, holds):
    (step,) = prove(f"f'(a) = {slope}", let=["f(a) = a^2"], options=Options()).steps
    assert step.verdict.is_pass == holds


def test_a_matrix_may_be_laid_out_just_after_its_use():
    earlier = r"Let $A \in \mathbb{R}^{m \times n}$." + "\n\nSome words.\n\nMore words.\n\n"
    step = r"Let $a_1, \dots, a_k \in \mathbb{R}^m$. "
    step += r"Then $$\sum_{l=1}^k a_l a_l^T = A A^T$$ where $$A = [a_1, \dots, a_k]$$"
    assert verdicts(earlier + step) == ["proved"]


def test_an_equation_does_not_define_an_old_name_on_its_right():
    text = r"$$L = \|X \theta\|^2$$ Take $A^T = \theta$ in the rule. $$\nabla_\theta L = 2 X^T X \theta$$"
    assert verdicts(text) == ["proved"]


@pytest.mark.parametrize("order", ["<!-- derivation: assume A x = y -->\n", ""])
def test_an_assumption_reaches_a_distant_claim(order):
    claim = "<!-- derivation: claim -->\n$$B A x = B y + 0 x$$"
    assert verdicts(SQUARE + order + "Assume $$A x = y$$\n\n" + "Words.\n\n" * 12 + claim) == ["proved"]


def test_an_equivalence_is_judged_both_ways_however_far_back_its_premise_is():
    asides = "".join(rf", \quad \text{{where }} c_{{{k}}} = {k}" for k in range(1, 10))
    asides += "".join(rf", \quad \text{{where }} d_{{{k}}} = {k}" for k in range(1, 10))
    assert verdicts(SQUARE + rf"$$x - y = 0$$ $$\iff A x - A y = 0 {asides}$$") == ["unread"]


def test_a_fault_of_the_checker_costs_one_formula(monkeypatch):
    monkeypatch.delenv("DERIVATION_DEBUG", raising=False)
    real = linking.decide
    monkeypatch.setattr(linking, "decide", lambda link, *rest: 1 / 0 if link.line == 1 else real(link, *rest))
    first, second = steps("$$a + b = b + a$$\n$$(AB)^T = B^T A^T$$")
    assert (first.verdict, second.verdict) == ("unread", "proved")
    assert "bug" in first.reason
