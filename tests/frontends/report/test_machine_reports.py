import json

from report_samples import EVERY_KIND, report_of, step_at

from derivation.frontends.report import github
from derivation.frontends.report import json as json_report
from derivation.frontends.report.wording import Detail
from derivation.results import FileReport, Report


def test_json_keeps_its_promise():
    document = json.loads(json_report.render(EVERY_KIND))
    assert list(document) == ["version", "files", "summary"]
    assert document["version"] == 1
    assert document["summary"] == {
        "proved": 1,
        "tested": 1,
        "conditional": 1,
        "refuted": 1,
        "ill-shaped": 0,
        "given": 1,
        "unread": 2,
    }
    [file] = document["files"]
    assert (file["path"], file["error"]) == ("notes.md", None)
    assert file["steps"][3] == {
        "cell": None,
        "line": 7,
        "column": 11,
        "first_line": 7,
        "last_line": 7,
        "lhs": "(A C)^T",
        "relation": "=",
        "rhs": "A^T C^T",
        "verdict": "refuted",
        "reason": "the sides differ",
        "uses": [],
        "counterexample": {"A": [[0, 1], [0, 0]], "C": [[1, 0], [0, 0]]},
        "holds_if": None,
        "suggestion": "(A C)^T = C^T A^T",
        "difference": None,
        "help": None,
        "directive": None,
        "reading": ["A is n×n (line 7)"],
        "rule": None,
        "edit": None,
        "dismissed": False,
        "set_aside": False,
        "internal_error": False,
    }


def test_json_adds_proofs_code_and_results_on_request():
    document = json.loads(json_report.render(EVERY_KIND, Detail(proofs=True, code=True), result="B^T x"))
    steps = document["files"][0]["steps"]
    assert (steps[1]["proof"], steps[3]["numpy"]) == (["Put in the definition of P."], "import numpy")
    assert document["result"] == "B^T x"


def test_json_of_nothing_is_json():
    assert json.loads(json_report.render(Report(())))["files"] == []


def test_github_annotates_findings_and_with_strict_unread_steps():
    first, second, total = github.render(EVERY_KIND).splitlines()
    assert first.startswith("::error file=notes.md,line=4,col=6,title=derivation%3A conditional::notes.md:4:6: true")
    assert second.endswith("%0Atry: (A C)^T = C^T A^T")
    assert total.startswith("2 findings")
    assert github.render(EVERY_KIND, Detail(strict=True)).count("::error ") == 4
    assert github.render(EVERY_KIND, Detail(steps=True)).count("::notice ") == 2


def test_github_text_cannot_start_a_command():
    step = step_at("$a = b$", "a = b", reason="100%0A\n::warning::x\r::stop-commands::y")
    annotation, _ = github.render(report_of("$a = b$", step, path="a,b::c%\n.md")).splitlines()
    assert annotation.startswith("::error file=a%2Cb%3A%3Ac%25%0A.md,line=1,")
    assert "100%250A" in annotation


def test_github_gives_no_line_for_a_cell_or_an_unreadable_file():
    notebook = report_of("$a = b$", step_at("$a = b$", "a = b", cell=2), path="a.ipynb", cell=2)
    broken, finding, _ = github.render(Report((*notebook.files, FileReport("b.md", error="gone")))).splitlines()
    assert broken == "::error file=b.md,title=derivation%3A unreadable::gone"
    assert finding.startswith("::error file=a.ipynb,title=derivation%3A refuted::a.ipynb:cell 2:1:4: ")
