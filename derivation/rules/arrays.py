"""Whether a step is written as one about vectors and matrices, or was only guessed to be."""

from derivation.meaning.names import TRANSPOSE
from derivation.meaning.scope import Scope
from derivation.rules.links import Link
from derivation.syntax.latex import syntax as s


def shows_arrays(link: Link, scope: Scope) -> bool:
    """By a recent declaration, a bold symbol, a matrix written out, or a transpose whose T is no size."""
    sides = link.left.node, link.right.node
    names = frozenset().union(*map(scope.survey.names, sides))
    declared = (scope.declarations[name] for name in names if name in scope.declarations)
    if any(name.is_bold for name in names) or any(not scope.is_stale(each.place) for each in declared):
        return True
    nodes = [node for side in sides for node in s.walk(side)]
    is_turned = any(isinstance(node, s.Script) and node.sup and TRANSPOSE in s.walk(node.sup) for node in nodes)
    is_size = any(name.letter == "T" for name in names)
    return (is_turned and not is_size) or any(isinstance(node, s.Matrix) for node in nodes)
