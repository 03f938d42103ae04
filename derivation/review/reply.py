"""A reviewer's reply, as entries of the companion file. What fails a test here is left out, and named."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from derivation.errors import DerivationError, LimitExceeded
from derivation.frozen import frozen
from derivation.results import Mark
from derivation.review import limits
from derivation.review.anchors import Index, Line, excerpt, quotations
from derivation.review.checking import Notes
from derivation.review.companion import PREMISE_WORDS, ROLES, Entry, excess_in, one_line
from derivation.review.notation import ARROW, occurs
from derivation.review.proposals import least_edit
from derivation.review.readings import relations_of
from derivation.review.request import edition, line_of, open_relations
from derivation.review.rules_adapter import Relation

_NUMBERS = r"\d[\d\s,–-]*"
_HEADER = re.compile(rf"review ([0-9a-f]{{8}})(?: lines ({_NUMBERS}))?")
_HEAD = re.compile(rf"(mistake|read|withdraw|{'|'.join(ROLES)}):? (?:lines? )?({_NUMBERS})(?::(.*))?", re.IGNORECASE)
_FIELD = re.compile(rf"(why|old|new|use|also|means|must|{'|'.join(PREMISE_WORDS)}):(.*)", re.IGNORECASE)
_CITATION = re.compile(r"(.*)@ ?(?:lines? )?(\d{1,7})[\d ,–-]*")
_LINE_SLACK = 3  # lines by which a reviewer may miscount, where its quotation leaves no doubt


@dataclass
class _Item:
    kind: str
    numbers: str
    fields: list[tuple[str, str]] = field(default_factory=list)


@frozen
class Reply:
    reviewed: frozenset[int]  # the lines that it answers for; none in a second round
    entries: tuple[tuple[str | None, Entry], ...]  # each with the path of its notes
    withdrawn: frozenset[int]
    problems: tuple[str, ...]


def read_reply(text: str, notes: Notes, reviewer: str) -> Reply:
    """Raises DerivationError if the reply as a whole is too large, malformed, cut off or about other notes."""
    if len(text.encode(errors="replace")) > limits.REPLY_BYTES:
        raise LimitExceeded(f"the reply is larger than the limit of {limits.REPLY_BYTES // 1000} kB")
    header, body = _framed([one_line(line) for line in text.splitlines()])
    if header[1] != edition(notes.index):
        raise DerivationError("the reply is about other notes, or these have changed since the request: ask again")
    items, problems = _items(body)
    if sum(item.kind == "mistake" for item in items) > limits.MISTAKES:
        raise LimitExceeded(f"the reply names more mistakes than the limit of {limits.MISTAKES}")
    entries, withdrawn = list[tuple[str | None, Entry]](), set[int]()
    signature, still_open = ("by", excerpt(one_line(reviewer)) or "a reviewer"), open_relations(notes)
    for item in items:
        try:
            if item.kind == "withdraw":
                withdrawn |= _numbers(item.numbers, notes.index)
                continue
            found = (
                [_mistake(item, notes.index)] if item.kind == "mistake" else list(_readings(item, notes, still_open))
            )
            entries += [(path, Entry(each.kind, each.head, (*each.fields, signature))) for path, each in found]
        except DerivationError as error:
            problems.append(f"{item.kind} {excerpt(item.numbers, 30)}: {error}")
    reviewed = frozenset(_numbers(header[2] or "", notes.index))
    return Reply(reviewed, tuple(dict.fromkeys(entries)), frozenset(withdrawn), tuple(problems))


def _framed(lines: list[str]) -> tuple[re.Match[str], list[str]]:
    """The last header, and the lines from there to `end`. What a model says around them is passed over."""
    headers = [(at, match) for at, line in enumerate(lines) if (match := _HEADER.fullmatch(line.strip("`*\ufeff ")))]
    if not headers:
        raise DerivationError("the reply is malformed: it lacks the line `review ...` that the request asks for")
    start, header = headers[-1]
    end = next((at for at in range(start, len(lines)) if lines[at].strip("`*. ").lower() == "end"), None)
    if end is None:
        raise DerivationError("the reply seems to be cut off: its last line, `end`, is missing")
    return header, [line for line in lines[start + 1 : end] if line and not line.startswith(("```", "#"))]


def _items(lines: list[str]) -> tuple[list[_Item], list[str]]:
    items: list[_Item] = []
    problems = []
    for line in lines:
        if head := _HEAD.fullmatch(line):
            named = [("name", excerpt(head[3]))] if (head[3] or "").strip() and head[1].lower() == "cited" else []
            items.append(_Item(head[1].lower(), head[2].strip(), named))
        elif items and (match := _FIELD.fullmatch(line)):
            items[-1].fields.append((match[1].lower(), match[2].strip()))
        elif items and items[-1].fields and items[-1].fields[-1][0] in ("why", "old", "new") and not _is_head(line):
            name, value = items[-1].fields.pop()
            items[-1].fields.append((name, f"{value[: limits.FIELD_CHARACTERS]} {line}".strip()))
        else:
            problems.append(f"`{excerpt(line)}` is neither an entry nor a field")
            items += [_Item("withdraw", "")] * _is_head(line)  # so that its fields join no other entry
    return items, problems[:20]


def _is_head(line: str) -> bool:
    return line.lower().startswith(("mistake", "read "))


def _numbers(text: str, index: Index) -> set[int]:
    """The lines that the likes of `3, 5-7` name, as far as the notes have them."""
    spans = {(int(first), int(last or first)) for first, last in re.findall(r"(\d{1,9})(?: ?[–-] ?(\d{1,9}))?", text)}
    found, reached = set[int](), 0
    for first, last in sorted(spans):
        found.update(range(max(first, reached + 1), min(last, len(index.lines)) + 1))
        reached = max(reached, last)
    return found


def _mistake(item: _Item, index: Index) -> tuple[str | None, Entry]:
    said = dict(reversed(item.fields))
    if not (said.get("why") and said.get("old")):
        raise DerivationError("it needs both `why:` and `old:`")
    grounds = _grounds(item, index)
    line, quote, said = _quoted(said, sorted(_numbers(item.numbers, index)), index)
    edit = least_edit(line.source, quote, said["new"]) if "new" in said else None
    if "new" in said and edit is None:
        raise DerivationError("`new:` is the same as `old:`")
    place = index.place_of(line.source, *((edit.start, edit.end) if edit else (quote.start, quote.end)))
    found = quotations(said["old"], line.source, place.start, place.end)
    if (quote.start, quote.end) not in found:
        raise DerivationError("its quotation is ambiguous: quote more of the line")
    occurrence = found.index((quote.start, quote.end)) + 1
    fields: list[tuple[str, str]] = [(name, said[name]) for name in ("why", "old", "new") if name in said]
    fields += [("occurrence", str(occurrence))] if occurrence > 1 else []
    fields += [(name, value.strip("`$ ")) for name, value in item.fields if name == "must"]
    others = sorted(
        set().union(*(_numbers(value, index) for name, value in item.fields if name == "also")) - {line.number}
    )
    lines = [each for number in others if (each := index.lines[number - 1]).source.path == line.source.path]
    fields += [("also", index.anchor(each)) for each in lines if each.text.strip()][: limits.REPEATS]
    return line.source.path, Entry("mistake", index.anchor(place), (*fields, *grounds))


def _quoted(said: dict[str, str], numbers: list[int], index: Index) -> tuple[Line, Mark, dict[str, str]]:
    """Where the quotation stands, and the fields without the marks of code or mathematics that were put round it."""
    if not numbers:
        raise DerivationError("the notes have no such line")
    unwrapped = said | {name: said[name].strip("`$") for name in ("old", "new") if name in said}
    named = [index.lines[number - 1] for number in numbers[: 2 * _LINE_SLACK]]
    near = index.lines[max(numbers[0] - 1 - _LINE_SLACK, 0) : numbers[0] + _LINE_SLACK]
    for lines, fields in ((named, said), (named, unwrapped), (near, said)):
        found = {span: each for each in lines for span in quotations(fields["old"], each.source, each.start, each.end)}
        if len(found) == 1 or (found and lines is named):
            return found[min(found)], Mark(*min(found)), fields
    raise DerivationError(f"`{excerpt(said['old'])}` is not on that line: copy the quotation exactly")


def _readings(item: _Item, notes: Notes, still_open: list[Relation]) -> Iterator[tuple[str | None, Entry]]:
    """One entry for each formula that has open steps on the item's lines."""
    index, numbers = notes.index, _numbers(item.numbers, notes.index)
    named = [each for each in item.fields if each[0] == "name"]
    fields = _grounds(item, index) if item.kind == "read" else [("role", item.kind), *named]
    if not fields:
        raise DerivationError("it has no premise")
    by_formula = defaultdict(list)
    for relation in (each for each in still_open if line_of(each, index) in numbers):
        by_formula[id(relation.link.formula)].append(relation)
    if not by_formula:
        raise DerivationError("no step is open there")
    used = (index.lines[each - 1] for name, value in item.fields if name == "use" for each in _numbers(value, index))
    others = " ".join(
        [
            *(value for name, value in fields if name in PREMISE_WORDS),
            *(each.text for line in used for each in index.formulas_in(line)),
        ]
    )
    for chosen in by_formula.values():
        formula = chosen[0].link.formula
        ordered = relations_of(formula, notes.relations)
        steps = " ".join(str(number) for number, each in enumerate(ordered[:400], 1) if each in chosen)
        own = [(name, value) for name, value in fields if name != "means" or occurs(value, formula.text + others)]
        if steps and own:
            yield formula.source.path, Entry("reading", index.anchor(formula), (("steps", steps), *own))


def _grounds(item: _Item, index: Index) -> list[tuple[str, str]]:
    fields = []
    for name, value in item.fields:
        if len(value) > limits.FIELD_CHARACTERS:
            raise LimitExceeded(f"`{name}:` is longer than the limit of {limits.FIELD_CHARACTERS:,} characters")
        if name == "use":
            lines = (index.lines[number - 1] for number in sorted(_numbers(value, index)))
            fields += [("use", index.anchor(line)) for line in lines if line.text.strip(" $")]
        elif name == "means":
            if ARROW not in value:
                raise DerivationError(rf"`means:` is written as in `means: \bx {ARROW} \mathbf{{x}}`")
            fields.append((name, cited[1].strip() if (cited := _CITATION.fullmatch(value)) else value))
        elif name in PREMISE_WORDS:
            cited = _CITATION.fullmatch(value)
            line = index.line(int(cited[2])) if cited else None
            if cited and not (line and line.text.strip()):
                raise DerivationError(f"`{name}:` cites line {cited[2]}, where the notes say nothing")
            fields.append((name, (cited[1] if cited else value).strip("`$ ")))
            fields += [("said", index.anchor(line))] if line else []
    if excess := excess_in([*fields, *(each for each in item.fields if each[0] == "must")]):
        raise LimitExceeded(f"it has {excess}")
    return fields
