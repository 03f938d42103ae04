import io
import json
from pathlib import Path

import pytest
from cli_samples import DECLARATIONS, RIGHT, UNREAD, WRONG, markdown_cell, notebook, verdicts

EXAMPLE = Path(__file__).parents[3] / "docs/examples/least-squares.md"


@pytest.mark.parametrize(("notes", "lenient", "strict"), [(RIGHT, 0, 0), (WRONG, 1, 1), (UNREAD, 0, 1)])
def test_exit_status_follows_the_verdicts(folder, command, notes, lenient, strict):
    folder("a.md", notes)
    assert (command("check", "a.md").status, command("check", "--strict", "a.md").status) == (lenient, strict)


def test_the_demo_finds_its_one_slip_and_mends_it(command):
    status, out, err = command("check", EXAMPLE)
    assert (status, err) == (1, "")
    assert f"{EXAMPLE}:11:4: refuted" in out
    assert "y^T y - 2 y^T X w + w^T X^T X w" in out
    assert out.splitlines()[-1].startswith("1 finding (1 refuted) in 5 steps")
    assert "\x1b" not in out


def test_a_file_that_cannot_be_read_stops_no_other(folder, command):
    folder("notes/right.md", RIGHT)
    folder("notes/latin.md", "café".encode("latin-1"))
    folder("notes/wrong.ipynb", notebook(markdown_cell("# Title"), markdown_cell(WRONG)))
    status, out, _ = command("check", "missing.md", "notes", "--format", "json", "-j", "1")
    assert status == 2
    assert verdicts(out) == {
        "missing.md": [],
        "notes/latin.md": [],
        "notes/right.md": ["proved"],
        "notes/wrong.ipynb": ["refuted"],
    }
    missing, latin, right, wrong = json.loads(out)["files"]
    assert missing["error"]
    assert "UTF-8" in latin["error"]
    assert right["error"] is None
    assert [wrong["steps"][0][key] for key in ("cell", "line", "column")] == [2, 3, 13]


def test_a_fault_of_the_product_in_one_file_stops_no_other(folder, command, monkeypatch):
    from derivation.rules import check_file

    monkeypatch.delenv("DERIVATION_DEBUG")
    monkeypatch.setattr(
        "derivation.review.check",
        lambda path, *rest, **_: check_file(path, *rest) if path == "b.md" else 1 / 0,
    )
    status, out, _ = command("check", folder("a.md", RIGHT), folder("b.md", RIGHT), "-j", "1")
    assert status == 3
    assert out.endswith("; 1 internal error.\n")
    assert "No findings" not in out
    assert "a.md: error: a bug in derivation (ZeroDivisionError" in out
    assert "1 proved" in out


def test_a_file_that_two_books_input_is_reported_once(folder, command):
    folder("part.tex", WRONG)
    for name in ("one.tex", "two.tex"):
        folder(name, r"\documentclass{article}\begin{document}\input{part}\end{document}")
    out = command("check", ".", "part.tex", "--format", "json", "-j", "1").out
    assert verdicts(out) == {"one.tex": [], "part.tex": ["refuted"], "two.tex": []}


@pytest.mark.parametrize(
    ("kind", "content", "expected"),
    [
        ("markdown", "\ufeff" + WRONG.replace("\n", "\r\n"), ["refuted"]),
        ("latex", RIGHT + "% $$A = 2 A$$", ["proved"]),
        ("notebook", "\ufeff" + notebook(markdown_cell(RIGHT)), ["proved"]),
    ],
)
def test_a_dash_reads_standard_input(folder, command, monkeypatch, kind, content, expected):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    assert verdicts(command("check", "-", "--stdin-kind", kind, "--format", "json").out) == {"<stdin>": expected}


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"\xff\xfe", "not UTF-8"), (b"y\n" * 3_000_000, "larger than the limit")],
    ids=["binary", "endless"],
)
def test_standard_input_that_cannot_be_used_says_why(folder, command, monkeypatch, content, cause):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
    status, out, _ = command("check", "-")
    assert status == 2
    assert f"<stdin>: error: standard input is {cause}" in out


def test_a_loop_of_links_is_an_unreadable_file(folder, command):
    Path("loop.md").symlink_to("loop.md")
    status, out, _ = command("check", "loop.md", folder("a.md", RIGHT), "-j", "1")
    assert (status, out.startswith("loop.md: error"), "1 proved" in out) == (2, True, True)


def test_settings_give_macros_and_exclusions_from_any_folder(folder, command, monkeypatch):
    folder("pyproject.toml", '[tool.derivation]\nmacros = ["style/macros.tex"]\nexclude = ["notes/drafts", "style"]')
    folder("style/macros.tex", r"\newcommand{\flip}[1]{{#1}^T}")
    folder("notes/a.md", DECLARATIONS + r"$$\flip{(A B)} = \flip{B} \flip{A}$$")
    folder("notes/drafts/b.md", WRONG)
    folder("notes/c.txt", WRONG)
    monkeypatch.chdir("notes")
    assert verdicts(command("check", ".", "--exclude", "*.txt", "--format", "json").out) == {"a.md": ["proved"]}
    assert command("check", "drafts/b.md") == (0, "No files of notes were found, so nothing was checked.\n", "")


def test_a_setting_gives_the_layout_and_a_flag_overrides_it(folder, command):
    folder("pyproject.toml", '[tool.derivation]\nlayout = "rows"')
    folder("a.md", r"Let $a \in \mathbb{R}^n$ and $x \in \mathbb{R}^n$. $$\frac{\partial a^T x}{\partial x} = a^T$$")
    assert command("check", "--strict", "a.md").status == 0
    assert command("check", "--layout", "columns", "a.md").status == 1


def test_missing_macros_are_one_error(folder, command):
    status, out, err = command("check", folder("a.md", RIGHT), folder("b.md", RIGHT), "--macros", "gone.tex")
    assert (status, out, err.count("gone.tex")) == (2, "", 1)


def test_the_suffix_of_the_output_suggests_its_format(folder, command):
    assert command("check", folder("a.md", WRONG), "-o", "a.html") == (1, "", "")
    page = Path("a.html").read_text(encoding="utf-8")
    assert '<mtext class="mark refuted"' in page
    assert "Then" in page


def test_the_output_never_replaces_the_notes(folder, command):
    status, _, err = command("check", folder("a.md", RIGHT), "-o", "./a.md")
    assert (status, Path("a.md").read_text()) == (2, RIGHT)
    assert "would overwrite" in err


def test_the_numpy_code_of_a_counterexample_runs(folder, command, capsys):
    [file] = json.loads(command("check", folder("a.md", WRONG), "--numpy", "--format", "json").out)["files"]
    exec(file["steps"][0]["numpy"], {})  # noqa: S102
    assert capsys.readouterr().out
