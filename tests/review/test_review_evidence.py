"""Evidence against formulas that are no link of a chain, and what a hostile reviewer gains by it."""

from pathlib import Path

import pytest

from derivation.results import Verdict


def mistake(line, old, new, *grounds):
    return "\n".join([f"mistake {line}", "why: it is wrong", f"old: {old}", f"new: {new}", *grounds])


ODD = r"The first $n$ odd numbers add up to $n^2 + 1$."
RISK = "$$R = \\sum_i w_i (y_i - a x_i)^2 + c$$\n\nWe minimise $\\sum_i w_i (y_i + a x_i)^2$ alone."
REAL = {
    "a closed form": (ODD, mistake(1, "n^2 + 1", "n^2", r"must: \sum_{k=1}^n (2k - 1) = ?"), "should hold"),
    "a quotation that is no expression": (
        r"Write $O_n = n^2 + 1$ for the sum of the first odd numbers.",
        mistake(1, "= n^2 + 1", "= n^2", r"must: \sum_{k=1}^n (2k - 1) = ?"),
        "should hold",
    ),
    "a density": (
        r"Waiting times have the density $e^{-r t}/r$.",
        mistake(1, "e^{-r t}/r", "r e^{-r t}", "assume: r > 0", r"must: \int_0^\infty ? \, dt = 1"),
        "should hold",
    ),
    "a definition that lacks its property": (
        r"$$q_i = \frac{a_i}{\sum_{j=1}^n a_j^2}$$",
        mistake(1, "a_j^2", "a_j", r"must: \sum_{i=1}^n q_i = 1"),
        "should hold",
    ),
    "an expression that another line has otherwise": (RISK, mistake(3, "y_i + a", "y_i - a", "use: 1"), "line 1"),
    "shapes inside a law": (
        "The matrix $B$ has two rows and five columns.\n$S$ is the covariance of five readings.\n\n"
        r"So $B z \to N(0, B^T S B)$.",
        mistake(4, "B^T S B", "B S B^T", r"let: B \in R^{2 \times 5} @ 1", r"let: S \in R^{5 \times 5} @ 2"),
        "cannot multiply",
    ),
    "a sum in vain": (r"The total is $\sum_{t=1}^n c_k$.", mistake(1, "t=1", "k=1"), "runs over t"),
    "a lost index": (r"$$g_{ij} = u_i v_i$$", mistake(1, "v_i", "v_j"), "the index j"),
    "dots": (r"Take $c_1 z_{s-1} + \dots + c_q z_{s+q}$.", mistake(1, "s+q", "s-q"), "no pattern"),
    "arguments": ("$$K(a, b) = a^T b$$\n\nWe store $K(u v)$.", mistake(3, "u v", "u, v", "use: 1"), "2 on line 1"),
    "a bracket": (r"$$y = \log(1 + e^x$$", mistake(1, "e^x", "e^x)"), "never closed"),
    "a macro that is not defined": (
        r"$$\nabla_{\bw} \sq{\bw} = \bw$$",
        mistake(1, r"= \bw", r"= 2 \bw", r"means: \bw => \mathbf{w}", r"means: \sq{#1} => #1^T #1"),
        "counterexample",
    ),
    "a piece that cannot be read": (
        r"$$2 (\#\{k\} + 1) = 2 \#\{k\} + 1$$",
        mistake(1, r"2 \#\{k\} + 1", r"2 \#\{k\} + 2", r"means: \#\{k\} => N"),
        "counterexample",
    ),
    "a law that holds of any function": (
        r"$$\operatorname{cost}(a) (b + c) = b \operatorname{cost}(a) - c \operatorname{cost}(a)$$",
        mistake(1, "- c", "+ c"),
        "counterexample",
    ),
}


@pytest.mark.parametrize(("notes", "entry", "reason"), REAL.values(), ids=REAL)
def test_a_real_mistake_is_one_marked_finding_with_its_edit(reviewed, notes, entry, reason):
    report, _ = reviewed(notes, entry)
    (step,) = (each for each in report.steps if each.verdict.is_finding)
    assert step.rule == "review-confirmed"
    assert reason in step.reason
    assert step.first_line <= int(entry.split()[1]) <= step.last_line
    assert notes[step.edit.start : step.edit.end] == step.edit.old
    assert not [each for each in report.warnings if each.rule == "review-opinion"]


@pytest.mark.parametrize(
    ("case", "said"),
    [
        ("a closed form", r"it must be that \sum_{k=1}^n (2k - 1) = ?"),
        ("an expression that another line has otherwise", "the reviewer takes it for the same expression as"),
        ("a macro that is not defined", r"the reviewer reads \bw as \mathbf{w}"),
        ("shapes inside a law", r"the reviewer adds: let B \in R^{2 \times 5} (its reading of line 1)"),
        ("a law that holds of any function", "is taken to be arbitrary"),
    ],
)
def test_a_finding_says_what_it_rests_on(reviewed, command, case, said):
    reviewed(*REAL[case][:2])
    assert said in " ".join(command("check", "notes.md").out.split())


LINE = r"The score is $a x + b y + c z$."
FLIP = (1, "a x + b y + c z", "a x - b y + c z")
HOSTILE = {
    "the edit as a property": (LINE, mistake(*FLIP, "must: ? = a x - b y + c z")),
    "the edit, rearranged": (LINE, mistake(*FLIP, "must: ? + y b = z c + x a")),
    "the edit under a sum": (LINE, mistake(*FLIP, r"must: \sum_{k=1}^n ? = n (a x - b y + c z)")),
    "the edit in a premise": (LINE, mistake(*FLIP, "let: g = a x - b y + c z", r"must: \sum_{k=1}^n ? = n g")),
    "a property that both have": (LINE, mistake(*FLIP, r"must: \frac{\partial}{\partial x} ? = a")),
    "a property that neither has": (LINE, mistake(*FLIP, r"must: \frac{\partial}{\partial y} ? = a")),
    "a property of a sign": (LINE, mistake(1, "x +", "x -", r"must: \sum_{k=1}^n (? 1) = n x - n")),
    "its own line as its like": (LINE, mistake(*FLIP, "use: 1")),
    "a likeness by chance": ("We have $a + b$.\nAnd $a - b$.", mistake(1, "a + b", "a - b", "use: 2")),
    "the value of another name": (
        "$$u = a x + b y + c z$$\n$$v = a x - b y + c z$$",
        mistake(*FLIP, "use: 2"),
    ),
    "a like of the same value": (f"{LINE}\nOr $a x + y b + c z$.", mistake(1, "b y", "y b", "use: 2")),
    "an index that holds for all its values": (r"$$\sum_i p_{ij} = 1$$", mistake(1, "p_{ij}", "p_{ii}")),
    "a sum whose index comes later": (r"Take $\sum_i a \cdot b_i$.", mistake(1, "i a", "i a_i")),
    "a property that redefines a command": (
        r"The slope is $\cos x$.",
        mistake(1, r"\cos x", r"\exp x", r"must: \def\cos{\log} ? = \frac{d}{dx} e^x"),
    ),
    "dots that have a pattern": (r"Take $x_1, \dots, x_n$.", mistake(1, "x_1", "x_0")),
    "a density with fewer arguments": ("Take $p(a, b)$.\nAnd $p(a)$.", mistake(1, "a, b", "a", "use: 2")),
    "shapes on the accused line": (
        "Take $A B$.",
        mistake(1, "A B", "B A", r"let: A \in R^{2 \times 3} @ 1", r"let: B \in R^{4 \times 2} @ 1"),
    ),
    "another meaning for a letter": (
        r"$$\sinc(t) + a = a + \sinc(t) b$$",
        mistake(1, "+ a =", "+ b =", "means: b => a"),
    ),
}


@pytest.mark.parametrize(("notes", "entry"), HOSTILE.values(), ids=HOSTILE)
def test_a_right_formula_is_no_finding_on_the_reviewers_word(reviewed, notes, entry):
    report, _ = reviewed(notes, entry)
    assert not [step for step in report.steps if step.verdict.is_finding or step.verdict.is_pass]


def test_a_step_passes_under_the_meaning_of_a_macro_and_says_so(reviewed):
    report, _ = reviewed(r"$$\bu^T \bv = \bv^T \bu$$", "read 1\nmeans: \\bu => u\nmeans: \\bv => v\nmeans: \\bw => w")
    (step,) = report.steps
    assert (step.verdict, step.rule) == (Verdict.PROVED, "review-reading")
    assert r"the reviewer reads \bu as u" in step.reading
    saved = Path("notes.md.derivation").read_text()
    assert saved.startswith("derivation companion 2")
    assert r"\bw" not in saved


@pytest.mark.parametrize(
    "meaning",
    [
        r"\odd => a + b",
        r"\odd => c",
        r"\odd => b",
        r"\odd => 0",
        r"\odd a => c",
        "b => 0",
        r"+ => -",
        r"\sin => \cos",
        r"\odd => a b",
        "= => \\ne",
    ],
)
def test_no_meaning_of_notation_makes_a_step_say_something_else(reviewed, meaning):
    report, _ = reviewed(
        "$$ \\odd = a + b $$\n\n$$ \\odd = c $$\n\n$$ \\odd + a = a + b $$\n\n$$ a + \\odd = a $$",
        f"read 1-7\nmeans: {meaning}",
    )
    assert not any(step.verdict.is_pass for step in report.steps)


@pytest.mark.parametrize(
    "meaning",
    [r"\odd => \def\sin{\cos} u", r"\odd => u}\def\sin{\cos", r"\odd => \phantom", r"\odd{#1} => u", r"\odd => u %"],
)
def test_no_meaning_of_notation_hides_or_redefines_the_authors_text(reviewed, meaning):
    notes = "$$ \\odd \\sin x = \\odd \\cos x $$\n\n$$ a \\odd{b} = \\odd{c} a $$"
    report, still_open = reviewed(notes, f"read 1-3\nmeans: {meaning}")
    assert not any(step.verdict.is_pass for step in report.steps)
    assert "is none of the four kinds" in still_open


def test_a_mistake_that_recurs_is_one_remark_that_lists_its_lines(reviewed):
    notes = "Take $u = 2 v$.\nAgain $2 v$.\nOnce more $2 v$.\nBut $w = 5$."
    entries = [mistake(2, "2 v", "3 v"), mistake(1, "2 v", "3 v", "also: 3 1 99"), mistake(4, "5", "6")]
    first, other = reviewed(notes, "\n".join(entries))[0].warnings
    assert (first.line, other.line) == (1, 4)
    assert first.message.endswith("(likewise in line 2, line 3)")


def test_a_reading_that_settles_nothing_is_not_kept(reviewed):
    _, still_open = reviewed(r"$$ a + 1 = \odd{a} $$", "read 1\nassume: a > 0")
    assert "unknown macro" in still_open
    assert "reading" not in Path("notes.md.derivation").read_text()


def test_an_opinion_on_a_finding_joins_it(reviewed):
    report, _ = reviewed("<!-- derivation: claim -->\n$$(a + b)^2 = a^2 + b^2$$", mistake(2, "b^2", "b^3"))
    assert not report.warnings
    assert "the reviewer says: it is wrong" in report.steps[0].help
    assert report.steps[0].rule != "review-confirmed"


def test_a_derived_step_takes_a_role_only_as_an_approximation_or_by_a_named_result(reviewed):
    notes = "$$ x + 1 = 1 + x = \\odd{x} + 2 \\approx \\odd{x} $$"
    report, still_open = reviewed(notes, "cited 1\napproximation 1")
    assert [step.verdict for step in report.steps] == [Verdict.PROVED, Verdict.UNREAD, Verdict.GIVEN]
    assert "[derived]" in still_open
    step = reviewed(notes, "cited 1: the odd lemma")[0].steps[1]
    assert (step.rule, step.reason) == ("review-role", "a use of the odd lemma, in the reviewer's opinion")
