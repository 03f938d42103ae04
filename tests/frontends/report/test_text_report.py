import re

import pytest
from report_samples import EVERY_KIND, mark, report_of, step_at

from derivation.frontends.report import text
from derivation.frontends.report.wording import Detail
from derivation.results import FileReport, Report, Verdict


def test_findings_come_first_then_unread_causes_then_the_total():
    assert text.render(EVERY_KIND).splitlines() == [
        "notes.md:4:6: conditional: true only for orthonormal B",
        " 4 | P^3 &= B B^T",
        "   |      ^",
        "   = holds if: B^T B = I",
        "   = add: <!-- derivation: assume B^T B = I -->",
        "",
        "notes.md:7:11: refuted: the sides differ",
        " 7 | $$(A C)^T = A^T C^T$$",
        "   |           ^",
        "   = read with: A is n×n (line 7)",
        "   = counterexample: A = [[0, 1], [0, 0]]",
        "                     C = [[1, 0], [0, 0]]",
        "   = left side: 0",
        "   = right side: [[0, 0], [1, 0]]",
        "   = try: (A C)^T = C^T A^T",
        "",
        r"notes.md:8:15: unread: unknown macro \mystery",
        r"  = help: define \mystery",
        "  = also at: 9:15",
        "",
        "2 findings (1 conditional, 1 refuted) in 7 steps: 1 proved, 1 tested, 1 given, 2 unread.",
    ]


def test_a_clean_file_gets_one_line():
    report = report_of("$a = a$", step_at("$a = a$", "a = a", Verdict.PROVED))
    assert text.render(report) == "No findings in 1 step: 1 proved, 0 tested, 0 given, 0 unread.\n"


def test_verbose_lists_every_step_and_proofs_and_code_come_on_request():
    verbose = text.render(EVERY_KIND, Detail(steps=True))
    for step in EVERY_KIND.steps:
        assert f"notes.md:{step.line}:{step.column}: {step.verdict}: {step.lhs} = {step.rhs}" in verbose
    everything = text.render(EVERY_KIND, Detail(steps=True, proofs=True, code=True))
    for extra in ("Put in the definition of P.", "import numpy"):
        assert extra in everything
        assert extra not in verbose


def test_strict_shows_the_source_of_unread_steps():
    assert r" 8 | $$\mystery{x} = y$$" in text.render(EVERY_KIND, Detail(strict=True))


@pytest.mark.parametrize(
    ("before", "shown", "columns"),
    [
        ("于是，", "于是，", 6),
        ("\t\t", "        ", 8),
        ("e\u0301", "e\u0301", 1),
        ("𝐱", "𝐱", 1),
        ("\x07", "<U+0007>", 8),
    ],
)
def test_the_caret_stands_under_the_sign(before, shown, columns):
    source = f"{before}$a = b$"
    lines = text.render(report_of(source, step_at(source, "a = b"))).splitlines()
    assert lines[1:3] == [f" 1 | {shown}$a = b$", f"   | {' ' * (columns + 3)}^"]


def test_shape_errors_underline_each_factor_with_its_label():
    source = "\n" * 9 + "$$y = W x$$"
    marks = (mark(source, "W", "n×c"), mark(source, "x", "n×1"))
    lines = text.render(report_of(source, step_at(source, "y = W x", Verdict.ILL_SHAPED, marks=marks))).splitlines()
    assert lines[1:5] == [" 10 | $$y = W x$$", "    |     ^", "    |       - n×c", "    |         - n×1"]


def test_a_long_line_is_cut_around_each_mark():
    source = "字" * 500 + "$W" + " + a" * 200 + " = b$" + "." * 500
    report = report_of(source, step_at(source, "a = b", marks=(mark(source, "W", "here"),)))
    _, first, under_first, second, under_second, *_ = text.render(report).splitlines()
    assert max(len(first), len(second)) <= 120
    assert under_first.index("-") == first.index("W") + first.count("字")
    assert under_second.index("^") == second.index("=")


def test_notes_cannot_drive_the_terminal():
    hostile = "\x1b[2J\x9b\r\u202e"
    source = f"{hostile}$a = b$"
    step = step_at(source, "a = b", reason=hostile, suggestion=hostile, marks=(mark(source, "a", hostile),))
    output = text.render(report_of(source, step, path=hostile), Detail(steps=True))
    assert not set(output) & set("\x1b\x9b\r\u202e")
    assert "<U+001B>[2J" in output


def test_colour_changes_nothing_else():
    coloured = text.render(EVERY_KIND, screen=text.Screen(colour=True))
    assert coloured != text.render(EVERY_KIND) == re.sub("\x1b\\[[0-9;]*m", "", coloured)


def test_a_directive_is_spelled_for_its_file_and_a_cell_is_named():
    step = step_at("$a = b$", "a = b", directive="assume a > 0", cell=3)
    assert "add: % derivation: assume a > 0" in text.render(report_of("$a = b$", step, path="a.tex", cell=3))
    assert "add: --assume 'a > 0'" in text.render_claim(report_of("$a = b$", step, path=None, cell=3))
    assert text.render(report_of("$a = b$", step, path="a.ipynb", cell=3)).startswith("a.ipynb:cell 3:1:4: refuted")


def test_unreadable_files_and_disagreements_are_never_silent():
    disputed = report_of("$a = b$", step_at("$a = b$", "a = b", Verdict.UNREAD, disagreement=True))
    output = text.render(Report((*disputed.files, FileReport("b.md", error="not UTF-8"))))
    assert "this is a bug in derivation" in output
    assert "b.md: error: not UTF-8" in output
    assert output.endswith("; 1 file could not be read; the judges disagree on 1 step.\n")


def test_rare_causes_are_counted_when_there_are_many():
    source = "$a = b$"
    steps = [step_at(source, "a = b", Verdict.UNREAD, f"cause {number}") for number in range(30)]
    assert "… and 18 other unread steps; -v lists every step." in text.render(report_of(source, *steps))
