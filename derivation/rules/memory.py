"""What the last check of a file worked out, so that a check after an edit redoes only what the edit reaches.

A decision is taken over only if all that it was made from, the link and the whole scope, is the same but for where
it stands. Dataclasses are compared field by field, so a new field counts by itself. What this relies on:

- A position is a Span, or a field named "line", "start" or "end", or one of a link's whereabouts.
  Words cite one as "line 12".
- A field whose name starts with "_" is a cache.
- Outside its own formulas, a decision reads only the link's Lead and the author's transpose mark.
- Once a decision is made, its Outcome and Ruling are asked what they say and never where: they keep old positions.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from operator import attrgetter
from typing import Any

from derivation.copying import replace
from derivation.judges import recorded_errors
from derivation.meaning.chains import Chain
from derivation.meaning.names import Name
from derivation.meaning.survey import Survey, survey
from derivation.results import Caution, Step
from derivation.rules import hints
from derivation.rules.decisions import Decision
from derivation.rules.links import Lead, Link
from derivation.rules.options import Options
from derivation.rules.outcomes import Outcome
from derivation.rules.ruling import Ruling
from derivation.syntax.latex import Macros, parse, shifted
from derivation.syntax.latex import syntax as s
from derivation.syntax.notes.document import Formula, Source
from derivation.syntax.prose.cues import Cues

_CITED_LINE = re.compile(r"line (?<=\bline )(\d+)")
_PLAIN = frozenset((str, int, bool, type(None)))
_PLACELESS = (s.Node, s.Sign, Chain, Name, Cues, Options, frozenset)  # their own equality ignores positions
_OFFSETS = ("start", "end")
_OF_THE_LINK = ("column", "first_line", "last_line")  # positions that are moved only where they are the link's own
_Inputs = tuple[Any, ...]  # a link, and all else that its decision was made from


class Memory:
    """The work of one check. It borrows from the `earlier` one, and keeps nothing that it did not need itself."""

    def __init__(self, earlier: "Memory | None" = None) -> None:
        self._formulas: dict[str | tuple[str, int], tuple[Macros, int, tuple[s.Statement, ...]]] = {}
        self._decisions: dict[tuple[str, int], list[tuple[_Inputs, Decision]]] = defaultdict(list)
        self._surveys: dict[int, Survey] = {}
        self._old_surveys = earlier._surveys if earlier else {}
        self._old_formulas = earlier._formulas if earlier else {}
        self._old_decisions = earlier._decisions if earlier else {}
        self._moves = _Moves()

    def parse(self, text: str, macros: Macros, offset: int) -> tuple[s.Statement, ...]:
        known = self._old_formulas.get((text, offset)) or self._old_formulas.get(text)
        is_known = known is not None and known[0] == macros
        statements = shifted(known[2], offset - known[1]) if known and is_known else parse(text, macros, offset)
        self._formulas[text] = self._formulas[text, offset] = macros, offset, statements
        return statements

    def survey(self, start: int, sections: Sequence[Sequence[s.Statement]]) -> Survey:
        """Of the sections from the block at `start` on."""
        self._surveys[start] = survey(*sections, earlier=self._old_surveys.get(start))
        return self._surveys[start]

    def decision(self, decide: Callable[..., Decision], link: Link, *others: object) -> Decision:
        """What `decide(link, *others)` gives."""
        inputs = (link, *others)
        if (decision := self._recalled(inputs)) is None:
            with recorded_errors() as errors:
                decision = decide(*inputs)
            if errors:
                return decision
        self._decisions[_key(link)].append((inputs, decision))
        return decision

    def keep_unused(self) -> None:
        """After a check that was cancelled: keeps what the earlier one knew of the links that were not reached."""
        for key, unused in self._old_decisions.items():
            self._decisions[key].extend(unused)

    def release(self) -> None:
        """After a check: lets go of the earlier one, which the next check would otherwise have to wait for."""
        self._old_surveys, self._old_formulas, self._old_decisions, self._moves = {}, {}, {}, _Moves()

    def _recalled(self, inputs: _Inputs) -> Decision | None:
        if not (alike := self._old_decisions.get(_key(inputs[0]))):
            return None
        old, decision = alike.pop(0)
        if not self._moves.match(old, inputs):
            return None
        self._moves.formulas = (old[0].formula, inputs[0].formula), (old[0].left.formula, inputs[0].left.formula)
        try:
            parts = vars(decision).items()
            return Decision(**{name: part and self._moved(part, old[0], inputs[0]) for name, part in parts})
        except _Lost:
            return None

    def _moved(self, part: Any, old: Link, new: Link) -> Any:
        """A part of a decision. The link itself says where its step and its warning now stand."""
        if not isinstance(part, Step | Caution):
            return self._moves.moved(part)
        before, after, values = old.whereabouts, new.whereabouts, vars(part)
        if before == after and self._moves.is_still and not values.get("marks"):
            return part
        own = {name: value for name, value in values.items() if value and value != before.get(name)}
        moved = {name: self._moves.moved(value, name) for name, value in own.items()}
        return replace(part, **{name: after[name] for name in after.keys() & values} | moved)


def _key(link: Link) -> tuple[str, int]:
    return link.formula.text, link.sign.span.start - link.formula.start


class _Lost(Exception):
    """Nothing tells where a position has moved to."""


class _Moves:
    """How the objects of one check have become those of the next: learnt by `match`, and applied by `moved`."""

    def __init__(self) -> None:
        self.formulas: tuple[tuple[Formula, Formula], ...] = ()  # old and new, in which the offsets to be moved lie
        self._lines: dict[int, int | None] = {}  # None for one that went two ways, as in two cells of a notebook
        self._has_moved_lines = False
        self._twins: dict[int, tuple[object, object]] = {}  # by the id of the old one, which is kept alive

    def match(self, old: Any, new: Any) -> bool:
        """Whether two values are the same but for their positions."""
        if (twins := self._twins.get(id(old))) and (twins[1] is new or _names(old.__class__)):
            return twins[1] is new
        kind = old.__class__
        if kind is not type(new):
            return False
        if kind is str and "line " in old:
            for line in map(int, _CITED_LINE.findall(old)):
                self._match_lines(line, line)  # the author's own words, which must stay as they are
        if kind in _PLAIN:
            return bool(old == new)
        if kind is s.Span:
            return True
        if is_same := (old is new and isinstance(old, _PLACELESS)) or self._has_same_parts(old, new, kind):
            self._twins[id(old)] = old, new
        return is_same

    def _has_same_parts(self, old: Any, new: Any, kind: type) -> bool:
        if kind is tuple or kind is list:
            return len(old) == len(new) and all(map(self.match, old, new))
        if kind is Lead:
            return not old.was_read or bool(old.read() == new.read())
        if kind is Source:
            return _essence(old) == _essence(new)
        if parts := _compared(kind):
            if "line" in _names(kind) and not self._match_lines(old.line, new.line):
                return False
            for before, after in zip(parts(old), parts(new), strict=True):
                if not (before is after and (before is True or not before)) and not self.match(before, after):
                    return False
            return True
        if isinstance(old, _PLACELESS):
            return bool(old == new)
        if isinstance(old, tuple):
            return self._has_same_parts(old, new, tuple)
        if isinstance(old, Mapping):
            old, new = _entries(old), _entries(new)
            has_same_keys = len(old) == len(new) and all(map(self.match, old, new))
            return has_same_keys and all(map(self.match, old.values(), new.values()))
        return bool(old == new)

    @property
    def is_still(self) -> bool:
        """Whether all lines that were matched so far, and the formulas at hand, are where they were."""
        return not self._has_moved_lines and all(old.start == new.start for old, new in self.formulas)

    def _match_lines(self, old: int | None, new: int | None) -> bool:
        """Any two lines match, and the one is noted to have become the other."""
        if old is None or new is None:
            return old is new
        self._has_moved_lines |= old != new
        if self._lines.setdefault(old, new) != new:
            self._lines[old] = None
        return True

    def moved(self, old: Any, field: str = "") -> Any:
        """A value that was made from matched ones, as it would be made from their twins."""
        if twins := self._twins.get(id(old)):
            return twins[1]
        kind = type(old)
        if kind is int and field == "line":
            return self._line(old)
        if kind is int and field in _OF_THE_LINK:
            raise _Lost
        if kind is int and field in _OFFSETS:
            return self._offset(old)
        if kind is str and "line " in old:
            return _CITED_LINE.sub(lambda cited: f"line {self._line(int(cited[1]))}", old)
        if kind in _PLAIN or kind in (Outcome, Ruling, Name) or old is s.NOWHERE:
            return old
        if kind is s.Span:
            return s.Span(*map(self._offset, old))
        self._twins[id(old)] = old, (new := self._rebuilt(old))
        return new

    def _line(self, old: int) -> int:
        if (new := self._lines.get(old)) is None:
            raise _Lost
        return new

    def _offset(self, old: int) -> int:
        moved = {
            old + after.start - before.start for before, after in self.formulas if before.start <= old <= before.end
        }
        if len(moved) != 1:
            raise _Lost
        return moved.pop()

    def _rebuilt(self, old: Any) -> Any:
        if isinstance(old, tuple | list | set | frozenset):
            return getattr(old, "_make", type(old))(map(self.moved, old))
        if isinstance(old, dict):
            return dict(zip(map(self.moved, old), map(self.moved, old.values()), strict=True))
        changes = {}
        for name in _names(old.__class__):
            part = getattr(old, name)
            if (part or name in _OFFSETS) and (new := self.moved(part, name)) is not part:
                changes[name] = new
        return replace(old, **changes) if changes else old


@cache
def _names(kind: type) -> tuple[str, ...]:
    """The fields that make up a dataclass."""
    return tuple(each.name for each in fields(kind) if not each.name.startswith("_")) if is_dataclass(kind) else ()


@cache
def _compared(kind: type) -> Callable[[Any], tuple[object, ...]] | None:
    """What gives the fields of a dataclass that `match` has to look into."""
    names = [name for name in _names(kind) if name not in (*_OFFSETS, "line")]
    if not _names(kind) or issubclass(kind, _PLACELESS):
        return None
    return attrgetter(*names) if len(names) > 1 else lambda record: tuple(getattr(record, name) for name in names)


def _entries(mapping: Mapping[Any, Any]) -> Mapping[Any, Any]:
    """Without those that a mere look has added."""
    return {key: value for key, value in mapping.items() if value} if isinstance(mapping, defaultdict) else mapping


def _essence(source: Source) -> object:
    """All that a decision takes from a source, beyond its own formulas."""
    return source.path, source.cell, hints.transpose_mark(source.text)
