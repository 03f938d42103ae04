"""SymPy's relations, predicates and connectives as propositions."""

from collections.abc import Callable

import sympy
from sympy.assumptions.assume import AppliedPredicate
from sympy.core.relational import Relational
from sympy.logic.boolalg import BooleanAtom

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.terms.bridge.from_sympy import to_term
from derivation.terms.bridge.vocabulary import Vocabulary, plain_symbol

SIGNS = {"positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<=", "nonzero": "!=", "zero": "="}
RELATIONS = {"eq": "=", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
CONNECTIVES: dict[type, Callable[..., t.Proposition]] = {
    sympy.And: t.And,
    sympy.Implies: t.Implies,
    sympy.Equivalent: lambda first, *others: (
        t.And(*(t.Iff(first, o) for o in others)) if others[1:] else t.Iff(first, *others)
    ),
}


def _against_zero(sign: str) -> Callable[[t.Term], t.Proposition]:
    return lambda term: t.Relation(sign, term, t.Zeros(*term.shape))


def _full_rank(matrix: t.Term) -> t.Proposition:
    spare = matrix.shape.rows - matrix.shape.cols
    if not spare.is_number:
        raise DerivationError(
            f"Q.fullrank does not say whether the rows or the columns of a {matrix.shape} matrix are independent: "
            "write Q.invertible(A.T*A) for its columns, or Q.invertible(A*A.T) for its rows"
        )
    return t.Is("full column rank" if spare >= 0 else "full row rank", matrix)


def _invertible(matrix: t.Term) -> t.Proposition:
    return t.Is("invertible", t.Inverse(matrix).operand)


def _orthogonal(matrix: t.Term) -> t.Proposition:
    rows, cols = matrix.shape
    if rows != cols:
        raise DerivationError(
            f"Q.orthogonal is for square matrices: for orthonormal columns, write Eq(B.T*B, Identity({cols}))"
        )
    return t.equal(t.Mul(t.Transpose(matrix), matrix), t.Identity(cols))


PREDICATES: dict[str, Callable[..., t.Proposition]] = {
    "symmetric": lambda matrix: t.equal(t.Transpose(matrix), matrix),
    "orthogonal": _orthogonal,
    "unitary": _orthogonal,
    "normal": lambda matrix: t.equal(t.Mul(t.Transpose(matrix), matrix), t.Mul(matrix, t.Transpose(matrix))),
    "positive_definite": _against_zero("succ"),
    "invertible": _invertible,
    "singular": lambda matrix: t.equal(t.Det(matrix), t.Constant(0)),
    "fullrank": _full_rank,
    "diagonal": lambda matrix: t.Is("diagonal", matrix),
    "lower_triangular": lambda matrix: t.Is("lower triangular", matrix),
    "upper_triangular": lambda matrix: t.Is("upper triangular", matrix),
    **{name: _against_zero(sign) for name, sign in SIGNS.items()},
}


def _relation(sign: str, lhs: t.Term, rhs: t.Term) -> t.Proposition:
    """A bare 0 has the shape of the other side."""
    zero = t.Constant(0)
    if lhs.shape != rhs.shape and zero in (lhs, rhs):
        lhs, rhs = (t.Zeros(*rhs.shape), rhs) if lhs == zero else (lhs, t.Zeros(*lhs.shape))
    return t.Relation(sign, lhs, rhs)


def _open(statement: sympy.Basic, words: Vocabulary) -> t.Proposition:
    if isinstance(statement, BooleanAtom):
        raise DerivationError(
            f"this statement is a bare {statement}: Python or SymPy decided it before it arrived. "
            "Write Eq(lhs, rhs, evaluate=False), not lhs == rhs. Compare a matrix with ZeroMatrix(rows, cols), not 0"
        )
    if isinstance(statement, Relational):
        sign = "=" if statement.rel_op == "==" else statement.rel_op
        return _relation(sign, to_term(statement.lhs, words), to_term(statement.rhs, words))
    if isinstance(statement, AppliedPredicate):
        name, operands = str(statement.function.name), [to_term(operand, words) for operand in statement.arguments]
        if name in RELATIONS:
            return _relation(RELATIONS[name], *operands)
        if name in PREDICATES:
            return PREDICATES[name](*operands)
        raise DerivationError(f"Q.{name} is not supported. These are: {', '.join(sorted(PREDICATES))}")
    if type(statement) in CONNECTIVES:
        return CONNECTIVES[type(statement)](*(_open(part, words) for part in statement.args))
    raise DerivationError(f"{statement} is not an equation, an inequality, a Q predicate, And, Implies or Equivalent")


def to_proposition(statement: sympy.Basic, words: Vocabulary) -> t.Proposition:
    """A free index that picks entries ranges over them all."""
    proposition = _open(statement, words)
    for index, size in words.ranges.items():
        if plain_symbol(index) in t.free_symbols(proposition):
            proposition = t.ForAll(proposition, plain_symbol(index), 1, words.plain(size))
    return proposition


def implied_facts(words: Vocabulary) -> tuple[t.Proposition, ...]:
    """What the symbols say of themselves, as Symbol("a", positive=True) does."""
    facts = []
    for symbol in words.unknowns.values():
        if isinstance(symbol, sympy.Symbol):
            known = [sign for name, sign in SIGNS.items() if getattr(symbol, f"is_{name}")]
            facts += [t.Relation(sign, to_term(symbol, words), t.Constant(0)) for sign in known[:1]]
    return tuple(facts)
