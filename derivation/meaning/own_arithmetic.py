"""Notes that define their own addition or multiplication, as exercises on the axioms of a vector space do."""

from derivation.meaning.faults import Unreadable
from derivation.meaning.names import Name
from derivation.meaning.records import Statement
from derivation.meaning.scope import Scope
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality

ARITHMETIC = Name("addition or multiplication", "word")


def entries_of(node: s.Node) -> tuple[s.Node, ...]:
    """Of a pair or a longer tuple, in round brackets or as a column. Any other node has none."""
    is_tuple = isinstance(node, s.Fence) and node.open == "(" and set(node.separators) == {","}
    is_column = isinstance(node, s.Matrix) and len(node.rows) == len(s.children(node)) > 1
    return s.children(node) if is_tuple or is_column else ()


def require_usual_arithmetic(statement: Statement, scope: Scope) -> None:
    """A calculation is unreadable just after such a definition, and one with tuples to the end of its section."""
    said = scope.trait(ARITHMETIC, Quality.DEFINED)
    if said is None or said.place.section != scope.place.section:
        return
    sides = (statement.lhs, statement.rhs)
    nodes = [node for side in sides for node in s.walk(side)]
    bodies = (each.body for side in sides for x in scope.survey.names(side) for each in scope.definitions.get(x, ()))
    is_about_it = not scope.is_stale(said.place) or any(map(entries_of, (*nodes, *bodies)))
    if is_about_it and any(isinstance(node, s.Sum | s.Juxtaposition | s.Infix) for node in nodes):
        raise Unreadable(f"the notes define their own {ARITHMETIC.letter}{said.place}")
