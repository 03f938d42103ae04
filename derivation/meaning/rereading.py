"""Edited forms of a step, read quickly: with the shapes, answers and terms that the step itself was read with.

Only what an edit changes is read anew. The result may be a special case of what a full reading would give, so it
serves to reject an edit, and never to accept one.
"""

from collections.abc import Hashable
from dataclasses import fields
from functools import cached_property
from operator import attrgetter

from derivation import terms as t
from derivation.copying import replace
from derivation.errors import DerivationError
from derivation.meaning.context import Draft, Progress, Range, Reader
from derivation.meaning.dependence import with_dependence
from derivation.meaning.expressions import RULES
from derivation.meaning.faults import Mismatch
from derivation.meaning.indices import grant_wishes, is_summed
from derivation.meaning.names import Name
from derivation.meaning.probability.state import Gathered
from derivation.meaning.propositions import Build
from derivation.meaning.readings import Goal, Reading, Readings
from derivation.meaning.records import Assumption
from derivation.meaning.relevance import has_averages
from derivation.meaning.scope import Scope
from derivation.syntax.latex import syntax as s
from derivation.terms.complex_numbers import is_imaginary, is_part

_PARTS = attrgetter(*(each.name for each in fields(Progress)))
_TABLES = frozenset((dict, list, set))


class Rereading(Readings[t.Proposition]):
    """`first` is the most natural reading of the step, and `edited` gives those of its edits."""

    def __init__(
        self, goal: Goal, scope: Scope, assumptions: tuple[Assumption, ...], *, strict: bool, attempts: int
    ) -> None:
        self._goal, self._names = goal, goal.names(scope)
        self._drafts: dict[Hashable, list[Draft]] = {}
        self._free: dict[str, Range] = {}
        self._progress: Progress
        self.ill_shaped: set[Goal] = set()  # edits that a full reading need not be tried for
        super().__init__(scope, self._recorded, self._names, assumptions, strict=strict, attempts=attempts)

    def _finish(self, progress: Progress) -> None:
        """The drafts are kept for the edits."""

    def edited(self, goal: Goal) -> Reading[t.Proposition] | None:
        """None where the edit does not fit the first reading, and has to be read in full."""
        if self.first is None or not self._is_faithful:
            return None
        if not all(map(self._stands_alone, goal.names(self.scope) - self._names)):
            return None
        meaning = self._meaning(goal)
        if meaning is None or any(is_part(each) or is_imaginary(each) for each in t.subterms(meaning)):
            return None  # only a full reading takes complex numbers apart
        return replace(self.first, meaning=meaning)

    def _stands_alone(self, name: Name) -> bool:
        """Whether a name that an edit brings in changes the meaning of no other: a function, or a declared size."""
        scope, alone = self.scope, frozenset([name])
        is_size = self.strict and name == Name(name.letter) and name.letter in scope.survey.sizes
        is_akin = any(each.stem == name.stem and each != name for each in self._present)
        is_function = name.font == "word" and not has_averages(scope, alone)
        return (is_function or is_size) and scope.closure(alone) == alone and not is_akin

    def _recorded(self, reader: Reader) -> Build:
        """Reads the step, and keeps the draft of each of its parts."""
        self._progress, self._free, self._drafts = reader.progress, reader.progress.free, {}
        reader.progress.rules = dict.fromkeys(RULES, self._record)
        build = self._goal.read(reader)
        reader.progress.rules = RULES
        return build

    def _record(self, reader: Reader, node: s.Node) -> Draft:
        draft = RULES[type(node)](reader, node)
        if key := _key(reader, node):
            self._drafts.setdefault(key, []).append(draft)
        return draft

    def _recall(self, reader: Reader, node: s.Node) -> Draft:
        return self._known.get(_key(reader, node)) or RULES[type(node)](reader, node)

    @cached_property
    def _known(self) -> dict[Hashable, Draft]:
        """Without the parts that mean two things, as an I of two sizes does."""
        terms = {key: {each.built for each in drafts} for key, drafts in self._drafts.items()}
        return {key: self._drafts[key][0] for key, own in terms.items() if len(own) == 1 and None not in own}

    @cached_property
    def _is_faithful(self) -> bool:
        """Whether the step itself comes out as it was read. A density or a differential depends on the whole step."""
        gathered = self._progress.probability
        if gathered.densities or gathered.bound or self._progress.differentials or self._goal.premise:
            return False
        return self.first is not None and self._meaning(self._goal) is self.first.meaning

    def _meaning(self, goal: Goal) -> t.Proposition | None:
        progress = _copied(self._progress)
        progress.chooser = replace(progress.chooser, answers=dict(progress.chooser.answers), log=[])
        progress.rules, progress.free = dict.fromkeys(RULES, self._recall), dict(self._free)
        progress.probability, progress.wishes, progress.nodes_read = Gathered(), [], 0
        reader, mark = Reader(progress), progress.sizes.mark()
        try:
            build = goal.draft(reader)
            grant_wishes(reader)
            return with_dependence(reader, [build()])[0] if progress.sizes.is_consistent() else None
        except Mismatch as fault:
            if self.strict and not (fault.rigid and progress.sizes.has_unknowns):
                self.ill_shaped.add(goal)
            return None
        except DerivationError:
            return None
        finally:
            progress.sizes.undo(mark)
            progress.release()


def _key(reader: Reader, node: s.Node) -> Hashable:
    """None within a definition, and under a sum with no limits, which learns them from reading its terms."""
    ranges = reader.progress.ranges
    if reader.expanding or reader.arguments:
        return None
    if any(is_summed(reader, index) and ranges[index].is_open for index in reader.indices.values()):
        return None
    return node, *reader.indices.items()


def _copied(progress: Progress) -> Progress:
    """With tables of its own, but the same sizes."""
    parts = _PARTS(progress)
    return Progress(*[part.copy() if type(part) in _TABLES else part for part in parts])
