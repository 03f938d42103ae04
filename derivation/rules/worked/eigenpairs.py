r"""`\lambda_1 = 3` and `v_1 = (1, 1)^T`, just after a matrix of numbers, claim to be its eigenvalue and eigenvector.

Either passes if it is one of any such matrix nearby, or of A^T A or A A^T where the notes transpose A.
It is accused only if it is one of none, and words call it an eigenvalue or an eigenvector.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction

from derivation.judges import Judgement
from derivation.meaning import customs
from derivation.meaning.names import TRANSPOSE, ZERO, Mention, is_numeral, unsigned
from derivation.meaning.records import Statement
from derivation.meaning.scope import Scope
from derivation.rules.decisions import Decision
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.worked.values import (
    bracketed,
    doubted,
    has_decimals,
    is_near,
    is_numeric,
    judged,
    listed,
    refuted,
    upheld,
)
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Quality

_MOST_MATRICES = 3


def _is_matrix(node: s.Node) -> bool:
    return isinstance(node, s.Matrix) and len(node.rows) > 1 and len(node.rows[0]) > 1


def _matrices(scope: Scope, *, however_far: bool = False) -> Iterator[tuple[s.Node, str]]:
    """The latest matrices of numbers first, each with the words for it."""
    named = [
        (each[0].place, each[0].body, each[0].name.latex)
        for each in scope.definitions.values()
        if not each[0].parameters
    ]
    named += [
        (each.place, each.content.rhs, unparse(each.content.lhs))
        for each in scope.assumptions
        if isinstance(each.content, Statement) and each.content.sign == "=" and _is_matrix(each.content.rhs)
    ]
    found = []
    for place, body, label in named:
        bodies = (
            body,
            *(own.body for name in scope.closure(scope.survey.names(body)) for own in scope.definitions.get(name, ())),
        )
        if (
            (however_far or is_near(place, scope))
            and is_numeric(body, scope)
            and any(_is_matrix(part) for own in bodies for part in s.walk(own))
        ):
            found.append((place, bracketed(body), label))
    latest = sorted(found, key=lambda each: (each[0].paragraph, each[0].line or 0), reverse=True)[:_MOST_MATRICES]
    yield from ((matrix, f"{label}{place}") for place, matrix, label in latest)
    transposed = {name.latex for name in scope.definitions if "array" in scope.survey.uses[name]}
    for place, matrix, label in (each for each in latest if each[2] in transposed):
        turned = s.Script(matrix, None, TRANSPOSE)
        yield bracketed(s.Juxtaposition((turned, matrix))), f"{label}^T {label}{place}"
        yield bracketed(s.Juxtaposition((matrix, turned))), f"{label} {label}^T{place}"


def _head(link: Link, scope: Scope) -> Mention | None:
    """Of a link that gives a name a number, or that ends a chain which does."""
    statement = link.statement
    named = scope.survey.mention(statement.subject or statement.lhs)
    is_own = link.is_first or scope.survey.mention(statement.lhs) is not None
    if statement.sign != "=" or link.order or not is_own or not named or named.powers:
        return None
    return named if is_numeric(statement.rhs, scope) else None


def _decided(
    link: Link, scope: Scope, head: Mention, noun: Quality, test: Callable[[s.Node], list[Judgement | None]]
) -> Decision | None:
    is_called = any(each.quality is noun and not each.negated for each in link.cues.attributes)
    if is_called and head.indices:  # what is said of v_1 is meant of v_2 too
        scope = scope.marking([head.name], noun)
    elif head.indices and (said := scope.trait(head.name, noun)):
        is_called = is_near(said.place, scope)
    failed = []
    for matrix, words in _matrices(scope, however_far=not link.is_in_long_notes):
        judgements = test(matrix)
        if (first := judgements[0]) and all(each and each.passed for each in judgements):
            return upheld(link, scope, first, f"it is an {noun} of {words}")
        if any(each and each.failed for each in judgements):
            failed.append(words)
        elif any(judgements):
            return None
    if not failed or not is_called or link.cues.hedged:
        return None
    reason = f"{link.right.latex} is not an {noun} of {failed[0]}"
    return refuted(link, scope, reason) if any(_matrices(scope)) else doubted(link, scope, reason)


def _shifted_determinant(matrix: s.Node, value: s.Node) -> s.Node:
    shift = s.Juxtaposition((bracketed(value), s.Symbol("I")))
    return s.Juxtaposition((s.Word("det"), bracketed(s.Sum((matrix, shift), ("+", "-")))))


def _is_eigenvalue(matrix: s.Node, value: s.Node) -> Statement:
    """One that is given to a few digits lies within a unit of the last from a change of sign."""
    if not (is_numeral(value) and isinstance(number := unsigned(value), s.Number) and number.places):
        return Statement(_shifted_determinant(matrix, value), "=", ZERO)
    unit = s.Number(Fraction(1, 10**number.places))
    ends = (bracketed(_shifted_determinant(matrix, s.Sum((bracketed(value), unit), ("+", way)))) for way in "+-")
    product = s.Juxtaposition((bracketed(_shifted_determinant(matrix, value)),) * 2 + tuple(ends))
    return Statement(product, "<=", ZERO)


def as_eigenvalue(link: Link, scope: Scope, options: Options) -> Decision | None:
    if not (head := _head(link, scope)) or head.name.letter != "lambda" or head.name.accents:
        return None
    values = listed(link.statement.rhs)
    if any(has_decimals(value) and not is_numeral(value) for value in values):
        return None

    def test(matrix: s.Node) -> list[Judgement | None]:
        return [judged(_is_eigenvalue(matrix, value), scope, options.seed) for value in values]

    return _decided(link, scope, head, Quality.EIGENVALUE, test)


def _is_eigenvector(matrix: s.Node, vector: s.Node) -> Statement:
    """Av is parallel to v exactly if (Av) v^T is symmetric."""
    column = bracketed(s.Juxtaposition((s.Word("vec"), bracketed(vector))))
    product = bracketed(s.Juxtaposition((matrix, column, s.Script(column, None, TRANSPOSE))))
    return Statement(product, "=", s.Script(product, None, TRANSPOSE))


def as_eigenvector(link: Link, scope: Scope, options: Options) -> Decision | None:
    vector = link.statement.rhs
    if not (head := _head(link, scope)) or head.name.letter not in customs.EIGENVECTOR or has_decimals(vector):
        return None
    is_called = any(each.quality is Quality.EIGENVECTOR for each in link.cues.attributes)
    is_listed = any(
        isinstance(each, s.Matrix) or (isinstance(each, s.Fence) and len(each.items) > 1) for each in s.walk(vector)
    )
    if not is_listed or any(map(_is_matrix, s.walk(vector))) or not (is_called or head.indices):
        return None
    if any(name.letter != "i" for name in scope.survey.names(vector)):
        return None

    def test(matrix: s.Node) -> list[Judgement | None]:
        return [judged(_is_eigenvector(matrix, vector), scope, options.seed)]

    return _decided(link, scope, head, Quality.EIGENVECTOR, test)
