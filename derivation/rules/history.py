"""The past of each symbol: when it was first written, how often in prose, and when last in an undecided step."""

from collections import Counter
from collections.abc import Set

from derivation.meaning.names import Name
from derivation.meaning.scope import Scope

_NEW_PARAGRAPHS = 3
_DISCUSSED = 6  # inline formulas
_UNDECIDED_PARAGRAPHS = 12
_MANY_UNDECIDED = 4  # steps


class History:
    def __init__(self) -> None:
        self._first: dict[Name, int] = {}  # paragraphs, by the stem of the name
        self._undecided: dict[Name, int] = {}
        self._inline: Counter[str] = Counter()  # by the letter
        self._undecided_steps = 0

    def note_written(self, stems: Set[Name], scope: Scope, *, is_inline: bool) -> None:
        for stem in stems:
            self._first.setdefault(stem, scope.place.paragraph)
        if is_inline:
            self._inline.update({stem.letter for stem in stems})

    def note_undecided(self, stems: Set[Name], scope: Scope) -> None:
        self._undecided |= dict.fromkeys(stems, scope.place.paragraph)
        self._undecided_steps += 1

    @property
    def has_many_undecided(self) -> bool:
        return self._undecided_steps >= _MANY_UNDECIDED

    def are_new(self, stems: Set[Name], scope: Scope) -> bool:
        """Whether all were first written in the last few paragraphs, in notes with few undecided steps.

        Where many are undecided, the notes lean on a setting that was not read, and it may hold any symbol.
        """
        now = scope.place.paragraph
        are_recent = all(now - self._first.get(stem, now) <= _NEW_PARAGRAPHS for stem in stems)
        return are_recent and not self.has_many_undecided

    def any_discussed(self, stems: Set[Name]) -> bool:
        return any(self._inline.get(stem.letter, 0) >= _DISCUSSED for stem in stems)

    def any_undecided(self, stems: Set[Name], scope: Scope) -> bool:
        paragraphs = (self._undecided[stem] for stem in stems if stem in self._undecided)
        return any(scope.place.paragraph - each <= _UNDECIDED_PARAGRAPHS for each in paragraphs)


def stems_of(names: frozenset[Name], scope: Scope) -> frozenset[Name]:
    """Without the names of known functions, and the letters that only count."""
    survey = scope.survey
    named = (x for x in names if x.font != "word" and x.letter not in survey.sizes and x.letter not in survey.indices)
    return survey.once((stems_of, names), lambda: frozenset(each.stem for each in named))
