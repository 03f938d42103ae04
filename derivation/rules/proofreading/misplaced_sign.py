r"""A relation sign between an operator and its operand, as in `\hat w = \arg\min_w = L(w)`."""

from collections.abc import Iterator

from derivation.meaning.sums import operator_of
from derivation.rules.proofreading.written import Notes, Suspicion, Written
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_NEEDING_AN_OPERAND = ("sum", "prod", "min", "max", "argmin", "argmax")


def misplaced_signs(written: Written, _: Notes) -> Iterator[Suspicion]:
    for statement in written.statements:
        for side, sign in zip(statement.sides[1:], statement.signs[1:], strict=False):
            is_operator = isinstance(side, s.Script) and side.sub and operator_of(side) in _NEEDING_AN_OPERAND
            if is_operator and sign.name != "->":
                yield Suspicion(side, f"a relation sign stands between {unparse(side)} and its operand")
