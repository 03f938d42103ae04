"""Files made to exhaust the checker, in one run under a cap on memory and on processor time."""

import json
import resource
import subprocess
import sys

import pytest
from cli_samples import DECLARATIONS, RIGHT, markdown_cell, notebook

MEMORY = 1_500_000_000  # bytes of address space
SECONDS = 60  # of processor time, for all the files together

HUGE = r"<!-- derivation: let H \in \mathbb{R}^{50000 \times 50000} -->" + "\n"
CLAIM = "<!-- derivation: claim -->\n"
DOUBLING = "".join(
    rf"\def\m{b}{{\m{a}\m{a}}}" for a, b in zip("abcdefghijklmnopqrstuvwxy", "bcdefghijklmnopqrstuvwxyz", strict=True)
)
FORMULAS = {
    "recursive-macro": r"$$\newcommand{\loop}{\loop x}$$ $$\loop = 1$$",
    "doubling-macros": rf"$$\def\ma{{x}}{DOUBLING}$$ $$\mz = 1$$",
    "open-braces": "$$x = " + "{" * 10_000 + "$$",
    "nested-brackets": "$$x = " + "(" * 10_000 + "x" + ")" * 10_000 + "$$",
    "long-formula": "$$x = " + "x + " * 100_000 + "x$$",
    "tower": CLAIM + "$$9^{9^{9^9}} = 9^{9^{9^9}} + 1$$",
    "huge-matrix": HUGE + CLAIM + r"$$\det(H + H^T) = \det(H) + \det(H^T)$$",
}
POWER = DECLARATIONS + CLAIM + "$$(A + B)^{60} = A^{60} + B^{60}$$"
PICTURE = {"output_type": "display_data", "metadata": {}, "data": {"image/png": "iVBO" * 250_000}}
FILES = {
    **{f"{name}.md": f"{text}\n\n<!-- derivation: reset -->\n{RIGHT}" for name, text in FORMULAS.items()},
    "power.md": POWER,
    "book/cycle.tex": r"\documentclass{book}\begin{document}\input{again}\input{../secret}\end{document}",
    "book/again.tex": RIGHT + r"\input{cycle}\input{again}",
    "binary.md": bytes(range(256)) * 1000,
    "broken.ipynb": notebook(markdown_cell(RIGHT))[:-20],
    "deep.ipynb": "[" * 100_000,
    "enormous.md": "words " * 2_000_000,
}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    pictures = notebook({"cell_type": "code", "source": [], "outputs": [PICTURE] * 50}, markdown_cell(RIGHT))
    checked = FILES | {"pictures.ipynb": pictures}
    for name, content in (checked | {"secret.tex": "$$secret = 1$$"}).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    argv = [sys.executable, "-m", "derivation", "check", "--format", "json", "-j", "1", *checked]
    run = subprocess.run(argv, cwd=folder, preexec_fn=cap, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (2, "")
    return {file["path"]: file for file in json.loads(run.stdout)["files"]}


@pytest.mark.parametrize("name", FORMULAS)
def test_a_step_past_a_limit_names_it_and_the_rest_is_checked(files, name):
    refused, rest = files[f"{name}.md"]["steps"]
    assert (refused["verdict"], rest["verdict"]) == ("unread", "proved")
    assert "limit" in refused["reason"]


def test_a_power_too_high_to_expand_is_still_found_false(files):
    assert [step["verdict"] for step in files["power.md"]["steps"]] == ["refuted"]


def test_inputs_are_read_once_and_never_from_outside_the_book(files):
    assert [step["verdict"] for step in files["book/again.tex"]["steps"]] == ["proved"]
    [omission] = files["book/cycle.tex"]["steps"]
    assert (omission["verdict"], "outside" in omission["reason"]) == ("unread", True)
    assert not any("secret" in path for path in files)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("binary.md", "UTF-8"), ("broken.ipynb", "notebook"), ("deep.ipynb", "notebook"), ("enormous.md", "limit")],
)
def test_a_file_that_cannot_be_used_says_why(files, name, cause):
    assert cause in files[name]["error"]
    assert "bug" not in files[name]["error"]


def test_a_notebook_of_50_mb_of_pictures_simply_works(files):
    assert [(step["cell"], step["verdict"]) for step in files["pictures.ipynb"]["steps"]] == [(2, "proved")]
