"""The companion file, `notes.md.derivation`: its grammar, and how it is read and written.

An entry is a line that starts with its kind, and indented `name: value` lines under it. No value is ever escaped.
"""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import field
from pathlib import Path

from derivation.errors import DerivationError, LimitExceeded
from derivation.frozen import frozen
from derivation.review import limits
from derivation.saving import replace_file
from derivation.syntax.notes.confinement import require_allowed

VERSION = 2
PREMISE_WORDS = ("let", "assume", "fixed", "random", "depends", "function")
ROLES = {
    "definition": "a definition",
    "condition": "a condition",
    "cited": "a result that is cited and not derived",
    "approximation": "an approximation",
}

_HEADER = re.compile(r"derivation companion (\d{1,9})")
_FIELD = re.compile(r"\s+([a-z]+):(.*)")
_PREMISES = (*PREMISE_WORDS, "said", "use", "means")
_SINCE_VERSION_2 = ("means", "must", "also", "name", "approximation")  # fields and roles
_FIELDS = {  # for each kind of entry: the fields that it needs, and those that it may have
    "directive": ((), (*PREMISE_WORDS, "claim", "given", "skip", "link", "layout", "reset", "ignore")),
    "dismiss": (("rule",), ("why",)),
    "mistake": (("why", "old"), ("new", "occurrence", "must", "also", "by", *_PREMISES)),
    "reading": ((), ("steps", "role", "name", "by", *_PREMISES)),
    "reviewed": ((), ()),
}
_VALUES = {"steps": r"\d{1,4}( \d{1,4})*", "occurrence": r"[1-9]\d{0,3}", "role": "|".join(ROLES)}
_HEADS = {"directive": ".*", "reviewed": r"[0-9a-f]{8} [1-9]\d{0,6} [0-9a-f]{8}"}


@frozen
class Entry:
    kind: str
    head: str  # the rest of its first line: an anchor, or the digests of a part that was reviewed
    fields: tuple[tuple[str, str], ...] = ()
    text: str = field(default="", compare=False)  # as it stands in the file, with the comments above it
    line: int = field(default=0, compare=False)

    def get(self, name: str) -> str | None:
        return next((value for own, value in self.fields if own == name), None)

    def all(self, name: str) -> tuple[str, ...]:
        return tuple(value for own, value in self.fields if own == name)

    @property
    def is_by_reviewer(self) -> bool:
        """Whether a new review may replace it. All else is a person's."""
        return self.kind == "reviewed" or self.get("by") is not None

    @property
    def comments(self) -> str:
        return "\n".join(line for line in self.text.split("\n") if line.lstrip().startswith("#"))

    def __str__(self) -> str:
        lines = [f"{self.kind} {one_line(self.head)}", *(f"  {name}: {one_line(text)}" for name, text in self.fields)]
        return self.text or "\n".join(line.rstrip() for line in lines)


def one_line(text: str) -> str:
    """The text without line ends, control characters and lone surrogates."""
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())


def companion_path(path: str) -> str:
    return f"{path}.derivation"


def load(path: str | None) -> tuple[Entry, ...]:
    """The entries in the companion of the notes at `path`, and none if there is no such file."""
    if path is None or not os.path.lexists(file := Path(companion_path(path))):
        return ()
    try:
        require_allowed(file)
        if not file.is_file():
            raise DerivationError("it is not a regular file")
        if file.stat().st_size > limits.COMPANION_BYTES:
            raise LimitExceeded(f"it is larger than the limit of {limits.COMPANION_BYTES // 10**6} MB")
        return parse(file.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        cause = "it is not UTF-8 text"
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
    except DerivationError as error:
        cause = str(error)
    raise DerivationError(f"the companion file {file} cannot be used, and is left as it is: {cause}")


def save(path: str, entries: Iterable[Entry]) -> None:
    """Replaces the companion of the notes at `path` in one step. One that cannot be read is never replaced."""
    load(path)
    file, content = Path(companion_path(path)), render(entries).encode()
    if file.is_symlink():
        raise DerivationError(f"the companion file {file} is a symbolic link, and nothing is written through one")
    if len(content) > limits.COMPANION_BYTES:
        raise LimitExceeded(f"{file} would be larger than the limit of {limits.COMPANION_BYTES // 10**6} MB")
    parse(content.decode())
    try:
        replace_file(file, content)
    except OSError as error:
        raise DerivationError(f"cannot write {file}: {error.strerror}") from error


def render(entries: Iterable[Entry]) -> str:
    """In the oldest version of the format that holds them all."""
    listed = list(entries)
    words = (value if name == "role" else name for entry in listed for name, value in entry.fields)
    version = VERSION if any(word in _SINCE_VERSION_2 for word in words) else 1
    return "\n\n".join([f"derivation companion {version}", *map(str, listed)]) + "\n"


def without(entries: Sequence[Entry], gone: Iterable[Entry]) -> list[Entry]:
    """The other entries. The comments that a person wrote on one that goes stay in its place."""
    going = set(map(id, gone))
    kept = (Entry("comment", "", text=each.comments) if id(each) in going else each for each in entries)
    return [each for each in kept if each.kind != "comment" or each.text]


def parse(text: str) -> tuple[Entry, ...]:
    """Comments belong to the entry below them, or, at the end, to an entry of the kind "comment"."""
    lines = [(number, line.rstrip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not lines:
        return ()
    _require_version(lines[0][1])
    entries, group, comments = [], list[tuple[int, str]](), list[tuple[int, str]]()
    for number, line in lines[1:]:
        if line.lstrip().startswith("#"):
            comments.append((number, line))
            continue
        if group and not line[0].isspace():
            entries.append(_entry(group))
            group = []
        group += [*comments, (number, line)]
        comments = []
    entries += [_entry(group)] if group else []
    entries += [Entry("comment", "", text="\n".join(line for _, line in comments))] if comments else []
    return tuple(entries)


def _require_version(line: str) -> None:
    if not (header := _HEADER.fullmatch(line)) or int(header[1]) == 0:
        raise DerivationError("its first line is not `derivation companion 1`, nor that of a later version")
    if int(header[1]) > VERSION:
        raise DerivationError(f"its format is version {header[1]}, and this derivation reads {VERSION}: upgrade it")


def _entry(group: list[tuple[int, str]]) -> Entry:
    (start, first), *rest = (each for each in group if not each[1].lstrip().startswith("#"))
    kind, _, head = first.replace("\t", " ").partition(" ")
    if kind not in _FIELDS:
        raise DerivationError(f"line {start} starts no entry: the kinds are {', '.join(_FIELDS)}")
    if not re.fullmatch(_HEADS.get(kind, ".+"), head.strip()):
        raise DerivationError(f"line {start} does not say what the `{kind}` entry is about")
    needed, optional = _FIELDS[kind]
    fields = tuple(_field(number, line, (*needed, *optional)) for number, line in rest)
    if missing := [name for name in needed if not any(own == name and value for own, value in fields)]:
        raise DerivationError(f"the entry on line {start} lacks `{missing[0]}:`")
    if kind != "directive" and (excess := excess_in(fields)):
        raise LimitExceeded(f"the entry on line {start} has {excess}")
    return Entry(kind, head.strip(), fields, "\n".join(line for _, line in group), start)


def excess_in(fields: Sequence[tuple[str, str]]) -> str | None:
    """What a proposal has too much of."""
    if sum(name in (*PREMISE_WORDS, "use", "must") for name, _ in fields) > limits.PREMISES:
        return f"more premises and used lines than the limit of {limits.PREMISES}"
    if sum(name == "means" for name, _ in fields) > limits.NOTATIONS:
        return f"more pieces of notation than the limit of {limits.NOTATIONS}"
    return None


def _field(number: int, line: str, names: tuple[str, ...]) -> tuple[str, str]:
    match = _FIELD.fullmatch(line)
    if not match or match[1] not in names:
        raise DerivationError(f"line {number} is no field of its entry, whose fields are: {', '.join(names) or 'none'}")
    name, value = match[1], match[2].strip()
    if len(value) > limits.FIELD_CHARACTERS:
        raise LimitExceeded(f"line {number} is longer than the limit of {limits.FIELD_CHARACTERS:,} characters")
    if not re.fullmatch(_VALUES.get(name, ".*"), value):
        raise DerivationError(f"line {number} has a value that `{name}:` cannot take")
    return name, value
