import json
from pathlib import Path

import pytest
from cli_samples import DECLARATIONS, RIGHT, UNREAD, WRONG, markdown_cell, notebook
from hypothesis import given
from hypothesis import strategies as st

from derivation.frontends.cli import fix
from derivation.results import Edit
from derivation.syntax.notes.files import cleaned, markdown_cells
from derivation.syntax.notes.stored import Stored

WARNED = "$$\\sum_i x_j$$\n"
CELLS = [{"cell_type": "code", "source": "1 - 1", "outputs": [{"source": 1.50}]}, markdown_cell("😀 " + WRONG)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", WRONG),
        ("a.md", "\ufeff矩阵 😀\r\n\r" + WRONG.replace("\n", "\r\n").rstrip()),
        ("a.tex", WRONG + "\n# More\n\n" + WRONG.replace("A", "M").replace("B", "N")),
        ("a.ipynb", notebook(*CELLS)),
        ("a.ipynb", json.dumps({"cells": CELLS}, indent=3, ensure_ascii=False).replace("\n", "\r\n")),
    ],
)
def test_fix_changes_the_characters_of_the_repair_alone(command, folder, name, text):
    status, out, err = command("check", "--fix", folder(name, text))
    assert Path(name).read_bytes() == text.replace("^T - ", "^T + ").encode()
    assert (status, out.startswith("No findings"), ": fixed: " in err) == (0, True, True)


def test_fix_repairs_a_file_that_is_input(command, folder):
    folder("main.tex", "\\documentclass{book}\\begin{document}" + DECLARATIONS + "\\input{part}\\end{document}")
    folder("part.tex", WRONG.removeprefix(DECLARATIONS))
    assert command("check", "--fix", ".").status == 0
    assert "A^T + B^T" in Path("part.tex").read_text()


@pytest.mark.parametrize(
    "text",
    [
        DECLARATIONS + "$$(A + B)^T = A^T - B^T = (A - B)^T - B + B$$\n",  # the next step goes on from the slip
        "<!-- derivation: ignore typo -->\n" + "$$(a + b)^2 = a^2 - 2 a b + b^2$$\n",
        DECLARATIONS + "<!-- derivation: claim -->\n$$(A + B)^T = A B A B$$\n",
        WARNED,
    ],
)
def test_fix_leaves_what_is_not_safe(command, folder, text):
    assert command("check", "--fix", folder("a.md", text)).err == "Fixed 0 findings.\n"
    assert Path("a.md").read_text() == text


def test_fix_keeps_an_edit_that_was_saved_during_the_check(command, folder, monkeypatch):
    monkeypatch.setattr(fix, "_is_better", lambda *_: folder("a.md", "newer"))
    status, _, err = command("check", "--fix", folder("a.md", WRONG))
    assert (status, "has changed" in err, Path("a.md").read_text()) == (2, True, "newer")


def test_diff_changes_nothing(command, folder):
    status, out, _ = command("check", "--diff", folder("a.md", WRONG.rstrip()))
    assert out.startswith("--- a.md\n+++ a.md\n@@ -1,3 +1,3 @@\n")
    assert out.endswith("+$$(A + B)^T = A^T + B^T$$\n\\ No newline at end of file\n")
    assert (status, Path("a.md").read_text()) == (1, WRONG.rstrip())


@pytest.mark.parametrize("flags", ["--fix -", "--accept --diff", "--fix --context b.md", "--fix -o a.md"])
def test_flags_that_clash_change_nothing(command, folder, flags):
    assert command("check", *flags.split(), folder("a.md", WRONG)).status == 2
    assert Path("a.md").read_text() == WRONG


@given(st.lists(st.text('a"\\\r\n/矩😀', max_size=5), min_size=1, max_size=4), st.booleans(), st.data())
def test_an_edit_of_the_scanned_text_is_the_same_edit_of_the_stored_one(lines, is_ascii, data):
    text = cleaned("".join(lines))
    start, end = sorted(data.draw(st.integers(0, len(text))) for _ in "ab")
    edit, expected = Edit(start, end, text[start:end], '\\"é'), f'{text[:start]}\\"é{text[end:]}'
    assert cleaned(Stored("\ufeff" + "".join(lines)).edited(None, edit)) == expected
    if text:
        stored = json.dumps({"cells": [{"cell_type": "markdown", "source": lines}]}, ensure_ascii=is_ascii, indent=1)
        assert markdown_cells(Stored(stored).edited(1, edit)) == [(1, expected)]


def test_after_accept_only_new_remarks_fail(command, folder):
    folder("book/a.md", WRONG + WARNED)
    folder("book/b.ipynb", notebook(*CELLS))
    folder("book/c.md", RIGHT)
    status, out, err = command("check", "book", "--accept", "-j", 1)
    assert (status, "3 remarks dismissed" in out, err.startswith("Dismissed 3 remarks")) == (0, True, True)
    saved = {path.name: path.read_text() for path in Path("book").glob("*.derivation")}
    assert sorted(saved) == ["a.md.derivation", "b.ipynb.derivation"]
    folder("book/a.md", "# A new title\n\n" + WRONG + WARNED)
    assert command("check", "book", "--deny-warnings", "-j", 1).status == 0
    command("check", "book", "--accept", "-j", 1)
    assert saved == {path.name: path.read_text() for path in Path("book").glob("*.derivation")}
    folder("book/a.md", WRONG + WARNED + "\n$$(a + b)^2 = a^2 - 2 a b + b^2$$\n")
    assert command("check", "book", "-j", 1).out.splitlines()[-1].startswith("1 finding")


def test_accept_takes_unread_steps_under_strict_and_keeps_a_damaged_companion(command, folder):
    assert command("check", "--accept", "--strict", folder("a.md", UNREAD)).status == 0
    assert command("check", "--strict", "a.md").status == 0
    folder("b.md.derivation", "mine")
    assert command("check", "--accept", folder("b.md", WRONG)).status == 2
    assert Path("b.md.derivation").read_text() == "mine"


def test_a_warning_fails_only_by_the_flag_or_the_setting(command, folder):
    assert command("check", folder("a.md", WARNED)).status == 0
    assert command("check", "--deny-warnings", "a.md").status == 1
    folder("pyproject.toml", "[tool.derivation]\ndeny-warnings = true")
    assert command("check", "a.md").status == 1
