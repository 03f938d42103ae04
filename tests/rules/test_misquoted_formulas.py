"""Well-known formulas, quoted rightly and with one small change."""

import pytest

from derivation.meaning.survey import survey
from derivation.rules import Options, check_text
from derivation.rules.proofreading import Notes, Written
from derivation.rules.proofreading.standard import misquoted_formulas
from derivation.rules.proofreading.standard.outline import outline, quantities
from derivation.rules.proofreading.standard.table import FORMULAS, PARTS, TERMS, filled
from derivation.syntax.latex import parse
from derivation.syntax.notes import scan


def messages(words, formula):
    """Without the judges, who would report some of these first."""
    blocks = scan(f"{words} $${formula}$$").blocks
    at, block = next((at, each) for at, each in enumerate(blocks) if hasattr(each, "display"))
    written = Written(at, block, parse(block.text, block.macros, block.start), survey())
    return [each.message for each in misquoted_formulas(written, Notes(blocks, {at: written}))]


@pytest.mark.parametrize(
    ("words", "template", "right", "wrong", "change"),
    [
        ("The sigmoid is", r"g(u) = \frac{1}{1 + e^{@}}", "-u", "u", "a sign"),
        ("With a sigmoid,", r"h(x) = 1 / (1 @ \exp(-\theta^T x))", "+", "-", "a sign"),
        ("Gradient descent repeats", r"b \leftarrow b @ \alpha \frac{\partial J}{\partial b}", "-", "+", "a sign"),
        ("Newton's method:", r"x_{k+1} = x_k - @", "f(x_k) / f'(x_k)", "f(x_k) f'(x_k)", "multiplies"),
        ("The entropy is", r"H(Y) = @\sum_c q_c \log_2 q_c", "-", "", "a sign"),
        ("交叉熵为", r"L = -\sum_n t_n \ln a_n @ (1 - t_n) \ln(1 - a_n)", "+", "-", "a sign"),
        ("The standard deviation is", r"s = @{\frac{1}{m-1} \sum_j (u_j - \bar u)^2}", r"\sqrt", "", "a root"),
        ("The softmax gives", r"p_k = \frac{e^{a_k}}{\sum_j @}", "e^{a_j}", "a_j", "a function"),
        ("Ridge regression has", r"\hat w = (A^T A @ \lambda I)^{-1} A^T b", "+", "-", "a sign"),
        ("By Bayes' rule,", r"p(c | x) = \frac{p(x | c) @}{p(x)}", "p(c)", "", "a factor"),
        ("We report", r"\text{Recall} = \frac{TP}{TP @ FN}", "+", "-", "a sign"),
        ("We minimise", r"J = c + \sum_i [t_i \log a_i @ (1 - t_i) \log(1 - a_i)]", "+", "-", "a sign"),
        ("Then", r"A = \int g(u) \frac{1}{\sqrt{2 \pi @}} e^{-\frac{(u - m)^2}{2 s^2}} du", "s^2", "s", "a power"),
        ("The mutual information is", r"I(A; B) = E[@\frac{p(a, b)}{p(a) p(b)}]", r"\log", "", "a function"),
        ("The softplus is", r"f(u) = @", r"\log(1 + e^u)", r"1 + \log e^u", "a bracket"),
        ("Each estimate has the standard error", r"\sqrt{p (1 @ p) / m}", "-", "+", "a sign"),
        ("It is trained on", r"V = E[\log D(x)] + E[@]", r"\log(1 - D(G(z)))", r"1 - \log D(G(z))", "a bracket"),
        ("Q-learning:", r"Q(s,a) \gets Q(s,a) + \alpha [r + \gamma \max_b Q(s',b) @]", "- Q(s,a)", "", "a term"),
    ],
)
def test_one_change_from_a_named_formula_is_warned_of(words, template, right, wrong, change):
    (message,) = messages(words, template.replace("@", wrong))
    assert change in message
    assert not messages(words, template.replace("@", right))


@pytest.mark.parametrize(
    ("words", "formula"),
    [
        ("The sigmoid is", r"g(u) = \frac{e^u}{e^u + 1}"),
        ("Let", r"g(u) = \frac{1}{1 + e^u}"),
        ("With a sigmoid,", r"P(y = 0 | x) = \frac{1}{1 + e^{w^T x}}"),
        ("To maximise the likelihood, turn gradient descent round:", r"w \leftarrow w + \eta \nabla L(w)"),
        ("By Bayes' rule,", r"p(c | x) \propto p(x | c) p(c)"),
        ("By Bayes' rule,", r"p(c | x) = \frac{p(x, c)}{p(x)}"),
        ("So", r"D(X) = E(X^2) - E^2(X)"),
        ("The average is", r"\bar u = \int_0^1 u(s) ds"),
        ("The mean is", r"\bar x = 1/N \sum_i x_i"),
    ],
)
def test_other_spellings_and_other_formulas_are_left_alone(words, formula):
    assert not messages(words, formula)


def test_every_form_in_the_table_has_an_outline():
    forms = [
        latex
        for each in FORMULAS + TERMS + PARTS
        for template in (*each.forms, *each.others)
        for latex in filled(template)
    ]
    assert all(quantities(outline(parse(latex)[0].sides[0])) for latex in forms)


def test_a_check_shows_the_usual_form():
    text = r"Gradient descent repeats $$w \leftarrow w + \eta \nabla L(w)$$"
    (warning,) = check_text(text, options=Options()).warnings
    assert (warning.rule, warning.message.partition(": ")[2]) == ("misquoted-formula", r"it is usually w - \eta g")
