"""What a reviewer is sent: the first request for some parts of the notes, and the second, which says what failed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.resources import files

from derivation.meaning.names import is_numeral
from derivation.review import limits
from derivation.review.anchors import Index, Line, digest, excerpt
from derivation.review.checking import Judged, Notes
from derivation.review.parts import Part
from derivation.review.readings import is_derived
from derivation.review.rules_adapter import Relation

_ENCODED = re.compile(r"[A-Za-z0-9+/=]{300,}")  # an embedded picture
_COMMAND = re.compile(r"\\[A-Za-z]+")
_MOST_SYMBOLS = 80
_FORM = """\
THE FORM OF YOUR REPLY

Plain text, in one code block, with nothing escaped. Its first line is exactly

{header}

Then come your entries, if you have any, and the last line is

end
"""
_AGAIN = """\
The judges have tested your proposals. What follows is still open. Answer once more, in the same form, with only the
entries that you can improve. Add no new mistakes.

For each mistake that is not confirmed, read why, and try another of the ways A to E above. Send its whole entry again,
which replaces the earlier one. What most often helps:

- It cannot be parsed, or some notation is not supported: say what that stands for, with `means:`.
- It is a definition, or no equation: find a line with the same expression for `use:`, or name a property with `must:`.
- A function is unknown, or the edit does not hold as it was read: give the definitions, values and shapes with `let:`.
- The formula has a second slip: let one quotation cover both.

Leave it as it is if no honest evidence exists. `withdraw 42` takes back the mistakes on line 42: do so if you now
think that the text is right, or that it is only a matter of style, and never because the judges could not confirm it.

Give each open step a role, or better premises, if it honestly has either.
"""
_DERIVED = "  [derived]"


def edition(index: Index) -> str:
    """A digest of the notes, line by line, by which a reply shows that its line numbers are still right."""
    return digest("|".join(line.text for line in index.lines))


def ranges(numbers: Iterable[int]) -> str:
    """`3 5-7`, for 3, 5, 6 and 7."""
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return " ".join(str(first) if first == last else f"{first}-{last}" for first, last in runs)


def line_of(relation: Relation, index: Index) -> int:
    return index.number(relation.link.formula.source, relation.signs[-1])


def open_relations(notes: Notes) -> list[Relation]:
    """Those that a report shows as unread or set aside."""
    shown = {(file.path, step.cell, step.sign.start) for file in notes.reports for step in file.steps if step.sign}
    return [
        each
        for each in notes.relations
        if each.is_open and any((each.link.formula.source.path, each.step.cell, at) in shown for at in each.signs)
    ]


def lines_of(parts: Sequence[Part]) -> set[int]:
    return {number for part in parts for number in range(part[0].number, part[-1].number + 1)}


def first_request(notes: Notes, parts: Sequence[Part]) -> str:
    index, numbers = notes.index, lines_of(parts)
    for line in index.lines:  # blank lines between two parts are in neither
        numbers |= {line.number} if line.number - 1 in numbers and not line.text.strip() else set()
    own = [each for each in notes.relations if line_of(each, index) in numbers]
    passed = ranges(line_of(each, index) for each in own if each.step.verdict.is_pass)
    sections = {
        "THE NOTES": _numbered(index, numbers),
        "MACROS": _macros(index, numbers),
        "SYMBOLS, as the checker understood them (it may be wrong)": _symbols(notes, numbers),
        "LINES WITH A STEP THAT THE JUDGES HAVE PASSED (the rest of such a line may still be wrong)": [passed],
        "THE CHECKER'S OWN FINDINGS AND WARNINGS (report those that are real, with your edit)": _listed(
            [each for each in own if each.step.verdict.is_finding or each.warning], index
        ),
        "OPEN STEPS": _listed([each for each in open_relations(notes) if line_of(each, index) in numbers], index),
    }
    instructions = files(__package__).joinpath("instructions.txt").read_text(encoding="utf-8")
    form = _FORM.format(header=f"review {edition(index)} lines {ranges(numbers)}")
    return "\n".join([instructions, *_sections(sections), form])


def second_request(
    notes: Notes, judged: Judged, problems: Sequence[str], numbers: set[int] | None = None
) -> str | None:
    """What failed on these lines, and why. None if there is nothing that a reviewer could improve."""
    index = notes.index
    settled = {each.relation for each in judged.attempts if each.step}
    settled |= {each.finding[0] for each in judged.rulings if each.finding}
    reasons = {each: each.step.reason for each in open_relations(notes)}
    reasons |= {each.relation: each.reason for each in judged.attempts if each.relation in reasons}
    mistakes = [
        (index.number(each.mistake.source, each.mistake.quote.start), each)
        for each in judged.rulings
        if not (each.finding or each.beside or each.is_final)
    ]
    sections = {
        "ENTRIES THAT COULD NOT BE USED": problems,
        "MISTAKES THAT ARE NOT CONFIRMED": [
            f"{line}: {'dropped' if ruling.is_dropped else 'your opinion'}: {_plain(ruling.reason, 900)}"
            for line, ruling in mistakes
            if numbers is None or line in numbers
        ],
        "OPEN STEPS": [
            f"{line_of(each, index)}: {_brief(each)}  -- {_plain(reason, 300)}"
            for each, reason in reasons.items()
            if each not in settled and (numbers is None or line_of(each, index) in numbers)
        ],
    }
    body = list(_sections(sections))
    return "\n".join([_AGAIN, *body, _FORM.format(header=f"review {edition(index)}")]) if body else None


def _sections(sections: Mapping[str, Sequence[str]]) -> Iterator[str]:
    return (f"{title}\n\n" + "".join(f"{line}\n" for line in lines) for title, lines in sections.items() if any(lines))


def _numbered(index: Index, numbers: set[int]) -> list[str]:
    """The lines under review as `12| ...`, each stretch after some of the lines before it as `11: ...`."""
    context = {line.number for first in numbers if first - 1 not in numbers for line in _before(index, first)} - numbers
    shown = ["(This is a part of the notes. Lines with `:` after their number are only context.)"] if context else []
    previous: Line | None = None
    for line in (index.lines[number - 1] for number in sorted(numbers | context)):
        if previous and line.source is not previous.source:
            shown.append("(another cell or file)")
        if line.text.strip():
            shown.append(f"{line.number}{'|' if line.number in numbers else ':'} {_ENCODED.sub('…', line.text)}")
        previous = line
    return shown


def _before(index: Index, number: int) -> Iterator[Line]:
    length = 0
    for line in reversed(index.lines[: number - 1]):
        if (length := length + len(line.text) + 1) > limits.OVERLAP_CHARACTERS:
            return
        if line.text.strip():
            yield line


def _macros(index: Index, numbers: set[int]) -> list[str]:
    """The author's macros that these lines use, each with what it stands for."""
    formulas = (each for each in index.formulas if index.number(each.source, each.start) in numbers)
    used = {name: each.macros[name] for each in formulas for name in _COMMAND.findall(each.text) if name in each.macros}
    return [f"{name} is {excerpt(macro.body)}" for name, macro in sorted(used.items())]


def _symbols(notes: Notes, numbers: set[int]) -> list[str]:
    sources = {(source.path, source.cell): source for source in notes.index.document.sources}
    lines = []
    for file in notes.reports:
        starts = {
            cell: notes.index.number(source, 0) - 1 for (path, cell), source in sources.items() if path == file.path
        }
        for symbol in file.symbols:
            mentions = ((sources.get((file.path, cell)), mark) for cell, mark in symbol.mentions)
            facts = [
                excerpt(fact.text)
                + (f" @ {starts[fact.cell] + fact.line}" if fact.line and fact.cell in starts else "")
                for fact in symbol.facts
                if fact.standing != "inferred"
            ]
            if facts and any(source and notes.index.number(source, mark.start) in numbers for source, mark in mentions):
                lines.append(f"{symbol.name}: {'; '.join(facts[:4])}")
    return lines[:_MOST_SYMBOLS]


def _listed(relations: Sequence[Relation], index: Index) -> list[str]:
    """The steps under their reasons, since one reason often stands for many."""
    groups = defaultdict(list)
    for each in relations:
        groups[_plain(each.step.reason, 160)].append(each)
    return [
        line
        for reason, own in groups.items()
        for line in (f"{reason}:", *(f"  {line_of(each, index)}: {_brief(each)}" for each in own))
    ]


def _plain(reason: str, length: int) -> str:
    """Without the lines that it cites, which count from the start of a cell and not as the request does."""
    return excerpt(re.sub(r" \(line \d+\)", "", reason), length)


def _brief(relation: Relation) -> str:
    step, is_a_value = relation.step, is_numeral(relation.link.right.node)
    mark = _DERIVED * is_derived(relation, "condition" if is_a_value else "definition")
    return f"{excerpt(step.lhs, 40)} {step.relation} {excerpt(step.rhs, 40)}{mark}"
