"""`review --prompt` and `--reply`: requests, parts, second rounds and malformed replies."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from derivation.errors import DerivationError
from derivation.review import companion, limits
from derivation.review.checking import Notes, read
from derivation.review.reply import read_reply
from derivation.review.request import edition
from derivation.rules import Options

NOTES = (
    "Let $x \\in \\mathbb{R}^n$.\n\n$$ (a + b)^2 = a^2 + 2ab + b^2 $$\n\n$$ x + x = \\unknown{x} + x $$\n\n"
    "The slope is $s'(z) = s(z)(1 + s(z))$.\n"
)
SLIP = "mistake 7\nwhy: a sign\nold: 1 + s\nnew: 1 - s\n"
LONG = "".join(f"Paragraph {number} " + "has words " * 40 + "\n\n" for number in range(60))
COMPANION = Path("notes.md.derivation")


def header(request):
    return re.findall(r"^review \w{8}.*", request, re.MULTILINE)[-1]


@pytest.fixture
def answer(folder, command):
    def send(request, entries="", *words):
        text = f"Here it is:\r\n```text\n{header(request)}\n{entries}\nend\n```\nAnything else?"
        return command("review", "notes.md", "--reply", folder("reply.txt", "\ufeff" + text), *words)

    return send


def test_the_request_has_the_numbered_text_what_passed_and_what_is_open_and_writes_nothing(folder, command):
    request = command("review", folder("notes.md", NOTES), "--prompt").out
    assert "\n7| The slope is $s'(z)" in request
    assert re.search(r"HAVE PASSED.*\n\n3\n", request)
    assert re.search(r"OPEN STEPS\n\n.*unknown.*\n  5: x \+ x = ", request)
    assert re.search(r"SYMBOLS.*\n\nx: .* @ 1\n", request)
    assert not COMPANION.exists()


def test_a_second_round_says_what_failed_and_its_entry_replaces_the_first(folder, command, answer):
    first = answer(command("review", folder("notes.md", NOTES), "--prompt").out, SLIP)
    assert "7: your opinion" in first.out
    second = answer(first.out, SLIP + "let: s(z) = 1/(1 + e^{-z})", "--format", "json")
    assert second.status == 1
    assert [step["line"] for step in json.loads(second.out)["files"][0]["steps"] if step["verdict"] == "refuted"] == [7]
    assert COMPANION.read_text().count("a sign") == 1
    answer(first.out, "withdraw 7")
    assert "a sign" not in COMPANION.read_text()


def test_a_second_round_never_reopens_a_step(folder, command, answer):
    first = answer(command("review", folder("notes.md", NOTES), "--prompt").out, SLIP + "condition 5")
    second = answer(first.out, "read 1-7\nassume: x > 0", "--format", "json")
    assert [step["rule"] for step in json.loads(second.out)["files"][0]["steps"] if step["line"] == 5] == [
        "review-role"
    ]


def test_long_notes_go_in_overlapping_parts_and_only_changed_parts_go_again(folder, command, answer):
    folder("notes.md", LONG)
    requests = []
    while request := command("review", "notes.md", "--prompt", "--part-size", 9000).out:
        requests.append(request)
        answer(request)
    assert len(requests) == 4
    assert [sum(f"| Paragraph {number} " in each for each in requests) for number in range(60)] == [1] * 60
    assert re.search(r"^\d+: Paragraph", requests[1], re.MULTILINE)
    folder("notes.md", "A new start.\n\n" + LONG.replace("Paragraph 30 ", "Paragraph thirty "))
    again = command("review", "notes.md", "--prompt").out
    assert "| A new start." in again
    assert "| Paragraph thirty " in again
    assert 1 < again.count("| Paragraph") <= 20
    assert command("review", "notes.md", "--prompt", "--again").out.count("| Paragraph") == 60


def test_a_proposal_on_an_input_file_is_saved_beside_that_file(folder, command):
    folder("part.tex", "Each unit computes $h_i = \\W x_j$.\n")
    folder("main.tex", "\\documentclass{article}\n\\begin{document}\n\\input{part}\n\\end{document}\n")
    words = ("review", "main.tex", "--macros", folder("macros.tex", "\\newcommand{\\W}{w}"))
    request = command(*words, "--prompt").out
    assert "\\W is w" in request
    line = re.search(r"^(\d+)\| Each unit", request, re.MULTILINE)[1]
    reply = f"{header(request)}\nmistake {line}\nwhy: j is stray\nold: x_j\nnew: x_i\nend"
    assert "part.tex:1:" in command(*words, "--reply", folder("reply.txt", reply)).out
    assert "j is stray" in Path("part.tex.derivation").read_text()


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("I cannot help with that.", "malformed"),
        ("HEADER\n" + SLIP, "cut off"),
        ("review 00000000 lines 1-7\nend", "other notes"),
        ("HEADER\n" + SLIP * (limits.MISTAKES + 1) + "end", "limit of 200"),
        ("x" * (limits.REPLY_BYTES + 1), "limit of 500 kB"),
    ],
    ids=range(5),
)
def test_a_reply_that_is_refused_changes_nothing(folder, command, reply, cause):
    request = command("review", folder("notes.md", NOTES), "--prompt").out
    outcome = command("review", "notes.md", "--reply", folder("reply.txt", reply.replace("HEADER", header(request))))
    assert outcome.status == 2
    assert cause in outcome.err
    assert not COMPANION.exists()


def test_a_miscounted_line_and_marks_round_a_quotation_are_forgiven(folder, command, answer):
    request = command("review", folder("notes.md", NOTES), "--prompt").out
    answer(request, "Mistake 6:\nwhy: one\nold: 1 + s\nnew: 1 - s\nmistake 7\nwhy: two\nold: `slope`\nnew: `rate`")
    assert [each.get("new") for each in companion.load("notes.md") if each.kind == "mistake"] == ["1 - s", "rate"]


def test_the_output_never_replaces_the_notes_or_their_companion(folder, command):
    for target in (folder("notes.md", NOTES), COMPANION):
        assert "would overwrite" in command("review", "notes.md", "--prompt", "-o", target).err


@pytest.fixture(scope="module")
def notes():
    return Notes.checked(read(None, Options(), text=NOTES), None, {}, Options())


NUMBERS = st.sampled_from(["5", "7", "3-7", "0", "7-3", "9" * 5000, "1-999999999", "٣", ""])
TEXT = st.sampled_from(["x", "+", "1 + s", "s(z) = 1 @ 1", "x @ 2", "\\frac{", "a on b", "$", "5"]) | st.text(
    max_size=8
)
HEADS = st.builds("{} {}".format, st.sampled_from(["mistake", "read", "definition", "cited", "withdraw"]), NUMBERS)
NAMES = st.sampled_from(["why", "old", "new", "use", "let", "assume", "fixed", "random", "depends", "function", "by"])
WHOLE = st.builds("mistake {}\nwhy: w\nold: {}\nnew: {}".format, st.sampled_from("357"), TEXT, TEXT)


@settings(max_examples=200)
@given(lines=st.lists(WHOLE | HEADS | st.builds("{}: {}".format, NAMES, TEXT) | TEXT, max_size=6))
def test_any_reply_gives_entries_that_can_be_saved_and_judged(notes, lines):
    try:
        reply = read_reply("\n".join([f"review {edition(notes.index)}", *lines, "end"]), notes, "a\nfuzzer")
    except DerivationError:
        return
    entries = companion.parse(companion.render(entry for _, entry in reply.entries))
    assert entries == tuple(entry for _, entry in reply.entries)
    assert all(entry.is_by_reviewer and entry.kind in ("mistake", "reading") for entry in entries)
    steps = notes.judged({None: entries}).reports[0].steps
    assert not any(step.internal_error for step in steps)
    assert [step.verdict.is_pass for step in steps if step.line in (3, 5)] == [True, False]
