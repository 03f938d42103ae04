"""`prove`, `grad`, `minimize`, `maximize` and `derive`."""

import json
from pathlib import Path

import pytest
from cli_samples import verdicts

PROJECTOR = ("P^2 = P", "--let", r"B \in R^{n \times c}", "--let", "P = B B^T")
LEAST_SQUARES = (r"\|y - X w\|^2", "--wrt", "w", "--let", r"X \in R^{m \times n}", "--let", r"w \in R^n")


def test_prove_names_what_it_used_and_explains_on_request(command):
    status, out, _ = command("prove", *PROJECTOR, "--assume", "B^T B = I")
    assert (status, out.splitlines()[0]) == (0, "proved: P^2 = P")
    assert "uses: B^T B = I" in out
    assert "proof:" not in out
    assert "proof:" in command("prove", *PROJECTOR, "--assume", "B^T B = I", "--explain").out


def test_prove_offers_a_missing_assumption_as_an_option(command):
    status, out, _ = command("prove", *PROJECTOR)
    assert (status, out.splitlines()[0]) == (1, "conditional: P^2 = P")
    assert "add: --assume 'B^T B = I'" in out


def test_prove_gives_json_with_no_path(command):
    assert verdicts(command("prove", "-(-x)=x", "--format", "json").out) == {None: ["proved"]}


@pytest.mark.parametrize("verb", ["grad", "minimize"])
def test_a_result_in_json_can_be_proved_equal_to_the_known_one(command, verb):
    known = {"grad": "2 X^T (X w - y)", "minimize": "(X^T X)^{-1} X^T y"}[verb]
    status, out, _ = command(verb, *LEAST_SQUARES, "--format", "json")
    assert (status, list(verdicts(out))) == (0, [None])
    assert command("prove", f"{json.loads(out)['result']} = {known}", *LEAST_SQUARES[3:], "--strict").status == 0


def test_maximize_takes_a_constraint(command):
    context = ("--let", r"S \in R^{n \times n}", "--let", r"w \in R^n", "--assume", "S = S^T")
    status, out, _ = command("maximize", "w^T S w", "--wrt", "w", "--subject-to", "w^T w = 1", *context)
    assert status == 0
    assert "eigen" in out


def test_the_notation_comes_from_notes_and_a_flag_overrides_it(folder, command):
    folder("mine.md", r"$$\mathbf{A}^\top \mathbf{x}$$")
    assert r"\mathbf{X}^\top" in command("grad", *LEAST_SQUARES, "--like", "mine.md").out.replace(r"{\top}", r"\top")
    plain = command("grad", *LEAST_SQUARES, "--like", "mine.md", "--no-bold").out
    assert (r"\top" in plain, r"\mathbf" in plain) == (True, False)


def test_the_list_gives_one_course_to_a_line_name_first(command):
    names = [line.split()[0] for line in command("derive", "--list").out.splitlines()]
    assert names[:3] == ["pca", "least-squares", "ridge"]


def test_derive_writes_a_fragment_or_a_document_in_either_language(folder, command):
    assert command("derive", "least-squares", "-o", "a.tex") == (0, "", "")
    assert r"\begin{" in Path("a.tex").read_text(encoding="utf-8")
    assert r"\documentclass" not in Path("a.tex").read_text(encoding="utf-8")
    document = command("derive", "least-squares", "--standalone", "--lang", "zh").out
    assert r"\documentclass" in document
    assert not document.isascii()


def test_figures_are_linked_from_the_folder_of_the_text(folder, command):
    folder("out/keep", "")
    assert command("derive", "pca", "-o", "out/pca.md", "--figures", "pictures").status == 0
    pictures = list(Path("pictures").iterdir())
    assert len(pictures) == 3
    assert all(f"(../{picture})" in Path("out/pca.md").read_text(encoding="utf-8") for picture in pictures)


@pytest.mark.parametrize(
    ("argv", "complaint"),
    [
        (["derive", "pac"], "no course named 'pac'"),
        (["derive", "pca", "--standalone", "--format", "json"], "--standalone writes a LaTeX document"),
        (["derive", "pca", "--like", "gone.md"], "--like gone.md"),
        (["grad", "(x + 1", "--wrt", "x"], "("),
    ],
)
def test_bad_input_is_one_line_and_exits_2(folder, command, argv, complaint):
    status, out, err = command(*argv)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert complaint in err


def test_a_gradient_by_an_absent_letter_is_zero_and_says_why(command):
    absent = command("grad", r"\mathbf{x}^T A \mathbf{x}", "--wrt", "x", "--format", "json")
    assert (absent.status, json.loads(absent.out)["result"]) == (0, "0")
    assert absent.err == "derivation: note: the gradient is zero because the expression has no x, only A, \\mathbf{x}\n"
    assert command("grad", "x^T A x", "--wrt", "x_i").err == ""
