"""Whether a step is written as one about vectors and matrices, or was only guessed to be."""

from derivation.meaning.names import TRANSPOSE
from derivation.meaning.scope import Scope
from derivation.rules.links import Link
from derivation.syntax.latex import syntax as s


def shows_arrays(link: Link, scope: Scope) -> bool:
    """By a recent declaration, a bold symbol, a matrix written out, or a T that stands only as a transpose does."""
    sides = link.left.node, link.right.node
    names = frozenset().union(*map(scope.survey.names, sides))
    declared = (scope.declarations[name] for name in names if name in scope.declarations)
    arrays = (each for each in declared if not each.is_of_a_number)
    if any(name.is_bold for name in names) or any(not scope.is_stale(each.place) for each in arrays):
        return True
    nodes = [node for side in sides for node in s.walk(side)]
    raised = sum(s.walk(node.sup).count(TRANSPOSE) for node in nodes if isinstance(node, s.Script) and node.sup)
    return 0 < nodes.count(TRANSPOSE) <= raised or any(isinstance(node, s.Matrix) for node in nodes)
