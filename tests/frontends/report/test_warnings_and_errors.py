import json
from dataclasses import replace

import pytest
from report_samples import mark, report_of, step_at

from derivation.frontends.cli import main
from derivation.frontends.cli.output import exit_status
from derivation.frontends.report import github, html, text
from derivation.frontends.report import json as json_report
from derivation.frontends.report.wording import Detail, summary
from derivation.results import Caution, Edit, FileReport, Report, Verdict

NOTES = "Sums:\n$$s = \\sum_i x_j$$\n$$a = b$$\n"
INDEX = NOTES.index("j")
UNUSED = Caution(
    "unused-index",
    "the sum never uses i",
    line=2,
    column=7,
    first_line=2,
    last_line=2,
    suggestion=r"s = \sum_i x_i",
    edit=Edit(INDEX, INDEX + 1, "j", "i"),
    mark=mark(NOTES, r"\sum_i", ""),
)


def report(*steps, warnings=()):
    return Report((replace(report_of(NOTES, *steps).files[0], warnings=warnings),))


def test_a_warning_is_in_every_format_and_fails_only_when_denied():
    warned = report(warnings=(UNUSED,))
    assert text.render(warned).splitlines()[:3] == [
        "notes.md:2:7: warning: the sum never uses i",
        r" 2 | $$s = \sum_i x_j$$",
        "   |       ^^^^^^",
    ]
    assert summary(warned).endswith("; 1 warning.")
    assert github.render(warned).startswith("::warning file=notes.md,line=2,col=7,")
    assert github.render(warned, Detail(deny_warnings=True)).startswith("::error ")
    for page in (html.render(warned), html.fragment(warned), text.render_claim(warned), github.job_summary(warned)):
        assert "the sum never uses" in page
    assert (exit_status(warned, strict=True), exit_status(warned, strict=False, deny_warnings=True)) == (0, 1)


def test_json_gives_a_warning_with_its_edit():
    [file] = json.loads(json_report.render(report(warnings=(UNUSED,))))["files"]
    assert file["warnings"] == [
        {"rule": "unused-index", "cell": None, "line": 2, "column": 7, "first_line": 2, "last_line": 2}
        | {"message": "the sum never uses i", "suggestion": r"s = \sum_i x_i", "dismissed": False}
        | {"edit": {"line": 2, "column": 16, "end_line": 2, "end_column": 17, "old": "j", "new": "i"}}
    ]


def test_a_dismissed_remark_keeps_its_verdict_and_sets_no_status():
    quiet = report(step_at(NOTES, "a = b", dismissed=True), warnings=(replace(UNUSED, dismissed=True),))
    assert exit_status(quiet, strict=True, deny_warnings=True) == 0
    assert text.render(quiet) == github.render(quiet) == f"{summary(quiet)}\n"
    assert summary(quiet).endswith("; 2 remarks dismissed.")
    assert text.render(quiet, Detail(steps=True)).count("= dismissed:") == 2
    [step] = json.loads(json_report.render(quiet))["files"][0]["steps"]
    assert (step["verdict"], step["dismissed"]) == ("refuted", True)


def test_a_step_set_aside_is_counted_and_listed_with_its_rule():
    spared = report(step_at(NOTES, "a = b", Verdict.GIVEN, set_aside=True, rule="new-definition"))
    assert text.render(spared).endswith("; 1 failing step set aside.\n")
    assert "= rule: new-definition" in text.render(spared, Detail(steps=True))


def test_an_internal_error_is_never_a_success():
    broken = report(step_at(NOTES, "a = b", Verdict.UNREAD, "a bug", internal_error=True))
    assert exit_status(broken, strict=False) == 3
    assert summary(broken) == "Incomplete check of 1 step: 0 proved, 0 tested, 0 given, 1 unread; 1 internal error."
    assert "internal error::" in github.render(broken)


@pytest.mark.parametrize(("module", "argv"), [("prove", ["prove", "a = a"]), ("write", ["derive", "--list"])])
def test_a_fault_in_any_command_exits_3(module, argv, monkeypatch, capsys):
    monkeypatch.delenv("DERIVATION_DEBUG")
    monkeypatch.setattr(f"derivation.frontends.cli.{module}.obey", lambda _: 1 / 0)
    assert main(argv) == 3
    assert "a bug in derivation" in capsys.readouterr().err


def test_what_comes_from_a_review_stands_apart():
    steps = (step_at(NOTES, "s = ", rule="review-confirmed"), step_at(NOTES, "a = b"))
    page = text.render(report(*steps, warnings=(replace(UNUSED, rule="review-opinion"), UNUSED)))
    order = [
        "notes.md:3:5: refuted",
        "unused-index",
        "rest on a review:",
        "notes.md:2:5",
        "opinions:",
        "review-opinion",
    ]
    assert sorted(order, key=page.index) == order
    assert "2 findings (2 refuted; 1 resting on a review)" in page
    assert "2 warnings (1 only a reviewer's opinion)" in page


def test_a_file_without_mathematics_says_so():
    empty = FileReport("empty.md")
    assert text.render(Report((empty,))) == "No mathematics to check was found in 1 file.\n"
    assert "was found in empty.md." in text.render(Report((empty, *report(step_at(NOTES, "a = b")).files)))


def test_the_job_summary_lists_every_remark_from_the_root_of_the_repository(tmp_path, monkeypatch, capsys):
    (tmp_path / ".git").mkdir()
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/a.md").write_text("".join(f"$$2 + {n} = {n}$$\n\n" for n in range(1, 13)))
    (tmp_path / "summary").write_text("earlier\n")
    monkeypatch.chdir(tmp_path / "notes")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary"))
    assert main(["check", "a.md", "--format", "github"]) == 1
    assert capsys.readouterr().out.count("::error file=notes/a.md,") == 12
    written = (tmp_path / "summary").read_text()
    assert written.startswith("earlier\n")
    assert written.count("| <code>notes/a.md") == 12


def test_the_job_summary_holds_no_markup_of_the_authors():
    row = github.job_summary(report(step_at(NOTES, "a = b", reason="x | <b> [a](b) `c` $d$\n# e"))).splitlines()[6]
    assert row.count("|") == 4
    assert not {"[", "`", "$"} & set(row)
    assert "<b>" not in row
