"""The past of each symbol: when it was first written, how often in prose, and when last in an undecided step."""

from collections import Counter
from collections.abc import Iterable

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

    def note_written(self, names: Iterable[Name], scope: Scope, *, is_inline: bool) -> None:
        stems = _stems(names, scope)
        for stem in stems:
            self._first.setdefault(stem, scope.place.paragraph)
        self._inline.update({stem.letter for stem in stems if is_inline})

    def note_undecided(self, names: Iterable[Name], scope: Scope) -> None:
        self._undecided |= dict.fromkeys(_stems(names, scope), scope.place.paragraph)
        self._undecided_steps += 1

    @property
    def has_many_undecided(self) -> bool:
        return self._undecided_steps >= _MANY_UNDECIDED

    def are_new(self, names: Iterable[Name], scope: Scope) -> bool:
        """Whether all were first written in the last few paragraphs, in notes with few undecided steps.

        Where many are undecided, the notes lean on a setting that was not read, and it may hold any symbol.
        """
        now, stems = scope.place.paragraph, _stems(names, scope)
        are_recent = all(now - self._first.get(stem, now) <= _NEW_PARAGRAPHS for stem in stems)
        return are_recent and not self.has_many_undecided

    def any_discussed(self, names: Iterable[Name], scope: Scope) -> bool:
        return any(self._inline[stem.letter] >= _DISCUSSED for stem in _stems(names, scope))

    def any_undecided(self, names: Iterable[Name], scope: Scope) -> bool:
        paragraphs = (self._undecided[stem] for stem in _stems(names, scope) if stem in self._undecided)
        return any(scope.place.paragraph - each <= _UNDECIDED_PARAGRAPHS for each in paragraphs)


def _stems(names: Iterable[Name], scope: Scope) -> set[Name]:
    """Without the names of known functions, and the letters that only count."""
    counting = scope.survey.sizes | scope.survey.indices
    return {name.stem for name in names if name.font != "word" and name.letter not in counting}
