import json
from pathlib import Path

import pytest

from derivation.errors import DerivationError, LimitExceeded
from derivation.syntax.latex import expand
from derivation.syntax.notes import find_notes, load, load_macros
from derivation.syntax.notes.document import Formula, Omission


@pytest.fixture
def write(tmp_path, monkeypatch):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")

    def write(files):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())

    return write


def formulas(document):
    return [(b.source.path, expand(b.text, b.macros)) for b in document.blocks if isinstance(b, Formula)]


def omissions(document):
    return [block.reason for block in document.blocks if isinstance(block, Omission)]


BOOK = {
    "main.tex": r"\documentclass{book}\usepackage{amsmath,own}\begin{document}$a$\include{parts/one}$c$\end{document}",
    "own.sty": r"\newcommand{\x}{b}",
    "parts/one.tex": r"$\x$ \input{parts/one} \input{main}",
}


def test_inputs_are_read_in_place_and_once(write):
    write(BOOK)
    document = load("main.tex")
    assert formulas(document) == [("main.tex", "a"), ("parts/one.tex", "b"), ("main.tex", "c")]
    assert [source.path for source in document.sources] == ["main.tex", "parts/one.tex"]
    assert omissions(document) == []


@pytest.mark.parametrize("chapter", ["parts/one.tex", "parts/draft.tex"])
def test_a_chapter_finds_the_macros_of_its_book(write, chapter):
    write(BOOK | {chapter: r"$\x$"})
    assert formulas(load(chapter)) == [(chapter, "b")]


@pytest.mark.parametrize(
    "files",
    [
        {"_config.yml": 'mathjax3_config:\n  tex:\n    macros:\n      "x": "\\\\beta"'},
        {"_quarto.yml": "format:\n  pdf:\n    include-in-header:\n      - head.tex", "head.tex": r"\def\x{\beta}"},
    ],
)
def test_markdown_finds_the_macros_of_its_site(write, files):
    write(files | {"pages/a.md": r"$\x$"})
    assert formulas(load("pages/a.md")) == [("pages/a.md", r"\beta")]


def test_macros_from_a_named_file(write):
    write({"defs.tex": "% \\def\\x{old}\n\\input{more}", "more.tex": r"\def\x{b}", "a.md": r"$\x$"})
    assert formulas(load("a.md", macros=load_macros(["defs.tex"]))) == [("a.md", "b")]


def test_inputs_stay_inside_the_book(write):
    write(
        {
            "../other.tex": "$s$",
            "a.tex": r"\input{../other} \input{link} \input{gone} \input{old} $a$",
            "old.tex": b"\xe9",
        }
    )
    Path("link.tex").symlink_to("../other.tex")
    document = load("a.tex")
    assert formulas(document) == [("a.tex", "a")]
    causes = ["outside the repository", "outside the repository", "no such file", "not UTF-8"]
    assert all(cause in reason for cause, reason in zip(causes, omissions(document), strict=True))


@pytest.mark.parametrize(("repository", "read"), [({}, []), ({".git/HEAD": ""}, [("shared.tex", "s")])])
def test_only_a_repository_lets_an_input_leave_the_folder_of_the_book(write, repository, read):
    write(repository | {"shared.tex": "$s$", "book/main.tex": r"\documentclass{book} \input{../shared}"})
    assert formulas(load("book/main.tex")) == read


def test_a_notebook_counts_all_its_cells(write):
    cells = [
        {"cell_type": "code", "source": "'$a$'", "outputs": [{"data": {"image/png": "A" * 6_000_000}}]},
        {"cell_type": "markdown", "source": ["$\\def\\x{b}$"]},
        {"cell_type": "markdown", "source": ["Text\n", "so $\\x$"]},
    ]
    write({"a.ipynb": json.dumps({"cells": cells})})
    last = [block for block in load("a.ipynb").blocks if isinstance(block, Formula)][-1]
    assert (last.source.cell, last.source.position(last.start), expand(last.text, last.macros)) == (3, (2, 5), "b")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.md", "é".encode("latin-1"), "not UTF-8"),
        ("a.md", "$a$".encode("utf-16"), "not UTF-8"),
        ("a.md", b"\0\1\2", "binary"),
        ("a.ipynb", "{", "not valid JSON"),
        ("a.ipynb", "[" * 100_000, "not valid JSON"),
        ("a.ipynb", "[]", "no list of cells"),
        ("a.ipynb", '{"cells": [{"source": 3}]}', "cell 1"),
    ],
    ids=range(7),
)
def test_a_bad_file_names_its_cause(write, name, content, message):
    write({name: content})
    with pytest.raises(DerivationError, match=message):
        load(name)


def test_a_missing_file_and_a_huge_one(write):
    write({"huge.md": "a" * 5_000_001})
    with pytest.raises(LimitExceeded, match="5 MB"):
        load("huge.md")
    with pytest.raises(DerivationError, match="no such file"):
        load("gone.md")


def test_folders(write):
    write(BOOK | dict.fromkeys(["b.Rmd", "a.md", "a.py", ".hidden/a.md", "_build/a.md", "drafts/a.md", "x/old.md"], ""))
    assert find_notes(["."], exclude=["drafts", "x/*.md"]) == ("a.md", "b.Rmd", "main.tex")
    assert find_notes(["parts/one.tex", "main.tex", "./main.tex", "gone.md"]) == ("main.tex", "gone.md")
    assert find_notes(["drafts/a.md", "a.md"], exclude=[str(Path("drafts").resolve())]) == ("a.md",)


def test_files_that_input_each_other_are_checked_once(write):
    write({"a.tex": r"\input{b}", "b.tex": r"\input{a}"})
    assert find_notes(["."]) == ("a.tex",)
