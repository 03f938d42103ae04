"""Each kind of slip is mended, in its author's spelling, and a repair is itself a passing step."""

import pytest

from derivation.errors import DerivationError
from derivation.judges import failing_as, judge, recorded_errors
from derivation.meaning import read_claim
from derivation.rules.hints import ONE_SLIP, repair
from derivation.syntax.latex import NO_MACROS, define, parse, unparse

LET = (
    r"A, B, C \in \mathbb{R}^{n \times n}",
    r"X \in \mathbb{R}^{m \times n}",
    r"u, v, w \in \mathbb{R}^n",
    r"y \in \mathbb{R}^m",
    r"a, b \in \mathbb{R}",
)


@pytest.fixture(autouse=True)
def _audit(monkeypatch):
    monkeypatch.setenv("DERIVATION_AUDIT", "1")


def mend(source, *, let=LET, sign="=", macros=NO_MACROS, **options):
    def reread(lhs, rhs):
        try:
            return [read_claim(f"{unparse(lhs)} {sign} {unparse(rhs)}", let=let)]
        except DerivationError:
            return []

    (statement,) = parse(source, macros)
    return repair(statement.sides, source, reread, seed=0, macros=macros, **options)


@pytest.mark.parametrize(
    ("lhs", "wrong", "right"),
    [
        (r"(a - b)^2", r"a^2 + 2ab + b^2", r"a^2 - 2ab + b^2"),
        (r"\nabla_u u^T u", "u", "2 u"),
        (r"\nabla_w \frac{1}{m} \|y - Xw\|^2", r"2 X^T (Xw - y)", r"\frac{2}{m} X^T (Xw - y)"),
        (r"\nabla_w 3 \|y - Xw\|^2", r"X^T (y - Xw)", r"-6 X^T (y - Xw)"),
        (r"\nabla_w y^\top X w", r"X y", r"X^{\top} y"),
        (r"(AB)^{-1}", r"A^{-1} B^{-1}", r"B^{-1} A^{-1}"),
        (r"\det(A^{-1} B)", r"\det(A) \det(B)", r"\det(A)^{-1} \det(B)"),
        (r"\det(a A)", r"a \det A", r"a^n \det A"),
        (r"\det(A^2 B)", r"\det(A) \det(B)", r"\det(A)^2 \det(B)"),
        (r"\det(A + u v^T)", r"(1 + v^T A^{-1} u)", r"\det(A) (1 + v^T A^{-1} u)"),
        (r"\det(A \otimes X X^T)", r"\det(A)^n \det(X X^T)^m", r"\det(A)^m \det(X X^T)^n"),
        (r"\nabla_u \frac{1}{2} \|u - v\|^2", "v - u", "u - v"),
        (r"A u + a u", r"(A + a) u", r"(A + a I) u"),
        (r"u^T u", r"\|u\|", r"\|u\|^2"),
        (r"\operatorname{tr}(X^T X)", r"\|X\|_2^2", r"\|X\|_F^2"),
        (r"u^T v", r"\sum_{i=1}^{n-1} u_i v_i", r"\sum_{i=1}^{n} u_i v_i"),
        (r"(Au)_i", r"\sum_{j=1}^n A_{ij} u_i", r"\sum_{j=1}^n A_{ij} u_j"),
        (r"\sum_{i=1}^n (u_i + v_i)", r"\sum_{i=1}^n u_i + \sum_{j=i}^n v_j", r"\sum_{i=1}^n u_i + \sum_{j=1}^n v_j"),
        (r"\log(a^2 b^2)", r"\log a^2 + b^2", r"\log a^2 + \log b^2"),
        (r"A (u + v)", r"A u + v", r"A u + A v"),
        (r"a u - a v + w", r"w + a u - v", r"w + a (u - v)"),
        (r"(u + v)^T A u", r"u^T A u + v^T u", r"u^T A u + v^T A u"),
        (r"(A^T)^T u", r"B u", r"A u"),
        (r"\exp(a + b)", r"\exp(a) + \exp(b)", r"\exp(a) \cdot \exp(b)"),
        (r"(a + b)^2", r"a^2 + b^2", r"a^2 + b^2 + 2 a b"),
        (r"(A^{-1} + B^{-1})^T", r"A^T + B^T", r"A^{-T} + B^{-T}"),
        (r"\frac{1}{2} + \frac{1}{3}", r"\frac{2}{5}", r"\frac{5}{6}"),
    ],
)
def test_a_slip_is_mended(lhs, wrong, right):
    found = mend(f"{lhs} = {wrong}")
    assert (found.lhs, found.rhs) == (lhs, right)
    assert judge(read_claim(f"{found.lhs} = {found.rhs}", let=LET), seed=1).passed


def test_an_inequality_is_turned_round():
    found = mend(r"a^2 + b^2 \le 2ab", sign=r"\le")
    assert (found.lhs, found.rhs, found.description) == ("2ab", "a^2 + b^2", "turn the inequality round")


def test_a_slip_that_recurs_is_one_edit():
    found = mend(r"u^T u + 2 u^T v + v^T v = (u - v)^T (u - v)")
    assert (found.rhs, found.description) == ("(u + v)^T (u + v)", "change the sign of v throughout")


def test_macros_and_fonts_are_kept():
    macros = define(r"\newcommand{\mM}{\mathbf{M}} \newcommand{\tr}{^\mathsf{T}}")
    let = (r"\mathbf{M}, \mathbf{N} \in \mathbb{R}^{n \times n}",)
    found = mend(r"\left(\mM \bm N\right)^{-1} = \mM^{-1} {\bm N}^{-1}", let=let, macros=macros)
    assert (found.lhs, found.rhs) == (r"\left(\mM \bm N\right)^{-1}", r"\bm N^{-1} \mM^{-1}")


def test_several_symbols_in_one_font_command_keep_their_meaning():
    let = (r"\mathbf{M}, \mathbf{N} \in \mathbb{R}^{n \times n}",)
    found = mend(r"(\mathbf{MN})^T = \mathbf{M^T N^T}", let=let)
    assert parse(found.rhs) == parse(r"\mathbf{N}^T \mathbf{M}^T")


@pytest.mark.parametrize(
    "step", ["A B = B A", "A^2 = A", "A u = a u", "u = v", r"\operatorname{tr}(A) = \det(B)^3 + 7 u^T v"]
)
def test_no_repair_makes_the_sides_the_same_or_is_invented(step):
    assert mend(step) is None


def test_the_budget_counts_readings():
    asked = []
    source = r"u^T A B C v = v^T u + \operatorname{tr}(A B) \det(C)"

    def reread(lhs, rhs):
        asked.append((lhs, rhs))
        return []

    assert repair(parse(source)[0].sides, source, reread, seed=0, budget=ONE_SLIP) is None
    assert len(set(asked)) == len(asked) <= ONE_SLIP + 1


def test_a_condition_is_not_one_commonplace_slip_from_an_identity():
    assert mend(r"\nabla_u u^T u = v", budget=ONE_SLIP) is None
    assert mend(r"\nabla_u u^T u = u", budget=ONE_SLIP).rhs == "2 u"


def test_a_search_that_fails_costs_the_hint_and_is_recorded(monkeypatch):
    def broken(lhs, rhs):
        raise KeyError(lhs)

    sides = parse("u = v")[0].sides
    monkeypatch.delenv("DERIVATION_AUDIT")
    with recorded_errors() as errors:
        assert repair(sides, "u = v", broken, seed=0) is None
    assert "KeyError" in errors[0]
    monkeypatch.setenv("DERIVATION_AUDIT", "1")
    with pytest.raises(KeyError):
        repair(sides, "u = v", broken, seed=0)


def test_a_very_long_step_is_not_searched():
    source = "u = " + " + ".join(["A v"] * 300)
    assert repair(parse(source)[0].sides, source, lambda *sides: pytest.fail("it was read"), seed=0) is None


@pytest.mark.parametrize("tokens_only", [False, True])
@pytest.mark.parametrize(
    ("source", "old", "new", "kind"),
    [
        (r"(a - b)^2 = a^2 \, +   2ab + b^2", "+", "-", "sign"),
        (r"(a - b)^2 = a^2 - 3ab + b^2", "3", "2", "digit"),
        (r"(a - b)^2 = a^2 - 2ab + b^{3}", "3", "2", "exponent"),
        (r"\frac{a}{2} + \frac{a}{4} = \tfrac37 a", "7", "4", "digit"),
        (r"e^{a} / e^{b} = e^{\left(a + b\right)}", "+", "-", "sign"),
        (r"\nabla_u \|u - v\|^2 = -2 \bigl(u - v\bigr)", "-", "", "sign"),
        (r"\nabla_v \|u - v\|^2 = 2 \bigl(u - v\bigr)", "", "-", "sign"),
        ("(a - b)^3 &= a^3 - 3 a^2 b \\\\ % two more\n &\\quad + 3 a b^2 + b^3", "+", "-", "sign"),
    ],
)
def test_one_token_is_all_that_an_edit_changes(source, old, new, kind, tokens_only):
    found = mend(source, tokens_only=tokens_only)
    edit = found.edit
    assert judge(read_claim(source[: edit.start] + edit.new + source[edit.end :], let=LET), seed=1).passed
    if tokens_only or old:
        assert (edit.old, edit.new, found.kind) == (old, new, kind)


@pytest.mark.parametrize(
    ("source", "mended"),
    [
        (r"\nabla_w y^\top X w = X\,y", r"\nabla_w y^\top X w = X^{\top}\,y"),
        (r"(AB)^{-1} = A^{-1}  B^{-1}", r"(AB)^{-1} = B^{-1}  A^{-1}"),
        (r"A u + a u = \left(A + a\right) u", r"A u + a u = \left(A + a I\right) u"),
        (r"u^T u = \lVert u\rVert", r"u^T u = \lVert u\rVert^2"),
    ],
)
def test_an_edit_keeps_the_spelling_and_the_layout(source, mended):
    edit = mend(source).edit
    assert source[edit.start : edit.end] == edit.old
    assert source[: edit.start] + edit.new + source[edit.end :] == mended


def test_an_edit_with_a_rival_is_not_the_sole_best():
    assert mend("(a - b)^2 = a^2 + 2ab + b^2").edit.is_sole_best
    assert not mend("a^2 - b^2 = (a + b)(a + b)", tokens_only=True).edit.is_sole_best


def test_a_side_that_is_known_to_be_right_is_kept():
    source = "(a - b)^2 = a^2 + 2ab + b^2"
    assert mend(source, keep="right").lhs == "(a + b)^2"
    assert mend("(a + 3b)^2 = a^2 + 4ab + 4b^2", tokens_only=True).lhs == "(a + 2b)^2"
    assert mend("(a + 3b)^2 = a^2 + 4ab + 4b^2", tokens_only=True, keep="left") is None


def test_a_digit_is_found_in_a_long_formula():
    terms = [f"{k} a^{{{k}}} b" for k in range(2, 14)]
    source = f"b ({' + '.join(term[:-2] for term in terms)}) = {' + '.join(terms)}".replace("8 a^{8} b", "9 a^{8} b")
    edit = mend(source, tokens_only=True, keep="left").edit
    assert (edit.start, edit.new) == (source.index("9 a^{8}"), "8")


def test_a_repair_has_a_value_wherever_the_step_has():
    found = mend(r"\sqrt{a} \sqrt{a} b = -\sqrt{a} \sqrt{a} b + b \sqrt{a}")
    assert found is None or "{-a}" not in found.lhs + found.rhs


def test_one_point_rejects_the_wrong_edits_and_not_the_right_one():
    def claim(text):
        return read_claim(text, let=LET, assume=["A u = a u", r"b \sim \mathcal{N}(0, 1)"])

    wrong = claim("A^2 u = a^3 u")
    fails = failing_as(wrong, seed=0)
    assert fails(claim("A^2 u = -a^3 u"))
    assert not fails(claim("A^2 u = a^2 u"))
    assert fails(claim("A^2 u = 2 a^2 u"))
    assert not failing_as(claim("E[b^2] = 105"), seed=0)(claim("E[b^8] = 105"))
