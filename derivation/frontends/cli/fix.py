"""`check --fix` and `check --diff`: the repairs that are safe to make unasked."""

import difflib
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from derivation import review
from derivation.errors import DerivationError
from derivation.frontends.cli.batch import Checked
from derivation.frontends.report.wording import Place, is_bug, places
from derivation.results import Report, Step
from derivation.rules import Memory, Options
from derivation.saving import replace_file
from derivation.syntax.notes import files, load_macros, scan
from derivation.syntax.notes.stored import Stored

_Key = tuple[str | None, int | None, int]  # the file, the cell and the offset of a step's sign
_FINDING, _DISMISSED, _SET_ASIDE, _NEUTRAL, _PASS = range(5)  # how well a step fares


@dataclass
class Drafts:
    """The files that have repairs, by their real paths. Nothing is written until `save`."""

    old: dict[str, str] = field(default_factory=dict)
    new: dict[str, str] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    repairs: list[Place] = field(default_factory=list)

    def repaired(self, path: str, checked: Checked, options: Options) -> Checked:
        """Takes the safe repairs of a file and its inputs, one at a time, and gives the reports after them."""
        if not _candidates(checked):
            return checked
        memory = Memory()
        checked, refused = _checked(path, self.new, options, memory), set[tuple[object, ...]]()
        while place := next((each for each in _candidates(checked) if _identity(each) not in refused), None):
            assert place.step.edit
            real = os.path.realpath(name := place.file.path or path)
            text = self.new.get(real) or _stored_text(real)
            edited, memory = Stored(text).edited(place.step.cell, place.step.edit), Memory(memory)
            after = _checked(path, {**self.new, real: edited}, options, memory)
            if _is_better(place, checked, after):
                self.old.setdefault(real, text)
                self.new[real], self.names[real], checked = edited, name, after
                self.repairs.append(place)
            else:
                refused.add(_identity(place))
        return checked

    def diff(self) -> str:
        """A unified diff that `patch -p0` applies."""
        lines = (
            line
            for real, name in self.names.items()
            for line in difflib.unified_diff(_lines(self.old[real]), _lines(self.new[real]), name, name)
        )
        return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)

    def save(self) -> None:
        for real, name in self.names.items():
            if _stored_text(real) != self.old[real]:
                raise DerivationError(f"{name} has changed while it was checked, so nothing is fixed")
            if not os.access(real, os.W_OK):
                raise DerivationError(f"{name} is read-only, so nothing is fixed")
        for real, name in self.names.items():
            try:
                replace_file(Path(real), self.new[real].encode())
            except OSError as error:
                raise DerivationError(f"cannot write {name}: {error.strerror}") from error


def _stored_text(path: str) -> str:
    return Path(path).read_bytes().decode()


def _lines(text: str) -> list[str]:
    *whole, last = text.split("\n")
    return [f"{line}\n" for line in whole] + [last] * bool(last)


def _checked(path: str, drafts: dict[str, str], options: Options, memory: Memory) -> Checked:
    text = drafts.get(os.path.realpath(path)) or files.read(Path(path))
    document = scan(text, kind=files.kind_of(Path(path)), path=path, macros=load_macros(options.macros), drafts=drafts)
    return review.check_document(document, path, options, memory=memory)


def _candidates(checked: Checked) -> list[Place]:
    return [
        place
        for place in places(Report(checked))
        if place.step.verdict.is_finding and not place.step.dismissed and not is_bug(place.step)
        if place.step.edit and place.step.edit.is_sole_best
    ]


def _identity(place: Place) -> tuple[object, ...]:
    return place.file.path, place.step.cell, place.step.line, place.step.lhs, place.step.rhs


def _is_better(repair: Place, before: Checked, after: Checked) -> bool:
    """Whether the repaired step passes, no other fares worse, and no warning is added."""
    now: dict[_Key, list[Step]] = {}
    for key, step in _keyed(after):
        now.setdefault(key, []).append(step)
    edit = repair.step.edit
    assert edit
    for (path, cell, at), step in _keyed(before):
        is_moved = (path, cell) == (repair.file.path, repair.step.cell) and at >= edit.end
        twins = now.get((path, cell, at + is_moved * (len(edit.new) - len(edit.old))), [])
        rank = _rank(twins.pop(0)) if twins else _NEUTRAL
        if rank < (_PASS if step is repair.step else _rank(step)):
            return False
    is_added = any(_rank(step) < _NEUTRAL for steps in now.values() for step in steps)
    return not is_added and len(Report(after).warnings) <= len(Report(before).warnings)


def _keyed(checked: Checked) -> Iterator[tuple[_Key, Step]]:
    for place in places(Report(checked)):
        yield (place.file.path, place.step.cell, place.step.sign.start if place.step.sign else -1), place.step


def _rank(step: Step) -> int:
    if step.verdict.is_finding or is_bug(step):
        return _DISMISSED if step.dismissed else _FINDING
    return _PASS if step.verdict.is_pass else _SET_ASIDE if step.set_aside else _NEUTRAL
