"""The companion file: anchors, a person's entries, damage, and the front ends that read it."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import derivation
from derivation import review
from derivation.errors import DerivationError
from derivation.frontends.cli import watch
from derivation.results import Verdict
from derivation.review import companion, limits
from derivation.rules import Options
from derivation.syntax.notes import load

HEADER = "derivation companion 1\n"
NOTES = "Each unit computes $h_i = \\tanh(a x_j + b)$.\n"
ENTRY = "mistake 1\nwhy: j is stray\nold: x_j\nnew: x_i"
CLAIM = "<!-- derivation: claim -->\n$$ A^T B = A B $$\n"
COMPANION = Path("notes.md.derivation")


def checked(**options):
    return review.check("notes.md", Options(), **options)[0]


def rules_in(report):
    return [each.rule for each in (*report.steps, *report.warnings) if each.rule and "review" in each.rule]


def test_it_stores_proposals_and_no_verdict(reviewed):
    reviewed(NOTES, ENTRY)
    assert [entry.kind for entry in companion.load("notes.md")] == ["mistake", "reviewed"]
    assert "  why: j is stray\n  old: x_j\n  new: x_i\n" in COMPANION.read_text()
    assert not any(verdict in COMPANION.read_text() for verdict in Verdict)


def test_an_entry_survives_edits_elsewhere_and_is_reported_once_its_formula_changes(reviewed, folder):
    reviewed(NOTES, ENTRY)
    folder("notes.md", "# A title\n\nWith $u = 1$, all units compute $h_i  =  \\tanh(a x_j+b)$.\n")
    assert rules_in(checked()) == ["review-confirmed"]
    folder("notes.md", NOTES.replace("x_j", "x_i"))
    assert not rules_in(checked())
    assert [each.rule for each in checked().warnings] == ["stale-entry"]


def test_unsaved_text_is_checked_with_the_companion_or_without(reviewed):
    reviewed(NOTES, ENTRY)
    assert [step.line for step in checked(text="\n\n" + NOTES).steps if step.rule == "review-confirmed"] == [3]
    assert not rules_in(checked(companion=False))


@pytest.mark.parametrize("anchor", ["", "A^T B", "$A^T B = A B$"])
def test_a_person_can_write_directives_by_hand(folder, anchor):
    folder("notes.md", CLAIM)
    folder(COMPANION, f"\ufeff{HEADER}directive {anchor}\n\tassume: A = A^T\n".replace("\n", "\r\n"))
    assert [step.verdict for step in checked().steps] == [Verdict.PROVED]


def test_a_persons_entries_and_comments_survive_a_new_review(reviewed, folder):
    own = "# mine\ndirective gone\n    let: q = 1\n\nmistake \\tanh\n  why: I doubt it\n  old: a"
    folder(COMPANION, f"{HEADER}\n{own}\n")
    reviewed(NOTES, ENTRY)
    folder(COMPANION, COMPANION.read_text().replace("mistake [", "# ask Monday\nmistake ["))
    report, _ = reviewed(NOTES, "")
    assert own in COMPANION.read_text()
    assert "# ask Monday" in COMPANION.read_text()
    assert "j is stray" not in COMPANION.read_text()
    assert {each.rule for each in report.warnings} >= {"review-opinion", "stale-entry"}


def test_a_dismissed_remark_keeps_its_verdict_and_sets_no_status(reviewed, folder, command):
    report, _ = reviewed(CLAIM + "Words.\n", "mistake 3\nwhy: no\nold: Words")
    remarks = (*report.steps, *report.warnings)
    assert review.dismiss(load("notes.md"), "notes.md", remarks) == 2
    assert review.dismiss(load("notes.md"), "notes.md", remarks) == 0
    folder("notes.md", "More.\n\n" + CLAIM + "Words.\n")
    assert [(step.verdict, step.dismissed) for step in checked().steps] == [(report.steps[0].verdict, True)]
    assert command("check", "--deny-warnings", "notes.md").status == 0
    folder("notes.md", CLAIM.replace("A B", "B A"))
    assert command("check", "notes.md").status == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("derivation companion 3\nanything\n", "version 3"),
        ("my own notes\n", "first line"),
        (HEADER + "<<<<<<< HEAD\n", "line 2 starts no entry"),
        (HEADER + "mistake x\n  why: cut\n", "lacks `old:`"),
        (HEADER + "reading x\n  verdict: proved\n", "line 3 is no field"),
        (HEADER + "reading x\n  role: proved\n", "line 3 has a value"),
        (HEADER.encode() + b"\xff", "not UTF-8"),
        (HEADER + "#" * limits.COMPANION_BYTES, "limit of 2 MB"),
    ],
    ids=range(8),
)
def test_a_damaged_or_newer_file_is_an_error_and_is_never_overwritten(folder, command, content, cause):
    folder("notes.md", NOTES)
    before = Path(folder(COMPANION, content)).read_bytes()
    for words in (["check"], ["review", "--prompt"], ["review", "--reply", folder("reply.txt", "end")]):
        outcome = command(*words, "notes.md")
        assert outcome.status == 2
        assert cause in outcome.out + outcome.err
    with pytest.raises(DerivationError, match="left as it is"):
        companion.save("notes.md", [])
    assert COMPANION.read_bytes() == before


def test_nothing_is_written_through_a_link(reviewed, folder):
    COMPANION.symlink_to(folder("elsewhere", HEADER))
    with pytest.raises(DerivationError, match="symbolic link"):
        reviewed(NOTES, ENTRY)
    assert Path("elsewhere").read_text() == HEADER


def test_the_api_and_every_report_read_it_and_escape_it(reviewed, command):
    reviewed(NOTES + "Words.", ENTRY + "\nmistake 2\nwhy: <script>x</script> \x1b[2J\nold: Words\nnew: <img src=x>")
    assert [step.rule for step in derivation.check("notes.md").findings] == ["review-confirmed"]
    page = command("check", "--format", "html", "notes.md").out
    assert "&lt;script&gt;x" in page
    assert "<script>x" not in page
    assert "<img src=x" not in page
    assert "\x1b" not in command("check", "notes.md").out
    assert len(json.loads(command("check", "--format", "json", "notes.md").out)["files"][0]["warnings"]) >= 1


def test_a_watch_notices_the_companion_come_and_change(folder):
    reports = watch.reports([folder("notes.md", CLAIM)], lambda: ["notes.md"], Options())
    assert next(reports).findings
    folder(COMPANION, HEADER + "directive\n  assume: A = A^T\n")
    assert not next(reports).findings
    folder(COMPANION, HEADER)
    assert next(reports).findings


WORDS = st.sampled_from(["", "x_j", "\\tanh", "1", "cited", "a = b", "[00000000]", "00000000 1 00000000", "\\frac{"])
VALUES = WORDS | st.text(max_size=8)
HEADS = st.builds("{} {}".format, st.sampled_from(["mistake", "reading", "dismiss", "directive", "reviewed"]), VALUES)
NAMES = st.sampled_from(["why", "old", "new", "let", "assume", "said", "use", "role", "steps", "rule", "fixed", "link"])
FIELDS = st.builds("  {}: {}".format, NAMES, VALUES)
WHOLE = st.builds("mistake \\tanh\n  why: w\n  old: {}\n  new: {}".format, VALUES, VALUES)


@settings(max_examples=150)
@given(st.lists(WHOLE | HEADS | FIELDS | st.just("# a comment"), max_size=5))
def test_any_file_is_refused_with_a_cause_or_is_judged_and_kept(lines):
    from derivation.review.checking import Notes, read

    try:
        entries = {None: companion.parse(HEADER + "\n".join(lines))}
    except DerivationError:
        return
    assert companion.parse(companion.render(entries[None])) == entries[None]
    judged = Notes.checked(read(None, Options(), text=NOTES), None, entries, Options()).judged(entries)
    assert not any(step.internal_error for step in judged.reports[0].steps)


def test_the_example_in_the_manual_shows_what_only_a_review_finds():
    path = str(Path(__file__).parents[2] / "docs/examples/logistic.md")
    assert not any(step.verdict.is_finding for step in review.check(path, Options(), companion=False)[0].steps)
    assert rules_in(review.check(path, Options())[0]) == ["review-confirmed", "review-reading", "review-opinion"]
