"""What words such as "eigenvector" and "singular value decomposition" add to the scope."""

from collections.abc import Callable, Sequence
from functools import partial

from derivation.meaning import customs, learning, traits
from derivation.meaning.ellipsis import Run, contract
from derivation.meaning.faults import Unreadable
from derivation.meaning.names import PRIME, TRANSPOSE, items_of, without_superscript
from derivation.meaning.prose_facts import Subject
from derivation.meaning.records import Assumption, Statement
from derivation.meaning.scope import Scope
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Cues, Quality

_Qualities = tuple[Quality, ...]  # of the factors, in their order
_OF_QR = (Quality.ORTHONORMAL, Quality.UPPER_TRIANGULAR)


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
    """Whether it has the form of A = U S V^T, A = Q R, A = L L^T or A = R^T R."""
    return len(statement.signs) == 1 and _powers(statement, scope) in _FORMS


def _powers(statement: s.Statement, scope: Scope) -> tuple[object, ...]:
    """Of each factor of the last side, and None for one that is no capital letter."""
    mentions = map(scope.survey.mention, items_of(statement.sides[-1]))
    powers = (each.powers if each and each.name.is_capital else None for each in mentions)
    return tuple((TRANSPOSE,) if each == (PRIME,) else each for each in powers)


def factorisation(scope: Scope, statement: s.Statement, named: set[Quality], described: list[s.Node | None]) -> Scope:
    """What is known of the factors of a decomposition that prose has `named`, unless `described` otherwise."""
    written, form = items_of(statement.sides[-1]), _powers(statement, scope)
    factors = [
        without_superscript(each) if powers and isinstance(each, s.Script) else each
        for each, powers in zip(written, form, strict=True)
    ]
    if factors[0] in described:
        return scope
    letters = tuple(each.name.letter for each in map(scope.survey.mention, factors) if each)
    qualities = _FORMS[form](factors, letters, named)
    for factor, quality in zip(factors, qualities, strict=False):
        scope = traits.assumed(scope, factor, quality)
    if qualities == _OF_QR and Quality.FULL not in named:
        scope = learning.declare(scope, factors[1], None, None, square=True, in_prose=True)
    return scope


def _spectral_or_singular(factors: list[s.Node], letters: tuple[str, ...], named: set[Quality]) -> _Qualities:
    is_lettered = letters[0] in customs.EIGENVECTORS and letters[1] in customs.EIGENVALUES
    if factors[0] == factors[2] and Quality.SPECTRAL in named and is_lettered:
        is_whole = isinstance(factors[0], s.Symbol) and Quality.TRUNCATED not in named
        return Quality.ORTHOGONAL if is_whole else Quality.ORTHONORMAL, Quality.DIAGONAL
    is_singular = Quality.SVD in named or letters == customs.SINGULAR_FACTORS.letters
    return (Quality.ORTHONORMAL, Quality.DIAGONAL, Quality.ORTHONORMAL) if is_singular else ()


def _qr(_: list[s.Node], letters: tuple[str, ...], named: set[Quality]) -> _Qualities:
    is_named = Quality.QR in named and letters == customs.QR_FACTORS.letters
    return _OF_QR if is_named else ()


def _cholesky(side: Quality, factors: list[s.Node], _: tuple[str, ...], named: set[Quality]) -> _Qualities:
    return (side, Quality.POSITIVE_DIAGONAL) if Quality.CHOLESKY in named and factors[0] == factors[1] else ()


_FORMS: dict[tuple[object, ...], Callable[[list[s.Node], tuple[str, ...], set[Quality]], _Qualities]] = {
    ((), (), (TRANSPOSE,)): _spectral_or_singular,
    ((), ()): _qr,
    ((), (TRANSPOSE,)): partial(_cholesky, Quality.LOWER_TRIANGULAR),
    ((TRANSPOSE,), ()): partial(_cholesky, Quality.UPPER_TRIANGULAR),
}
