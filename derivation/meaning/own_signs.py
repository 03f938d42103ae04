"""Operations that the notes define for themselves, as exercises on the axioms of a vector space do."""

from derivation.meaning.faults import Unreadable
from derivation.meaning.names import Name
from derivation.meaning.records import Statement
from derivation.meaning.scope import Scope
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality, Topic

ARITHMETIC = Name("addition or multiplication", "word")
OPERATORS = {"*": Name("product with a star", "word"), "cdot": Name("product with a dot", "word")}
_TOPICS = {ARITHMETIC: Topic.OTHER_ARITHMETIC, OPERATORS["*"]: Topic.OTHER_STAR}


def entries_of(node: s.Node) -> tuple[s.Node, ...]:
    """Of a pair or a longer tuple, in round brackets or as a column. Any other node has none."""
    is_tuple = isinstance(node, s.Fence) and node.open == "(" and set(node.separators) == {","}
    is_column = isinstance(node, s.Matrix) and len(node.rows) == len(s.children(node)) > 1
    return s.children(node) if is_tuple or is_column else ()


def require_usual_signs(statement: Statement, scope: Scope) -> None:
    """A step that uses such an operation is unreadable, to the end of the section.

    Nearly every step adds or multiplies, so one with no tuples is affected only just after a formula for that.
    """
    for sign in (ARITHMETIC, *OPERATORS.values()):
        said = scope.trait(sign, Quality.DEFINED)
        if said and said.place.section == scope.place.section:
            is_in_force = sign != ARITHMETIC or not scope.is_stale(said.place) or _has_tuples(statement, scope)
        else:
            said, is_in_force = None, _TOPICS.get(sign) in scope.place.topics
        if is_in_force and any(_uses(node, sign) for side in (statement.lhs, statement.rhs) for node in s.walk(side)):
            raise Unreadable(f"the notes define their own {sign.letter}{said.place if said else ''}")


def _uses(node: s.Node, sign: Name) -> bool:
    if sign == ARITHMETIC:
        return isinstance(node, s.Sum | s.Juxtaposition | s.Infix)
    return isinstance(node, s.Infix) and sign in map(OPERATORS.get, node.operators)


def _has_tuples(statement: Statement, scope: Scope) -> bool:
    sides = (statement.lhs, statement.rhs)
    bodies = (each.body for side in sides for x in scope.survey.names(side) for each in scope.definitions.get(x, ()))
    return any(map(entries_of, (*bodies, *(node for side in sides for node in s.walk(side)))))
