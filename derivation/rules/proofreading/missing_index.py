r"""A symbol that has lost its index, as the last x has in `\sum_i (w^T x_i - y_i) x`."""

from collections.abc import Iterator

from derivation.meaning.names import letter_of
from derivation.rules.proofreading.letters import Place, Use, letters_under
from derivation.rules.proofreading.written import Notes, Suspicion, Written
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_NUMBERED = frozenset((*"xyztXYZ", "mu"))  # where one has an index, its bare letter is seldom meant too


def missing_indices(written: Written, _: Notes) -> Iterator[Suspicion]:
    """Under an integral, a bare letter is that of its `dx`."""
    if written.has_sums and s.Operator("int") not in written.nodes:
        yield from (found for equation in written.equations for found in _under_a_sum(equation, written))


def _under_a_sum(equation: s.Statement, written: Written) -> Iterator[Suspicion]:
    """A letter stands bare just once, under a sum whose index it has elsewhere in the equation."""
    uses = list(written.uses_in(*equation.sides))
    numbered = {_base(use.owner): use for use in uses if use.owner and use.place is Place.SUBSCRIPT and use.binder}
    for use in uses:
        if use.node is not use.symbol or use.place is not Place.OPERAND or not use.is_free or use.symbol.accents:
            continue
        index = numbered.get(use.symbol)
        if not (index and index.owner and any(index.letter in letters_under(each) for each in use.sums)):
            continue
        is_alone = sum(map(_is_bare, written.letters[use.letter])) == 1
        is_alone = is_alone and not _is_an_increment(use.symbol, written)
        if use.letter in _NUMBERED and is_alone and not _are_compared(use.symbol, index.owner, written):
            message = (
                f"{unparse(use.symbol)} has no index here, although it is {unparse(index.owner)} elsewhere in the sum"
            )
            yield Suspicion(use.symbol, message)


def _are_compared(bare: s.Node, member: s.Node, written: Written) -> bool:
    """Whether they stand side by side, as a new point and a known one do in k(x, x_i) and |x - x_i|."""
    parts = (s.children(node) for node in written.nodes if isinstance(node, s.Fence | s.Sum | s.Sequence))
    return any(bare in each and member in each for each in parts)


def _is_an_increment(letter: s.Node, written: Written) -> bool:
    r"""The `\Delta x` or `dx` of a Riemann sum is the same for all its terms."""
    return any(item is letter and letter_of(head) in ("Delta", "d") for head, item in s.adjacent(written.nodes))


def _is_bare(use: Use) -> bool:
    return not isinstance(use.node, s.Script) or (use.node.sub is None and not isinstance(use.node.sup, s.Fence))


def _base(node: s.Node) -> s.Node:
    return _base(s.children(node)[0]) if isinstance(node, s.Script | s.Group) else node
