r"""An index that is free on one side of an equation alone, as in `\sum_j a_{ij} = b_j`.

Most such indices are harmless: `E[X_i] = \mu`. These are the cases in which something more speaks against one.
"""

from collections.abc import Iterator

from derivation.meaning import customs
from derivation.meaning.names import Mention, letters_in
from derivation.rules.proofreading.letters import Place, Use, index_of, is_sum, letters_under
from derivation.rules.proofreading.written import Notes, Suspicion, Written
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse


def stray_indices(written: Written, _: Notes) -> Iterator[Suspicion]:
    for equation in written.equations:
        if written.has_sums and not any(map(_hides_a_binder, equation.sides)):
            for first, second in (equation.sides[:2], equation.sides[1::-1]):
                yield from _summed_away(first, second, written)
            yield from _unexplained(equation, written)


def _summed_away(name: s.Node, other: s.Node, written: Written) -> Iterator[Suspicion]:
    """A name has an index that the other side sums over."""
    own = _index_letters(written.survey.mention(name))
    indices = [use for use in written.uses_in(other) if use.place is not Place.LIMIT] if own else []
    free = {use.letter for use in indices if use.is_free}
    free |= {use.letter for use in written.uses_in(other) if use.place is Place.LIMIT and use.is_free}
    is_label = not own <= {use.letter for use in indices}  # as the "in" of E_{in} is
    for use in () if is_label else indices:
        if use.letter in own - free and use.binder and (index := index_of(use.binder)):
            message = f"{unparse(name)} has the index {use.letter}, but the other side sums over {use.letter}"
            yield Suspicion(index, message)
            return


def _index_letters(named: Mention | None) -> set[str]:
    return {letter for index in (named.indices if named else ()) for letter in letters_in(index)}


def _unexplained(equation: s.Statement, written: Written) -> Iterator[Suspicion]:
    """An index under a sum of the later sides, which no sum binds and which stands nowhere else in the formula."""
    subject, *others = equation.sides
    first, later = list(written.uses_in(subject)), list(written.uses_in(*others))
    if any(use.sums and use.is_free and _is_index(use, written) for use in first):
        return
    ranges = {use.letter for use in (*first, *later) if use.place is Place.LIMIT and not index_of(use.owner or subject)}
    for letter in dict.fromkeys(use.letter for use in later if use.is_free and use.letter not in ranges):
        free = [use for use in written.letters[letter] if use.is_free]
        if not all(any(use.side is side for side in others) for use in free):
            continue
        use = next((each for each in free if _is_index(each, written)), free[0])
        if _is_index(use, written) and all(each.sums and each.place is Place.SUBSCRIPT for each in free):
            yield Suspicion(use.symbol, f"no sum binds the index {letter} here, and the left side has no {letter}")


def _is_index(use: Use, written: Written) -> bool:
    """Whether it is an i, a j or a letter that some sum of the formula runs over, in a subscript."""
    if use.place is not Place.SUBSCRIPT or use.symbol.font or use.symbol.accents:
        return False
    if use.letter not in customs.INDEX and not any(
        each.binder and index_of(each.binder) for each in written.letters[use.letter]
    ):
        return False
    named = written.survey.mention(use.owner) if use.owner else None
    return use.letter in _index_letters(named)


def _hides_a_binder(side: s.Node) -> bool:
    """Whether dots, a set, a matrix by its entries or a sum that names no index may bind an index."""
    nodes = s.walk(side)
    signs = sum(each in _SUM_SIGNS for each in nodes)
    if signs > sum(isinstance(each, s.Script) and is_sum(each) and bool(letters_under(each)) for each in nodes):
        return True
    return any(isinstance(each, _LISTS) or getattr(each, "open", "") == "{" for each in nodes)


_SUM_SIGNS = frozenset((s.Operator("sum"), s.Operator("prod"), s.Symbol("Sigma"), s.Symbol("Pi")))
_LISTS = s.Dots | s.Matrix | s.Cases | s.Empty
