"""The shapes do not fit, but more likely because a letter was reused without a word, or in a notation of its own."""

from dataclasses import replace

from derivation.meaning import customs
from derivation.meaning.chains import DEFINING
from derivation.meaning.choices import STRAINED, Question
from derivation.meaning.faults import Mismatch
from derivation.meaning.functions import function_named
from derivation.meaning.names import MINUS_ONE, Name, items_of
from derivation.meaning.qualities import OF_SQUARE
from derivation.meaning.readings import Goal, readings_of
from derivation.meaning.scope import Scope
from derivation.rules import stipulations
from derivation.rules.catalogue import Rule
from derivation.rules.failure import Explanation, Failure
from derivation.rules.links import Link
from derivation.rules.outcomes import Outcome
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality, Role, Topic


def explain(failure: Failure) -> Explanation:
    link, scope = failure.link, failure.scope
    scopes = (scope,) if failure.is_claim else (scope, scope.nearby(keeping_shapes=False))  # a claim has had that look
    evidence = {
        "the clash lies in a definition that it uses": (is_elsewhere := _lies_elsewhere(link, failure.outcome)),
        "it gives a matrix by a typical entry": any(
            stipulations.is_typical_entry(side.node) for side in (link.left, link.right)
        ),
        "it gives a rectangular matrix by its diagonal": items_of(link.right.node)[0] == s.Word("diag")
        and getattr(failure.outcome.fault, "is_with_declaration", False),
        "it gives a name a matrix of numbers": _is_example(link, scope),
        "it may list several matrices, with nothing between them": _may_list_matrices(link, scope),
        "its left side stands for two things": _is_reused(link, scope),
        "it introduces a notation": _introduces_notation(link, scope),
        "a word or a function in it may be an operator": _may_have_an_operator(link, scope),
        "an O may stand for zeros of several shapes": any(
            x.latex in customs.ZERO_MATRIX and not scope.is_bound(x) for x in failure.goal.names(scope)
        ),
        "the notes make all vectors rows": Topic.ROW_VECTORS in scope.place.topics,
        "it fits once guesses are forgotten": any(_fits_afresh(link, each) for each in scopes),
    }
    where = "the shapes do not fit in a definition that it uses" if is_elsewhere else "a symbol may have a new shape"
    culprits = failure.outcome.fault.culprits if isinstance(failure.outcome.fault, Mismatch) else ()
    names = sorted(name.latex for node, _ in culprits if node for name in scope.survey.names(node))
    directive = rf"let {names[0]} \in ..." if names else None
    return Explanation(Rule.REUSED_LETTER, f"{where}: {failure.outcome.reason}", evidence, directive)


def _introduces_notation(link: Link, scope: Scope) -> bool:
    """Whether it defines more than a name, and each side is well shaped by itself."""
    if link.sign.name not in DEFINING or scope.survey.mention(link.left.node):
        return False
    alone = (Goal(replace(link.statement, lhs=side.node, rhs=side.node)) for side in (link.left, link.right))
    return all(readings_of(each, scope, ()).first for each in alone)


def _may_have_an_operator(link: Link, scope: Scope) -> bool:
    """Whether it has the likes of div A or of the inverse of a function, which are read as matrices."""
    nodes = [node for side in (link.left, link.right) for node in s.walk(side.node)]
    words = (head for head, _ in s.adjacent(nodes) if isinstance(head, s.Word) and not function_named(head.text))
    inverted = (x.name for x in map(scope.survey.mention, nodes) if x and x.powers == (MINUS_ONE,))
    is_unknown = any((named := scope.survey.mention(each)) and not scope.is_bound(named.name) for each in words)
    return is_unknown or any(scope.recent_trait(each, Quality.FUNCTION) for each in inverted)


def _lies_elsewhere(link: Link, outcome: Outcome) -> bool:
    """Whether none of the parts that clash is written in the link."""
    culprits = [node for node, _ in outcome.fault.culprits if node] if isinstance(outcome.fault, Mismatch) else []
    written = {(node, node.span) for side in (link.left, link.right) for node in s.walk(side.node)}
    return bool(culprits) and written.isdisjoint((part, part.span) for node in culprits for part in s.walk(node))


def _is_example(link: Link, scope: Scope) -> bool:
    """Whether it gives a name a matrix of numbers."""
    cells = s.children(link.right.node) if isinstance(link.right.node, s.Matrix) else ()
    return bool(cells and scope.survey.mention(link.left.node)) and not any(map(scope.survey.names, cells))


def _may_list_matrices(link: Link, scope: Scope) -> bool:
    """Whether its chain is the likes of A = [...] B = [...]."""
    first, *middle, last = link.chain.statement.sides
    are_pairs = all(
        isinstance(x[0], s.Matrix) and len(x) == 2 and scope.survey.mention(x[1]) for x in map(items_of, middle)
    )
    return bool(middle) and are_pairs and isinstance(last, s.Matrix) and scope.survey.mention(first) is not None


def _is_reused(link: Link, scope: Scope) -> bool:
    """Whether the left side is a name on which the right side rests, so that it stands for two things."""
    left, right = (scope.survey.names(side.node) for side in (link.left, link.right))
    return scope.survey.mention(link.left.node) is not None and left <= scope.closure(right) - right


def _fits_afresh(link: Link, scope: Scope) -> bool:
    """Whether the shapes fit once guesses are forgotten. A plain letter that was never declared may be anything.

    A passing remark answers only to the declarations of its own paragraph, unless it is put as a claim.
    A row in a table of identities answers to none, and a matrix that is supposed invertible has become square.
    """
    scope, goal = replace(scope, settled={}), Goal(link.statement)
    unbound = goal.names(scope) if link.is_listed else _supposed_square(scope)
    scope = replace(
        scope, declarations={name: each for name, each in scope.declarations.items() if name not in unbound}
    )
    if not link.formula.display:
        near = {
            name: each for name, each in scope.declarations.items() if each.place.paragraph == scope.place.paragraph
        }
        scope = replace(scope, declarations=near, definitions={})
        if link.cues.hedged and scope.survey.mention(link.left.node):
            return True
        if link.statement.sign == "sim" or (link.role is not Role.CLAIM and near.keys().isdisjoint(goal.names(scope))):
            return True
    reading = readings_of(goal, scope, ()).first
    if reading is None:
        return False
    is_loose = bool(reading.strains) and all(_is_plain_kind(question) for question in reading.strains)
    return is_loose or reading.cost <= STRAINED


def _supposed_square(scope: Scope) -> frozenset[Name]:
    recent = (each for each in scope.assumptions if each.place.is_supposed and not scope.is_stale(each.place))
    square = (each for each in recent if each.quality in OF_SQUARE)
    return frozenset().union(*map(scope.names_in, square))


def _is_plain_kind(question: Question) -> bool:
    return question.topic == "kind" and isinstance(question.subject, Name) and not question.subject.is_bold
