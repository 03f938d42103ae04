"""Right steps that fail as they are first read, and that an edit happens to mend. None may be remarked on."""

import pytest

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.rules import Options, check_text
from tests.notes import CHAPTER, last


def check(text):
    return check_text(text, options=Options())


@pytest.mark.parametrize(
    "text",
    [
        r"The average speed is $$v = \frac{\Delta r}{\Delta u} = \frac{r(u + \Delta u) - r(u)}{\Delta u}$$",
        r"The shapes are $$(b \times d)(d \times h) = (b \times h)$$",
        r"$$3.0 \times (-0.30) = -0.89$$",
        r"Since $z^1 = z$, $$\frac{d}{dz} z^k = \lim_{h \to 0} \frac{(z + h)^k - z^k}{h}$$",
        "# Copies\n$$V = U$$\n# Sums\n$$\\operatorname{Var}[U + V] = \\operatorname{Var}[U] + \\operatorname{Var}[V]$$",
    ],
)
def test_a_right_step_draws_no_remark(text):
    report = check(text)
    assert not any(step.verdict.is_finding for step in report.steps)
    assert report.warnings == ()


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        (r"$$(u + \Delta u)^2 = u^2 + 2 u \Delta u + \Delta u^2$$", True),
        (r"$$\frac{\Delta v}{\Delta u} = \frac{v}{u}$$", False),
        (r"Let $\Delta = a - b$. Then $$\Delta u = a u - b u$$", True),
        (r"$$\Delta (u + v) = \Delta u + \Delta v$$", True),
    ],
)
def test_an_increment_is_one_symbol_unless_its_letter_stands_alone(text, passes):
    assert check(text).steps[-1].verdict.is_pass == passes


@pytest.mark.parametrize("text", [r"$$1.5 \times 0.02 = 0.09$$", r"$$0.25 + 0.50 = 0.85$$"])
def test_rounding_excuses_no_larger_gap_than_the_digits_allow(text):
    assert check(text).steps[-1].verdict.is_finding


def test_a_zero_that_was_set_for_a_whole_family_passes_no_step_that_it_empties():
    text = r"Here $u_i = 0$ marks the controls. Then $$\sum_i (u_i - c) w_i = \sum_i u_i (w_i + w_i) - c \sum_i w_i$$"
    assert not check(text).steps[-1].verdict.is_pass


def test_a_typical_entry_makes_a_matrix_and_no_number():
    opening = r"Let $C = [c_{ij}]_{n \times n}$ and $D = [d_{ij}]_{n \times n}$. "
    assert check(opening + r"$$\|C - D\|_F^2 = \sum_{i,j} (c_{ij} - d_{ij})^2$$").steps[-1].verdict.is_pass
    assert not check(opening + r"$$C D C = C C D$$").steps[-1].verdict.is_pass


def test_a_space_is_no_power_of_a_number():
    report = check(r"$$F = \mathbb{R}^5 \\ F = \mathbb{R}^6$$")
    assert not any(step.verdict.is_finding for step in report.steps)


def test_steps_that_all_fail_alike_are_taken_for_a_misread_notation():
    rows = [rf"$$\frac{{d}}{{du}} (u + w)^{k} = {k} (u - w)^{{{k - 1}}}$$" for k in range(3, 7)]
    assert sum(step.verdict.is_finding for step in check("\n\n".join(rows[:2])).steps) == 2
    assert [step.rule for step in check("\n\n".join(rows)).steps] == ["habit"] * 4


def test_a_typo_is_found_under_a_rival_reading():
    step = check(r"$$\frac{ABB - BBC}{ABB} = 1 + \frac{BBC}{ABB}$$").steps[-1]
    assert (step.rule, step.edit.new) == ("typo", "-")


@pytest.mark.parametrize("event", [r"I(u > 0)", r"\mathbb{1}(u > 0)", r"1(u > 0)"])
def test_the_condition_of_an_indicator_is_no_side_condition(event):
    assert not check(rf"Let $g(u) = {event}$. Then $$g(u) u = u$$").steps[-1].verdict.is_pass


@pytest.mark.parametrize(
    "text",
    [
        r"Consider $$M u = c.$$ To first order in the changes, $$\delta M \, u + M \, \delta u = \delta c$$",
        r"Fit a map $V : \mathbb{R}^p \to \mathbb{R}^p$ with the loss $$\ell = \|V u - c\|^2 + \|V\|_F^2$$",
        r"$$u^T M u + 1 = \mathop{Tr} M u u^T + 1$$",
        "Take $r$ and $w$.\n\nOne.\n\nTwo.\n\nThree.\n\nFour.\n\n"
        + r"$$\frac{r + r^2}{w} = (1 + r) \sqrt{\frac{r^2}{w^2}}$$",
    ],
)
def test_a_habit_of_notation_is_no_finding(text):
    assert not any(step.verdict.is_finding for step in check(text).steps)


UNREAD = "".join(f"$$\\mystery{{{n}}} + 1 = \\enigma + 2$$\n\n" for n in range(4))


@pytest.mark.parametrize(
    "text",
    [
        r"$$\operatorname{sign}(u) = \begin{cases} 1 & u \ge 0 \\ -1 & u < 0 \end{cases}$$",
        r"$$\sum_i (a_i R_i - b_i R_i) = \sum_i (a_i R_i(1) - b_i R_i(0))$$",
        r"Let $I_j$ be an indicator. $$E(S) = 7 E(I_1) = 7 (\frac{6}{7})^n$$",
        r"The diagonals are equal: $$\|\mathbf{p} + \mathbf{q}\| = \|\mathbf{p} - \mathbf{q}\|$$",
        r"$$g = \int_0^{1 - u^2} 3 \, dv = 3 (1 - u^2) \quad -1 \le u \le 1$$",
        UNREAD + r"$$g = \int_0^\infty u e^{-u (v + 1)} dv = e^{-u}$$",
        UNREAD + r"Let $G \in \mathbb{R}^{d \times d}$ and $c \in \mathbb{R}$. $$H = G G^T + c$$",
        r"$$\frac{3}{20} \times 100 = 15\%$$",
        r"$$r = \frac{c}{\sigma_1 \sigma_2} = \frac{c}{\sqrt{\sigma_1^2 \sigma_2^2}}$$",
        r"Let $u \in \mathbb{R}^d$. For functions $F(u)$ and $G(u)$, $$d(F \cdot G) = (dF) \cdot G + F \cdot (dG)$$",
        r"\begin{align} m &= \int_0^1 u \, du & \text{since its density is} = 1 \\ &= \frac{1}{2} \end{align}",
        r"$$E = 7\frac{6}{22} - 3\frac{6}{22} = 4\frac{6}{22}$$",
        r"$$m = q^1 (1 - q)^0 = q$$ $$v = q^2 - q = q (q - 1)$$",
        UNREAD + r"$$\int_0^\infty u e^{-u} du = 7 \pi \sqrt{5}$$",
        "$k > d$: too many\n\n$k < d$: too few",
        UNREAD + r"$$c = 2 (v^T y) (v^T y) = \frac{2 (v^T y)^2}{v^T v}$$",
        UNREAD + r"$$D = |\rho a - \rho b| = \rho |a - b|$$",
        "Let $Z \\in \\mathbb{R}^{n \\times d}$.\n\n# Tails\n\n$Z$\n\n" + UNREAD + r"$$Z + 1 \le \frac{Z + 2}{c}$$",
    ],
)
def test_what_an_unread_setting_or_a_convention_explains_is_no_finding(text):
    assert not any(step.verdict.is_finding for step in check(text).steps)


@pytest.mark.parametrize(
    "text",
    [
        r"$$c = 2 (v^T y) (v^T y) = \frac{2 (v^T y)^2}{v^T v}$$",
        UNREAD + r"Let $u_k \in \mathbb{R}^d$. $$U \in \mathbb{R}^{m \times m} = [u_1, \dots, u_d]$$",
        UNREAD + r"$$c = (u + v)^2 = u^2 - 2 u v + v^2$$",
        UNREAD + r"Let $z = \sqrt{k} (u - v)$. Hence $$u = z / \sqrt{k} - v$$",
        UNREAD + r"$$c = 2 (h(u) + a b v) + w = 2 h(u) + 3 a b v + w$$",
    ],
)
def test_a_slip_that_needs_no_setting_is_a_finding(text):
    assert check(text).steps[-1].verdict.is_finding


def test_a_typo_inside_an_unknown_function_is_only_a_warning():
    report = check(r"$$c = a b \, g(u - v) + 2 w = b a \, g(u + v) + 2 w$$")
    assert not any(step.verdict.is_finding for step in report.steps)
    assert [each.rule for each in report.warnings] == ["typo"]


def test_a_binomial_coefficient_may_be_set_as_an_array():
    text = r"$$S = \sum_{k=0}^n k$$ $$\begin{pmatrix} n \\ k \end{pmatrix} k! = \frac{n!}{(n - k)!}$$"
    assert check(text).steps[-1].verdict.is_pass


def test_a_density_under_four_integrals_runs_out_of_work_and_not_of_memory():
    text = (
        r"The joint PDF $p_{uv}(a, b, s, t)$ of two random signals is defined as "
        r"$$p_{uv}(a, b, s, t) := \frac{\partial^2}{\partial a \partial b} P_{uv}(a, b, s, t)$$ and "
        r"$$P_{uv}(a, b, s, t) = \int_{-\infty}^{a} \int_{-\infty}^{b} p_{uv}(\alpha, \beta, s, t) d\alpha d\beta$$ "
        r"Hence $$\iint_{-\infty}^{\infty} p_{uv}(a, b, s, t) \, da \, db = 1$$"
    )
    assert not any(step.internal_error for step in check(text).steps)


def test_an_integrand_may_have_a_power_that_holds_a_size():
    text = r"Let $v \in \mathbb{R}^d$. $$\frac{d}{da} \int_0^1 a (1 + u)^{d/2} du = \int_0^1 (1 + u)^{d/2} du$$"
    assert not check(text).steps[-1].internal_error


def test_a_rearrangement_that_mends_a_slip_is_no_second_finding():
    text = r"$$\frac{d}{du} (a u^2 + b u) = 3 a u + b = 0$$ Hence $$2 a u = -b$$"
    assert [step.verdict.is_finding for step in check(text).steps] == [True, False, False]


@pytest.mark.parametrize("opening", ["", "We need the special number $i$.", r"Let $i = \sqrt{-1}$."])
@pytest.mark.parametrize(("sign", "passes"), [("-", True), ("+", False)])
def test_an_i_under_a_conjugate_is_the_imaginary_unit(opening, sign, passes):
    for text in (rf"\overline{{u + v i}} = u {sign} v i", rf"u {sign} v i = \overline{{u + v i}}"):
        assert check(f"{opening} $${text}$$").steps[-1].verdict.is_pass == passes


def test_an_arrow_before_a_letter_makes_no_event():
    assert check("$$g(→u) > 0$$").steps[-1].verdict in ("given", "unread")


def test_a_space_after_the_point_does_not_end_a_decimal():
    assert check("$$0. 75 - 0.25 = 0.5$$").steps[-1].verdict.is_pass


def test_a_usual_acronym_is_one_name():
    text = r"$$SSR(b) = \sum_i (y_i - b)^2$$ $$\frac{\partial SSR(b)}{\partial b} = 2 \sum_i (y_i - b)$$"
    assert check(text).steps[-1].verdict.is_finding


def test_a_minimum_is_not_the_maximum_of_the_negative():
    text = UNREAD + r"Let $u^T u = 1$. $$\min_u -u^T C^T C u = \max_u u^T C^T C u$$"
    assert check(text).steps[-1].verdict.is_finding


@pytest.mark.parametrize("aside", ["At $u = c$ it is largest.", "It peaks there: $u = c$."])
def test_a_point_that_was_named_in_passing_passes_no_step_that_it_empties(aside):
    text = (
        rf"Let $h(u) = e^{{-a (u - c)^2}}$. {aside}"
        + "\n\nNext,\n\n"
        + r"$$\frac{\partial h}{\partial a} = (u - c)^2 h$$"
    )
    assert not check(text).steps[-1].verdict.is_pass


@pytest.mark.parametrize(("claim", "passes"), [(r"\lg 8 = 3", True), (r"\lg 100 = 2", True), (r"\lg 8 = 2", False)])
def test_lg_is_in_base_two_or_ten(claim, passes):
    assert check(f"$${claim}$$").steps[-1].verdict.is_pass == passes


def test_a_case_does_not_turn_on_an_equation_of_vectors():
    with pytest.raises(DerivationError, match="must compare numbers"):
        t.Cases([t.Constant(1), t.Constant(0)], [t.equal(t.Var("u", 3, 1), t.Var("v", 3, 1))])


@pytest.mark.parametrize(("formulas", "is_finding"), [(0, True), (60, False)])
def test_a_missing_assumption_is_only_a_warning_in_long_notes(formulas, is_finding):
    report = check(r"Let $Q, D \in \mathbb{R}^{n \times n}$. $$S = Q D Q^{-1} = Q D Q^T$$" + "\n\nSee $k$." * formulas)
    assert (report.steps[-1].verdict.is_finding, bool(report.warnings)) == (is_finding, not is_finding)


def test_a_double_factorial_is_no_factorial_of_a_factorial():
    assert not check("$$3!! = 720$$").steps[-1].verdict.is_pass


def test_the_point_of_an_empty_bracket_starts_no_decimal():
    assert check(r"$$3 \int_0^1 u \, du = \left.3 \cdot \frac{u^2}{2}\right|_0^1$$").steps[-1].verdict.is_pass


def test_a_system_for_the_entries_of_a_vector_does_not_solve_its_definition():
    text = r"Let $v = (u_1, u_2)^T$. Hence $$u_1 = \frac{1}{2} u_1 + \frac{1}{2} u_2$$"
    assert not any(step.verdict.is_finding for step in check(text).steps)


SHAPES = r"Let $A \in \mathbb{R}^{m \times n}$, $u \in \mathbb{R}^m$ and $v \in \mathbb{R}^n$. "


@pytest.mark.parametrize(
    ("text", "is_conclusive"),
    [
        (SHAPES + "$$w = A u$$", False),
        (SHAPES + "$$w = v A^T A$$", True),
        (SHAPES + "$$w = A + v$$", True),
        (r"Hence $$(a + b)^2 + c = a^2 + 7 a b + b^2 + c$$", False),
        (r"Hence $$(a + b)^2 + c = a^2 - 2 a b + b^2 + c$$", True),
        (r"Hence $$3 \cdot 5 \cdot 60 = 400$$", True),
    ],
)
def test_in_a_chapter_only_conclusive_evidence_makes_a_finding(text, is_conclusive):
    assert check(text).steps[-1].verdict.is_finding
    report = check(CHAPTER + text)
    assert report.steps[-1].verdict.is_finding == is_conclusive
    assert len(report.warnings) == (not is_conclusive)


def test_in_a_chapter_a_value_solves_an_equation_only_if_a_word_says_so():
    assert check(CHAPTER + "Take $$3 y + 1 = 7$$ Hence $y = 4$.").warnings
    assert not check(CHAPTER + "Take $$3 y + 1 = 7$$ Case two has $y = 4$.").warnings


@pytest.mark.parametrize(
    "text",
    [
        CHAPTER + r"Machines round, so $$(p + q) + r \neq p + (q + r)$$",
        CHAPTER + r"By the third axiom, $$\|C\|_F \|D^{-1}\|_F = \|C\|_F \|D^T\|_F$$",
        r"$$\arg\min_j \|u_j - w\| = \arg\min_j \|w - u_j\|^2$$",
        r"$$\frac{d p / d r}{d q / d r} = \frac{d p}{d q}$$ $$\frac{d / 2}{d u} = 3$$",
    ],
)
def test_a_reason_that_was_not_read_makes_no_finding(text):
    assert not any(step.verdict.is_finding or step.internal_error for step in check(text).steps)


@pytest.mark.parametrize(
    "text",
    [
        r"$$\sum_{j=1}^m (u_j - \bar u_m) = 0$$",
        r"$$\int \ln p(x) q(z) dz = \int \ln \frac{p(x, z)}{q(z)} q(z) dz - \int \ln \frac{p(z | x)}{q(z)} q(z) dz$$",
    ],
)
def test_a_mean_with_its_size_and_a_weight_after_each_logarithm_pass(text):
    assert last(text).verdict.is_pass


@pytest.mark.parametrize(
    "text",
    [
        r"Let $A \in \mathbb{R}^{m \times n}$, $g(w) = \frac12 \|A w - c\|^2$. So $$dg(w) = (A w - c)^T d(A w - c)$$",
        CHAPTER + r"So $$(3 + \epsilon)^2 + \epsilon (2 + \epsilon) = 9 + 6 \epsilon + 2 \epsilon$$",
        r"$$E[R_t(1) - R_s(0) | G = 1] - E[R_t(0) - R_s(0) | G = 1] = E[E[R_t - R_s | Z, G = 1] | G = 1]$$",
        "For means, $$s_i = t / m_i$$\n\nSuppose that each is a total. Then the scale is $$s_i = m_i t$$",
        r"Let $u, v$ be independent. So $$\sum_{k=1}^m Var(u_k) Var(v_k) = m Var(u) Var(v)$$",
        r"The two margins are $v z + c = h$ and $v z + c = -h$.",
        r"Let $K \in \mathbb{R}^{r \times p}$. Then $$K K^T = I$$ and so rank$(K) = r$, tr$[K K^T] = r$.",
        r"We need $$C x = \begin{bmatrix} 1 \\ 0 \end{bmatrix}$$ $$C = \begin{bmatrix} 0 & 0 \\ 1 & 0 \end{bmatrix}$$",
        "Let $$L = f(x) + \\sum_j v_j h_j(x)$$\n\n1. $\\nabla_x L = 0$\n2. $h_j(x) = 0$",
        r"Let $u \in \mathbb{R}^3$, $m \in \mathbb{R}^{2n}$. So $$\begin{bmatrix} u \\ m \end{bmatrix}"
        r" + \begin{bmatrix} u \\ 0_{2n} \end{bmatrix} = \begin{bmatrix} 2 u \\ m \end{bmatrix}$$",
        CHAPTER + r"Then $$\mathbf{pos} = [\text{pos}_1; \dots; \text{pos}_N] \in \mathbb{R}^{1 \times N \times N}$$",
        CHAPTER + "Transpose any $B \\in \\mathbb{R}^{m \\times n}$.\n\nOne rule is $$B B^{-1} = I = B^{-1} B$$",
    ],
)
def test_a_notation_or_a_setting_that_may_be_meant_makes_no_finding(text):
    assert not any(step.verdict.is_finding for step in check(text).steps)


@pytest.mark.parametrize(
    "text",
    [
        r"Set $$\sum_{i=1}^n x_i (y_i - x_i^T w) = 0$$ Hence $$X^T (Y - X w) = 0$$",
        r"$$\sum_i t_i \log(e^{a \cdot z_i}) - \log(1 + z_i^2) = \sum_i t_i a \cdot z_i - \log(1 + z_i^2)$$",
        r"$$2 \begin{bmatrix}[1.5] a \\ b \end{bmatrix} = \begin{bmatrix}[r] 2 a \\ 2 b \end{bmatrix}$$",
        r"$$\frac{(u + v)^n}{n!} = \frac{1}{n!} \sum_{k=0}^n \frac{n!}{k!(n-k)!} u^k v^{n-k}"
        r" = \sum_{k=0}^n \frac{u^k}{k!} \frac{v^{n-k}}{(n-k)!}$$",
    ],
)
def test_rows_for_columns_a_sum_past_a_dot_and_the_options_of_a_matrix_pass(text):
    steps = check(text).steps
    assert steps[-1].verdict.is_pass
    assert not any(step.internal_error for step in steps)


@pytest.mark.parametrize(
    "text",
    [
        r"Let $A \in \mathbb{R}^{m \times n}$, $g(w) = \|A w - c\|^2$. So $$dg(w) = (A w - c)^T d(A w - c)$$",
        r"$$E[R(1) - R(0) | G = 1] = E[R | G = 1]$$",
        r"So $$A = A^T$$ and tr$(A + B) = A^T + B$.",
    ],
)
def test_an_operator_that_is_read_as_a_factor_or_left_out_passes_nothing(text):
    assert not any(step.verdict.is_pass for step in check(text).steps)


@pytest.mark.parametrize(
    "text",
    [
        CHAPTER + r"So $$(3 + \epsilon)^2 + \epsilon = 9 - 6 \epsilon + \epsilon + \epsilon^2$$",
        CHAPTER + r"So $$\frac{e^u}{e^u + e^0} = \frac{1}{1 - e^{-u}}$$",
    ],
)
def test_a_slip_beside_a_small_number_or_a_power_of_zero_is_found(text):
    assert last(text).verdict.is_finding


def test_a_law_with_an_index_of_its_own_is_no_internal_error():
    text = r"Let $x, w$ be independent, and $$w \sim N(0, \frac{2}{n_{in} + n_{out}})$$ Then $E[w] = 0$."
    assert not any(step.internal_error for step in check(text).steps)


@pytest.mark.parametrize(
    "text",
    [
        r"For any square $\mathbf{z}_s$ in the plot, $$\mathbf{v} \cdot \mathbf{z}_s + c = h$$",
        r"Here $X' X$ is symmetric, and $f(y) = y^2$. A rule is $$(f / g)' = \frac{f' g - f g'}{g^2}$$",
        CHAPTER
        + r"The two planes are $$\mathbf{v} \cdot \mathbf{z} + c = h$$ $$\mathbf{v} \cdot \mathbf{z} + c = -h$$",
        CHAPTER + r"One form is $$q(k) = (1 - p)^k p$$ and so some write $$q(k) = (1 - p)^{k - 1} p$$",
        CHAPTER + r"With n=20, $$\alpha = 1 - \exp(0.3 \sqrt{n}) = 1 - \exp(0.3 \sqrt{20})$$",
        CHAPTER + r"Take $$3 y + 1 = 7$$ Hence $y = 4$.",
    ],
)
def test_a_second_case_or_a_word_with_another_sense_makes_no_finding(text):
    assert not any(step.verdict.is_finding for step in check(text).steps)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (r"\int_0^2 x + 3 \, dx = \frac{x^2}{2} + 3 x \big|_0^2", r"\int_0^2 x + 3 \, dx = x^2 + 3 x \big|_0^2"),
        (r"\int_0^1 x + y \, dy = x y + \frac{y^2}{2} \big|_0^1", r"\int_0^1 x + y \, dy = x y + y^2 \big|_0^1"),
        (r"a + x^2 \big|_1^2 = a + 3", r"a + x^2 \big|_1^2 = 3"),
        (
            r"\prod_{i=1}^m c \prod_{i=1}^m s_i = \prod_{i=1}^m c s_i",
            r"\prod_{i=1}^m c \prod_{i=1}^m s_i = c \prod_i s_i",
        ),
        (r"a - b + c = a - \underbrace{b + c}_{\text{known}}", r"a + b + c = a - \underbrace{b + c}_{\text{known}}"),
    ],
)
def test_the_reach_of_a_bar_a_product_and_a_brace(right, wrong):
    assert last(f"So $${right}$$").verdict.is_pass
    assert not last(f"So $${wrong}$$").verdict.is_pass


@pytest.mark.parametrize(
    "text",
    [
        r"Here $$\P{Z = 2} = \frac{1}{3}$$ $$\E{U \mid V = v} = v / 3$$ $$\E{\indicator{Z = 1}} = \frac{1}{3}$$",
        "$$m = 1 \\cdot 0.2 + 2 \\cdot 0.3$$\n\n$$+ 3 \\cdot 0.1 + 4 \\cdot 0.4 = 2.7$$",
        r"So $$\lim_{k \to \infty} v(k) = \frac{\frac{k + 3}{k + 4} (1 - \frac{k + 3}{k + 4})}{k} = 0$$",
        r"So $$P(K = 0) + P(K = 1) + P(K = 2) = \frac{1}{9} + \frac{2}{9} + \frac{5}{9}$$",
        r"Take $$C = \begin{bmatrix} 1 \\ 5 \end{bmatrix} D_{2 \times 2} = "
        r"\begin{bmatrix} 1 & 2 \\ 0 & 3 \end{bmatrix}$$",
        r"In space, $$0 \neq -3 = \operatorname{tr}(-I)$$",
        CHAPTER + r"With the weight matrix $W$, $$o = W \begin{bmatrix} u_t & v_t \end{bmatrix} + c$$",
        CHAPTER + r"The prior is $$\tau^2 \propto \frac{1}{\tau^2}$$",
        CHAPTER + r"For ordinals, $$3 \cdot \omega = \omega \neq \omega \cdot 3$$",
        CHAPTER + r"$$S u = u$$ $$S (u + v + w) = 4 u + 4 v + 4 w$$",
    ],
)
def test_a_part_of_a_statement_or_a_short_first_link_makes_no_finding(text):
    assert not any(step.verdict.is_finding for step in check(text).steps)


@pytest.mark.parametrize(
    ("words", "is_finding"),
    [
        ("The matrices of this part are all square, and so we have the following. ", True),
        ("这一部分的矩阵都是方阵，所以我们得到下面的结果，它在后面还有用处，请读者注意这一点。", True),
        ("Alle Matrizen in diesem Abschnitt sind symmetrisch, also gilt folgendes. ", False),
        ("이 절의 모든 행렬은 대칭 행렬이므로 다음과 같은 식이 성립한다는 점에 주의하자. ", False),
    ],
)
def test_words_in_another_language_may_hold_an_assumption(words, is_finding):
    report = check(words * 10 + r"$$(A B)^T = B A$$")
    assert report.steps[-1].verdict.is_finding is is_finding


def test_a_dot_before_a_digit_is_a_point_where_it_stands_apart_and_else_is_asked_about():
    assert last(r"$$\binom{4}{2} .5^4 = 0.375$$").verdict.is_pass
    assert not last(r"$$\binom{4}{2} .5 = 30$$").verdict.is_pass
    assert "decimal point" in last(r"$$(1 + 3).5 = 20$$").reason


@pytest.mark.parametrize(
    "factors",
    ["U D V'", r"\underset{(n \times r)}{U} \underset{r \times r}{D} \underset{(r \times p)}{V'}"],
)
def test_a_decomposition_may_be_written_with_primes_and_shapes(factors):
    text = f"Take the singular value decomposition $$X = {factors}$$ Then "
    assert last(text + "$$X' X = V D^2 V'$$").verdict.is_pass
    assert not last(text + "$$X' X = V D V'$$").verdict.is_pass


def test_a_hint_names_the_whole_number():
    assert "write 26 for 27" in str(last("So $$19 + 7 = 27$$").help)


@pytest.mark.parametrize(
    "text",
    [
        r"$$G = \mathbb{E}_{q(z \mid x)} \left[ \right]$$",
        "$$D = ReplayBuffer()$$",
        r"$$c = \int_0^T f(t) \, \mathrm{d}t$$ $$c = \int_0^T f(t) e^{i t} \, \mathrm{d}t$$",
    ],
)
def test_an_empty_or_complex_part_is_no_internal_error(text):
    assert not any(step.internal_error for step in check(text).steps)


@pytest.mark.parametrize(("before", "is_warned_of"), [("", True), (CHAPTER, False)])
def test_in_a_chapter_a_bare_value_among_the_words_may_start_a_new_case(before, is_warned_of):
    report = check(before + r"Take $a = 5$ and $b = 2$. Their gap is $a - b = 3$. The test has $g = a - b = 4$.")
    assert bool(report.warnings) is is_warned_of


def test_a_formula_that_opens_with_a_sign_goes_on_from_the_one_just_before_it():
    report = check("1. $2 + 3$ $= 5$\n2. $2 + 4$ $= 6$\n3. $2 + 5$ $= 8$\n")
    assert [step.verdict.is_pass for step in report.steps] == [True, True, False]


@pytest.mark.parametrize(
    "text",
    [
        r"By symmetry, $$\sum_i (g(U_i) - g(V_i)) \overset{\text{dist}}{=} \sum_i (g(V_i) - g(U_i))$$",
        CHAPTER + r"In order, $$c = \left| \frac{b - a}{a + b} \right| + 2 a = \frac{b - a}{a + b} + 2 a$$",
        CHAPTER + r"The task is $$\min_{w} \|y - w\|^2 + w^T L w = w^T w - 2 y^T w + y^T y + w^T L w$$",
    ],
)
def test_a_law_a_known_sign_or_an_expanded_objective_makes_no_finding(text):
    assert not any(step.verdict.is_finding for step in check(text).steps)


def test_a_probability_inside_another_is_named_as_the_cause():
    assert "argument of another" in last(r"$$P(D = 1 \mid Y, p(X)) = P(D = 1 \mid p(X))$$").reason


def test_between_two_ends_the_letter_runs_that_no_outer_integral_binds():
    start = r"$$\int_0^1 \int_0^2 (x + x y) \, dy \, dx = \int_0^1 \left[ "
    assert last(start + r"x y + \frac{x y^2}{2} \right]_0^2 dx$$").verdict.is_pass
    assert not last(start + r"x y + x y^2 \right]_0^2 dx$$").verdict.is_pass


@pytest.mark.parametrize(
    ("event", "value"),
    [
        (r"\max(X, 1) \ge 1", 1),
        (r"\max(X, 1) > 1", 0),
        (r"-\max(X, 1) \le -1", 1),
        (r"3 - \max(X, 1) < 2", 0),
        (r"\min(X, 0) \ge 0", 1),
    ],
)
def test_a_clipped_variable_may_equal_its_bound(event, value):
    start = rf"Let $X \sim \text{{Beta}}(2, 3)$. $$P({event}) = "
    assert last(f"{start}{value}$$").verdict.is_pass
    assert not last(f"{start}{1 - value}$$").verdict.is_pass


@pytest.mark.parametrize("event", [r"-2 \max(X, 1) \le -2", r"|\max(X, 1)| \ge 1"])
def test_no_wrong_probability_passes_for_a_function_of_a_clipped_variable(event):
    assert not last(rf"Let $X \sim \text{{Beta}}(2, 3)$. $$P({event}) = 0$$").verdict.is_pass


@pytest.mark.parametrize(("value", "reach"), [("5", "the 2 terms before it"), ("2 x + 3", "only its own term")])
def test_the_report_says_how_far_an_evaluation_bar_reaches(value, reach):
    step = last(rf"$$2 x + x^2 \big|_1^2 = {value}$$")
    assert step.verdict.is_pass
    assert f"the bar covers {reach}" in step.reading
