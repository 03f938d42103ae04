"""How two expressions differ as they are written."""

from derivation.meaning.names import rebuilt
from derivation.syntax.latex import syntax as s

_Leaf = s.Symbol | s.Number | s.Word


def changed_leaves(one: s.Node, other: s.Node) -> list[tuple[s.Node, s.Node]] | None:
    """The pairs of letters, numbers or words that differ, or None if anything else does."""
    if isinstance(one, _Leaf) and isinstance(other, _Leaf):
        return [] if one == other else [(one, other)]
    if not _are_built_alike(one, other):
        return None
    found = []
    for pair in zip(s.children(one), s.children(other), strict=True):
        if (below := changed_leaves(*pair)) is None:
            return None
        found += below
    return found


def _are_built_alike(one: s.Node, other: s.Node) -> bool:
    if type(one) is not type(other) or len(s.children(one)) != len(s.children(other)):
        return False
    return rebuilt(one, _blank) == rebuilt(other, _blank)


def _blank(_: s.Node) -> s.Node:
    return s.Empty()
