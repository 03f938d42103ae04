"""What words such as "eigenvector" and "singular value decomposition" add to the scope."""

from collections.abc import Sequence

from derivation.meaning import customs, traits
from derivation.meaning.ellipsis import Run, contract
from derivation.meaning.faults import Unreadable
from derivation.meaning.names import (
    TRANSPOSE,
    items_of,
    without_superscript,
)
from derivation.meaning.prose_facts import Subject
from derivation.meaning.records import Assumption, Statement
from derivation.meaning.scope import Scope
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Cues, Quality


def eigenpair(scope: Scope, formulas: Sequence[tuple[int, Cues]], subject: Subject) -> Scope:
    """`v` is an eigenvector of `A` with eigenvalue `λ`: the latest of each, among some formulas, make one equation."""
    found = {a.quality: (at, a) for at, cues in formulas for a in cues.attributes if not a.negated}
    if Quality.EIGENVECTOR not in found or Quality.EIGENVALUE not in found:
        return scope
    (vector_at, of_vector), (value_at, of_value) = found[Quality.EIGENVECTOR], found[Quality.EIGENVALUE]
    matrix_at = of_vector.of if of_vector.of is not None else of_value.of
    vector, value = (_any_member(subject(at), scope) for at in (vector_at, value_at))
    matrix = subject(matrix_at) if matrix_at is not None else None
    is_of_two = of_value.of is not None and of_vector.of is not None and subject(of_value.of) != matrix
    if not (vector and value and matrix) or vector[1] != value[1] or is_of_two:
        return scope
    operator = matrix if scope.survey.mention(matrix) else s.Fence("(", ")", (matrix,))
    statement = Statement(s.Juxtaposition((operator, vector[0])), "=", s.Juxtaposition((value[0], vector[0])))
    text = f"{unparse(statement.lhs)} = {unparse(statement.rhs)}"
    names = scope.survey.names(statement.rhs)
    return scope.unmarking(names, Quality.OBSCURE).assuming(Assumption(statement, text, scope.place))


def _any_member(node: s.Node | None, scope: Scope) -> tuple[s.Node, tuple[s.Node, ...]] | None:
    """A name, or the typical member of a list such as v_1, ..., v_n, with its indices."""
    if isinstance(node, s.Fence | s.Sequence):
        try:
            first, *others = contract(node.items)
        except Unreadable:
            return None
        node = None if others else first.template if isinstance(first, Run) else first
    named = scope.survey.mention(node) if node else None
    return (node, named.indices) if node and named and not named.powers else None


def is_factorised(statement: s.Statement, scope: Scope) -> bool:
    """Whether it has the form of A = U S V^T."""
    factors = items_of(statement.sides[-1])
    if len(statement.signs) != 1 or len(factors) != 3:
        return False
    powers = [each.powers for each in map(scope.survey.mention, factors) if each and each.name.is_capital]
    return powers == [(), (), (TRANSPOSE,)]


def factorisation(scope: Scope, statement: s.Statement, named: set[Quality], described: list[s.Node | None]) -> Scope:
    """What is known of the factors of a decomposition that prose has `named`, unless `described` otherwise."""
    factors = items_of(statement.sides[-1])
    if factors[0] in described:
        return scope
    assert isinstance(factors[2], s.Script)
    left, middle, right = factors[0], factors[1], without_superscript(factors[2])
    letters = [each.name.letter for each in map(scope.survey.mention, factors) if each]
    if (
        left == right
        and Quality.SPECTRAL in named
        and letters[0] in customs.EIGENVECTORS
        and letters[1] in customs.EIGENVALUES
    ):
        outer = (
            Quality.ORTHOGONAL if isinstance(left, s.Symbol) and Quality.TRUNCATED not in named else Quality.ORTHONORMAL
        )
        return traits.assumed(traits.assumed(scope, left, outer), middle, Quality.DIAGONAL)
    if Quality.SVD in named or tuple(letters) == customs.SINGULAR_FACTORS.letters:
        scope = traits.assumed(traits.assumed(scope, left, Quality.ORTHONORMAL), middle, Quality.DIAGONAL)
        return traits.assumed(scope, right, Quality.ORTHONORMAL)
    return scope
