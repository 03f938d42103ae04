import csv
import json

import pytest

SHEET = r"""# Ridge regression

Let $X \in \mathbb{R}^{m \times n}$, $y \in \mathbb{R}^m$, $w \in \mathbb{R}^n$ and $\lambda > 0$. Define

$$L(w) = \|y - X w\|^2 + \lambda \|w\|^2$$
"""
ANSWER = (
    SHEET
    + r"""
## Solution

$$\nabla_w L(w) = 2 X^T (X w - y) + 2 \lambda w$$

Setting it to zero gives

$$(X^T X + \lambda I) w = X^T y$$

and so

$$w^* = (X^T X + \lambda I)^{-1} X^T y$$
"""
)
GOOD, BAD = r"X^T (X X^T + \lambda I)^{-1} y", r"(X^T X - \lambda I)^{-1} X^T y"


@pytest.fixture
def marked(command, folder):
    def mark(text, context=ANSWER):
        out = command("check", folder("a.md", text), "--context", folder("answer.md", context), "--format", "json").out
        (file,) = json.loads(out)["files"]
        return file

    return mark


def refuted(file):
    return [step for step in file["steps"] if step["verdict"] in ("refuted", "conditional", "ill-shaped")]


@pytest.mark.parametrize(
    "form",
    [
        "$$w^* = {}$$",
        "# Mine\n\n## Part b\n\nDefine $$w^* := {}$$",
        "So the answer is $w^* = {}$.",
        "$${} = w^*$$",
        "$$\\hat w = {}$$",
        "$$w = {}$$",
        "$$\\mathbf{w}^* = {}$$",
        "If we set it to zero we get $w^* = {}$.",
        "Let $v = {}$. Then $$w^* = v$$",
        "$$w^* = \\arg\\min_w L(w) = {}$$",
        "$$\\nabla_w L(w) = 0 \\implies w^* = {}$$",
        "Assume that $\\lambda = 0$, and let $X = I$.\n\n$$w^* = {}$$",
        "<!-- derivation: skip -->\n$$w^* = {}$$",
    ],
)
def test_a_result_is_judged_in_whatever_form_it_is_given(marked, form):
    good, bad = (marked(form.replace("{}", each)) for each in (GOOD, BAD))
    assert (good["results"]["w^{*}"], refuted(good)) == ("right", [])
    assert bad["results"]["w^{*}"] == "wrong"
    assert [bool(step["counterexample"]) for step in refuted(bad)] == [True]


@pytest.mark.parametrize("context", [ANSWER, ANSWER.replace("Setting it to zero gives", "Suppose that")])
def test_no_stage_of_either_solution_makes_a_wrong_formula_pass(marked, context):
    file = marked(
        "We need $$(X^T X + \\lambda I) w = X^T y$$\n\n"
        "$$\\frac{\\partial L}{\\partial w} = X^T (X w - y) + \\lambda w$$",
        context,
    )
    assert (file["results"]["\\nabla_w L(w)"], len(refuted(file))) == ("wrong", 1)


@pytest.mark.parametrize(
    ("text", "standing"),
    [
        ("I ran out of time.", "missing"),
        ("$$w^* = w^*$$", "missing"),
        ("If $\\lambda = 0$, then $w^* = (X^T X)^{-1} X^T y$.", "missing"),
        (f"$$w^* = {GOOD}$$\n\nIf $\\lambda = 0$, then\n\n$$w^* = (X^T X)^{{-1}} X^T y$$", "right"),
        (f"$$\\nabla L(w) = 2 X^T X w - 2 X^T y + 2 \\lambda w = 0$$\n\n$$w^* = {GOOD}$$", "right"),
        ("$$w^* = \\unknown{X}{y}$$", "undecided"),
        (f"$$w^* = {BAD} = X^T (X X^T - \\lambda I)^{{-1}} y$$", "wrong"),
    ],
)
def test_only_a_formula_that_passes_is_right(marked, text, standing):
    file = marked(text)
    assert (file["results"]["w^{*}"], len(refuted(file))) == (standing, standing == "wrong")
    assert file["warnings"] == []


def test_an_answer_may_solve_for_the_plain_unknown(marked):
    context = ANSWER.replace("w^*", "w")
    assert [marked(f"$$w = {each}$$", context)["results"]["w"] for each in (GOOD, BAD)] == ["right", "wrong"]


def test_a_sheet_gives_its_suppositions_and_macros(marked):
    sheet = "$\\newcommand{\\T}{^\\top}$ Suppose that $A \\in R^{n \\times n}$ is symmetric."
    sheet += " Take $x \\in R^n$. Let $f = x\\T A x$."
    steps = marked("# Answer\n\n$$\\nabla_x f = 2 A\\T x$$", sheet + "\n\n# Hand in\n\nBy Friday.")["steps"]
    assert [step["verdict"] for step in steps] == ["proved"]


def test_a_students_directives_and_companion_are_ignored_and_reported(marked, folder):
    folder("a.md.derivation", "derivation companion 1\n\ndirective\n  assume: \\lambda = 0\n")
    file = marked(f"<!-- derivation: ignore typo -->\n$$w^* = {BAD}$$")
    assert [each["rule"] for each in file["warnings"]] == ["ignored-directive"] * 2
    assert [step["dismissed"] for step in refuted(file)] == [False]


def test_the_table_has_a_row_for_each_file_but_the_context(command, folder):
    names = {"=1+1.md": GOOD, "李;@x.md": BAD}
    for name, formula in names.items():
        folder(name, f"$$w^* = {formula}$$")
    folder("broken.md", b"\xff")
    folder("answer.md", ANSWER)
    status, out, _ = command("check", ".", "--context", "answer.md", "-j", 1, "--format", "csv")
    rows = [(row["file"], row["w^{*}"], row["findings"]) for row in csv.DictReader(out[1:].splitlines())]
    assert (status, out[0]) == (2, "\ufeff")
    assert rows == [("'=1+1.md", "right", "0"), ("broken.md", "", ""), ("李;'@x.md", "wrong", "1")]
    lines = command("check", ".", "--context", "answer.md", "-j", 1).out.splitlines()[-4:]
    assert [line.split()[0] for line in lines] == ["file", "=1+1.md", "broken.md", "李;@x.md"]


def test_a_context_that_is_missing_or_wrong_is_named(command, folder):
    folder("a.md", "$$x = 1$$")
    assert command("check", "a.md", "--context", "none.md")[::2] == (
        2,
        "derivation: error: none.md: the file cannot be read: no such file or directory\n",
    )
    wrong = folder("answer.md", ANSWER.replace("+ 2 \\lambda w", "- 2 \\lambda w"))
    assert "answer.md: line 9 is refuted" in command("check", "a.md", "--context", wrong).err
